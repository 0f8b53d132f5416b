// A finger, a source or a drain, for one step.

struct LiquidBrush {
    centre: vec2f,
    velocity: vec2f,
    // The logarithm of a colour.
    dye: vec3f,
    radius: f32,
    action: u32,
    // What it pours, or the floater that it holds.
    liquid: u32,
    // How many particles it pours.
    count: u32,
    // The acceleration of a push or a pull.
    strength: f32,
}

@group(0) @binding(1) var<uniform> brushes: array<LiquidBrush, 32>;

const STIR = 0u;
const PUSH = 1u;
const PULL = 2u;
const POUR = 3u;
const DYE = 4u;
const DRAIN = 5u;
const HOLD = 6u;
