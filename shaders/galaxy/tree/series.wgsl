// The field of many far nodes at once: a Taylor series of the pull about a region's centre, to the
// third order, in offsets measured in the region's radius.

#import common/reduce
#import galaxy/tree/forces

// The columns are derivatives of the pull. Each runs through x, y and z in turn, so `xy` is (xy, yz, zx).
struct Series {
    // x, xx, xy, and (depth, xyz, 0).
    low: mat4x3f,
    // xxx, xxy, xxz, xxyz.
    middle: mat4x3f,
    // xxxx, xxxy, xxxz, xxyy.
    high: mat4x3f,
}

// The lane's own part of the series.
var<private> low_terms: mat4x3f;
var<private> middle_terms: mat4x3f;
var<private> high_terms: mat4x3f;

// The quadrupole enters the value and the first derivatives, and the monopole all orders.
fn add_to_series(offset: vec3f, radius: f32, source: Source) {
    let inverse = inverse_distance(offset);
    let inverse_squared = inverse * inverse;
    let n = offset * inverse;
    let sideways = symmetric_product(source.spread, source.skew, n) * inverse_squared;
    let lengthwise = dot(n, sideways);
    let size = source.half_trace * inverse_squared;
    let radial = 1.0 - size + 2.5 * lengthwise;
    let lean = n * (2.5 * size - 8.75 * lengthwise - 1.5) + 5.0 * sideways;
    let own_depth = source.mass * inverse * (1.0 + 0.5 * lengthwise - size / 3.0);

    let angle = radius * inverse;
    let strength = source.mass * inverse_squared;
    let first = strength * angle;
    let second = n * (first * angle);
    let third = first * angle * angle;
    let squares = n * n;
    let curve = 15.0 * squares - 3.0;
    let twist = (45.0 - 105.0 * squares) * third;
    low_terms += mat4x3f(
        (n * radial - sideways) * strength,
        (radial + 2.0 * n * lean - source.spread * inverse_squared) * first,
        (n * lean.yzx + n.yzx * lean - source.skew * inverse_squared) * first,
        vec3f(own_depth, 15.0 * second.x * n.y * n.z, 0.0),
    );
    middle_terms += mat4x3f(second * (curve - 6.0), second.yzx * curve, second.zxy * curve, (twist - 30.0 * third) * n.yzx * n.zxy);
    high_terms += mat4x3f(
        (twist + 45.0 * third) * squares - 9.0 * third,
        twist * n * n.yzx,
        twist * n * n.zxy,
        (twist - 30.0 * third) * squares.yzx + curve * third,
    );
}

fn sum_terms(terms: mat4x3f, lane: u32) -> mat4x3f {
    let rows = transpose(terms);
    return transpose(mat3x4f(workgroup_sum(rows[0], lane), workgroup_sum(rows[1], lane), workgroup_sum(rows[2], lane)));
}

// The sum of the lanes' parts. Every lane must call.
fn whole_series(lane: u32) -> Series {
    workgroupBarrier();
    return Series(sum_terms(low_terms, lane), sum_terms(middle_terms, lane), sum_terms(high_terms, lane));
}

// Adds a series to the lane's field. `offset` points from the body to the series' centre.
fn add_series(series: Series, offset: vec3f, radius: f32) {
    let x = offset / max(radius, 1e-30);
    let y = x.yzx;
    let z = x.zxy;
    let low = series.low;
    let middle = series.middle;
    let high = series.high;
    let linear = symmetric_product(low[1], low[2], x);
    let quadratic = 0.5 * (middle[0] * x * x + middle[2].yzx * y * y + middle[1].zxy * z * z)
        + x * (middle[1] * y + middle[2] * z) + low[3].y * y * z;
    let cubic = (high[0] * x * x * x + high[2].yzx * y * y * y + high[1].zxy * z * z * z) / 6.0
        + 0.5 * x * (x * (high[1] * y + high[2] * z) + high[3] * y * y + high[3].zxy * z * z)
        + y * z * (middle[3] * x + 0.5 * (middle[3].yzx * y + middle[3].zxy * z));
    pull += low[0] + linear + quadratic + cubic;
    depth += low[3].x - dot(offset, low[0] + linear / 2.0 + quadratic / 3.0 + cubic / 4.0);
}
