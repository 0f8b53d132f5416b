use std::f64::consts::PI;

use freefall::runner::Runner;
use freefall_model::engine::Processor;
use freefall_model::scenes::galaxy::body::{Body, Kind};
use freefall_model::scenes::galaxy::stars::Star;
use glam::{DQuat, DVec2, DVec3};

use super::{SEEDS, bodies, is_affordable, mean, of_kind, quantile, radius, start_changed};
use crate::support::{check, on_both_engines, readout, run, start_on};

on_both_engines!(
    the_spiral_comes_alive,
    a_tilted_disc_settles_and_a_control_without_cooling_does_not,
    #[ignore]
    long_the_spiral_comes_alive,
    gas_keeps_its_momentum,
    #[ignore]
    long_star_formation_follows_kennicutt,
    #[ignore]
    long_the_default_disc_lasts,
    #[ignore]
    long_the_ledger_closes_with_everything_on,
);

/// 300 Myr.
const SETTLING_STEPS: u32 = 600;

/// The median height of the gas over that of the disc's old stars, between 3 and 10 kpc.
fn thinness(bodies: &[Body]) -> f64 {
    let height = |kind| {
        let members = of_kind(bodies, kind).into_iter().filter(|body| (3.0..10.0).contains(&radius(body)));
        let of_disc = members
            .filter(|body| kind == Kind::Gas || body.life.since < 0.0 && body.life != body.life.in_bulge());
        quantile(of_disc.map(|body| body.position.z.abs()), 0.5)
    };
    height(Kind::Gas) / height(Kind::Star)
}

/// Of logarithmic spirals from 3 to 12 kpc, with 2 to 6 arms: the strongest trailing one's amplitude,
/// and the power of all leading ones over that of all trailing ones.
pub fn arms(bodies: &[Body]) -> [f64; 2] {
    let members = bodies.iter().filter(|body| (3.0..12.0).contains(&radius(body)));
    let polar: Vec<_> =
        members.map(|body| (radius(body).ln(), body.position.truncate().to_angle())).collect();
    let amplitude = |arms: f64, winding: f64| {
        let sum: DVec2 = polar
            .iter()
            .map(|(log_radius, angle)| DVec2::from_angle(arms * (angle + winding * log_radius)))
            .sum();
        sum.length() / polar.len() as f64
    };
    // The disc turns anticlockwise, so the angle of a trailing arm falls outwards.
    let spectrum = |sign: f64| -> Vec<f64> {
        let spirals = (2..=6).flat_map(|arms| (4..=20).map(move |step| (arms, step)));
        spirals.map(|(arms, step)| amplitude(arms.into(), sign * 0.25 * f64::from(step))).collect()
    };
    let (trailing, leading) = (spectrum(1.0), spectrum(-1.0));
    let power = |spectrum: &[f64]| mean(spectrum.iter().map(|amplitude| amplitude * amplitude));
    [trailing.iter().copied().fold(0.0, f64::max), power(&leading) / power(&trailing)]
}

/// Takes `steps` steps, and returns five moments from the last 200 of them.
pub fn watch(runner: &mut Runner, steps: u32) -> [Vec<Body>; 5] {
    [steps - 200, 50, 50, 50, 50].map(|steps| {
        run(runner, steps);
        bodies(runner)
    })
}

/// Arms come and go, and a few clumps can point either way, so both figures are means over the moments.
pub fn check_arms(what: &str, moments: Vec<[f64; 2]>) {
    let [amplitude, leading_share] = [0, 1].map(|figure| mean(moments.iter().map(|arms| arms[figure])));
    check(&format!("{what}: trailing arms"), amplitude, 0.08..);
    check(&format!("{what}: leading / trailing power"), leading_share, ..0.8);
}

