//! The score, and its hold on the game's clock.

use freefall_model::scenes::dash::music::{Conductor, Voice};
use freefall_model::scenes::dash::theme::THEMES;

#[test]
fn every_tune_fills_its_bars_and_kicks_on_each_beat() {
    for tune in THEMES.iter().map(|theme| &theme.tune) {
        assert_eq!((tune.bass.len(), tune.melody.replace(' ', "").len()), (16, 64));
        for sixteenth in 0..400 {
            let has_kick = tune.notes(sixteenth).iter().any(|note| note.voice == Voice::Kick);
            assert_eq!(has_kick, sixteenth % 4 == 0);
        }
    }
}

#[test]
fn notes_are_heard_on_their_ticks_through_drift_and_a_stall() {
    const LATENCY: f64 = 0.05;
    // The audio clock runs 1% fast, and the game loses half a second at tick 1200.
    let audio_time = |tick: u32| 7.0 + 1.01 * f64::from(tick) / 120.0 + if tick > 1200 { 0.5 } else { 0.0 };
    let (mut conductor, mut played) = (Conductor::default(), Vec::new());
    for tick in (600..3000).step_by(2) {
        while let Some((sixteenth, at)) = conductor.next(tick, 120.0, audio_time(tick), LATENCY) {
            let was_sent_before_stall = tick <= 1200 && sixteenth * 15 > 1200;
            assert!(was_sent_before_stall || (at + LATENCY - audio_time(sixteenth * 15)).abs() < 0.051);
            played.push(sixteenth);
        }
    }
    assert!(played.len() >= 160 && played.iter().copied().eq((40..).take(played.len())));
}
