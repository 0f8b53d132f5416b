//! Small pieces that Dash's components share.

use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Event, KeyboardEvent};

use super::session::Session;
pub use crate::web::ui::parts::{group, paragraph, set_if_new};
use crate::web::ui::{
    Icon, {self},
};

type Action = Box<dyn Fn() + Send + Sync>;

/// A button with an icon. The style sheet decides whether its label is seen, or only spoken.
pub struct Button {
    icon: Signal<&'static str>,
    label: &'static str,
    caption: &'static str,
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
        caption: label,
        class: "",
        pressed: None,
        enabled: true.into(),
        action: Box::new(action),
    }
}

impl Button {
    /// Words from the label, to show where all of it would not fit.
    pub fn caption(self, caption: &'static str) -> Self {
        Self { caption, ..self }
    }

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
        let Self { icon, label, caption, class, pressed, enabled, action } = self;
        view! {
            <button
                type="button"
                class=format!("dash-button {class}")
                title=label
                aria-label=label
                aria-pressed=move || pressed.map(|pressed| pressed.get().to_string())
                disabled=live(move || !enabled.get())
                on:click=move |_| action()
            >
                <Icon path=icon />
                <span>{caption}</span>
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
    ui::sheet(title, Box::new(move || session.sheet.set(None)), group("stack dash-sheet", contents))
}

struct Listener(&'static str, Closure<dyn Fn(Event)>);

impl Drop for Listener {
    fn drop(&mut self) {
        _ = window().remove_event_listener_with_callback_and_bool(
            self.0,
            self.1.as_ref().unchecked_ref(),
            true,
        );
    }
}

/// Hears an event before the rest of the page does, until the calling component is removed.
pub fn on_window(name: &'static str, handler: impl Fn(Event) + 'static) {
    let handler = Closure::wrap(Box::new(handler) as Box<dyn Fn(Event)>);
    window()
        .add_event_listener_with_callback_and_bool(name, handler.as_ref().unchecked_ref(), true)
        .expect("a listener can be added");
    StoredValue::new_local(Listener(name, handler));
}

/// The key in lower case, and whether Ctrl or Command is down, unless it was typed in a dialog.
pub fn shortcut(event: &Event) -> Option<(String, bool)> {
    let key: &KeyboardEvent = event.dyn_ref()?;
    let dialog = document().query_selector("dialog").ok()?;
    dialog.is_none().then(|| (key.key().to_ascii_lowercase(), key.ctrl_key() || key.meta_key()))
}