fn spiral_comes_alive(on: Processor, count: u32, seed: u32) {
    let mut runner = start_on(on, &format!("preset=spiral&bodies={count}&seed={seed}"));
    let before = bodies(&mut runner);
    check(
        &format!("{count} bodies, seed {seed}, at the start: gas / star thickness"),
        thinness(&before),
        0.9..1.1,
    );
    check("at the start: arms in the gas", arms(&of_kind(&before, Kind::Gas))[0], ..0.06);
    let last_100_myr = watch(&mut runner, SETTLING_STEPS);
    let after = bodies(&mut runner);
    check("after 300 Myr: gas / star thickness", thinness(&after), ..=0.6);
    check_arms(
        "after 300 Myr, gas",
        last_100_myr.iter().map(|bodies| arms(&of_kind(bodies, Kind::Gas))).collect(),
    );
    check_arms("after 300 Myr, all bodies", last_100_myr.iter().map(|bodies| arms(bodies)).collect());
    // Infall brings 2 M☉ a year, and all bodies share it.
    let grown = before[0].mass + 2.0 * 300e6 / f64::from(count);
    assert!(after.iter().all(|body| (body.mass / grown - 1.0).abs() < 1e-6));

    // Those born heavy and still alive will explode within 40 Myr.
    let born = |body: &&Body| body.life.kind() == Kind::Star && body.life.star_mass >= 8.0;
    let [doomed_at_start, doomed] = [&before, &after].map(|bodies| bodies.iter().filter(born).count() as f64);
    let formed = readout(&runner, "stars-formed");
    check("stars formed / bodies", formed / f64::from(count), 0.005..0.1);
    let noise = 3.0 * (0.209 * 0.791 / formed).sqrt();
    check(
        "share that ends in supernovae",
        (readout(&runner, "supernovae") + doomed - doomed_at_start) / formed,
        0.209 - noise..0.209 + noise,
    );
    check("what the ledger leaves unexplained", readout(&runner, "energy-drift").abs(), ..5e-3);
}

fn the_spiral_comes_alive(on: Processor) {
    spiral_comes_alive(on, 16_384, 2);
}

fn tilted_thinness(on: Processor, pairs: &str, steps: u32) -> f64 {
    let rotate =
        |body: Body, by: DQuat| Body { position: by * body.position, velocity: by * body.velocity, ..body };
    let tilt = DQuat::from_rotation_z(0.5) * DQuat::from_rotation_x(0.9);
    let mut runner = start_changed(on, pairs, move |_, body| rotate(body, tilt));
    run(&mut runner, steps);
    thinness(&bodies(&mut runner).into_iter().map(|body| rotate(body, tilt.inverse())).collect::<Vec<_>>())
}

fn a_tilted_disc_settles_and_a_control_without_cooling_does_not(on: Processor) {
    check("tilted: gas / star thickness", tilted_thinness(on, "bodies=4096&dt=1&seed=3", 300), ..=0.6);
    check("control without cooling", tilted_thinness(on, "bodies=4096&dt=1&seed=3&cooling=0", 300), 0.6..);
}

fn long_the_spiral_comes_alive(on: Processor) {
    for count in [16_384, 1 << 20].into_iter().filter(|count| is_affordable(on, *count)) {
        for seed in SEEDS {
            spiral_comes_alive(on, count, seed);
            let tilted =
                |pairs| tilted_thinness(on, &format!("bodies={count}&seed={seed}&{pairs}"), SETTLING_STEPS);
            check("tilted: gas / star thickness", tilted(""), ..=0.6);
            check("control without cooling", tilted("cooling=0"), 0.6..);
        }
    }
}

fn gas_keeps_its_momentum(on: Processor) {
    let mut runner = start_on(on, "bodies=2000&gas=1&halo=none&solver=direct&infall=0");
    let momentum =
        |runner: &mut Runner| bodies(runner).iter().map(|body| body.velocity).sum::<DVec3>() / 2000.0;
    let before = momentum(&mut runner);
    run(&mut runner, 60);
    check("booked to cooling", readout(&runner, "energy-cooling"), ..-1e-3);
    check("change of the mean velocity, km/s", momentum(&mut runner).distance(before), ..0.01);
}

#[test]
fn lifetimes_are_raiteris() {
    for (mass, published) in
        [(1.0, 9516.0), (2.0, 1062.0), (5.0, 100.0), (8.0, 38.0), (20.0, 9.1), (40.0, 4.65)]
    {
        assert!((Star::of_mass(mass).lifetime() / published - 1.0).abs() < 0.02, "{mass} M☉");
    }
}

