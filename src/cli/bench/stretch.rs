//! The slowest stretch of consecutive steps, which a mean hides.

use std::collections::VecDeque;

/// Steps. A shorter run is one stretch.
pub const LENGTH: usize = 100;

#[derive(Default)]
pub struct Stretches {
    latest: VecDeque<f64>,
    /// Of a step in the slowest stretch so far.
    pub worst_ms: f64,
}

impl Stretches {
    /// Returns whether the slowest stretch so far ends with this step.
    pub fn add(&mut self, step_ms: f64) -> bool {
        self.latest.push_back(step_ms);
        let is_first = self.latest.len() <= LENGTH;
        if !is_first {
            self.latest.pop_front();
        }
        let mean = self.latest.iter().sum::<f64>() / self.latest.len() as f64;
        let is_worst = is_first || mean > self.worst_ms;
        if is_worst {
            self.worst_ms = mean;
        }
        is_worst
    }
}

#[test]
fn a_slow_stretch_is_found_wherever_it_lies() {
    for start in [0, 37, 400] {
        let (mut stretches, mut end) = (Stretches::default(), 0);
        for step in 0..500 {
            if stretches.add(if (start..start + LENGTH).contains(&step) { 9.0 } else { 1.0 }) {
                end = step + 1;
            }
        }
        assert_eq!((stretches.worst_ms, end), (9.0, start + LENGTH));
    }
}

#[test]
fn one_slow_step_is_averaged_over_its_stretch() {
    let mut stretches = Stretches::default();
    for step in 0..300 {
        stretches.add(if step == 0 { 101.0 } else { 1.0 });
    }
    assert_eq!(stretches.worst_ms, 2.0);
}
