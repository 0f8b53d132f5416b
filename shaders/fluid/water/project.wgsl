// Sets up two Poisson problems and applies their answers, as fluid/liquid/project does in 2D.

#import fluid/water/coupling
#import fluid/water/row
#import fluid/water/tank

@group(0) @binding(1) var<uniform> solids: array<Solid, MOST_SOLIDS>;
@group(0) @binding(2) var<uniform> responses: array<Response, MOST_SOLIDS>;
@group(0) @binding(3) var<storage> tallies: array<Tally>;
@group(0) @binding(4) var<storage> levels: array<f32>;
@group(0) @binding(5) var<storage> openings: array<vec4f>;
@group(0) @binding(6) var<storage> solution: array<vec2f>;
@group(0) @binding(7) var<storage, read_write> faces: array<WaterFace>;
@group(0) @binding(8) var<storage, read_write> rows: array<WaterRow>;
@group(0) @binding(9) var<storage, read_write> residuals: array<vec2f>;

fn is_water(cell: u32) -> bool {
    return levels[cell] > SURFACE;
}

fn crowding(cell: u32, is_at_surface: bool) -> f32 {
    let excess = f32(tallies[cell].volume) / FIXED_ONE - openings[cell].w;
    // Next to air, a cell is rightly short of particles.
    var may_be_short = is_at_surface;
    for (var near = 0u; near < 27u && excess < 0.0 && !may_be_short; near++) {
        may_be_short = !is_water(nearby(cell, near)) && openings[nearby(cell, near)].w > 0.5;
    }
    return clamp(excess, select(-0.5, 0.0, may_be_short), 2.0);
}

// For one side of a cell: the link to the neighbour, the leak to the air, and the flow in.
fn side_of(cell: u32, neighbour: u32, axis: u32) -> vec3f {
    let owner = max(cell, neighbour);
    let face = faces[3u * owner + axis];
    // Water that leaves a wall opens the face there.
    let aperture = select(openings[owner][axis], 1.0, openings[owner][axis] == 0.0 && face.mobility > 0.0);
    let link = aperture * face.mobility;
    let inflow = select(1.0, -1.0, neighbour > cell) * aperture * face.velocity
        + link * (solution[neighbour].x - solution[cell].x);
    return select(vec3f(0.0, link, inflow), vec3f(link, 0.0, inflow), is_water(neighbour));
}

fn sides_of(cell: u32, neighbours: vec3u) -> mat3x3f {
    return transpose(mat3x3f(side_of(cell, neighbours.x, 0u), side_of(cell, neighbours.y, 1u), side_of(cell, neighbours.z, 2u)));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn assemble(thread: Thread) {
    let place = unfolded(thread_index(thread), tank.size);
    if place.z >= tank.size.z {
        return;
    }
    let cell = cell_index(place);
    if !is_water(cell) {
        rows[cell] = WaterRow();
        residuals[cell] = vec2f(0.0);
        return;
    }
    let low = sides_of(cell, cell - strides());
    let high = sides_of(cell, cell + strides());
    let leak = sum_of(low[1] + high[1]);
    var inflow = sum_of(low[2] + high[2]);
    if openings[cell].w < 1.0 {
        inflow -= room_made(vec3f(place) + 0.5, 1.0);
    }
    // A cell that is nearly closed could shed its crowding only in a leap.
    let openness = saturate(sum_of(low[0] + high[0]) + leak);
    // A trace of compliance gives a sealed, full pocket an answer too.
    rows[cell] = water_row(low[0], high[0], leak + tank.compliance);
    residuals[cell] = vec2f(inflow, tank.restoration * openness * crowding(cell, leak > 0.0));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn project(thread: Thread) {
    let face = thread_index(thread);
    if face < arrayLength(&faces) && faces[face].mobility > 0.0 {
        let cell = face / 3u;
        let change = faces[face].mobility * (solution[cell - strides()[face % 3u]] - solution[cell]);
        faces[face].velocity = clamp(faces[face].velocity + change.x, -tank.top_speed, tank.top_speed);
        faces[face].shift = change.y;
    }
}

// Particles at the water's edge also read faces that pressure never reached.
fn extend_face(place: vec3u, axis: u32) {
    let cell = cell_index(place);
    let face = 3u * cell + axis;
    if faces[face].mobility > 0.0 || tallies[cell].weight[axis] == 0 {
        return;
    }
    if place[axis] % tank.size[axis] == 0u {
        let inward = select(-1.0, 1.0, place[axis] == 0u);
        let is_wet = is_water(cell) || is_water(cell - strides()[axis]);
        faces[face].velocity = select(inward * max(inward * faces[face].velocity, 0.0), 0.0, is_wet);
        return;
    }
    var sum = vec3f(0.0);
    for (var near = 0u; near < 27u; near++) {
        let neighbour = 3u * nearby(cell, near) + axis;
        if faces[neighbour].mobility > 0.0 {
            sum += nearness(near, 4.0) * vec3f(faces[neighbour].velocity, faces[neighbour].shift, 1.0);
        }
    }
    if sum.z > 0.0 {
        faces[face].velocity = sum.x / sum.z;
        faces[face].shift = sum.y / sum.z;
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn extend(thread: Thread) {
    let place = unfolded(thread_index(thread), tank.size + 1u);
    for (var axis = 0u; axis < 3u; axis++) {
        if all(place < tank.size + unit(axis)) {
            extend_face(place, axis);
        }
    }
}
