//! FLIP (Zhu & Bridson 2005): particles carry the liquid, and a staggered grid makes it
//! incompressible. A step scatters the particles, finds the surface, diffuses momentum, solves for
//! pressure, and moves the particles.
//!
//! This module speaks metres and seconds. The shaders count cells and steps.

mod brush;
pub mod check;
mod checkpoint;
mod gauge;
mod grid;
mod pockets;
mod poisson;
#[cfg(not(target_arch = "wasm32"))]
mod samples;
mod scale;
mod stages;
mod walls;

pub use brush::LiquidBrush;
use brush::{Emitter, MOST_BRUSHES};
pub use checkpoint::Saved;
use freefall_model::scenes::fluid::STEP;
use freefall_model::scenes::fluid::drawing::Wall;
use freefall_model::scenes::fluid::substance::{DENSITIES, GRAVITY, VISCOSITIES};
use freefall_model::scenes::fluid::tank::Tank;
use freefall_model::scenes::fluid::tools::{Action, Brush};
use freefall_model::shared_struct;
pub use gauge::Figures;
use gauge::Gauge;
use glam::{UVec2, Vec2, Vec3};
pub use grid::Grid;
pub use poisson::PoissonLevel;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
#[cfg(not(target_arch = "wasm32"))]
pub use samples::Sample;
pub use scale::Scale;
use stages::Stages;
pub use walls::WallPiece;
use walls::Walls;

use crate::gpu::{Buffer, Gpu, Uniform};

/// m/s. Liquid would have to fall 20 m to reach it.
const TOP_SPEED: f32 = 20.0;
const PARTICLES_PER_SLICE: u32 = 8192;

shared_struct! {
    pub struct LiquidStep {
        size: UVec2,
        gravity: Vec2,
        densities: Vec3,
        particle_volume: f32,
        viscosities: Vec3,
        top_speed: f32,
        dye_offset: Vec2,
        slots: u32,
        brushes: u32,
        newcomers: u32,
        number: u32,
        seed: u32,
        flip: f32,
        dye_mixing: f32,
        foam_speed: f32,
        longest_shift: f32,
        compliance: f32,
        restoration: f32,
        drag: f32,
        is_measuring: u32,
        _padding: u32,
    }
}

shared_struct! {
    pub struct LiquidParticle {
        position: Vec2,
        pub velocity: Vec2,
        dye: Vec3,
        pub traits: u32,
    }
}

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

/// What outlives a change of grid.
pub struct Store {
    pub step: Uniform<LiquidStep>,
    pub particles: Buffer<LiquidParticle>,
    brushes: Uniform<[LiquidBrush; MOST_BRUSHES]>,
}

/// A copy of the particles.
pub struct Snapshot(Buffer<LiquidParticle>);

impl Snapshot {
    pub fn bytes(&self) -> usize {
        self.0.len() * size_of::<LiquidParticle>()
    }
}

pub struct Simulation {
    pub scale: Scale,
    pub store: Store,
    pub grid: Grid,
    gpu: Gpu,
    stages: Stages,
    walls: Walls,
    gauge: Gauge,
    emitter: Emitter,
    starting_count: u32,
    /// No particle lies beyond this many slots.
    slots: u32,
    /// The kinematic viscosity of the thickest liquid that has been in the tank. m²/s.
    thickest: f32,
    seed: u32,
    steps: u32,
    /// Whether the last pressure is a fair guess at the next.
    is_warm: bool,
    /// From a checkpoint. They wait for the walls, since carving clears them.
    restored_pocket_sums: Option<Vec<[i32; 4]>>,
}

