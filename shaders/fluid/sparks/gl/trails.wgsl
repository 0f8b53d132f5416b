// Lays the streaks over the fading trails.

#webgl_only
#import common/fullscreen
#import fluid/sparks/streak

@group(0) @binding(1) var tallies: texture_2d<f32>;
@group(0) @binding(2) var before: texture_2d<f32>;

@fragment
fn trail(pixel: Pixel) -> @location(0) vec4f {
    let texel = vec2u(pixel.position.xy);
    let tally = textureLoad(tallies, texel, 0);
    return trailed(textureLoad(before, texel, 0), tally.x, saturate(tally.y / max(tally.x, 1e-4)));
}
