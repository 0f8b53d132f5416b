// The particles themselves.

#webgl_only
#import fluid/view/dot
#import fluid/view/gl/state

@vertex
fn vertex(@builtin(vertex_index) corner: u32, moving: Moving) -> Dot {
    return dot_corner(as_shown(moving), corner);
}

@fragment
fn disc(spot: Dot) -> @location(0) vec4f {
    return dot_colour(spot);
}
