//! The kernels of one step, bound to one grid.

use freefall_cpu::liquid::constants::FEELERS;
use freefall_model::scenes::fluid::POUR_BLOCK;
use freefall_model::scenes::fluid::liquid::{LiquidStep, diffusion_weights};
use glam::{Vec3, Vec4};

use super::floats::Floats;
use super::pockets::Pockets;
use super::poisson::Poisson;
use super::{Grid, Store};
use crate::gpu::{Buffer, Gpu, Kernel, Recorder, Uniform};
use crate::shaders::fluid::liquid::{advect, pour, project, scatter, survey, viscosity};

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
    floats: Floats,
    project: Kernel,
    extend: Kernel,
    advect: Kernel,
    dab: Kernel,
    _vacancies: Buffer<u32>,
}

fn diffusion(gpu: &Gpu, store: &Store, grid: &Grid, count: u32) -> Vec<(Kernel, Uniform<Vec4>)> {
    let stage = |stage: u32| {
        let weights = Vec3::from(diffusion_weights(stage, count)).extend(0.0);
        let weights = Uniform::new(gpu, "diffusion weights", weights);
        let [latest, older] = [stage, stage + 1].map(|turn| &grid.flows[turn as usize % 2]);
        let viscosity =
            viscosity::Bindings { tank: &store.step, weights: &weights, faces: &grid.faces, latest, older };
        (viscosity.diffuse(gpu), weights)
    };
    (0..count).map(stage).collect()
}

impl Stages {
    pub fn new(gpu: &Gpu, store: &Store, grid: &Grid) -> Self {
        let Store { step: tank, particles, brushes, floaters, outlines } = store;
        let Grid {
            tallies,
            cells,
            faces,
            flows: [flow, _],
            solution,
            openings,
            clearances,
            pockets,
            pocket_sums,
            ..
        } = grid;
        let vacancies = Buffer::new(gpu, "vacancies", particles.len().div_ceil(POUR_BLOCK as usize));
        let poisson = Poisson::new(gpu, store, grid);
        let Poisson { rows, residuals, .. } = &poisson;

        let pour = pour::Bindings { tank, brushes, particles, vacancies: &vacancies, pockets, pocket_sums };
        let survey = survey::Bindings { tank, brushes, tallies, openings, cells, solution, faces, flow };
        let project = project::Bindings { tank, cells, faces, flow, solution, openings, rows, residuals };
        let advect = advect::Bindings {
            tank,
            brushes,
            particles,
            faces,
            cells,
            tallies,
            clearances,
            floaters,
            outlines,
        };
        Self {
            pockets: Pockets::new(gpu, store, grid, residuals),
            pour: [pour.count_vacancies(gpu), pour.fill_vacancies(gpu)],
            scatter: scatter::Bindings { tank, particles, tallies }.scatter(gpu),
            survey_cells: survey.survey_cells(gpu),
            survey_faces: survey.survey_faces(gpu),
            diffusion: diffusion(gpu, store, grid, 2),
            assemble: project.assemble(gpu),
            project: project.project(gpu),
            extend: project.extend(gpu),
            advect: advect.advect(gpu),
            dab: advect.dab(gpu),
            floats: Floats::new(gpu, store, grid, &poisson),
            poisson,
            _vacancies: vacancies,
        }
    }

    pub fn pour(&self, recorder: &mut Recorder, slots: u32) {
        recorder.stage("pour");
        self.pour.iter().for_each(|kernel| recorder.run(kernel, slots.div_ceil(POUR_BLOCK)));
    }

    pub fn survey_cells(&self, recorder: &mut Recorder, grid: &Grid, tank: &LiquidStep) {
        if tank.floaters > 0 {
            grid.sweep(recorder, &self.floats.cover);
        }
        recorder.clear(&grid.tallies);
        recorder.run(&self.scatter, tank.slots);
        grid.sweep(recorder, &self.survey_cells);
    }

    pub fn survey(&self, recorder: &mut Recorder, grid: &Grid, tank: &LiquidStep) {
        recorder.stage("scatter");
        self.survey_cells(recorder, grid, tank);
        grid.sweep(recorder, &self.survey_faces);
    }

    pub fn diffuse(&mut self, gpu: &Gpu, recorder: &mut Recorder, grid: &Grid, store: &Store, count: u32) {
        if self.diffusion.len() != count as usize {
            self.diffusion = diffusion(gpu, store, grid, count);
        }
        recorder.stage("viscosity");
        self.diffusion.iter().for_each(|(kernel, _)| grid.sweep(recorder, kernel));
    }

    pub fn project(&self, recorder: &mut Recorder, grid: &Grid, iterations: u32, floaters: u32) {
        recorder.stage("pressure");
        grid.sweep(recorder, &self.assemble);
        self.pockets.balance(recorder, grid);
        recorder.stage("pressure");
        let floats = (floaters > 0).then_some(&self.floats);
        if let Some(floats) = floats {
            recorder.dispatch(&floats.accelerate, 1);
            recorder.dispatch(&floats.make_room, 1);
        }
        self.poisson.solve(recorder, iterations, floats.map(|floats| &floats.give_way));
        grid.sweep(recorder, &self.project);
        grid.sweep(recorder, &self.extend);
        if let Some(floats) = floats {
            recorder.stage("floats");
            recorder.dispatch(&floats.respond, 1);
            recorder.run(&floats.feel, floaters * FEELERS);
            recorder.dispatch(&floats.settle, 1);
        }
    }

    pub fn dab(&self, recorder: &mut Recorder, slots: u32) {
        recorder.run(&self.dab, slots);
    }

    pub fn advect(&self, recorder: &mut Recorder, slots: u32) {
        recorder.stage("advect");
        recorder.run(&self.advect, slots);
    }
}
