//! Sets up the two Poisson problems and applies their answers. Pressure takes the divergence out of the
//! velocity, and a second potential shifts particles from where they have crowded to where they have thinned.

use freefall_model::scenes::fluid::liquid::{LiquidCell, LiquidStep};
use glam::{UVec2, Vec2, Vec3, Vec4};

use super::constants::SURFACE;
use super::grid::{Face, Grid, Node, Region};
use super::multigrid::Equation;
use crate::parallel;

#[inline]
fn crowding(grid: &Grid, cells: &[LiquidCell], cell: usize, is_at_surface: bool) -> f32 {
    let excess = cells[cell].volume - grid.openings[cell].share;
    let is_air = |cell: usize| cells[cell].level <= SURFACE && grid.openings[cell].is_roomy();
    let (below, above) = (cell - grid.region.stride(), cell + grid.region.stride());
    // Next to air, a cell is rightly short of particles.
    let may_be_short =
        is_at_surface || is_air(below - 1) || is_air(below + 1) || is_air(above - 1) || is_air(above + 1);
    excess.clamp(if may_be_short { 0.0 } else { -0.5 }, 2.0)
}

/// An equation for each cell of liquid, whose residuals are those that `solution` leaves.
pub fn assemble(grid: &Grid, tank: &LiquidStep, cells: &[LiquidCell], solution: &[Vec2]) -> Vec<Equation> {
    let Grid { region, faces, flows: [flow, _], .. } = grid;
    let equation = |cell: usize, place| {
        let (mut links, mut leak, mut inflow) = ([0.0; 4], 0.0, 0.0);
        for (side, kept) in links.iter_mut().enumerate() {
            let (axis, step) = (side / 2, region.along(side / 2));
            let (neighbour, owner, inward) =
                if side % 2 == 0 { (cell - step, cell, 1.0) } else { (cell + step, cell + step, -1.0) };
            let Face { aperture, mobility, .. } = faces[owner][axis];
            let link = aperture * mobility;
            inflow += inward * aperture * (flow[owner][axis] + tank.gravity[axis]);
            inflow += link * (solution[neighbour].x - solution[cell].x);
            if cells[neighbour].level > SURFACE {
                *kept = link;
            } else {
                leak += link;
            }
        }
        // A cell that a floater has nearly closed could shed its crowding only in a leap.
        let openness =
            if grid.openings[cell].is_covered { (links.iter().sum::<f32>() + leak).min(1.0) } else { 1.0 };
        let residual =
            Vec2::new(inflow, tank.restoration * openness * crowding(grid, cells, cell, leak > 0.0));
        // A trace of compliance gives a sealed, full pocket an answer too.
        Equation { place, links, leak: leak + tank.compliance, residual }
    };
    let pieces = parallel::map(region.pieces(), |rows| {
        let mut equations =
            Vec::with_capacity(region.spans[rows.clone()].iter().map(|span| span.len()).sum());
        region.visit(rows, |cell, place| {
            if cells[cell].level > SURFACE {
                equations.push(equation(cell, place));
            }
        });
        equations
    });
    pieces.concat()
}

/// Writes the nodes that particles read.
pub fn project(grid: &mut Grid, tank: &LiquidStep, cells: &[LiquidCell], solution: &[Vec2]) {
    let Grid { region, tallies, faces, flows: [flow, _], nodes, .. } = grid;
    let projection = Projection { region, tank, cells, faces, flow, solution };
    region.sweep(nodes, |cell, place, node| {
        *node = Node::default();
        for (axis, face) in faces[cell].iter().enumerate() {
            if tallies[cell].weight(axis) > 0.0 {
                let Vec2 { x: velocity, y: shift } = projection.extended(cell, place, axis);
                node.faces[axis] = Vec4::new(velocity, face.before, shift, 0.0);
            }
        }
        if cells[cell].level > 0.0 {
            node.liquid = Vec4::new(cells[cell].level, cells[cell].density, 1.0, 0.0);
        }
    });
}

struct Projection<'a> {
    region: &'a Region,
    tank: &'a LiquidStep,
    cells: &'a [LiquidCell],
    faces: &'a [[Face; 2]],
    flow: &'a [[f32; 2]],
    solution: &'a [Vec2],
}

impl Projection<'_> {
    /// A face's velocity and shift.
    #[inline(always)]
    fn projected(&self, cell: usize, axis: usize) -> Vec2 {
        let Self { region, tank, faces, flow, solution, .. } = *self;
        let change = faces[cell][axis].mobility * (solution[cell - region.along(axis)] - solution[cell]);
        let velocity = flow[cell][axis] + tank.gravity[axis] + change.x;
        Vec2::new(velocity.max(-tank.top_speed).min(tank.top_speed), change.y)
    }

    /// Particles at the liquid's edge also read faces that pressure never reached.
    #[inline(always)]
    fn extended(&self, cell: usize, place: UVec2, axis: usize) -> Vec2 {
        let (own, face) = (self.projected(cell, axis), &self.faces[cell][axis]);
        if face.mobility > 0.0 {
            return own;
        }
        let fuller = self.cells[cell].level.max(self.cells[cell - self.region.along(axis)].level);
        if fuller == 0.0 && face.aperture > 0.0 {
            own
        } else if place[axis] == 0 || place[axis] == self.tank.size[axis] {
            let is_inward = (own.x > 0.0) == (place[axis] == 0);
            own.with_x(if is_inward && fuller <= SURFACE { own.x } else { 0.0 })
        } else {
            self.mean_around(cell, axis).unwrap_or(own)
        }
    }

    fn mean_around(&self, cell: usize, axis: usize) -> Option<Vec2> {
        let (stride, mut sum) = (self.region.stride(), Vec3::ZERO);
        for near in 0..9 {
            let neighbour = cell + near / 3 * stride + near % 3 - stride - 1;
            if self.faces[neighbour][axis].mobility > 0.0 {
                sum += if near % 2 == 1 { 4.0 } else { 1.0 } * self.projected(neighbour, axis).extend(1.0);
            }
        }
        (sum.z > 0.0).then(|| sum.truncate() / sum.z)
    }
}
