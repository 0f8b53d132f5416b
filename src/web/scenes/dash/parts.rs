//! Small pieces that Dash's components share.

use leptos::ev::Custom;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, KeyboardEvent, MouseEvent};

use super::icons;
use super::session::Session;
use crate::web::ui::Icon;
pub use crate::web::ui::parts::{group, paragraph, set_if_new};

type Action = Box<dyn Fn() + Send + Sync>;

/// A button with an icon. The style sheet decides whether its label is seen, or only spoken.
pub struct Button {
    icon: Signal<&'static str>,
    label: &'static str,
    class: &'static str,
    pressed: Option<Signal<bool>>,
    enabled: Signal<bool>,
    action: Action,
}

pub fn button(
    icon: impl Into<Signal<&'static str>>,
    label: &'static str,
    action: impl Fn() + Send + Sync + 'static,
) -> Button {
    Button {
        icon: icon.into(),
        label,
        class: "",
        pressed: None,
        enabled: true.into(),
        action: Box::new(action),
    }
}

impl Button {
    pub fn class(self, class: &'static str) -> Self {
        Self { class, ..self }
    }

    pub fn pressed(self, pressed: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { pressed: Some(Signal::derive(pressed)), ..self }
    }

    pub fn enabled(self, enabled: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { enabled: Signal::derive(enabled), ..self }
    }

    pub fn view(self) -> AnyView {
        let Self { icon, label, class, pressed, enabled, action } = self;
        let click = move |event: MouseEvent| {
            // After a click, Space belongs to the game and not to this button.
            if let Some(button) = document().active_element().filter(|_| event.detail() > 0) {
                _ = button.unchecked_into::<HtmlElement>().blur();
            }
            action();
        };
        view! {
            <button
                type="button"
                class=format!("dash-button {class}")
                title=label
                aria-pressed=move || pressed.map(|pressed| pressed.get().to_string())
                disabled=live(move || !enabled.get())
                on:click=click
            >
                <Icon path=icon />
                <span>{label}</span>
            </button>
        }
        .into_any()
    }
}

/// Leptos compiles an effect for each type of closure in a view, at about 1 KB of download apiece.
/// Boxed, all closures with one kind of result share one.
pub fn live<T>(part: impl Fn() -> T + Send + 'static) -> Box<dyn Fn() -> T + Send> {
    Box::new(part)
}

/// A modal dialog, open for as long as it is mounted.
pub fn sheet(session: Session, title: &'static str, contents: Vec<AnyView>) -> AnyView {
    let node = NodeRef::<leptos::html::Dialog>::new();
    node.on_load(|dialog| dialog.show_modal().expect("the dialog is in the document"));
    // Closing the dialog, unlike removing it, gives the focus back to where it came from.
    let close = move || node.get_untracked().into_iter().for_each(|dialog| dialog.close());
    let close_from_backdrop = move |event: MouseEvent| {
        if event_target::<Element>(&event).tag_name() == "DIALOG" {
            close();
        }
    };
    view! {
        <dialog node_ref=node aria-label=title on:close=move |_: Event| session.sheet.set(None) on:click=close_from_backdrop>
            <div class="sheet dash-sheet">
                <header><h2>{title}</h2>{button(icons::CLOSE, "Close", close).view()}</header>
                {group("stack", contents)}
            </div>
        </dialog>
    }
    .into_any()
}

/// Listens until the calling component is removed.
pub fn on_window(name: &'static str, handler: impl Fn(Event) + 'static) {
    let handler: Box<dyn Fn(Event)> = Box::new(handler);
    let listener = window_event_listener(Custom::new(name), handler);
    on_cleanup(|| listener.remove());
}

/// The key in lower case, and whether Ctrl or Command is down, unless it was typed in a dialog.
pub fn shortcut(event: &Event) -> Option<(String, bool)> {
    let key: &KeyboardEvent = event.dyn_ref()?;
    let dialog = document().query_selector("dialog").ok()?;
    dialog.is_none().then(|| (key.key().to_ascii_lowercase(), key.ctrl_key() || key.meta_key()))
}
