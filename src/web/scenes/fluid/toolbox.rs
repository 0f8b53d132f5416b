//! The tools that lie over the liquid, with undo and tilt.

use freefall_model::scenes::fluid::params::Mode;
use freefall_model::scenes::fluid::substance::parse_colour;
use freefall_model::scenes::fluid::tools::Tool;
use freefall_model::scenes::fluid::{Command, params, tools_of};
use leptos::ev;
use leptos::prelude::*;

use super::hand::Hand;
use super::{choice_buttons, dial, send, status, tilt, water_status};
use crate::web::dom;
use crate::web::dom::is_within;
use crate::web::kit::Icon;
use crate::web::kit::icons::UNDO;
use crate::web::kit::parts::set_if_new;
use crate::web::stage::Stage;

/// In the order of [`Tool::ALL`].
const TOOL_ICONS: [&str; 11] = [
    "M11 12a1.5 1.5 0 0 1 3 0 3.5 3.5 0 0 1-7 0 5.75 5.75 0 0 1 11.5 0 8 8 0 0 1-8 8",
    "M12 4c3 4 5.5 6.5 5.5 10a5.5 5.5 0 0 1-11 0C6.5 10.5 9 8 12 4z",
    "M9 9 5 5m0 4V5h4m6 4 4-4m-4 0h4v4M9 15l-4 4m0-4v4h4m6-4 4 4m-4 0h4v-4",
    "m5 5 4.5 4.5m0-4v4h-4M19 5l-4.5 4.5m0-4v4h4M5 19l4.5-4.5m-4 0h4v4M19 19l-4.5-4.5m4 0h-4v4",
    "M12 4v9M8.5 9.5 12 13l3.5-3.5M4 18c3-3 5 3 8 0s5 3 8 0",
    "M12 13V4M8.5 7.5 12 4l3.5 3.5M4 18c3-3 5 3 8 0s5 3 8 0",
    "M4 6h16v12H4zM4 12h16M12 6v6m-4 0v6m8-6v6",
    "M9 19l-5-5 9-9 7 7-7 7zm-.5-9.5 7 7M13 19h7",
    "M4 8h8a6 6 0 0 1 6 6h-4a2 2 0 0 0-2-2H4M9 8V4.5m-2.5 0h5M16 17.5V20",
    "M4 12a8 8 0 1 0 16 0 8 8 0 0 0-16 0M9 10v4m3-5.5v7m3-5.5v4",
    "M7 14.5a5.5 5.5 0 1 1 10 0M3 17c3-3 6 3 9 0s6 3 9 0",
];
const FIRST_OWN_INK: [u8; 3] = [0xa0, 0x60, 0xff];
const TILT: &str = "m11 3.5 7.5 3L13 20.5l-7.5-3zM4 11a8 8 0 0 1 2-5m14 7a8 8 0 0 1-2 5";
const TURN: &str = "M12 4v11m-3.5-3.5L12 15l3.5-3.5M5 17a10 10 0 0 0 14 0m-3.5-.5L19 17l-.5 3.5";

fn icon(path: &'static str) -> AnyView {
    view! { <Icon path /> }.into_any()
}

fn undo(stage: Stage) {
    send(stage, Command::Undo);
}

pub fn toolbox(stage: Stage) -> AnyView {
    let can_undo = RwSignal::new(false);
    stage.on_frame(move || {
        let has_edits =
            status(stage, |liquid| liquid.can_undo).or(water_status(stage, |water| water.can_undo));
        set_if_new(can_undo, has_edits == Some(true));
    });
    let hand = Hand::new(stage);
    let shortcuts = window_event_listener(ev::keydown, move |event| shortcut(stage, hand, &event));
    on_cleanup(move || shortcuts.remove());

    let mode = Memo::new(move |_| stage.setting(params::MODE).unwrap_or(Mode::Liquid));
    let palette = |buttons: Vec<AnyView>, label: &'static str, tools: &'static [Tool]| {
        // In 3D, only water is poured.
        let is_shown =
            move |tool| tools.contains(&tool) && (mode.get() == Mode::Liquid || tool == Tool::Float);
        let is_hidden = move || !hand.tool().is_some_and(is_shown);
        view! { <div class="palette glass" role="group" aria-label=label hidden=is_hidden>{buttons}</div> }
    };
    let tools = move || tools_of(mode.get()).iter().map(|tool| tool_button(hand, *tool)).collect::<Vec<_>>();
    view! {
        <div class="toolbox" class:sparks=move || mode.get() == Mode::Sparks class:water=move || mode.get() == Mode::Water>
            <div class="tools glass" role="group" aria-label="Tools">
                {tools}
                <button type="button" name="undo" aria-disabled=move || (!can_undo.get()).to_string() on:click=move |_| undo(stage)>
                    {icon(UNDO)}
                    "Undo"
                </button>
                {gravity_button(stage)}
            </div>
            {palette(choice_buttons(stage, params::LIQUID, |stage, liquid| stage.set(params::LIQUID, liquid)), "Liquid to pour", &[Tool::Pour, Tool::Source])}
            {palette(inks(stage), "Ink", &[Tool::Dye])}
            {palette(choice_buttons(stage, params::SHAPE, |stage, shape| stage.set(params::SHAPE, shape)), "Shape to drop", &[Tool::Float])}
        </div>
    }
    .into_any()
}

