//! The numbers of Everhart's (1985) method, of order 15.
//!
//! Over a step, the acceleration is a polynomial in the fraction h of the step that has passed:
//! a(h) = a(0) + g₀ h + g₁ h (h − h₁) + g₂ h (h − h₁)(h − h₂) + …, fitted at the Gauss-Radau nodes hᵢ.

use std::array::from_fn;
use std::sync::LazyLock;

pub const TERMS: usize = 7;
/// A weight for each of the g.
pub type Weights = [f64; TERMS];

/// The first is the step's start.
pub const NODES: [f64; TERMS + 1] = [
    0.0,
    0.056_262_560_536_922_15,
    0.180_240_691_736_892_36,
    0.352_624_717_113_169_6,
    0.547_153_626_330_555_4,
    0.734_210_177_215_410_6,
    0.885_320_946_839_095_8,
    0.977_520_613_561_287_5,
];

/// The terms of the polynomial at h.
pub fn terms_at(h: f64) -> Weights {
    let mut product = 1.0;
    from_fn(|term| {
        product *= h - NODES[term];
        product
    })
}

/// The terms' integrals up to h, once and twice.
#[derive(Clone, Copy)]
pub struct Integrals {
    pub h: f64,
    pub velocity: Weights,
    pub position: Weights,
}

pub struct Tables {
    /// For each power of h from the first, its share in each term.
    powers: [Weights; TERMS],
    /// For each node after the start, one over its distance from each earlier node.
    pub inverse_gaps: [Weights; TERMS],
    pub at_nodes: [Integrals; TERMS],
    pub at_end: Integrals,
}

pub static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let mut powers = [[0.0; TERMS]; TERMS];
    powers[0][0] = 1.0;
    for term in 1..TERMS {
        for power in 0..=term {
            let raised = if power > 0 { powers[power - 1][term - 1] } else { 0.0 };
            powers[power][term] = raised - NODES[term] * powers[power][term - 1];
        }
    }
    Tables {
        powers,
        inverse_gaps: from_fn(|node| from_fn(|earlier| (NODES[node + 1] - NODES[earlier]).recip())),
        at_nodes: from_fn(|node| integrate(&powers, NODES[node + 1])),
        at_end: integrate(&powers, 1.0),
    }
});

impl Tables {
    pub fn at(&self, h: f64) -> Integrals {
        integrate(&self.powers, h)
    }
}

fn integrate(powers: &[Weights; TERMS], h: f64) -> Integrals {
    let (mut integrals, mut raised) = (Integrals { h, velocity: [0.0; TERMS], position: [0.0; TERMS] }, h);
    for (power, shares) in (1..).map(f64::from).zip(powers) {
        raised *= h;
        let once = raised / (power + 1.0);
        let twice = once * h / (power + 2.0);
        for (term, share) in shares.iter().enumerate() {
            integrals.velocity[term] += share * once;
            integrals.position[term] += share * twice;
        }
    }
    integrals
}
