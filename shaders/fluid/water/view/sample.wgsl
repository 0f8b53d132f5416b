// Reads the smoothed field: level, foam, speed in m/s, and the share of the colour scale.

#import fluid/water/view/look

@group(0) @binding(2) var field: texture_3d<f32>;
@group(0) @binding(3) var bilinear: sampler;

fn field_at(place: vec3f) -> vec4f {
    return textureSampleLevel(field, bilinear, place / vec3f(tank.size), 0.0);
}
