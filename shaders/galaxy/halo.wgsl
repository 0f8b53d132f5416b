// A rigid dark halo.

struct Halo {
    centre: vec3f,
    // Lengths, relative to the first galaxy's halo.
    size: f32,
    velocity: vec3f,
    // Mass, relative to the first galaxy's halo.
    weight: f32,
}
