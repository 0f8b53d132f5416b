//! What a run starts from, and how its settings keep describing that.

use freefall::fallback::Unusable;
use freefall::host::Host;
use freefall::runner::Runner;
use freefall::scene::Code;
use freefall_model::fitness::Fitness;
use freefall_model::lessons::Place;
use freefall_model::scenes::galaxy::scenario::without_thrown;
use freefall_model::settings::common::EngineChoice;
use freefall_model::settings::{Settings, common};
use leptos::prelude::*;

use crate::web::stage::{Resumption, Stage};

/// From a checkpoint that was asked for, from the user's file, or from the preset.
pub fn start(stage: Stage, code: &Code, host: &Host, settings: &Settings) -> Result<Runner, Unusable> {
    let mut origin = stage.origin.write_value();
    let (own_scene, asked) = (origin.own_scene.clone(), origin.resumption.take());
    let opened = origin.opened.clone().filter(|_| own_scene.is_none());
    drop(origin);
    let resumption = asked.or(opened.map(|checkpoint| Resumption { checkpoint, is_rewind: false }));
    if !resumption.as_ref().is_some_and(|resumption| resumption.is_rewind) {
        *stage.runs_started.write_value() += 1;
    }
    let Some(Resumption { checkpoint, .. }) = resumption else {
        let host = &Host { fitness: fitness_for(host, settings), ..host.clone() };
        return Runner::start_with(
            own_scene.as_deref().unwrap_or(&code.create),
            code.features,
            host,
            settings,
        );
    };
    let possible =
        checkpoint.settings.taking_from(settings, |param| param.live).carrying_on_from(&checkpoint.settings);
    if settings.needs_restart_for(&possible) {
        stage.notify("A saved run of a file cannot be built again. Open the file itself to change that.");
    }
    let mut runner = Runner::resume(code, host, &checkpoint)?;
    runner.configure(&possible);
    stage.settings.set(possible);
    Ok(runner)
}

/// A link's count was most likely chosen for a GPU, unless the link asks for the CPU.
fn fitness_for(host: &Host, settings: &Settings) -> Fitness {
    let is_fallback = host.gpu.is_none() && settings.get(common::ENGINE) == EngineChoice::Auto;
    if is_fallback { host.fitness.at_half_speed(settings.scene.steps_per_second) } else { host.fitness }
}

/// Notes in the settings what the run was built with, so that its link repeats it.
pub fn carry_on(stage: Stage, running: &Settings, wanted: Settings) -> Settings {
    let noted = wanted.carrying_on_from(running);
    if noted != wanted {
        stage.origin.write_value().has_upset_balance = true;
        stage.settings.set(noted.clone());
    }
    noted
}

/// A restart builds the bodies to suit the user's changes. A lesson or a link repeats its experiment.
pub fn rebalance(stage: Stage, wanted: Settings) -> Settings {
    let is_restart = stage.origin.read_value().resumption.is_none();
    if !is_restart
        || !std::mem::take(&mut stage.origin.write_value().has_upset_balance)
        || Place::of(&wanted).is_some()
    {
        return wanted;
    }
    stage.settings.set(without_thrown(wanted.in_balance()));
    stage.settings.get_untracked()
}
