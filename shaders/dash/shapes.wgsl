// Coloured triangles. They are blended as sRGB values, as Canvas 2D does, so both paint one picture.

#import common/colour

struct DashCanvas {
    // CSS pixels.
    size: vec2f,
}

@group(0) @binding(0) var<uniform> canvas: DashCanvas;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) colour: vec4f,
}

@vertex
fn vertex(@location(0) position: vec2f, @location(1) colour: vec4f) -> Corner {
    let clip = (2.0 * position / canvas.size - 1.0) * vec2f(1.0, -1.0);
    return Corner(vec4f(clip, 0.0, 1.0), colour);
}

@fragment
fn fill(corner: Corner) -> @location(0) vec4f {
    return vec4f(corner.colour.rgb * corner.colour.a + dither(corner.position.xy), corner.colour.a);
}