/// The named inks, and a picker for any other.
fn inks(stage: Stage) -> Vec<AnyView> {
    let mut buttons = choice_buttons(stage, params::INK, |stage, ink| {
        stage.set(params::INK, ink);
        stage.set(params::INK_COLOUR, String::new());
    });
    let own = move || parse_colour(&stage.setting(params::INK_COLOUR)?).ok()?;
    let shown = move || {
        let [red, green, blue] = own().unwrap_or(FIRST_OWN_INK);
        format!("#{red:02x}{green:02x}{blue:02x}")
    };
    let choose = move |event: &web_sys::Event| {
        stage.set(params::INK_COLOUR, event_target_value(event).replace('#', ""))
    };
    let picker = view! {
        <label class="own-ink" class:chosen=move || own().is_some()>
            <input type="color" name="ink-colour" prop:value=shown on:click=move |event| choose(&event) on:input=move |event| choose(&event) />
            "Other"
        </label>
    };
    buttons.push(picker.into_any());
    buttons
}

fn tool_button(hand: Hand, tool: Tool) -> AnyView {
    let (key, label) = Tool::CHOICES[tool as usize];
    let is_pressed = move || (hand.tool() == Some(tool)).to_string();
    view! {
        <button type="button" name="tool" value=key aria-pressed=is_pressed on:click=move |_| hand.pick(tool)>
            {icon(TOOL_ICONS[tool as usize])}
            {label}
        </button>
    }
    .into_any()
}

/// Follows the tilt of a device that can be held. Anywhere else it turns gravity by a quarter.
fn gravity_button(stage: Stage) -> AnyView {
    let sensor = dom::media_matches("(any-pointer: coarse)").then(|| tilt::Sensor::new(stage));
    let (face, label, title) = match sensor {
        Some(_) => (TILT, "Tilt", "Let gravity follow this device"),
        None => (TURN, "Turn", "Turn gravity by a quarter"),
    };
    let act = move |_| match sensor {
        Some(sensor) => sensor.toggle(),
        None => dial::set_angle(stage, untrack(|| dial::angle(stage)) + 90.0),
    };
    view! {
        <button type="button" class="gravity" title=title aria-pressed=move || sensor.map(|sensor| sensor.is_on().to_string()) on:click=act>
            {icon(face)}
            {label}
        </button>
    }
    .into_any()
}

/// The digits and the key after them choose a tool. Z undoes, with or without Ctrl.
fn shortcut(stage: Stage, hand: Hand, event: &web_sys::KeyboardEvent) {
    let is_typing = is_within(event, ".entry, select, dialog");
    let mode = untrack(|| stage.setting(params::MODE)).filter(|mode| *mode != Mode::Sparks);
    let Some(mode) = mode.filter(|_| !is_typing && !event.alt_key()) else { return };
    let code = event.code().replace("Minus", "Digit-");
    let digit = code.strip_prefix("Digit").and_then(|digit| "1234567890-".find(digit));
    if event.key() == "z" {
        event.prevent_default();
        undo(stage);
    } else if let Some(tool) =
        digit.and_then(|index| tools_of(mode).get(index)).filter(|_| !event.ctrl_key() && !event.meta_key())
    {
        hand.pick(*tool);
    }
}
