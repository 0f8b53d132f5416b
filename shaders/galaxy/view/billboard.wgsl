// A sprite as a soft billboard.

#import galaxy/view/look

struct Corner {
    @builtin(position) position: vec4f,
    // From the sprite's middle. Pixels.
    @location(0) offset: vec2f,
    @location(1) @interpolate(flat, either) point: vec4f,
    @location(2) @interpolate(flat, either) cloud: vec4f,
    // The billboard's radius, and the cloud's raggedness.
    @location(3) @interpolate(flat, either) outline: vec2f,
}

// It takes the three rows of a `Sprite`. Most sprites are a few pixels wide, so one triangle
// around the circle costs less than a quad.
fn corner_of(corner: u32, point: vec4f, cloud: vec4f, place: vec4f) -> Corner {
    let offset = select(vec2f(select(-1.7321, 1.7321, corner == 1u), -1.0), vec2f(0.0, 2.0), corner == 2u) * place.z;
    return Corner(clip_position(place.xy + offset), offset, point, cloud, place.zw);
}

// A Gaussian core, with the faint wings and spikes of a telescope.
fn point_spread(offset: vec2f) -> f32 {
    let squared = dot(offset, offset);
    let across = min(abs(offset.x), abs(offset.y));
    return exp(-0.5 * squared) + (0.03 / (1.0 + 0.3 * squared) + 0.05 * exp(-3.0 * across * across)) / (1.0 + 0.2 * squared);
}

fn cloud_shape(offset: vec2f, raggedness: f32) -> f32 {
    if raggedness < 0.0 {
        let from_rim = length(offset) - 0.42;
        return exp(-180.0 * from_rim * from_rim) + 0.5 * step(0.0, from_rim) * pow(saturate(0.58 - from_rim) + 1e-6, 2.0);
    }
    var place = offset;
    if raggedness > 0.0 {
        place += 0.16 * sin(place.yx * 4.1 + raggedness * vec2f(1.0, 1.7));
        place += 0.08 * sin(place.yx * 9.3 + raggedness * vec2f(2.3, 0.6));
    }
    let squared = dot(place, place);
    let inside = saturate(1.0 - max(squared, dot(offset, offset)));
    return inside * inside / (1.0 + 14.0 * squared);
}

fn light_at(corner: Corner) -> vec4f {
    let edge = saturate(1.0 - dot(corner.offset, corner.offset) / (corner.outline.x * corner.outline.x));
    var light = corner.point.rgb * point_spread(corner.offset / max(corner.point.w, 0.1)) * edge;
    if corner.cloud.w > 0.0 {
        light += corner.cloud.rgb * cloud_shape(corner.offset / corner.cloud.w, corner.outline.y);
    }
    return vec4f(light, 0.0);
}
