// A canvas takes no sRGB format, so the last shader encodes by hand.
fn encode_srgb(light: vec3f) -> vec3f {
    let clamped = saturate(light);
    return select(1.055 * pow(clamped, vec3f(1.0 / 2.4)) - 0.055, 12.92 * clamped, clamped <= vec3f(0.0031308));
}

// Up to half an 8-bit level either way, which hides banding in dark gradients.
fn dither(pixel: vec2f) -> f32 {
    return (fract(52.9829189 * fract(dot(pixel, vec2f(0.06711056, 0.00583715)))) - 0.5) / 255.0;
}
