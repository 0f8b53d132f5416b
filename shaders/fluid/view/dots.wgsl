// The particles themselves.

#import fluid/view/dot

@vertex
fn vertex(
    @builtin(vertex_index) corner: u32,
    @location(0) motion: vec4f,
    @location(1) dye: vec3f,
    @location(2) traits: u32,
) -> Dot {
    return dot_corner(LiquidParticle(motion.xy, motion.zw, dye, traits), corner);
}

@fragment
fn disc(spot: Dot) -> @location(0) vec4f {
    return dot_colour(spot);
}
