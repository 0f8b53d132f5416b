// Turns drawn walls into a distance field, and that into the open share of each face and cell.

#import fluid/liquid/clearance
#import fluid/liquid/tank
#import fluid/segment

struct WallPiece {
    start: vec2f,
    end: vec2f,
    radius: f32,
}

@group(0) @binding(1) var<uniform> count: u32;
@group(0) @binding(2) var<storage> pieces: array<WallPiece>;
@group(0) @binding(3) var<storage, read_write> clearances: array<f32>;
@group(0) @binding(4) var<storage, read_write> openings: array<u32>;

const FAR = 4096.0;

@compute @workgroup_size(16, 8)
fn measure_clearance(@builtin(global_invocation_id) thread: vec3u) {
    if any(thread.xy > 2u * tank.size) {
        return;
    }
    var nearest = FAR;
    for (var number = 0u; number < count; number++) {
        let piece = pieces[number];
        nearest = min(nearest, distance_to_segment(0.5 * vec2f(thread.xy), piece.start, piece.end) - piece.radius);
    }
    clearances[clearance_index(thread.xy)] = nearest;
}

fn open_between(one: f32, other: f32) -> f32 {
    return (max(one, 0.0) + max(other, 0.0)) / max(abs(one) + abs(other), 1e-6);
}

fn aperture(cell: vec2u, axis: u32) -> f32 {
    if cell[axis] == 0u {
        return 0.0;
    }
    let across = unit(1u - axis);
    let middle = clearances[clearance_index(2u * cell + across)];
    let open = 0.5 * open_between(clearances[clearance_index(2u * cell)], middle)
        + 0.5 * open_between(middle, clearances[clearance_index(2u * (cell + across))]);
    // A sliver would carry a fast jet and next to no liquid.
    return select(open, 0.0, open < 0.1);
}

// Weighted as a particle's volume is, so that liquid at rest adds up to exactly this.
fn open_share(centre: vec2f) -> f32 {
    if wall_near(centre).z > 1.5 {
        return 1.0;
    }
    var share = 0.0;
    for (var point = 0u; point < 64u; point++) {
        let offset = (vec2f(vec2u(point % 8u, point / 8u)) - 3.5) / 4.0;
        let tent = 1.0 - abs(offset);
        share += tent.x * tent.y * saturate(0.5 + 4.0 * wall_near(centre + offset).z) / 16.0;
    }
    return share;
}

@compute @workgroup_size(16, 8)
fn measure_openings(@builtin(global_invocation_id) thread: vec3u) {
    let cell = thread.xy;
    if all(cell < tank.size) {
        let opening = vec4f(aperture(cell, 0u), aperture(cell, 1u), open_share(vec2f(cell) + 0.5), 0.0);
        openings[cell_index(cell)] = pack4x8unorm(opening);
    }
}
