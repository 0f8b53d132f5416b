// Smooths each layer by as much as its count of bodies needs: sharp where they crowd, and soft
// where they are few. `shrink` makes a pyramid of ever coarser copies, and `grow` comes back down,
// taking from each level the detail that enough bodies stand behind. What no level takes in full
// stays spread out, and that is the bloom. The finest level is `finish`ed instead, which applies the dust too.

#import galaxy/view/look

@group(0) @binding(1) var bilinear: sampler;
// The level being read: finer for `shrink`, and coarser for `grow`.
@group(0) @binding(2) var stars: texture_2d<f32>;
@group(0) @binding(3) var gas: texture_2d<f32>;
// What `shrink` left at the level being written.
@group(0) @binding(6) var stars_detail: texture_2d<f32>;
@group(0) @binding(7) var gas_detail: texture_2d<f32>;

// Bodies in a cell at which half of its detail is taken: where it is a gap, and otherwise. Gas has sharp
// edges, but a gap among a few stars is chance, and would show as a dark speck.
const ENOUGH_STARS = vec2f(2.5, 7.0);
const ENOUGH_GAS = vec2f(0.072, 0.6);
// How far detail is blurred. Cells.
const REACH = 0.6;
const BLOOM = 0.06;
const NEWBORN = vec3f(0.6, 1.1, 2.4);

// Four bilinear samples, `reach` texels out along each diagonal.
fn blurred(layer: texture_2d<f32>, uv: vec2f, reach: f32) -> vec4f {
    let step = reach / vec2f(textureDimensions(layer));
    let across = vec2f(step.x, -step.y);
    return 0.25 * (textureSampleLevel(layer, bilinear, uv + step, 0.0) + textureSampleLevel(layer, bilinear, uv - step, 0.0)
        + textureSampleLevel(layer, bilinear, uv + across, 0.0) + textureSampleLevel(layer, bilinear, uv - across, 0.0));
}

// One cell of both layers.
struct Cell {
    @location(0) stars: vec4f,
    @location(1) gas: vec4f,
}

// Light is a mean over the cell, and the count a sum.
fn shrunk(layer: texture_2d<f32>, uv: vec2f) -> vec4f {
    return min(blurred(layer, uv, 0.9) * vec4f(1.0, 1.0, 1.0, 4.0), vec4f(6e4));
}

fn shrunk_cell(uv: vec2f) -> Cell {
    return Cell(shrunk(stars, uv), shrunk(gas, uv));
}

fn grown(coarse_sums: vec4f, detail_layer: texture_2d<f32>, uv: vec2f, reach: f32, enough: vec2f) -> vec4f {
    // The coarse count decides, or a chance clump would vouch for itself.
    let coarse = coarse_sums * vec4f(1.0, 1.0, 1.0, 0.25);
    // Most cells of the fine levels stop here.
    if coarse.w < 0.15 * enough.x {
        return coarse;
    }
    let detail = blurred(detail_layer, uv, reach);
    let needed = clamp(2.0 * enough.y * detail.w / coarse.w, enough.x, enough.y);
    let crowding = coarse.w * coarse.w / (needed * needed);
    return mix(coarse, detail, (1.0 - BLOOM) * crowding / (1.0 + crowding));
}

fn grown_cell(uv: vec2f) -> Cell {
    return Cell(
        grown(blurred(stars, uv, 0.5), stars_detail, uv, REACH, ENOUGH_STARS),
        grown(blurred(gas, uv, 0.5), gas_detail, uv, REACH, ENOUGH_GAS),
    );
}

fn diffuse_light(light: vec4f, dust: vec4f) -> vec3f {
    if look.colouring != NATURAL {
        return light.rgb;
    }
    let means = light.yz / max(light.x, 1e-4);
    let older = light.x * starlight(means.x * 1.4) * transmission(dust.x, means.y - dust.y / max(dust.x, 1e-4));
    // Young stars lie among the dust, never in front of it.
    return older + dust.z * NEWBORN / (1.0 + (0.8 + 0.02 * dust.x) * dust.x * REDDENING);
}

// Gives red, green and blue in `stars`. The level above is smooth enough for one sample.
fn finished_cell(uv: vec2f) -> Cell {
    // Wide cells are blurred less, so that the picture is as sharp as with cells of two pixels.
    let cell_size = look.size.x / f32(look.grid.x);
    let reach = REACH * min(4.5 / (cell_size * cell_size), 1.0);
    let dust = grown(textureSampleLevel(gas, bilinear, uv, 0.0), gas_detail, uv, reach, ENOUGH_GAS);
    let light = diffuse_light(grown(textureSampleLevel(stars, bilinear, uv, 0.0), stars_detail, uv, reach, ENOUGH_STARS), dust);
    // Scaled as a whole, so that colour survives the limit of a 16-bit float.
    return Cell(vec4f(light * (6e4 / max(max(light.r, light.g), max(light.b, 6e4))), 0.0), dust);
}
