//! How a particle moves through a liquid that is not its own.

use freefall_model::scenes::fluid::liquid::LiquidStep;
use wide::f32x4;

use super::batch::Footprint;
use super::constants::{SEPARATION_TIME, SORTING_SPEED};
use super::grid::Node;
use super::lanes::{Vec2x4, at_least, smoothstep, transpose};

/// Below this share of foreign liquid around it, a particle keeps with the flow.
const AT_HOME: f32 = 0.3;

/// The liquid around four particles. A cell deep inside a wall has none, and is left out.
pub struct Surroundings<'a> {
    pub level: f32x4,
    density: f32x4,
    is_wet: f32x4,
    centres: &'a Footprint,
    nodes: &'a [Node],
}

impl<'a> Surroundings<'a> {
    #[inline(always)]
    pub fn new(centres: &'a Footprint, nodes: &'a [Node]) -> Self {
        let [level, density, weight, _] = centres.sample(nodes, |node| node.liquid);
        let (is_wet, scale) = (weight.simd_gt(1e-6), 1.0 / at_least(weight, 1e-6));
        let density = is_wet.select(density * scale, f32x4::ONE);
        Self { level: (level * scale) & is_wet, density, is_wet, centres, nodes }
    }

    fn density_slope(&self) -> Vec2x4 {
        let excess = |point: usize| {
            let liquid = |lane: usize| self.centres.entries(self.nodes, lane)[point].liquid;
            let [_, density, weight, _] = transpose([liquid(0), liquid(1), liquid(2), liquid(3)]);
            (density - self.density * weight) & self.is_wet
        };
        let (diagonal, antidiagonal) = (excess(3) - excess(0), excess(1) - excess(2));
        Vec2x4 { x: diagonal + antidiagonal, y: diagonal - antidiagonal } * 0.5
    }

    /// `density` is the particles' own, and `lift` is what pressure did in this step. `None` if all are at home.
    #[inline(always)]
    pub fn drift(&self, tank: &LiquidStep, density: f32x4, lift: Vec2x4) -> Option<Vec2x4> {
        let excess = density - self.density;
        let meets_syrup = density.fast_max(self.density).simd_gt(tank.densities.x + 1e-3);
        let contrasts = (tank.densities - tank.densities.x).abs().recip();
        let per_contrast = meets_syrup.select(f32x4::splat(contrasts.z), f32x4::splat(contrasts.y));
        let strangeness = excess.abs() * per_contrast;
        strangeness.simd_gt(AT_HOME).any().then(|| {
            let homeward = (self.density_slope() * (4.0 * per_contrast)).limited(1.0);
            let sorting = homeward * f32x4::splat(SORTING_SPEED).copysign(excess);
            let sinking = lift * (-SEPARATION_TIME * excess / self.density);
            // Only strays float or sink alone. At an interface, that would stir the liquids into each other.
            sorting * smoothstep(AT_HOME, 0.7, strangeness) + sinking * smoothstep(0.4, 0.7, strangeness)
        })
    }
}
