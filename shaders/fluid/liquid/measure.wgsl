// The readouts' sums, in parts that the CPU adds up, and the dam break's front.

#import fluid/liquid/tank

struct Part {
    // Count, kinetic energy, potential energy and volume.
    sums: vec4f,
    // The count and the mass of the columns that no floater is in, and the mass of all.
    columns: vec3f,
    reach: f32,
}

// A measurement is used for about this many steps.
const FORESIGHT = 24.0;

@group(0) @binding(1) var<storage> particles: array<LiquidParticle>;
@group(0) @binding(2) var<storage> cells: array<LiquidCell>;
@group(0) @binding(3) var<storage> openings: array<u32>;
@group(0) @binding(4) var<storage, read_write> parts: array<Part>;
// One for each of the first steps.
@group(0) @binding(5) var<storage, read_write> fronts: array<f32>;

@compute @workgroup_size(64)
fn sum_up(@builtin(global_invocation_id) thread: vec3u) {
    let lowest_corner = select(vec2f(0.0), vec2f(tank.size), tank.gravity > vec2f(0.0));
    var sum = vec4f(0.0);
    var reach = 0.0;
    for (var slot = thread.x; slot < tank.slots; slot += arrayLength(&parts)) {
        let particle = particles[slot];
        if !is_vacant(particle) {
            let mass = tank.particle_volume * tank.densities[liquid_of(particle)];
            let potential = dot(tank.gravity, lowest_corner - particle.position);
            sum += vec4f(1.0, 0.5 * mass * dot(particle.velocity, particle.velocity), mass * potential, 0.0);
            reach = max(reach, particle.position.y + FORESIGHT * max(particle.velocity.y, 0.0));
        }
    }
    // The space taken up, not the particles' count: a cell below the surface is worth one cell
    // however crowded or thin it is.
    for (var cell = thread.x + stride(); cell < arrayLength(&cells) - 2u * stride(); cell += arrayLength(&parts)) {
        let open = unpack4x8unorm(openings[cell]).z;
        let emptiest = min(min(level_or_wall(cell - 1u), level_or_wall(cell + 1u)),
            min(level_or_wall(cell - stride()), level_or_wall(cell + stride())));
        sum.w += select(min(cells[cell].volume, open), open, min(cells[cell].level, emptiest) > SURFACE);
    }
    var columns = vec3f(0.0);
    for (var column = thread.x; column < tank.size.x && tank.floaters > 0u; column += arrayLength(&parts)) {
        columns += weigh_column(column);
    }
    parts[thread.x] = Part(sum, columns, reach);
}

fn weigh_column(column: u32) -> vec3f {
    var mass = 0.0;
    var is_clear = true;
    for (var row = 0u; row < tank.size.y; row++) {
        let cell = cell_index(vec2u(column, row));
        mass += cells[cell].volume * cells[cell].density;
        is_clear &= !is_covered(openings[cell]);
    }
    return vec3f(f32(is_clear), f32(is_clear) * mass, mass);
}

fn level_or_wall(cell: u32) -> f32 {
    return select(cells[cell].level, 1.0, unpack4x8unorm(openings[cell]).z < 0.5);
}

// The furthest place along the floor at which the surface meets it.
@compute @workgroup_size(1)
fn find_front() {
    var column = tank.size.x - 1u;
    while column > 0u && cells[cell_index(vec2u(column, 0u))].level <= SURFACE {
        column--;
    }
    let wet = cells[cell_index(vec2u(column, 0u))].level;
    let dry = cells[cell_index(vec2u(column + 1u, 0u))].level;
    fronts[tank.number] = f32(column) + 0.5 + saturate((wet - SURFACE) / max(wet - dry, 1e-6));
}
