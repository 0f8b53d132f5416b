//! The liquid and the sparks on the GPU.

pub(super) mod checks;
mod features;
pub mod liquid;
pub mod sparks;

use freefall_model::layout::Layout;
use freefall_model::scenes::fluid::is_liquid;
use freefall_model::scenes::fluid::liquid::{LiquidBrush, LiquidCell, LiquidParticle, LiquidStep, WallPiece};
use freefall_model::scenes::fluid::sparks::{Spark, SparkStep};
use freefall_model::settings::Settings;

use crate::host::Host;
use crate::scene::{Code, Resume, Scene};

pub static LAYOUTS: &[Layout] = &[
    LiquidBrush::LAYOUT,
    LiquidCell::LAYOUT,
    LiquidParticle::LAYOUT,
    LiquidStep::LAYOUT,
    WallPiece::LAYOUT,
    liquid::sim::gpu::PoissonLevel::LAYOUT,
    liquid::view::LiquidLook::LAYOUT,
    Spark::LAYOUT,
    sparks::SparkLook::LAYOUT,
    SparkStep::LAYOUT,
];

pub static CODE: Code = Code { create, load: None, features: features::ALL, resume: Some(RESUME) };

const RESUME: Resume = Resume {
    check: |checkpoint| {
        if is_liquid(&checkpoint.settings) {
            liquid::Liquid::check(checkpoint)
        } else {
            sparks::Sparks::check(checkpoint)
        }
    },
    create: |host, checkpoint| {
        if is_liquid(&checkpoint.settings) {
            Box::new(liquid::Liquid::resume(host.gpu(), checkpoint).expect("it was checked"))
        } else {
            Box::new(sparks::Sparks::resume(host.gpu(), checkpoint).expect("it was checked"))
        }
    },
};

fn create(host: &Host, settings: &Settings) -> Box<dyn Scene> {
    if is_liquid(settings) {
        Box::new(liquid::Liquid::new(host.gpu(), settings))
    } else {
        Box::new(sparks::Sparks::new(host.gpu(), settings))
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn write_table(
    out: &mut dyn std::io::Write,
    rows: impl Iterator<Item = [glam::Vec2; 2]>,
) -> std::io::Result<()> {
    writeln!(out, "x,y,vx,vy")?;
    rows.into_iter()
        .try_for_each(|[at, velocity]| writeln!(out, "{},{},{},{}", at.x, at.y, velocity.x, velocity.y))
}
