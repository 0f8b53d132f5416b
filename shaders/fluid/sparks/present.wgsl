// The trails in the theme's colours, with or without a halo.

#webgl
#import common/fullscreen
#import fluid/sparks/look

@group(0) @binding(1) var trails: texture_2d<f32>;
@group(0) @binding(2) var bilinear: sampler;

fn trail_at(uv: vec2f) -> vec3f {
    let shares = textureSampleLevel(trails, bilinear, uv, 0.0);
    return shares.x * look.slow + shares.y * look.fast;
}

@fragment
fn plain(pixel: Pixel) -> @location(0) vec4f {
    return vec4f(trail_at(pixel.uv), 1.0);
}

@fragment
fn glowing(pixel: Pixel) -> @location(0) vec4f {
    let texel = 1.0 / vec2f(textureDimensions(trails));
    let one = vec2f(1.5, 0.5) * texel;
    let other = vec2f(-0.5, 1.5) * texel;
    let halo = trail_at(pixel.uv + one) + trail_at(pixel.uv - one) + trail_at(pixel.uv + other) + trail_at(pixel.uv - other);
    return vec4f(1.0 - (1.0 - trail_at(pixel.uv)) * (1.0 - 0.14 * halo), 1.0);
}
