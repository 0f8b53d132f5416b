//! The editor's toolbars. The level itself is drawn, and touched, on the canvas between them.

use freefall::scenes::dash::Dash;
use freefall_model::scenes::dash::editor::{Check, Editor, Opening, Tool};
use freefall_model::scenes::dash::level::Kind;
use freefall_model::scenes::dash::picture::colour_of;
use freefall_model::scenes::dash::solver::Verdict;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};

use super::icons;
use super::parts::{
    button, group, live, set_if_new, {self},
};
use super::session::{Session, Sheet};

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
struct Status {
    text: String,
    /// For the style sheet.
    verdict: &'static str,
    has_mark: bool,
}

impl Status {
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
    let (tools, status, position) = (RwSignal::<Tools>::default(), RwSignal::default(), RwSignal::new(0));
    let gap = NodeRef::<leptos::html::Div>::new();
    session.stage.on_frame(move || {
        let gap = gap.get_untracked().map(|gap| gap.get_bounding_client_rect());
        session.stage.peek_scene(|dash: &mut Dash| {
            let Some((editor, gap)) = dash.editing().zip(gap) else { return };
            editor.between_bars = Some([gap.top() as f32, gap.bottom() as f32]);
            let (can_undo, can_redo) = (editor.can_undo(), editor.can_redo());
            let is_checking = matches!(editor.check, Check::Running(_));
            set_if_new(
                tools,
                Tools { tool: Some(editor.tool), snap: editor.snap, can_undo, can_redo, is_checking },
            );
            set_if_new(status, Status::of(editor));
            set_if_new(position, (SLIDER_STEPS * editor.scroll() / editor.furthest_scroll()).round() as u32);
        });
    });
    parts::on_window("keydown", move |event| {
        let work = match parts::shortcut(&event) {
            Some((key, true)) if key == "z" && !event.unchecked_ref::<KeyboardEvent>().shift_key() => {
                Editor::undo
            }
            Some((key, true)) if key == "z" || key == "y" => Editor::redo,
            // Enter must now go to the cursor, and not to the button that chose the tool.
            Some((key, false))
                if key.starts_with("arrow") && event_target::<Element>(&event).tag_name() != "INPUT" =>
            {
                return gap.get_untracked().into_iter().for_each(|gap| _ = gap.focus());
            }
            _ => return,
        };
        event.prevent_default();
        session.with_editor(work);
    });
    view! {
        <div class="dash-editor">
            {commands(session, tools)}
            <div class="dash-gap" node_ref=gap tabindex="0" role="application" aria-label=KEYS />
            {status_line(session, status)}
            {slider(session, position)}
            {palette(session, tools)}
        </div>
    }
    .into_any()
}

fn commands(session: Session, tools: RwSignal<Tools>) -> AnyView {
    let act = move |icon: &'static str, label, work: fn(&mut Editor)| {
        button(icon, label, move || session.with_editor(work))
    };
    let show = move |icon: &'static str, label, sheet| {
        button(icon, label, move || session.sheet.set(Some(sheet))).view()
    };
    let left = vec![
        button(icons::DONE, "Done", move || session.finish_editing()).view(),
        show(icons::LEVELS, "Levels", Sheet::Levels),
        show(icons::DETAILS, "Details", Sheet::Details),
    ];
    let edits = vec![
        act(icons::UNDO, "Undo", Editor::undo).enabled(move || tools.get().can_undo).view(),
        act(icons::REDO, "Redo", Editor::redo).enabled(move || tools.get().can_redo).view(),
        act(icons::SNAP, "Snap", |editor| editor.snap = !editor.snap)
            .pressed(move || tools.get().snap)
            .view(),
    ];
    let right = vec![
        act(icons::CHECK, "Check", Editor::toggle_check).pressed(move || tools.get().is_checking).view(),
        button(icons::PLAY, "Play from here", move || session.with_dash(Dash::play_from_here))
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

fn status_line(session: Session, status: RwSignal<Status>) -> AnyView {
    let mark = move || {
        let show = move || session.with_editor(Editor::show_mark);
        status.read().has_mark.then(|| button(icons::MARK, "Show the mark", show).caption("Mark").view())
    };
    let solution = move || {
        let watch = move || session.with_dash(Dash::watch_solution);
        (status.read().verdict == "winnable")
            .then(|| button(icons::WATCH, "Watch the solution", watch).caption("Watch").view())
    };
    view! {
        <div class="dash-status captioned glass" data-verdict=live(move || status.read().verdict.to_string())>
            <p aria-live="polite">{live(move || status.read().text.clone())}</p>
            {live(mark)}
            {live(solution)}
        </div>
    }
    .into_any()
}

fn slider(session: Session, position: RwSignal<u32>) -> AnyView {
    let scroll = move |event| {
        let share = event_target_value(&event).parse().unwrap_or(0u32) as f32 / SLIDER_STEPS;
        session.with_editor(|editor| editor.scroll_to(share * editor.furthest_scroll()));
    };
    let per_cent = move || format!("{}%", 100 * position.get() / SLIDER_STEPS as u32);
    view! {
        <input
            type="range"
            aria-label="Place in the level"
            max=SLIDER_STEPS as u32
            prop:value=position
            aria-valuetext=live(per_cent)
            style=("--filled", live(per_cent))
            on:input=scroll
        />
    }
    .into_any()
}

fn palette(session: Session, tools: RwSignal<Tools>) -> AnyView {
    let pick = move |icon: &'static str, label, tool: Tool| {
        let take = move || session.with_editor(|editor| editor.tool = tool);
        button(icon, label, take).pressed(move || tools.get().tool == Some(tool)).view()
    };
    let mut buttons = vec![pick(icons::MOVE, "Move", Tool::Move), pick(icons::ERASE, "Erase", Tool::Erase)];
    buttons.extend(Kind::ALL.map(|(kind, _, label)| {
        let button = pick(icons::of(kind), label, Tool::Place(kind));
        view! { <span style=("--neon", colour_of(kind).to_string())>{button}</span> }.into_any()
    }));
    group("dash-palette glass", buttons)
}
