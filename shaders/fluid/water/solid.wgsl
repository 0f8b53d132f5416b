// A ball or a box: a block, a beach, a paddle, or something that floats.

#import fluid/water/lattice

struct Solid {
    centre: vec3f,
    shape: u32,
    half_size: vec3f,
    // Zero for one that nothing can move.
    inverse_mass: f32,
    // A quaternion.
    rotation: vec4f,
    velocity: vec3f,
    spin: vec3f,
    // What walls and other solids added to those two in the last step.
    support: vec3f,
    support_spin: vec3f,
}

// What a field of pressure adds to a solid's motion.
struct Response {
    velocity: vec3f,
    spin: vec3f,
}

const BALL = 0u;
const MOST_SOLIDS = 16u;

fn turned(rotation: vec4f, vector: vec3f) -> vec3f {
    return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

fn unturned(rotation: vec4f, vector: vec3f) -> vec3f {
    return turned(vec4f(-rotation.xyz, rotation.w), vector);
}

fn in_own_frame(solid: Solid, place: vec3f) -> vec3f {
    return unturned(solid.rotation, place - solid.centre);
}

fn velocity_at(solid: Solid, place: vec3f) -> vec3f {
    return solid.velocity + cross(solid.spin, place - solid.centre);
}

// Half the size of the upright box around it.
fn extent(solid: Solid) -> vec3f {
    let rotation = solid.rotation;
    let half = solid.half_size;
    let around_box = abs(turned(rotation, vec3f(half.x, 0.0, 0.0))) + abs(turned(rotation, vec3f(0.0, half.y, 0.0)))
        + abs(turned(rotation, vec3f(0.0, 0.0, half.z)));
    return select(around_box, half, solid.shape == BALL);
}

// How far a place lies inside each pair of a box's faces. For a ball, only x counts.
fn depths(solid: Solid, place: vec3f) -> vec3f {
    let own = in_own_frame(solid, place);
    return select(solid.half_size - abs(own), vec3f(solid.half_size.x - length(own), 1e4, 1e4), solid.shape == BALL);
}

// The outward normal of the nearest surface, and the signed distance to it.
fn nearest_surface(solid: Solid, place: vec3f) -> vec4f {
    let own = in_own_frame(solid, place);
    let beyond = -depths(solid, place);
    let outside = max(beyond, vec3f(0.0));
    let way = select(vec3f(beyond == vec3f(greatest(beyond))), outside, greatest(beyond) > 0.0);
    let normal = direction_of(select(way * sign(own), own, solid.shape == BALL));
    return vec4f(turned(solid.rotation, normal), length(outside) + min(greatest(beyond), 0.0));
}

// The share that it takes of a cube of one cell. A sliver of water would carry a fast jet, so it is closed.
fn cover(solid: Solid, place: vec3f) -> f32 {
    let share = product(saturate(0.5 + depths(solid, place)));
    return select(share, 1.0, share > 0.98);
}

// Of the three faces on one side of a cell. `side` is −0.5 or 0.5.
fn face_cover(solid: Solid, centre: vec3f, side: f32) -> vec3f {
    return vec3f(
        cover(solid, centre + vec3f(side, 0.0, 0.0)),
        cover(solid, centre + vec3f(0.0, side, 0.0)),
        cover(solid, centre + vec3f(0.0, 0.0, side)),
    );
}

// The force on it from unit pressure in a cell. Its dot product with the solid's velocity is the
// room that the solid makes in that cell, which keeps the coupling symmetric (Batty et al. 2007).
fn thrust(solid: Solid, centre: vec3f) -> vec3f {
    return face_cover(solid, centre, 0.5) - face_cover(solid, centre, -0.5);
}

fn is_near(solid: Solid, centre: vec3f) -> bool {
    return least(depths(solid, centre)) > -1.5;
}

// The spin that an angular impulse gives it.
fn spin_from(solid: Solid, torque: vec3f) -> vec3f {
    let squares = solid.half_size * solid.half_size;
    let gyration = select((squares.yzx + squares.zxy) / 3.0, 0.4 * squares, solid.shape == BALL);
    return solid.inverse_mass * turned(solid.rotation, unturned(solid.rotation, torque) / max(gyration, vec3f(1e-6)));
}
