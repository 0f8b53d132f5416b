//! The liquid's kernels as compute shaders.

pub mod check;
mod floats;
mod gauge;
mod grid;
mod pockets;
mod poisson;
mod stages;
mod walls;

use std::any::Any;

use freefall_model::checkpoint::Capture;
use freefall_model::scenes::fluid::floats::MOST_FLOATS;
use freefall_model::scenes::fluid::liquid::{
    Floater, FloaterOutline, Kernels, LiquidBrush, LiquidParticle, LiquidStep, MOST_BRUSHES, Measurement,
    Plan, Saved, Simulation, WallPiece, padded, sections,
};
use freefall_model::scenes::fluid::tank::Tank;
use gauge::Gauge;
use glam::UVec2;
pub use grid::Grid;
pub use poisson::PoissonLevel;
use stages::Stages;
use walls::Walls;
use wgpu::BufferUsages as Usage;

use crate::gpu::{Buffer, Gpu, Uniform};

/// What outlives a change of grid.
pub struct Store {
    pub step: Uniform<LiquidStep>,
    pub particles: Buffer<LiquidParticle>,
    pub floaters: Buffer<Floater>,
    pub outlines: Uniform<[FloaterOutline; MOST_FLOATS]>,
    brushes: Uniform<[LiquidBrush; MOST_BRUSHES]>,
}

impl Store {
    fn new(gpu: &Gpu, size: UVec2, capacity: u32) -> Self {
        // Whatever only reads the floaters takes them as uniforms, as WebGL must.
        let either_way = Usage::STORAGE | Usage::UNIFORM | Usage::COPY_SRC | Usage::COPY_DST;
        Self {
            floaters: Buffer::with_usage(gpu, "floaters", MOST_FLOATS, either_way),
            outlines: Uniform::new(gpu, "outlines", Default::default()),
            step: Uniform::new(gpu, "liquid step", LiquidStep { size, ..Default::default() }),
            particles: Buffer::new(gpu, "liquid particles", capacity as usize),
            brushes: Uniform::new(gpu, "brushes", Default::default()),
        }
    }

    fn set_brushes(&mut self, brushes: &[LiquidBrush]) {
        self.brushes.set(padded(brushes));
    }
}

pub struct OnGpu {
    pub store: Store,
    pub grid: Grid,
    gpu: Gpu,
    stages: Stages,
    walls: Walls,
    gauge: Gauge,
}

impl OnGpu {
    pub fn of(sim: &Simulation) -> &Self {
        sim.kernels().expect("the liquid is on the GPU")
    }

    pub fn start(gpu: &Gpu, tank: &Tank, count: u32, seed: u32) -> Simulation {
        Simulation::new(tank, count, seed, |size, capacity| {
            let (store, grid) = (Store::new(gpu, size, capacity), Grid::new(gpu, size));
            Box::new(Self {
                stages: Stages::new(gpu, &store, &grid),
                walls: Walls::new(gpu, &store, &grid),
                gauge: Gauge::new(gpu, &store, &grid),
                store,
                grid,
                gpu: gpu.clone(),
            })
        })
    }
}

impl Kernels for OnGpu {
    fn is_ready(&self) -> bool {
        !self.gpu.is_compiling()
    }

    fn room(&self) -> u32 {
        u32::MAX
    }

    fn pending(&self) -> u32 {
        0
    }

    fn place(&mut self, first: u32, particles: Vec<LiquidParticle>) {
        self.store.particles.write(first as usize, &particles);
    }

    fn resize(&mut self, size: UVec2) {
        self.grid = self.grid.with_rows(&self.gpu, size.y);
        self.stages = Stages::new(&self.gpu, &self.store, &self.grid);
        self.walls = Walls::new(&self.gpu, &self.store, &self.grid);
        self.gauge.follow(&self.gpu, &self.store, &self.grid);
        self.store.step.set(LiquidStep { size, ..*self.store.step.get() });
    }

