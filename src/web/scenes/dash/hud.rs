//! What lies over a game: the meter, a prompt for each state, and the buttons between runs.

use freefall_model::scenes::dash::Command;
use freefall_model::scenes::dash::game::State;
use freefall_model::scenes::dash::level::{Kind, built_in};
use freefall_model::settings::common;
use leptos::prelude::*;

use super::icons;
use super::play::{Mode, Play};
use super::session::{Session, Sheet};
use crate::web::dom::media_matches;
use crate::web::kit::parts::{boxed, group};
use crate::web::kit::{IconButton, captioned_button};
use crate::web::stage::Stage;

pub fn hud(session: Session) -> AnyView {
    let mode = Memo::new(move |_| session.play.read().mode);
    view! {
        <div class="dash-hud">
            {meter(session)}
            {prompt(session)}
            {boxed(move || Some(run_buttons(session, mode.get())))}
            {dock(session)}
        </div>
    }
    .into_any()
}

fn meter(session: Session) -> AnyView {
    let Session { stage, play, progress, .. } = session;
    let attempt = move || play.read().attempt.to_string();
    let state = move || play.read().state.word().to_string();
    let best = move || match *play.read() {
        Play { slowed_to: Some(speed), .. } => format!("{speed}× speed"),
        Play { mode: Mode::Score, best, .. } => format!("Best {best}%"),
        Play { mode: Mode::Practice, .. } => "Practice".into(),
        Play { mode: Mode::Trial, .. } => "Trial".into(),
        Play { mode: Mode::Demo, .. } => "Solution".into(),
    };
    view! {
        <div class="dash-meter" class:practice=boxed(move || play.read().mode == Mode::Practice)>
            <div class="dash-bar"><div style:transform=move || format!("scaleX({}%)", f64::from(progress.get()) / 4.0) /></div>
            <span class="figure" data-readout="attempt" data-value=boxed(attempt)>"Attempt " {boxed(attempt)}</span>
            <span class="figure" data-readout="progress" data-value=boxed(move || stage.figure("progress").unwrap_or_default().to_string())>
                {boxed(move || format!("{}%", progress.get() / 4))}
            </span>
            <span>{boxed(best)}</span>
            <span hidden data-readout="state" data-value=boxed(state)>{boxed(state)}</span>
        </div>
    }
    .into_any()
}

/// A heading, a line below it, and what a press will do.
fn words(play: &Play, stores_record: bool) -> Option<[String; 3]> {
    let title = play.title.clone();
    let (heading, line, result) = match (play.state, play.mode) {
        (State::Playing, _) if !play.paused => return None,
        (State::Playing, _) => ("Paused".into(), title, "carry on"),
        (State::Ready, Mode::Practice) => {
            (title, "Practice: a crash goes back to the last checkpoint".into(), "start")
        }
        (State::Ready, _) => {
            let note = play.built_in.map(|index| built_in::ALL[index].note.to_string());
            let slowed = play.slowed_to.map(|speed| format!("At {speed}× speed a run is practice"));
            (title, note.into_iter().chain(slowed).collect::<Vec<_>>().join(". "), "jump")
        }
        (State::Dead, _) => {
            let line = match (play.is_new_best, stores_record) {
                (false, _) => "",
                (true, true) => "New best",
                (true, false) => "Your furthest yet, but this browser will not store it",
            };
            (format!("{}%", play.crashed_at), line.into(), "retry")
        }
        (State::Complete, Mode::Practice) => {
            ("Practice complete".into(), "Now try it in one run".into(), "play again")
        }
        (State::Complete, Mode::Demo) => ("It can be won".into(), title, "watch again"),
        (State::Complete, Mode::Trial) => {
            ("End of the trial".into(), format!("Played from {}%", play.tried_from), "play again")
        }
        (State::Complete, Mode::Score) if play.slowed_to.is_some() => {
            ("Practice complete".into(), "Now try it at full speed".into(), "play again")
        }
        (State::Complete, Mode::Score) => {
            let mut line = format!("{title}, on attempt {}", play.attempt);
            if play.built_in == Some(built_in::ALL.len() - 1) {
                line += ". That was the last level: now build your own";
            }
            if !stores_record {
                line += ". This browser will not store the win";
            }
            ("Level complete".into(), line, "play again")
        }
    };
    let press = if media_matches("(pointer: coarse)") { "Tap" } else { "Click or press Space" };
    Some([heading, line, format!("{press} to {result}")])
}

