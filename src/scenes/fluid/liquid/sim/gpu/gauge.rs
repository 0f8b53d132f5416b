//! Measures the liquid without waiting for the GPU.

use freefall_model::scenes::fluid::dam::FRONTS;
use freefall_model::scenes::fluid::floats::MOST_FLOATS;
use freefall_model::scenes::fluid::liquid::{Floater, Measurement};
use glam::{DVec4, Vec4};

use super::{Grid, Store};
use crate::gpu::{Buffer, Gpu, Kernel, Readback, Recorder};
use crate::shaders::fluid::liquid::measure;

const PARTS: usize = 2048;

/// As in measure.wgsl: the sums, and then the columns and the reach.
type Part = [Vec4; 2];

pub struct Gauge {
    parts: Buffer<Part>,
    pub fronts: Buffer<f32>,
    parts_back: Readback<Part>,
    fronts_back: Readback<f32>,
    floaters_back: Readback<Floater>,
    /// These wait for the parts that were sent with them.
    arrived_fronts: Vec<f32>,
    arrived_floaters: Vec<Floater>,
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
    pub fn new(gpu: &Gpu, store: &Store, grid: &Grid) -> Self {
        let (parts, fronts) = (Buffer::new(gpu, "measured parts", PARTS), Buffer::new(gpu, "fronts", FRONTS));
        Self {
            kernels: Kernels::new(gpu, store, grid, &parts, &fronts),
            parts,
            fronts,
            parts_back: Readback::new(gpu, PARTS),
            fronts_back: Readback::new(gpu, FRONTS),
            floaters_back: Readback::new(gpu, MOST_FLOATS),
            arrived_fronts: Vec::new(),
            arrived_floaters: Vec::new(),
        }
    }

    pub fn follow(&mut self, gpu: &Gpu, store: &Store, grid: &Grid) {
        self.kernels = Kernels::new(gpu, store, grid, &self.parts, &self.fronts);
    }

    pub fn is_idle(&self) -> bool {
        self.parts_back.is_idle() && self.fronts_back.is_idle() && self.floaters_back.is_idle()
    }

    /// The cells must hold the state after `steps` steps.
    pub fn track_front(&self, recorder: &mut Recorder, steps: u32) {
        if (steps as usize) < FRONTS {
            recorder.dispatch(&self.kernels.find_front, 1);
        }
    }

    pub fn request(&mut self, recorder: &mut Recorder, store: &Store, steps: u32) {
        self.track_front(recorder, steps);
        recorder.run(&self.kernels.sum_up, PARTS as u32);
        self.parts_back.request(recorder, &self.parts);
        self.fronts_back.request(recorder, &self.fronts);
        self.floaters_back.request(recorder, &store.floaters);
    }

    pub fn collect(&mut self) -> Option<Measurement> {
        if let Some(fronts) = self.fronts_back.take() {
            self.arrived_fronts = fronts;
        }
        if let Some(floaters) = self.floaters_back.take() {
            self.arrived_floaters = floaters;
        }
        if !self.fronts_back.is_idle() || !self.floaters_back.is_idle() {
            return None;
        }
        let parts = self.parts_back.take()?;
        let [particles, kinetic_energy, potential_energy, volume] =
            parts.iter().map(|[sums, _]| sums.as_dvec4()).sum::<DVec4>().to_array();
        Some(Measurement {
            particles: particles as u32,
            volume,
            kinetic_energy,
            potential_energy,
            reach: parts.iter().map(|[_, rest]| rest.w).fold(0.0, f32::max),
            columns: parts.iter().map(|[_, rest]| rest).sum::<Vec4>().truncate().into(),
            floaters: std::mem::take(&mut self.arrived_floaters),
            fronts: std::mem::take(&mut self.arrived_fronts),
        })
    }
}
