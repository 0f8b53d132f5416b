//! Buttons with an icon.

use leptos::html::Input;
use leptos::prelude::*;
use web_sys::{File, HtmlInputElement};

use super::Icon;
use super::parts::boxed;

/// Its label is spoken, and shown on hover.
pub struct IconButton {
    icon: Signal<&'static str>,
    label: Signal<&'static str>,
    caption: Option<&'static str>,
    class: &'static str,
    pressed: Option<Signal<bool>>,
    /// The id of what it opens and closes, and whether that is open.
    disclosed: Option<(&'static str, RwSignal<bool>)>,
    enabled: Signal<bool>,
    shown: Signal<bool>,
    action: Box<dyn Fn() + Send + Sync>,
}

pub fn icon_button(
    icon: impl Into<Signal<&'static str>>,
    label: impl Into<Signal<&'static str>>,
    action: impl Fn() + Send + Sync + 'static,
) -> IconButton {
    IconButton::new(icon.into(), label.into(), Box::new(action))
}

/// Its label is seen too, inside an element of the class `labelled` or `captioned`.
pub fn captioned_button(
    icon: impl Into<Signal<&'static str>>,
    label: &'static str,
    action: impl Fn() + Send + Sync + 'static,
) -> IconButton {
    icon_button(icon, label, action).caption(label)
}

/// Opens and closes the element `id`.
pub fn disclosure(
    icon: &'static str,
    label: &'static str,
    id: &'static str,
    is_open: RwSignal<bool>,
) -> IconButton {
    let toggle = move || is_open.update(|is_open| *is_open = !*is_open);
    IconButton { disclosed: Some((id, is_open)), ..icon_button(icon, label, toggle) }
}

impl IconButton {
    fn new(
        icon: Signal<&'static str>,
        label: Signal<&'static str>,
        action: Box<dyn Fn() + Send + Sync>,
    ) -> Self {
        let always = Signal::stored(true);
        Self {
            icon,
            label,
            caption: None,
            class: "",
            pressed: None,
            disclosed: None,
            enabled: always,
            shown: always,
            action,
        }
    }

    /// Words from the label, to show where all of it would not fit.
    pub fn caption(self, caption: &'static str) -> Self {
        Self { caption: Some(caption), ..self }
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

    pub fn shown(self, shown: Signal<bool>) -> Self {
        Self { shown, ..self }
    }

    pub fn view(self) -> AnyView {
        let Self { icon, label, caption, class, pressed, disclosed, enabled, shown, action } = self;
        view! {
            <button
                type="button"
                class=format!("icon-button {class}")
                title=label
                aria-label=label
                aria-pressed=boxed(move || pressed.map(|pressed| pressed.get().to_string()))
                aria-controls=disclosed.map(|(id, _)| id)
                aria-expanded=boxed(move || disclosed.map(|(_, is_open)| is_open.get().to_string()))
                disabled=boxed(move || !enabled.get())
                hidden=boxed(move || !shown.get())
                on:click=move |_| action()
            >
                <Icon path=icon />
                {caption.map(|caption| view! { <span>{caption}</span> })}
            </button>
        }
        .into_any()
    }
}

/// `button` makes a button from the action that opens the browser's picker.
pub fn file_picker(
    button: impl FnOnce(Box<dyn Fn() + Send + Sync>) -> AnyView,
    open: impl Fn(File) + 'static,
) -> AnyView {
    let input = NodeRef::<Input>::new();
    let chosen = move |event| {
        let input: HtmlInputElement = event_target(&event);
        if let Some(file) = input.files().and_then(|files| files.get(0)) {
            open(file);
        }
        // Otherwise choosing the same file again, once mended, would be no change.
        input.set_value("");
    };
    view! {
        {button(Box::new(move || input.get_untracked().iter().for_each(|input| input.click())))}
        <input type="file" hidden node_ref=input on:change=chosen />
    }
    .into_any()
}
