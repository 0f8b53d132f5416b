//! A run depends on when the button was pressed, and never on when frames were drawn.

use freefall_model::scenes::dash::game::State;

use super::*;
use crate::support::seeded;

/// Plays the classic level's taps, each somewhere inside its tick, through frames of the given
/// lengths. Returns the taps that the game took, if it was won.
fn taps_taken(mut frame_length: impl FnMut() -> f64, keep_timestamps: bool) -> Option<String> {
    const OPENED: f64 = 1234.5;
    let mut random = seeded(3);
    let moment = |tick: u32| OPENED + (f64::from(tick) + random.random_range(0.01..0.99)) / 120.0;
    let moments: Vec<_> = presses(CLASSIC_WIN).0.iter().map(|press| press.down).map(moment).collect();
    let mut moments = moments.into_iter().peekable();
    let (mut runner, mut now) = (start_classic(), OPENED);
    while now < OPENED + 24.0 {
        while let Some(moment) = moments.next_if(|moment| *moment <= now) {
            let time = if keep_timestamps { moment } else { now };
            runner.input(time, press(1, Vec2::ZERO));
            runner.input(time, Input::Release { pointer: 1 });
        }
        runner.advance(now, 30);
        now += frame_length();
    }
    let game = &dash(&mut runner).game;
    (game.state == State::Complete && game.attempt == 1).then(|| game.record.ghost.to_string())
}

#[test]
fn the_run_is_the_same_at_any_frame_rate() {
    for hertz in [30.0, 60.0, 120.0, 144.0] {
        assert_eq!(taps_taken(|| 1.0 / hertz, true).as_deref(), Some(CLASSIC_WIN), "{hertz} Hz");
    }
}

#[test]
fn the_run_is_the_same_with_uneven_frames() {
    for mut random in (0..20).map(seeded) {
        assert_eq!(taps_taken(|| random.random_range(0.001..0.1), true).as_deref(), Some(CLASSIC_WIN));
    }
}

#[test]
fn control_input_on_frame_boundaries_changes_the_run() {
    assert_ne!(taps_taken(|| 1.0 / 30.0, false).as_deref(), Some(CLASSIC_WIN));
}

#[test]
fn two_presses_within_one_tick_both_count() {
    let mut runner = start_classic();
    tap(&mut runner);
    tap(&mut runner);
    play(&mut runner, "", 200);
    assert_eq!(dash(&mut runner).game.record.ghost.to_string(), "0,1");
}

#[test]
fn the_button_is_held_until_the_last_finger_lifts() {
    let mut runner = start_classic();
    for input in [
        press(1, Vec2::ZERO),
        press(2, Vec2::ZERO),
        Input::Release { pointer: 1 },
        Input::Release { pointer: 2 },
    ] {
        runner.scene.input(&input);
        play(&mut runner, "", 10);
    }
    play(&mut runner, "", 200);
    assert_eq!(dash(&mut runner).game.record.ghost.to_string(), "0-10,10-30");
}
