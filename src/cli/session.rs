//! Starts a plan's scene, and judges what became of it.

use freefall::fallback::Fitted;
use freefall::host::Host;
use freefall::native;
use freefall::runner::Runner;
use freefall::scenes::code_of;
use freefall::scenes::galaxy::Galaxy;
use freefall::scenes::galaxy::health::{Health, Watch};
use freefall::scenes::orbits::Orbits;
use freefall_model::scenes::small_systems;
use freefall_model::settings::number::trimmed;
use glam::UVec2;

use super::plan::{Plan, Strictness};
use super::{picture, progress_bar};

pub struct Session {
    strictness: Strictness,
    watch: Option<Watch>,
    /// Whether the galaxy runs a file that Orbits could take.
    suits_orbits: bool,
}

impl Session {
    /// Gives the scene too, ready for its first step and for pictures of `size`.
    pub fn start(host: &Host, plan: Plan, size: UVec2) -> Result<(Self, Runner), String> {
        let code = code_of(&plan.settings, host.processor());
        let suits_orbits = plan
            .bodies
            .as_ref()
            .is_some_and(|loaded| small_systems::check_fit(loaded).is_ok() && loaded.are_points());
        let mut runner = match (plan.checkpoint, plan.bodies) {
            (Some(checkpoint), _) => {
                Fitted::carries(code.features, host, &checkpoint.settings)?;
                let mut runner = Runner::resume(code, host, &checkpoint).expect("the device carries it");
                runner.configure(&plan.settings);
                runner
            }
            (_, Some(loaded)) => {
                let load = code.load.expect("only a scene that runs files is given one");
                let create = |host: &Host, settings: &_| {
                    load(host, settings, loaded.clone().initial_conditions(settings))
                };
                Runner::start_with(&create, code.features, host, &plan.settings)
                    .expect("the device has no known defect")
            }
            _ => Runner::start(host, &plan.settings),
        };
        plan.strictness.warn(&runner.take_notices())?;
        picture::frame_for(&mut runner, size);
        let bar = progress_bar("preparing", 100);
        native::prepare(&mut runner, |done| bar.set_position((done * 100.0) as u64));
        bar.finish_and_clear();
        let watch = runner.scene_as::<Galaxy>().map(Watch::start);
        Ok((Self { strictness: plan.strictness, watch, suits_orbits }, runner))
    }

    /// Once the readouts are up to date. Fails if the results are not worth writing, and gives any doubt.
    pub fn check(&self, runner: &mut Runner) -> Result<Option<String>, String> {
        if let Some(orbits) = runner.scene_as::<Orbits>()
            && let Some(halt) = orbits.run.halt()
        {
            return Err(format!("at time {}, {halt}", trimmed(orbits.run.system.time)));
        }
        let advice = if self.suits_orbits { "; or run them in Orbits, with scene=orbits" } else { "" };
        let steps = runner.steps();
        match self
            .watch
            .as_ref()
            .zip(runner.scene_as::<Galaxy>())
            .map(|(watch, galaxy)| watch.health(galaxy, steps))
        {
            Some(Health::Doubtful(cause)) => Ok(Some(cause + advice)),
            Some(Health::Broken(cause)) => Err(cause + advice),
            Some(Health::Sound) | None => Ok(None),
        }
    }

    /// [`Session::check`] at the end of a run, when warnings are given too.
    pub fn review(&self, runner: &mut Runner) -> Result<(), String> {
        let doubt = self.check(runner)?;
        self.strictness.warn(&runner.take_notices().into_iter().chain(doubt).collect::<Vec<_>>())
    }
}