/// Fits log Σ_SFR against log Σ_gas over rings 1 kpc wide, for the 100 Myr after the gas has settled.
fn follows_kennicutt(on: Processor, count: u32, seed: u32) {
    let mut runner = start_on(on, &format!("bodies={count}&seed={seed}"));
    run(&mut runner, SETTLING_STEPS);
    let gas = of_kind(&bodies(&mut runner), Kind::Gas);
    let mut born = Vec::new();
    for _ in 0..25 {
        // Hardly any star is born and gone again within 4 Myr.
        let since = readout(&runner, "time") as f32;
        run(&mut runner, 8);
        born.extend(
            of_kind(&bodies(&mut runner), Kind::Star).into_iter().filter(|body| body.life.since > since),
        );
    }
    let per_kpc2 = |bodies: &[Body], ring: f64| {
        bodies.iter().filter(|body| radius(body).floor() == ring).map(|body| body.mass).sum::<f64>()
            / (PI * (2.0 * ring + 1.0))
    };
    let points =
        (0..16).map(|ring| DVec2::new(per_kpc2(&gas, ring.into()) / 1e6, per_kpc2(&born, ring.into()) / 1e8));
    let logs: Vec<_> = points.filter(|point| point.y > 0.0).map(|point| point.map(f64::log10)).collect();
    let middle = logs.iter().sum::<DVec2>() / logs.len() as f64;
    let slope = mean(logs.iter().map(|at| (at.x - middle.x) * (at.y - middle.y)))
        / mean(logs.iter().map(|at| (at.x - middle.x).powi(2)));
    check(&format!("{count} bodies: slope of star formation"), slope, 1.1..=1.8);
    check("rate / Kennicutt's", 10f64.powf(middle.y - 1.4 * middle.x) / 2.5e-4, 1.0 / 3.0..=3.0);
}

fn long_star_formation_follows_kennicutt(on: Processor) {
    SEEDS.into_iter().for_each(|seed| follows_kennicutt(on, 25_000, seed));
}

#[test]
#[ignore]
fn long_a_million_follow_kennicutt() {
    SEEDS.into_iter().for_each(|seed| follows_kennicutt(Processor::Gpu, 1 << 20, seed));
}

fn disc_lasts(on: Processor, count: u32, seed: u32) {
    let mut runner = start_on(on, &format!("bodies={count}&seed={seed}"));
    run(&mut runner, 2000);
    check(
        &format!("{count} bodies, 1 Gyr: unexplained energy"),
        readout(&runner, "energy-drift").abs(),
        ..5e-3,
    );
    let last_100_myr = watch(&mut runner, 4000);
    let gas = of_kind(&bodies(&mut runner), Kind::Gas);
    check("3 Gyr: gas / bodies", gas.len() as f64 / f64::from(count), 0.05..);
    check(
        "3 Gyr: median height of the gas, kpc",
        quantile(gas.iter().map(|body| body.position.z.abs()), 0.5),
        ..0.3,
    );
    check_arms("3 Gyr, gas", last_100_myr.iter().map(|bodies| arms(&of_kind(bodies, Kind::Gas))).collect());
}

fn long_the_default_disc_lasts(on: Processor) {
    SEEDS.into_iter().for_each(|seed| disc_lasts(on, 25_000, seed));
}

#[test]
#[ignore]
fn long_a_finer_disc_lasts() {
    SEEDS.into_iter().for_each(|seed| disc_lasts(Processor::Gpu, 262_144, seed));
}

fn ledger_closes(on: Processor, seed: u32) {
    let mut runner = start_on(on, &format!("preset=antennae&bodies=8192&seed={seed}"));
    run(&mut runner, 1000);
    super::turn(&mut runner, "gravity=1.1");
    run(&mut runner, 1000);
    for term in ["cooling", "supernovae", "friction", "knobs"] {
        check(
            &format!("antennae, 1 Gyr: booked to {term}"),
            readout(&runner, &format!("energy-{term}")).abs(),
            1e-4..,
        );
    }
    check("antennae, 1 Gyr: unexplained energy", readout(&runner, "energy-drift").abs(), ..5e-3);
}

fn long_the_ledger_closes_with_everything_on(on: Processor) {
    SEEDS.into_iter().for_each(|seed| ledger_closes(on, seed));
}
