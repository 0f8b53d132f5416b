// What the particles add to a field about as fine as their spacing, and what their sums mean.
// The importer gives `level_in` and `clearance_at`.

#import common/colour
#import fluid/liquid/tank
#import fluid/liquid/wall
#import fluid/view/floaters
#import fluid/view/look

// How far towards the light the depth is measured, as a share of the tank's width.
const SIGHT = 0.4;
// Metres.
const SHADOW = 0.16;

struct Splat {
    // In texels, from the centre of the first.
    place: vec2f,
    weight: f32,
    colour: vec3f,
    // Foam and speed.
    motion: vec2f,
}

// `levels` are those of the four cells around it.
fn splat_of(particle: LiquidParticle, levels: vec4f, pressure: f32) -> Splat {
    let speed = length(particle.velocity);
    var colour = tint(particle);
    if look.mode == SPEED_VIEW {
        colour = scale_colour(speed / look.full_scale);
    } else if look.mode == PRESSURE_VIEW {
        colour = scale_colour(pressure / look.full_scale);
    }
    // Spray is drawn larger than life, or smoothing would wipe it out.
    let level = max(max(levels.x, levels.y), max(levels.z, levels.w));
    let swelling = mix(3.6, 1.0, smoothstep(0.1, 0.55, level));
    let scale = vec2f(look.texels) / vec2f(tank.size);
    let weight = tank.particle_volume * scale.x * scale.y * select(swelling, 1.0, level == 0.0);
    let place = max(particle.position * scale - 0.5, vec2f(0.0));
    return Splat(place, weight, colour, vec2f(foam_of(particle), speed / tank.top_speed));
}

// Metres of liquid overhead. Samples fan out and thin with distance, which softens the shadows of
// drops. Each texel takes different ones, and the blur that follows pools them.
fn depth_at(position: vec2f, texel: vec2f) -> f32 {
    let aside = vec2f(look.up.y, -look.up.x);
    let sight = SIGHT * f32(tank.size.x);
    let samples = f32(look.depth_samples);
    let phase = 255.0 * vec2f(dither(texel), dither(texel.yx)) + 0.5;
    var depth = 0.0;
    for (var number = 0u; number < look.depth_samples; number++) {
        let share = (f32(number) + phase.x) / samples;
        let direction = look.up + aside * (0.5 * fract(f32(number) * 0.618034 + phase.y) - 0.4);
        let cell = vec2u(clamp(position + direction * sight * share * share, vec2f(0.0), vec2f(tank.size - 1u)));
        depth += saturate(1.25 * level_in(cell)) * 2.0 * share / samples;
    }
    return depth * sight * look.cell_metres;
}

// The metres of liquid that would be as dark as a floater's shadow.
fn shadow_at(position: vec2f, which: u32) -> f32 {
    let half = outlines[which].half_size;
    let width = min(dot(abs(unrotated(floaters[which].facing, look.up)), half.yx), max(half.x, half.y));
    let way = unrotated(look.up, floaters[which].centre - position);
    let blur = 0.25 * max(way.x, 0.0) + 1.0;
    return SHADOW * smoothstep(0.0, half.y, way.x) * (1.0 - smoothstep(-blur, blur, abs(way.y - 0.15 * way.x) - 0.85 * width));
}

// `painted` sums colour and cover, and `moved` foam and speed.
fn field_of(texel: vec2u, painted: vec4f, moved: vec2f) -> Field {
    let span = vec2f(tank.size) / vec2f(look.texels);
    let position = (vec2f(texel) + 0.5) * span;
    var clearance = wall_near(position).z;
    var shadow = 0.0;
    for (var which = 0u; which < tank.floaters; which++) {
        clearance = min(clearance, floater_near(which, position, span.x).z);
        shadow = max(shadow, shadow_at(position, which));
    }
    let open = saturate(0.5 + clearance / span.x);
    var depth = 0.0;
    if look.mode == LIQUID_VIEW && painted.a > 0.0 {
        depth = painted.a * (depth_at(position, vec2f(texel)) + shadow);
    }
    let cap = min(1.0, 2.5 / max(painted.a, 1e-3));
    return Field(cap * painted, vec4f(cap * moved.x, open, cap * moved.y, cap * depth));
}
