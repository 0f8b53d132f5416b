// A workgroup of up to 64 neighbouring bodies walks the tree together.
//
// In each round every lane judges one node, by the error that it would cause anywhere in the group:
//   far     that lane alone adds it to a Taylor series, which the group shares at the end
//   near    it is queued, and every lane sums its quadrupole
//   coarse  its children go on the stack or, if it is a leaf, its bodies are queued
// Queues are summed only once they hold 64, so no lane idles. A prefix sum hands out the places in
// them, and not an atomic, so that results repeat exactly.

#import common/dispatch
#import common/reduce
#import common/scan
#import galaxy/physics
#import galaxy/tree/forces
#import galaxy/tree/shape

@group(0) @binding(2) var<storage, read> nodes: array<Node>;
@group(0) @binding(3) var<storage, read> leaves: array<Span>;
@group(0) @binding(4) var<storage, read> groups: array<Span>;
@group(0) @binding(5) var<storage, read> sorted: array<vec4f>;
@group(0) @binding(6) var<storage, read> sorted_ids: array<u32>;
@group(0) @binding(7) var<storage, read> velocities: array<vec4f>;
@group(0) @binding(8) var<storage, read_write> fields: array<vec4f>;

// Beyond these ratios of size to distance, the series converge too slowly for the estimates to hold.
const WIDEST_NODE = 0.9;
const WIDEST_GROUP = 0.5;
// What the Taylor series' error weighs against the quadrupole's. Found by benchmark.
const FAR_WEIGHT = 23.0;
// Above this height one family is opened a round, not eight, so that the stack cannot overflow.
const CROWDED_STACK = 160u;

var<workgroup> stack: array<u32, 512>;
var<workgroup> node_queue: array<u32, 128>;
var<workgroup> body_queue: array<u32, 64>;
var<workgroup> sources: array<array<Source, 8>, 8>;

struct Group {
    centre: vec3f,
    radius: f32,
    half_size: vec3f,
    // The most that one node may get the pull wrong by.
    error_budget: f32,
}

const EMPTY = 0u;
const FAR = 1u;
const NEAR = 2u;
const COARSE = 3u;

fn survey(place: vec3f, last_strength: f32, lane: u32) -> Group {
    let high = workgroup_max(vec4f(place, 0.0), lane).xyz;
    let low = -workgroup_max(vec4f(-place, 0.0), lane).xyz;
    let centre = 0.5 * (low + high);
    let radius = workgroup_max(vec4f(distance(place, centre)), lane).x;
    let typical_root = workgroup_sum(vec4f(sqrt(last_strength)), lane).x / 64.0;
    let field = min(typical_root * typical_root, physics.strongest_field);
    return Group(centre, radius, 0.5 * (high - low), physics.tolerance * field);
}

fn judge(node: Node, group: Group) -> u32 {
    if node.mass == 0.0 {
        return EMPTY;
    }
    let offset = node.centre - group.centre;
    let variance = dot(node.spread, vec3f(1.0));
    let inverse_gap = inverse_distance(max(abs(offset) - group.half_size, vec3f()));
    let node_angle = node.radius * inverse_gap;
    if node_angle > WIDEST_NODE {
        return COARSE;
    }
    let node_error = (node.mass * inverse_gap * inverse_gap) * (variance * inverse_gap * inverse_gap) * node_angle;
    if node_error > group.error_budget {
        return COARSE;
    }
    if group.radius >= WIDEST_GROUP * length(offset) {
        return NEAR;
    }
    let inverse = inverse_distance(offset);
    let group_angle = group.radius * inverse;
    let series_error = (node.mass * inverse * inverse) * group_angle * group_angle * (group_angle + 2.5 * variance * inverse * inverse);
    return select(NEAR, FAR, FAR_WEIGHT * series_error < group.error_budget);
}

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

fn walk(members: Span, lane: u32, measuring: bool) {
    // Spare lanes repeat a member, and help with the judging.
    let slot = members.first + lane % members.count;
    let body = sorted[slot];
    let id = sorted_ids[slot];
    if lane == 0u {
        stack[0] = 0u;
    }
    let group = survey(body.xyz, velocities[id].w, lane);
    var height = 1u;
    // How many have ever joined each queue, and how many of those have been summed.
    var nodes_queued = 0u;
    var nodes_summed = 0u;
    var bodies_queued = 0u;
    var bodies_summed = 0u;

    while height > 0u {
        let families = select(min(height, 8u), 1u, height > CROWDED_STACK);
        height -= families;
        var index = 0u;
        let has_node = lane / 8u < families;
        if has_node {
            index = 8u * stack[height + lane / 8u] + lane % 8u;
        }
        let node = nodes[index];
        var verdict = EMPTY;
        if has_node {
            verdict = judge(node, group);
        }
        if verdict == FAR {
            add_far_source(node.centre - group.centre, group.radius, as_source(node));
        }
        let opens = verdict == COARSE && index < 8u * tree.first_leaves;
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

        let batch = select(64u, 1u, height == 0u);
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

    add_far_field((group.centre - body.xyz) / max(group.radius, 1e-30), group.radius, lane);
    let potential = -(depth + (coincident - body.w) * physics.inverse_softening);
    if lane < members.count {
        fields[id] = vec4f(pull, select(0.0, potential, measuring));
    }
}

fn members_of(group: u32) -> Span {
    let members = groups[min(group, tree.groups - 1u)];
    return Span(members.first, select(0u, members.count, group < tree.groups));
}

@compute @workgroup_size(64)
fn accelerate(@builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) all: vec3u, @builtin(local_invocation_index) lane: u32) {
    let members = members_of(workgroup_index(id, all));
    if members.count > 0u {
        walk(members, lane, false);
    }
}

// The same, with the potential.
@compute @workgroup_size(64)
fn measure(@builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) all: vec3u, @builtin(local_invocation_index) lane: u32) {
    let members = members_of(workgroup_index(id, all));
    if members.count > 0u {
        walk(members, lane, true);
    }
}
