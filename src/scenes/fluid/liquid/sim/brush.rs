//! What acts on the liquid from outside: fingers, sources and drains.

use freefall_model::scenes::fluid::STEP;
use freefall_model::scenes::fluid::tools::{Action, Brush};
use freefall_model::shared_struct;
use glam::{Vec2, Vec3};

use super::Scale;
use super::walls::THINNEST_RADIUS;

pub const MOST_BRUSHES: usize = 32;
/// m/s². Enough to lift the liquid several radii.
const PULL: f32 = 55.0;
/// m/s². Enough to hold a hole open under half a metre of water.
const PUSH: f32 = 130.0;

shared_struct! {
    pub struct LiquidBrush {
        centre: Vec2,
        velocity: Vec2,
        dye: Vec3,
        radius: f32,
        action: u32,
        liquid: u32,
        count: u32,
        strength: f32,
    }
}

/// Turns streams into whole particles.
#[derive(Default)]
pub struct Emitter {
    /// The fraction of a particle that each brush is still owed.
    pub owed: [f32; MOST_BRUSHES],
}

impl Emitter {
    /// The brushes as the shaders take them, and how many particles they pour in this step.
    pub fn pack(&mut self, brushes: &[Brush], scale: &Scale) -> ([LiquidBrush; MOST_BRUSHES], u32) {
        let mut packed = [LiquidBrush::default(); MOST_BRUSHES];
        for ((packed, owed), brush) in packed.iter_mut().zip(&mut self.owed).zip(brushes) {
            packed.centre = brush.centre / scale.cell;
            packed.velocity = brush.velocity / scale.speed();
            packed.radius = (brush.radius / scale.cell).max(THINNEST_RADIUS);
            packed.strength =
                if matches!(brush.action, Action::Push) { PUSH } else { PULL } * STEP / scale.speed();
            packed.action = match brush.action {
                Action::Stir => 0,
                Action::Push => 1,
                Action::Pull => 2,
                Action::Pour(liquid) => {
                    let due = *owed + 2.0 * packed.radius * packed.velocity.length() / scale.particle_volume;
                    (packed.liquid, packed.count, *owed) = (liquid, due as u32, due.fract());
                    3
                }
                Action::Dye(dye) => {
                    packed.dye = dye;
                    4
                }
                Action::Drain => 5,
            };
        }
        (packed, packed.iter().map(|brush| brush.count).sum())
    }
}
