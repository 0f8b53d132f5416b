// One cell's equation: Σ link × (own − neighbour's) + leak × own = right-hand side.
// Every unknown is a pair, because pressure and the shift's potential share the matrix.
struct PoissonRow {
    west: f32,
    east: f32,
    south: f32,
    north: f32,
    leak: f32,
    // Of the diagonal. Zero where there is no liquid.
    inverse: f32,
}

fn poisson_row(links: vec4f, leak: f32) -> PoissonRow {
    let diagonal = links.x + links.y + links.z + links.w + leak;
    return PoissonRow(links.x, links.y, links.z, links.w, leak, select(0.0, 1.0 / diagonal, diagonal > 0.0));
}
