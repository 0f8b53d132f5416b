// Sorts the bodies into the shape's leaves, by counting. The entry points run in the order written.

#import common/dispatch
#import common/scan
#import galaxy/physics
#import galaxy/tree/shape

@group(0) @binding(2) var<storage, read> shape: array<u32>;
@group(0) @binding(3) var<storage, read> positions: array<vec4f>;
@group(0) @binding(4) var<storage, read_write> arrivals: array<atomic<u32>>;
// By id: the body's leaf, and how many bodies got there before it.
@group(0) @binding(5) var<storage, read_write> tickets: array<vec2u>;
// Counted from the start of the leaf's cell.
@group(0) @binding(6) var<storage, read_write> leaves: array<Span>;
@group(0) @binding(7) var<storage, read_write> cells: array<Span>;
// Id and leaf, by leaf and then by arrival.
@group(0) @binding(8) var<storage, read_write> queue: array<vec2u>;
@group(0) @binding(9) var<storage, read_write> sorted: array<vec4f>;
@group(0) @binding(10) var<storage, read_write> sorted_ids: array<u32>;

// Ordering a leaf costs the square of its count. A fuller one stays in order of arrival.
const FULLEST_ORDERED_LEAF = 4096u;

fn goes_second(place: vec3f, plane: u32) -> bool {
    let along = select(select(place.x, place.y, (plane & 1u) != 0u), place.z, (plane & 2u) != 0u);
    return (along >= bitcast<f32>(plane & ~7u)) != ((plane & 4u) != 0u);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn find_leaves(thread: Thread) {
    let id = thread_index(thread);
    if id >= physics.count {
        return;
    }
    let place = positions[id].xyz;
    var fork = 0u;
    var cell = 0u;
    var choices = tree.cells;
    while choices > 1u {
        let below = shape[2u * fork + 1u];
        let above = goes_second(place, shape[2u * fork]);
        fork += select(1u, below, above);
        cell += select(0u, below, above);
        choices = select(below, choices - below, above);
    }
    var node = 1u;
    while node < 64u {
        node = 2u * node + u32(goes_second(place, shape[tree.cells_at + 64u * cell + node]));
    }
    let leaf = 64u * cell + node - 64u;
    tickets[id] = vec2u(leaf, atomicAdd(&arrivals[leaf], 1u));
}

// A workgroup for each cell.
@compute @workgroup_size(64)
fn count_leaves(@builtin(workgroup_id) cell: vec3u, @builtin(local_invocation_index) lane: u32) {
    let leaf = 64u * cell.x + lane;
    let count = atomicExchange(&arrivals[leaf], 0u);
    let first = workgroup_scan(vec2u(count, 0u), lane).x;
    leaves[leaf] = Span(first, count);
    if lane == 63u {
        cells[cell.x].count = first + count;
    }
}

// A workgroup for every 64 cells. Each adds up all earlier cells for itself, and so waits for no other.
@compute @workgroup_size(64)
fn count_cells(@builtin(workgroup_id) block: vec3u, @builtin(local_invocation_index) lane: u32) {
    let cell = 64u * block.x + lane;
    var earlier = 0u;
    for (var other = lane; other < 64u * block.x; other += 64u) {
        earlier += cells[other].count;
    }
    let in_block = workgroup_scan(vec2u(cells[min(cell, tree.cells - 1u)].count, earlier), lane).x;
    let before_block = workgroup_total().y;
    if cell < tree.cells {
        cells[cell].first = before_block + in_block;
    }
}

fn first_of(leaf: u32) -> u32 {
    return cells[leaf / 64u].first + leaves[leaf].first;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn enqueue(thread: Thread) {
    let id = thread_index(thread);
    if id < physics.count {
        let ticket = tickets[id];
        queue[first_of(ticket.x) + ticket.y] = vec2u(id, ticket.x);
    }
}

// Bodies arrive in any order. Putting each leaf in order of id makes every sum repeat exactly.
@compute @workgroup_size(WORKGROUP_SIZE)
fn gather(thread: Thread) {
    var slot = thread_index(thread);
    if slot >= physics.count {
        return;
    }
    let id = queue[slot].x;
    let leaf = queue[slot].y;
    let position = positions[id];
    let first = first_of(leaf);
    let count = leaves[leaf].count;
    if count <= FULLEST_ORDERED_LEAF {
        slot = first;
        for (var other = first; other < first + count; other++) {
            slot += u32(queue[other].x < id);
        }
    }
    sorted[slot] = position;
    sorted_ids[slot] = id;
}
