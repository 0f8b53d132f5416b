//! Reads a file of bodies, and shows what was understood before it runs.

use std::rc::Rc;

use freefall::scenes::galaxy::INFO;
use freefall::scenes::galaxy::files::{CHUNK_BYTES, Loaded, Reader, SCALES, Source};
use freefall::scenes::galaxy::units::Units;
use freefall::settings::Settings;
use freefall::settings::number::{grouped, rounded, trimmed};
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen_futures::JsFuture;
use web_sys::File;

use crate::web::lazy::on_demand;
use crate::web::stage::{Dialog, Stage};
use crate::web::ui::Modal;
use crate::web::ui::parts::{button, facts, group, live, nothing, paragraph};

#[derive(Clone)]
enum Reading {
    /// The share read.
    Busy(f64),
    Failed(String),
    Done(Rc<Loaded>),
}

/// Gives `None` if the dialog closes meanwhile.
async fn read(file: &File, state: RwSignal<Reading, LocalStorage>) -> Option<Result<Loaded, String>> {
    let mut reader = match Reader::new(file.size() as u64) {
        Ok(reader) => reader,
        Err(cause) => return Some(Err(cause)),
    };
    for start in (0..file.size() as usize).step_by(CHUNK_BYTES) {
        let piece = file.slice_with_f64_and_f64(start as f64, (start + CHUNK_BYTES) as f64).ok()?;
        let bytes =
            JsFuture::from(piece.array_buffer()).await.map_err(|_| "it could not be read".to_string());
        if let Err(cause) = bytes.and_then(|bytes| reader.feed(&js_sys::Uint8Array::new(&bytes).to_vec())) {
            return Some(Err(cause));
        }
        state.try_update(|state| *state = Reading::Busy(start as f64 / file.size()))?;
    }
    Some(reader.finish())
}

fn failure(cause: String) -> AnyView {
    view! { <p class="error" role="alert">{format!("It cannot be run: {cause}. The scene behind is unchanged.")}</p> }.into_any()
}

fn fitted(stage: Stage, loaded: &Loaded, scale: usize) -> Result<Settings, String> {
    let settings = loaded.settings(SCALES[scale], 1.0)?;
    let most = INFO.count.as_ref().map_or(0, |count| (count.most)(&settings, &stage.fitness.get_value()));
    if loaded.bodies.len() > most as usize {
        return Err(format!(
            "it holds {} bodies, and this device can carry {}",
            grouped(loaded.bodies.len() as u64),
            grouped(most.into())
        ));
    }
    Ok(settings)
}

fn summary(stage: Stage, loaded: Rc<Loaded>, scale: RwSignal<usize>) -> AnyView {
    let mut parts: Vec<_> = loaded.understood.iter().map(|line| paragraph("", line)).collect();
    if loaded.source == Source::TableWithUnits {
        parts.push(paragraph("", "Units from the header, turned into kpc, km/s and M☉"));
    } else {
        let choice = |(index, one): (usize, &freefall::scenes::galaxy::files::Scale)| {
            button(if index == scale.get() { "chosen" } else { "" }, one.label, move || scale.set(index))
        };
        parts.extend([
            paragraph("card-title", "Its units"),
            group("buttons", SCALES.iter().enumerate().map(choice).collect()),
        ]);
    }
    let (chosen, settings) = (
        SCALES[scale.get()],
        match fitted(stage, &loaded, scale.get()) {
            Ok(settings) => settings,
            Err(cause) => return group("stack", parts.into_iter().chain([failure(cause)]).collect()),
        },
    );
    let with_unit =
        |figure: String, unit| format!("{figure} {}", Units::of(&settings).pick(unit, "")).into_any();
    parts.push(facts(vec![
        ("Bodies", with_unit(grouped(loaded.bodies.len() as u64), "")),
        ("Total mass", with_unit(rounded(loaded.total_mass(chosen)), "M☉")),
        ("Softening", with_unit(trimmed(settings.number("softening")), "kpc")),
        ("Time step", with_unit(trimmed(settings.number("dt")), "Myr")),
    ]));
    parts.push(paragraph("hint", "The step and softening are fitted to the bodies' spacing, and can be changed under Advanced. A link does not carry a loaded file."));
    let run = move || {
        let loaded = loaded.clone();
        stage.own_scene.set_value(Some(Rc::new(move |host, settings| {
            Box::new(loaded.clone().galaxy(chosen, host, settings))
        })));
        stage.settings.set(settings.clone());
        stage.restart();
        stage.dialog.set(None);
    };
    parts.push(button("primary", "Run", run));
    group("stack", parts)
}

fn dialog(stage: Stage) -> AnyView {
    let Some(file) = stage.incoming_file.get_untracked() else { return nothing() };
    let (state, scale, name) = (RwSignal::new_local(Reading::Busy(0.0)), RwSignal::new(0), file.name());
    spawn_local(async move {
        if let Some(result) = read(&file, state).await {
            state.try_set(result.map_or_else(Reading::Failed, |loaded| Reading::Done(Rc::new(loaded))));
        }
    });
    let contents = live(move || match state.get() {
        Reading::Busy(share) => view! { <progress aria-label="Reading" value=share /> }.into_any(),
        Reading::Failed(cause) => failure(cause),
        Reading::Done(loaded) => summary(stage, loaded, scale),
    });
    view! { <Modal title="Run your own bodies">{group("stack about", vec![paragraph("card-name", name), contents])}</Modal> }.into_any()
}

pub fn import_dialog(stage: Stage) -> AnyView {
    Effect::new(move || {
        if stage.incoming_file.read().is_some() {
            stage.dialog.set(Some(Dialog::Import));
        }
    });
    on_cleanup(move || stage.incoming_file.set(None));
    live(move || match stage.incoming_file.get().filter(|_| stage.dialog.get() == Some(Dialog::Import)) {
        Some(_) => on_demand!(stage, dialog),
        None => nothing(),
    })
}
