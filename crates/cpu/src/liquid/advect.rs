//! Grid to particles: each takes its new velocity, moves, and meets the brushes.

use freefall_model::scenes::fluid::liquid::{LiquidBrush, LiquidParticle, LiquidStep};
use glam::Vec4;
use wide::{f32x4, i32x4};

use super::batch::{Footprint, Motion, dye_cells, in_fours};
use super::brushes;
use super::constants::{FOAM_KEPT, SAFE_STRIDE, SKIN, SKIN_FRICTION};
use super::drift::Surroundings;
use super::float::skirt::Obstacle;
use super::grid::Grid;
use super::lanes::{Vec2x4, at_least, clamp, lanes_where, saturate, smoothstep};
use super::travel::scattered;
use crate::parallel;
use crate::random::{hash, random};

/// The particles that one thread takes at a time. A multiple of four.
const PIECE: usize = 4096;
/// Foam is the top half of a particle's traits.
const FULL_FOAM: f32 = 65_535.0;
/// Less dye than this counts as none. It would thin out into denormal numbers, which are slow.
const LEAST_DYE: f32 = 1e-9;

pub struct Advection<'a> {
    pub grid: &'a Grid,
    pub tank: &'a LiquidStep,
    pub brushes: &'a [LiquidBrush],
    pub obstacles: &'a [Obstacle<'a>],
}

