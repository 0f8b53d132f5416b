// One cell's equation: Σ link × (own − neighbour's) + leak × own = right-hand side.
// Every unknown is a pair, because pressure and the shift's potential share the matrix.

#import fluid/water/lattice

struct WaterRow {
    // The links to the neighbours before and after it, along each axis.
    low: vec3f,
    leak: f32,
    high: vec3f,
    // Of the diagonal. Zero where there is no water.
    inverse: f32,
}

fn water_row(low: vec3f, high: vec3f, leak: f32) -> WaterRow {
    let diagonal = sum_of(low + high) + leak;
    return WaterRow(low, leak, high, select(0.0, 1.0 / diagonal, diagonal > 0.0));
}
