//! The kernels of one step, bound to one grid.

use glam::Vec4;

use super::pockets::Pockets;
use super::poisson::Poisson;
use super::{Grid, Store};
use crate::gpu::{Binding, Buffer, Gpu, Kernel, Recorder, Shader, Uniform, Unused, WORKGROUP_SIZE};
use crate::shader;

/// The most viscosity that diffusion takes on, in cells² a step. It needs 32 stages.
pub const THICKEST: f32 = 110.0;
/// The slots that one thread searches for vacancies. Must match pour.wgsl.
const POUR_BLOCK: u32 = 256;

static POUR: Shader = shader!(
    "fluid/liquid/pour",
    "common/random",
    "fluid/liquid/tank",
    "fluid/liquid/brush",
    "fluid/liquid/pocket"
);
static SCATTER: Shader = shader!("fluid/liquid/scatter", "common/dispatch", "fluid/liquid/tank");
static SURVEY: Shader = shader!("fluid/liquid/survey", "fluid/liquid/tank", "fluid/liquid/brush");
static VISCOSITY: Shader = shader!("fluid/liquid/viscosity", "fluid/liquid/tank");
static PROJECT: Shader = shader!("fluid/liquid/project", "fluid/liquid/tank", "fluid/liquid/row");
static ADVECT: Shader = shader!(
    "fluid/liquid/advect",
    "common/dispatch",
    "common/random",
    "fluid/segment",
    "fluid/liquid/tank",
    "fluid/liquid/brush",
    "fluid/liquid/clearance",
    "fluid/liquid/travel",
);

pub struct Stages {
    pub pockets: Pockets,
    pour: [Kernel; 2],
    scatter: Kernel,
    survey_cells: Kernel,
    survey_faces: Kernel,
    /// Each stage of diffusion, with its weights.
    diffusion: Vec<(Kernel, Uniform<Vec4>)>,
    assemble: Kernel,
    poisson: Poisson,
    project: Kernel,
    extend: Kernel,
    advect: Kernel,
    dab: Kernel,
    _vacancies: Buffer<u32>,
}

fn diffusion(gpu: &Gpu, store: &Store, grid: &Grid, count: usize) -> Vec<(Kernel, Uniform<Vec4>)> {
    let stage = |stage: usize| {
        let (j, s) = (stage as f32 + 1.0, count as f32);
        let latest = (2.0 * j - 1.0) / j;
        let weights = Vec4::new(latest, 1.0 - latest, 2.0 * latest / (s * s + s), 0.0);
        let weights = Uniform::new(gpu, "diffusion weights", weights);
        let [from, to] = [stage, stage + 1].map(|turn| &grid.flows[turn % 2]);
        (Kernel::new(gpu, &VISCOSITY, "diffuse", &[&store.step, &weights, &grid.faces, from, to]), weights)
    };
    (0..count).map(stage).collect()
}

impl Stages {
    pub fn new(gpu: &Gpu, store: &Store, grid: &Grid) -> Self {
        let Store { step, particles, brushes } = store;
        let Grid { tallies, cells, faces, flows: [flow, _], solution, openings, clearances, .. } = grid;
        let vacancies = Buffer::new(gpu, "vacancies", particles.len().div_ceil(POUR_BLOCK as usize));
        let poisson = Poisson::new(gpu, store, grid);
        let kernel = |shader, entry, bindings: &[&dyn Binding]| Kernel::new(gpu, shader, entry, bindings);
        Self {
            pockets: Pockets::new(gpu, store, grid, &poisson.residuals),
            pour: [
                kernel(&POUR, "count_vacancies", &[step, &Unused, particles, &vacancies]),
                kernel(
                    &POUR,
                    "fill_vacancies",
                    &[step, brushes, particles, &vacancies, &grid.pockets, &grid.pocket_sums],
                ),
            ],
            scatter: kernel(&SCATTER, "scatter", &[step, particles, tallies]),
            survey_cells: kernel(
                &SURVEY,
                "survey_cells",
                &[step, brushes, tallies, openings, cells, solution],
            ),
            survey_faces: kernel(
                &SURVEY,
                "survey_faces",
                &[step, &Unused, tallies, openings, cells, solution, faces, flow],
            ),
            diffusion: diffusion(gpu, store, grid, 2),
            assemble: kernel(
                &PROJECT,
                "assemble",
                &[step, cells, faces, flow, solution, openings, &poisson.rows, &poisson.residuals],
            ),
            poisson,
            project: kernel(&PROJECT, "project", &[step, &Unused, faces, flow, solution]),
            extend: kernel(&PROJECT, "extend", &[step, cells, faces]),
            advect: kernel(&ADVECT, "advect", &[step, brushes, particles, faces, cells, tallies, clearances]),
            dab: kernel(&ADVECT, "dab", &[step, brushes, particles]),
            _vacancies: vacancies,
        }
    }

    pub fn pour(&self, recorder: &mut Recorder, slots: u32) {
        recorder.stage("pour");
        self.pour.iter().for_each(|kernel| recorder.dispatch(kernel, slots.div_ceil(64 * POUR_BLOCK)));
    }

    pub fn survey_cells(&self, recorder: &mut Recorder, grid: &Grid, slots: u32) {
        recorder.clear(&grid.tallies);
        recorder.dispatch(&self.scatter, slots.div_ceil(WORKGROUP_SIZE));
        grid.sweep(recorder, &self.survey_cells);
    }

    pub fn survey(&self, recorder: &mut Recorder, grid: &Grid, slots: u32) {
        recorder.stage("scatter");
        self.survey_cells(recorder, grid, slots);
        grid.sweep(recorder, &self.survey_faces);
    }

    /// `thickest` is the highest viscosity in the tank, in cells² a step.
    pub fn diffuse(&mut self, gpu: &Gpu, recorder: &mut Recorder, grid: &Grid, store: &Store, thickest: f32) {
        // s stages are stable up to (s² + s) / 8. An even number ends in the buffer where it began.
        let count = ((9.0 * thickest).sqrt().ceil() as usize).next_multiple_of(2);
        if self.diffusion.len() != count {
            self.diffusion = diffusion(gpu, store, grid, count);
        }
        recorder.stage("viscosity");
        self.diffusion.iter().for_each(|(kernel, _)| grid.sweep(recorder, kernel));
    }

    pub fn project(&self, recorder: &mut Recorder, grid: &Grid, iterations: u32) {
        recorder.stage("pressure");
        grid.sweep(recorder, &self.assemble);
        self.pockets.balance(recorder, grid);
        recorder.stage("pressure");
        self.poisson.solve(recorder, grid, iterations);
        grid.sweep(recorder, &self.project);
        grid.sweep(recorder, &self.extend);
    }

    pub fn dab(&self, recorder: &mut Recorder, slots: u32) {
        recorder.dispatch(&self.dab, slots.div_ceil(WORKGROUP_SIZE));
    }

    pub fn advect(&self, recorder: &mut Recorder, slots: u32) {
        recorder.stage("advect");
        recorder.dispatch(&self.advect, slots.div_ceil(WORKGROUP_SIZE));
    }
}
