// All of the liquid's picture but its dots, in one pass.

#webgl_only
#import fluid/view/gl/state
#import fluid/view/light

@fragment
fn present(pixel: Pixel) -> @location(0) vec4f {
    return shown_at(pixel);
}
