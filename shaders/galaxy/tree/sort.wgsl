// Sorts the bodies into the shape's cells, by counting. The entry points run in the order written,
// with split.wgsl before the last.

#import common/dispatch
#import common/scan
#import galaxy/physics
#import galaxy/tree/shape

@group(0) @binding(2) var<storage, read> forks: array<Fork>;
@group(0) @binding(3) var<storage, read> positions: array<vec4f>;
@group(0) @binding(4) var<storage, read_write> arrivals: array<atomic<u32>>;
// By id: the body's cell, and how many bodies got there before it.
@group(0) @binding(5) var<storage, read_write> tickets: array<vec2u>;
@group(0) @binding(6) var<storage, read_write> cells: array<Span>;
// A place, and until `gather` the id in place of the mass.
@group(0) @binding(7) var<storage, read_write> sorted: array<vec4f>;
@group(0) @binding(8) var<storage, read> sorted_ids: array<u32>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn find_cells(thread: Thread) {
    let id = thread_index(thread);
    if id >= physics.count {
        return;
    }
    let place = positions[id].xyz;
    var index = 0u;
    var cell = 0u;
    var choices = tree.cells;
    while choices > 1u {
        let fork = forks[index];
        let is_above = height_over(fork, place) >= 0.0;
        index += select(1u, fork.below, is_above);
        cell += select(0u, fork.below, is_above);
        choices = select(fork.below, fork.above, is_above);
    }
    tickets[id] = vec2u(cell, atomicAdd(&arrivals[cell], 1u));
}

// A workgroup for every 64 cells. Each adds up all earlier cells for itself, and so waits for no other.
@compute @workgroup_size(64)
fn count_cells(@builtin(workgroup_id) block: vec3u, @builtin(local_invocation_index) lane: u32) {
    let cell = 64u * block.x + lane;
    var earlier = 0u;
    for (var other = lane; other < 64u * block.x; other += 64u) {
        earlier += atomicLoad(&arrivals[other]);
    }
    let count = atomicLoad(&arrivals[min(cell, tree.cells - 1u)]);
    let in_block = workgroup_scan(vec2u(count, earlier), lane).x;
    let before_block = workgroup_total().y;
    if cell < tree.cells {
        cells[cell] = Span(before_block + in_block, count);
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn enqueue(thread: Thread) {
    let id = thread_index(thread);
    if id < physics.count {
        let ticket = tickets[id];
        sorted[cells[ticket.x].first + ticket.y] = vec4f(positions[id].xyz, f32(id));
    }
    if id < tree.cells {
        atomicStore(&arrivals[id], 0u);
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn gather(thread: Thread) {
    let slot = thread_index(thread);
    if slot < physics.count {
        sorted[slot] = positions[sorted_ids[slot]];
    }
}
