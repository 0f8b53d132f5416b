//! Times a picture that moves smoothly between a solver's states, although those come at uneven times.

/// A picture sets out for each state on a way that lasts two of the usual waits. So the next state normally
/// takes over half way, and one that is late causes no halt.
const WAITS_PER_WAY: f32 = 2.0;
/// The latest wait's share in the usual one.
const LEARNING_RATE: f32 = 0.3;
/// Seconds.
const FIRST_WAIT: f32 = 1.0 / 30.0;

/// Seconds of drawing.
pub struct Cadence {
    waited: f32,
    usual_wait: f32,
}

impl Default for Cadence {
    fn default() -> Self {
        Self { waited: 0.0, usual_wait: FIRST_WAIT }
    }
}

impl Cadence {
    pub fn pass(&mut self, elapsed: f32) {
        self.waited += elapsed;
    }

    /// For each later state. Returns how long the way to it should last.
    pub fn arrive(&mut self) -> f32 {
        self.usual_wait += LEARNING_RATE * (std::mem::take(&mut self.waited) - self.usual_wait);
        (WAITS_PER_WAY * self.usual_wait).max(1e-3)
    }
}
