//! A draft's name and theme, and the ways to pass it on.

use freefall_model::scenes::dash::editor::Command;
use freefall_model::scenes::dash::level::{LONGEST_NAME, MOST_OBJECTS};
use freefall_model::scenes::dash::theme::THEMES;
use freefall_model::settings::number::grouped;
use leptos::prelude::*;

use super::session::Session;
use super::{files, levels};
use crate::web::kit::parts::{boxed, group, paragraph};

const NOT_STORED: &str =
    "This browser's storage is full or blocked, so only a file or a link keeps this draft.";

pub fn sheet(session: Session) -> AnyView {
    let level = session.level();
    let (name, theme) = (RwSignal::new(level.name().to_string()), RwSignal::new(level.theme()));
    let describe = move || {
        session.send_to_editor(Command::Describe { name: name.get_untracked(), theme: theme.get_untracked() })
    };
    let rename = move |event| {
        name.set(event_target_value(&event));
        describe();
    };
    let swatch = move |index: usize| {
        let choose = move |_| {
            theme.set(index);
            describe();
        };
        view! {
            <button
                type="button"
                style=("--neon", THEMES[index].neon.to_string())
                aria-pressed=boxed(move || (theme.get() == index).to_string())
                on:click=choose
            >
                {THEMES[index].label}
            </button>
        }
        .into_any()
    };
    let size = format!("{}, of at most {}.", levels::size_of(&level), grouped(MOST_OBJECTS as u64));
    let saving = move || {
        Some(match session.keeper.stores_draft.get() {
            true => paragraph("hint", format!("{size} Drafts save themselves on this device.")),
            false => paragraph("error", format!("{size} {NOT_STORED}")),
        })
    };
    let contents = view! {
        <input aria-label="Name" placeholder="Name your level" maxlength=LONGEST_NAME value=name.get_untracked() on:input=rename />
        <h3>"Colours and music"</h3>
        {group("dash-themes", (0..THEMES.len()).map(swatch).collect())}
        <h3>"Pass it on"</h3>
        {files::export(session)}
        {boxed(saving)}
        {files::erasure_warning(session)}
    };
    session.modal("Details", vec![contents.into_any()])
}
