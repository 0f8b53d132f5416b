//! A Taylor series of the depth, which is minus the potential, about a node's centre.
//!
//! Softened gravity is not harmonic, so every Cartesian term is kept. Lengths are in a unit near the node's
//! radius, so that no power overflows. The loops over terms are unrolled by `seq!`, which makes every index a
//! constant.

#![expect(clippy::identity_op, reason = "`seq!` counts from a literal 0")]

use glam::Vec4;
use seq_macro::seq;
use wide::f32x4;

use super::quad::Quad;
use super::sources::Quadrupoles;

/// The highest derivative of a source's monopole. Its quadrupole has two fewer.
pub const ORDER: usize = 5;
const TERMS: usize = terms_below(ORDER + 1);
// `seq!` takes only literals.
const _: () = assert!(ORDER == 5 && TERMS == 56);

/// How many terms are of a lower order.
const fn terms_below(order: usize) -> usize {
    order * (order + 1) * (order + 2) / 6
}

/// Where the term in xᵃ yᵇ zᶜ stands.
const fn index([a, b, c]: [usize; 3]) -> usize {
    terms_below(a + b + c) + (b + c) * (b + c + 1) / 2 + c
}

#[derive(Clone, Copy)]
struct Term {
    powers: [usize; 3],
    order: usize,
    /// An axis whose power is not zero, and the terms with one and with two less of it.
    axis: usize,
    lower: [usize; 2],
}

const TERM: [Term; TERMS] = {
    let mut terms = [Term { powers: [0; 3], order: 0, axis: 0, lower: [0; 2] }; TERMS];
    let (side, mut corner) = (ORDER + 1, 1);
    while corner < side.pow(3) {
        let powers @ [a, b, c] = [corner % side, corner / side % side, corner / side / side];
        if a + b + c <= ORDER {
            // A power of 1 has nothing two below it, which saves a product.
            let axis = match powers {
                [1, _, _] => 0,
                [_, 1, _] => 1,
                [_, _, 1] | [0, 0, _] => 2,
                [0, _, _] => 1,
                _ => 0,
            };
            let [mut once, mut twice] = [powers; 2];
            (once[axis], twice[axis]) = (powers[axis] - 1, powers[axis].saturating_sub(2));
            terms[index(powers)] =
                Term { powers, order: a + b + c, axis, lower: [index(once), index(twice)] };
        }
        corner += 1;
    }
    terms
};

/// Where the product of two terms stands. One past the series' order is never read, and gives the last.
const fn product(one: usize, other: usize) -> usize {
    let ([a, b, c], [d, e, f]) = (TERM[one].powers, TERM[other].powers);
    let product = index([a + d, b + e, c + f]);
    if product < TERMS { product } else { TERMS - 1 }
}

/// Repeats `$body` for each term below `$end`, in order, with `$k` a constant.
macro_rules! for_terms {
    ($k:ident < $end:expr, $body:block) => {
        seq!(N in 0..56 {{
            const $k: usize = N;
            if const { N < $end } $body
        }})
    };
}

/// The derivatives of one over the softened distance where that is 1, by the recurrence of McMurchie and
/// Davidson. Each round raises the order by one.
#[inline(always)]
fn derivatives(direction: Quad) -> [f32x4; TERMS] {
    /// (−1)ⁿ (2n − 1)!!
    const RADIAL: [f32; ORDER + 1] = [1.0, -1.0, 3.0, -15.0, 105.0, -945.0];
    let direction = [direction.x, direction.y, direction.z];
    let mut values = [f32x4::ZERO; TERMS];
    seq!(ROUND in 0..=5 {
        let last = values;
        for_terms!(K < terms_below(ROUND + 1), {
            let Term { powers, axis, lower, .. } = const { TERM[K] };
            values[K] = match powers[axis] {
                0 => RADIAL[ORDER - ROUND].into(),
                1 => direction[axis] * last[lower[0]],
                power => direction[axis] * last[lower[0]] + (power - 1) as f32 * last[lower[1]],
            };
        });
    });
    values
}

