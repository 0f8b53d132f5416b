// A finger, a tap or a drain, for one step. A finger or a drain acts all along a line.

struct WaterBrush {
    origin: vec3f,
    radius: f32,
    // A unit vector along the line. For a tap, the velocity of its stream.
    direction: vec3f,
    action: u32,
    // How far the line's direction has swung in this step.
    swing: vec3f,
    // How many particles it pours.
    count: u32,
}

@group(0) @binding(1) var<uniform> brushes: array<WaterBrush, 16>;

const STIR = 0u;
const POUR = 1u;
const DRAIN = 2u;

// From 1 on the line to 0 at the brush's edge, and negative beyond.
fn grip_of(brush: WaterBrush, position: vec3f) -> f32 {
    let aside = cross(position - brush.origin, brush.direction) / brush.radius;
    return 1.0 - dot(aside, aside);
}
