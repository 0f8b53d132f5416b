// One stage of Runge–Kutta–Legendre diffusion (Meyer, Balsara & Aslam 2014). Its s stages are
// stable for s²/2 explicit steps, so syrup needs no linear solve.

#import fluid/liquid/tank

// The weights of the latest stage, of the one before, and of the latest's rate of change.
@group(0) @binding(1) var<uniform> weights: vec4f;
@group(0) @binding(2) var<storage> faces: array<LiquidFace>;
@group(0) @binding(3) var<storage> latest: array<f32>;
@group(0) @binding(4) var<storage, read_write> older: array<f32>;

// Liquid sticks to a wall, which is `1 / nearness` cells away. Air has no viscosity, so it drags on nothing.
fn drag(face: u32, neighbour: u32, nearness: f32) -> f32 {
    let viscosity = faces[face].viscosity;
    if faces[neighbour].aperture == 0.0 {
        return select(-nearness * viscosity * latest[face], 0.0, faces[neighbour].viscosity == SLIPPERY);
    }
    return min(viscosity, faces[neighbour].viscosity) * (latest[neighbour] - latest[face]);
}

fn diffuse_face(cell: u32, axis: u32) {
    let face = 2u * cell + axis;
    if faces[face].viscosity == 0.0 || faces[face].aperture == 0.0 {
        return;
    }
    let ahead = 2u * along(axis);
    let aside = 2u * along(1u - axis);
    let rate = drag(face, face - ahead, 1.0) + drag(face, face + ahead, 1.0)
        + drag(face, face - aside, 2.0) + drag(face, face + aside, 2.0);
    older[face] = dot(weights.xyz, vec3f(latest[face], older[face], rate));
}

@compute @workgroup_size(16, 8)
fn diffuse(@builtin(global_invocation_id) thread: vec3u) {
    if all(thread.xy <= tank.size) {
        diffuse_face(cell_index(thread.xy), 0u);
        diffuse_face(cell_index(thread.xy), 1u);
    }
}
