//! Known answers for the water's kernels. Each limit is several times what a sound device gives.

use freefall_model::engine::Engine;
use freefall_model::scenes::fluid::STEP;
use freefall_model::scenes::fluid::substance::{DENSITIES, GRAVITY};
use freefall_model::scenes::fluid::water::Brush;
use freefall_model::scenes::fluid::water::layout::cell_index;
use glam::{Vec3, vec3};

use super::Water;
use crate::check::{Trial, Verdict, expect};

const PARTICLES: u32 = 4000;
/// Of the preset `still`. Metres.
const DEPTH: f32 = 0.4;

async fn start(trial: &Trial, pairs: &str) -> Box<Water> {
    let settings = trial.settings("still", &format!("mode=liquid-3d&particles={PARTICLES}&{pairs}"));
    let mut water = Box::new(Water::new(&trial.host, &settings));
    trial.start(water.as_mut()).await;
    water
}

/// Still water has the pressure ρgh. A light ball that is let go in it rises at about 1.6 g, which its added mass
/// keeps from being 9 g. A stream adds its volume.
pub async fn step(trial: Trial) -> Verdict {
    let mut pool = start(&trial, "solids=1o300,180,300,200,100").await;
    let stream = Brush::Pour { centre: vec3(0.9, 0.6, 0.3), radius: 0.2, velocity: Vec3::NEG_Y * 6.0 };
    pool.sim.step(&pool.rules(), &[stream]);
    pool.refresh();
    let (store, scale) = (&pool.sim.store, &pool.sim.scale);
    let floor = cell_index(scale.cells, (scale.cells * 3 / 4).with_y(0));
    let pressure = trial.read(&store.solution).await?[floor as usize].x * scale.pressure();
    let rise = trial.read(&store.solids).await?[0].velocity.y * scale.speed();
    let count =
        trial.read(&store.particles).await?.iter().filter(|particle| particle.is_present != 0).count();
    let poured = (count as f32 - PARTICLES as f32) * scale.particle_volume * scale.cell.powi(3);
    expect(&[
        (
            "pressure over ρgh",
            (pressure / (DENSITIES.x * GRAVITY * (DEPTH - 0.5 * scale.cell))).into(),
            [0.9, 1.1],
        ),
        ("a ball's rise over g", (rise / (GRAVITY * STEP)).into(), [0.8, 2.4]),
        ("poured, litres", (1000.0 * poured).into(), [6.0, 6.6]),
    ])
}

pub async fn picture(trial: Trial) -> Verdict {
    let mut pool = start(&trial, "").await;
    let picture = trial.picture(pool.as_mut()).await?;
    let middle = pool.sight().point(vec3(0.6, DEPTH, 0.3)).as_uvec2().into();
    let [red, blue] = [0, 2].map(|channel| picture.level(channel, middle, 3));
    expect(&[
        ("water's blue", blue, [90.0, 250.0]),
        ("its red over that", red / blue, [0.0, 0.8]),
        ("the background's blue", picture.level(2, [4, 4], 3), [0.0, 60.0]),
    ])
}
