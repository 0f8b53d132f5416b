//! Works out what the kernels must do in a step.

use glam::Vec2;

use super::kernels::{THICKEST, diffusion_stages};
use super::{LiquidStep, Plan, Simulation};
use crate::scenes::fluid::STEP;
use crate::scenes::fluid::substance::{DENSITIES, GRAVITY, VISCOSITIES};
use crate::scenes::fluid::tools::{Action, Brush};

/// m/s. Liquid would have to fall 20 m to reach it.
pub const TOP_SPEED: f32 = 20.0;

/// What may change from one step to the next.
pub struct Rules {
    /// m/s².
    pub gravity: Vec2,
    pub flip: f32,
    pub restoration: f32,
    /// Of the front and back panes. 1/s.
    pub drag: f32,
    pub iterations: u32,
}

impl Simulation {
    pub fn step(&mut self, rules: &Rules, brushes: &[Brush]) {
        for brush in brushes {
            if let Action::Pour(liquid) = brush.action {
                self.admit(liquid);
            }
        }
        let brushes = self.emitter.pack(brushes, &self.scale);
        let poured = brushes.iter().map(|brush| brush.count).sum();
        // Only under a ceiling that has come down are there more slots than may be filled.
        let newcomers = if self.slots > self.budget() && self.is_full() { 0 } else { poured };
        self.slots = self.slots.saturating_add(newcomers).min(self.budget()).max(self.slots);

        let finer = (self.scale.columns / 128).max(1).ilog2();
        // The multigrid knows nothing of how floaters give way.
        let floats = self.flotilla.floats.len() as u32;
        let coupling = if floats > 0 { 2 + floats / 2 } else { 0 };
        self.kernels.step(Plan {
            tank: LiquidStep { brushes: brushes.len() as u32, newcomers, ..self.constants(rules) },
            brushes,
            stages: diffusion_stages(self.in_cells(self.thickest)),
            iterations: (rules.iterations + finer + coupling) * if self.is_warm { 1 } else { 4 },
        });
        self.steps += 1;
        self.is_warm = true;
        self.age += 1;
    }

    /// Starts measuring the present state, unless a measurement is on its way already.
    pub fn measure(&mut self, rules: &Rules) {
        if self.kernels.measure(LiquidStep { is_measuring: 1, ..self.constants(rules) }) {
            (self.age, self.flotilla.is_new) = (0, false);
        }
    }

    pub(super) fn admit(&mut self, liquid: u32) {
        self.thickest = self.thickest.max((VISCOSITIES / DENSITIES)[liquid as usize]);
    }

    /// A kinematic viscosity in cells² a step, within what the diffusion's stages can carry.
    fn in_cells(&self, viscosity: f32) -> f32 {
        (viscosity * STEP / (self.scale.cell * self.scale.cell)).min(THICKEST)
    }

    /// Of a step with no brushes.
    pub fn constants(&self, rules: &Rules) -> LiquidStep {
        let speed = self.scale.speed();
        let longest_side = self.cells.max_element() as f32;
        // The R2 sequence (Roberts 2018) visits a square evenly.
        let turn = (self.steps % 4096) as f32;
        LiquidStep {
            size: self.cells,
            gravity: rules.gravity * STEP / speed,
            densities: DENSITIES / DENSITIES.x,
            particle_volume: self.scale.particle_volume,
            viscosities: (VISCOSITIES / DENSITIES).map(|viscosity| self.in_cells(viscosity)),
            top_speed: TOP_SPEED / speed,
            dye_offset: (turn * Vec2::new(0.754_877_7, 0.569_840_3)).fract(),
            slots: self.slots,
            number: self.steps,
            seed: self.seed,
            flip: rules.flip,
            dye_mixing: 0.012,
            foam_speed: (0.7 * GRAVITY * self.scale.cell).sqrt().max(0.2) / speed,
            longest_shift: (self.scale.columns as f32 / 100.0).max(1.0),
            compliance: 0.2 / (longest_side * longest_side),
            restoration: rules.restoration,
            drag: rules.drag * STEP,
            floaters: self.flotilla.floats.len() as u32,
            ..Default::default()
        }
    }
}
