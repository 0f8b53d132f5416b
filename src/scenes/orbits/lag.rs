//! The pace achieved while the run is behind. Steps may then be seconds apart, so counting them cannot tell it.

/// Seconds.
const WINDOW: f64 = 0.5;

#[derive(Default)]
pub struct Lag {
    /// The wall's time and the run's, when this window began.
    since: Option<[f64; 2]>,
    /// The run's time for each second, over the last window.
    pub pace: Option<f64>,
}

impl Lag {
    pub fn follow(&mut self, is_behind: bool, now: f64, time: f64) {
        if !is_behind {
            return *self = Self::default();
        }
        let [then, from] = *self.since.get_or_insert([now, time]);
        if now - then >= WINDOW {
            *self = Self { since: Some([now, time]), pace: Some((time - from).abs() / (now - then)) };
        }
    }
}
