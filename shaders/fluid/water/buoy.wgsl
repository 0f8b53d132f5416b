// Finds how each floating solid responds to a field of pressure.

#import common/reduce
#import fluid/water/solid
#import fluid/water/tank

@group(0) @binding(1) var<uniform> solids: array<Solid, MOST_SOLIDS>;
@group(0) @binding(2) var<storage> levels: array<f32>;
@group(0) @binding(3) var<storage> openings: array<vec4f>;
// Pressure is x.
@group(0) @binding(4) var<storage> field: array<vec2f>;
// Force and torque, from each of a solid's workgroups.
@group(0) @binding(5) var<storage, read_write> loads: array<mat2x4f>;
@group(0) @binding(6) var<storage, read_write> responses: array<Response>;

const PARTS = 8u;

@compute @workgroup_size(64)
fn sum_loads(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) lane: u32) {
    let solid = solids[workgroup.y];
    let first = vec3u(clamp(solid.centre - extent(solid) - 1.5, vec3f(0.0), vec3f(tank.size - 1u)));
    let size = vec3u(clamp(solid.centre + extent(solid) + 1.5, vec3f(0.0), vec3f(tank.size - 1u))) - first + 1u;
    let count = select(0u, size.x * size.y * size.z, solid.inverse_mass > 0.0);
    var force = vec3f(0.0);
    var torque = vec3f(0.0);
    for (var number = 64u * workgroup.x + lane; number < count; number += 64u * PARTS) {
        let place = first + unfolded(number, size);
        let cell = cell_index(place);
        if levels[cell] > SURFACE && openings[cell].w < 1.0 {
            let centre = vec3f(place) + 0.5;
            let push = field[cell].x * thrust(solid, centre);
            force += push;
            torque += cross(centre - solid.centre, push);
        }
    }
    let load = mat2x4f(workgroup_sum(vec4f(force, 0.0), lane), workgroup_sum(vec4f(torque, 0.0), lane));
    if lane == 0u {
        loads[PARTS * workgroup.y + workgroup.x] = load;
    }
}

// What a hand holds does not give way.
@compute @workgroup_size(MOST_SOLIDS)
fn respond(@builtin(local_invocation_index) which: u32) {
    var force = vec3f(0.0);
    var torque = vec3f(0.0);
    for (var part = 0u; part < PARTS && which < tank.solids && which != tank.held; part++) {
        force += loads[PARTS * which + part][0].xyz;
        torque += loads[PARTS * which + part][1].xyz;
    }
    responses[which] = Response(solids[which].inverse_mass * force, spin_from(solids[which], torque));
}