impl Simulation {
    pub fn new(gpu: &Gpu, tank: &Tank, count: u32, seed: u32) -> Self {
        let scale = Scale::new(tank, count);
        let store = Store {
            step: Uniform::new(gpu, "liquid step", LiquidStep::default()),
            particles: Buffer::new(gpu, "liquid particles", scale.capacity(count) as usize),
            brushes: Uniform::new(gpu, "brushes", [LiquidBrush::default(); MOST_BRUSHES]),
        };
        let grid = Grid::new(gpu, UVec2::new(scale.columns, 2));
        let mut sim = Self {
            stages: Stages::new(gpu, &store, &grid),
            walls: Walls::new(gpu, &store, &grid),
            gauge: Gauge::new(gpu, &store, &grid, count),
            emitter: Emitter::default(),
            scale,
            store,
            grid,
            gpu: gpu.clone(),
            starting_count: count,
            slots: 0,
            thickest: 0.0,
            seed,
            steps: 0,
            is_warm: false,
            restored_pocket_sums: None,
        };
        tank.bodies.iter().for_each(|body| sim.admit(body.liquid));
        sim
    }

    /// Places a slice of the starting particles. Returns the fraction done, or `None` after the last.
    pub fn fill(&mut self, tank: &Tank) -> Option<f32> {
        let (first, count) = (self.slots, self.starting_count);
        if first >= count {
            return None;
        }
        self.slots = (first + PARTICLES_PER_SLICE).min(count);
        let mut random = Pcg64Mcg::seed_from_u64(u64::from(self.seed) << 32 | u64::from(first));
        let particle = |number| {
            let jitter = 0.1 * (Vec2::new(random.random(), random.random()) - 0.5);
            let (body, place) = tank.place(number, count, jitter);
            let position = place / self.scale.cell;
            LiquidParticle { position, velocity: Vec2::ZERO, dye: body.dye, traits: body.liquid + 1 }
        };
        self.store.particles.write(first as usize, &(first..self.slots).map(particle).collect::<Vec<_>>());
        (self.slots < count).then_some(self.slots as f32 / count as f32)
    }

    /// The inside of the tank. Metres.
    pub fn size(&self) -> Vec2 {
        self.grid.size.as_vec2() * self.scale.cell
    }

    /// Whether the liquid, as last measured, would stay clear of a ceiling at this height.
    pub fn fits_under(&self, metres: f32) -> bool {
        let figures = self.figures();
        figures.reach < metres && figures.particles <= self.scale.room(self.scale.rows(metres))
    }

    /// Moves the ceiling. Returns whether that took a new grid.
    pub fn set_height(&mut self, metres: f32) -> bool {
        let rows = self.scale.rows(metres);
        if rows == self.grid.size.y {
            return false;
        }
        self.grid = self.grid.with_rows(&self.gpu, rows);
        self.stages = Stages::new(&self.gpu, &self.store, &self.grid);
        self.walls = Walls::new(&self.gpu, &self.store, &self.grid);
        self.gauge.follow(&self.gpu, &self.store, &self.grid);
        self.store.step.set(LiquidStep { size: self.grid.size, ..*self.store.step.get() });
        self.is_warm = false;
        true
    }

    /// A thinner wall is widened to this, so that its two sides never share a cell. Metres.
    pub fn thinnest_radius(&self) -> f32 {
        walls::THINNEST_RADIUS * self.scale.cell
    }

    /// Costs nothing unless they have changed.
    pub fn set_walls(&mut self, walls: &[Wall]) {
        if !self.walls.has_carved(walls) {
            let mut recorder = self.gpu.record();
            self.walls.carve(&mut recorder, walls, self.scale.cell);
            self.stages.pockets.label(&mut recorder, &self.grid, !walls.is_empty());
            recorder.submit();
            if let Some(sums) = self.restored_pocket_sums.take() {
                self.grid.pocket_sums.write(0, &sums[..sums.len().min(self.grid.pocket_sums.len())]);
            }
        }
    }

