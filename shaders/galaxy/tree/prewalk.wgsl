// The top of the walk, taken once for each cell instead of once for each of its groups.
//
// Far nodes join the cell's own series. Others that are much larger than the cell are opened, and
// the rest are left for the groups to decide.

#import common/scan
#import galaxy/tree/judge

@group(0) @binding(6) var<storage, read> cells: array<Span>;
@group(0) @binding(7) var<storage, read_write> handovers: array<Handover>;

// The errors of large nodes share a sign, and so add up. Here it costs little to keep them small.
const LEEWAY = 0.1;
// In the cell's radii.
const LARGEST_UNDECIDED = 1.6;

@compute @workgroup_size(64)
fn prewalk(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) lane: u32) {
    let members = cells[workgroup.x];
    if members.count == 0u {
        return;
    }
    let handover = &handovers[workgroup.x];
    if lane == 0u {
        stack[0] = 0u;
    }
    let cell = survey(members, lane);
    var height = 1u;
    var undecided = 0u;

    while height > 0u && undecided <= MOST_UNDECIDED {
        let families = families_to_open(height);
        height -= families;
        let has_node = lane / 8u < families;
        let index = select(0u, 8u * stack[height + lane / 8u] + lane % 8u, has_node);
        let node = nodes[index];
        let verdict = select(EMPTY, judge(node, cell, LEEWAY), has_node);
        if verdict == FAR {
            add_to_series(node.centre - cell.centre, cell.radius, as_source(node));
        }
        let opens = verdict == COARSE && !is_leaf(index) && node.radius > LARGEST_UNDECIDED * cell.radius;
        let is_left = verdict >= NEAR && !opens;

        let before = workgroup_scan(vec2u(u32(opens), u32(is_left)), lane);
        if opens {
            stack[height + before.x] = node.link;
        }
        if is_left && undecided + before.y < MOST_UNDECIDED {
            (*handover).undecided[undecided + before.y] = index;
        }
        let added = workgroup_total();
        height += added.x;
        undecided += added.y;
    }

    let series = whole_series(lane);
    if lane == 0u {
        (*handover).series = series;
        (*handover).centre = cell.centre;
        (*handover).radius = cell.radius;
        (*handover).count = undecided;
    }
}
