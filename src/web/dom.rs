//! Small helpers over web-sys.

use leptos::prelude::{StoredValue, document, window};
use wasm_bindgen::prelude::*;
use web_sys::{AddEventListenerOptions, Element, Event, EventTarget, KeyboardEvent};

/// Seconds on the clock of frame and event timestamps.
pub fn now() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now() / 1000.0)
}

/// Listens for as long as the page lives. The handler may prevent the default action.
pub fn listen<E: JsCast>(target: &EventTarget, name: &str, mut handler: impl FnMut(E) + 'static) {
    let handler = Closure::<dyn FnMut(Event)>::new(move |event: Event| handler(event.unchecked_into()));
    let options = AddEventListenerOptions::new();
    options.set_passive(false);
    target
        .add_event_listener_with_callback_and_add_event_listener_options(
            name,
            handler.as_ref().unchecked_ref(),
            &options,
        )
        .expect("a listener can be added");
    handler.forget();
}

pub fn media_matches(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|list| list.matches())
}

/// A property of `navigator` that only some browsers have.
pub fn navigator_property(name: &str) -> JsValue {
    js_sys::Reflect::get(&window().navigator(), &name.into()).unwrap_or_default()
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

pub fn is_within(event: &Event, selector: &str) -> bool {
    event.target().and_then(|target| target.dyn_into::<Element>().ok()?.closest(selector).ok()?).is_some()
}

/// For `touchstart`. Otherwise Chromium takes a quick drag for a fling, and spends the next tap on stopping it.
pub fn forgo_gestures(event: web_sys::TouchEvent) {
    event.prevent_default();
}
