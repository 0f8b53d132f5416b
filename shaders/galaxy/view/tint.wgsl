// The light of a body. Colours are linear, with a luminance near 1.

#import galaxy/life
#import galaxy/view/look

// M☉ / pc³.
const CLOUD_DENSITY = 0.04;

// Myr.
fn age_of(life: Life) -> f32 {
    return max(look.now - life.since, 0.0);
}

// A population fades as its heavy stars die. Relative to one of 5 Gyr.
fn luminosity(age: f32) -> f32 {
    return pow((age + 12.0) / 5000.0, -0.66);
}

// From 0 for a population as old as a bulge to 1 for one of blue giants.
fn youth(age: f32) -> f32 {
    return saturate(log2(11000.0 / (age + 30.0)) / 7.0);
}

fn false_colour(life: Life, velocity: vec3f) -> vec3f {
    if look.colouring == BY_AGE {
        let of_star = ramp(vec3f(2.2, 0.42, 0.2), vec3f(1.4, 1.0, 0.2), vec3f(0.2, 1.1, 2.6), youth(age_of(life)) * 1.3);
        return select(of_star, vec3f(0.1, 0.3, 0.2), kind_of(life) == GAS);
    }
    if look.colouring == BY_SPEED {
        return ramp(vec3f(0.15, 0.5, 2.8), vec3f(1.7, 0.42, 1.2), vec3f(1.9, 1.15, 0.15), length(velocity) / look.fast);
    }
    if look.colouring == BY_LINE_OF_SIGHT {
        return ramp(vec3f(0.05, 0.55, 3.4), vec3f(0.75, 0.85, 0.7), vec3f(2.8, 0.16, 0.08), 0.5 + dot(velocity, look.forward) / look.fast);
    }
    let first = mat4x3f(vec3f(1.9, 0.85, 0.25), vec3f(0.25, 1.0, 2.4), vec3f(0.5, 1.3, 0.55), vec3f(2.0, 0.45, 1.7));
    let second = mat4x3f(vec3f(0.15, 1.3, 1.3), vec3f(2.6, 0.35, 0.3), vec3f(1.2, 1.15, 0.1), vec3f(0.95, 0.65, 2.8));
    let member = galaxy_of(life);
    return select(first[member % 4u], second[member % 4u], member % 8u >= 4u);
}
