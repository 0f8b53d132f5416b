// A workgroup of up to 64 neighbouring bodies walks the tree together, from where prewalk.wgsl left off.
//
// In each round every lane judges one node, by the error that it would cause anywhere in the group:
//   far     that lane alone adds it to a Taylor series, which the group shares at the end
//   near    it is queued, and every lane sums its quadrupole
//   coarse  its children go on the stack or, if it is a leaf, its bodies are queued
// Queues are summed only once they hold 64, so no lane idles. A prefix sum hands out the places in
// them, and not an atomic, so that results repeat exactly.

#import common/dispatch
#import common/scan
#import galaxy/tree/judge

@group(0) @binding(6) var<storage, read> leaves: array<Span>;
@group(0) @binding(7) var<storage, read> groups: array<Group>;
@group(0) @binding(8) var<storage, read> handovers: array<Handover>;
@group(0) @binding(9) var<storage, read_write> fields: array<vec4f>;

// The errors of leaves are random, and mostly cancel.
const LEAF_LEEWAY = 1.7;

var<workgroup> node_queue: array<u32, 128>;
var<workgroup> body_queue: array<u32, 64>;
var<workgroup> sources: array<array<Source, 8>, 8>;

// The inner loops are unrolled by hand, because the guard that is added to every loop stops the
// driver doing it.
fn sum_nodes(place: vec3f, first: u32, count: u32, lane: u32, measuring: bool) {
    if lane < count {
        sources[lane / 8u][lane % 8u] = as_source(nodes[node_queue[(first + lane) % 128u]]);
    } else {
        sources[lane / 8u][lane % 8u] = Source();
    }
    workgroupBarrier();
    for (var row = 0u; 8u * row < count; row++) {
        let s = &sources[row];
        add_source(place, (*s)[0], measuring); add_source(place, (*s)[1], measuring);
        add_source(place, (*s)[2], measuring); add_source(place, (*s)[3], measuring);
        add_source(place, (*s)[4], measuring); add_source(place, (*s)[5], measuring);
        add_source(place, (*s)[6], measuring); add_source(place, (*s)[7], measuring);
    }
    workgroupBarrier();
}

fn add_row_of_bodies(place: vec3f, row: u32, measuring: bool) {
    let b = &lane_values[row];
    add_body(place, (*b)[0], measuring); add_body(place, (*b)[1], measuring);
    add_body(place, (*b)[2], measuring); add_body(place, (*b)[3], measuring);
    add_body(place, (*b)[4], measuring); add_body(place, (*b)[5], measuring);
    add_body(place, (*b)[6], measuring); add_body(place, (*b)[7], measuring);
}

// Borrows the workgroup memory of reduce.wgsl.
fn sum_bodies(place: vec3f, count: u32, lane: u32, measuring: bool) {
    workgroupBarrier();
    var body = vec4f();
    if lane < count {
        body = sorted[body_queue[lane]];
    }
    lane_values[lane / 8u][lane % 8u] = body;
    workgroupBarrier();
    for (var row = 0u; 8u * row < count; row += 2u) {
        add_row_of_bodies(place, row, measuring);
        add_row_of_bodies(place, row + 1u, measuring);
    }
}

// Leaves out the turns from `end` on.
fn queue_four_bodies(turn: u32, end: u32, slot: u32) {
    if turn < end { body_queue[turn % 64u] = slot; }
    if turn + 1u < end { body_queue[(turn + 1u) % 64u] = slot + 1u; }
    if turn + 2u < end { body_queue[(turn + 2u) % 64u] = slot + 2u; }
    if turn + 3u < end { body_queue[(turn + 3u) % 64u] = slot + 3u; }
}

