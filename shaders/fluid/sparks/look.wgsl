// What the passes that draw the sparks share. Colours are sRGB.

struct SparkLook {
    slow: vec3f,
    // The share of the old picture that stays, and the little more that takes it to black.
    kept: f32,
    fast: vec3f,
    lost: f32,
    size: vec2u,
    // The screen's size, and the point of it that the sparks' positions start from. CSS pixels.
    screen: vec2f,
    origin: vec2f,
    // Seconds since the last picture.
    exposure: f32,
    // How opaque one spark is.
    gain: f32,
    // The most points along a spark's streak. With only one, it is not smoothed either.
    points: u32,
}

@group(0) @binding(0) var<uniform> look: SparkLook;
