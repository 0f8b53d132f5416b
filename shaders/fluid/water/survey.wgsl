// Finds the solids and the water on the grid, and how each face answers to pressure.

#import fluid/water/solid
#import fluid/water/tank

@group(0) @binding(1) var<uniform> solids: array<Solid, MOST_SOLIDS>;
@group(0) @binding(2) var<storage> tallies: array<Tally>;
// The share that no solid takes of the three low faces, and of the cell.
@group(0) @binding(3) var<storage, read_write> openings: array<vec4f>;
@group(0) @binding(4) var<storage, read_write> levels: array<f32>;
// Pressure, and the potential of the shift.
@group(0) @binding(5) var<storage, read_write> solution: array<vec2f>;
@group(0) @binding(6) var<storage, read_write> faces: array<WaterFace>;

// Weighted as a particle's volume is, so that water at rest adds up to exactly the rest.
fn displaced(solid: Solid, centre: vec3f) -> f32 {
    let depth = clamp(depths(solid, centre), vec3f(-1.0), vec3f(1.0));
    return product(0.5 + depth - 0.5 * depth * abs(depth));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn carve(thread: Thread) {
    let place = unfolded(thread_index(thread), tank.size);
    if place.z >= tank.size.z {
        return;
    }
    let centre = vec3f(place) + 0.5;
    var open = vec4f(vec3f(place > vec3u(0u)), 1.0);
    for (var which = 0u; which < tank.solids; which++) {
        let solid = solids[which];
        if is_near(solid, centre) {
            open -= vec4f(face_cover(solid, centre, -0.5), displaced(solid, centre));
        }
    }
    openings[cell_index(place)] = max(open, vec4f(0.0));
}

// The water's volume, and the open space.
fn contents(cell: u32) -> vec2f {
    return vec2f(abs(f32(tallies[cell].volume)) / FIXED_ONE, openings[cell].w);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn find_levels(thread: Thread) {
    let place = unfolded(thread_index(thread), tank.size);
    if place.z >= tank.size.z {
        return;
    }
    let cell = cell_index(place);
    var around = vec2f(0.0);
    var apertures = 0.0;
    for (var axis = 0u; axis < 3u; axis++) {
        let stride = strides()[axis];
        around += 2.0 * contents(cell) + contents(cell - stride) + contents(cell + stride);
        apertures += openings[cell][axis] + openings[cell + stride][axis];
    }
    // A cell that lies mostly in a solid has too few particles to judge by.
    if apertures > 0.0 && openings[cell].w < 0.5 {
        around = vec2f(0.0);
        for (var near = 0u; near < 27u; near++) {
            around += nearness(near, 2.0) * contents(nearby(cell, near));
        }
    }
    levels[cell] = select(0.0, around.x / max(around.y, 0.01), apertures > 0.0);
}

// A wall can push but not pull. Without this, water would hang from the lid.
fn leaves_wall(cell: u32, speed_away: f32) -> bool {
    let weight = length(tank.gravity);
    return solution[cell].x <= 0.25 * weight && speed_away > 0.1 * weight && openings[cell].w == 1.0;
}

fn survey_face(place: vec3u, axis: u32) {
    let cell = cell_index(place);
    let mean = f32(tallies[cell].momentum[axis]) / max(f32(tallies[cell].weight[axis]), 1.0);
    let before = clamp(mean, -1.0, 1.0) * tank.top_speed;
    let velocity = before + tank.gravity[axis];

    let below = cell - strides()[axis];
    let fuller = max(levels[below], levels[cell]);
    var mobility = 0.0;
    if fuller > SURFACE && openings[cell][axis] > 0.0 {
        // Ghost fluid (Gibou et al. 2002): pressure vanishes at the surface, between the centres.
        let to_surface = (fuller - SURFACE) / max(fuller - min(levels[below], levels[cell]), 1e-6);
        mobility = 1.0 / clamp(to_surface, 0.05, 1.0);
    } else if fuller > SURFACE && place[axis] % tank.size[axis] == 0u {
        let is_low_wall = place[axis] == 0u;
        mobility = select(0.0, 2.0, leaves_wall(select(below, cell, is_low_wall), select(-velocity, velocity, is_low_wall)));
    }
    faces[3u * cell + axis] = WaterFace(velocity, before, 0.0, mobility);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn survey_faces(thread: Thread) {
    let place = unfolded(thread_index(thread), tank.size + 1u);
    if place.z <= tank.size.z {
        for (var axis = 0u; axis < 3u; axis++) {
            survey_face(place, axis);
        }
    }
}

// The last pressure is the next solve's first guess.
@compute @workgroup_size(WORKGROUP_SIZE)
fn guess(thread: Thread) {
    let cell = thread_index(thread);
    if cell < arrayLength(&levels) {
        solution[cell] = vec2f(select(0.0, solution[cell].x, levels[cell] > SURFACE), 0.0);
    }
}
