// Smooths the splatted field into a body of liquid, and finds the lean of its surface.

#import fluid/view/look

@group(0) @binding(2) var paint: texture_2d<f32>;
@group(0) @binding(3) var froth: texture_2d<f32>;
@group(0) @binding(4) var bilinear: sampler;
// Colour and foam.
@group(0) @binding(5) var body: texture_storage_2d<rgba16float, write>;
// Cover, the lean of the surface towards the air, and metres of liquid overhead.
@group(0) @binding(6) var shape: texture_storage_2d<rgba16float, write>;

fn paint_at(texel: vec2f) -> vec4f {
    return textureSampleLevel(paint, bilinear, texel / vec2f(look.texels), 0.0);
}

fn froth_at(texel: vec2f) -> vec4f {
    return textureSampleLevel(froth, bilinear, texel / vec2f(look.texels), 0.0);
}

@compute @workgroup_size(16, 8)
fn smooth_out(@builtin(global_invocation_id) thread: vec3u) {
    if any(thread.xy >= look.texels) {
        return;
    }
    let centre = vec2f(thread.xy) + 0.5;
    // Nine bilinear samples make a 5 × 5 binomial blur.
    var painted = vec4f(0.0);
    var frothed = vec4f(0.0);
    for (var number = 0u; number < 9u; number++) {
        let side = vec2f(vec2u(number % 3u, number / 3u)) - 1.0;
        let weights = (6.0 - abs(side)) / 16.0;
        painted += weights.x * weights.y * paint_at(centre + 1.2 * side);
        frothed += weights.x * weights.y * froth_at(centre + 1.2 * side);
    }
    if painted.a < 1e-3 {
        textureStore(body, thread.xy, vec4f(0.0));
        textureStore(shape, thread.xy, vec4f(0.0));
        return;
    }
    // A wall is not air, so the liquid meets it squarely. Fast liquid ripples as well.
    var lean = vec2f(0.0);
    let bevel = max(2.0, 0.005 * f32(look.texels.x));
    for (var number = 0u; number < 12u; number++) {
        let angle = (f32(number) - 5.5) * 0.5235988;
        let direction = vec2f(cos(angle), sin(angle));
        let place = centre + direction * bevel * select(0.7, 1.4, number % 2u == 0u);
        let beside = froth_at(place);
        let cover = paint_at(place).a;
        lean -= direction * (saturate(2.2 * (cover + 1.0 - beside.y)) + 6.0 * beside.z / max(cover, 0.5)) / 4.0;
    }
    // Colour is blurred less than cover, to keep fine threads of dye.
    let sharp = paint_at(centre) + 0.5 * painted;
    let foam = (frothed.x + froth_at(centre).x) / (painted.a + paint_at(centre).a);
    textureStore(body, thread.xy, vec4f(sharp.rgb / sharp.a, foam));
    textureStore(shape, thread.xy, vec4f(painted.a / max(frothed.y, 0.25), lean, frothed.w / painted.a));
}
