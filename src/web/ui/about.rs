//! What the scene is, how to work it, and how to install Freefall.

use leptos::prelude::*;

use super::dialog::Modal;
use crate::web::stage::Stage;
use crate::web::{dom, shell};

const CLOCK_KEYS: [(&str, &str); 3] = [("Space", "Pause or play"), (".", "Single step"), ("R", "Restart")];
const CAMERA_KEYS: [(&str, &str); 4] = [
    ("Drag, or arrow keys", "Orbit"),
    ("Two fingers, right drag, or Shift + arrows", "Pan"),
    ("Pinch, wheel, or + and −", "Zoom"),
    ("0", "Reset the view"),
];

#[component]
pub fn About() -> impl IntoView {
    let scene = Stage::get().settings.with_untracked(|settings| settings.scene);
    let camera_keys = CAMERA_KEYS.iter().filter(|_| scene.param("camera").is_some());
    let keys = camera_keys.chain(CLOCK_KEYS.iter().filter(|_| !scene.is_game));
    let keys: Vec<_> = keys.map(|&(how, what)| view! { <dt>{what}</dt> <dd>{how}</dd> }).collect();
    view! {
        <Modal title="About Freefall">
            <div class="stack about">
                <p>{scene.summary}</p>
                <dl class="facts">{keys}</dl>
                <p class="hint">"Everything is computed on this device. Freefall works offline, and sends nothing anywhere."</p>
                {(!dom::media_matches("(display-mode: standalone)")).then(|| view! { <Install /> })}
            </div>
        </Modal>
    }
}

#[component]
fn Install() -> impl IntoView {
    let needs_steps = RwSignal::new(false);
    // Only Apple's mobile browsers have this property, and they have no install prompt.
    let steps = if dom::navigator_property("standalone").is_undefined() {
        "Open the browser's menu and choose Install, or Add to Home screen."
    } else {
        "Tap the browser's Share button, then Add to Home Screen."
    };
    view! {
        <div class="buttons">
            <button type="button" class="primary" on:click=move |_| needs_steps.set(!shell::install())>"Install"</button>
        </div>
        <p role="status" hidden=move || !needs_steps.get()>{steps}</p>
    }
}