/// xᵃ yᵇ zᶜ / (a! b! c!) for each term.
#[inline(always)]
fn monomials(offset: Quad) -> [f32x4; TERMS] {
    let offset = [offset.x, offset.y, offset.z];
    let mut values = [f32x4::ONE; TERMS];
    for_terms!(K < TERMS, {
        let Term { powers, order, axis, lower } = const { TERM[K] };
        if order > 0 {
            values[K] = values[lower[0]] * (offset[axis] * (1.0 / powers[axis] as f32));
        }
    });
    values
}

pub struct Series {
    centre: Vec4,
    unit: f32,
    /// Each derivative of order n, times unitⁿ⁻¹.
    terms: [f32; TERMS],
}

impl Series {
    pub fn zero(centre: Vec4, unit: f32) -> Self {
        Self { centre, unit, terms: [0.0; TERMS] }
    }

    /// Kept out of line, as are the next two, so that the recursive walk has small stack frames.
    #[inline(never)]
    pub fn add(&mut self, sources: impl Iterator<Item = Quadrupoles>, softening_squared: f32) {
        let mut sums = [f32x4::ZERO; TERMS];
        let (centre, inverse_unit) = (Quad::splat(self.centre), self.unit.recip());
        for Quadrupoles { centre: source, mass, spread, skew, .. } in sources {
            let offset = centre - source;
            let inverse = offset.inverse_length(softening_squared.into());
            let slopes = derivatives(offset * inverse);
            let mut weights = [mass * inverse * inverse_unit; ORDER + 1];
            for order in 0..ORDER {
                weights[order + 1] = weights[order] * (self.unit * inverse);
            }
            let third = inverse * inverse * (1.0 / 3.0);
            let (spread, skew) = (spread * (0.5 * third), skew * third);
            // In the order of the terms of order 2.
            let moments = [spread.x, skew.x, skew.z, spread.y, skew.y, spread.z];
            for_terms!(K < TERMS, {
                let mut slope = slopes[K];
                if const { TERM[K].order + 2 <= ORDER } {
                    seq!(M in 0..6 {
                        slope += moments[M] * slopes[const { product(K, terms_below(2) + M) }];
                    });
                }
                sums[K] += weights[const { TERM[K].order }] * slope;
            });
        }
        for (term, sum) in self.terms.iter_mut().zip(sums) {
            *term += sum.reduce_add();
        }
    }

    /// The same series about another centre and in another unit.
    #[inline(never)]
    pub fn moved(&self, centre: Vec4, unit: f32) -> Self {
        let (mut terms, shift) = (self.terms, (centre - self.centre) / self.unit);
        // Along one axis at a time. Each term takes only from later ones, which are still as they were.
        seq!(AXIS in 0..3 {
            for_terms!(K < TERMS, {
                let mut gain = 0.0;
                for times in (1..=ORDER - const { TERM[K].order }).rev() {
                    let mut powers = const { TERM[K].powers };
                    powers[AXIS] += times;
                    gain = (gain + terms[index(powers)]) * (shift[AXIS] * (1.0 / times as f32));
                }
                terms[K] += gain;
            });
        });
        let mut scale = self.unit / unit;
        for order in 0..=ORDER {
            terms[terms_below(order)..terms_below(order + 1)].iter_mut().for_each(|term| *term *= scale);
            scale *= unit / self.unit;
        }
        Self { centre, unit, terms }
    }

    /// The acceleration and potential at four places.
    #[inline(never)]
    pub fn fields(&self, places: [Vec4; 4]) -> [Vec4; 4] {
        let offset = (Quad::transpose(places).0 - Quad::splat(self.centre)) * f32x4::splat(self.unit.recip());
        let monomials = monomials(offset);
        let mut field = [f32x4::ZERO; 4];
        for_terms!(K < TERMS, {
            field[3] -= self.terms[K] * monomials[K];
            if const { TERM[K].order < ORDER } {
                seq!(AXIS in 0..3 {
                    field[AXIS] += self.terms[const { product(K, 1 + AXIS) }] * monomials[K];
                });
            }
        });
        field[3] *= f32x4::splat(self.unit);
        bytemuck::cast(f32x4::transpose(field))
    }
}
