//! The sheet of saved runs.

use leptos::html::{Canvas, Input};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::keeper::Keeper;
use super::store::Run;
use super::{describe, files, store};
use crate::web::kit::parts::{button, group, live, nothing, paragraph};
use crate::web::kit::{Modal, icon_button, icons};
use crate::web::opening::open_button;
use crate::web::stage::Stage;
use crate::web::storage;

const NOT_RUNNING: &str = "no simulation is running";

pub fn sheet(keeper: Keeper) -> AnyView {
    let stage = keeper.stage;
    let (listed, outcome) = (RwSignal::new_local(None), RwSignal::new(String::new()));
    let refresh = move || spawn_local(async move { _ = listed.try_set(Some(store::list().await)) });
    refresh();
    // Runs are deleted when the sheet closes, or when the room is needed, so that Undo can be offered until then.
    let deleted = RwSignal::new_local(Vec::<Run>::new());
    let purge = move || deleted.try_update(std::mem::take).unwrap_or_default().iter().for_each(Run::remove);
    on_cleanup(purge);

    let field = NodeRef::<Input>::new();
    let typed = move || {
        field.get_untracked().map(|field| field.value().trim().to_string()).filter(|name| !name.is_empty())
    };
    let keep = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let typed = typed();
        purge();
        outcome.set("Saving…".into());
        spawn_local(async move {
            let kept = async {
                let checkpoint = keeper.capture().await.ok_or(NOT_RUNNING)?;
                let name = typed.unwrap_or_else(|| describe(&checkpoint));
                keeper.keep(&checkpoint, Some(&name)).await.map(|()| name)
            };
            let kept =
                kept.await.inspect_err(|cause| stage.alert(format!("The run was not saved: {cause}.")));
            outcome.try_set(kept.as_ref().map(|name| format!("Saved as “{name}”.")).unwrap_or_default());
            refresh();
            if kept.is_ok() {
                storage::persist().await;
            }
        });
    };
    let download = move || {
        let typed = typed();
        spawn_local(async move {
            let downloaded = async {
                let checkpoint = keeper.capture().await?;
                files::download(
                    &typed.unwrap_or_else(|| describe(&checkpoint)),
                    &files::blob_of(&checkpoint).await?,
                )
                .await
            };
            if downloaded.await.is_none() {
                stage.alert("The run could not be downloaded. Try again once the scene is running.");
            }
        });
    };
    let rows = move || match listed.get() {
        None => nothing(),
        Some(Err(cause)) => {
            paragraph("error", format!("Runs cannot be kept here: {cause}. Download them instead."))
        }
        Some(Ok(runs)) if runs.is_empty() => paragraph("hint", "Nothing is saved yet."),
        Some(Ok(runs)) => group("stack", runs.into_iter().map(|run| row(stage, run, deleted)).collect()),
    };
    let contents = vec![
        view! {
            <form class="paste" on:submit=keep>
                <input node_ref=field aria-label="Name" placeholder="A name for this run" maxlength="60" />
                <button type="submit" class="primary">"Save"</button>
            </form>
            <p class="hint" role="status">{outcome}</p>
        }
        .into_any(),
        group("buttons", vec![button("", "Download", download), open_button(stage, "Open a file")]),
        live(rows),
        paragraph(
            "hint",
            "Runs stay in this browser, which may erase them. A downloaded .freefall file opens on any device, and on the command line.",
        ),
    ];
    view! { <Modal title="Saved runs">{group("stack about", contents)}</Modal> }.into_any()
}

fn row(stage: Stage, run: Run, deleted: RwSignal<Vec<Run>, LocalStorage>) -> AnyView {
    let name = run.name().unwrap_or("Saved automatically".into());
    let size = format!("{} · {:.1} MB", run.date(), run.file().size() / 1e6);
    let (detail, run, picture) = (run.detail(), StoredValue::new_local(run), NodeRef::<Canvas>::new());
    let detail = (detail != name).then_some(detail);
    picture.on_load(move |canvas| run.read_value().paint(&canvas));
    let is_own = move |other: &Run| **other == **run.read_value();
    let is_deleted = move || deleted.read().iter().any(is_own);
    let open = move |_| {
        let run = run.get_value();
        spawn_local(async move { files::open(stage, &run.detail(), &run.file()).await });
    };
    view! {
        <div class="saved-run" class:deleted=is_deleted>
            <button type="button" disabled=is_deleted on:click=open>
                <canvas node_ref=picture />
                <strong>{name}</strong>
                <small>{detail}</small>
                <small>{size}</small>
            </button>
            {button("undo", "Undo", move || deleted.update(|deleted| deleted.retain(|other| !is_own(other))))}
            {icon_button(icons::BIN, "Delete", move || deleted.update(|deleted| deleted.push(run.get_value()))).view()}
        </div>
    }
    .into_any()
}
