// The field of a rigid halo. The model's galaxy/halo.rs has the same profiles, for starting states.

#import galaxy/halo
#import galaxy/physics

const NFW = 1u;
// A moving halo needs a finite mass, so it ends at this many scale radii. A lone one goes on for ever.
const EDGE = 8.0;
// The greatest value of (ln(1 + x) − x / (1 + x)) / x.
const NFW_PEAK = 0.2162166;

fn halo_edge() -> f32 {
    return select(EDGE, 1e18, physics.moving_haloes == 0u);
}

// The mass within x scale radii, in units of speed² × radius / G.
fn enclosed(x: f32) -> f32 {
    let within = min(x, halo_edge());
    if physics.halo_kind != NFW {
        return within * (within * within / (1.0 + within * within));
    }
    // Near the centre the logarithm loses all its digits.
    let series = within * within * (0.5 + within * (-2.0 / 3.0 + within * (0.75 - 0.8 * within)));
    return select(log(1.0 + within) - within / (1.0 + within), series, within < 0.05) / NFW_PEAK;
}

// In units of speed².
fn well(x: f32) -> f32 {
    let within = min(x, halo_edge());
    let beyond = enclosed(x) * (1.0 / within - 1.0 / x);
    if physics.halo_kind != NFW {
        return 0.5 * log(1.0 + within * within) + beyond;
    }
    let series = 1.0 + within * (-0.5 + within * (1.0 / 3.0 - 0.25 * within));
    return beyond - select(log(1.0 + within) / within, series, within < 0.05) / NFW_PEAK;
}

fn scale_radius(halo: Halo) -> f32 {
    return physics.halo_radius * halo.size;
}

fn speed_squared(halo: Halo) -> f32 {
    return physics.halo_speed_squared * halo.weight / halo.size;
}

fn halo_mass_within(halo: Halo, radius: f32) -> f32 {
    return speed_squared(halo) * scale_radius(halo) * enclosed(radius / scale_radius(halo)) / physics.big_g;
}

fn halo_mass(halo: Halo) -> f32 {
    return halo_mass_within(halo, halo_edge() * scale_radius(halo));
}

fn scaled_distance(halo: Halo, place: vec3f) -> f32 {
    return max(distance(place, halo.centre) / scale_radius(halo), 1e-6);
}

fn halo_pull(halo: Halo, place: vec3f) -> vec3f {
    let x = scaled_distance(halo, place);
    let radius = scale_radius(halo);
    return (halo.centre - place) / (x * radius) * (speed_squared(halo) / radius * (enclosed(x) / x / x));
}

fn halo_potential(halo: Halo, place: vec3f) -> f32 {
    return speed_squared(halo) * well(scaled_distance(halo, place));
}

// Where the halo is when forces are taken, half way through the step.
fn at_half_step(halo: Halo) -> Halo {
    return Halo(halo.centre + 0.5 * physics.dt * halo.velocity, halo.size, halo.velocity, halo.weight);
}
