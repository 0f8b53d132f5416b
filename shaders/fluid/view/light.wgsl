// The tank, the lit liquid, the walls, the floaters and the markers. The importer gives `clearance_at`.

#import common/colour
#import common/fullscreen
#import fluid/liquid/tank
#import fluid/liquid/wall
#import fluid/segment
#import fluid/view/floaters
#import fluid/view/look

struct Marker {
    // Centre, radius, and 0 for a finger, 1 for a source or 2 for a drain.
    ring: vec4f,
    // A source's velocity in m/s, and its liquid.
    jet: vec4f,
}

@group(0) @binding(2) var body: texture_2d<f32>;
@group(0) @binding(3) var shape: texture_2d<f32>;
@group(0) @binding(4) var bilinear: sampler;
@group(0) @binding(6) var<uniform> markers: array<Marker, 32>;

const PAGE = vec3f(0.0012, 0.0015, 0.003);
const EDGE_COVER = 0.36;
const GRID_METRES = 0.1;

// How much of a pixel lies where `distance` is negative.
fn inside(distance: f32) -> f32 {
    return saturate(0.5 - distance / look.pixel);
}

// The ruled lines on the back of the tank.
fn ruling(place: vec2f) -> f32 {
    let spacing = GRID_METRES / look.cell_metres;
    let to_line = abs(fract(place / spacing + 0.5) - 0.5) * spacing;
    return inside(min(to_line.x, to_line.y) - 0.5 * look.point);
}

fn backdrop(place: vec2f) -> vec3f {
    let from_lamp = place / vec2f(tank.size) - vec2f(0.35, 0.9);
    let lamp = 1.0 / (1.0 + 3.0 * dot(from_lamp, from_lamp));
    return vec3f(0.008, 0.013, 0.028) * (0.35 + 0.85 * lamp + 0.7 * ruling(place));
}

fn lit(place: vec2f, colour: vec3f, foam: f32, lean: vec2f, depth: f32, to_edge: f32) -> vec3f {
    let normal = normalize(vec3f(1.6 * lean, 1.0));
    let aside = vec2f(look.up.y, -look.up.x);
    let behind = place - normal.xy * 0.03 / look.cell_metres;
    // A liquid absorbs its own colour least, so that colour deepens with depth. Per metre.
    let absorption = 7.0 - 4.0 * colour / max(max(colour.r, colour.g), max(colour.b, 0.01));
    let daylight = exp(-depth * absorption) * 0.9 + 0.035;
    var light = colour * daylight * (0.8 + 0.22 * ruling(behind) + 0.35 * dot(normal.xy, look.up));

    let grazing = 1.0 - normal.z;
    light += mix(colour, vec3f(1.0), 0.3) * grazing * grazing * (0.9 + 0.8 * dot(normal.xy, look.up));
    let halfway = normalize(vec3f(0.75 * look.up - 0.45 * aside, 0.8));
    light += 0.45 * pow(saturate(dot(normal, halfway)), 60.0);
    let white = mix(colour, vec3f(0.9, 0.96, 1.0), 0.8) * (0.45 + 0.55 * daylight.g);
    light = mix(light, white, 0.85 * smoothstep(0.05, 0.9, foam));
    // The meniscus catches the light.
    return mix(light, mix(colour, vec3f(1.0), 0.55), 0.6 * inside(to_edge - 1.2 * look.point));
}

fn with_walls(light: vec3f, place: vec2f) -> vec3f {
    let wall = wall_near(place);
    let rim = smoothstep(-3.5 * look.point, 0.0, wall.z);
    let stone = vec3f(0.2, 0.23, 0.31) * (1.0 + rim * (0.2 + 0.9 * dot(wall.xy, look.up)));
    let shadow = 1.0 - 0.35 * (1.0 - smoothstep(0.0, 8.0 * look.point, wall.z));
    return mix(light * shadow, stone, inside(wall.z - 0.5 * look.point));
}

