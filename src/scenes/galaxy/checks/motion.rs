//! The kernels that move the bodies and measure them. Each takes the solver's fields as given.

use freefall_model::scenes::galaxy::body::{Body, Kind, Life};
use freefall_model::scenes::galaxy::gas::Medium;
use freefall_model::scenes::galaxy::halo::Profile;
use freefall_model::scenes::galaxy::rules::Rules;
use freefall_model::scenes::galaxy::units::BIG_G;
use glam::{DVec3, Vec3, Vec4};

use super::{RelativeError, settings, start};
use crate::check::{Trial, Verdict, expect};

const HALO_PAIRS: &str = "bodies=200&gas=0&halo=log&halo-speed=190&halo-radius=5";
const LONE_HALO: Profile = Profile { is_nfw: false, speed: 190.0, radius: 5.0, edge: f64::INFINITY };

fn vector(column: Vec4) -> DVec3 {
    column.truncate().as_dvec3()
}

/// `offset` is from the halo's centre.
fn halo_pull(halo: Profile, offset: DVec3) -> DVec3 {
    -offset * BIG_G * halo.mass_within(offset.length()) / offset.length().powi(3)
}

pub async fn leapfrog(trial: Trial) -> Verdict {
    let mut simulation = start(&trial, &settings(&trial, "standard-disc", HALO_PAIRS)).await;
    let (places, speeds) =
        (trial.read(&simulation.bodies.positions).await?, trial.read(&simulation.bodies.velocities).await?);
    simulation.step();
    let (bodies, dt) = (&simulation.bodies, f64::from(simulation.physics.get().dt));
    let (new_places, new_speeds) =
        (trial.read(&bodies.positions).await?, trial.read(&bodies.velocities).await?);
    let fields = trial.read(&bodies.fields).await?;

    let [mut kick, mut drift] = [(); 2].map(|()| RelativeError::default());
    for id in 0..places.len() {
        let (place, before, after) = (vector(places[id]), vector(speeds[id]), vector(new_speeds[id]));
        let pull = BIG_G * vector(fields[id]) + halo_pull(LONE_HALO, place + 0.5 * dt * before);
        kick.add(after - before, dt * pull);
        drift.add(vector(new_places[id]) - place, dt * before.midpoint(after));
    }
    expect(&[("kick error", kick.get(), [0.0, 1e-3]), ("drift error", drift.get(), [0.0, 1e-3])])
}

pub async fn energy(trial: Trial) -> Verdict {
    let settings = settings(&trial, "plummer", "bodies=200");
    let mut simulation = start(&trial, &settings).await;
    let bodies = &simulation.bodies;
    let (places, speeds) = (trial.read(&bodies.positions).await?, trial.read(&bodies.velocities).await?);
    let fields = trial.read(&bodies.fields).await?;
    let (mut kinetic, mut potential) = (0.0, 0.0);
    for id in 0..places.len() {
        kinetic += 0.5 * f64::from(places[id].w) * vector(speeds[id]).length_squared();
        potential += 0.5 * f64::from(places[id].w * fields[id].w);
    }
    // Doubling G does as much work as there was potential energy.
    simulation.configure(&Rules::of(&settings.with("gravity=2")));
    let ledger = trial.read(&simulation.energy.ledger).await?[0];
    let errors = [
        f64::from(ledger.kinetic) - kinetic,
        f64::from(ledger.opening) - kinetic - potential,
        f64::from(ledger.knobs) - potential,
        f64::from(ledger.error),
    ];
    expect(&[("energy error", errors.map(f64::abs).iter().sum::<f64>() / kinetic, [0.0, 1e-3])])
}

