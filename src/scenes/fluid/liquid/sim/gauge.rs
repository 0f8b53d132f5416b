//! Measures the liquid without waiting for the GPU.

use freefall_model::scenes::fluid::dam::FRONTS;
use freefall_model::scenes::fluid::substance::DENSITIES;
use glam::{DVec4, Vec4};

use super::{Grid, Scale, Store};
use crate::gpu::{Buffer, Gpu, Kernel, Readback, Recorder};
use crate::shaders::fluid::liquid::measure;

const PARTS: usize = 2048;

/// The liquid is a slice, so its volume and energies are for each metre of thickness.
#[derive(Default)]
pub struct Figures {
    pub particles: u32,
    /// The space that the liquid takes up. m².
    pub volume: f64,
    /// That over the volume of the particles at rest.
    pub volume_kept: f64,
    /// J/m.
    pub kinetic_energy: f64,
    /// From the tank's lowest corner. J/m.
    pub potential_energy: f64,
    /// The greatest height that any particle has, or is about to have. Metres.
    pub reach: f32,
    /// How far along the floor the liquid reached after 0, 1, 2, … steps. Metres.
    pub fronts: Vec<f32>,
}

/// As in measure.wgsl: the sums, and then the reach.
type Part = [Vec4; 2];

pub struct Gauge {
    pub figures: Figures,
    /// Changes since the last measurement began.
    pub age: u32,
    parts: Buffer<Part>,
    pub fronts: Buffer<f32>,
    parts_back: Readback<Part>,
    fronts_back: Readback<f32>,
    kernels: Kernels,
}

struct Kernels {
    sum_up: Kernel,
    find_front: Kernel,
}

impl Kernels {
    fn new(gpu: &Gpu, store: &Store, grid: &Grid, parts: &Buffer<Part>, fronts: &Buffer<f32>) -> Self {
        let (Store { step: tank, particles, .. }, Grid { cells, openings, .. }) = (store, grid);
        let measure = measure::Bindings { tank, particles, cells, openings, parts, fronts };
        Self { sum_up: measure.sum_up(gpu), find_front: measure.find_front(gpu) }
    }
}

impl Gauge {
    pub fn new(gpu: &Gpu, store: &Store, grid: &Grid, particles: u32) -> Self {
        let (parts, fronts) = (Buffer::new(gpu, "measured parts", PARTS), Buffer::new(gpu, "fronts", FRONTS));
        Self {
            figures: Figures { particles, volume_kept: 1.0, ..Default::default() },
            age: 0,
            kernels: Kernels::new(gpu, store, grid, &parts, &fronts),
            parts,
            fronts,
            parts_back: Readback::new(gpu, PARTS),
            fronts_back: Readback::new(gpu, FRONTS),
        }
    }

    pub fn follow(&mut self, gpu: &Gpu, store: &Store, grid: &Grid) {
        self.kernels = Kernels::new(gpu, store, grid, &self.parts, &self.fronts);
        self.age += 1;
    }

    pub fn is_idle(&self) -> bool {
        self.parts_back.is_idle() && self.fronts_back.is_idle()
    }

    /// The cells must hold the state after `steps` steps.
    pub fn track_front(&self, recorder: &mut Recorder, steps: u32) {
        if (steps as usize) < FRONTS {
            recorder.dispatch(&self.kernels.find_front, 1);
        }
    }

    pub fn request(&mut self, recorder: &mut Recorder, steps: u32) {
        self.track_front(recorder, steps);
        recorder.run(&self.kernels.sum_up, PARTS as u32);
        self.parts_back.request(recorder, &self.parts);
        self.fronts_back.request(recorder, &self.fronts);
        self.age = 0;
    }

    pub fn collect(&mut self, scale: &Scale) {
        if let Some(fronts) = self.fronts_back.take() {
            let known = fronts.iter().take_while(|front| **front > 0.0);
            self.figures.fronts = known.map(|front| front * scale.cell).collect();
        }
        if let Some(parts) = self.parts_back.take() {
            let [count, kinetic, potential, cells] =
                parts.iter().map(|[sums, _]| sums.as_dvec4()).sum::<DVec4>().to_array();
            let area = f64::from(scale.cell).powi(2);
            let energy = f64::from(DENSITIES.x) * area * f64::from(scale.speed()).powi(2);
            self.figures = Figures {
                particles: count as u32,
                volume: cells * area,
                volume_kept: if count > 0.0 {
                    cells / (count * f64::from(scale.particle_volume))
                } else {
                    1.0
                },
                kinetic_energy: kinetic * energy,
                potential_energy: potential * energy,
                reach: parts.iter().map(|[_, reach]| reach.x).fold(0.0, f32::max) * scale.cell,
                fronts: std::mem::take(&mut self.figures.fronts),
            };
        }
    }
}
