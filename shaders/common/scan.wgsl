// Prefix sums of two counters over a workgroup of 64. Every lane must call.

var<workgroup> lane_counts: array<array<vec2u, 8>, 8>;
var<workgroup> row_counts: array<vec2u, 8>;
var<workgroup> total_count: vec2u;

fn running_totals(c: array<vec2u, 8>) -> array<vec2u, 8> {
    let two = c[0] + c[1];
    let four = two + (c[2] + c[3]);
    let six = four + (c[4] + c[5]);
    return array(c[0], two, two + c[2], four, four + c[4], six, six + c[6], six + (c[6] + c[7]));
}

// Returns the sum over the lanes before this one. `workgroup_total` then gives the sum over all.
fn workgroup_scan(count: vec2u, lane: u32) -> vec2u {
    let row = lane / 8u;
    lane_counts[row][lane % 8u] = count;
    workgroupBarrier();
    if lane < 8u {
        let totals = running_totals(lane_counts[lane]);
        lane_counts[lane] = totals;
        row_counts[lane] = totals[7];
    }
    workgroupBarrier();
    if lane == 0u {
        let totals = running_totals(row_counts);
        row_counts = array(vec2u(), totals[0], totals[1], totals[2], totals[3], totals[4], totals[5], totals[6]);
        total_count = totals[7];
    }
    workgroupBarrier();
    return row_counts[row] + lane_counts[row][lane % 8u] - count;
}

// The compiler knows this to be the same in every lane, so it may steer a loop with barriers.
fn workgroup_total() -> vec2u {
    return workgroupUniformLoad(&total_count);
}
