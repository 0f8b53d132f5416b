//! Levels as files, in and out.

use freefall_model::scenes::dash::level::{Level, code, file};
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen_futures::JsFuture;
use web_sys::File;

use super::icons;
use super::keeper::Saving;
use super::session::Session;
use crate::web::capture::download_text;
use crate::web::kit::parts::{boxed, group, paragraph};
use crate::web::kit::{captioned_button, file_picker};
use crate::web::stage::Stage;

/// Characters of a level's code. With the address before it, more would overflow a QR code.
const MOST_FOR_QR_CODE: usize = 2800;
/// Many chat apps, mail programs and link shorteners cut a longer one off.
const MOST_FOR_LINK: usize = 8000;

const MAY_BE_ERASED: &str = "Safari erases a site's storage after seven days without use, unless the site is \
    installed. A file keeps a level safe.";

/// A warning for wherever drafts are shown, unless the browser has promised to keep them.
pub fn erasure_warning(session: Session) -> AnyView {
    boxed(move || (!session.keeper.is_persistent.get()).then(|| paragraph("hint", MAY_BE_ERASED))).into_any()
}

/// Opens a file as a new draft, or says why it cannot.
fn open(session: Session, file: File) {
    spawn_local(async move {
        let level = read(&file).await;
        match level {
            _ if session.sheet.is_disposed() => {}
            Ok(level) => session.edit(level, Saving::AsNew),
            Err(cause) => session.stage.alert(format!("{}: {cause}.", file.name())),
        }
    });
}

pub fn accept_drops(session: Session) {
    let Stage { incoming_file, dialog, .. } = session.stage;
    Effect::new(move || {
        if let Some(file) = incoming_file.get() {
            incoming_file.set(None);
            dialog.set(None);
            open(session, file);
        }
    });
}

pub fn import(session: Session) -> AnyView {
    file_picker(
        |pick| captioned_button(icons::IMPORT, "Open a file", pick).view(),
        move |file| open(session, file),
    )
}

async fn read(file: &File) -> Result<Level, String> {
    if file.size() > file::MAX_BYTES as f64 {
        return Err(file::TOO_LARGE.into());
    }
    let text = JsFuture::from(file.text()).await.ok().and_then(|text| text.as_string());
    file::read(&text.ok_or("it could not be read")?)
}

/// The ways to pass the level on, of which a file comes first if a link would be unwieldy.
pub fn export(session: Session) -> AnyView {
    let length = code::write(&session.level()).len();
    let advice = if length > MOST_FOR_LINK {
        "This level is too large for a QR code, and many apps would cut its link off. Send it as a file."
    } else if length > MOST_FOR_QR_CODE {
        "This level is too large for a QR code. Send its link, or a file."
    } else {
        "The whole level travels in its link. Nothing is uploaded."
    };
    let save = move || {
        let level = session.level();
        download_text(format!("{}.dash.txt", level.title()), file::write(&level));
    };
    let [file_class, link_class] = if length > MOST_FOR_LINK { ["primary", ""] } else { ["", "primary"] };
    let buttons = vec![
        captioned_button(icons::SHARE, "Share a link", move || session.share()).class(link_class).view(),
        captioned_button(icons::EXPORT, "Save as a file", save).class(file_class).view(),
    ];
    view! { <p class="hint">{advice}</p> {group("buttons labelled", buttons)} }.into_any()
}
