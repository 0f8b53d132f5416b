// Sums every node's mass, centre, moments and radius from the sorted bodies.

#import galaxy/tree/shape

@group(0) @binding(2) var<storage, read> shape: array<u32>;
@group(0) @binding(3) var<storage, read> sorted: array<vec4f>;
@group(0) @binding(4) var<storage, read> leaves: array<Span>;
@group(0) @binding(5) var<storage, read> cells: array<Span>;
@group(0) @binding(6) var<storage, read_write> nodes: array<Node>;
@group(0) @binding(7) var<storage, read_write> groups: array<Group>;

// What a node sums, a column each: its centre and mass, its spread, and its skew.
alias Moments = mat3x4f;

var<workgroup> parts: array<Moments, 64>;
var<workgroup> reaches: array<vec2f, 64>;

fn moments_of(node: Node) -> Moments {
    return Moments(vec4f(node.centre, node.mass), vec4f(node.spread, 0.0), vec4f(node.skew, 0.0));
}

fn centre_of(moments: Moments) -> vec3f {
    return moments[0].xyz;
}

// Works from differences, so that a small node far from the origin keeps its precision.
fn merge(a: Moments, b: Moments) -> Moments {
    if a[0].w == 0.0 {
        return b;
    }
    let mass = a[0].w + b[0].w;
    let share = b[0].w / mass;
    let offset = centre_of(b) - centre_of(a);
    let lever = offset * (share * (a[0].w / mass));
    return Moments(
        vec4f(centre_of(a) + offset * share, mass),
        vec4f(mix(a[1].xyz, b[1].xyz, share) + lever * offset, 0.0),
        vec4f(mix(a[2].xyz, b[2].xyz, share) + lever * offset.yzx, 0.0),
    );
}

// Merges the moments of eight lanes, `stride` apart. Every lane must call.
fn merge_lanes(own: Moments, lane: u32, first: u32, stride: u32) -> Moments {
    workgroupBarrier();
    parts[lane] = own;
    workgroupBarrier();
    var whole = Moments();
    for (var part = 0u; part < 8u; part++) {
        whole = merge(whole, parts[first + part * stride]);
    }
    return whole;
}

// The largest reach of eight lanes, `stride` apart. Every lane must call.
fn farthest(own: vec2f, lane: u32, first: u32, stride: u32) -> vec2f {
    workgroupBarrier();
    reaches[lane] = own;
    workgroupBarrier();
    var most = vec2f();
    for (var part = 0u; part < 8u; part++) {
        most = max(most, reaches[first + part * stride]);
    }
    return most;
}

fn store(index: u32, moments: Moments, radius: f32, link: u32) {
    nodes[index] = Node(centre_of(moments), moments[0].w, moments[1].xyz, radius, moments[2].xyz, link);
}

// The cell owns one slot more than its bodies' own 64ths, so no count of other cells' groups is needed.
fn form_groups(cell: u32, lane: u32) {
    let bodies = cells[cell];
    let slots = (bodies.first + bodies.count) / 64u - bodies.first / 64u + 1u;
    for (var group = lane; group < slots; group += 64u) {
        let first = before_group(group, bodies.count);
        let members = Span(bodies.first + first, before_group(group + 1u, bodies.count) - first);
        groups[bodies.first / 64u + cell + group] = Group(members, cell);
    }
}

// A workgroup for each cell, and a lane for each leaf.
@compute @workgroup_size(64)
fn sum_cells(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) lane: u32) {
    let cell = workgroup.x;
    let first = leaves[64u * cell + lane].first;
    let end = first + leaves[64u * cell + lane].count;
    var leaf = Moments();
    for (var slot = first; slot < end; slot++) {
        leaf = merge(leaf, Moments(sorted[slot], vec4f(), vec4f()));
    }
    let twig = merge_lanes(leaf, lane, lane & 56u, 1u);
    let whole = merge_lanes(twig, lane, 0u, 8u);

    var reach = vec3f();
    for (var slot = first; slot < end; slot++) {
        let place = sorted[slot].xyz;
        reach = max(reach, vec3f(distance(place, centre_of(leaf)), distance(place, centre_of(twig)), distance(place, centre_of(whole))));
    }
    let twig_reach = farthest(reach.yz, lane, lane & 56u, 1u);
    let cell_reach = farthest(twig_reach, lane, 0u, 8u);

    let leaf_family = tree.first_leaves + 8u * cell + lane / 8u;
    store(8u * leaf_family + lane % 8u, leaf, reach.x, first);
    if lane % 8u == 0u {
        store(8u * (tree.first_twigs + cell) + lane / 8u, twig, twig_reach.x, leaf_family);
    }
    if lane == 0u {
        store(tree.first_cell + cell, whole, cell_reach.y, tree.first_twigs + cell);
    }
    form_groups(cell, lane);
}

// A workgroup for each family of the crown, and eight lanes for each branch. Summing straight from
// the cells lets all levels run at once.
@compute @workgroup_size(64)
fn sum_crown(@builtin(workgroup_id) family: vec3u, @builtin(local_invocation_index) lane: u32) {
    let branch = 8u * family.x + lane / 8u;
    let at = tree.branches_at + 3u * branch;
    let first = tree.first_cell + shape[at];
    let end = first + shape[at + 1u];
    var part = Moments();
    for (var cell = first + lane % 8u; cell < end; cell += 8u) {
        part = merge(part, moments_of(nodes[cell]));
    }
    let whole = merge_lanes(part, lane, lane & 56u, 1u);

    var reach = 0.0;
    for (var cell = first + lane % 8u; cell < end; cell += 8u) {
        let node = nodes[cell];
        reach = max(reach, select(0.0, distance(node.centre, centre_of(whole)) + node.radius, node.mass > 0.0));
    }
    let radius = farthest(vec2f(reach), lane, lane & 56u, 1u).x;
    if lane % 8u == 0u {
        store(branch, whole, radius, select(shape[at + 2u], tree.first_twigs + shape[at], end - first == 1u));
    }
}
