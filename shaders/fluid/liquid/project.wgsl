// Sets up two Poisson problems and applies their answers. Pressure takes the divergence out of the
// velocity. A second potential moves particles, without speeding them, from where they have
// crowded to where they have thinned (Kugelstadt et al. 2019), which keeps the volume for good.

#import fluid/liquid/row
#import fluid/liquid/tank

@group(0) @binding(1) var<storage> cells: array<LiquidCell>;
@group(0) @binding(2) var<storage, read_write> faces: array<LiquidFace>;
@group(0) @binding(3) var<storage> flow: array<f32>;
@group(0) @binding(4) var<storage> solution: array<vec2f>;
@group(0) @binding(5) var<storage> openings: array<u32>;
@group(0) @binding(6) var<storage, read_write> rows: array<PoissonRow>;
@group(0) @binding(7) var<storage, read_write> residuals: array<vec2f>;

fn is_liquid(cell: u32) -> bool {
    return cells[cell].level > SURFACE;
}

fn is_air(cell: u32) -> bool {
    return !is_liquid(cell) && unpack4x8unorm(openings[cell]).z > 0.5;
}

fn crowding(cell: u32, is_at_surface: bool) -> f32 {
    let excess = cells[cell].volume - unpack4x8unorm(openings[cell]).z;
    let below = cell - stride();
    let above = cell + stride();
    // Next to air, a cell is rightly short of particles.
    let may_be_short = is_at_surface || is_air(below - 1u) || is_air(below + 1u) || is_air(above - 1u) || is_air(above + 1u);
    return clamp(excess, select(-0.5, 0.0, may_be_short), 2.0);
}

@compute @workgroup_size(16, 8)
fn assemble(@builtin(global_invocation_id) thread: vec3u) {
    if any(thread.xy >= tank.size) {
        return;
    }
    let cell = cell_index(thread.xy);
    if !is_liquid(cell) {
        rows[cell] = PoissonRow();
        residuals[cell] = vec2f(0.0);
        return;
    }
    var links = vec4f(0.0);
    var leak = 0.0;
    var inflow = 0.0;
    for (var side = 0u; side < 4u; side++) {
        let axis = side / 2u;
        let is_high = side % 2u == 1u;
        let neighbour = select(cell - along(axis), cell + along(axis), is_high);
        let face = 2u * max(cell, neighbour) + axis;
        let link = faces[face].aperture * faces[face].mobility;
        inflow += select(1.0, -1.0, is_high) * faces[face].aperture * (flow[face] + tank.gravity[axis]);
        inflow += link * (solution[neighbour].x - solution[cell].x);
        if is_liquid(neighbour) {
            links[side] = link;
        } else {
            leak += link;
        }
    }
    // A trace of compliance gives a sealed, full pocket an answer too.
    rows[cell] = poisson_row(links, leak + tank.compliance);
    // A cell that a floater has nearly closed could shed its crowding only in a leap.
    let openness = select(1.0, saturate(dot(links, vec4f(1.0)) + leak), is_covered(openings[cell]));
    residuals[cell] = vec2f(inflow, tank.restoration * openness * crowding(cell, leak > 0.0));
}

fn project_face(cell: u32, axis: u32) {
    let face = 2u * cell + axis;
    let change = faces[face].mobility * (solution[cell - along(axis)] - solution[cell]);
    faces[face].velocity = clamp(flow[face] + tank.gravity[axis] + change.x, -tank.top_speed, tank.top_speed);
    faces[face].shift = change.y;
}

@compute @workgroup_size(16, 8)
fn project(@builtin(global_invocation_id) thread: vec3u) {
    if all(thread.xy <= tank.size) {
        project_face(cell_index(thread.xy), 0u);
        project_face(cell_index(thread.xy), 1u);
    }
}

// Particles at the liquid's edge also read faces that pressure never reached.
fn extend_face(place: vec2u, axis: u32) {
    let cell = cell_index(place);
    let face = 2u * cell + axis;
    let fuller = max(cells[cell].level, cells[cell - along(axis)].level);
    if faces[face].mobility > 0.0 || (fuller == 0.0 && faces[face].aperture > 0.0) {
        return;
    }
    if place[axis] == 0u || place[axis] == tank.size[axis] {
        let inward = select(-1.0, 1.0, place[axis] == 0u);
        faces[face].velocity = select(inward * max(inward * faces[face].velocity, 0.0), 0.0, fuller > SURFACE);
        return;
    }
    var sum = vec3f(0.0);
    for (var near = 0u; near < 9u; near++) {
        let neighbour = 2u * (cell + (near / 3u) * stride() + near % 3u - stride() - 1u) + axis;
        if faces[neighbour].mobility > 0.0 {
            sum += select(1.0, 4.0, near % 2u == 1u) * vec3f(faces[neighbour].velocity, faces[neighbour].shift, 1.0);
        }
    }
    if sum.z > 0.0 {
        faces[face].velocity = sum.x / sum.z;
        faces[face].shift = sum.y / sum.z;
    }
}

@compute @workgroup_size(16, 8)
fn extend(@builtin(global_invocation_id) thread: vec3u) {
    if all(thread.xy < tank.size + unit(0u)) {
        extend_face(thread.xy, 0u);
    }
    if all(thread.xy < tank.size + unit(1u)) {
        extend_face(thread.xy, 1u);
    }
}
