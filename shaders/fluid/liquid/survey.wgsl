// Finds the liquid on the grid: what each cell holds, and how each face answers to pressure.

#import fluid/liquid/brush
#import fluid/liquid/tank

@group(0) @binding(2) var<storage> tallies: array<i32>;
@group(0) @binding(3) var<storage> openings: array<u32>;
@group(0) @binding(4) var<storage, read_write> cells: array<LiquidCell>;
// Pressure, and the potential of the shift.
@group(0) @binding(5) var<storage, read_write> solution: array<vec2f>;
@group(0) @binding(6) var<storage, read_write> faces: array<LiquidFace>;
@group(0) @binding(7) var<storage, read_write> flow: array<f32>;

fn tally(cell: u32, which: u32) -> f32 {
    return f32(tallies[cell * TALLIES + which]) / FIXED_ONE;
}

fn liquids_in(cell: u32) -> vec3f {
    return abs(vec3f(tally(cell, TALLY_LIQUID), tally(cell, TALLY_LIQUID + 1u), tally(cell, TALLY_LIQUID + 2u)));
}

// The liquids' volumes, and the open space.
fn contents(cell: u32) -> vec4f {
    return vec4f(liquids_in(cell), unpack4x8unorm(openings[cell]).z);
}

// Pressure would cancel a push on the inside of a liquid, so the finger brings a bubble with it.
fn is_in_bubble(centre: vec2f) -> bool {
    var found = false;
    for (var which = 0u; which < tank.brushes; which++) {
        let brush = brushes[which];
        found |= brush.action == PUSH && distance(centre, brush.centre) < max(0.3 * brush.radius, 1.0);
    }
    return found;
}

@compute @workgroup_size(16, 8)
fn survey_cells(@builtin(global_invocation_id) thread: vec3u) {
    if any(thread.xy >= tank.size) {
        return;
    }
    let cell = cell_index(thread.xy);
    let own = contents(cell);
    var apertures = vec4f(
        unpack4x8unorm(openings[cell]).xy,
        unpack4x8unorm(openings[cell + 1u]).x,
        unpack4x8unorm(openings[cell + stride()]).y,
    );
    if is_covered(openings[cell]) {
        // A cell that lies mostly in a floater has too few particles to judge by, and yet must bear its share.
        apertures /= max(max(max(apertures.x, apertures.y), max(apertures.z, apertures.w)), 1e-3);
    }
    let around = 4.0 * own
        + apertures.x * contents(cell - 1u) + apertures.y * contents(cell - stride())
        + apertures.z * contents(cell + 1u) + apertures.w * contents(cell + stride());
    let volume_around = around.x + around.y + around.z;

    var level = 0.0;
    var density = 1.0;
    var viscosity = 0.0;
    if volume_around > 0.0 && any(apertures > vec4f(0.0)) {
        let shares = around.xyz / volume_around;
        level = select(volume_around / max(around.w, 0.05), 0.0, is_in_bubble(vec2f(thread.xy) + 0.5));
        density = dot(shares, tank.densities);
        viscosity = exp(dot(shares, log(tank.viscosities)));
    }
    cells[cell] = LiquidCell(level, own.x + own.y + own.z, density, viscosity);
    // The last pressure is the next solve's first guess.
    if tank.is_measuring == 0u {
        solution[cell] = vec2f(select(0.0, solution[cell].x, level > SURFACE), 0.0);
    }
}

// A wall can push but not pull. Without this, liquid would hang from the ceiling.
fn leaves_wall(cell: u32, speed_away: f32) -> bool {
    let weight = length(tank.gravity);
    return solution[cell].x <= 0.25 * weight && speed_away > 0.1 * weight;
}

fn survey_face(cell: u32, axis: u32) {
    let weight = tally(cell, TALLY_WEIGHT + axis);
    let mean = tally(cell, TALLY_MOMENTUM + axis) / max(weight, 1.0 / FIXED_ONE);
    let before = clamp(mean, -1.0, 1.0) * tank.top_speed;
    var aperture = unpack4x8unorm(openings[cell])[axis];
    var mobility = 0.0;

    let low = cells[cell - along(axis)];
    let high = cells[cell];
    let is_by_floater = is_covered(openings[cell] | openings[cell - along(axis)]);
    let fuller = max(low.level, high.level);
    let density = select(high.density, low.density, low.level > high.level);
    if min(low.level, high.level) > SURFACE {
        mobility = select(0.0, 2.0 / (low.density + high.density), aperture > 0.0);
    } else if fuller > SURFACE && aperture > 0.0 {
        // Ghost fluid (Gibou et al. 2002): pressure vanishes at the surface, between the centres.
        let to_surface = (fuller - SURFACE) / (fuller - min(low.level, high.level));
        mobility = 1.0 / (density * max(to_surface, 0.05));
    } else if fuller > SURFACE && !is_by_floater {
        let is_low = low.level > SURFACE;
        let speed_away = select(1.0, -1.0, is_low) * (before + tank.gravity[axis]);
        if leaves_wall(select(cell, cell - along(axis), is_low), speed_away) {
            aperture = 1.0;
            mobility = 2.0 / density;
        }
    }
    var viscosity = select(0.0, select(high.viscosity, low.viscosity, low.level > high.level), weight > 0.0);
    if is_by_floater && aperture == 0.0 {
        viscosity = SLIPPERY;
    }
    faces[2u * cell + axis] = LiquidFace(before, 0.0, 0.0, aperture, mobility, viscosity);
    flow[2u * cell + axis] = before;
}

@compute @workgroup_size(16, 8)
fn survey_faces(@builtin(global_invocation_id) thread: vec3u) {
    if all(thread.xy <= tank.size) {
        survey_face(cell_index(thread.xy), 0u);
        survey_face(cell_index(thread.xy), 1u);
    }
}
