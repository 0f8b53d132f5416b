//! The liquid's kernels. They take the steps of shaders/fluid/liquid, whose comments explain the model,
//! in the same units: lengths are cells and times are steps.
//!
//! Particles go through four at a time, and the grid is visited only near them.

mod advect;
mod batch;
mod brushes;
mod drift;
mod float;
mod grid;
mod lanes;
mod measure;
mod multigrid;
mod pockets;
mod poisson;
mod project;
mod scatter;
mod survey;
mod travel;
mod viscosity;

pub mod constants;
pub mod walls;

use advect::Advection;
use float::contacts;
use float::coupling::{self, Coupling, Thrust};
use float::skirt::Obstacle;
use freefall_model::scenes::fluid::dam::FRONTS;
use freefall_model::scenes::fluid::liquid::{
    Floater, FloaterOutline, LiquidBrush, LiquidCell, LiquidParticle, LiquidStep, Measurement, Plan,
    WallPiece, cell_index, padded_len,
};
use glam::{UVec2, Vec2};
use grid::Grid;
use multigrid::Equation;
use pockets::Sums;
use serde::{Deserialize, Serialize};

use crate::{Solver, raw};

#[derive(Default, Serialize, Deserialize)]
pub struct Liquid {
    /// Of the grid. [`cell_index`] finds a cell in its arrays.
    pub size: UVec2,
    pub steps: u32,
    /// One for each slot, which a particle keeps for life.
    #[serde(with = "raw")]
    pub particles: Vec<LiquidParticle>,
    #[serde(with = "raw")]
    pub cells: Vec<LiquidCell>,
    /// Pressure, and the potential of the shift that restores the particles' spacing.
    #[serde(with = "raw")]
    pub solution: Vec<Vec2>,
    /// One for each of the first steps.
    #[serde(with = "raw")]
    pub fronts: Vec<f32>,
    #[serde(with = "raw")]
    pub floaters: Vec<Floater>,
    #[serde(with = "raw")]
    pub outlines: Vec<FloaterOutline>,
    /// The latest, and how many there have been.
    pub measurement: Measurement,
    pub measurements: u32,
    #[serde(with = "raw")]
    pieces: Vec<WallPiece>,
    /// As the last step found them, each with its pocket's label.
    pocket_sums: Vec<(u32, Sums)>,
    #[serde(skip)]
    grid: Option<Grid>,
}

/// The methods of [`freefall_model::scenes::fluid::liquid::Kernels`] that change the state.
#[derive(Serialize, Deserialize)]
pub enum Order {
    Place {
        first: u32,
        #[serde(with = "raw")]
        particles: Vec<LiquidParticle>,
    },
    Resize(UVec2),
    Carve {
        #[serde(with = "raw")]
        pieces: Vec<WallPiece>,
        #[serde(with = "raw")]
        pocket_sums: Vec<Sums>,
    },
    Launch {
        #[serde(with = "raw")]
        floaters: Vec<Floater>,
        #[serde(with = "raw")]
        outlines: Vec<FloaterOutline>,
        origins: Vec<Option<usize>>,
    },
    Step(Plan),
    Dab(LiquidBrush),
    Measure(LiquidStep),
    Restore(#[serde(with = "raw")] Vec<LiquidParticle>),
    Resume {
        #[serde(with = "raw")]
        solution: Vec<Vec2>,
        #[serde(with = "raw")]
        fronts: Vec<f32>,
    },
}

impl Liquid {
    pub fn new(size: UVec2) -> Self {
        let mut liquid = Self { fronts: vec![0.0; FRONTS], ..Default::default() };
        liquid.resize(size);
        liquid
    }

    /// One for each cell, as a checkpoint holds them.
    pub fn pocket_sums(&self) -> Vec<Sums> {
        let mut by_cell = vec![Sums::default(); self.cells.len()];
        self.pocket_sums.iter().for_each(|&(label, sums)| by_cell[label as usize] = sums);
        by_cell
    }

    /// Keeps what the picture reads, for a scene that is paused.
    fn resize(&mut self, size: UVec2) {
        let shared = cell_index(size, UVec2::new(0, size.y.min(self.size.y)));
        self.cells.truncate(shared);
        self.solution.truncate(shared);
        self.cells.resize(padded_len(size) as usize, LiquidCell::default());
        self.solution.resize(self.cells.len(), Vec2::ZERO);
        (self.size, self.pocket_sums, self.grid) = (size, Vec::new(), None);
    }

    fn place(&mut self, first: usize, particles: &[LiquidParticle]) {
        let end = first + particles.len();
        self.particles.resize(end.max(self.particles.len()), LiquidParticle::default());
        self.particles[first..end].copy_from_slice(particles);
    }

    fn carve(&mut self, pieces: &[WallPiece], pocket_sums: &[Sums]) {
        let by_cell = (0..).zip(pocket_sums.iter().copied()).take(self.cells.len());
        self.pocket_sums = by_cell.filter(|(_, sums)| *sums != Sums::default()).collect();
        (self.pieces, self.grid) = (pieces.to_vec(), None);
    }

