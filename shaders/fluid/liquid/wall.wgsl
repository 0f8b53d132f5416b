// Interpolates the importer's `clearance_at`.

#import fluid/liquid/tank

// The distance to the nearest drawn wall in z, and its gradient in x and y.
fn wall_near(position: vec2f) -> vec3f {
    let place = 2.0 * clamp(position, vec2f(0.0), vec2f(tank.size));
    let corner = min(vec2u(place), 2u * tank.size - 1u);
    let share = place - vec2f(corner);
    let left = vec2f(clearance_at(corner), clearance_at(corner + vec2u(0u, 1u)));
    let right = vec2f(clearance_at(corner + vec2u(1u, 0u)), clearance_at(corner + 1u));
    let rows = mix(left, right, share.x);
    let slopes = right - left;
    return vec3f(2.0 * mix(slopes.x, slopes.y, share.y), 2.0 * (rows.y - rows.x), mix(rows.x, rows.y, share.y));
}
