//! FLIP in three dimensions, with solids that the pressure solve moves too. It speaks metres and seconds,
//! and its kernels count cells and steps.

mod checkpoint;
mod gauge;
mod poisson;
mod stages;
mod store;

use freefall_model::scenes::fluid::STEP;
use freefall_model::scenes::fluid::liquid::{Snapshot, TOP_SPEED};
use freefall_model::scenes::fluid::substance::GRAVITY;
use freefall_model::scenes::fluid::water::layout::{Solid, WaterParticle, WaterStep};
use freefall_model::scenes::fluid::water::scale::Scale;
use freefall_model::scenes::fluid::water::tank::Tank;
use freefall_model::scenes::fluid::water::things::{Kind, Thing};
use freefall_model::scenes::fluid::water::{Brush, marin};
use glam::Vec3;

pub use self::checkpoint::Saved;
pub use self::gauge::Figures;
use self::gauge::Gauge;
pub use self::poisson::WaterLevel;
use self::stages::Stages;
pub use self::store::Store;
use crate::gpu::{Buffer, Gpu};

const PARTICLES_PER_SLICE: usize = 8192;

/// What may change from one step to the next.
pub struct Rules {
    /// m/s².
    pub gravity: Vec3,
    pub flip: f32,
    pub restoration: f32,
    pub iterations: u32,
    /// A thing that a hand holds, and where the hand wants it.
    pub held: Option<(usize, Vec3)>,
}

pub struct Simulation {
    pub tank: Tank,
    pub scale: Scale,
    pub store: Store,
    gpu: Gpu,
    stages: Stages,
    gauge: Gauge,
    /// The solids are the tank's blocks, and then these.
    things: Vec<Thing>,
    /// Where the starting particles go, until all are placed.
    unplaced: Option<Box<dyn Iterator<Item = Vec3>>>,
    starting_count: u32,
    /// No particle lies beyond this many slots.
    slots: u32,
    seed: u32,
    steps: u32,
    /// Whether the grid describes the present particles and solids.
    is_surveyed: bool,
    /// Changes since the last measurement began.
    age: u32,
}

impl Simulation {
    pub fn new(gpu: &Gpu, tank: Tank, count: u32, seed: u32) -> Self {
        let (scale, tank) = Scale::new(tank, count);
        let store = Store::new(gpu, &scale);
        store.solids.write(0, &tank.blocks.iter().map(|block| scale.solid(block)).collect::<Vec<_>>());
        Self {
            stages: Stages::new(gpu, &store),
            gauge: Gauge::new(gpu, &store, count),
            unplaced: Some(Box::new(tank.clone().places(count, seed))),
            tank,
            scale,
            store,
            gpu: gpu.clone(),
            things: Vec::new(),
            starting_count: count,
            slots: 0,
            seed,
            steps: 0,
            is_surveyed: false,
            age: 1,
        }
    }

    /// Places a slice of the starting particles. Returns the fraction done, or `None` once it can step.
    pub fn fill(&mut self) -> Option<f32> {
        if let Some(places) = &mut self.unplaced {
            let particle = |place| WaterParticle {
                position: place / self.scale.cell,
                is_present: 1,
                ..Default::default()
            };
            let slice: Vec<_> = places.take(PARTICLES_PER_SLICE).map(particle).collect();
            self.store.particles.write(self.slots as usize, &slice);
            self.slots += slice.len() as u32;
            self.unplaced.take_if(|_| self.slots == self.starting_count);
        }
        (self.unplaced.is_some() || self.gpu.is_compiling())
            .then(|| self.slots as f32 / self.starting_count as f32)
    }

    pub fn things(&self) -> &[Thing] {
        &self.things
    }

    /// Those that were there already carry on from where they have got to.
    pub fn set_things(&mut self, things: Vec<Thing>) {
        let first = self.tank.blocks.len();
        let fresh: Vec<_> = things.iter().map(|thing| self.scale.solid(thing)).collect();
        let (next, mut recorder) = (Buffer::from_slice(&self.gpu, "next solids", &fresh), self.gpu.record());
        let mut earlier: Vec<_> = self.things.iter().map(Some).collect();
        for (place, thing) in (0..).zip(&things) {
            if let Some(index) = earlier.iter().position(|earlier| *earlier == Some(thing)) {
                earlier[index] = None;
                recorder.copy_element(&self.store.solids, (first + index) as u32, &next, place);
            }
        }
        for place in 0..things.len() as u32 {
            recorder.copy_element(&next, place, &self.store.solids, first as u32 + place);
        }
        recorder.submit();
        (self.things, self.is_surveyed) = (things, false);
        self.age += 1;
    }

    /// Where each thing was when last measured.
    pub fn solids(&self) -> &[Solid] {
        let measured = self.figures().solids.get(self.tank.blocks.len()..).unwrap_or_default();
        &measured[..self.things.len().min(measured.len())]
    }

