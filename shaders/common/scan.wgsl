// Prefix sums of two counters over a workgroup of 64. Every lane must call.

// Eight rows of eight lanes, and then a row of those rows' totals.
var<workgroup> counts: array<array<vec2u, 8>, 9>;
var<workgroup> total_count: vec2u;

// Replaces each count in a row by the sum of those before it. Returns the sum of all.
fn scan_row(row: u32) -> vec2u {
    let c = &counts[row];
    let one = (*c)[0];
    let two = one + (*c)[1];
    let three = two + (*c)[2];
    let four = three + (*c)[3];
    let five = four + (*c)[4];
    let six = five + (*c)[5];
    let seven = six + (*c)[6];
    let eight = seven + (*c)[7];
    (*c)[0] = vec2u(); (*c)[1] = one; (*c)[2] = two; (*c)[3] = three;
    (*c)[4] = four; (*c)[5] = five; (*c)[6] = six; (*c)[7] = seven;
    return eight;
}

// Returns the sum over the lanes before this one. `workgroup_total` then gives the sum over all.
fn workgroup_scan(count: vec2u, lane: u32) -> vec2u {
    let row = lane / 8u;
    counts[row][lane % 8u] = count;
    workgroupBarrier();
    if lane < 8u {
        counts[8][lane] = scan_row(lane);
    }
    workgroupBarrier();
    if lane == 0u {
        total_count = scan_row(8u);
    }
    workgroupBarrier();
    return counts[8][row] + counts[row][lane % 8u];
}

// The compiler knows this to be the same in every lane, so it may steer a loop with barriers.
fn workgroup_total() -> vec2u {
    return workgroupUniformLoad(&total_count);
}
