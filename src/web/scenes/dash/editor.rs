//! The editor's toolbars. The level itself is drawn, and touched, on the canvas between them.

use freefall_model::scenes::dash;
use freefall_model::scenes::dash::editor::{Check, Command, Editor, Opening, Tool};
use freefall_model::scenes::dash::level::Kind;
use freefall_model::scenes::dash::picture::colour_of;
use freefall_model::scenes::dash::solver::Verdict;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};

use super::session::{Session, Sheet};
use super::{icons, status};
use crate::web::dom;
use crate::web::kit::captioned_button;
use crate::web::kit::parts::{boxed, group, set_if_new};

/// Positions of the slider that scrolls the level.
const SLIDER_STEPS: f32 = 2000.0;
const KEYS: &str = "The level. Arrow keys move the cursor, Enter uses the tool, and Delete erases.";

#[derive(Clone, Copy, Default, PartialEq)]
struct Tools {
    tool: Option<Tool>,
    snap: bool,
    can_undo: bool,
    can_redo: bool,
    is_checking: bool,
}

/// A line on the solver's work, or else on the tool in hand.
#[derive(Clone, Default, PartialEq)]
struct Line {
    text: String,
    /// For the style sheet.
    verdict: &'static str,
    has_mark: bool,
}

impl Line {
    fn of(editor: &Editor) -> Self {
        let plain = |text: String| Self { text, ..Self::default() };
        if let (Check::NotRun, Some(at)) = (&editor.check, editor.cursor()) {
            let there = match (editor.lifted().first(), editor.under_cursor()) {
                (Some(object), _) => format!("{} in hand", object.kind.label()),
                (None, object) => object.map_or("Nothing", |object| object.kind.label()).into(),
            };
            return plain(format!("{there} at {:.2}, {:.2}.", f64::from(at.x), f64::from(at.y)));
        }
        match (&editor.check, editor.tool) {
            (Check::Done(finding), _) => Self {
                text: finding.summary.clone(),
                verdict: match finding.verdict {
                    Verdict::Winnable(_) => "winnable",
                    Verdict::Impossible(_) => "impossible",
                    Verdict::OutOfBudget(_) => "unknown",
                },
                has_mark: finding.mark.is_some(),
            },
            (Check::Running(solver), _) if solver.has_won() => {
                plain("Found a way. Timing its presses…".into())
            }
            (Check::Running(_), _) => plain("Looking for a way through…".into()),
            _ if editor.opening.is_fatal => {
                Self { text: Opening::ADVICE.into(), verdict: "impossible", has_mark: false }
            }
            (_, Tool::Place(kind)) => plain(format!("{}: tap to place, drag to scroll.", kind.label())),
            (_, Tool::Move) => plain("Drag an object to move it.".into()),
            (_, Tool::Erase) => plain("Tap an object to erase it, or drag from one across others.".into()),
        }
    }
}

pub fn toolbars(session: Session) -> AnyView {
    let (tools, line, position) = (RwSignal::<Tools>::default(), RwSignal::default(), RwSignal::new(0));
    let gap = NodeRef::<leptos::html::Div>::new();
    session.stage.on_frame(move || {
        let Some(gap) = gap.get_untracked().map(|gap| gap.get_bounding_client_rect()) else { return };
        session.send_to_editor(Command::FitBetween([gap.top() as f32, gap.bottom() as f32]));
        status(session.stage, |dash| {
            let Some(editor) = dash.editor.filter(|_| dash.is_editing) else { return };
            let (can_undo, can_redo) = (editor.can_undo(), editor.can_redo());
            let is_checking = matches!(editor.check, Check::Running(_));
            set_if_new(
                tools,
                Tools { tool: Some(editor.tool), snap: editor.snap, can_undo, can_redo, is_checking },
            );
            set_if_new(line, Line::of(editor));
            set_if_new(position, (SLIDER_STEPS * editor.scroll() / editor.furthest_scroll()).round() as u32);
        });
    });
    dom::on_window("keydown", move |event| {
        let command = match dom::shortcut(&event) {
            Some((key, true)) if key == "z" && !event.unchecked_ref::<KeyboardEvent>().shift_key() => {
                Command::Undo
            }
            Some((key, true)) if key == "z" || key == "y" => Command::Redo,
            // Enter must now go to the cursor, and not to the button that chose the tool.
            Some((key, false))
                if key.starts_with("arrow") && event_target::<Element>(&event).tag_name() != "INPUT" =>
            {
                return gap.get_untracked().into_iter().for_each(|gap| _ = gap.focus());
            }
            _ => return,
        };
        event.prevent_default();
        session.send_to_editor(command);
    });
    view! {
        <div class="dash-editor">
            {commands(session, tools)}
            <div class="dash-gap" node_ref=gap tabindex="0" role="application" aria-label=KEYS />
            {status_line(session, line)}
            {slider(session, position)}
            {palette(session, tools)}
        </div>
    }
    .into_any()
}

