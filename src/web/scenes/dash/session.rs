//! What Dash's components share, and the work that follows each frame: sound, saving and signals.

use freefall::scenes::dash::Dash;
use freefall_model::scenes::dash::editor::Editor;
use freefall_model::scenes::dash::level::{Level, code};
use freefall_model::scenes::dash::params;
use leptos::prelude::*;

use super::awake::Awake;
use super::keeper::{Keeper, Saving};
use super::parts;
use super::play::Play;
use super::saved::{
    Shelf, {self},
};
use super::sound::{Sound, override_silent_switch};
use crate::web::stage::Stage;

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
            stage.peek_scene(|dash: &mut Dash| {
                let events = session.keeper.follow(dash);
                sound.follow(&dash.game, &events, if session.muted.get_untracked() { 0.0 } else { rate });
                awake.keep(dash.game.is_running());
                parts::set_if_new(session.progress, (dash.game.progress() * 4.0) as u32);
                parts::set_if_new(session.play, Play::of(dash));
            });
        });
        // After these the game may never get another frame.
        for name in ["visibilitychange", "pagehide", "popstate"] {
            parts::on_window(name, move |_| session.settle());
        }
        parts::on_window("storage", move |_| session.keeper.flush());
        parts::on_window("keydown", move |event| {
            if parts::shortcut(&event).is_some_and(|(key, with_control)| key == "m" && !with_control) {
                session.toggle_mute();
            }
        });
        session
    }

    pub fn with_dash(self, work: impl FnOnce(&mut Dash)) {
        self.stage.with_scene(work);
    }

    pub fn with_editor(self, work: impl FnOnce(&mut Editor)) {
        self.with_dash(|dash| dash.editing().map_or((), work));
    }

    /// The level in the editor, or else the one being played.
    pub fn level(self) -> Level {
        let level =
            |dash: &mut Dash| dash.editor.as_ref().map_or(&dash.game.course.level, Editor::level).clone();
        self.stage.peek_scene(level).unwrap_or_default()
    }

    /// Plays a built-in level, or a code that is known to be sound.
    pub fn open(self, link: &str) {
        self.change_level(|dash| dash.open(link));
    }

    pub fn edit(self, level: Level, saving: Saving) {
        self.change_level(|dash| {
            self.keeper.begin_draft(&level, saving);
            dash.edit(level);
        });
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
        self.change_level(Dash::finish_editing);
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
        self.with_dash(|dash| dash.game.pause());
        self.keeper.flush();
    }

    fn change_level(self, change: impl FnOnce(&mut Dash)) {
        self.settle();
        self.with_dash(change);
        self.update_link();
        self.sheet.set(None);
    }

    /// Left to itself, the page's link catches up with the scene only a few times a second.
    fn update_link(self) {
        if let Some(link) = self.stage.peek_scene(|dash: &mut Dash| dash.link().into()) {
            self.stage.set(params::LEVEL, link);
        }
    }
}
