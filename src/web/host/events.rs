//! Turns DOM events into [`Input`]s, kept with their timestamps until the next frame.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use freefall_model::input::Input;
use freefall_model::settings::common;
use glam::Vec2;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlElement, KeyboardEvent, MouseEvent, PointerEvent, WheelEvent};

use crate::web::dom::listen;
use crate::web::stage::Stage;

/// For wheels that count lines or pages instead of pixels.
const PIXELS_PER_LINE: f64 = 32.0;
/// A pinch on a trackpad arrives as a wheel with Ctrl, in much smaller amounts.
const PINCH_GAIN: f64 = 5.0;

pub type Inputs = Rc<RefCell<Vec<(f64, Input)>>>;

type Translation = dyn Fn(&Event) -> Option<Input>;

pub fn capture(stage: Stage, holder: &HtmlElement) -> Inputs {
    let inputs = Inputs::default();
    let on = |target: &web_sys::EventTarget, name, translate: Box<Translation>| {
        let inputs = inputs.clone();
        listen(target, name, move |event: Event| {
            let input = translate(&event);
            inputs.borrow_mut().extend(input.map(|input| (event.time_stamp() / 1000.0, input)));
        });
    };
    let captor = holder.clone();
    on(holder, "pointerdown", Box::new(move |event| Some(press(&captor, event.unchecked_ref()))));
    on(
        holder,
        "pointermove",
        Box::new(|event| Some(Input::Move { pointer: pointer(event), at: place(event) })),
    );
    on(holder, "pointercancel", Box::new(|event| Some(Input::Cancel { pointer: pointer(event) })));
    for name in ["pointerup", "pointercancel", "pointerleave"] {
        on(holder, name, Box::new(|event| Some(Input::Release { pointer: pointer(event) })));
    }
    on(holder, "wheel", Box::new(|event| Some(wheel(event.unchecked_ref()))));
    let came_by_pointer = watch_focus();
    on(&window(), "keydown", Box::new(move |event| key_down(stage, event.dyn_ref()?, came_by_pointer.get())));
    on(
        &window(),
        "keyup",
        Box::new(|event| Some(Input::KeyUp { code: event.dyn_ref::<KeyboardEvent>()?.code() })),
    );
    on(&window(), "blur", Box::new(|_| Some(Input::Blur)));
    on(&document(), "visibilitychange", Box::new(|_| document().hidden().then_some(Input::Blur)));
    // A held finger must bring up neither a menu nor iOS's magnifier.
    for name in ["contextmenu", "touchstart"] {
        listen(holder, name, |event: Event| event.prevent_default());
    }
    inputs
}

/// Tells whether the focus is where a click or a tap left it, and not where the user tabbed to.
fn watch_focus() -> Rc<Cell<bool>> {
    let came_by_pointer = Rc::new(Cell::new(false));
    let (on_press, on_key) = (came_by_pointer.clone(), came_by_pointer.clone());
    listen(&window(), "pointerdown", move |_: Event| on_press.set(true));
    listen(&window(), "keyup", move |event: Event| {
        if event.dyn_ref::<KeyboardEvent>().is_some_and(|event| event.key() == "Tab") {
            on_key.set(false);
        }
    });
    came_by_pointer
}

fn pointer(event: &Event) -> i32 {
    event.unchecked_ref::<PointerEvent>().pointer_id()
}

/// The canvas fills the window, so the two share their coordinates.
fn place(event: &Event) -> Vec2 {
    // web-sys rounds these to whole pixels, which is three device pixels on a phone.
    let coordinate =
        |name: &str| js_sys::Reflect::get(event, &name.into()).ok().and_then(|value| value.as_f64());
    Vec2::from(["clientX", "clientY"].map(|name| coordinate(name).unwrap_or_default() as f32))
}

fn press(holder: &HtmlElement, event: &PointerEvent) -> Input {
    // Capture fails only for a pointer that has already gone.
    let _ = holder.set_pointer_capture(event.pointer_id());
    let mouse: &MouseEvent = event;
    Input::Press {
        pointer: event.pointer_id(),
        at: place(event),
        secondary: mouse.button() != 0 || mouse.shift_key(),
    }
}

fn wheel(event: &WheelEvent) -> Input {
    event.prevent_default();
    let unit = if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { PIXELS_PER_LINE };
    if event.delta_x().abs() > event.delta_y().abs() {
        return Input::SidewaysWheel { distance: (event.delta_x() * unit) as f32 };
    }
    let gain = if event.ctrl_key() { PINCH_GAIN } else { 1.0 };
    Input::Wheel { at: place(event), distance: (event.delta_y() * unit * gain) as f32 }
}

fn key_down(stage: Stage, event: &KeyboardEvent, came_by_pointer: bool) -> Option<Input> {
    let code = event.code();
    let focus_is = |selector| {
        document().active_element().is_some_and(|focus| matches!(focus.closest(selector), Ok(Some(_))))
    };
    let presses = ["Space", "Enter"].contains(&code.as_str());
    // Whoever has just clicked a control means the scene by these keys, and not that control again.
    if presses && came_by_pointer && !focus_is(".entry, dialog") {
        event.prevent_default();
        if let Some(focus) = document().active_element() {
            _ = focus.unchecked_into::<HtmlElement>().blur();
        }
    }
    let is_for_control =
        focus_is("input, select, textarea, dialog") || (presses && focus_is("button, summary, a"));
    if is_for_control || event.ctrl_key() || event.meta_key() || event.alt_key() {
        return None;
    }
    if code == "Space" || code.starts_with("Arrow") {
        event.prevent_default();
    }
    let (has_clock_keys, paused) = stage
        .settings
        .with_untracked(|settings| (!settings.scene.has_own_controls, settings.get(common::PAUSED)));
    match code.as_str() {
        "Space" | "KeyR" if has_clock_keys && event.repeat() => {}
        "Space" if has_clock_keys => stage.set_paused(!paused),
        "Period" if has_clock_keys => stage.single_step(),
        "KeyR" if has_clock_keys => stage.restart(),
        _ => return Some(Input::KeyDown { code, shift: event.shift_key(), repeat: event.repeat() }),
    }
    None
}