fn commands(session: Session, tools: RwSignal<Tools>) -> AnyView {
    let act = move |icon: &'static str, label, command: Command| {
        captioned_button(icon, label, move || session.send_to_editor(command.clone()))
    };
    let show = move |icon: &'static str, label, sheet| {
        captioned_button(icon, label, move || session.sheet.set(Some(sheet))).view()
    };
    let left = vec![
        captioned_button(icons::DONE, "Done", move || session.finish_editing()).view(),
        show(icons::LEVELS, "Levels", Sheet::Levels),
        show(icons::DETAILS, "Details", Sheet::Details),
    ];
    let edits = vec![
        act(icons::UNDO, "Undo", Command::Undo).enabled(move || tools.get().can_undo).view(),
        act(icons::REDO, "Redo", Command::Redo).enabled(move || tools.get().can_redo).view(),
        act(icons::SNAP, "Snap", Command::ToggleSnap).pressed(move || tools.get().snap).view(),
    ];
    let right = vec![
        act(icons::CHECK, "Check", Command::ToggleCheck).pressed(move || tools.get().is_checking).view(),
        captioned_button(icons::PLAY, "Play from here", move || session.send(dash::Command::PlayFromHere))
            .class("primary")
            .view(),
    ];
    vec![
        group("dash-tools captioned glass dash-left", left),
        group("dash-tools captioned glass dash-edits", edits),
        group("dash-tools captioned glass dash-right", right),
    ]
    .into_any()
}

fn status_line(session: Session, line: RwSignal<Line>) -> AnyView {
    let mark = move || {
        let show = move || session.send_to_editor(Command::ShowMark);
        line.read()
            .has_mark
            .then(|| captioned_button(icons::MARK, "Show the mark", show).caption("Mark").view())
    };
    let solution = move || {
        let watch = move || session.send(dash::Command::WatchSolution);
        (line.read().verdict == "winnable")
            .then(|| captioned_button(icons::WATCH, "Watch the solution", watch).caption("Watch").view())
    };
    view! {
        <div class="dash-status captioned glass" data-verdict=boxed(move || line.read().verdict.to_string())>
            <p aria-live="polite">{boxed(move || line.read().text.clone())}</p>
            {boxed(mark)}
            {boxed(solution)}
        </div>
    }
    .into_any()
}

fn slider(session: Session, position: RwSignal<u32>) -> AnyView {
    let scroll = move |event| {
        let share = event_target_value(&event).parse().unwrap_or(0u32) as f32 / SLIDER_STEPS;
        session.send_to_editor(Command::ScrollTo(share));
    };
    let per_cent = move || format!("{}%", 100 * position.get() / SLIDER_STEPS as u32);
    view! {
        <input
            type="range"
            aria-label="Place in the level"
            max=SLIDER_STEPS as u32
            prop:value=position
            aria-valuetext=boxed(per_cent)
            style=("--filled", boxed(per_cent))
            on:input=scroll
        />
    }
    .into_any()
}

fn palette(session: Session, tools: RwSignal<Tools>) -> AnyView {
    let pick = move |icon: &'static str, label, tool: Tool| {
        let take = move || session.send_to_editor(Command::Pick(tool));
        captioned_button(icon, label, take).pressed(move || tools.get().tool == Some(tool)).view()
    };
    let mut buttons = vec![pick(icons::MOVE, "Move", Tool::Move), pick(icons::ERASE, "Erase", Tool::Erase)];
    buttons.extend(Kind::ALL.map(|(kind, _, label)| {
        let button = pick(icons::of(kind), label, Tool::Place(kind));
        view! { <span style=("--neon", colour_of(kind).to_string())>{button}</span> }.into_any()
    }));
    group("dash-palette glass", buttons)
}
