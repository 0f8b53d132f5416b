//! Which bodies hold together: those too fast for the rest are dropped, again and again. The potential is taken as round.

use super::centre::Centre;
use crate::scenes::galaxy::body::Body;

/// Shells at even steps in the logarithm of the radius, from [`INNERMOST`] extents to 400.
const SHELLS: usize = 120;
const STEP: f64 = 0.1;
const INNERMOST: f64 = 0.0025;
const MOST_ROUNDS: usize = 20;

/// `dark` gives the mass of a rigid halo within a radius.
pub fn bound(
    bodies: &[Body],
    centre: &Centre,
    extent: f64,
    big_g: f64,
    softening: f64,
    dark: &dyn Fn(f64) -> f64,
) -> Vec<Body> {
    let radius_of = |shell: usize| INNERMOST * extent * (STEP * shell as f64).exp();
    let shell_of = |body: &Body| {
        let shell = (body.position.distance(centre.position) / radius_of(0)).ln() / STEP;
        (shell.round() as usize).min(SHELLS - 1)
    };
    let mut held: Vec<_> = bodies.iter().map(|body| (shell_of(body), body)).collect();
    for _ in 0..MOST_ROUNDS {
        let mut masses = [0.0; SHELLS];
        held.iter().for_each(|(shell, body)| masses[*shell] += body.mass);
        let (mut depths, mut within) = ([0.0; SHELLS], masses.iter().sum::<f64>());
        let mut from_outside = 0.0;
        for shell in (0..SHELLS).rev() {
            let radius = radius_of(shell);
            depths[shell] = big_g * (within / radius.hypot(softening) + dark(radius) / radius + from_outside);
            let dark_shell = dark(radius) - dark(radius * (-STEP).exp());
            from_outside +=
                masses[shell] / radius.hypot(softening) + dark_shell / (radius * (-0.5 * STEP).exp());
            within -= masses[shell];
        }
        let before = held.len();
        held.retain(|(shell, body)| 0.5 * body.velocity.distance_squared(centre.velocity) < depths[*shell]);
        if 1000 * (before - held.len()) <= before {
            break;
        }
    }
    held.into_iter().map(|(_, body)| *body).collect()
}
