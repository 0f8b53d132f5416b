//! Turns frames of any length into steps of one fixed length.

/// A longer frame is a stall, and the time beyond this is not made up. Seconds.
const LONGEST_FRAME: f64 = 0.1;
/// Keeps rounding from deciding whether a step that ends exactly on a frame is due. Steps.
const TOLERANCE: f64 = 1e-6;

#[derive(Default)]
pub struct Clock {
    /// Steps that are due and not yet taken, with the fraction of the next one.
    backlog: f64,
}

impl Clock {
    /// Lets `elapsed` seconds pass at `rate` steps a second. Whole steps beyond `most` are
    /// dropped, so a slow device runs slower instead of falling ever further behind.
    pub fn advance(&mut self, elapsed: f64, rate: f64, most: u32) {
        self.backlog += elapsed.clamp(0.0, LONGEST_FRAME) * rate;
        self.backlog -= ((self.backlog + TOLERANCE).floor() - f64::from(most)).max(0.0);
    }

    /// Takes a step, if one is due.
    pub fn take_step(&mut self) -> bool {
        let due = self.backlog + TOLERANCE >= 1.0;
        if due {
            self.backlog -= 1.0;
        }
        due
    }

    /// How many steps have passed since the end of the last one taken.
    pub fn backlog(&self) -> f64 {
        self.backlog
    }
}
