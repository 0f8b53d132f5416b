//! The kernels of one step.

use freefall_model::scenes::fluid::POUR_BLOCK;
use freefall_model::scenes::fluid::water::layout::{MOST_SOLIDS, padded_len};
use glam::{Vec2, Vec4};

use super::poisson::Poisson;
use super::store::Store;
use crate::gpu::{Buffer, Gpu, Kernel, Recorder};
use crate::shaders::fluid::water::{advect, buoy, pour, project, rigid, scatter, survey};

/// The workgroups that share a solid. Must match buoy.wgsl.
const PARTS: u32 = 8;

/// Finds how the floating solids respond to one field of pressure.
struct Buoyancy {
    sum_loads: Kernel,
    respond: Kernel,
    _loads: Buffer<[Vec4; 2]>,
}

impl Buoyancy {
    fn new(gpu: &Gpu, store: &Store, field: &Buffer<Vec2>) -> Self {
        let Store { step: tank, solids, levels, openings, responses, .. } = store;
        let loads = Buffer::new(gpu, "loads", PARTS as usize * MOST_SOLIDS);
        let buoy = buoy::Bindings { tank, solids, levels, openings, field, loads: &loads, responses };
        Self { sum_loads: buoy.sum_loads(gpu), respond: buoy.respond(gpu), _loads: loads }
    }

    fn run(&self, recorder: &mut Recorder) {
        recorder.dispatch_2d(&self.sum_loads, PARTS, MOST_SOLIDS as u32);
        recorder.dispatch(&self.respond, 1);
    }
}

pub struct Stages {
    /// With the border. Kernels ignore the threads that they have no cell for.
    cells: u32,
    tallies: wgpu::Buffer,
    responses: wgpu::Buffer,
    carve: Kernel,
    scatter: Kernel,
    find_levels: Kernel,
    guess: Kernel,
    survey_faces: Kernel,
    accelerate: Kernel,
    /// To the pressure, and to the solver's latest correction of it.
    buoyancies: [Buoyancy; 2],
    assemble: Kernel,
    poisson: Poisson,
    project: Kernel,
    extend: Kernel,
    settle: Kernel,
    advect: Kernel,
    pour: [Kernel; 2],
    _vacancies: Buffer<u32>,
}

impl Stages {
    pub fn new(gpu: &Gpu, store: &Store) -> Self {
        let Store { step: tank, brushes, particles, solids, responses, .. } = store;
        let Store { tallies, openings, levels, faces, solution, .. } = store;
        let vacancies = Buffer::new(gpu, "vacancies", particles.len().div_ceil(POUR_BLOCK as usize));
        let poisson = Poisson::new(gpu, store);
        let Poisson { rows, residuals, corrections, .. } = &poisson;

        let survey = survey::Bindings { tank, solids, tallies, openings, levels, solution, faces };
        let project = project::Bindings {
            tank,
            solids,
            responses,
            tallies,
            levels,
            openings,
            solution,
            faces,
            rows,
            residuals,
        };
        let rigid = rigid::Bindings { tank, solids, responses };
        let pour = pour::Bindings { tank, brushes, particles, vacancies: &vacancies };
        Self {
            cells: padded_len(store.size),
            tallies: tallies.raw.clone(),
            responses: responses.raw.clone(),
            carve: survey.carve(gpu),
            scatter: scatter::Bindings { tank, particles, tallies }.scatter(gpu),
            find_levels: survey.find_levels(gpu),
            guess: survey.guess(gpu),
            survey_faces: survey.survey_faces(gpu),
            accelerate: rigid.accelerate(gpu),
            buoyancies: [solution, corrections].map(|field| Buoyancy::new(gpu, store, field)),
            assemble: project.assemble(gpu),
            project: project.project(gpu),
            extend: project.extend(gpu),
            settle: rigid.settle(gpu),
            advect: advect::Bindings { tank, brushes, solids, particles, faces, levels }.advect(gpu),
            pour: [pour.count_vacancies(gpu), pour.fill_vacancies(gpu)],
            poisson,
            _vacancies: vacancies,
        }
    }

    /// Puts the solids and the particles on the grid. The next step, the readouts and the picture all read that.
    pub fn survey(&self, recorder: &mut Recorder, slots: u32) {
        recorder.stage("scatter");
        recorder.encoder().clear_buffer(&self.tallies, 0, None);
        recorder.encoder().clear_buffer(&self.responses, 0, None);
        recorder.run(&self.carve, self.cells);
        recorder.run(&self.scatter, slots);
        recorder.run(&self.find_levels, self.cells);
    }

    pub fn project(&self, recorder: &mut Recorder, iterations: u32, has_floaters: bool) {
        let buoy = |recorder: &mut Recorder, field: usize| {
            if has_floaters {
                self.buoyancies[field].run(recorder);
            }
        };
        recorder.stage("pressure");
        recorder.run(&self.guess, self.cells);
        recorder.run(&self.survey_faces, self.cells);
        recorder.dispatch(&self.accelerate, 1);
        buoy(recorder, 0);
        recorder.run(&self.assemble, self.cells);
        self.poisson.solve(recorder, iterations, &|recorder| buoy(recorder, 1));
        buoy(recorder, 0);
        recorder.run(&self.project, 3 * self.cells);
        recorder.run(&self.extend, self.cells);
    }

    pub fn advect(&self, recorder: &mut Recorder, slots: u32, is_pouring: bool) {
        recorder.stage("advect");
        recorder.dispatch(&self.settle, 1);
        recorder.run(&self.advect, slots);
        if is_pouring {
            self.pour.iter().for_each(|kernel| recorder.run(kernel, slots.div_ceil(POUR_BLOCK)));
        }
    }
}