    fn constants(&self, rules: &Rules) -> WaterStep {
        let Scale { cells, cell, particle_volume, .. } = self.scale;
        let (speed, blocks) = (self.scale.speed(), self.tank.blocks.len());
        WaterStep {
            size: cells,
            slots: self.slots,
            gravity: rules.gravity * STEP / speed,
            particle_volume,
            hand: rules.held.map_or(Vec3::ZERO, |(_, hand)| hand / cell),
            held: rules.held.map_or(u32::MAX, |(index, _)| (blocks + index) as u32),
            solids: (blocks + self.things.len()) as u32,
            brushes: 0,
            newcomers: 0,
            number: self.steps,
            seed: self.seed,
            top_speed: TOP_SPEED / speed,
            flip: rules.flip,
            foam_speed: (0.7 * GRAVITY * cell).sqrt().max(0.2) / speed,
            gauges: marin::GAUGES / cell,
            compliance: 0.02 / cells.max_element().pow(2) as f32,
            restoration: rules.restoration,
        }
    }

    /// Brings the grid up to date, after anything but a step has changed the particles or the solids.
    pub fn survey(&mut self, rules: &Rules) {
        if !std::mem::replace(&mut self.is_surveyed, true) {
            self.store.step.set(self.constants(rules));
            let mut recorder = self.gpu.record();
            self.stages.survey(&mut recorder, self.slots);
            recorder.submit();
        }
    }

    pub fn step(&mut self, rules: &Rules, brushes: &[Brush]) {
        self.survey(rules);
        self.drive_paddle();
        let brushes: Vec<_> = brushes
            .iter()
            .chain(&self.tank.fixtures)
            .map(|brush| self.scale.brush(brush, self.steps))
            .collect();
        let newcomers: u32 = brushes.iter().map(|brush| brush.count).sum();
        self.slots = (self.slots + newcomers).min(self.scale.capacity);
        self.store.brushes.set(std::array::from_fn(|index| brushes.get(index).copied().unwrap_or_default()));
        self.store.step.set(WaterStep { brushes: brushes.len() as u32, newcomers, ..self.constants(rules) });

        let has_floaters = self.things.iter().any(|thing| thing.kind != Kind::Block);
        // Multigrid knows nothing of how solids give way, and the first step has no pressure to start from.
        let iterations =
            (rules.iterations + if has_floaters { 3 } else { 0 }) * if self.steps == 0 { 4 } else { 1 };
        let mut recorder = self.gpu.record();
        self.gauge.track(&mut recorder, self.steps);
        self.stages.project(&mut recorder, iterations, has_floaters);
        self.stages.advect(&mut recorder, self.slots, newcomers > 0);
        self.stages.survey(&mut recorder, self.slots);
        recorder.submit();
        self.steps += 1;
        self.age += 1;
    }

    fn drive_paddle(&self) {
        let Some(paddle) = self.tank.paddle else { return };
        let [from, to] = [self.steps, self.steps + 1]
            .map(|steps| paddle.reach(f64::from(steps) * f64::from(STEP)) / self.scale.cell);
        let solid = self.scale.solid(&self.tank.blocks[0]);
        let centre = solid.centre.with_x(from - solid.half_size.x);
        self.store.solids.write(0, &[Solid { centre, velocity: Vec3::X * (to - from), ..solid }]);
    }

    /// Starts measuring the present state, unless a measurement is on its way already.
    pub fn measure(&mut self, rules: &Rules) {
        if self.gauge.is_idle() {
            self.survey(rules);
            self.store.step.set(self.constants(rules));
            self.gauge.request(&self.store);
            self.age = 0;
        }
    }

    pub fn collect_figures(&mut self) {
        self.gauge.collect(&self.scale);
    }

    /// From the last measurement that has arrived.
    pub fn figures(&self) -> &Figures {
        &self.gauge.figures
    }

    pub fn steps_since_measured(&self) -> u32 {
        self.age
    }

    pub fn steps(&self) -> u32 {
        self.steps
    }

    pub fn slots(&self) -> u32 {
        self.slots
    }

    pub fn snapshot(&self) -> Snapshot {
        let slots = self.slots as usize;
        Snapshot {
            copy: Box::new(self.store.particles.copied(slots)),
            bytes: slots * size_of::<WaterParticle>(),
        }
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.store.particles.replace_with(snapshot.copy.downcast_ref().expect("this simulation took it"));
        self.is_surveyed = false;
        self.age += 1;
    }

    /// Each particle's position and velocity. Waits for the GPU.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn samples(&self) -> Vec<[Vec3; 2]> {
        let present = self.store.particles.read().into_iter().filter(|particle| particle.is_present != 0);
        present
            .map(|particle| [particle.position * self.scale.cell, particle.velocity * self.scale.speed()])
            .collect()
    }
}