impl Advection<'_> {
    pub fn advect(&self, particles: &mut [LiquidParticle]) {
        parallel::map(particles.chunks_mut(PIECE).zip((0..).step_by(PIECE)), |(piece, first)| {
            in_fours(piece, |offset, four| self.advect_four(first + offset, four));
        });
    }

    /// For a particle's random numbers in this step.
    fn key(&self, slot: usize) -> u32 {
        hash(slot as u32) ^ hash(self.tank.number ^ hash(self.tank.seed))
    }

    /// The velocity, what it was before this step's forces, and the shift.
    #[inline(always)]
    fn sample_faces(&self, position: Vec2x4) -> [Vec2x4; 3] {
        let (nodes, size) = (&self.grid.nodes[..], self.tank.size);
        let x = Footprint::on_faces(position, 0, size).sample(nodes, |node| node.faces[0]);
        let y = Footprint::on_faces(position, 1, size).sample(nodes, |node| node.faces[1]);
        [Vec2x4 { x: x[0], y: y[0] }, Vec2x4 { x: x[1], y: y[1] }, Vec2x4 { x: x[2], y: y[2] }]
    }

    #[inline(always)]
    fn advect_four(&self, first: usize, four: &mut [LiquidParticle; 4]) {
        let tank = self.tank;
        let Motion { position, velocity: own } = Motion::of(four.each_ref()).inside(tank.size);
        let [flow, before, shift] = self.sample_faces(position);
        let centres = Footprint::on_centres(position, tank.size);
        let around = Surroundings::new(&centres, &self.grid.nodes);
        let (level, change) = (around.level, flow - before);
        let (gravity, weight) = (Vec2x4::splat(tank.gravity), tank.gravity.length());

        // Spray is too thin for the grid to hold, and flies freely.
        let immersion = smoothstep(0.2, 0.45, level);
        let flying = own + gravity;
        let mut velocity = flying.lerp(flow.lerp(own + change, tank.flip), immersion);
        let lift = (change - gravity).limited(2.0 * weight);
        let density = |lane: usize| tank.densities.as_ref()[four[lane].liquid().unwrap_or_default() as usize];
        let drift =
            around.drift(tank, f32x4::from_array([density(0), density(1), density(2), density(3)]), lift);
        let swimming = drift.map_or(flow, |drift| flow + drift);
        let mut displacement = flying.lerp(swimming, immersion) + shift.limited(tank.longest_shift);
        // Particles that an impact has pressed onto one spot would otherwise never part.
        for lane in lanes_where(level.simd_gt(1.4)) {
            let jostle = scattered(self.key(first + lane), 30) * saturate(level - 1.4).as_array()[lane];
            displacement.set_lane(lane, displacement.lane(lane) + jostle);
        }

        let clearance = self.clearance(position);
        let to_far_sides = Vec2x4::splat(tank.size.as_vec2()) - position;
        let to_sides = position.x.fast_min(position.y).fast_min(to_far_sides.x.fast_min(to_far_sides.y));
        let is_rubbing = to_sides.fast_min(clearance).simd_lt(1.0);
        let friction = (SKIN_FRICTION * velocity.length() / clamp(level, 0.1, 1.0)) & is_rubbing;
        // The panes drag only on liquid that is held up, so that whatever falls does so at g.
        let drag = tank.drag * immersion * saturate(lift.length() / at_least(weight.into(), 1e-9));
        velocity = velocity * (1.0 / ((1.0 + friction) * (1.0 + drag)));

        // Air is trapped where liquid near the surface is jolted, or slips past its neighbours.
        let violence = ((own - before).length() + 0.5 * change.length()) / tank.foam_speed;
        add_foam(four, 0.25 * saturate(violence - 1.0) * (1.0 - smoothstep(0.75, 0.95, level)));
        self.mix_dye(four, position);

        if !self.obstacles.is_empty() {
            [displacement, velocity] = self.skirt(first, position, [displacement, velocity]);
        }
        let mut motion = self.travel(first, four, Motion { position, velocity }, displacement, clearance);
        for brush in self.brushes {
            brushes::apply(brush, &mut motion, four);
        }
        Motion { velocity: motion.velocity.limited(tank.top_speed), ..motion }.store(four);
    }

    /// What the floaters leave of the displacement and the velocity.
    #[inline(never)]
    fn skirt(
        &self,
        first: usize,
        position: Vec2x4,
        [mut displacement, mut velocity]: [Vec2x4; 2],
    ) -> [Vec2x4; 2] {
        for obstacle in self.obstacles {
            let distance = (position - Vec2x4::splat(obstacle.after.centre)).length();
            for lane in lanes_where(distance.simd_lt(displacement.length() + obstacle.reach)) {
                let chance = || random(self.key(first + lane), 0);
                let left =
                    obstacle.skirt(position.lane(lane), displacement.lane(lane), velocity.lane(lane), chance);
                if let Some([way, speed]) = left {
                    displacement.set_lane(lane, way);
                    velocity.set_lane(lane, speed);
                }
            }
        }
        [displacement, velocity]
    }

    /// From the nearest drawn wall.
    #[inline(always)]
    fn clearance(&self, position: Vec2x4) -> f32x4 {
        let mut distances = [f32::INFINITY; 4];
        if let Some(clearances) = &self.grid.clearances {
            for (lane, distance) in distances.iter_mut().enumerate() {
                *distance = clearances.clearance(position.lane(lane));
            }
        }
        distances.into()
    }

    #[inline(always)]
    fn mix_dye(&self, four: &mut [LiquidParticle; 4], position: Vec2x4) {
        for (particle, cell) in four.iter_mut().zip(dye_cells(position, self.tank)) {
            let (sum, own) = (self.grid.tallies[cell as usize].dye, particle.dye.extend(0.0));
            let mixed = own + (sum / Vec4::splat(sum.w).max(Vec4::ONE) - own) * self.tank.dye_mixing;
            particle.dye =
                Vec4::select(mixed.abs().cmpgt(Vec4::splat(LEAST_DYE)), mixed, Vec4::ZERO).truncate();
        }
    }

    #[inline(always)]
    fn travel(
        &self,
        first: usize,
        four: &[LiquidParticle; 4],
        start: Motion,
        displacement: Vec2x4,
        clearance: f32x4,
    ) -> Motion {
        let far_sides = self.tank.size.as_vec2() - SKIN;
        let Motion { mut position, mut velocity } = start;
        position = (position + displacement).clamp(SKIN, far_sides);
        if let Some(clearances) = &self.grid.clearances {
            let may_meet_wall = clearance.simd_lt(displacement.length() + SAFE_STRIDE);
            for lane in lanes_where(may_meet_wall).filter(|lane| four[*lane].liquid().is_some()) {
                let (from, speed) = (start.position.lane(lane), start.velocity.lane(lane));
                let (to, speed) = if clearance.as_array()[lane] < 0.0 {
                    (clearances.escape(from, self.key(first + lane)), speed)
                } else {
                    clearances.travel(from, speed, displacement.lane(lane))
                };
                position.set_lane(lane, to);
                velocity.set_lane(lane, speed);
            }
        }
        let stop = |along: f32x4, speed: f32x4, far_side: f32| {
            let is_blocked =
                (along.simd_le(SKIN) & speed.simd_lt(0.0)) | (along.simd_ge(far_side) & speed.simd_gt(0.0));
            speed & !(is_blocked & clearance.simd_ge(0.0))
        };
        let velocity = Vec2x4 {
            x: stop(position.x, velocity.x, far_sides.x),
            y: stop(position.y, velocity.y, far_sides.y),
        };
        Motion { position, velocity }
    }
}

/// The foam that is there already fades.
#[inline(always)]
fn add_foam(four: &mut [LiquidParticle; 4], fresh: f32x4) {
    let old = |lane: usize| (four[lane].traits >> 16) as i32;
    let kept = f32x4::from_i32x4(i32x4::from_array([old(0), old(1), old(2), old(3)])) * FOAM_KEPT;
    let foam = (clamp(kept + fresh * FULL_FOAM, 0.0, FULL_FOAM) + 0.5).fast_trunc_int();
    for (particle, foam) in four.iter_mut().zip(foam.to_array()) {
        particle.traits = particle.traits & 0xff | (foam as u32) << 16;
    }
}
