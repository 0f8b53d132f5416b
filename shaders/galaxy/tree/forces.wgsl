// The field of one body and of one node. Both are Plummer-softened.
// Offsets point from the place of interest to the source.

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
