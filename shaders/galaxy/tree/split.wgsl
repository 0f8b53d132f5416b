// Splits each cell into 64 leaves. Six times over, each part is sorted along its longest side and cut
// in two by count. Cuts fall between the walk's groups, so every group has a box of its own.
//
// A workgroup takes a cell, and a lane ends with a leaf. Until then it helps with the part that holds that leaf.

#import common/scan
#import galaxy/tree/shape

@group(0) @binding(2) var<storage, read> cells: array<Span>;
// A place and an id.
@group(0) @binding(3) var<storage, read_write> sorted: array<vec4f>;
// The same, by bin and then by arrival.
@group(0) @binding(4) var<storage, read_write> queue: array<vec4f>;
// By slot in `sorted`: the body's bin, and how many bodies got there before it.
@group(0) @binding(5) var<storage, read_write> tickets: array<vec2u>;
@group(0) @binding(6) var<storage, read_write> leaves: array<Span>;
@group(0) @binding(7) var<storage, read_write> sorted_ids: array<u32>;

const BINS_PER_LANE = 8u;
const BINS = 64u * BINS_PER_LANE;
// Each body is compared with the rest of its bin. A fuller one than this stays in order of arrival.
const FULLEST_ORDERED_BIN = 1024u;
// A stray body can stretch a part until the rest share a few bins. Past this many in one, the bins are drawn again.
const CROWDED_BIN = 32u;

var<workgroup> arrivals: array<atomic<u32>, BINS>;
var<workgroup> bin_starts: array<u32, BINS + 1u>;
var<workgroup> corners: array<mat2x4f, 64>;

// The lanes that share a part, and the slots that this lane takes of it.
struct Team {
    first_lane: u32,
    first_slot: u32,
    end: u32,
}

// The lowest and the highest corner of the team's part.
fn bounds(team: Team, lanes: u32, lane: u32) -> mat2x4f {
    var low = vec4f(1e30);
    var high = vec4f(-1e30);
    for (var slot = team.first_slot; slot < team.end; slot += lanes) {
        low = min(low, sorted[slot]);
        high = max(high, sorted[slot]);
    }
    for (var reach = 1u; reach < lanes; reach *= 2u) {
        corners[lane] = mat2x4f(low, high);
        workgroupBarrier();
        low = min(low, corners[lane ^ reach][0]);
        high = max(high, corners[lane ^ reach][1]);
        workgroupBarrier();
    }
    return mat2x4f(low, high);
}

// Returns whether any bin is crowded.
fn find_bin_starts(first: u32, lane: u32) -> bool {
    var bodies_and_crowds = vec2u();
    for (var bin = BINS_PER_LANE * lane; bin < BINS_PER_LANE * (lane + 1u); bin++) {
        let count = atomicLoad(&arrivals[bin]);
        bodies_and_crowds += vec2u(count, u32(count > CROWDED_BIN));
    }
    var start = first + workgroup_scan(bodies_and_crowds, lane).x;
    if lane == 0u {
        bin_starts[0] = first;
    }
    for (var bin = BINS_PER_LANE * lane; bin < BINS_PER_LANE * (lane + 1u); bin++) {
        start += atomicExchange(&arrivals[bin], 0u);
        bin_starts[bin + 1u] = start;
    }
    return workgroup_total().y > 0u;
}

// Which of the `bins` from `first_bin` on holds `slot`.
fn bin_holding(slot: u32, first_bin: u32, bins: u32) -> u32 {
    var bin = 0u;
    for (var stride = bins / 2u; stride > 0u; stride /= 2u) {
        bin += select(0u, stride, bin_starts[first_bin + bin + stride] <= slot);
    }
    return bin;
}

// Ordered like the floats, and no NaN can upset that.
fn sort_key(body: vec4f, axis: u32) -> i32 {
    let bits = bitcast<i32>(along(body.xyz, axis));
    return bits ^ ((bits >> 31u) & 0x7fffffff);
}

// Bodies arrive in any order. Settling ties by id makes every sum repeat exactly.
// Until the last sort, order matters only in the bin that is cut.
fn final_slot(ticket: vec2u, axis: u32, cut: u32, is_last: bool) -> u32 {
    let first = bin_starts[ticket.x];
    let end = bin_starts[ticket.x + 1u];
    if end - first > FULLEST_ORDERED_BIN || !(is_last || (first < cut && cut < end)) {
        return first + ticket.y;
    }
    let own = queue[first + ticket.y];
    var slot = first;
    for (var other = first; other < end; other++) {
        let keys = vec2i(sort_key(queue[other], axis), sort_key(own, axis));
        slot += u32(select(keys.x < keys.y, queue[other].w < own.w, keys.x == keys.y));
    }
    return slot;
}

fn sort_parts(cell: Span, part: Span, cut: u32, lanes: u32, lane: u32) {
    let team = Team(lane - lane % lanes, part.first + lane % lanes, part.first + part.count);
    let box = bounds(team, lanes, lane);
    let size = (box[1] - box[0]).xyz;
    let axis = select(u32(size.y > size.x), 2u, size.z > max(size.x, size.y));
    let bins = BINS_PER_LANE * lanes;
    let first_bin = BINS_PER_LANE * team.first_lane;
    let is_last = lanes == 2u;
    var low = along(box[0].xyz, axis);
    var width = max(along(size, axis), 1e-30) / f32(bins);
    for (var is_first_try = true; ; is_first_try = false) {
        for (var slot = team.first_slot; slot < team.end; slot += lanes) {
            let bin = first_bin + min(u32(max(along(sorted[slot].xyz, axis) - low, 0.0) / width), bins - 1u);
            tickets[slot] = vec2u(bin, atomicAdd(&arrivals[bin], 1u));
        }
        workgroupBarrier();
        let is_crowded = find_bin_starts(cell.first, lane);
        if !is_crowded || !is_first_try || is_last {
            break;
        }
        // The new bins cover the one that is cut, and half of each neighbour.
        low += (f32(bin_holding(cut, first_bin, bins)) - 0.5) * width;
        width *= 2.0 / f32(bins);
    }
    for (var slot = team.first_slot; slot < team.end; slot += lanes) {
        queue[bin_starts[tickets[slot].x] + tickets[slot].y] = sorted[slot];
    }
    storageBarrier();
    for (var slot = team.first_slot; slot < team.end; slot += lanes) {
        let ticket = tickets[slot];
        sorted[final_slot(ticket, axis, cut, is_last)] = queue[bin_starts[ticket.x] + ticket.y];
    }
    storageBarrier();
}

@compute @workgroup_size(64)
fn split_cells(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) lane: u32) {
    let cell = cells[workgroup.x];
    var first = cell.first;
    var count = cell.count;
    for (var lanes = 64u; lanes > 1u; lanes /= 2u) {
        let lower = select(count / 2u, before_group((count + 63u) / 128u, count), count > 64u);
        sort_parts(cell, Span(first, count), first + lower, lanes, lane);
        let goes_up = lane % lanes >= lanes / 2u;
        first += select(0u, lower, goes_up);
        count = select(lower, count - lower, goes_up);
    }
    leaves[64u * workgroup.x + lane] = Span(first, count);
    for (var slot = cell.first + lane; slot < cell.first + cell.count; slot += 64u) {
        sorted_ids[slot] = u32(sorted[slot].w);
    }
}
