// Smooths the traced picture's jagged edges, by a blur along each, and adds the pointer's ring.

#import common/colour
#import common/fullscreen
#import fluid/water/view/look

@group(0) @binding(2) var traced: texture_2d<f32>;
@group(0) @binding(3) var bilinear: sampler;

fn colour_at(at: vec2f) -> vec3f {
    return textureSampleLevel(traced, bilinear, at / vec2f(look.pixels), 0.0).rgb;
}

@fragment
fn present(pixel: Pixel) -> @location(0) vec4f {
    let at = pixel.uv * vec2f(look.pixels);
    let rising = sum_of(colour_at(at + vec2f(0.5, -0.5)) - colour_at(at + vec2f(-0.5, 0.5)));
    let falling = sum_of(colour_at(at + 0.5) - colour_at(at - 0.5));
    let edge = vec2f(rising - falling, rising + falling);
    let along = 0.6 * edge / max(length(edge), 0.25);
    let colour = 0.5 * (colour_at(at + along) + colour_at(at - along));
    let ring = saturate(0.5 + 0.6 * look.ring.w - abs(distance(at, look.ring.xy) - look.ring.z)) * sign(look.ring.z);
    return vec4f(mix(colour, vec3f(0.95), 0.45 * ring) + dither(pixel.position.xy), 1.0);
}
