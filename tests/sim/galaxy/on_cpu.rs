//! The scene over the CPU's solver: files between the engines, a solver that answers late, and the playback.

use freefall::host::{Host, Solvers};
use freefall::native;
use freefall::render::PixelFrame;
use freefall::runner::Runner;
use freefall::scenes::code_of;
use freefall_model::checkpoint::{Checkpoint, file};
use freefall_model::engine::Processor;
use freefall_model::engine::Processor::{Cpu, Gpu};
use freefall_model::scenes::galaxy::body::Body;
use freefall_model::scenes::galaxy::saved;
use glam::{DVec3, UVec2};

use super::{bodies, galaxy, start_table, turn};
use crate::checkpoints::read;
use crate::support::{check, gpu_of, host_on, readout, ready, run, settings, start, start_on};

const MERGER: &str = "preset=antennae&bodies=1500&gas=0.3&solver=tree";

fn checkpoint(runner: &mut Runner) -> Checkpoint {
    let gpu = gpu_of(runner);
    native::checkpoint(runner, gpu.as_ref()).unwrap()
}

/// The same run on `processor`, by way of a `.freefall` file.
pub fn moved_to(processor: Processor, runner: &mut Runner) -> Runner {
    let saved = read(&file::pieces(&checkpoint(runner)).collect::<Vec<_>>().concat()).unwrap();
    ready(Runner::resume(code_of(&saved.settings, processor), &host_on(processor), &saved).unwrap())
}

#[test]
fn a_file_moves_between_the_engines_and_the_run_goes_on() {
    for (first, second) in [(Cpu, Gpu), (Gpu, Cpu)] {
        let mut stayed = start_on(first, MERGER);
        run(&mut stayed, 7);
        let mut moved = moved_to(second, &mut stayed);
        let start = bodies(&mut stayed);
        assert!(bodies(&mut moved) == start && moved.steps() == 7);
        let tags =
            |runner: &mut Runner| Vec::from_iter(checkpoint(runner).sections.iter().map(|(tag, _)| *tag));
        assert_eq!(tags(&mut moved), tags(&mut stayed));

        [&mut stayed, &mut moved].into_iter().for_each(|runner| run(runner, 4));
        let (expected, found) = (bodies(&mut stayed), bodies(&mut moved));
        let distance = |others: &[Body]| -> f64 {
            let pairs = expected.iter().zip(others);
            pairs.map(|(body, other)| body.position.distance(other.position)).sum()
        };
        check("parting / way travelled", distance(&found) / distance(&start), ..2e-3);
        check("drift after the move", readout(&moved, "energy-drift").abs(), ..1e-3);
    }
}

#[test]
fn a_file_with_only_part_of_a_tree_is_refused() {
    let mut saved = checkpoint(&mut start_on(Cpu, MERGER));
    saved.sections.iter_mut().find(|(tag, _)| *tag == saved::SHAPE).unwrap().1 = vec![0; 4];
    let refusal = code_of(&saved.settings, Gpu).check(&saved).unwrap_err();
    assert!(refusal.starts_with("it is damaged"), "{refusal}");
}

fn start_lagging(link: &str) -> Runner {
    ready(Runner::start(&Host { solvers: Solvers::Lagging, ..host_on(Cpu) }, &settings(link)))
}

#[test]
fn a_checkpoint_holds_all_that_was_asked_for_however_late_the_solver_is() {
    const LINK: &str = "bodies=400&infall=50";
    let [mut prompt, mut late] = [start_on(Cpu, LINK), start_lagging(LINK)];
    for runner in [&mut prompt, &mut late] {
        (0..61).for_each(|_| runner.step());
        turn(runner, "gravity=1.5");
    }
    let mut capture = late.capture().unwrap();
    assert!(capture.poll(), "the solver is not late");
    late.step();
    while capture.poll() {
        late.scene.poll();
    }
    assert!(capture.finish().unwrap() == checkpoint(&mut prompt));
    prompt.step();
    assert!(bodies(&mut late) == bodies(&mut prompt));
    check("work of the knob", readout(&late, "energy-knobs").abs(), 0.05..);
}

#[test]
fn a_slider_does_not_bury_a_busy_solver_in_orders() {
    let mut runner = start_lagging("bodies=100");
    for turns in 1..=20 {
        turn(&mut runner, &format!("softening={}", 0.1 * f64::from(turns)));
    }
    assert!(runner.scene.room() > 0);
    assert_eq!(galaxy(&mut runner).snapshot().softening, 2.0);
}

/// Draws a frame of a page, and gives the followed body's place in it.
fn next_frame(runner: &mut Runner) -> DVec3 {
    let pixels = &mut [[0; 4]];
    let mut frame = PixelFrame { size: UVec2::ONE, pixels, effects: false, blend: 0.5, elapsed: 1.0 / 60.0 };
    runner.scene.draw_pixels(&mut frame);
    runner.scene.poll();
    galaxy(runner).visit.body.unwrap().position
}

#[test]
fn a_planet_is_shown_on_its_circle_at_an_even_speed_between_rare_states() {
    let mut runner = start_table("1 0 0 0 0 0 0\n1e-9 1 0 0 0 1 0", "engine=cpu&dt=0.02&softening=0&star=1");
    let mut places = Vec::new();
    // Each state brings a fifth of a radian, and some are late.
    for frames in [5, 5, 5, 5, 5, 5, 5, 5, 4, 6, 5, 9, 5, 5] {
        (0..10).for_each(|_| runner.step());
        places.extend((0..frames).map(|_| next_frame(&mut runner)));
    }
    let worst_radius = places.iter().map(|place| (place.length() - 1.0).abs()).fold(0.0, f64::max);
    // Straight lines between the states would miss by 5e-3.
    check("worst radius error", worst_radius, ..5e-4);
    let strides: Vec<_> = places[30..].windows(2).map(|pair| pair[0].cross(pair[1]).z / 0.04).collect();
    check("shortest stride / mean", strides.iter().copied().fold(f64::MAX, f64::min), 0.4..);
    check("longest stride / mean", strides.iter().copied().fold(0.0, f64::max), ..1.3);

    runner.scene.refresh();
    assert!(runner.scene.is_animating());
    let last = (0..10).map(|_| next_frame(&mut runner)).fold(DVec3::ZERO, |_, place| place);
    assert!(last == bodies(&mut runner)[1].position && !runner.scene.is_animating());
}

#[test]
fn gas_that_falls_in_is_not_seen_to_fly_to_its_place() {
    let mut runner = start("engine=cpu&bodies=400&infall=100&dt=1");
    run(&mut runner, 59);
    let (mut scout, before) = (moved_to(Cpu, &mut runner), bodies(&mut runner));
    scout.step();
    let after = bodies(&mut scout);
    let leap = |id: &usize| before[*id].position.distance(after[*id].position);
    let id = (0..before.len()).max_by(|one, other| leap(one).total_cmp(&leap(other))).unwrap();
    check("the longest leap, kpc", leap(&id), 5.0..);

    galaxy(&mut runner).follow(Some(id as u32));
    (0..10).for_each(|_| _ = next_frame(&mut runner));
    runner.step();
    check("distance from its new place", next_frame(&mut runner).distance(after[id].position), ..0.5);
}