fn prompt(session: Session) -> AnyView {
    let Session { stage, play, .. } = session;
    let words = Memo::new(move |_| words(&play.read(), session.keeper.stores_record.get()));
    let text = move |index: usize| {
        boxed(move || words.read().as_ref().map_or_else(String::new, |words| words[index].clone()))
    };
    view! {
        <div
            class="dash-prompt"
            class:complete=boxed(move || play.read().state == State::Complete)
            hidden=boxed(move || words.read().is_none())
            aria-live="polite"
        >
            <h2>{text(0)}</h2>
            <p>{text(1)}</p>
            <p class="dash-press" class:waiting=boxed(move || play.read().is_guarded || stage.is_paused())>{text(2)}</p>
        </div>
    }
    .into_any()
}

/// All that stays on screen during a run.
fn run_buttons(session: Session, mode: Mode) -> AnyView {
    let act = move |icon: &'static str, label, command: fn() -> Command| {
        captioned_button(icon, label, move || session.send(command())).class("glass").view()
    };
    let mut buttons = vec![match mode {
        Mode::Score | Mode::Practice => act(icons::PAUSE, "Pause", || Command::TogglePause),
        Mode::Trial | Mode::Demo => act(icons::EDIT, "Back to the editor", || Command::ReturnToEditor),
    }];
    if mode == Mode::Practice {
        buttons.push(act(icons::ADD_CHECKPOINT, "Add a checkpoint", || Command::AddCheckpoint));
        buttons
            .push(act(icons::REMOVE_CHECKPOINT, "Remove the last checkpoint", || Command::RemoveCheckpoint));
    }
    group("dash-run-buttons", buttons)
}

fn dock(session: Session) -> AnyView {
    let Session { stage, play, muted, .. } = session;
    let is_draft = move || matches!(play.read().mode, Mode::Trial | Mode::Demo);
    let is_practice = move || play.read().mode == Mode::Practice;
    let edit = move || {
        if untrack(is_draft) { session.send(Command::ReturnToEditor) } else { session.edit_this_level() }
    };
    let practise = move || session.send(Command::Practise(!untrack(is_practice)));
    let speaker = Signal::derive(move || if muted.get() { icons::MUTED } else { icons::SOUND });
    let buttons = vec![
        captioned_button(icons::LEVELS, "Levels", move || session.sheet.set(Some(Sheet::Levels))).view(),
        captioned_button(icons::PRACTICE, "Practice", practise)
            .pressed(is_practice)
            .enabled(move || !is_draft())
            .view(),
        captioned_button(icons::EDIT, "Edit", edit).view(),
        captioned_button(speaker, "Mute", move || session.toggle_mute()).pressed(move || muted.get()).view(),
    ];
    let offer = Memo::new(move |_| Offer::of(&play.read(), stage));
    let offered = move || offer.get().map(|offer| offer.button(session).view());
    view! { <div class="dash-dock labelled">{boxed(offered)} {group("dash-tools glass", buttons)}</div> }
        .into_any()
}

/// The one button beside the dock.
#[derive(Clone, Copy, PartialEq)]
enum Offer {
    StartClock,
    Restart,
    FullSpeed,
    /// An index into [`built_in::ALL`].
    NextLevel(usize),
    NewLevel,
}

impl Offer {
    fn of(play: &Play, stage: Stage) -> Option<Self> {
        let has_won = play.state == State::Complete && play.mode == Mode::Score && play.slowed_to.is_none();
        Some(if stage.is_paused() {
            Self::StartClock
        } else if play.paused {
            Self::Restart
        } else if stage.settings.read().get(common::SPEED) < 1.0 {
            Self::FullSpeed
        } else {
            let next = play.built_in.filter(|_| has_won)? + 1;
            if next < built_in::ALL.len() { Self::NextLevel(next) } else { Self::NewLevel }
        })
    }

    fn button(self, session: Session) -> IconButton {
        let (icon, label) = match self {
            Self::StartClock => (icons::PLAY, "Start the clock"),
            Self::Restart => (icons::RESTART, "Restart"),
            Self::FullSpeed => (icons::of(Kind::Fast), "Full speed"),
            Self::NextLevel(_) => (icons::NEXT, "Next level"),
            Self::NewLevel => (icons::NEW, "Build a level"),
        };
        let act = move || match self {
            Self::StartClock => session.stage.set_paused(false),
            Self::Restart => session.send(Command::Restart),
            Self::FullSpeed => session.stage.set(common::SPEED, 1.0),
            Self::NextLevel(index) => session.open(built_in::ALL[index].key),
            Self::NewLevel => session.new_level(),
        };
        captioned_button(icon, label, act).class(if self == Self::Restart { "glass" } else { "primary" })
    }
}