// It is shaded as if it were rounded, and has a pale band to show how it turns.
fn with_floater(light: vec3f, place: vec2f, which: u32) -> vec3f {
    let shadow_width = 8.0 * look.point;
    let near = floater_near(which, place, shadow_width);
    let rounding = max(outlines[which].radius, 5.0 * look.point);
    let slope = near.xy * saturate(1.0 + near.z / rounding);
    let band = inside(abs(own_place(which, place).y) - 0.14 * outlines[which].half_size.y);
    let paint = mix(outlines[which].colour, vec3f(0.9), 0.6 * band);
    let lit = paint * (0.8 + 0.45 * dot(slope, look.up) - 0.25 * dot(slope, slope));
    let shadow = 0.65 + 0.35 * smoothstep(0.0, shadow_width, near.z);
    return mix(light * shadow, lit, inside(near.z - 0.5 * look.point));
}

// A disc of the tap's liquid, and an arrow that grows with its speed.
fn with_source(light: vec3f, offset: vec2f, radius: f32, jet: vec4f) -> vec3f {
    let speed = length(jet.xy);
    let tip = radius + (10.0 + 5.0 * speed) * look.point;
    if length(offset) > tip + 4.0 * look.point {
        return light;
    }
    let aim = jet.xy / speed;
    // Along the jet, and away from it to either side.
    let place = vec2f(dot(offset, aim), abs(offset.x * aim.y - offset.y * aim.x));
    let to_shaft = distance_to_segment(place, vec2f(radius, 0.0), vec2f(tip, 0.0));
    let to_barb = distance_to_segment(place, vec2f(tip, 0.0), vec2f(tip, 0.0) + vec2f(-5.0, 4.0) * look.point);
    let to_rim = length(offset) - radius;
    let to_line = min(abs(to_rim), min(to_shaft, to_barb)) - 0.9 * look.point;
    let liquid = tint(LiquidParticle(vec2f(0.0), vec2f(0.0), vec3f(0.0), u32(jet.z) + 1u));
    let outlined = mix(mix(light, liquid, inside(to_rim)), PAGE, 0.7 * inside(to_line - look.point));
    return mix(outlined, vec3f(0.85), inside(to_line));
}

fn with_marker(light: vec3f, place: vec2f, ring: vec4f, jet: vec4f) -> vec3f {
    let to_rim = distance(place, ring.xy) - ring.z;
    if ring.w == 0.0 {
        return mix(light, vec3f(0.8), 0.3 * inside(abs(to_rim) - 0.6 * look.point));
    }
    if ring.w == 1.0 {
        return with_source(light, place - ring.xy, max(ring.z, 6.0 * look.point), jet);
    }
    return mix(mix(light, PAGE, 0.8 * inside(to_rim)), vec3f(1.0, 0.58, 0.25), inside(abs(to_rim) - look.point));
}

fn shown_at(pixel: Pixel) -> vec4f {
    let place = pixel.uv * look.to_cells.xy + look.to_cells.zw;
    let uv = place / vec2f(tank.size);
    let form = textureSampleLevel(shape, bilinear, uv, 0.0);
    let cover_slope = length(vec2f(dpdx(form.x), dpdy(form.x))) / look.pixel;

    var light = backdrop(place);
    let to_edge = (form.x - EDGE_COVER) / max(cover_slope, 1e-4);
    if look.mode != PARTICLE_VIEW && to_edge > -look.pixel {
        let held = textureSampleLevel(body, bilinear, uv, 0.0);
        var liquid = held.rgb;
        if look.mode == LIQUID_VIEW {
            liquid = lit(place, held.rgb, held.a, form.yz, form.w, to_edge);
        }
        light = mix(light, liquid, inside(-to_edge));
    }
    if look.has_walls == 1u {
        light = with_walls(light, place);
    }
    for (var which = 0u; which < tank.floaters; which++) {
        light = with_floater(light, place, which);
    }

    let half = 0.5 * vec2f(tank.size);
    let rounding = 4.0 * look.point;
    let beyond = abs(place - half) - half + rounding;
    let to_glass = length(max(beyond, vec2f(0.0))) + min(max(beyond.x, beyond.y), 0.0) - rounding;
    light = mix(mix(PAGE, vec3f(0.05, 0.065, 0.11), inside(to_glass - 1.5 * look.point)), light, inside(to_glass));
    for (var which = 0u; which < look.markers; which++) {
        light = with_marker(light, place, markers[which].ring, markers[which].jet);
    }
    return vec4f(encode_srgb(light) + dither(pixel.position.xy), 1.0);
}
