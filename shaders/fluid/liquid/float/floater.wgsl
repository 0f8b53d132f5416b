// A rigid body in the liquid. The importer gives `floaters`.

#import fluid/segment

struct Floater {
    // Of mass.
    centre: vec2f,
    // Its own x axis.
    facing: vec2f,
    // Velocity and spin.
    motion: vec3f,
    is_held: u32,
    // What walls and other floaters added to its motion in the last step.
    support: vec3f,
}

// All that lies within `radius` of a line, in the floater's own frame.
struct FloaterOutline {
    // Start and end. A ball has one, of no length.
    edges: array<vec4f, 24>,
    // Of a box around it.
    half_size: vec2f,
    edge_count: u32,
    // Whether what the line encloses is solid too.
    is_filled: u32,
    colour: vec3f,
    radius: f32,
    // The motion that a unit of each load gives it: the inverses of its mass, its mass and its inertia.
    give: vec3f,
}

const MOST_FLOATERS = 8u;

@group(0) @binding(11) var<uniform> outlines: array<FloaterOutline, MOST_FLOATERS>;

fn perp_dot(one: vec2f, other: vec2f) -> f32 {
    return one.x * other.y - one.y * other.x;
}

fn rotated(facing: vec2f, vector: vec2f) -> vec2f {
    return facing * vector.x + vec2f(-facing.y, facing.x) * vector.y;
}

fn unrotated(facing: vec2f, vector: vec2f) -> vec2f {
    return vec2f(dot(facing, vector), perp_dot(facing, vector));
}

fn direction_at(angle: f32) -> vec2f {
    return vec2f(cos(angle), sin(angle));
}

fn own_place(which: u32, place: vec2f) -> vec2f {
    return unrotated(floaters[which].facing, place - floaters[which].centre);
}

// The force and torque of a push at a place. Its dot product with a motion is the speed there along the push.
fn load_of(which: u32, place: vec2f, push: vec2f) -> vec3f {
    return vec3f(push, perp_dot(place - floaters[which].centre, push));
}

fn is_within_reach(which: u32, own: vec2f, reach: f32) -> bool {
    return all(abs(own) < outlines[which].half_size + reach);
}

// In its own frame: the outward normal of the nearest surface, and the signed distance to it.
fn outline_near(which: u32, own: vec2f) -> vec3f {
    var away = vec2f(1e4);
    var side = 1.0;
    for (var number = 0u; number < outlines[which].edge_count; number++) {
        let edge = outlines[which].edges[number];
        let offset = offset_from_segment(own, edge.xy, edge.zw);
        away = select(away, offset, dot(offset, offset) < dot(away, away));
        // A ray to the right crosses an odd number of edges from inside.
        let span = edge.zw - edge.xy;
        let is_crossed = (edge.y > own.y) != (edge.w > own.y) && perp_dot(span, own - edge.xy) * span.y > 0.0;
        side = select(side, -side, is_crossed && outlines[which].is_filled == 1u);
    }
    let to_line = max(length(away), 1e-6);
    return vec3f(side * away / to_line, side * to_line - outlines[which].radius);
}

// The same in the tank's frame. Beyond `reach`, the distance may be given as that.
fn floater_near(which: u32, place: vec2f, reach: f32) -> vec3f {
    let own = own_place(which, place);
    if !is_within_reach(which, own, reach) {
        return vec3f(0.0, 0.0, reach);
    }
    let near = outline_near(which, own);
    return vec3f(rotated(floaters[which].facing, near.xy), near.z);
}
