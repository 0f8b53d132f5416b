// The field of one body, of one node, and of many far nodes at once. All are Plummer-softened.
// Offsets point from the place of interest to the source.

#import common/reduce
#import galaxy/physics
#import galaxy/tree/shape

// The field at the lane's body, so far.
var<private> pull: vec3f;
// Minus the potential.
var<private> depth: f32;
// The mass at exactly this place, kept apart because it may be infinitely deep.
var<private> coincident: f32;

fn add_depth(offset: vec3f, mass: f32, inverse: f32) {
    let apart = any(offset != vec3f());
    depth += select(0.0, mass * inverse, apart);
    coincident += select(mass, 0.0, apart);
}

fn inverse_distance(offset: vec3f) -> f32 {
    return inverseSqrt(fma(offset.z, offset.z, fma(offset.y, offset.y, fma(offset.x, offset.x, physics.softening_squared))));
}

fn add_body(place: vec3f, body: vec4f, measuring: bool) {
    let offset = body.xyz - place;
    let inverse = inverse_distance(offset);
    pull += offset * ((body.w * inverse) * (inverse * inverse));
    if measuring {
        add_depth(offset, body.w, inverse);
    }
}

// A node as the inner loop wants it: its moments times three, and their trace worked out.
struct Source {
    centre: vec3f,
    mass: f32,
    spread: vec3f,
    half_trace: f32,
    skew: vec3f,
}

fn as_source(node: Node) -> Source {
    return Source(node.centre, node.mass, 3.0 * node.spread, dot(node.spread, vec3f(1.5)), 3.0 * node.skew);
}

// A symmetric matrix, given as (xx, yy, zz) and (xy, yz, zx), times a vector.
fn symmetric_product(diagonal: vec3f, off_diagonal: vec3f, v: vec3f) -> vec3f {
    return fma(diagonal, v, fma(off_diagonal, v.yzx, off_diagonal.zxy * v.zxy));
}

// Monopole and quadrupole. Powers of the distance are paired with lengths, so that none overflows.
fn add_source(place: vec3f, source: Source, measuring: bool) {
    let offset = source.centre - place;
    let inverse = inverse_distance(offset);
    let inverse_squared = inverse * inverse;
    let scaled = offset * inverse_squared;
    let sideways = symmetric_product(source.spread, source.skew, scaled);
    let lengthwise = dot(scaled, sideways);
    let radial = fma(2.5, lengthwise, fma(-source.half_trace, inverse_squared, 1.0));
    pull += fma(offset, vec3f(radial), -sideways) * ((source.mass * inverse) * inverse_squared);
    if measuring {
        add_depth(offset, source.mass, inverse);
        depth += source.mass * inverse * (0.5 * lengthwise - source.half_trace * inverse_squared / 3.0);
    }
}

// A Taylor series of the pull about a group's centre, in offsets measured in the group's radius.
// Pull and depth at the centre.
var<private> far_centre: vec4f;
// First derivatives: (xx, yy, zz) and (xy, yz, zx).
var<private> tide: vec3f;
var<private> shear: vec3f;
// Second derivatives: (xxx, yyy, zzz, xyz), (xxy, yyz, zzx) and (xxz, yyx, zzy).
var<private> bend: vec4f;
var<private> bend_next: vec3f;
var<private> bend_previous: vec3f;

// The quadrupole enters the value and the first derivatives, and the monopole all three orders.
fn add_far_source(offset: vec3f, radius: f32, source: Source) {
    let inverse = inverse_distance(offset);
    let inverse_squared = inverse * inverse;
    let n = offset * inverse;
    let sideways = symmetric_product(source.spread, source.skew, n) * inverse_squared;
    let lengthwise = dot(n, sideways);
    let size = source.half_trace * inverse_squared;
    let radial = 1.0 - size + 2.5 * lengthwise;
    let strength = source.mass * inverse_squared;
    let own_depth = source.mass * inverse * (1.0 + 0.5 * lengthwise - size / 3.0);
    far_centre += vec4f((n * radial - sideways) * strength, own_depth);

    let first_order = strength * radius * inverse;
    let lean = n * (2.5 * size - 8.75 * lengthwise - 1.5) + 5.0 * sideways;
    tide += (radial + 2.0 * n * lean - source.spread * inverse_squared) * first_order;
    shear += (n * lean.yzx + n.yzx * lean - source.skew * inverse_squared) * first_order;

    let second_order = n * (first_order * radius * inverse);
    let curve = 15.0 * n * n - 3.0;
    bend += vec4f(second_order * (curve - 6.0), 15.0 * second_order.x * n.y * n.z);
    bend_next += second_order.yzx * curve;
    bend_previous += second_order.zxy * curve;
}

// Sums the lanes' series, and adds that to each lane's field. Every lane must call.
// `v` points from the body to the group's centre, in units of `radius`.
fn add_far_field(v: vec3f, radius: f32, lane: u32) {
    workgroupBarrier();
    let all_tide = workgroup_sum(vec4f(tide, bend_previous.x), lane);
    let all_shear = workgroup_sum(vec4f(shear, bend_previous.y), lane);
    let next = workgroup_sum(vec4f(bend_next, bend_previous.z), lane);
    let previous = vec3f(all_tide.w, all_shear.w, next.w);
    let centre = workgroup_sum(far_centre, lane);
    let all_bend = workgroup_sum(bend, lane);

    let linear = symmetric_product(all_tide.xyz, all_shear.xyz, v);
    let quadratic = 0.5 * (all_bend.xyz * v * v + previous.yzx * v.yzx * v.yzx + next.zxy * v.zxy * v.zxy)
        + v * (next.xyz * v.yzx + previous * v.zxy) + all_bend.w * v.yzx * v.zxy;
    pull += centre.xyz + linear + quadratic;
    depth += centre.w - dot(v, centre.xyz + linear / 2.0 + quadratic / 3.0) * radius;
}
