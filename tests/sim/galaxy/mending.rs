//! The tree stays even whatever the bodies do, with a shape that never saw them do it.

use freefall::runner::Runner;
use freefall_model::scenes::galaxy::body::Body;
use freefall_tree::Layout;
use glam::DVec3;
use rand::RngExt;

use super::forces::check_accuracy;
use super::{bodies, galaxy, start_with_swaps};
use crate::support::{check, run, seeded};

const PLUMMER: &str = "preset=plummer&bodies=12000";

/// Over the mean cell's count.
fn fullest_cell(runner: &mut Runner) -> f64 {
    let (shape, _, sorted) = galaxy(runner).gpu_simulation().solver.tree().unwrap().sorting();
    let (shape, sorted) = (shape.read(), sorted.read());
    let layout = Layout::for_bodies(sorted.len() as u32);
    let mut counts = vec![0; layout.cells as usize];
    sorted.iter().for_each(|body| counts[layout.cell_of(&shape, body.to_array()) as usize] += 1);
    f64::from(counts.into_iter().max().unwrap() * layout.cells) / sorted.len() as f64
}

fn change(runner: &mut Runner, change: impl Fn(usize, Body) -> Body) {
    let changed: Vec<_> = bodies(runner).into_iter().enumerate().map(|(id, body)| change(id, body)).collect();
    galaxy(runner).gpu_simulation().bodies.write(0, &changed);
}

fn stays_even(what: &str, runner: &mut Runner, steps: u32) {
    let after_a_step = |_| {
        runner.step();
        fullest_cell(runner)
    };
    check(&format!("{what}: fullest cell"), (0..steps).map(after_a_step).fold(0.0, f64::max), 1.0..2.0);
    check_accuracy(what, runner);
}

#[test]
fn cells_follow_a_cluster_that_moves_a_fifth_of_its_radius_each_step() {
    let mut runner = start_with_swaps(PLUMMER, 0);
    change(&mut runner, |_, body| Body { velocity: body.velocity + DVec3::new(12.0, -16.0, 0.0), ..body });
    stays_even("moving", &mut runner, 15);
}

#[test]
fn cells_follow_a_collapse() {
    stays_even("collapsing", &mut start_with_swaps("preset=collapse&bodies=6000&dt=0.1", 0), 33);
}

#[test]
fn cells_find_a_clump_that_is_thrown_in_and_a_control_without_mending_does_not() {
    let thrown_in = |is_mended: bool| {
        let mut runner = start_with_swaps(PLUMMER, 0);
        let clump = |body: Body| Body { position: 0.1 * body.position + DVec3::splat(4.0), ..body };
        change(&mut runner, |id, body| if id % 2 == 0 { clump(body) } else { body });
        if is_mended {
            run(&mut runner, 2);
        } else {
            // Turning a knob measures the bodies, which sorts them but moves no plane.
            super::turn(&mut runner, "softening=0.02");
            super::turn(&mut runner, "softening=0.01");
        }
        fullest_cell(&mut runner)
    };
    check("fullest cell after two steps", thrown_in(true), ..2.0);
    check("the same in the control", thrown_in(false), 8.0..);
}

#[test]
fn every_built_shape_is_sound_and_none_with_another_count_or_link() {
    let random = &mut seeded(5);
    for bodies in [1, 600, 4097, 30_000, 200_000] {
        let layout = Layout::for_bodies(bodies);
        // Spread over many powers of ten, which gives the deepest forks.
        let coordinate = |_| random.random_range(-30f32..30.0).exp2();
        let sample: Vec<_> = (0..4 * Layout::sample_size(bodies)).map(coordinate).collect();
        let shape = freefall_tree::build(bytemuck::cast_slice(&sample), layout.cells);
        assert!(freefall_tree::is_sound(&shape, layout), "{bodies} bodies");
        let counts = (0..layout.cells - 1).flat_map(|fork| [4 * fork + 1, 4 * fork + 2]);
        for word in counts.chain(layout.branches_at()..layout.words()) {
            let mut forged = shape.clone();
            forged[word as usize] ^= 1 << random.random_range(0..32);
            assert!(!freefall_tree::is_sound(&forged, layout), "{bodies} bodies, word {word}");
        }
    }
}
