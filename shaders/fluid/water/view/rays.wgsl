// Where a ray meets the tank, the solids and the water.

#import fluid/water/solid
#import fluid/water/view/sample

@group(0) @binding(4) var<uniform> solids: array<Solid, MOST_SOLIDS>;

const NEVER = 1e6;
const FLOOR = -1.0;
const REFRACTIVE_INDEX = 1.333;
// Per metre. Stronger than pure water's, so that a tank shows the colours of a lagoon.
const ABSORPTION = vec3f(4.2, 1.15, 0.6);

// The distances at which a ray enters and leaves a box that is centred on zero.
fn box_span(origin: vec3f, direction: vec3f, half_size: vec3f) -> vec2f {
    let pace = 1.0 / select(direction, vec3f(1e-8), abs(direction) < vec3f(1e-8));
    return vec2f(greatest(-origin * pace - half_size * abs(pace)), least(-origin * pace + half_size * abs(pace)));
}

fn tank_span(origin: vec3f, direction: vec3f) -> vec2f {
    let half_size = 0.5 * vec3f(tank.size);
    return box_span(origin - half_size, direction, half_size);
}

fn solid_span(solid: Solid, origin: vec3f, direction: vec3f) -> vec2f {
    let own = in_own_frame(solid, origin);
    let heading = unturned(solid.rotation, direction);
    let aside = cross(own, heading);
    let chord = solid.half_size.x * solid.half_size.x - dot(aside, aside);
    let in_ball = -dot(own, heading) + vec2f(-1.0, 1.0) * sign(chord) * sqrt(abs(chord));
    return select(box_span(own, heading, solid.half_size), in_ball, solid.shape == BALL);
}

// The distance to the floor or a solid, and which solid. What reaches through the glass is cut off there.
fn nearest_opaque(origin: vec3f, direction: vec3f) -> vec2f {
    var nearest = vec2f(select(NEVER, max(origin.y, 0.0) / -direction.y, direction.y < -1e-5), FLOOR);
    let within = tank_span(origin, direction);
    for (var which = 0u; which < tank.solids; which++) {
        let span = solid_span(solids[which], origin, direction);
        let entry = max(max(span.x, within.x), 0.0);
        if entry < min(min(span.y, within.y), nearest.x) {
            nearest = vec2f(entry, f32(which));
        }
    }
    return nearest;
}

// The first distance within a span at which a ray has left the water, or entered it.
fn crossing(origin: vec3f, direction: vec3f, span: vec2f, is_inside: bool) -> f32 {
    var before = vec2f(span.x, field_at(origin + span.x * direction).x - EDGE);
    if span.x >= span.y || (before.y > 0.0) != is_inside {
        return select(span.x, NEVER, span.x >= span.y);
    }
    var after = before;
    while (after.y > 0.0) == is_inside && after.x < span.y {
        before = after;
        // Far from the surface, the level is flat.
        let reach = min(before.x + 0.4 + 2.5 * min(abs(before.y), EDGE), span.y);
        after = vec2f(reach, field_at(origin + reach * direction).x - EDGE);
    }
    if (after.y > 0.0) == is_inside {
        return NEVER;
    }
    let guess = mix(before.x, after.x, before.y / (before.y - after.y));
    let middle = vec2f(guess, field_at(origin + guess * direction).x - EDGE);
    let other = select(before, after, (middle.y > 0.0) == is_inside);
    return mix(middle.x, other.x, abs(middle.y) / max(abs(middle.y - other.y), 1e-6));
}

// The slopes of waves too short for the grid. They are decoration, and show only where the water moves.
fn ripples(place: vec3f) -> vec3f {
    var slope = vec3f(0.0);
    var metres = place / look.metre;
    for (var wave = 0.0; wave < 7.0; wave += 1.0) {
        let heading = vec3f(cos(2.4 * wave), 0.5 * cos(1.3 * wave), sin(2.4 * wave));
        let wavenumber = 34.0 + 9.0 * wave;
        let bend = heading * cos(wavenumber * dot(heading, metres) - 1.1 * sqrt(wavenumber) * look.time + 5.0 * wave);
        slope += bend;
        metres += 0.008 * bend.zyx;
    }
    return slope;
}

// Out of the water. `roughness` is the slope of each ripple where the water is lively.
fn surface_normal(place: vec3f, roughness: f32) -> vec3f {
    var fall = vec3f(0.0);
    for (var axis = 0u; axis < 3u; axis++) {
        let along = vec3f(unit(axis));
        fall += along * (field_at(place - along).x - field_at(place + along).x);
    }
    let liveliness = sqrt(saturate(field_at(place).z / 0.4));
    return normalize(direction_of(fall) + vec3f(0.0, 1e-4, 0.0) + roughness * liveliness * ripples(place));
}

fn transmission(cells: f32) -> vec3f {
    return exp(-ABSORPTION * cells / look.metre);
}
