// The particles' sums to a field.

#webgl_only
#import common/fullscreen
#import fluid/view/field
#import fluid/view/gl/state

@group(0) @binding(2) var painted: texture_2d<f32>;
@group(0) @binding(3) var moved: texture_2d<f32>;

@fragment
fn resolve(pixel: Pixel) -> Field {
    let texel = vec2u(pixel.position.xy);
    return field_of(texel, textureLoad(painted, texel, 0), textureLoad(moved, texel, 0).xy);
}
