// A body of the plain picture: a soft point.

#import common/colour
#import galaxy/life
#import galaxy/view/look
#import galaxy/view/sight
#import galaxy/view/tint

// More bodies than this are sampled, because each would be too faint for an 8-bit target.
const MOST_POINTS = 65536u;
const VIOLET = vec3f(0.55, 0.3, 1.0);
const AMBER = vec3f(1.0, 0.3, 0.04);

struct Point {
    @builtin(position) position: vec4f,
    // From the middle, in radii.
    @location(0) offset: vec2f,
    // With its opacity at the middle.
    @location(1) colour: vec4f,
}

fn colour_of(life: Life, velocity: vec3f) -> vec3f {
    if kind_of(life) == DARK {
        return select(VIOLET, AMBER, is_black_hole(life));
    }
    if look.colouring != NATURAL {
        return false_colour(life, velocity);
    }
    return starlight(select(youth(age_of(life)) * 1.4, 0.9, kind_of(life) == GAS));
}

// One of four corners. `from_anchor` is the body's place.
fn point_of(corner: u32, id: u32, life: Life, from_anchor: vec3f, velocity: vec3f) -> Point {
    let seen = sight(from_anchor, 0.0);
    // Odd, since a live halo takes every second id.
    let stride = (look.count / MOST_POINTS) | 1u;
    let is_shown = seen.is_seen && (id % stride == 0u || is_black_hole(life)) && (id != look.followed || look.followed_light > 0.5);

    let flux = look.exposure * look.flux * f32(stride) * nearness(seen) / (look.density * look.density);
    let radius = look.density * select(clamp(1.1 * sqrt(flux), 1.6, 5.0), 8.0, is_black_hole(life));
    let opacity = min(0.55 * flux * look.density * look.density / (radius * radius), 1.0) * select(1.0, 0.3 * look.dark, kind_of(life) == DARK);
    let offset = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0 - 1.0;
    let colour = colour_of(life, velocity);
    return Point(
        select(vec4f(2.0, 2.0, 0.0, 1.0), clip_position(seen.pixel + offset * radius), is_shown),
        offset,
        vec4f(encode_srgb(colour / max(colour.r, max(colour.g, colour.b))), select(opacity, 1.0, is_black_hole(life))),
    );
}

fn colour_at(point: Point) -> vec4f {
    let inside = saturate(1.0 - dot(point.offset, point.offset));
    return vec4f(point.colour.rgb, 1.0) * point.colour.a * inside * inside;
}