    pub fn step(&mut self, rules: &Rules, brushes: &[Brush]) {
        for brush in brushes {
            if let Action::Pour(liquid) = brush.action {
                self.admit(liquid);
            }
        }
        let (packed, newcomers) = self.emitter.pack(brushes, &self.scale);
        // Only under a ceiling that has come down are there more slots than may be filled.
        let newcomers = if self.slots > self.budget() && self.is_full() { 0 } else { newcomers };
        self.slots = self.slots.saturating_add(newcomers).min(self.budget()).max(self.slots);
        self.store.brushes.set(packed);
        self.store.step.set(LiquidStep { brushes: brushes.len() as u32, newcomers, ..self.constants(rules) });

        let finer = (self.scale.columns / 128).max(1).ilog2();
        let iterations = (rules.iterations + finer) * if self.is_warm { 1 } else { 4 };
        let mut recorder = self.gpu.record();
        if newcomers > 0 {
            self.stages.pour(&mut recorder, self.slots);
        }
        self.stages.survey(&mut recorder, &self.grid, self.slots);
        self.gauge.track_front(&mut recorder, self.steps);
        self.stages.diffuse(&self.gpu, &mut recorder, &self.grid, &self.store, self.in_cells(self.thickest));
        self.stages.project(&mut recorder, &self.grid, iterations);
        self.stages.advect(&mut recorder, self.slots);
        recorder.submit();
        self.steps += 1;
        self.is_warm = true;
        self.gauge.age += 1;
    }

    /// Dyes or drains without taking a step.
    pub fn dab(&mut self, brush: Brush) {
        // Until the first particles are placed, the pipelines may still be compiling.
        if self.slots == 0 {
            return;
        }
        self.store.brushes.set(self.emitter.pack(&[brush], &self.scale).0);
        let mut recorder = self.gpu.record();
        self.stages.dab(&mut recorder, self.slots);
        recorder.submit();
        self.gauge.age += 1;
    }

    fn admit(&mut self, liquid: u32) {
        self.thickest = self.thickest.max((VISCOSITIES / DENSITIES)[liquid as usize]);
    }

    /// A kinematic viscosity in cells² a step, within what the diffusion's stages can carry.
    fn in_cells(&self, viscosity: f32) -> f32 {
        (viscosity * STEP / (self.scale.cell * self.scale.cell)).min(stages::THICKEST)
    }

    fn constants(&self, rules: &Rules) -> LiquidStep {
        let speed = self.scale.speed();
        let longest_side = self.grid.size.max_element() as f32;
        // The R2 sequence (Roberts 2018) visits a square evenly.
        let turn = (self.steps % 4096) as f32;
        LiquidStep {
            size: self.grid.size,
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
            ..Default::default()
        }
    }

    /// Starts measuring the present state, unless a measurement is on its way already.
    pub fn measure(&mut self, rules: &Rules) {
        if self.gauge.is_idle() {
            self.store.step.set(LiquidStep { is_measuring: 1, ..self.constants(rules) });
            let mut recorder = self.gpu.record();
            recorder.stage("measure");
            self.stages.survey_cells(&mut recorder, &self.grid, self.slots);
            self.gauge.request(&mut recorder, self.steps);
            recorder.submit();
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
        self.gauge.age
    }

    pub fn steps(&self) -> u32 {
        self.steps
    }

    pub fn slots(&self) -> u32 {
        self.slots
    }

    /// The count at which pouring stops.
    pub fn budget(&self) -> u32 {
        self.scale.room(self.grid.size.y).min(self.store.particles.len() as u32)
    }

    pub fn is_full(&self) -> bool {
        self.figures().particles >= self.budget()
    }

    pub fn snapshot(&self) -> Snapshot {
        let copy = Buffer::new(&self.gpu, "liquid snapshot", self.slots as usize);
        let mut recorder = self.gpu.record();
        recorder.copy(&self.store.particles, &copy);
        recorder.submit();
        Snapshot(copy)
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        let mut recorder = self.gpu.record();
        recorder.clear(&self.store.particles);
        recorder.copy(&snapshot.0, &self.store.particles);
        recorder.submit();
        self.is_warm = false;
        self.gauge.age += 1;
    }
}
