// Reads `clearances`: the signed distance to the nearest drawn wall, at two points a cell each way.

#import fluid/liquid/tank
#import fluid/liquid/wall

fn clearance_index(point: vec2u) -> u32 {
    return point.y * (2u * tank.size.x + 1u) + point.x;
}

fn clearance_at(point: vec2u) -> f32 {
    return clearances[clearance_index(point)];
}
