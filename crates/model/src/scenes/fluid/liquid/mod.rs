//! FLIP (Zhu & Bridson 2005): particles carry the liquid, and a staggered grid makes it
//! incompressible. A step scatters the particles, finds the surface, diffuses momentum, solves for
//! pressure, and moves the particles.
//!
//! This module speaks metres and seconds. An engine's [`Kernels`] count cells and steps.

mod brush;
mod checkpoint;
mod figures;
mod floater;
mod flotilla;
mod kernels;
mod layout;
#[cfg(not(target_arch = "wasm32"))]
mod samples;
mod scale;
mod stepping;

use std::any::Any;

use brush::Emitter;
pub use brush::{LiquidBrush, MOST_BRUSHES};
pub use checkpoint::{Saved, sections};
pub use figures::{Figures, Measurement};
pub use floater::{Floater, FloaterOutline, Nearest, offset_from_segment};
use flotilla::Flotilla;
use glam::{UVec2, Vec2};
pub use kernels::{Kernels, Plan, diffusion_weights};
pub use layout::{LiquidCell, LiquidParticle, LiquidStep, WallPiece, cell_index, padded, padded_len};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
#[cfg(not(target_arch = "wasm32"))]
pub use samples::Sample;
pub use scale::Scale;
pub use stepping::{Rules, TOP_SPEED};

use super::drawing::Wall;
use super::tank::Tank;
use super::tools::Brush;

const PARTICLES_PER_SLICE: u32 = 8192;
/// Of a wall or a brush. Cells.
const THINNEST_RADIUS: f32 = 1.25;

/// A copy of the particles.
pub struct Snapshot {
    pub copy: Box<dyn Any>,
    pub bytes: usize,
}

pub struct Simulation {
    pub scale: Scale,
    kernels: Box<dyn Kernels>,
    cells: UVec2,
    /// The walls that the grid holds. `None` while it is new.
    carved: Option<Vec<Wall>>,
    flotilla: Flotilla,
    figures: Figures,
    /// Changes since the last measurement began.
    age: u32,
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
    restored_pocket_sums: Vec<[i32; 4]>,
}

impl Simulation {
    /// `kernels` is given the grid's size in cells, and the most slots that it will need.
    pub fn new(
        tank: &Tank,
        count: u32,
        seed: u32,
        kernels: impl FnOnce(UVec2, u32) -> Box<dyn Kernels>,
    ) -> Self {
        let scale = Scale::new(tank, count);
        let cells = UVec2::new(scale.columns, 2);
        let mut sim = Self {
            scale,
            kernels: kernels(cells, scale.capacity(count)),
            cells,
            carved: None,
            flotilla: Flotilla::default(),
            figures: Figures { particles: count, volume_kept: 1.0, ..Default::default() },
            age: 0,
            emitter: Emitter::default(),
            starting_count: count,
            slots: 0,
            thickest: 0.0,
            seed,
            steps: 0,
            is_warm: false,
            restored_pocket_sums: Vec::new(),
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
        self.kernels.place(first, (first..self.slots).map(particle).collect());
        (self.slots < count).then_some(self.slots as f32 / count as f32)
    }

    /// The engine's own state, for its picture.
    pub fn kernels<K: Kernels>(&self) -> Option<&K> {
        (self.kernels.as_ref() as &dyn Any).downcast_ref()
    }

    pub fn is_ready(&self) -> bool {
        self.kernels.is_ready()
    }

    /// As [`Kernels::room`].
    pub fn room(&self) -> u32 {
        self.kernels.room()
    }

    /// As [`Kernels::pending`].
    pub fn pending(&self) -> u32 {
        self.kernels.pending()
    }

    /// The size of the grid.
    pub fn cells(&self) -> UVec2 {
        self.cells
    }

    /// The inside of the tank. Metres.
    pub fn size(&self) -> Vec2 {
        self.cells.as_vec2() * self.scale.cell
    }

    /// Whether the liquid, as last measured, would stay clear of a ceiling at this height.
    pub fn fits_under(&self, metres: f32) -> bool {
        let figures = self.figures();
        figures.reach < metres && figures.particles <= self.scale.room(self.scale.rows(metres))
    }

    /// Moves the ceiling. Returns whether that took a new grid.
    pub fn set_height(&mut self, metres: f32) -> bool {
        let rows = self.scale.rows(metres);
        if rows == self.cells.y {
            return false;
        }
        self.cells.y = rows;
        self.kernels.resize(self.cells);
        (self.carved, self.is_warm) = (None, false);
        self.age += 1;
        true
    }

    /// A thinner wall is widened to this, so that its two sides never share a cell. Metres.
    pub fn thinnest_radius(&self) -> f32 {
        THINNEST_RADIUS * self.scale.cell
    }

    /// Costs nothing unless they have changed.
    pub fn set_walls(&mut self, walls: &[Wall]) {
        if self.carved.as_deref() == Some(walls) {
            return;
        }
        self.carved = Some(walls.to_vec());
        self.kernels.carve(self.pieces(walls), std::mem::take(&mut self.restored_pocket_sums));
    }

    /// Walls as the grid takes them.
    pub fn pieces(&self, walls: &[Wall]) -> Vec<WallPiece> {
        let cell = self.scale.cell;
        let piece = |wall: &Wall| WallPiece {
            start: wall.start / cell,
            end: wall.end / cell,
            radius: (wall.radius / cell).max(THINNEST_RADIUS),
            _padding: 0,
        };
        walls.iter().map(piece).collect()
    }

    /// Dyes or drains without taking a step.
    pub fn dab(&mut self, brush: Brush) {
        // Until the first particles are placed, the kernels may not be ready.
        if self.slots > 0 {
            self.kernels.dab(self.emitter.pack(&[brush], &self.scale)[0], self.slots);
            self.age += 1;
        }
    }

    pub fn collect_figures(&mut self) {
        if let Some(measured) = self.kernels.collect() {
            self.figures = Figures::new(&measured, &self.scale);
            if !self.flotilla.is_new {
                self.flotilla.floaters.iter_mut().zip(measured.floaters).for_each(|(old, new)| *old = new);
            }
        }
    }

    /// From the last measurement that has arrived.
    pub fn figures(&self) -> &Figures {
        &self.figures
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

    /// The count at which pouring stops.
    pub fn budget(&self) -> u32 {
        self.scale.room(self.cells.y).min(self.scale.capacity(self.starting_count))
    }

    pub fn is_full(&self) -> bool {
        self.figures().particles >= self.budget()
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            copy: self.kernels.snapshot(self.slots),
            bytes: self.slots as usize * size_of::<LiquidParticle>(),
        }
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.kernels.restore(snapshot.copy.as_ref());
        self.is_warm = false;
        self.age += 1;
    }
}
