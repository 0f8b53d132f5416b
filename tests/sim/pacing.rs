//! The clock and the governor, on simulated screens and GPUs.

use std::collections::VecDeque;

use freefall::scenes::galaxy::Galaxy;
use freefall_model::governor::Governor;

use crate::support::start;

#[test]
fn a_run_takes_the_same_steps_at_30_60_and_144_hz() {
    let [slow, usual, fast] = [30, 60, 144].map(|hertz| {
        let mut runner = start("bodies=600&solver=tree");
        for frame in 0..=hertz {
            runner.advance(f64::from(frame) / f64::from(hertz), 8);
        }
        (runner.steps(), runner.scene_as::<Galaxy>().unwrap().simulation.snapshot().bodies)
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

/// Runs the page's loop for 20 s. A frame costs `pixel_ms` at full quality, and `step_ms` a step.
fn govern(hertz: f64, pixel_ms: f64, step_ms: f64, report_delay: f64) -> Governor {
    let (mut governor, mut reports) = (Governor::new(report_delay), VecDeque::new());
    let mut busy_until: f64 = 0.0;
    for refresh in 0..(20.0 * hertz) as u32 {
        let now = f64::from(refresh) / hertz;
        while reports.pop_front_if(|due| *due <= now).is_some() {
            governor.frames_finished(1);
        }
        governor.refresh(now, 60.0);
        if governor.has_room() {
            let steps = governor.most_steps().min((60.0 / hertz).ceil() as u32);
            busy_until = busy_until.max(now)
                + (pixel_ms * f64::from(governor.pixel_scale()).powi(2) + step_ms * f64::from(steps))
                    / 1000.0;
            reports.push_back(busy_until + report_delay);
            governor.frame_sent(steps);
        }
    }
    governor
}

#[test]
fn neither_late_reports_nor_a_30_hz_screen_count_as_overload() {
    for (hertz, report_delay) in [(60.0, 0.1), (30.0, 0.0)] {
        let governor = govern(hertz, 3.0, 1.0, report_delay);
        assert!(
            governor.is_at_ease() && governor.fps() > 0.95 * hertz && governor.steps_per_second() > 57.0,
            "{hertz} Hz"
        );
    }
}

#[test]
fn pixels_give_way_before_speed() {
    let governor = govern(60.0, 40.0, 1.0, 0.0);
    assert!(governor.pixel_scale() < 1.0 && !governor.is_exhausted());
}

#[test]
fn when_steps_are_the_cost_the_picture_stays_sharp_and_fewer_bodies_are_called_for() {
    let governor = govern(60.0, 2.0, 100.0, 0.0);
    assert!(governor.pixel_scale() == 1.0 && governor.most_steps() == 1 && governor.is_exhausted());
}
