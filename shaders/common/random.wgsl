// The PCG hash (Jarzynski & Olano 2020).
fn hash(value: u32) -> u32 {
    let state = value * 747796405u + 2891336453u;
    let word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return (word >> 22u) ^ word;
}

// Uniform in [0, 1), the same every time for the same key and stream.
fn random(key: u32, stream: u32) -> f32 {
    return f32(hash(key ^ hash(stream)) >> 8u) / 16777216.0;
}
