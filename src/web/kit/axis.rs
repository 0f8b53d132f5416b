//! One axis of a chart, widened to round figures.

use freefall_model::settings::number::{round_step, trimmed};

#[derive(Clone, Copy)]
pub struct Axis {
    first: f64,
    step: f64,
    intervals: u32,
}

impl Axis {
    pub fn covering(values: impl Iterator<Item = f64>, least_span: f64) -> Self {
        let (low, high) =
            values.fold((0.0, 0.0), |(low, high): (f64, f64), value| (low.min(value), high.max(value)));
        let step = round_step((high - low).max(least_span) / 4.0);
        let first = (low / step).floor() * step;
        Self { first, step, intervals: (((high - first) / step).ceil() as u32).max(2) }
    }

    pub fn fraction(&self, value: f64) -> f64 {
        (value - self.first) / (self.step * f64::from(self.intervals))
    }

    pub fn value(&self, fraction: f64) -> f64 {
        self.first + fraction * self.step * f64::from(self.intervals)
    }

    /// Each tick's fraction along the axis, and its label.
    pub fn ticks(self) -> impl Iterator<Item = (f64, String)> {
        let label = move |tick| trimmed(((self.first / self.step).round() + f64::from(tick)) * self.step);
        (0..=self.intervals).map(move |tick| (f64::from(tick) / f64::from(self.intervals), label(tick)))
    }
}
