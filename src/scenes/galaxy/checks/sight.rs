//! Small pictures, which must be bright and dark in the right places.

use freefall_model::engine::Engine;
use freefall_model::scenes::galaxy::models::InitialConditions;
use glam::Vec2;

use super::{host, settings};
use crate::check::{SIDE, Trial, Verdict, expect};
use crate::scenes::galaxy::backend::Origin;
use crate::scenes::galaxy::{Galaxy, on_gpu};

const MIDDLE: [u32; 2] = [SIDE / 2; 2];
/// An answer from the GPU comes within this many frames, when each is waited for.
const FRAMES_TO_ANSWER: u32 = 4;

async fn start(trial: &Trial, preset: &str, pairs: &str) -> Box<Galaxy> {
    let settings = settings(trial, preset, pairs);
    let initial = InitialConditions::of(&settings);
    let mut galaxy = Box::new(Galaxy::start(on_gpu::start, &host(trial), &settings, initial, Origin::Bodies));
    trial.start(galaxy.as_mut()).await;
    galaxy
}

async fn cluster(trial: Trial, pairs: &str) -> Verdict {
    let picture = trial.picture(start(&trial, "plummer", pairs).await.as_mut()).await?;
    expect(&[
        ("core's level", picture.level(0, MIDDLE, 2), [150.0, 255.0]),
        ("flank's", picture.level(0, [SIDE / 2 + 16, SIDE / 2], 4), [30.0, 170.0]),
        ("corner's", picture.level(0, [4, 4], 4), [0.0, 30.0]),
    ])
}

pub async fn rich_picture(trial: Trial) -> Verdict {
    cluster(trial, "bodies=1000&picture=rich").await
}

pub async fn plain_picture(trial: Trial) -> Verdict {
    cluster(trial, "bodies=1000&picture=plain").await
}

/// The third body of the figure eight starts at the origin.
pub async fn pick(trial: Trial) -> Verdict {
    let mut galaxy = start(&trial, "figure-eight", "").await;
    trial.picture(galaxy.as_mut()).await?;
    galaxy.tap(Vec2::splat(SIDE as f32 / 2.0));
    for _ in 0..FRAMES_TO_ANSWER {
        trial.picture(galaxy.as_mut()).await?;
        galaxy.poll();
    }
    expect(&[("body found", galaxy.visit.followed().map_or(-1.0, f64::from), [2.0; 2])])
}

/// From among its planets, the Sun is drawn only as a globe.
pub async fn planets(trial: Trial) -> Verdict {
    let mut galaxy = start(&trial, "milky-way", "bodies=200&gas=0&star=0&camera=42,8,0.00000001").await;
    for _ in 0..FRAMES_TO_ANSWER {
        galaxy.poll();
        trial.picture(galaxy.as_mut()).await?;
    }
    expect(&[("Sun's level", trial.picture(galaxy.as_mut()).await?.level(0, MIDDLE, 1), [200.0, 255.0])])
}
