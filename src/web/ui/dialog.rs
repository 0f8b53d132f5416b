//! Modal dialogs, and a button that copies text.

use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen_futures::JsFuture;

use super::about::About;
use super::parts::{live, nothing};
use super::share::Share;
use super::{IconButton, icons};
use crate::web::dom::navigator_property;
use crate::web::lazy::on_demand;
use crate::web::stage::{Dialog, Stage};

/// Whichever of the page's own dialogs is open.
pub fn open_dialog(stage: Stage) -> AnyView {
    live(move || match stage.dialog.get() {
        Some(Dialog::Share | Dialog::About) => on_demand!(stage, own_dialog),
        _ => nothing(),
    })
}

fn own_dialog(stage: Stage) -> AnyView {
    match stage.dialog.get_untracked() {
        Some(Dialog::Share) => view! { <Share /> }.into_any(),
        Some(Dialog::About) => view! { <About /> }.into_any(),
        _ => nothing(),
    }
}

/// Open for as long as it is mounted. Closing it clears [`Stage::dialog`].
#[component]
pub fn Modal(title: &'static str, children: Children) -> impl IntoView {
    let stage = Stage::get();
    let node = NodeRef::<leptos::html::Dialog>::new();
    node.on_load(|dialog| dialog.show_modal().expect("the dialog is in the document"));
    let close = move || node.get_untracked().into_iter().for_each(|dialog| dialog.close());
    let close_from_backdrop = move |event: web_sys::MouseEvent| {
        if event_target::<web_sys::Element>(&event).tag_name() == "DIALOG" {
            close();
        }
    };
    view! {
        <dialog node_ref=node aria-label=title on:close=move |_: web_sys::Event| stage.dialog.set(None) on:click=close_from_backdrop>
            <div class="sheet">
                <header>
                    <h2>{title}</h2>
                    <IconButton path=icons::CLOSE label="Close" action=close />
                </header>
                {children()}
            </div>
        </dialog>
    }
}

#[component]
pub fn CopyButton(label: &'static str, #[prop(into)] text: Signal<String>) -> impl IntoView {
    let shown = RwSignal::new(label);
    let copy = move |_| {
        let text = text.get_untracked();
        spawn_local(async move {
            // An insecure page has no clipboard.
            let has_clipboard = !navigator_property("clipboard").is_undefined();
            let copied = has_clipboard
                && JsFuture::from(window().navigator().clipboard().write_text(&text)).await.is_ok();
            shown.try_set(if copied { "Copied" } else { "Select the text to copy it" });
        });
    };
    view! { <button type="button" aria-live="polite" on:click=copy on:blur=move |_| _ = shown.try_set(label)>{shown}</button> }
}
