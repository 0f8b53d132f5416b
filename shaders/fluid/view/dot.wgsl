// A particle as a small disc.

#import common/colour
#import fluid/liquid/tank
#import fluid/view/look

struct Dot {
    @builtin(position) position: vec4f,
    // From the disc's centre, in pixels.
    @location(0) offset: vec2f,
    @location(1) colour: vec3f,
}

fn dot_radius() -> f32 {
    return max(0.36 * sqrt(tank.particle_volume) / look.pixel, 0.5);
}

fn dot_corner(particle: LiquidParticle, corner: u32) -> Dot {
    let offset = (2.0 * vec2f(vec2u(corner & 1u, corner >> 1u)) - 1.0) * (dot_radius() + 0.5);
    let uv = (particle.position + offset * look.pixel - look.to_cells.zw) / look.to_cells.xy;
    let colour = encode_srgb(mix(tint(particle), vec3f(1.0), 0.8 * foam_of(particle)));
    let clip = select(vec2f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y), vec2f(2.0), is_vacant(particle));
    return Dot(vec4f(clip, 0.0, 1.0), offset, colour);
}

fn dot_colour(spot: Dot) -> vec4f {
    return vec4f(spot.colour, 1.0) * saturate(0.5 + dot_radius() - length(spot.offset));
}
