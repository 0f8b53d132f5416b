//! Ten billion years, and the nucleus that decides whether the energy survives them.

use freefall_model::engine::Processor;
use freefall_model::scenes::galaxy::body::{Body, Kind};

use super::gas::{arms, check_arms, watch};
use super::{SEEDS, galaxy, of_kind, start_changed};
use crate::support::{check, on_both_engines, readout, run, start_on};

const STEPS: u32 = 20_000;

/// A gas disc, shrunk and sped up so that it stays in balance.
fn cooling_when_shrunk(on: Processor, factor: f64) -> f64 {
    let pairs = format!("bodies=1000&gas=1&bulge=0&halo=none&softening={}&dt=0.01", 1.0 / factor);
    let mut runner = start_changed(on, &pairs, move |id, body| Body {
        position: body.position / factor,
        // Counter-rotating halves make it far hotter than the pressure floor.
        velocity: body.velocity * factor.sqrt() * [3.0, -3.0][id as usize % 2],
        ..body
    });
    run(&mut runner, 3);
    let ledger = galaxy(&mut runner).ledger().unwrap();
    f64::from(-ledger.cooling / ledger.kinetic) / (0.03 / 20.0)
}

fn gas_cools_in_a_disc_but_not_in_a_dense_nucleus(on: Processor) {
    check("share of the heat lost in a cooling time, in a disc", cooling_when_shrunk(on, 1.5), 0.1..1.0);
    check("the same in a nucleus", cooling_when_shrunk(on, 15.0), ..0.01);
}

fn spiral_lasts(on: Processor, count: u32) {
    for seed in SEEDS {
        let what = format!("{count} bodies, seed {seed}, 10 Gyr");
        let mut runner = start_on(on, &format!("preset=spiral&bodies={count}&seed={seed}"));
        let last_100_myr = watch(&mut runner, STEPS).map(|bodies| of_kind(&bodies, Kind::Gas));
        check(&format!("{what}: drift"), readout(&runner, "energy-drift"), -5e-3..5e-3);
        check(&format!("{what}: gas / bodies"), last_100_myr[4].len() as f64 / f64::from(count), 0.1..);
        // The default count.
        if count == 25_000 {
            check_arms(&what, last_100_myr.iter().map(|gas| arms(gas)).collect());
        }
    }
}

fn encounter_lasts(on: Processor, preset: &str) {
    for seed in SEEDS {
        let mut runner = start_on(on, &format!("preset={preset}&bodies=25000&seed={seed}"));
        run(&mut runner, STEPS);
        check(
            &format!("{preset}, seed {seed}, 10 Gyr: drift"),
            readout(&runner, "energy-drift"),
            -0.01..0.01,
        );
    }
}

macro_rules! long {
    ($($name:ident: $run:ident($argument:expr);)*) => {
        $(fn $name(on: Processor) {
            $run(on, $argument)
        })*
        on_both_engines!(gas_cools_in_a_disc_but_not_in_a_dense_nucleus, $(#[ignore] $name),*);
    };
}

long! {
    long_a_coarse_spiral: spiral_lasts(3000);
    long_the_default_spiral: spiral_lasts(25_000);
    long_whirlpool: encounter_lasts("whirlpool");
    long_antennae: encounter_lasts("antennae");
    long_andromeda: encounter_lasts("andromeda");
    long_head_on: encounter_lasts("head-on");
    long_retrograde: encounter_lasts("retrograde");
    long_minor_merger: encounter_lasts("minor-merger");
    long_group: encounter_lasts("group");
}

#[test]
#[ignore]
fn long_a_fine_spiral() {
    spiral_lasts(Processor::Gpu, 200_000);
}
