// What the passes that draw the 3D water share. Lengths are cells, and colours are linear.

#import fluid/views
#import fluid/water/tank

struct WaterLook {
    eye: vec3f,
    // Cells.
    metre: f32,
    // Unit vectors, along the screen and into it.
    right: vec3f,
    mode: u32,
    down: vec3f,
    // Seconds.
    time: f32,
    forward: vec3f,
    // Pixels for each cell, at a depth of one.
    focal: f32,
    // The pointer's ring: its pixel, its radius in pixels, and the pixels in a CSS pixel.
    ring: vec4f,
    // The pixel that the eye looks at.
    centre: vec2f,
    pixels: vec2u,
    // Of the map of the sunlight on the floor.
    texels: vec2u,
    // The speed or pressure at the top of the colour scale.
    full_scale: f32,
    // How many times a ray may meet the surface.
    bounces: u32,
}

@group(0) @binding(1) var<uniform> look: WaterLook;

// Towards the sun.
const SUN = vec3f(-0.3, 0.9327, -0.2);
// Where the picture puts the surface. It is below one half, so that thin sheets show.
const EDGE = 0.38;
// A speck's distance from the eye is stored as a share of this, in 20 bits.
fn farthest() -> f32 {
    return length(look.eye) + 2.0 * length(vec3f(tank.size));
}
