// Particles to a field about as fine as their spacing, by way of fixed-point sums.

#import common/colour
#import common/dispatch
#import fluid/liquid/clearance
#import fluid/liquid/tank
#import fluid/view/look

@group(0) @binding(2) var<storage, read_write> sums: array<atomic<u32>>;
@group(0) @binding(3) var<storage> particles: array<LiquidParticle>;
@group(0) @binding(4) var<storage> cells: array<LiquidCell>;
@group(0) @binding(5) var<storage> solution: array<vec2f>;
@group(0) @binding(6) var<storage> clearances: array<f32>;
// Colour × cover, and cover.
@group(0) @binding(7) var paint: texture_storage_2d<rgba16float, write>;
// Foam × cover, the space that no wall takes, speed × cover, and depth × cover.
@group(0) @binding(8) var froth: texture_storage_2d<rgba16float, write>;

const SUMS = 6u;
const FULL_COVER = 4096.0;
// How far towards the light the depth is measured, as a share of the tank's width.
const SIGHT = 0.4;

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
    let speed = length(particle.velocity);
    var colour = tint(particle);
    if look.mode == SPEED_VIEW {
        colour = scale_colour(speed / look.full_scale);
    } else if look.mode == PRESSURE_VIEW {
        let pressures = vec4f(solution[at.x].x, solution[at.y].x, solution[at.z].x, solution[at.w].x);
        colour = scale_colour(dot(near.weights, pressures) / look.full_scale);
    }
    // Spray is drawn larger than life, or smoothing would wipe it out.
    let level = max(max(cells[at.x].level, cells[at.y].level), max(cells[at.z].level, cells[at.w].level));
    let swelling = mix(3.6, 1.0, smoothstep(0.1, 0.55, level));
    let scale = vec2f(look.texels) / vec2f(tank.size);
    let weight = tank.particle_volume * scale.x * scale.y * select(swelling, 1.0, level == 0.0);

    let motion = vec2f(foam_of(particle), speed / tank.top_speed);
    let place = max(particle.position * scale - 0.5, vec2f(0.0));
    let high = fract(place);
    let low = 1.0 - high;
    add(vec2u(place), weight * low.x * low.y, colour, motion);
    add(vec2u(place) + vec2u(1u, 0u), weight * high.x * low.y, colour, motion);
    add(vec2u(place) + vec2u(0u, 1u), weight * low.x * high.y, colour, motion);
    add(vec2u(place) + vec2u(1u, 1u), weight * high.x * high.y, colour, motion);
}

fn sum(index: u32) -> f32 {
    return f32(atomicLoad(&sums[index])) / FULL_COVER;
}

// Metres of liquid overhead. Samples fan out and thin with distance, which softens the shadows of
// drops. Each texel takes different ones, and the blur that follows pools them.
fn depth_at(position: vec2f, texel: vec2f) -> f32 {
    let aside = vec2f(look.up.y, -look.up.x);
    let sight = SIGHT * f32(tank.size.x);
    let samples = f32(look.depth_samples);
    let phase = 255.0 * vec2f(dither(texel), dither(texel.yx)) + 0.5;
    var depth = 0.0;
    for (var number = 0u; number < look.depth_samples; number++) {
        let share = (f32(number) + phase.x) / samples;
        let direction = look.up + aside * (0.5 * fract(f32(number) * 0.618034 + phase.y) - 0.4);
        let cell = vec2u(clamp(position + direction * sight * share * share, vec2f(0.0), vec2f(tank.size - 1u)));
        depth += saturate(1.25 * cells[cell_index(cell)].level) * 2.0 * share / samples;
    }
    return depth * sight * look.cell_metres;
}

@compute @workgroup_size(16, 8)
fn resolve(@builtin(global_invocation_id) thread: vec3u) {
    if any(thread.xy >= look.texels) {
        return;
    }
    let first = SUMS * (thread.y * look.texels.x + thread.x);
    let texel = vec2f(tank.size) / vec2f(look.texels);
    let position = (vec2f(thread.xy) + 0.5) * texel;
    let open = saturate(0.5 + wall_near(position).z / texel.x);
    var depth = 0.0;
    if look.mode == LIQUID_VIEW && sum(first + 3u) > 0.0 {
        depth = sum(first + 3u) * depth_at(position, vec2f(thread.xy));
    }
    let cap = min(1.0, 2.5 / max(sum(first + 3u), 1e-3));
    textureStore(paint, thread.xy, cap * vec4f(sum(first), sum(first + 1u), sum(first + 2u), sum(first + 3u)));
    textureStore(froth, thread.xy, vec4f(cap * sum(first + 4u), open, cap * sum(first + 5u), cap * depth));
}
