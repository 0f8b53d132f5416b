// What every kernel of the galaxy knows. Lengths, speeds and masses are in the scene's units.
//
// A body is one element, at its id, of each of these arrays:
//   positions   x, y, z, mass
//   velocities  x, y, z, and the strength of its last field, which sets the tree's error budget
//   fields      the other bodies' acceleration and potential, both per unit of G
//   lives       see life.wgsl

struct Physics {
    count: u32,
    // Of one leapfrog step, in length / speed.
    dt: f32,
    big_g: f32,
    // Never quite zero, so that a body's pull on itself is zero times something finite.
    softening_squared: f32,
    // Zero if there is no softening.
    inverse_softening: f32,
    // One tree node may get wrong this share of a body's field, or of the strongest field if that is less.
    tolerance: f32,
    strongest_field: f32,
    halo_kind: u32,
    haloes: u32,
    // All of them in an encounter, and otherwise none.
    moving_haloes: u32,
    // Of a halo of weight 1. The others are scaled from it.
    halo_speed_squared: f32,
    halo_radius: f32,
    // Chandrasekhar's ln Λ.
    friction: f32,
    total_mass: f32,
    // All pairs sums masses times this, so that mass / softening³ fits a float.
    mass_scale: f32,
}

@group(0) @binding(0) var<uniform> physics: Physics;
