//! Runs a feature's real kernels on a small case, and compares what they give with a known answer.

use std::pin::Pin;

use bytemuck::Pod;
use freefall_model::input::Viewport;
use freefall_model::settings::Settings;
use freefall_model::settings::number::trimmed;
use glam::UVec2;

use crate::fallback::{Feature, Features, Fitted};
use crate::gpu::{Buffer, Defect};
use crate::host::Host;
use crate::render::Offscreen;
use crate::scene::Scene;

/// The side of a check's picture. Pixels.
pub const SIDE: u32 = 96;

pub enum Failure {
    /// With the figure that was wrong.
    Wrong(String),
    /// The device stopped answering.
    Lost,
}

/// On success, the figures that were compared.
pub type Verdict = Result<Vec<String>, Failure>;

/// A feature does not name its check, so that no first frame waits for the check's code.
pub struct Check {
    pub feature: &'static Feature,
    pub run: fn(Trial) -> Pin<Box<dyn Future<Output = Verdict>>>,
    /// Whether it follows the scene's first frame. If not, it would compile what the scene may never use.
    pub is_routine: bool,
}

/// `check!(routine, FEATURE, kernels)` is the [`Check`] that runs `async fn kernels(trial: Trial) -> Verdict`.
#[macro_export]
macro_rules! check {
    (routine, $feature:path, $run:path) => {
        $crate::check::Check { feature: &$feature, run: |trial| Box::pin($run(trial)), is_routine: true }
    };
    (on_request, $feature:path, $run:path) => {
        $crate::check::Check { feature: &$feature, run: |trial| Box::pin($run(trial)), is_routine: false }
    };
}

/// What a check works with.
pub struct Trial {
    pub host: Host,
    /// Settings that work on this device. A check keeps their methods, so that it needs no other pipelines.
    pub working: Settings,
}

impl Trial {
    /// One of the scene's presets, changed by `pairs`.
    pub fn settings(&self, preset: &str, pairs: &str) -> Settings {
        let scene = self.working.scene;
        Settings::new(scene, scene.presets.iter().find(|known| known.key == preset)).with(pairs)
    }

    pub async fn compiled(&self) {
        while self.host.gpu().is_compiling() || self.host.gpu().is_compiling_on_demand() {
            (self.host.pause)().await;
        }
    }

    /// Calls `slice` until it has nothing left to do. See [`freefall_model::engine::Engine::prepare`].
    pub async fn finish(&self, slice: &mut dyn FnMut() -> Option<f32>) {
        while slice().is_some() {
            (self.host.pause)().await;
            self.host.gpu().poll();
        }
    }

    pub async fn start(&self, scene: &mut dyn Scene) {
        scene.resize(&Viewport::uncovered(glam::Vec2::splat(SIDE as f32)));
        self.finish(&mut || scene.prepare()).await;
    }

    pub async fn read<T: Pod>(&self, buffer: &Buffer<T>) -> Result<Vec<T>, Failure> {
        buffer.send_for().arrival(self.host.pause).await.ok_or(Failure::Lost)
    }

    pub async fn picture(&self, scene: &mut dyn Scene) -> Result<Picture, Failure> {
        let offscreen = Offscreen::with_format(self.host.gpu(), UVec2::splat(SIDE), self.host.format);
        scene.fit(offscreen.frame().canvas);
        self.compiled().await;
        scene.draw(&offscreen.frame());
        offscreen.read(self.host.pause).await.map(Picture).ok_or(Failure::Lost)
    }
}

pub struct Picture(Vec<[u8; 4]>);

impl Picture {
    /// The mean level of a channel, from 0 to 255, in the square that reaches `reach` pixels from a point.
    pub fn level(&self, channel: usize, [x, y]: [u32; 2], reach: u32) -> f64 {
        let rows = y - reach..y + reach;
        let indices = rows.flat_map(|row| (x - reach..x + reach).map(move |column| row * SIDE + column));
        indices.map(|index| f64::from(self.0[index as usize][channel])).sum::<f64>()
            / f64::from(4 * reach * reach)
    }
}

/// Passes if every figure, given with its name, lies between its two limits.
pub fn expect(figures: &[(&str, f64, [f64; 2])]) -> Verdict {
    let judge = |&(name, figure, [low, high]): &(&str, f64, [f64; 2])| {
        let text = format!("{name} {}", trimmed(figure));
        if (low..=high).contains(&figure) {
            Ok(text)
        } else {
            Err(Failure::Wrong(format!("a wrong answer: {text}, where {low} to {high} is right")))
        }
    };
    figures.iter().map(judge).collect()
}

pub enum Outcome {
    Passed(Vec<String>),
    /// The device now knows of the defect too.
    Failed(Defect),
    /// Something else went wrong, so nothing is known of this feature.
    Undecided,
}

/// Runs one of a scene's checks, with the methods that the device would use for `asked`.
pub async fn run(check: &Check, features: Features, host: &Host, asked: &Settings) -> Outcome {
    let (gpu, feature) = (host.gpu(), check.feature);
    loop {
        let known_defects = gpu.defects().len();
        let working =
            Fitted::new(features, host, asked).map_or_else(|_| asked.clone(), |fitted| fitted.settings);
        let verdict = (check.run)(Trial { host: host.clone(), working }).await;
        if let Some(defect) = feature.defect(gpu) {
            return Outcome::Failed(defect);
        }
        match verdict {
            Ok(figures) => return Outcome::Passed(figures),
            Err(Failure::Lost) => return Outcome::Undecided,
            // Another feature's pipeline was refused on the way, and may be to blame.
            Err(Failure::Wrong(_)) if gpu.defects().len() > known_defects => {}
            Err(Failure::Wrong(cause)) => {
                let defect = Defect { pipeline: feature.pipelines[0].into(), cause };
                gpu.report_defect(defect.clone());
                return Outcome::Failed(defect);
            }
        }
    }
}
