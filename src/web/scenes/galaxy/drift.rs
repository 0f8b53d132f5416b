//! Says when the energy's drift has passed its limit, and offers a shorter step.

use freefall_model::scenes::galaxy::ledger::MOST_DRIFT;
use freefall_model::scenes::galaxy::params::DT;
use freefall_model::settings::Kind;
use leptos::prelude::*;

use crate::web::kit::parts::nothing;
use crate::web::stage::Stage;

pub fn drift_notice(stage: Stage) -> AnyView {
    // With its run, so that the drift is told once in each, however it wavers.
    let drifting_run = Memo::new(move |last: Option<&Option<u32>>| {
        let is_drifting = stage.figure("energy-drift").is_some_and(|drift| drift.abs() > MOST_DRIFT);
        is_drifting.then(|| stage.runs_started.get_value()).or(last.copied().flatten())
    });
    Effect::new(move || {
        if drifting_run.get().is_some() {
            let text = format!(
                "The energy has drifted by over {}%, so trust these orbits less.",
                100.0 * MOST_DRIFT
            );
            stage.offer(text, "Halve the time step".into(), move || halve_step(stage));
        }
    });
    nothing()
}

fn halve_step(stage: Stage) {
    let kind = stage.settings.read_untracked().scene.param(DT.name).map(|param| param.kind);
    if let Some((dt, Kind::Number(range))) = untrack(|| stage.setting(DT)).zip(kind) {
        stage.set(DT, (dt / 2.0).max(range.limit[0]));
    }
}