fn walk(members: Span, cell: u32, lane: u32, measuring: bool) {
    // Spare lanes repeat a member, and help with the judging.
    let slot = members.first + lane % members.count;
    let body = sorted[slot];
    let id = sorted_ids[slot];
    if lane == 0u {
        stack[0] = 0u;
    }
    let group = survey(members, lane);
    let handover = &handovers[cell];
    // Where the cell's list overflowed, its groups start again from the root.
    let is_handed_over = (*handover).count <= MOST_UNDECIDED;
    var height = u32(!is_handed_over);
    var undecided = select(0u, (*handover).count, is_handed_over);
    if is_handed_over {
        add_series((*handover).series, (*handover).centre - body.xyz, (*handover).radius);
    }
    // How many have ever joined each queue, and how many of those have been summed.
    var nodes_queued = 0u;
    var nodes_summed = 0u;
    var bodies_queued = 0u;
    var bodies_summed = 0u;

    while height + undecided > 0u {
        let families = families_to_open(height);
        height -= families;
        // Once the stack is empty, the cell's list fills the other lanes.
        let taken = select(0u, min(undecided, 64u - 8u * families), height == 0u);
        undecided -= taken;
        var index = 0u;
        if lane < 8u * families {
            index = 8u * stack[height + lane / 8u] + lane % 8u;
        } else if lane < 8u * families + taken {
            index = (*handover).undecided[undecided + lane - 8u * families];
        }
        let node = nodes[index];
        var verdict = EMPTY;
        if lane < 8u * families + taken {
            verdict = judge(node, group, select(1.0, LEAF_LEEWAY, is_leaf(index)));
        }
        if verdict == FAR {
            add_to_series(node.centre - group.centre, group.radius, as_source(node));
        }
        let opens = verdict == COARSE && !is_leaf(index);
        var bodies = 0u;
        if verdict == COARSE && !opens {
            bodies = leaves[index - 8u * tree.first_leaves].count;
        }

        let before = workgroup_scan(vec2u(u32(opens) | (u32(verdict == NEAR) << 16u), bodies), lane);
        if opens {
            stack[height + (before.x & 0xffffu)] = node.link;
        }
        if verdict == NEAR {
            node_queue[(nodes_queued + (before.x >> 16u)) % 128u] = index;
        }
        let first_body = bodies_queued + before.y;
        let added = workgroup_total();
        height += added.x & 0xffffu;
        nodes_queued += added.x >> 16u;
        bodies_queued += added.y;

        let batch = select(64u, 1u, height + undecided == 0u);
        while nodes_queued - nodes_summed >= batch {
            let count = min(nodes_queued - nodes_summed, 64u);
            sum_nodes(body.xyz, nodes_summed, count, lane, measuring);
            nodes_summed += count;
        }
        // A leaf may hold any number of bodies, so they pass through the queue 64 at a time.
        var next_body = first_body;
        loop {
            let end = min(first_body + bodies, bodies_summed + 64u);
            for (; next_body < end; next_body = min(next_body + 8u, end)) {
                let first_slot = node.link + (next_body - first_body);
                queue_four_bodies(next_body, end, first_slot);
                queue_four_bodies(next_body + 4u, end, first_slot + 4u);
            }
            let count = min(bodies_queued - bodies_summed, 64u);
            if count < batch {
                break;
            }
            sum_bodies(body.xyz, count, lane, measuring);
            bodies_summed += count;
        }
    }

    add_series(whole_series(lane), group.centre - body.xyz, group.radius);
    let potential = -(depth + (coincident - body.w) * physics.inverse_softening);
    if lane < members.count {
        fields[id] = vec4f(pull, select(0.0, potential, measuring));
    }
}

fn walk_group(index: u32, lane: u32, measuring: bool) {
    let group = groups[min(index, tree.groups - 1u)];
    if index < tree.groups && group.members.count > 0u {
        walk(group.members, group.cell, lane, measuring);
    }
}

@compute @workgroup_size(64)
fn accelerate(@builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) all: vec3u, @builtin(local_invocation_index) lane: u32) {
    walk_group(workgroup_index(id, all), lane, false);
}

// The same, with the potential.
@compute @workgroup_size(64)
fn measure(@builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) all: vec3u, @builtin(local_invocation_index) lane: u32) {
    walk_group(workgroup_index(id, all), lane, true);
}
