//! Suggests a count that suits the device better. Only the user restarts a run.

use freefall::runner::Runner;
use freefall_model::engine::Processor;
use freefall_model::fitness::Fitness;
use freefall_model::governor::Governor;
use freefall_model::lessons::Place;
use freefall_model::settings::number::grouped;
use freefall_model::settings::{Kind, Settings, common};
use leptos::prelude::untrack;

use crate::web::stage::Stage;

/// Returns whether it made an offer.
pub fn offer_count(stage: Stage, runner: &Runner, governor: &Governor, fitness: &Fitness) -> bool {
    let settings = runner.running_settings();
    let may_offer =
        settings.preset.is_some() && !settings.get(common::PAUSED) && Place::of(settings).is_none();
    let Some(count) = settings.scene.count.as_ref().filter(|_| may_offer) else { return false };
    let key = count.key.name;
    let Some(Kind::Number(range)) = settings.scene.param(key).map(|param| param.kind) else { return false };
    let Some(running) = untrack(|| stage.figure(key)) else { return false };
    let round = |count: f64| range.value_at(range.position(count));

    // On the CPU the frames keep up whatever a step costs, and the steps fall behind instead.
    let bearable = (count.most)(settings, &fitness.at_half_speed(settings.scene.steps_per_second));
    let is_on_cpu = runner.processor() == Some(Processor::Cpu);
    let is_struggling = if is_on_cpu { running > 1.5 * f64::from(bearable) } else { governor.is_exhausted() };
    let more = round(f64::from((count.most)(settings, &fitness.at_ease())).min(20.0 * running));
    let first_guess = (count.first_guess)(&Settings::new(settings.scene, settings.preset), fitness);
    let fewer = if is_on_cpu { first_guess.into() } else { round(running * governor.fps() / 60.0) };
    let (text, better) = if is_struggling && fewer < 0.7 * running {
        (format!("This device is struggling with {} {key}.", grouped(running as u64)), fewer)
    } else if governor.is_at_ease() && running == f64::from(first_guess) && more > 3.0 * running {
        (format!("This device has room for more {key}."), more)
    } else {
        return false;
    };
    let label = format!("Restart with {}", grouped(better as u64));
    stage.offer(text, label, move || stage.set(count.key, better as u32));
    true
}
