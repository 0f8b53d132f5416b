//! The liquid and the sparks on either engine, and the 3D water on the GPU.

pub(super) mod checks;
mod features;
mod history;
pub mod liquid;
mod playback;
mod poisson;
pub mod sparks;
pub mod water;

use freefall_model::checkpoint::Checkpoint;
use freefall_model::layout::Layout;
use freefall_model::scenes::fluid::is_liquid;
use freefall_model::scenes::fluid::liquid::{
    Floater, FloaterOutline, LiquidBrush, LiquidCell, LiquidParticle, LiquidStep, WallPiece,
};
use freefall_model::scenes::fluid::look::{LiquidLook, SparkLook};
use freefall_model::scenes::fluid::sparks::{Spark, SparkStep};
use freefall_model::scenes::fluid::water::layout::{Solid, WaterBrush, WaterLook, WaterParticle, WaterStep};
use freefall_model::settings::Settings;

use self::liquid::Liquid;
use self::sparks::Sparks;
use self::water::Water;
use crate::host::Host;
use crate::scene::{Code, Resume, Scene};

pub static LAYOUTS: &[Layout] = &[
    Floater::LAYOUT,
    FloaterOutline::LAYOUT,
    LiquidBrush::LAYOUT,
    LiquidCell::LAYOUT,
    LiquidParticle::LAYOUT,
    LiquidStep::LAYOUT,
    WallPiece::LAYOUT,
    liquid::sim::gpu::PoissonLevel::LAYOUT,
    LiquidLook::LAYOUT,
    Spark::LAYOUT,
    SparkLook::LAYOUT,
    SparkStep::LAYOUT,
    Solid::LAYOUT,
    WaterBrush::LAYOUT,
    water::sim::WaterLevel::LAYOUT,
    WaterLook::LAYOUT,
    WaterParticle::LAYOUT,
    WaterStep::LAYOUT,
];

pub static CODE: Code = Code {
    create: |host, settings| ON_GPU.create(host, settings),
    load: None,
    features: features::ALL,
    resume: Some(Resume { check, create: |host, checkpoint| ON_GPU.resume(host, checkpoint) }),
};

pub static CPU_CODE: Code = Code {
    create: |host, settings| ON_CPU.create(host, settings),
    load: None,
    features: &[&features::WATER],
    resume: Some(Resume { check, create: |host, checkpoint| ON_CPU.resume(host, checkpoint) }),
};

pub static WATER_CODE: Code = Code {
    create: |host, settings| Box::new(Water::new(host, settings)),
    load: None,
    features: features::ALL,
    resume: Some(Resume {
        check: Water::check,
        create: |host, checkpoint| Box::new(Water::resume(host, checkpoint)),
    }),
};

const ON_GPU: Modes = Modes { liquid: Liquid::on_gpu, sparks: Sparks::on_gpu };
const ON_CPU: Modes = Modes { liquid: Liquid::on_cpu, sparks: Sparks::on_cpu };

/// How an engine starts each mode.
struct Modes {
    liquid: fn(&Host, &Settings) -> Liquid,
    sparks: fn(&Host, &Settings) -> Sparks,
}

impl Modes {
    fn create(&self, host: &Host, settings: &Settings) -> Box<dyn Scene> {
        if is_liquid(settings) {
            Box::new((self.liquid)(host, settings))
        } else {
            Box::new((self.sparks)(host, settings))
        }
    }

    fn resume(&self, host: &Host, checkpoint: &Checkpoint) -> Box<dyn Scene> {
        let settings = &checkpoint.settings;
        if is_liquid(settings) {
            Box::new((self.liquid)(host, settings).resume(checkpoint))
        } else {
            Box::new((self.sparks)(host, settings).resume(checkpoint))
        }
    }
}

fn check(checkpoint: &Checkpoint) -> Result<(), String> {
    if is_liquid(&checkpoint.settings) { Liquid::check(checkpoint) } else { Sparks::check(checkpoint) }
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
