// Follows each pixel's ray into the water and out again.

#import common/colour
#import fluid/water/view/scenery

@group(0) @binding(6) var<storage> specks: array<u32>;
@group(0) @binding(7) var traced: texture_storage_2d<rgba8unorm, write>;

// What deep water sends back of the daylight.
const DEEP = vec3f(0.004, 0.11, 0.2);
const FOAM = vec3f(0.88, 0.95, 1.0);

// The share that is reflected (Schlick 1994), from the cosine on the air's side.
fn fresnel(cosine: f32) -> f32 {
    return 0.02 + 0.98 * pow(1.0 - saturate(cosine), 5.0);
}

// Foam gathers in patches, and closes up as it thickens.
fn foam_cover(place: vec3f) -> f32 {
    let grain = sum_of(ripples(2.5 * place));
    return smoothstep(0.1, 0.9, field_at(place).y * (1.0 + 0.16 * grain));
}

// The light along a ray, and the distance to the first thing that it meets.
fn follow(heading: vec3f) -> vec4f {
    var origin = look.eye;
    var direction = heading;
    var light = vec3f(0.0);
    var share = vec3f(1.0);
    var is_inside = false;
    var first = NEVER;
    for (var leg = 0u; leg <= look.bounces; leg++) {
        let stop = nearest_opaque(origin, direction);
        let within = tank_span(origin, direction);
        // The first stretch after a surface is skipped, or the ray would meet it again.
        let span = vec2f(max(within.x, select(0.35, 0.0, leg == 0u)), min(within.y, stop.x));
        var reach = NEVER;
        if leg < look.bounces && look.mode != PARTICLE_VIEW {
            reach = crossing(origin, direction, span, is_inside);
        }
        let leaves_glass = is_inside && reach == NEVER && within.y < stop.x - 0.01;
        let is_glass = leaves_glass || (reach == within.x && !is_inside);
        reach = select(reach, within.y, leaves_glass);
        first = select(first, min(reach, stop.x), leg == 0u);
        if is_inside {
            let kept = transmission(min(reach, stop.x));
            light += share * DEEP * (1.0 - kept);
            share *= kept;
        }
        if reach == NEVER {
            light += share * scenery(origin, direction, stop);
            break;
        }
        origin += reach * direction;
        let outward = select(surface_normal(origin, 0.022), glass_normal(origin), is_glass);
        if look.mode != LIQUID_VIEW {
            light = scale_colour(field_at(origin).w) * (0.8 + 0.2 * dot(outward, SUN));
            break;
        }
        let foam = foam_cover(origin) * select(1.0, 0.5, is_inside);
        light += share * foam * FOAM * (0.62 + 0.36 * dot(outward, SUN));
        share *= 1.0 - foam;

        let normal = faceForward(outward, direction, outward);
        let bent = refract(direction, normal, select(1.0 / REFRACTIVE_INDEX, REFRACTIVE_INDEX, is_inside));
        let mirrored = reflect(direction, normal);
        // Beyond the glass it is dark, so from inside it is always drawn as a mirror.
        if all(bent == vec3f(0.0)) || (leaves_glass && direction.y < 0.0) {
            direction = mirrored;
            continue;
        }
        if !is_inside {
            let reflected = fresnel(-dot(direction, normal));
            light += share * reflected * sky(mirrored);
            share *= 1.0 - reflected;
        } else {
            // The sky is brighter than the scene is lit, so that its reflections show.
            share *= 1.0 - 0.7 * smoothstep(0.0, 0.3, bent.y);
        }
        direction = bent;
        is_inside = !is_inside;
    }
    return vec4f(light, first);
}

// How much of a pixel one of the tank's edges covers, where a ray crosses the glass.
fn edge_cover(direction: vec3f, reach: f32) -> f32 {
    let place = look.eye + reach * direction;
    let inside = abs(min(place, vec3f(tank.size) - place));
    let to_edge = sum_of(inside) - greatest(inside) - least(inside);
    return saturate(1.6 * look.ring.w - to_edge * look.focal / reach);
}

fn with_speck(light: vec3f, speck: u32) -> vec3f {
    let lighting = f32((speck >> 6u) & 63u) / 63.0;
    let amount = f32(speck & 63u) / 63.0;
    if look.mode == PARTICLE_VIEW {
        return mix(vec3f(0.02, 0.3, 0.8), FOAM, amount * amount) * (0.08 + lighting * lighting);
    }
    return mix(light, mix(vec3f(0.25, 0.55, 0.75), FOAM, lighting), 0.8 * amount);
}

// A kernel, because some cards run fragment shaders on only a small part of the chip.
@compute @workgroup_size(8, 8)
fn trace(@builtin(global_invocation_id) pixel: vec3u) {
    if any(pixel.xy >= look.pixels) {
        return;
    }
    let at = vec2f(pixel.xy) + 0.5;
    let direction = normalize(mat3x3f(look.right, look.down, look.forward) * vec3f(at - look.centre, look.focal));
    let seen = follow(direction);
    var light = seen.rgb;
    let within = tank_span(look.eye, direction);
    if within.x < within.y && within.y > 0.0 {
        let front = select(0.0, edge_cover(direction, within.x), within.x > 0.0);
        let back = select(0.0, edge_cover(direction, within.y), within.y <= seen.w + 0.01);
        light = mix(light + vec3f(0.0008, 0.0016, 0.003), vec3f(0.35, 0.5, 0.65), max(0.22 * front, 0.1 * back));
    }
    let speck = specks[pixel.y * look.pixels.x + pixel.x];
    if speck != 0u && (1.0 - f32(speck >> 12u) / 1048575.0) * farthest() < seen.w + 0.5 {
        light = with_speck(light, speck);
    }
    // Highlights roll off instead of clipping.
    textureStore(traced, pixel.xy, vec4f(encode_srgb(light / sqrt(sqrt(1.0 + light * light * light * light))), 1.0));
}