    fn take_grid(&mut self) -> Grid {
        self.grid.take().unwrap_or_else(|| Grid::new(self.size, &self.pieces))
    }

    fn survey_cells(&mut self, grid: &mut Grid, tank: &LiquidStep, brushes: &[LiquidBrush]) {
        scatter::scatter(grid, tank, &self.particles);
        survey::survey_cells(grid, tank, brushes, &mut self.cells);
        if let Some(front) = self.fronts.get_mut(tank.number as usize) {
            *front = measure::front(self.size, &self.cells);
        }
    }

    fn step(&mut self, Plan { tank, brushes, stages, iterations }: &Plan) {
        let mut grid = self.take_grid();
        self.particles.resize(tank.slots as usize, LiquidParticle::default());
        let is_full = |position| grid.pockets.is_full(position, &self.pocket_sums);
        brushes::pour(&mut self.particles, tank, brushes, is_full);

        let thrusts = coupling::cover(&mut grid, &self.floaters, &self.outlines);
        self.survey_cells(&mut grid, tank, brushes);
        survey::guess(&mut self.solution, &self.cells);
        survey::survey_faces(&mut grid, tank, &self.cells, &self.solution);
        viscosity::diffuse(&mut grid, &self.cells, *stages);

        let mut equations = project::assemble(&grid, tank, &self.cells, &self.solution);
        self.pocket_sums = grid.pockets.balance(&grid, &self.cells, &mut equations);
        coupling::accelerate(&mut self.floaters, tank, brushes);
        self.solve(&mut equations, &thrusts, *iterations);
        project::project(&mut grid, tank, &self.cells, &self.solution);

        contacts::settle(&mut self.floaters, &self.outlines, tank, grid.clearances.as_ref());
        let obstacles: Vec<_> = self.floaters.iter().zip(&self.outlines).map(Obstacle::new).collect();
        Advection { grid: &grid, tank, brushes, obstacles: &obstacles }.advect(&mut self.particles);
        (self.steps, self.grid) = (tank.number + 1, Some(grid));
    }

    /// For the pressure and the floaters' motion at once.
    fn solve(&mut self, equations: &mut [Equation], thrusts: &[Vec<Thrust>], iterations: u32) {
        let Self { size, floaters, outlines, solution, .. } = self;
        let response = |coupling: &Coupling, equations: &[Equation], solution: &[Vec2]| {
            coupling.response(|equation| solution[cell_index(*size, equations[equation].place)].x)
        };
        let mut couplings = Vec::new();
        for ((floater, outline), thrusts) in floaters.iter().zip(outlines).zip(thrusts) {
            let coupling = Coupling::new(floater, outline, thrusts, *size, equations);
            let motion = floater.motion + response(&coupling, equations, solution);
            for (equation, thrust) in &coupling.thrusts {
                equations[*equation].residual.x -= thrust.dot(motion);
            }
            couplings.push(coupling);
        }
        poisson::solve(*size, equations, &couplings, iterations, solution);
        for (floater, coupling) in floaters.iter_mut().zip(&couplings) {
            floater.motion += response(coupling, equations, solution) - floater.support;
        }
    }

    fn measure(&mut self, tank: &LiquidStep) {
        let mut grid = self.take_grid();
        coupling::cover(&mut grid, &self.floaters, &self.outlines);
        self.survey_cells(&mut grid, tank, &[]);
        self.measurement = Measurement {
            volume: measure::volume(&grid, &self.cells),
            columns: if self.floaters.is_empty() { [0.0; 3] } else { measure::columns(&grid, &self.cells) },
            fronts: self.fronts.clone(),
            ..measure::sum_up(tank, &self.particles)
        };
        self.measurements += 1;
        (self.steps, self.grid) = (tank.number, Some(grid));
    }
}

impl Solver for Liquid {
    type Order = Order;

    fn obey(&mut self, order: &Order) {
        match order {
            Order::Place { first, particles } => self.place(*first as usize, particles),
            Order::Resize(size) => self.resize(*size),
            Order::Carve { pieces, pocket_sums } => self.carve(pieces, pocket_sums),
            Order::Launch { floaters, outlines, origins } => {
                let before = std::mem::replace(&mut self.floaters, floaters.clone());
                for (floater, origin) in self.floaters.iter_mut().zip(origins) {
                    *floater = origin.map_or(*floater, |origin| before[origin]);
                }
                self.outlines = outlines.clone();
            }
            Order::Step(plan) => self.step(plan),
            Order::Dab(brush) => brushes::dab(&mut self.particles, brush),
            Order::Measure(tank) => self.measure(tank),
            Order::Restore(particles) => {
                self.particles.fill(LiquidParticle::default());
                self.place(0, particles);
            }
            Order::Resume { solution, fronts } => {
                self.solution.copy_from_slice(solution);
                self.fronts.copy_from_slice(fronts);
            }
        }
    }
}
