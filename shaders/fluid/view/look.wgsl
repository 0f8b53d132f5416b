// What the passes that draw the liquid share. Colours are linear.

#import fluid/liquid/tank
#import fluid/views

struct LiquidLook {
    // Takes a point of the target, from (0, 0) to (1, 1), to cells: scale, then offset.
    to_cells: vec4f,
    // The size of the field into which particles are splatted.
    texels: vec2u,
    // Against gravity.
    up: vec2f,
    // Of one pixel and one CSS pixel, in cells.
    pixel: f32,
    point: f32,
    cell_metres: f32,
    mode: u32,
    // The speed or pressure at the top of the colour scale.
    full_scale: f32,
    markers: u32,
    has_walls: u32,
    // How many samples measure the depth.
    depth_samples: u32,
}

@group(0) @binding(1) var<uniform> look: LiquidLook;

struct Field {
    // Colour × cover, and cover.
    @location(0) paint: vec4f,
    // Foam × cover, the space that no wall takes, speed × cover, and depth × cover.
    @location(1) froth: vec4f,
}

fn tint(particle: LiquidParticle) -> vec3f {
    return exp(min(undyed(particle) + particle.dye, vec3f(0.0)));
}
