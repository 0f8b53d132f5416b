// Smooths the splatted field into a body of liquid, and finds the lean of its surface.

#import fluid/view/look

@group(0) @binding(2) var paint: texture_2d<f32>;
@group(0) @binding(3) var froth: texture_2d<f32>;
@group(0) @binding(4) var bilinear: sampler;

struct Surface {
    // Colour and foam.
    @location(0) body: vec4f,
    // Cover, the lean of the surface towards the air, and metres of liquid overhead.
    @location(1) shape: vec4f,
}

fn paint_at(texel: vec2f) -> vec4f {
    return textureSampleLevel(paint, bilinear, texel / vec2f(look.texels), 0.0);
}

fn froth_at(texel: vec2f) -> vec4f {
    return textureSampleLevel(froth, bilinear, texel / vec2f(look.texels), 0.0);
}

// Nine bilinear samples make a 5 × 5 binomial blur.
fn blurred(centre: vec2f) -> Field {
    var painted = vec4f(0.0);
    var frothed = vec4f(0.0);
    for (var number = 0u; number < 9u; number++) {
        let side = vec2f(vec2u(number % 3u, number / 3u)) - 1.0;
        let weights = (6.0 - abs(side)) / 16.0;
        painted += weights.x * weights.y * paint_at(centre + 1.2 * side);
        frothed += weights.x * weights.y * froth_at(centre + 1.2 * side);
    }
    return Field(painted, frothed);
}

// Its surface is all zeros.
fn is_dry(blur: Field) -> bool {
    return blur.paint.a < 1e-3;
}

fn surface_of(centre: vec2f, blur: Field) -> Surface {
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
    let sharp = paint_at(centre) + 0.5 * blur.paint;
    let foam = (blur.froth.x + froth_at(centre).x) / (blur.paint.a + paint_at(centre).a);
    let cover = blur.paint.a / max(blur.froth.y, 0.25);
    return Surface(vec4f(sharp.rgb / sharp.a, foam), vec4f(cover, lean, blur.froth.w / blur.paint.a));
}
