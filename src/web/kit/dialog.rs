//! Modal dialogs, and a button that copies text.

use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Element, MouseEvent};

use super::parts::{live, nothing};
use super::{icon_button, icons};
use crate::web::dom::navigator_property;
use crate::web::notices::Notices;
use crate::web::stage::Stage;

/// A [`sheet`] that clears [`Stage::dialog`] when it closes.
#[component]
pub fn Modal(title: &'static str, children: Children) -> impl IntoView {
    let dialog = Stage::get().dialog;
    sheet(title, Box::new(move || dialog.set(None)), children())
}

/// A modal dialog, open for as long as it is mounted.
pub fn sheet(title: &'static str, on_close: Box<dyn Fn()>, contents: AnyView) -> AnyView {
    let node = NodeRef::<leptos::html::Dialog>::new();
    node.on_load(|dialog| dialog.show_modal().expect("the dialog is in the document"));
    // Closing the dialog, unlike removing it, gives the focus back to where it came from.
    let close = move || node.get_untracked().into_iter().for_each(|dialog| dialog.close());
    // A drag that selects text and ends outside the sheet is a click on the backdrop too. So is the second half
    // of a double click, if the first opened or resized the sheet.
    let began_outside = StoredValue::new(false);
    let is_outside = |event: &MouseEvent| event_target::<Element>(event).tag_name() == "DIALOG";
    view! {
        <dialog
            node_ref=node
            aria-label=title
            on:close=move |_: web_sys::Event| on_close()
            on:mousedown=move |event| began_outside.set_value(is_outside(&event) && event.detail() <= 1)
            on:click=move |event| if began_outside.get_value() && is_outside(&event) { close() }
        >
            <div class="sheet">
                <header>
                    <h2>{title}</h2>
                    {icon_button(icons::CLOSE, "Close", close).view()}
                </header>
                {vec![contents, errors_from_now_on(Stage::get().notices)]}
            </div>
        </dialog>
    }
    .into_any()
}

/// A sheet would cover the page's errors, so it shows those raised while it is open. They close with it.
fn errors_from_now_on(notices: Notices) -> AnyView {
    let first = notices.posted();
    on_cleanup(move || notices.dismiss_errors_from(first));
    live(move || match notices.last_error_from(first) {
        Some(text) => view! { <p class="sheet-error error" role="alert">{text}</p> }.into_any(),
        None => nothing(),
    })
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
