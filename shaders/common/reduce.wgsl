// Sums and maxima over a workgroup of 64. Every lane must call, and every lane gets the answer.
// The order of additions is fixed, so results repeat exactly.

var<workgroup> lane_values: array<array<vec4f, 8>, 8>;
var<workgroup> column_values: array<vec4f, 8>;

fn half_column(row: u32, column: u32) -> mat4x4f {
    return mat4x4f(lane_values[row][column], lane_values[row + 1u][column], lane_values[row + 2u][column], lane_values[row + 3u][column]);
}

fn half_of_columns(first: u32) -> mat4x4f {
    return mat4x4f(column_values[first], column_values[first + 1u], column_values[first + 2u], column_values[first + 3u]);
}

fn sum_of_eight(a: mat4x4f, b: mat4x4f) -> vec4f {
    return ((a[0] + a[1]) + (a[2] + a[3])) + ((b[0] + b[1]) + (b[2] + b[3]));
}

fn max_of_eight(a: mat4x4f, b: mat4x4f) -> vec4f {
    return max(max(max(a[0], a[1]), max(a[2], a[3])), max(max(b[0], b[1]), max(b[2], b[3])));
}

fn workgroup_sum(value: vec4f, lane: u32) -> vec4f {
    lane_values[lane / 8u][lane % 8u] = value;
    workgroupBarrier();
    if lane < 8u {
        column_values[lane] = sum_of_eight(half_column(0u, lane), half_column(4u, lane));
    }
    workgroupBarrier();
    return sum_of_eight(half_of_columns(0u), half_of_columns(4u));
}

fn workgroup_max(value: vec4f, lane: u32) -> vec4f {
    lane_values[lane / 8u][lane % 8u] = value;
    workgroupBarrier();
    if lane < 8u {
        column_values[lane] = max_of_eight(half_column(0u, lane), half_column(4u, lane));
    }
    workgroupBarrier();
    return max_of_eight(half_of_columns(0u), half_of_columns(4u));
}
