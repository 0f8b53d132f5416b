//! The clock and the pacer, on simulated screens and GPUs.

mod frames;

use freefall::scenes::galaxy::Galaxy;

use crate::support::start;

#[test]
fn a_run_takes_the_same_steps_at_30_60_and_144_hz() {
    let [slow, usual, fast] = [30, 60, 144].map(|hertz| {
        let mut runner = start("bodies=600&solver=tree");
        for frame in 0..=hertz {
            runner.advance(f64::from(frame) / f64::from(hertz), 8);
        }
        (runner.steps(), runner.scene_as::<Galaxy>().unwrap().snapshot().bodies)
    });
    assert_eq!(usual.0, 60);
    assert!(slow == usual && fast == usual);
}

#[test]
fn a_stall_is_not_made_up() {
    let mut runner = start("preset=figure-eight");
    runner.advance(0.0, 100);
    assert_eq!((runner.advance(30.0, 100), runner.advance(30.1, 2)), (6, 2));
}
