// The light from all that is not water: the sky, the floor and the solids.

#import fluid/water/view/rays

@group(0) @binding(5) var sunlight: texture_2d<f32>;

const PAGE = vec3f(0.0012, 0.0015, 0.003);
const SUN_COLOUR = vec3f(1.0, 0.96, 0.88);
const SKY_LIGHT = vec3f(0.2, 0.29, 0.4);
const TILE_METRES = 0.1;

// Dark at the horizon, where the page shows it, and bright above, where only reflections do.
fn sky(direction: vec3f) -> vec3f {
    let bands = 0.75 + 0.25 * sin(5.0 * direction.x + 3.0 * sin(4.0 * direction.z));
    let sunward = saturate(dot(direction, SUN));
    let glare = 300.0 * pow(sunward, 900.0) + 3.0 * pow(sunward, 24.0);
    // A low lamp behind the tank makes the waves glitter from where the view opens.
    let lamp = 36.0 * smoothstep(0.9935, 0.9995, dot(direction, vec3f(-0.12, 0.66, -0.7416)));
    return PAGE + vec3f(0.6, 1.1, 1.9) * bands * smoothstep(0.08, 0.6, direction.y) + SUN_COLOUR * (glare + lamp);
}

// From the sun and the sky, on the floor or on top of a block.
fn daylight(place: vec3f) -> vec3f {
    let landed = textureSampleLevel(sunlight, bilinear, place.xz / vec2f(tank.size.xz), 0.0);
    return SKY_LIGHT * 1.4 * transmission(landed.a) + 0.85 * SUN_COLOUR * landed.rgb;
}

// `blur` is a pixel's width there.
fn floor_light(place: vec3f, blur: f32) -> vec3f {
    let half_size = 0.5 * vec2f(tank.size.xz);
    let beyond = length(max(abs(place.xz - half_size) - half_size, vec2f(0.0)));
    if beyond > 0.0 {
        let glow = exp(-5.0 * beyond / length(half_size));
        return PAGE + vec3f(0.004, 0.012, 0.024) * (glow + sqrt(glow));
    }
    let tile = TILE_METRES * look.metre;
    let to_joint = abs(fract(place.xz / tile + 0.5) - 0.5) * tile;
    let width = 0.025 * tile + blur;
    let joint = (1.0 - smoothstep(0.0, width, min(to_joint.x, to_joint.y))) * 0.04 * tile / width;
    let chequer = abs(dot(floor(place.xz / tile), vec2f(1.0)) % 2.0);
    let colour = vec3f(0.3, 0.4, 0.5) * (0.92 + 0.08 * chequer) * (1.0 - 0.5 * saturate(joint));
    return colour * daylight(place);
}

// Out of the tank, at a place on its sides or lid.
fn glass_normal(place: vec3f) -> vec3f {
    let offset = place - 0.5 * vec3f(tank.size);
    let beyond = abs(offset) - 0.5 * vec3f(tank.size);
    return normalize(sign(offset) * vec3f(beyond == vec3f(greatest(beyond))));
}

// What floats is warm and light, what sinks is dark, and what is fixed is stone.
fn solid_colour(solid: Solid, own: vec3f) -> vec3f {
    let is_ball = solid.shape == BALL;
    let mass_of_water = product(solid.half_size) * select(8.0, 4.18879, is_ball);
    let floats = solid.inverse_mass * mass_of_water > 1.0;
    let quarter = smoothstep(-0.03, 0.03, own.x * own.z / max(length(own.xz) * solid.half_size.x, 1e-4));
    let ball = mix(select(vec3f(0.05, 0.06, 0.08), vec3f(0.85, 0.07, 0.05), floats), vec3f(0.8), quarter * select(0.2, 1.0, floats));
    let inside = solid.half_size - abs(own);
    let to_edge = sum_of(inside) - greatest(inside) - least(inside);
    let frame = 0.62 + 0.38 * smoothstep(0.2, 0.24, to_edge / least(solid.half_size));
    let box = frame * select(vec3f(0.12, 0.13, 0.16), vec3f(0.85, 0.47, 0.14), floats);
    return select(vec3f(0.4, 0.35, 0.28), select(box, ball, is_ball), solid.inverse_mass > 0.0);
}

fn solid_light(solid: Solid, place: vec3f, direction: vec3f) -> vec3f {
    let surface = nearest_surface(solid, place);
    let is_cut = surface.w < -0.02;
    let normal = select(surface.xyz, glass_normal(place), is_cut);
    let facing = saturate(dot(normal, SUN));
    let ambient = SKY_LIGHT * (1.0 + 0.4 * normal.y) + 0.22 * saturate(dot(normal, vec3f(0.3, 0.0, 0.95)));
    let light = select(ambient + 0.85 * SUN_COLOUR * facing, daylight(place), solid.inverse_mass == 0.0 && normal.y > 0.5);
    let sheen = 0.02 * f32(solid.inverse_mass > 0.0) * sky(reflect(direction, normal));
    // Where the glass cuts it, it must not outshine the water.
    return solid_colour(solid, in_own_frame(solid, place)) * light * select(1.0, 0.3, is_cut) + sheen;
}

// What a ray sees at `stop`, which is its nearest opaque thing.
fn scenery(origin: vec3f, direction: vec3f, stop: vec2f) -> vec3f {
    let place = origin + stop.x * direction;
    if stop.x >= NEVER {
        return sky(direction);
    }
    if stop.y == FLOOR {
        return floor_light(place, distance(place, look.eye) / look.focal);
    }
    return solid_light(solids[u32(stop.y)], place, direction);
}
