// What both walks share: a stack of families, and the verdict on each node for a region of bodies.

#import common/reduce
#import galaxy/physics
#import galaxy/tree/series
#import galaxy/tree/shape

@group(0) @binding(2) var<storage, read> nodes: array<Node>;
@group(0) @binding(3) var<storage, read> sorted: array<vec4f>;
@group(0) @binding(4) var<storage, read> sorted_ids: array<u32>;
@group(0) @binding(5) var<storage, read> velocities: array<vec4f>;

// Beyond these ratios of size to distance, the series converge too slowly for the estimates to hold.
const WIDEST_NODE = 0.75;
const WIDEST_REGION = 0.55;
// What the Taylor series' error weighs against the quadrupole's. Found by benchmark.
const FAR_WEIGHT = 15.0;
// Above this height one family is opened a round, not eight, so that the stack cannot overflow.
const CROWDED_STACK = 160u;
// This many make a `Handover` 2 kB.
const MOST_UNDECIDED = 456u;

var<workgroup> stack: array<u32, 512>;

struct Region {
    centre: vec3f,
    radius: f32,
    half_size: vec3f,
    // The most that one node may get the pull wrong by.
    error_budget: f32,
}

// What a cell's walk leaves for its groups: its far field, and the nodes that are not in that.
struct Handover {
    series: Series,
    centre: vec3f,
    radius: f32,
    count: u32,
    undecided: array<u32, MOST_UNDECIDED>,
}

const EMPTY = 0u;
const FAR = 1u;
const NEAR = 2u;
const COARSE = 3u;

// Every lane must call.
fn survey(members: Span, lane: u32) -> Region {
    // Each lane samples the field of one member. Spare lanes repeat one.
    let sample = members.first + lane * max(members.count / 64u, 1u) % members.count;
    let place = sorted[sample].xyz;
    let end = members.first + select(0u, members.count, members.count > 64u);
    var high = place;
    var low = place;
    for (var slot = members.first + lane; slot < end; slot += 64u) {
        high = max(high, sorted[slot].xyz);
        low = min(low, sorted[slot].xyz);
    }
    high = workgroup_max(vec4f(high, 0.0), lane).xyz;
    low = -workgroup_max(vec4f(-low, 0.0), lane).xyz;
    let centre = 0.5 * (low + high);
    var radius = distance(place, centre);
    for (var slot = members.first + lane; slot < end; slot += 64u) {
        radius = max(radius, distance(sorted[slot].xyz, centre));
    }
    let strength = velocities[sorted_ids[sample]].w;
    let most = workgroup_max(vec4f(radius, -strength, 0.0, 0.0), lane);
    let typical_root = workgroup_sum(vec4f(sqrt(strength)), lane).x / 64.0;
    let typical = min(typical_root * typical_root, physics.strongest_field);
    // The weakest member sets the budget, within reason: where pulls cancel, its field may be nothing.
    let field = clamp(-2.0 * most.y, typical / 32.0, typical);
    return Region(centre, most.x, 0.5 * (high - low), physics.tolerance * field);
}

// How many families a round takes from the stack.
fn families_to_open(height: u32) -> u32 {
    return select(min(height, 8u), 1u, height > CROWDED_STACK);
}

fn is_leaf(index: u32) -> bool {
    return index >= 8u * tree.first_leaves;
}

// The node's own error may be `leeway` times the region's budget.
fn judge(node: Node, region: Region, leeway: f32) -> u32 {
    if node.mass == 0.0 {
        return EMPTY;
    }
    let offset = node.centre - region.centre;
    let variance = dot(node.spread, vec3f(1.0));
    let inverse_gap = inverse_distance(max(abs(offset) - region.half_size, vec3f()));
    let node_angle = node.radius * inverse_gap;
    if node_angle > WIDEST_NODE {
        return COARSE;
    }
    let node_error = (node.mass * inverse_gap * inverse_gap) * (variance * inverse_gap * inverse_gap) * node_angle;
    if node_error > leeway * region.error_budget {
        return COARSE;
    }
    if region.radius >= WIDEST_REGION * length(offset) {
        return NEAR;
    }
    let inverse = inverse_distance(offset);
    let angle_squared = (region.radius * inverse) * (region.radius * inverse);
    let series_error = (node.mass * inverse * inverse) * angle_squared * (angle_squared + 2.0 * variance * inverse * inverse);
    return select(NEAR, FAR, FAR_WEIGHT * series_error < region.error_budget);
}
