//! The yardstick of scripts/bench-cpu: gravity between all pairs, four bodies to a vector, with a square root
//! and a division.

use std::arch::wasm32::*;
use std::hint::black_box;

const BODIES: usize = 2048;

/// Returns how many pairs it summed.
#[unsafe(no_mangle)]
pub extern "C" fn sum_pairs() -> u32 {
    let body = |index: usize| [index % 13, index % 17, index % 19, 1].map(|value| value as f32);
    let bodies: Vec<[f32; 4]> = black_box((0..BODIES).map(body).collect());
    for [a, b, c, d] in bodies.as_chunks().0 {
        let own = [0, 1, 2].map(|axis| f32x4(a[axis], b[axis], c[axis], d[axis]));
        let mut pull = [f32x4_splat(0.0); 3];
        for other in &bodies {
            let gap = [0, 1, 2].map(|axis| f32x4_sub(f32x4_splat(other[axis]), own[axis]));
            let squared = gap.iter().fold(f32x4_splat(0.01), |sum, &part| f32x4_add(sum, f32x4_mul(part, part)));
            let strength = f32x4_div(f32x4_splat(other[3]), f32x4_mul(squared, f32x4_sqrt(squared)));
            pull = [0, 1, 2].map(|axis| f32x4_add(pull[axis], f32x4_mul(strength, gap[axis])));
        }
        black_box(pull);
    }
    (BODIES * BODIES) as u32
}
