// Reads `clearances`: the signed distance to the nearest drawn wall, at two points a cell each way.

#import fluid/liquid/tank

fn clearance_index(point: vec2u) -> u32 {
    return point.y * (2u * tank.size.x + 1u) + point.x;
}

// The distance in z, and its gradient in x and y.
fn wall_near(position: vec2f) -> vec3f {
    let place = 2.0 * clamp(position, vec2f(0.0), vec2f(tank.size));
    let corner = min(vec2u(place), 2u * tank.size - 1u);
    let share = place - vec2f(corner);
    let first = clearance_index(corner);
    let above = clearance_index(corner + vec2u(0u, 1u));
    let left = vec2f(clearances[first], clearances[above]);
    let right = vec2f(clearances[first + 1u], clearances[above + 1u]);
    let rows = mix(left, right, share.x);
    let slopes = right - left;
    return vec3f(2.0 * mix(slopes.x, slopes.y, share.y), 2.0 * (rows.y - rows.x), mix(rows.x, rows.y, share.y));
}
