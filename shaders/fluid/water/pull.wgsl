// The neighbours' part of a cell's equation, in the importer's `corrections`.

#import fluid/water/row

fn pull_of_neighbours(row: WaterRow, cell: u32, strides: vec3u) -> vec2f {
    return mat3x2f(corrections[cell - 1u], corrections[cell - strides.y], corrections[cell - strides.z]) * row.low
        + mat3x2f(corrections[cell + 1u], corrections[cell + strides.y], corrections[cell + strides.z]) * row.high;
}