/// Clumps of four bodies, each at one point. In ln 4 cooling times, each keeps its mean velocity and
/// a quarter of its heat.
pub async fn gas(trial: Trial) -> Verdict {
    const CLUMPS: u32 = 256;
    const UNREST: [Vec3; 4] = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y];
    const SPEED: f32 = 500.0;
    const COOLING_TIME: f32 = 20.0;
    let mut simulation = start(&trial, &settings(&trial, "spiral", "bodies=1024&gas=1&infall=0")).await;
    let cell = |clump: u32| Vec3::new((clump % 16) as f32, (clump / 16) as f32, 0.0);
    let body = |id: u32| Body {
        mass: 1.0,
        position: (10.0 * cell(id % CLUMPS)).as_dvec3(),
        velocity: (20.0 * cell(id % CLUMPS) + SPEED * UNREST[(id / CLUMPS) as usize]).as_dvec3(),
        life: Life::plain(Kind::Gas, 0),
    };
    simulation.bodies.write(0, &(0..4 * CLUMPS).map(body).collect::<Vec<_>>());
    // With no field, so that no clump is opaque.
    let velocity = |id| body(id).velocity.as_vec3().extend(0.0);
    simulation.bodies.velocities.write(0, &(0..4 * CLUMPS).map(velocity).collect::<Vec<_>>());
    let mut recorder = simulation.gpu.record();
    let (gas, medium) =
        simulation.gas.as_mut().zip(simulation.run.medium()).expect("the settings ask for gas");
    gas.step(&mut recorder, Medium { key: 1, dt: COOLING_TIME * 4f32.ln(), cooling: 1.0, ..medium });
    recorder.submit();

    let speeds = trial.read(&simulation.bodies.velocities).await?;
    let (mut slip, mut heat) = (0.0, 0.0);
    for clump in 0..CLUMPS {
        let mean = 20.0 * cell(clump).as_dvec3();
        let unrest = [0, 1, 2, 3].map(|member| vector(speeds[(member * CLUMPS + clump) as usize]) - mean);
        slip += unrest.iter().sum::<DVec3>().length();
        heat += unrest.map(|unrest| 0.5 * unrest.length_squared()).iter().sum::<f64>();
    }
    let first_heat = f64::from(4 * CLUMPS) * 0.5 * f64::from(SPEED * SPEED);
    let booked = f64::from(trial.read(&simulation.energy.ledger).await?[0].cooling);
    expect(&[
        ("momentum lost, km/s", slip, [0.0, 10.0]),
        ("heat kept", heat / first_heat, [0.24, 0.27]),
        ("share of the loss booked", booked / (heat - first_heat), [0.999, 1.001]),
    ])
}

/// A delivery as heavy as the galaxy. Half of the stars make way for it, and it turns at the circular speed.
pub async fn infall(trial: Trial) -> Verdict {
    const PAIRS: &str = "bodies=1000&gas=0.001&infall=100&dt=10&halo-speed=2000&halo-radius=0.01";
    let mut simulation = start(&trial, &settings(&trial, "spiral", PAIRS)).await;
    let mass = simulation.run.total_mass;
    simulation.take_delivery();
    let bodies = &simulation.bodies;
    let (places, speeds) = (trial.read(&bodies.positions).await?, trial.read(&bodies.velocities).await?);
    let (mut stars, mut gas, mut turning) = (0.0, 0.0, 0.0);
    for ((place, speed), life) in places.iter().zip(speeds).zip(trial.read(&bodies.lives).await?) {
        let share = f64::from(place.w) / mass;
        if life.kind() == Kind::Gas {
            gas += share;
            turning += share * vector(*place).normalize().cross(vector(speed)).z;
        } else {
            stars += share;
        }
    }
    expect(&[
        ("mass gained", stars + gas - 1.0, [0.999, 1.001]),
        ("mass of stars kept", stars, [0.85, 1.15]),
        ("new gas's speed over the halo's", turning / gas / 2000.0, [0.98, 1.03]),
    ])
}

/// One of two equal haloes, without friction, is pulled by the other and by the bodies.
pub async fn haloes(trial: Trial) -> Verdict {
    const HALO: Profile = Profile { edge: Profile::EDGE, ..LONE_HALO };
    let simulation = start(&trial, &settings(&trial, "antennae", &format!("{HALO_PAIRS}&friction=0"))).await;
    let (before, bodies) =
        (trial.read(&simulation.haloes).await?, trial.read(&simulation.bodies.positions).await?);
    let (orbits, mut recorder) =
        (simulation.orbits.as_ref().expect("there are two haloes"), simulation.gpu.record());
    orbits.feel_bodies(&mut recorder);
    orbits.advance(&mut recorder);
    recorder.submit();
    let after = trial.read(&simulation.haloes).await?;

    let dt = simulation.physics.get().dt;
    let [other, own] =
        [0, 1].map(|index| (before[index].centre + 0.5 * dt * before[index].velocity).as_dvec3());
    let reaction: DVec3 =
        bodies.iter().map(|body| -f64::from(body.w) * halo_pull(HALO, vector(*body) - own)).sum();
    let mut kick = RelativeError::default();
    let pull = halo_pull(HALO, own - other) + reaction / HALO.mass_within(f64::MAX);
    kick.add((after[1].velocity - before[1].velocity).as_dvec3(), f64::from(dt) * pull);
    expect(&[("kick error", kick.get(), [0.0, 5e-3])])
}
