// The builder's shape, as crates/tree/src/layout.rs arranges it, and the nodes that fill it.
//
// Nodes come in families of eight: first the crown's, then a family of twigs for each cell, then a
// family of leaves for each twig. After those stands one node for each whole cell.

struct TreeLayout {
    cells: u32,
    // How many bodies the planes are moved by.
    scouts: u32,
    // An offset into the shape.
    branches_at: u32,
    // Family numbers.
    first_twigs: u32,
    first_leaves: u32,
    // A node number.
    first_cell: u32,
    groups: u32,
}

@group(0) @binding(1) var<uniform> tree: TreeLayout;

// A fork's first child is the next fork, and its second comes `below` forks later.
struct Fork {
    // A float whose lowest two bits give its axis.
    plane: u32,
    // How many cells lie on either side.
    below: u32,
    above: u32,
    // The width of the smallest of them.
    grain: f32,
}

fn along(place: vec3f, axis: u32) -> f32 {
    return select(select(place.x, place.y, axis == 1u), place.z, axis == 2u);
}

// How far `place` lies above the fork's plane.
fn height_over(fork: Fork, place: vec3f) -> f32 {
    return along(place, fork.plane & 3u) - bitcast<f32>(fork.plane & ~3u);
}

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

// Up to 64 bodies that walk the tree together.
struct Group {
    members: Span,
    cell: u32,
}

// How many of `bodies` lie before group `group`, when they are shared evenly among groups of at most 64.
fn before_group(group: u32, bodies: u32) -> u32 {
    let groups = max((bodies + 63u) / 64u, 1u);
    return min(group * (bodies / groups) + min(group, bodies % groups), bodies);
}
