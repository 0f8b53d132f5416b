// Puts the layers together, and stretches their range as astronomers do (Lupton et al. 2004):
// brightness is compressed while colour is kept, so the core stays golden and the outskirts show.

#import common/colour
#import common/fullscreen
#import galaxy/view/look
#webgl

@group(0) @binding(1) var bilinear: sampler;
@group(0) @binding(2) var diffuse: texture_2d<f32>;
@group(0) @binding(3) var resolved: texture_2d<f32>;

// The page's background, in linear light.
const SKY = vec3f(0.0012, 0.0015, 0.003);
// Below this brightness the response is linear, and above it logarithmic.
const KNEE = 0.34;

@fragment
fn develop(pixel: Pixel) -> @location(0) vec4f {
    let light = look.exposure * (textureSampleLevel(diffuse, bilinear, pixel.uv, 0.0).rgb + min(textureLoad(resolved, vec2u(pixel.position.xy), 0).rgb, vec3f(6e4)));
    let brightness = max(dot(light, vec3f(0.3, 0.45, 0.25)), 1e-6);
    let stretched = 0.35 * log(1.0 + brightness / KNEE);
    let exposed = light * (stretched * stretched / brightness);
    // Like film, each colour nears its limit gently, and so the brightest light pales.
    let shown = exposed * inverseSqrt(1.0 + exposed * exposed);
    return vec4f(encode_srgb(SKY + shown) + dither(pixel.position.xy), 1.0);
}
