// How one frame looks at the bodies. Pixels are the target's.
//
// Brightness is 1 where all the light of old stars would be spread evenly over a disc of radius
// `extent`. It depends on neither the count nor the distance, just as in a telescope.

struct Look {
    right: vec3f,
    // Pixels for each unit of length, at a depth of 1.
    focal: f32,
    down: vec3f,
    distance: f32,
    forward: vec3f,
    // How long before the last step the moment shown lies, in length / speed.
    rewind: f32,
    // What the camera looks at, from the body that it follows.
    aim: vec3f,
    // The share of the way that is left from the last body followed to the present one.
    glide: f32,
    centre: vec2f,
    size: vec2f,
    // The diffuse light's cells.
    grid: vec2u,
    followed: u32,
    followed_before: u32,
    // Pixels in a CSS pixel.
    density: f32,
    count: u32,
    // Diffuse light comes from every `stride`th body, and each gas body gives `wisps` samples.
    stride: u32,
    wisps: u32,
    sprites: u32,
    colouring: u32,
    // Myr.
    now: f32,
    extent: f32,
    // The room that one body has in a disc.
    spacing: f32,
    fast: f32,
    // The distance at which a body gives `QUANTA` of light.
    reference: f32,
    // Brightness × pixels, of one body at that distance.
    flux: f32,
    exposure: f32,
    // These four are from 0 to 1.
    diffuse: f32,
    dark: f32,
    flashes: f32,
    // Falls as the followed star's own system takes over.
    followed_light: f32,
    haloes: u32,
    halo_radius: f32,
    // The slot of each trail that was written last.
    trail_head: u32,
}

@group(0) @binding(0) var<uniform> look: Look;

const QUANTA = 64.0;
// The order of `colour`'s choices.
const NATURAL = 0u;
const BY_AGE = 1u;
const BY_SPEED = 2u;
const BY_LINE_OF_SIGHT = 3u;

// From 0 outside the galaxy to 1 in its midst, where the eye adapts and the sky turns dark.
fn immersion() -> f32 {
    return smoothstep(0.0, 1.0, 1.0 - look.distance / (1.2 * look.extent));
}

// Dust takes more blue than red.
const REDDENING = vec3f(0.78, 1.0, 1.3);

// How much light gets through dust of optical depth `dust`, from `behind` extents beyond its middle.
fn transmission(dust: f32, behind: f32) -> vec3f {
    // Real clouds are full of holes, so no column is ever quite black.
    let depth = dust / (1.0 + dust / 9.0) * REDDENING + 1e-3;
    let among = (1.0 - exp(-depth)) / depth;
    // Along a disc there is always dust in front, since it reaches further out than the stars.
    let side = clamp(max(behind * 12.0 + 0.35, min(dust / 25.0 - 1.0, 0.93)), -1.0, 1.0);
    return select(mix(among, vec3f(1.0), -0.8 * side), mix(among, exp(-depth), side), side > 0.0);
}

fn ramp(low: vec3f, middle: vec3f, high: vec3f, along: f32) -> vec3f {
    return mix(mix(low, middle, saturate(2.0 * along)), high, saturate(2.0 * along - 1.0));
}

// Roughly 4,200, 7,000 and 20,000 K, a little deepened as in a published photograph.
fn starlight(youth: f32) -> vec3f {
    return ramp(vec3f(1.42, 0.92, 0.50), vec3f(0.86, 0.99, 1.42), vec3f(0.42, 0.92, 2.5), youth);
}

fn clip_position(pixel: vec2f) -> vec4f {
    return vec4f((pixel / look.size * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
}
