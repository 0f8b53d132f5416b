//! A sample of arithmetic, by which a page judges how much its CPU can carry.

use std::hint::black_box;

const BODIES: usize = 128;
/// What a GPU would have to do, in the time that a solver's core takes over [`work`], to carry as many bodies or
/// particles. The solvers have SIMD and make do with fewer operations, so it is far more than `work` does.
pub const FLOPS_WORTH: f64 = 170.0 * (BODIES * BODIES) as f64;

/// All pairs of a few bodies on a line, without SIMD.
pub fn work() {
    let places: [f32; BODIES] = black_box(std::array::from_fn(|index| index as f32));
    for own in places {
        let pull = |other: &f32| {
            let squared = (other - own) * (other - own) + 1.0;
            (other - own) / (squared * squared.sqrt())
        };
        black_box(places.iter().map(pull).sum::<f32>());
    }
}
