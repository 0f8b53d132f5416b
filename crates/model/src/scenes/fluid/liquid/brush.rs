//! What acts on the liquid from outside: fingers, sources and drains.

use crate::scenes::fluid::STEP;
use crate::scenes::fluid::tools::{Action, Brush};
use crate::shared_struct;
use glam::{Vec2, Vec3};

use serde::{Deserialize, Serialize};

use super::{Scale, THINNEST_RADIUS};

pub const MOST_BRUSHES: usize = 32;
/// m/s². Enough to lift the liquid several radii.
const PULL: f32 = 55.0;
/// m/s². Enough to hold a hole open under half a metre of water.
const PUSH: f32 = 130.0;

shared_struct! {
    #[derive(Serialize, Deserialize)]
    pub struct LiquidBrush {
        pub centre: Vec2,
        pub velocity: Vec2,
        pub dye: Vec3,
        pub radius: f32,
        pub action: u32,
        pub liquid: u32,
        pub count: u32,
        pub strength: f32,
    }
}

/// Its actions.
impl LiquidBrush {
    pub const STIR: u32 = 0;
    pub const PUSH: u32 = 1;
    pub const PULL: u32 = 2;
    pub const POUR: u32 = 3;
    pub const DYE: u32 = 4;
    pub const DRAIN: u32 = 5;
    pub const HOLD: u32 = 6;
}

/// Turns streams into whole particles.
#[derive(Default)]
pub struct Emitter {
    /// The fraction of a particle that each brush is still owed.
    pub owed: [f32; MOST_BRUSHES],
}

impl Emitter {
    /// The brushes as kernels take them, each with the particles that it pours in this step.
    pub fn pack(&mut self, brushes: &[Brush], scale: &Scale) -> Vec<LiquidBrush> {
        let mut packed = vec![LiquidBrush::default(); brushes.len()];
        for ((packed, owed), brush) in packed.iter_mut().zip(&mut self.owed).zip(brushes) {
            packed.centre = brush.centre / scale.cell;
            packed.velocity = brush.velocity / scale.speed();
            packed.radius = (brush.radius / scale.cell).max(THINNEST_RADIUS);
            packed.strength =
                if matches!(brush.action, Action::Push) { PUSH } else { PULL } * STEP / scale.speed();
            packed.action = match brush.action {
                Action::Stir => LiquidBrush::STIR,
                Action::Push => LiquidBrush::PUSH,
                Action::Pull => LiquidBrush::PULL,
                Action::Pour(liquid) => {
                    let due = *owed + 2.0 * packed.radius * packed.velocity.length() / scale.particle_volume;
                    (packed.liquid, packed.count, *owed) = (liquid, due as u32, due.fract());
                    LiquidBrush::POUR
                }
                Action::Dye(dye) => {
                    packed.dye = dye;
                    LiquidBrush::DYE
                }
                Action::Drain => LiquidBrush::DRAIN,
                Action::Hold(float) => {
                    packed.liquid = float;
                    LiquidBrush::HOLD
                }
            };
        }
        packed
    }
}
