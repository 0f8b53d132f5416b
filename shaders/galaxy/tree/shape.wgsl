// The builder's shape, as crates/tree/src/layout.rs arranges it, and the nodes that fill it.
//
// Nodes come in families of eight: first the crown's, then a family of twigs for each cell, then a
// family of leaves for each twig. After those stands one node for each whole cell.

struct TreeLayout {
    cells: u32,
    // Offsets into the shape.
    cells_at: u32,
    branches_at: u32,
    // Family numbers.
    first_twigs: u32,
    first_leaves: u32,
    // A node number.
    first_cell: u32,
    groups: u32,
    sample_size: u32,
}

@group(0) @binding(1) var<uniform> tree: TreeLayout;

struct Node {
    centre: vec3f,
    mass: f32,
    // Second moments about the centre, per unit mass: xx, yy, zz.
    spread: vec3f,
    // Reaches every body of the node.
    radius: f32,
    // xy, yz, zx.
    skew: vec3f,
    // The family of its children or, in a leaf, its first body.
    link: u32,
}

// A run of sorted bodies.
struct Span {
    first: u32,
    count: u32,
}
