//! Known answers for the fluid's kernels. Each limit is several times what a sound device gives.

use freefall_model::engine::Engine;
use freefall_model::scenes::fluid::STEP;
use freefall_model::scenes::fluid::substance::{DENSITIES, GRAVITY};
use glam::{UVec2, Vec2, vec2};

use super::liquid::sim::OnGpu;
use super::liquid::{Liquid, sim};
use super::sparks::Sparks;
use super::{features, sparks, water};
use crate::check;
use crate::check::{Check, Failure, SIDE, Trial, Verdict, expect};

/// A check relies only on those before it.
pub static ALL: &[Check] = &[
    check!(routine, features::PRESSURE, sim::gpu::check::pressure),
    check!(routine, features::STEP, liquid),
    check!(on_request, features::POURING, pouring),
    check!(on_request, features::POCKETS, pockets),
    check!(on_request, features::FLOATS, floats),
    check!(routine, features::SURFACE, surface),
    check!(routine, features::DOTS, dots),
    check!(routine, features::SPARKS, sparks),
    check!(routine, features::WATER, water::checks::step),
    check!(routine, features::WATER_PICTURE, water::checks::picture),
];

const PARTICLES: u32 = 1500;
/// Of the preset `still`. Metres.
const POOL: Vec2 = vec2(1.2, 0.4);

async fn start(trial: &Trial, preset: &str, pairs: &str) -> Box<Liquid> {
    let settings = trial.settings(preset, &format!("particles={PARTICLES}&ui=none&{pairs}"));
    let mut liquid = Box::new(Liquid::on_gpu(&trial.host, &settings));
    trial.start(liquid.as_mut()).await;
    liquid
}

/// Waits until the readouts describe the present state.
async fn measure(trial: &Trial, liquid: &mut Liquid) -> Result<(), Failure> {
    // The first round frees a readback that is still in flight, and the second uses it.
    for _ in 0..2 {
        liquid.refresh();
        trial.read(&OnGpu::of(&liquid.sim).grid.openings).await?;
        (trial.host.pause)().await;
        liquid.poll();
    }
    Ok(())
}

/// Still water has the pressure ρgh, and stays still. A drop falls freely.
async fn liquid(trial: Trial) -> Verdict {
    let mut pool = start(&trial, "still", "").await;
    pool.step();
    measure(&trial, &mut pool).await?;
    let (sim, grid) = (&pool.sim, &OnGpu::of(&pool.sim).grid);
    let floor = grid.index(UVec2::new(grid.size.x / 2, 0));
    let pressure = trial.read(&grid.solution).await?[floor].x * sim.scale.pressure();
    let hydrostatic = DENSITIES.x * GRAVITY * (POOL.y - 0.5 * sim.scale.cell);

    let mut splash = start(&trial, "splash", "").await;
    splash.step();
    let in_drop = trial.read(&OnGpu::of(&splash.sim).store.particles).await?[PARTICLES as usize - 50];
    expect(&[
        ("pressure over ρgh", (pressure / hydrostatic).into(), [0.95, 1.05]),
        ("volume over the pool's", sim.figures().volume / f64::from(POOL.element_product()), [0.95, 1.05]),
        ("kinetic energy, J/m", sim.figures().kinetic_energy, [0.0, 0.1]),
        (
            "a drop's fall over g",
            (-in_drop.velocity.y * splash.sim.scale.speed() / (GRAVITY * STEP)).into(),
            [0.95, 1.05],
        ),
    ])
}

/// What has been added to the pool. m².
async fn poured(trial: &Trial, pool: &Liquid) -> Result<f64, Failure> {
    let particles = trial.read(&OnGpu::of(&pool.sim).store.particles).await?;
    let count = particles.iter().filter(|particle| particle.traits != 0).count();
    Ok((count as f64 / f64::from(PARTICLES) - 1.0) * f64::from(POOL.element_product()))
}

/// A tap 0.2 m wide, at 6 m/s, adds 0.01 m² in a step.
async fn pouring(trial: Trial) -> Verdict {
    let mut pool = start(&trial, "still", "walls=1s100,600,600,270,600,0").await;
    pool.step();
    expect(&[("poured, m²", poured(&trial, &pool).await?, [0.009, 0.011])])
}

/// Of two such taps, the one under a shelf stops once it has been found to be in a full pocket.
async fn pockets(trial: Trial) -> Verdict {
    let walls = "walls=1w1,0,200,1200,200s100,600,600,270,600,0s100,600,100,270,600,0";
    let mut pool = start(&trial, "still", walls).await;
    (0..2).for_each(|_| pool.step());
    let before = poured(&trial, &pool).await?;
    pool.step();
    expect(&[("poured in a step, m²", poured(&trial, &pool).await? - before, [0.009, 0.011])])
}

/// In its first step, a ball in the air falls at g, and one that lies on the floor does not.
async fn floats(trial: Trial) -> Verdict {
    let mut pool = start(&trial, "dam-break", "floats=1o500,1000,700,200o500,1500,100,200").await;
    pool.step();
    let floaters = trial.read(&OnGpu::of(&pool.sim).store.floaters).await?;
    let fall =
        |index: usize| f64::from(-floaters[index].motion.y * pool.sim.scale.speed() / (GRAVITY * STEP));
    expect(&[("fall in the air over g", fall(0), [0.95, 1.05]), ("on the floor", fall(1), [-5.0, 0.05])])
}

async fn pool_picture(trial: Trial, pairs: &str) -> Verdict {
    let mut pool = start(&trial, "still", pairs).await;
    let picture = trial.picture(pool.as_mut()).await?;
    let blue_at = |height| picture.level(2, pool.point(vec2(0.6, height)).as_uvec2().into(), 3);
    expect(&[("water's blue", blue_at(0.3), [90.0, 255.0]), ("air's", blue_at(0.55), [15.0, 80.0])])
}

async fn surface(trial: Trial) -> Verdict {
    pool_picture(trial, "view=liquid").await
}

async fn dots(trial: Trial) -> Verdict {
    pool_picture(trial, "view=particles").await
}

/// A spark that meets no wall and no speed limit follows a parabola, and the sparks light the picture.
async fn sparks(trial: Trial) -> Verdict {
    let mut scene = Sparks::on_gpu(&trial.host, &trial.settings("sparks", "particles=500"));
    trial.start(&mut scene).await;
    let before = trial.read(&sparks::sim::OnGpu::of(scene.sim.as_ref()).sparks).await?;
    scene.step();
    let after = trial.read(&sparks::sim::OnGpu::of(scene.sim.as_ref()).sparks).await?;
    let falls_freely = |(before, after): &(&sparks::Spark, &sparks::Spark)| {
        let velocity = before.velocity - Vec2::Y * sparks::GRAVITY * STEP;
        after.velocity.distance(velocity) < 0.01
            && after.position.distance(before.position + velocity * STEP) < 0.01
    };
    let share = before.iter().zip(&after).filter(falls_freely).count() as f64 / before.len() as f64;
    let picture = trial.picture(&mut scene).await?;
    expect(&[
        ("share in free fall", share, [0.8, 1.0]),
        ("picture's blue", picture.level(2, [SIDE / 2; 2], SIDE / 4), [5.0, 200.0]),
    ])
}
