// Finds the pockets into which walls divide the tank, by union-find (Komura 2015). Every cell ends
// with the lowest index in its pocket, whatever order the threads run in.

#import fluid/liquid/tank

@group(0) @binding(1) var<storage> openings: array<u32>;
// 0 inside a wall.
@group(0) @binding(2) var<storage, read_write> pockets: array<atomic<u32>>;

// Of the west or the south face.
fn is_open(cell: u32, axis: u32) -> bool {
    return unpack4x8unorm(openings[cell])[axis] > 0.0;
}

fn root(cell: u32) -> u32 {
    var at = cell;
    for (var parent = atomicLoad(&pockets[at]); parent != at; parent = atomicLoad(&pockets[at])) {
        at = parent;
    }
    return at;
}

@compute @workgroup_size(64)
fn label_rows(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x >= tank.size.y {
        return;
    }
    var first = 0u;
    for (var column = 0u; column < tank.size.x; column++) {
        let cell = cell_index(vec2u(column, thread.x));
        if !is_open(cell, 0u) {
            first = select(0u, cell, is_open(cell, 1u) || is_open(cell + 1u, 0u) || is_open(cell + stride(), 1u));
        }
        atomicStore(&pockets[cell], first);
    }
}

@compute @workgroup_size(16, 8)
fn join_rows(@builtin(global_invocation_id) thread: vec3u) {
    let cell = cell_index(thread.xy);
    if any(thread.xy >= tank.size) || !is_open(cell, 1u) {
        return;
    }
    let is_joined_further_west = is_open(cell, 0u) && is_open(cell - 1u, 1u) && is_open(cell - stride(), 0u);
    if is_joined_further_west {
        return;
    }
    var one = root(cell);
    var other = root(cell - stride());
    while one != other {
        let lower = min(one, other);
        // If another thread has given the higher root a parent meanwhile, that parent is joined next.
        one = root(atomicMin(&pockets[max(one, other)], lower));
        other = root(lower);
    }
}

@compute @workgroup_size(16, 8)
fn flatten(@builtin(global_invocation_id) thread: vec3u) {
    if all(thread.xy < tank.size) {
        atomicStore(&pockets[cell_index(thread.xy)], root(cell_index(thread.xy)));
    }
}
