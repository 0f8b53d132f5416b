// Sums and maxima over a workgroup of 64. Every lane must call, and every lane gets the answer.
// The order of additions is fixed, so results repeat exactly.

var<workgroup> lane_values: array<array<vec4f, 8>, 8>;
var<workgroup> column_values: array<vec4f, 8>;

fn column(index: u32) -> array<vec4f, 8> {
    let rows = &lane_values;
    return array(
        (*rows)[0][index], (*rows)[1][index], (*rows)[2][index], (*rows)[3][index],
        (*rows)[4][index], (*rows)[5][index], (*rows)[6][index], (*rows)[7][index],
    );
}

fn sum_of_eight(v: array<vec4f, 8>) -> vec4f {
    return ((v[0] + v[1]) + (v[2] + v[3])) + ((v[4] + v[5]) + (v[6] + v[7]));
}

fn max_of_eight(v: array<vec4f, 8>) -> vec4f {
    return max(max(max(v[0], v[1]), max(v[2], v[3])), max(max(v[4], v[5]), max(v[6], v[7])));
}

fn workgroup_sum(value: vec4f, lane: u32) -> vec4f {
    lane_values[lane / 8u][lane % 8u] = value;
    workgroupBarrier();
    if lane < 8u {
        column_values[lane] = sum_of_eight(column(lane));
    }
    workgroupBarrier();
    return sum_of_eight(column_values);
}

fn workgroup_max(value: vec4f, lane: u32) -> vec4f {
    lane_values[lane / 8u][lane % 8u] = value;
    workgroupBarrier();
    if lane < 8u {
        column_values[lane] = max_of_eight(column(lane));
    }
    workgroupBarrier();
    return max_of_eight(column_values);
}
