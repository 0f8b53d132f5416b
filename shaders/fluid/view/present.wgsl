// All of the liquid's picture but its dots, in one pass.

#import fluid/liquid/clearance
#import fluid/view/light

@group(0) @binding(5) var<storage> clearances: array<f32>;

@fragment
fn present(pixel: Pixel) -> @location(0) vec4f {
    return shown_at(pixel);
}