    fn carve(&mut self, pieces: Vec<WallPiece>, pocket_sums: Vec<[i32; 4]>) {
        let mut recorder = self.gpu.record();
        self.walls.carve(&mut recorder, &pieces);
        recorder.copy(&self.grid.walled, &self.grid.openings);
        self.stages.pockets.label(&mut recorder, &self.grid, !pieces.is_empty());
        recorder.submit();
        self.grid.pocket_sums.write(0, &pocket_sums[..pocket_sums.len().min(self.grid.pocket_sums.len())]);
    }

    fn launch(&mut self, floaters: &[Floater], outlines: &[FloaterOutline], origins: &[Option<usize>]) {
        let before = self.store.floaters.copied(MOST_FLOATS);
        self.store.floaters.write(0, floaters);
        self.store.outlines.set(padded(outlines));
        self.store.step.set(LiquidStep { floaters: floaters.len() as u32, ..*self.store.step.get() });
        let mut recorder = self.gpu.record();
        for (place, origin) in (0..).zip(origins) {
            if let Some(origin) = origin {
                recorder.copy_element(&before, *origin as u32, &self.store.floaters, place);
            }
        }
        recorder.copy(&self.grid.walled, &self.grid.openings);
        recorder.submit();
    }

    fn step(&mut self, Plan { tank, brushes, stages, iterations }: Plan) {
        self.store.set_brushes(&brushes);
        self.store.step.set(tank);
        let mut recorder = self.gpu.record();
        if tank.newcomers > 0 {
            self.stages.pour(&mut recorder, tank.slots);
        }
        self.stages.survey(&mut recorder, &self.grid, &tank);
        self.gauge.track_front(&mut recorder, tank.number);
        self.stages.diffuse(&self.gpu, &mut recorder, &self.grid, &self.store, stages);
        self.stages.project(&mut recorder, &self.grid, iterations, tank.floaters);
        self.stages.advect(&mut recorder, tank.slots);
        recorder.submit();
    }

    fn dab(&mut self, brush: LiquidBrush, slots: u32) {
        self.store.set_brushes(&[brush]);
        let mut recorder = self.gpu.record();
        self.stages.dab(&mut recorder, slots);
        recorder.submit();
    }

    fn measure(&mut self, tank: LiquidStep) -> bool {
        if !self.gauge.is_idle() {
            return false;
        }
        self.store.step.set(tank);
        let mut recorder = self.gpu.record();
        recorder.stage("measure");
        self.stages.survey_cells(&mut recorder, &self.grid, &tank);
        self.gauge.request(&mut recorder, &self.store, tank.number);
        recorder.submit();
        true
    }

    fn collect(&mut self) -> Option<Measurement> {
        self.gauge.collect()
    }

    fn snapshot(&self, slots: u32) -> Box<dyn Any> {
        Box::new(self.store.particles.copied(slots as usize))
    }

    fn restore(&mut self, snapshot: &dyn Any) {
        self.store.particles.replace_with(snapshot.downcast_ref().expect("these kernels took it"));
    }

    fn save(&self, capture: &mut Capture, slots: u32) {
        self.store.particles.save_start(capture, sections::PARTICLES, slots as usize);
        self.grid.solution.save(capture, sections::PRESSURE);
        self.grid.pocket_sums.save(capture, sections::POCKETS);
        self.gauge.fronts.save(capture, sections::FRONT);
        match self.store.step.get().floaters {
            0 => {}
            count => self.store.floaters.save_start(capture, sections::FLOATERS, count as usize),
        }
    }

    fn resume(&mut self, saved: &Saved) {
        self.store.particles.write_bytes(&saved.particles);
        self.grid.solution.write_bytes(saved.pressure);
        self.gauge.fronts.write_bytes(saved.fronts);
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn particles(&self) -> Vec<LiquidParticle> {
        self.store.particles.read()
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn solution(&self) -> Vec<glam::Vec2> {
        self.grid.solution.read()
    }
}
