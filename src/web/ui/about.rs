//! The help sheet: what the scene is, lessons, keys, and how to install Freefall.

use leptos::prelude::*;

use super::device_check::device_check;
use super::lesson::lesson_list;
use crate::web::kit::Modal;
use crate::web::kit::parts::{button, facts, group, live, nothing, paragraph};
use crate::web::stage::{Dialog, Stage};
use crate::web::{dom, shell};

/// Each scene's keys, as pairs of what they do and how.
const KEYS: [(&str, &[(&str, &str)]); 4] = [
    (
        "galaxy",
        &[
            ("Orbit", "Drag, or arrow keys"),
            ("Pan", "Two fingers, right drag, or Shift + arrows"),
            ("Zoom", "Pinch, wheel, or + and −"),
            ("Follow a star", "Tap it, or Enter for the middle one"),
            ("Let it go", "Esc"),
            ("Reset the view", "0"),
        ],
    ),
    (
        "orbits",
        &[
            ("Choose a body", "Tap it, or Enter for the next"),
            ("Move or fling it", "Drag it"),
            ("Aim it", "Drag the ring at its arrow's tip"),
            ("Add one", "Add, then tap or drag; or N"),
            ("Follow, circle, delete", "F, C, Delete"),
            ("Undo, redo", "Z, Y"),
            ("Less or more time", "[ and ]"),
            ("Turn, pan, zoom", "Drag the sky, pinch, arrows, + and −"),
            ("Reset the view", "0"),
        ],
    ),
    (
        "fluid",
        &[
            ("Use the tool", "Drag, or arrow keys with Enter or X held"),
            ("Its opposite", "Right drag, or Shift"),
            ("Look around, in 3D", "Drag beside the tank, or right drag. 0 goes back"),
            ("Choose a tool", "The digits"),
            ("Undo", "Z"),
        ],
    ),
    ("dash", &[("Jump", "Tap, click, Space or ↑"), ("Restart", "R"), ("Pause", "P"), ("Mute", "M")]),
];
const CLOCK_KEYS: [(&str, &str); 3] =
    [("Pause or play", "Space"), ("Single step", "Full stop"), ("Restart", "R")];

#[component]
pub fn About() -> impl IntoView {
    let stage = Stage::get();
    let scene = stage.settings.with_untracked(|settings| settings.scene);
    let own_keys = KEYS.iter().filter(|(key, _)| *key == scene.key).flat_map(|(_, keys)| *keys);
    let keys =
        own_keys.chain(CLOCK_KEYS.iter().filter(|_| !scene.has_own_controls)).chain(&[("This sheet", "?")]);
    let contents = vec![
        paragraph("", scene.summary),
        paragraph("card-title", "Lessons"),
        lesson_list(stage),
        paragraph("card-title", "Controls"),
        facts(keys.map(|&(what, how)| (what, how.into_any())).collect()),
        paragraph(
            "hint",
            "Everything is computed on this device. Freefall works offline, and sends nothing anywhere.",
        ),
        if dom::media_matches("(display-mode: standalone)") { nothing() } else { install() },
        device_check(stage),
    ];
    view! { <Modal title="About Freefall">{group("stack about", contents)}</Modal> }
}

fn install() -> AnyView {
    let needs_steps = RwSignal::new(false);
    // Only Apple's browsers have this property, and they have no install prompt.
    let steps = if dom::navigator_property("standalone").is_undefined() {
        "Open the browser's menu and choose Install, or Add to Home screen."
    } else if dom::navigator_property("maxTouchPoints") == 0 {
        "In Safari's File menu, choose Add to Dock."
    } else {
        "Tap the browser's Share button, then Add to Home Screen."
    };
    let advice =
        live(
            move || {
                if needs_steps.get() { view! { <p role="status">{steps}</p> }.into_any() } else { nothing() }
            },
        );
    group("buttons", vec![button("primary", "Install", move || needs_steps.set(!shell::install())), advice])
}

/// Lets `?` open the sheet.
pub fn accept_help_key(stage: Stage) {
    dom::listen(&window(), "keydown", move |event: web_sys::KeyboardEvent| {
        let is_typing = document()
            .active_element()
            .is_some_and(|focus| matches!(focus.closest("input, textarea, dialog"), Ok(Some(_))));
        if !is_typing && event.key() == "?" {
            stage.dialog.set(Some(Dialog::About));
        }
    });
}
