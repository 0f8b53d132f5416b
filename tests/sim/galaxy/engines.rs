//! The CPU's solver beside the GPU's, and beside itself.

use freefall_cpu::galaxy::{Galaxy, Order, energy, gas, infall, leapfrog};
use freefall_cpu::{Solver, wire};
use freefall_model::engine::Processor;
use freefall_model::scenes::galaxy::halo::Profile;
use freefall_model::scenes::galaxy::models::{InitialConditions, slice};
use freefall_model::scenes::galaxy::rules::Rules;

use super::{bodies, quantile};
use crate::support::{check, check_constants, readout, run, settings, start_on};

/// Through the first delivery of gas. `booked` are the terms of the ledger that the case brings out.
fn agree(pairs: &str, most_gap: f64, booked: &[&str]) {
    let mut runners = [Processor::Gpu, Processor::Cpu].map(|on| start_on(on, pairs));
    let start = bodies(&mut runners[1]);
    runners.iter_mut().for_each(|runner| run(runner, 60));
    let [gpu, cpu] = runners.each_mut().map(bodies);
    let ids = || 0..start.len();
    let gaps = ids().map(|id| {
        gpu[id].position.distance(cpu[id].position) / gpu[id].position.distance(start[id].position)
    });
    check(&format!("{pairs}: median gap over the distance moved"), quantile(gaps, 0.5), ..most_gap);
    let unlike = ids().filter(|id| gpu[*id].life.kind() != cpu[*id].life.kind()).count();
    check("share of bodies of another kind", unlike as f64 / start.len() as f64, ..2e-3);
    let ratio = |key: &str| readout(&runners[1], key) / readout(&runners[0], key);
    for key in ["kinetic", "potential", "halo-energy"] {
        check(key, ratio(key), 0.999..1.001);
    }
    booked.iter().for_each(|key| check(key, ratio(key), 0.95..1.05));
}

#[test]
fn the_engines_agree_over_a_short_run() {
    agree("preset=group&bodies=600&gas=0&halo=nfw&solver=direct", 1e-5, &["energy-friction"]);
    agree("preset=standard-disc&bodies=3000&solver=tree", 1e-3, &[]);
    let booked = ["energy-cooling", "energy-infall", "mass-infall", "stars-formed"];
    agree("preset=spiral&bodies=1200&gas=0.8&infall=30&dt=0.2&solver=direct", 1e-3, &booked);
}

fn state_after_60_steps(pairs: &str) -> Vec<u8> {
    let settings = settings(pairs);
    let initial = InitialConditions::of(&settings);
    let mut galaxy = Galaxy::new(&Rules::of(&settings), &initial);
    galaxy.bodies.write_packed(0, &slice::pack((0..initial.count).map(&initial.body)));
    galaxy.obey(&Order::Open);
    (0..60).for_each(|_| galaxy.obey(&Order::Step));
    wire::encode(&galaxy)
}

#[test]
fn any_number_of_threads_gives_the_same_bits() {
    for pairs in ["preset=spiral&bodies=8000", "preset=group&bodies=4200&gas=0", "bodies=600&solver=direct"] {
        let [alone, shared] = [1, 5].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| state_after_60_steps(pairs))
        });
        assert!(alone == shared, "{pairs}");
    }
}

#[test]
fn the_engines_have_the_same_constants() {
    macro_rules! named {
        ($module:ident: $($name:ident),*) => { [$((stringify!($name), $module::$name as f64)),*] };
    }
    check_constants("galaxy/energy", &named!(energy: CORE_RADIUS));
    check_constants("galaxy/halo_field", &named!(Profile: EDGE, NFW_PEAK));
    check_constants("galaxy/infall", &named!(infall: INNER, OUTER, HEIGHT, SAMPLED));
    check_constants("galaxy/leapfrog", &[("FARTHEST.x", leapfrog::FARTHEST.into())]);
    check_constants(
        "galaxy/gas",
        &named!(gas: COOLING_TIME, MIXING_TIME, WARM, STIFFNESS, G_OF_DENSITY, OPAQUE),
    );
    check_constants(
        "galaxy/gas",
        &named!(gas: FREE_FALL, CLUMPING, EFFICIENCY, BLAST_SPEED, LIGHTEST_SUPERNOVA),
    );
    for (name, [x, y]) in [
        ("JEANS_MARGIN", gas::JEANS_MARGIN),
        ("FINE_AND_COARSE", gas::FINE_AND_COARSE),
        ("COARSEST_MARGIN", gas::COARSEST_MARGIN),
    ] {
        check_constants("galaxy/gas", &[(&format!("{name}.x"), x.into()), (&format!("{name}.y"), y.into())]);
    }
}
