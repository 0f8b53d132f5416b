//! Workers make the same bodies as the page itself would.

use freefall::host::Host;
use freefall::runner::Runner;
use freefall_model::scenes::galaxy::models::{Blueprint, InitialConditions, slice};

use super::galaxy;
use crate::support::{host_for, settings};

#[test]
fn workers_share_the_seeding_and_change_no_body() {
    // Three slices, of which the last is short. The halo was turned down after the start.
    let settings = settings("preset=antennae&bodies=270001&seed=4&halo-speed=0&built-with=halo-speed:150");
    let mut runner = Runner::start(&Host { cores: 2, ..host_for(&settings) }, &settings);
    let mut calls = 0;
    while runner.scene.prepare().unwrap() < 0.95 {
        calls += 1;
    }
    assert!(calls < 20, "one thread takes 132 calls");

    let initial = InitialConditions::of(&settings);
    let bodies = &galaxy(&mut runner).gpu_simulation().bodies;
    let (positions, velocities, lives) =
        (bodies.positions.read(), bodies.velocities.read(), bodies.lives.read());
    let seeded: [&[u32]; 3] =
        [bytemuck::cast_slice(&positions), bytemuck::cast_slice(&velocities), bytemuck::cast_slice(&lives)];
    assert!(seeded.concat() == slice::pack((0..initial.count).map(initial.body)));
}

/// The browser's test hands it to the real worker. `UPDATE_DOCS=1 cargo test --test sim blueprint` rewrites it.
#[test]
fn the_blueprint_for_the_browsers_test_is_current() {
    let path = "tests/browser/antennae.blueprint";
    let current = Blueprint::of(&settings("v=1&preset=antennae&bodies=48&seed=1")).encode();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, &current).unwrap();
    }
    let [kept, made] = [std::fs::read(path).unwrap(), current].map(|bytes| slice::build(&bytes, 0));
    // Another system's mathematics may round the orbit otherwise.
    let is_close = |(kept, made): (&u32, &u32)| {
        kept == made || (f32::from_bits(*kept) / f32::from_bits(*made) - 1.0).abs() < 1e-5
    };
    assert!(kept.len() == made.len() && kept.iter().zip(&made).all(is_close));
}
