//! Sums that keep what rounding would lose (Knuth's two-sum).

use std::ops::{Add, Sub};

#[derive(Clone, Copy, Default)]
pub struct Sum<T> {
    pub rounded: T,
    pub remainder: T,
}

impl<T: Copy + Default + Add<Output = T> + Sub<Output = T>> Sum<T> {
    pub fn new(value: T) -> Self {
        Self { rounded: value, remainder: T::default() }
    }

    pub fn add(&mut self, term: T) {
        let (sum, lost) = two_sum(self.rounded, term);
        (self.rounded, self.remainder) = two_sum(sum, lost + self.remainder);
    }

    pub fn plus(&self, term: T) -> T {
        self.rounded + (self.remainder + term)
    }
}

fn two_sum<T: Copy + Add<Output = T> + Sub<Output = T>>(a: T, b: T) -> (T, T) {
    let sum = a + b;
    let taken = sum - a;
    (sum, (a - (sum - taken)) + (b - taken))
}
