//! The scene's part of the panel: the dial, the readouts and the dam break's chart.

use freefall_model::scenes::fluid::params::{FULL_PRESSURE, FULL_SPEED, Mode, ViewMode};
use freefall_model::scenes::fluid::{Command, dam, params};
use freefall_model::settings::Key;
use freefall_model::settings::number::{grouped, rounded};
use leptos::prelude::*;

use super::{buoyancy, choice_buttons, dial, gauges, is_in_mode, send, sketches, status};
use crate::web::kit::parts::{facts, nothing, readout, set_if_new};
use crate::web::kit::{Chart, Series};
use crate::web::lazy::after_first_frame;
use crate::web::stage::Stage;

const KEYS: &str =
    "Arrow keys move a pointer. Hold Enter or X to press it, with Shift for the opposite effect.";

pub fn panel() -> AnyView {
    after_first_frame!(Stage::get(), instruments)
}

fn instruments(stage: Stage) -> AnyView {
    let mode = Memo::new(move |_| stage.setting(params::MODE).unwrap_or(Mode::Liquid));
    let is_wet = move || mode.get() != Mode::Sparks;
    let preset = Memo::new(move |_| stage.settings.with(|settings| settings.preset_key()));
    let charts = move || match preset.get() {
        "dam-break" => untrack(|| dam_chart(stage)),
        "marin" => untrack(|| gauges::charts(stage)),
        _ => nothing(),
    };
    let has_floats = Memo::new(move |_| mode.get() == Mode::Liquid && !is_blank(stage, params::FLOATS));
    let open_mode = |stage: Stage, mode: Mode| {
        if !untrack(|| is_in_mode(stage, mode)) {
            sketches::open_mode(stage, mode);
        }
    };
    view! {
        {dial::dial(stage)}
        {charts}
        {move || has_floats.get().then(|| untrack(|| buoyancy::chart(stage)))}
        <section>
            {move || colour_scale(stage)}
            {move || figures(mode.get())}
            {move || is_wet().then(|| clear_button(stage, mode.get()))}
        </section>
        <section>
            <div class="presets" role="group" aria-label="Mode">
                {choice_buttons(stage, params::MODE, open_mode)}
            </div>
            <p class="hint">{KEYS} {move || is_wet().then_some(" The digits and the minus key choose a tool, and Z undoes.")}</p>
        </section>
    }
    .into_any()
}

fn figures(mode: Mode) -> AnyView {
    let mut rows = vec![readout("Particles", "particles", |count| grouped(count as u64))];
    // The 2D liquid is a slice, so its volume and energy are for each metre of thickness.
    let [volume, energy, kinetic]: [fn(f64) -> String; 3] = match mode {
        Mode::Liquid => [
            |volume| format!("{volume:.3} m³/m"),
            |energy| format!("{} J/m", rounded(energy)),
            |energy| format!("{energy:.1} J/m"),
        ],
        _ => [
            |volume| format!("{volume:.3} m³"),
            |energy| format!("{} J", rounded(energy)),
            |energy| format!("{energy:.1} J"),
        ],
    };
    if mode != Mode::Sparks {
        rows.extend([
            readout("Most with pouring", "particle-budget", |count| grouped(count as u64)),
            readout("Volume", "volume", volume),
            readout("Volume kept", "volume-kept", |share| format!("{:.1}%", 100.0 * share)),
            readout("Energy", "energy", energy),
            readout("of which kinetic", "kinetic-energy", kinetic),
        ]);
    }
    facts(rows)
}

fn is_blank(stage: Stage, key: Key<String>) -> bool {
    stage.setting(key).is_none_or(|text| text.is_empty())
}

fn clear_button(stage: Stage, mode: Mode) -> AnyView {
    let (keys, label) = match mode {
        Mode::Water => ([params::SOLIDS; 2], "Clear blocks, balls and boxes"),
        _ => ([params::WALLS, params::FLOATS], "Clear walls, taps, plugholes and floats"),
    };
    let clear = move |_| send(stage, Command::ClearDrawing);
    view! {
        <button type="button" hidden=move || keys.iter().all(|key| is_blank(stage, *key)) on:click=clear>
            {label}
        </button>
    }
    .into_any()
}

/// The key to the speed and pressure views.
fn colour_scale(stage: Stage) -> Option<AnyView> {
    let shows = |view| !is_in_mode(stage, Mode::Sparks) && stage.setting(params::VIEW) == Some(view);
    let top = if shows(ViewMode::Speed) {
        format!("{FULL_SPEED} m/s")
    } else {
        shows(ViewMode::Pressure).then(|| format!("{} kPa", FULL_PRESSURE / 1000.0))?
    };
    Some(view! { <p class="colour-scale"><span>"0"</span><span>{top}</span></p> }.into_any())
}

fn dam_chart(stage: Stage) -> AnyView {
    let run = RwSignal::new((Vec::new(), None));
    stage.on_frame(move || {
        let latest = status(stage, |liquid| (liquid.dam_log.curve(liquid.fronts), liquid.dam_log.caveat()));
        set_if_new(run, latest.unwrap_or_default());
    });
    let series = Signal::derive(move || {
        let (points, caveat) = run.get();
        // The label heads the saved table too.
        let label = if caveat.is_some() { "This run (not comparable)" } else { "This run" };
        vec![
            Series { label: label.into(), points, dots: false },
            Series { label: "Martin & Moyce 1952".into(), points: dam::EXPERIMENT.to_vec(), dots: true },
        ]
    });
    let caveat = Memo::new(move |_| run.with(|(_, caveat)| *caveat));
    let warning = |caveat| {
        let text = format!("{caveat} while the front was timed, so this run does not repeat the experiment.");
        view! { <p class="error" role="status">{text}</p> }
    };
    view! {
        <section id="dam-chart">
            <h2>"The front against the experiment"</h2>
            <Chart name="dam-break" series x_label="Time, t √(2g/a)" y_label="Front, in column widths a" />
            {move || caveat.get().map(warning)}
            <p class="hint">"The run is shifted by 0.175, the time that the experiment's gate took to open."</p>
        </section>
    }
    .into_any()
}
