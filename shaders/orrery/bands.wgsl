// Pieces of lines and of zones: quads with soft sides, given in CSS pixels.

#import orrery/sheet
#on_demand
#webgl

struct Corner {
    @builtin(position) position: vec4f,
    // From -1 at one side to 1 at the other.
    @location(0) across: f32,
    @location(1) colour: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32, @location(0) start: vec4f, @location(1) end: vec4f, @location(2) colour: vec4f) -> Corner {
    let rung = select(start, end, corner >= 2u);
    let is_far_side = (corner & 1u) == 1u;
    return Corner(clip_position(select(rung.xy, rung.zw, is_far_side)), select(-1.0, 1.0, is_far_side), colour);
}

@fragment
fn paint(corner: Corner) -> @location(0) vec4f {
    return vec4f(corner.colour.rgb, 1.0) * corner.colour.a * smoothstep(0.0, 0.8, 1.0 - abs(corner.across));
}
