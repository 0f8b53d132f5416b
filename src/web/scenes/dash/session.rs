//! What Dash's components share, and the work that follows each frame: sound, saving and signals.

use freefall_model::scenes::dash::editor::Editor;
use freefall_model::scenes::dash::level::{Level, code};
use freefall_model::scenes::dash::{Command, editor, params};
use leptos::prelude::*;

use super::awake::Awake;
use super::keeper::{Keeper, Saving};
use super::play::Play;
use super::saved::Shelf;
use super::sound::{Sound, override_silent_switch};
use super::{saved, send, status};
use crate::web::kit::parts::{group, set_if_new};
use crate::web::stage::Stage;
use crate::web::{dom, kit};

#[derive(Clone, Copy, PartialEq)]
pub enum Sheet {
    Levels,
    Details,
}

#[derive(Clone, Copy)]
pub struct Session {
    pub stage: Stage,
    pub keeper: Keeper,
    pub play: RwSignal<Play>,
    /// Quarters of a per cent. A finer step is less than a pixel, and not worth a new style.
    pub progress: RwSignal<u32>,
    pub sheet: RwSignal<Option<Sheet>>,
    pub muted: RwSignal<bool>,
}

impl Session {
    pub fn start() -> Self {
        let stage = Stage::get();
        let session = Self {
            stage,
            keeper: Keeper::new(stage),
            play: RwSignal::default(),
            progress: RwSignal::default(),
            sheet: RwSignal::default(),
            muted: RwSignal::new(saved::muted() == Some(true)),
        };
        // Sound that is on only by default was not asked for.
        override_silent_switch(saved::muted() == Some(false));
        on_cleanup(|| override_silent_switch(false));
        let (mut sound, mut awake) = (Sound::new(), Awake::default());
        stage.on_frame(move || {
            let rate = stage.runner.with_value(|runner| runner.as_ref().map_or(0.0, |runner| runner.rate()));
            let events = session.keeper.follow();
            status(stage, |dash| {
                sound.follow(dash.game, &events, if session.muted.get_untracked() { 0.0 } else { rate });
                awake.keep(dash.game.is_running());
                set_if_new(session.progress, (dash.game.progress() * 4.0) as u32);
                set_if_new(session.play, Play::of(dash));
            });
        });
        // After these the game may never get another frame.
        for name in ["visibilitychange", "pagehide", "popstate"] {
            dom::on_window(name, move |_| session.settle());
        }
        dom::on_window("storage", move |_| session.keeper.flush());
        dom::on_window("keydown", move |event| {
            if dom::shortcut(&event).is_some_and(|(key, with_control)| key == "m" && !with_control) {
                session.toggle_mute();
            }
        });
        session
    }

    pub fn send(self, command: Command) {
        send(self.stage, command);
    }

    pub fn send_to_editor(self, command: editor::Command) {
        self.send(Command::Editor(command));
    }

    /// The dialog of [`Session::sheet`].
    pub fn modal(self, title: &'static str, contents: Vec<AnyView>) -> AnyView {
        kit::sheet(title, Box::new(move || self.sheet.set(None)), group("stack dash-sheet", contents))
    }

    /// The level in the editor, or else the one being played.
    pub fn level(self) -> Level {
        status(self.stage, |dash| dash.editor.map_or(&dash.game.course.level, Editor::level).clone())
            .unwrap_or_default()
    }

    /// Plays a built-in level, or a code that is known to be sound.
    pub fn open(self, link: &str) {
        self.change_level(Command::Open(link.into()));
    }

    pub fn edit(self, level: Level, saving: Saving) {
        self.settle();
        self.keeper.begin_draft(&level, saving);
        self.show_level(Command::Edit(level));
    }

    /// Carries on with the level on screen if it is this tab's draft, and otherwise edits a copy.
    pub fn edit_this_level(self) {
        let level = self.level();
        let slot = saved::own_slot().filter(|slot| Shelf::Drafts.holds(*slot, &code::write(&level)));
        self.edit(level, slot.map_or(Saving::AsNewIfChanged, Saving::InSlot));
    }

    pub fn new_level(self) {
        self.edit(Level::default(), Saving::AsNewIfChanged);
    }

    pub fn finish_editing(self) {
        self.change_level(Command::FinishEditing);
    }

    pub fn share(self) {
        self.update_link();
        self.sheet.set(None);
        self.stage.share();
    }

    pub fn toggle_mute(self) {
        self.muted.update(|muted| *muted = !*muted);
        saved::set_muted(self.muted.get_untracked());
        override_silent_switch(!self.muted.get_untracked());
    }

    /// Stops the run, so that it counts as far as it got, and saves everything.
    fn settle(self) {
        self.send(Command::Pause);
        self.keeper.flush();
    }

    fn change_level(self, command: Command) {
        self.settle();
        self.show_level(command);
    }

    fn show_level(self, command: Command) {
        self.send(command);
        self.update_link();
        self.sheet.set(None);
    }

    /// Left to itself, the page's link catches up with the scene only a few times a second.
    fn update_link(self) {
        if let Some(link) = status(self.stage, |dash| dash.link.into()) {
            self.stage.set(params::LEVEL, link);
        }
    }
}
