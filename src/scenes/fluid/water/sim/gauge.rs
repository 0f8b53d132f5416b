//! Measures the water without waiting for the GPU.

use freefall_model::scenes::fluid::substance::DENSITIES;
use freefall_model::scenes::fluid::water::layout::Solid;
use freefall_model::scenes::fluid::water::marin::FOLLOWED_STEPS;
use freefall_model::scenes::fluid::water::scale::Scale;
use glam::{DVec4, Vec2, Vec4};

use super::store::Store;
use crate::gpu::{Buffer, Gpu, Kernel, Readback, Recorder};
use crate::shaders::fluid::water::measure;

const PARTS: usize = 2048;

#[derive(Default)]
pub struct Figures {
    pub particles: u32,
    /// The space that the water takes up. m³.
    pub volume: f64,
    /// That over the volume of the particles at rest.
    pub volume_kept: f64,
    /// J.
    pub kinetic_energy: f64,
    /// From the tank's lowest corner. J.
    pub potential_energy: f64,
    /// Metres at the gauges: now, and after 0, 1, 2, … of the first steps.
    pub height: Vec2,
    pub heights: Vec<Vec2>,
    /// In cells and steps.
    pub solids: Vec<Solid>,
}

pub struct Gauge {
    pub figures: Figures,
    pub heights: Buffer<Vec2>,
    parts: Buffer<Vec4>,
    parts_back: Readback<Vec4>,
    heights_back: Readback<Vec2>,
    solids_back: Readback<Solid>,
    /// Those that had been taken at the last request.
    steps: usize,
    sum_up: Kernel,
    read_gauges: Kernel,
}

impl Gauge {
    pub fn new(gpu: &Gpu, store: &Store, particles: u32) -> Self {
        let figures = Figures { particles, volume_kept: 1.0, ..Default::default() };
        let (parts, heights) =
            (Buffer::new(gpu, "measured parts", PARTS), Buffer::new(gpu, "heights", FOLLOWED_STEPS + 1));
        let Store { step: tank, particles, tallies, levels, openings, .. } = store;
        let measure = measure::Bindings {
            tank,
            particles,
            tallies,
            levels,
            openings,
            parts: &parts,
            heights: &heights,
        };
        Self {
            figures,
            sum_up: measure.sum_up(gpu),
            read_gauges: measure.read_gauges(gpu),
            parts_back: Readback::new(gpu, PARTS),
            heights_back: Readback::new(gpu, heights.len()),
            solids_back: Readback::new(gpu, store.solids.len()),
            steps: 0,
            parts,
            heights,
        }
    }

    pub fn is_idle(&self) -> bool {
        self.parts_back.is_idle() && self.heights_back.is_idle() && self.solids_back.is_idle()
    }

    /// The grid must hold the state after `steps` steps.
    pub fn track(&self, recorder: &mut Recorder, steps: u32) {
        if (steps as usize) < FOLLOWED_STEPS {
            recorder.dispatch(&self.read_gauges, 1);
        }
    }

    pub fn request(&mut self, store: &Store) {
        self.steps = store.step.get().number as usize;
        let mut recorder = self.parts.gpu().record();
        recorder.stage("measure");
        recorder.dispatch(&self.read_gauges, 1);
        recorder.run(&self.sum_up, PARTS as u32);
        self.parts_back.request(&mut recorder, &self.parts);
        self.heights_back.request(&mut recorder, &self.heights);
        self.solids_back.request(&mut recorder, &store.solids);
        recorder.submit();
    }

    pub fn collect(&mut self, scale: &Scale) {
        let figures = &mut self.figures;
        if let Some(solids) = self.solids_back.take() {
            figures.solids = solids;
        }
        if let Some(heights) = self.heights_back.take() {
            figures.height = heights[self.steps.min(FOLLOWED_STEPS)] * scale.cell;
            let known = &heights[..FOLLOWED_STEPS.min(self.steps + 1)];
            figures.heights = known.iter().map(|height| height * scale.cell).collect();
        }
        if let Some(parts) = self.parts_back.take() {
            let [particles, kinetic, potential, volume] =
                parts.iter().map(|part| part.as_dvec4()).sum::<DVec4>().to_array();
            let cell = f64::from(scale.cell).powi(3);
            let energy = f64::from(DENSITIES.x) * cell * f64::from(scale.speed()).powi(2);
            figures.particles = particles as u32;
            figures.volume = volume * cell;
            figures.volume_kept =
                if particles > 0.0 { volume / (particles * f64::from(scale.particle_volume)) } else { 1.0 };
            (figures.kinetic_energy, figures.potential_energy) = (kinetic * energy, potential * energy);
        }
    }
}
