//! What a checkpoint holds of the liquid's particles and grid. docs/runs.md gives the layout, which files rely on.

use std::borrow::Cow;

use crate::checkpoint::{Capture, Checkpoint, Tag, require};
use crate::scenes::fluid::dam::FRONTS;
use crate::scenes::fluid::floats::Float;
use crate::scenes::fluid::substance::{INKS, Substance, dye_for};
use crate::scenes::fluid::tank::{TALLEST, Tank};
use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};

use self::sections::{FLOATERS, FRONT, PARTICLES, POCKETS, PRESSURE};
use super::brush::MOST_BRUSHES;
use super::flotilla::Flotilla;
use super::{Floater, LiquidParticle, Scale, Simulation, padded_len};

const STATE: Tag = *b"TANK";
/// Without it, a particle's dye is its share of each ink.
const DYE_VERSION: Tag = *b"DYES";

/// The sections that kernels write.
pub mod sections {
    use crate::checkpoint::Tag;

    pub const PARTICLES: Tag = *b"PART";
    pub const PRESSURE: Tag = *b"PRES";
    pub const POCKETS: Tag = *b"POCK";
    pub const FRONT: Tag = *b"FRNT";
    /// Only where there are floats.
    pub const FLOATERS: Tag = *b"FLOT";
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct State {
    rows: u32,
    slots: u32,
    is_warm: u32,
    thickest: f32,
    owed: [f32; MOST_BRUSHES],
}

/// A checkpoint whose sections suit each other.
pub struct Saved<'a> {
    steps: u32,
    state: State,
    floats: Vec<Float>,
    floaters: Vec<Floater>,
    pub particles: Cow<'a, [u8]>,
    pub pressure: &'a [u8],
    pocket_sums: &'a [u8],
    pub fronts: &'a [u8],
}

fn with_shares_as_dye(particles: &[u8]) -> Vec<u8> {
    let mut particles: Vec<LiquidParticle> = bytemuck::pod_collect_to_vec(particles);
    for particle in &mut particles {
        let dye =
            |ink: usize| particle.dye[ink] * dye_for(INKS[ink].ln(), particle.liquid().unwrap_or_default());
        particle.dye = dye(0) + dye(1) + dye(2);
    }
    bytemuck::cast_slice(&particles).to_vec()
}

impl<'a> Saved<'a> {
    /// `count` is that of the run's start.
    pub fn read(
        checkpoint: &'a Checkpoint,
        tank: &Tank,
        count: u32,
        floats: Vec<Float>,
    ) -> Result<Self, String> {
        let (state, scale): (State, _) = (checkpoint.value(STATE)?, Scale::new(tank, count));
        let fits = (2..=scale.rows(TALLEST)).contains(&state.rows)
            && (count..=scale.capacity(count)).contains(&state.slots);
        let are_shares = state.owed.iter().chain([&state.thickest]).all(|share| (0.0..1.0).contains(share));
        require(fits && are_shares && checkpoint.steps < u64::from(u32::MAX), STATE)?;
        let particles = checkpoint.section::<LiquidParticle>(PARTICLES, Some(state.slots as usize))?;
        let is_known = |bytes: &[u8]| {
            (bytemuck::pod_read_unaligned::<LiquidParticle>(bytes).traits & 0xff) as usize
                <= Substance::ALL.len()
        };
        require(particles.chunks(size_of::<LiquidParticle>()).all(is_known), PARTICLES)?;
        let cells = Some(padded_len(UVec2::new(scale.columns, state.rows)) as usize);
        let floaters: Vec<Floater> =
            if floats.is_empty() { Vec::new() } else { checkpoint.array(FLOATERS)? };
        let is_sound = |floater: &Floater| {
            floater.facing.is_normalized()
                && (floater.centre.extend(0.0) + floater.motion + floater.support).is_finite()
        };
        require(floaters.len() == floats.len() && floaters.iter().all(is_sound), FLOATERS)?;
        let has_shares = checkpoint.value::<u32>(DYE_VERSION).is_err();
        Ok(Self {
            steps: checkpoint.steps as u32,
            state,
            floats,
            floaters,
            particles: if has_shares { with_shares_as_dye(particles).into() } else { particles.into() },
            pressure: checkpoint.section::<Vec2>(PRESSURE, cells)?,
            pocket_sums: checkpoint.section::<[i32; 4]>(POCKETS, cells)?,
            fronts: checkpoint.section::<f32>(FRONT, Some(FRONTS))?,
        })
    }
}

impl Simulation {
    pub fn save(&self, capture: &mut Capture) {
        let Self { slots, thickest, .. } = *self;
        let (rows, is_warm, owed) = (self.cells.y, self.is_warm.into(), self.emitter.owed);
        capture.add(STATE, &[State { rows, slots, is_warm, thickest, owed }]);
        capture.add(DYE_VERSION, &[2u32]);
        self.kernels.save(capture, slots);
    }

    /// Takes the place of filling.
    pub fn resume(&mut self, saved: &Saved) {
        let State { rows, slots, is_warm, thickest, owed } = saved.state;
        self.set_height(rows as f32 * self.scale.cell);
        self.kernels.resume(saved);
        self.set_floats(&saved.floats);
        let Flotilla { floaters, outlines, .. } = &mut self.flotilla;
        floaters.copy_from_slice(&saved.floaters);
        self.kernels.launch(floaters, outlines, &[]);
        self.restored_pocket_sums = bytemuck::pod_collect_to_vec(saved.pocket_sums);
        (self.steps, self.slots, self.is_warm, self.thickest) = (saved.steps, slots, is_warm != 0, thickest);
        self.emitter.owed = owed;
        // Until the liquid is measured, no ceiling may come down on it.
        self.figures.reach = f32::INFINITY;
    }
}
