// The CPU's liquid as WebGL 2 takes it: grids in textures, and particles as a vertex shader's inputs.

#import fluid/liquid/tank

// Each cell's level and pressure.
@group(0) @binding(7) var cells: texture_2d<f32>;
@group(0) @binding(8) var clearances: texture_2d<f32>;
// The steps by which the picture trails the state.
@group(0) @binding(9) var<uniform> lag: f32;

struct Moving {
    @location(0) motion: vec4f,
    @location(1) dye: vec3f,
    @location(2) traits: u32,
    // How far the picture moves it in a step.
    @location(3) drift: vec2f,
}

fn as_shown(moving: Moving) -> LiquidParticle {
    return LiquidParticle(moving.motion.xy - lag * moving.drift, moving.motion.zw, moving.dye, moving.traits);
}

fn level_in(cell: vec2u) -> f32 {
    return textureLoad(cells, cell, 0).x;
}

fn clearance_at(point: vec2u) -> f32 {
    return textureLoad(clearances, point, 0).x;
}
