//! Reads a file of bodies, asks what it leaves unsaid, and shows what was understood before it runs.

mod form;
mod summary;

use std::rc::Rc;

use freefall_model::scenes::galaxy::files::{Answers, CHUNK_BYTES, Loaded, ReadProblem, Reader};
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen_futures::JsFuture;
use web_sys::File;

use self::form::Form;
use self::summary::{failure, summary};
use crate::web::kit::Modal;
use crate::web::kit::parts::{group, live, nothing, paragraph};
use crate::web::lazy::on_demand;
use crate::web::stage::{Dialog, Stage};

#[derive(Clone)]
enum Reading {
    /// The share read.
    Busy(f64),
    Failed(ReadProblem),
    Done(Rc<Loaded>),
}

/// `show` tells whether the reading is still wanted. If it is not, this gives `None`.
async fn read(
    file: &File,
    answers: Answers,
    show: &impl Fn(Reading) -> bool,
) -> Option<Result<Loaded, ReadProblem>> {
    let mut reader = match Reader::new(file.size() as u64, answers) {
        Ok(reader) => reader,
        Err(problem) => return Some(Err(problem)),
    };
    for start in (0..file.size() as usize).step_by(CHUNK_BYTES) {
        let piece = file.slice_with_f64_and_f64(start as f64, (start + CHUNK_BYTES) as f64).ok()?;
        let bytes =
            JsFuture::from(piece.array_buffer()).await.map_err(|_| "it could not be read".to_string().into());
        show(Reading::Busy(start as f64 / file.size())).then_some(())?;
        if let Err(problem) = bytes.and_then(|bytes| reader.feed(&js_sys::Uint8Array::new(&bytes).to_vec())) {
            return Some(Err(problem));
        }
    }
    Some(reader.finish())
}

fn dialog(stage: Stage) -> AnyView {
    let Some(file) = stage.incoming_file.get_untracked() else { return nothing() };
    let (state, form, name) = (RwSignal::new_local(Reading::Busy(0.0)), Form::default(), file.name());
    Effect::new(move || {
        // It lasts until an answer changes or the dialog closes.
        let wanted = StoredValue::new(());
        let show = move |reading| !wanted.is_disposed() && state.try_set(reading).is_none();
        let answers = match form.answers() {
            Ok(answers) => answers,
            Err(cause) => return state.set(Reading::Failed(cause.into())),
        };
        let file = file.clone();
        state.set(Reading::Busy(0.0));
        spawn_local(async move {
            if let Some(result) = read(&file, answers, &show).await {
                form.follow(&result);
                show(result.map_or_else(Reading::Failed, |loaded| Reading::Done(Rc::new(loaded))));
            }
        });
    });
    let contents = live(move || match state.get() {
        Reading::Busy(share) => view! { <progress aria-label="Reading" value=share /> }.into_any(),
        Reading::Failed(problem) => failure(problem),
        Reading::Done(loaded) => summary(stage, loaded),
    });
    view! { <Modal title="Run your own bodies">{group("stack about", vec![paragraph("card-name", name), form.view(), contents])}</Modal> }.into_any()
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
