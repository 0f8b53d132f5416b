// Smooths each layer by as much as its count of bodies needs: sharp where they crowd, and soft
// where they are few. `shrink` makes a pyramid of ever coarser copies, and `grow` comes back down,
// taking from each level the detail that enough bodies stand behind. What no level takes in full
// stays spread out, and that is the bloom.

@group(0) @binding(1) var bilinear: sampler;
// The level being read: finer for `shrink`, and coarser for `grow`.
@group(0) @binding(2) var stars: texture_2d<f32>;
@group(0) @binding(3) var gas: texture_2d<f32>;
@group(0) @binding(4) var stars_out: texture_storage_2d<rgba16float, write>;
@group(0) @binding(5) var gas_out: texture_storage_2d<rgba16float, write>;
// What `shrink` left at the level being written.
@group(0) @binding(6) var stars_detail: texture_2d<f32>;
@group(0) @binding(7) var gas_detail: texture_2d<f32>;

// Bodies in a cell at which half of its detail is taken.
const ENOUGH_STARS = 5.0;
const ENOUGH_GAS = 0.6;
const BLOOM = 0.06;

// Four bilinear samples, `reach` texels out along each diagonal.
fn blurred(layer: texture_2d<f32>, uv: vec2f, reach: f32) -> vec4f {
    let step = reach / vec2f(textureDimensions(layer));
    let across = vec2f(step.x, -step.y);
    return 0.25 * (textureSampleLevel(layer, bilinear, uv + step, 0.0) + textureSampleLevel(layer, bilinear, uv - step, 0.0)
        + textureSampleLevel(layer, bilinear, uv + across, 0.0) + textureSampleLevel(layer, bilinear, uv - across, 0.0));
}

fn uv_of(cell: vec2u) -> vec2f {
    return (vec2f(cell) + 0.5) / vec2f(textureDimensions(stars_out));
}

// Light is a mean over the cell, and the count a sum.
fn shrunk(layer: texture_2d<f32>, uv: vec2f) -> vec4f {
    return min(blurred(layer, uv, 0.9) * vec4f(1.0, 1.0, 1.0, 4.0), vec4f(6e4));
}

@compute @workgroup_size(8, 8)
fn shrink(@builtin(global_invocation_id) cell: vec3u) {
    if all(cell.xy < textureDimensions(stars_out)) {
        textureStore(stars_out, cell.xy, shrunk(stars, uv_of(cell.xy)));
        textureStore(gas_out, cell.xy, shrunk(gas, uv_of(cell.xy)));
    }
}

fn grown(coarse_layer: texture_2d<f32>, detail_layer: texture_2d<f32>, uv: vec2f, enough: f32) -> vec4f {
    let coarse = blurred(coarse_layer, uv, 0.5) * vec4f(1.0, 1.0, 1.0, 0.25);
    // The coarse count decides, or a chance clump would vouch for itself.
    let detail = blurred(detail_layer, uv, 0.6);
    // Finding almost none where some were expected takes far fewer bodies to be sure of.
    let needed = enough * clamp(2.0 * detail.w / (coarse.w + 1e-6), 0.12, 1.0);
    let crowding = coarse.w * coarse.w / (needed * needed);
    return mix(coarse, detail, (1.0 - BLOOM) * crowding / (1.0 + crowding));
}

@compute @workgroup_size(8, 8)
fn grow(@builtin(global_invocation_id) cell: vec3u) {
    if all(cell.xy < textureDimensions(stars_out)) {
        textureStore(stars_out, cell.xy, grown(stars, stars_detail, uv_of(cell.xy), ENOUGH_STARS));
        textureStore(gas_out, cell.xy, grown(gas, gas_detail, uv_of(cell.xy), ENOUGH_GAS));
    }
}
