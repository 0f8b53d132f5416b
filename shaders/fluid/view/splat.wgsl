// Particles to a field, by way of fixed-point sums.

#import common/dispatch
#import fluid/liquid/clearance
#import fluid/view/field

@group(0) @binding(2) var<storage, read_write> sums: array<atomic<u32>>;
@group(0) @binding(3) var<storage> particles: array<LiquidParticle>;
@group(0) @binding(4) var<storage> cells: array<LiquidCell>;
@group(0) @binding(5) var<storage> solution: array<vec2f>;
@group(0) @binding(6) var<storage> clearances: array<f32>;
@group(0) @binding(7) var paint: texture_storage_2d<rgba16float, write>;
@group(0) @binding(8) var froth: texture_storage_2d<rgba16float, write>;

const SUMS = 6u;
const FULL_COVER = 4096.0;

fn level_in(cell: vec2u) -> f32 {
    return cells[cell_index(cell)].level;
}

fn add(texel: vec2u, weight: f32, colour: vec3f, motion: vec2f) {
    let inside = min(texel, look.texels - 1u);
    let first = SUMS * (inside.y * look.texels.x + inside.x);
    let scaled = weight * FULL_COVER;
    atomicAdd(&sums[first], u32(scaled * colour.r + 0.5));
    atomicAdd(&sums[first + 1u], u32(scaled * colour.g + 0.5));
    atomicAdd(&sums[first + 2u], u32(scaled * colour.b + 0.5));
    atomicAdd(&sums[first + 3u], u32(scaled + 0.5));
    atomicAdd(&sums[first + 4u], u32(scaled * motion.x + 0.5));
    atomicAdd(&sums[first + 5u], u32(scaled * motion.y + 0.5));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn splat(thread: Thread) {
    let slot = thread_index(thread);
    if slot >= tank.slots || is_vacant(particles[slot]) {
        return;
    }
    let particle = particles[slot];
    let near = centre_footprint(particle.position);
    let at = near.cells;
    let levels = vec4f(cells[at.x].level, cells[at.y].level, cells[at.z].level, cells[at.w].level);
    var pressures = vec4f(0.0);
    if look.mode == PRESSURE_VIEW {
        pressures = vec4f(solution[at.x].x, solution[at.y].x, solution[at.z].x, solution[at.w].x);
    }
    let own = splat_of(particle, levels, dot(near.weights, pressures));
    let corner = vec2u(own.place);
    let high = fract(own.place);
    let low = 1.0 - high;
    add(corner, own.weight * low.x * low.y, own.colour, own.motion);
    add(corner + vec2u(1u, 0u), own.weight * high.x * low.y, own.colour, own.motion);
    add(corner + vec2u(0u, 1u), own.weight * low.x * high.y, own.colour, own.motion);
    add(corner + vec2u(1u, 1u), own.weight * high.x * high.y, own.colour, own.motion);
}

fn sum(index: u32) -> f32 {
    return f32(atomicLoad(&sums[index])) / FULL_COVER;
}

@compute @workgroup_size(16, 8)
fn resolve(@builtin(global_invocation_id) thread: vec3u) {
    if any(thread.xy >= look.texels) {
        return;
    }
    let first = SUMS * (thread.y * look.texels.x + thread.x);
    let painted = vec4f(sum(first), sum(first + 1u), sum(first + 2u), sum(first + 3u));
    let field = field_of(thread.xy, painted, vec2f(sum(first + 4u), sum(first + 5u)));
    textureStore(paint, thread.xy, field.paint);
    textureStore(froth, thread.xy, field.froth);
}
