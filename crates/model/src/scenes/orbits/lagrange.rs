//! The five places that keep still beside a pair as it turns.

use glam::DVec2;

/// L1 to L5, from the primary, with the partner at (1, 0) and moving towards +y. `share` is the partner's, of their mass.
pub fn points(share: f64) -> [DVec2; 5] {
    let outward = |x: f64| x - share - (1.0 - share) / (x * x.abs()) - share / ((x - 1.0) * (x - 1.0).abs());
    // Between any two poles the force rises through zero once.
    let balance = |mut low: f64, mut high: f64| {
        for _ in 0..48 {
            let middle = low.midpoint(high);
            (low, high) = if outward(middle) > 0.0 { (low, middle) } else { (middle, high) };
        }
        DVec2::X * low
    };
    let height = 0.75f64.sqrt();
    [
        balance(0.0, 1.0),
        balance(1.0, 2.0),
        balance(-2.0, 0.0),
        DVec2::new(0.5, height),
        DVec2::new(0.5, -height),
    ]
}
