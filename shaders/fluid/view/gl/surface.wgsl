// The splatted field to a surface.

#webgl_only
#import common/fullscreen
#import fluid/view/smoothing

@fragment
fn smooth_out(pixel: Pixel) -> Surface {
    let blur = blurred(pixel.position.xy);
    if is_dry(blur) {
        return Surface(vec4f(0.0), vec4f(0.0));
    }
    return surface_of(pixel.position.xy, blur);
}
