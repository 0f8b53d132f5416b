//! What Dash's components share, and the work that follows each frame: sound, saving and signals.

use freefall::scenes::dash::Dash;
use freefall::scenes::dash::editor::Editor;
use freefall::scenes::dash::game::{Event, Game, Purpose, State};
use freefall::scenes::dash::level::{Level, code};
use freefall::settings::Value;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::awake::Awake;
use super::sound::{Sound, override_silent_switch};
use super::{parts, saved};
use crate::web::stage::Stage;
use crate::web::storage;

#[derive(Clone, Copy, PartialEq)]
pub enum Sheet {
    Levels,
    Details,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Mode {
    #[default]
    Score,
    Practice,
    Trial,
    Demo,
}

/// What the HUD shows that seldom changes.
#[derive(Clone, Default, PartialEq)]
pub struct Play {
    pub title: String,
    pub built_in: Option<usize>,
    pub mode: Mode,
    pub state: State,
    pub paused: bool,
    pub is_guarded: bool,
    pub is_editing: bool,
    pub attempt: u64,
    /// Whole per cent.
    pub best: u32,
    pub is_new_best: bool,
    /// Whole per cent, after a crash.
    pub crashed_at: u32,
}

impl Play {
    fn of(dash: &mut Dash) -> Self {
        let is_editing = dash.editing().is_some();
        let game = &dash.game;
        Self {
            title: game.course.level.title().into(),
            built_in: dash.built_in,
            mode: match game.purpose {
                Purpose::Score => Mode::Score,
                Purpose::Practice(_) => Mode::Practice,
                Purpose::Trial(_) => Mode::Trial,
                Purpose::Demo(_) => Mode::Demo,
            },
            state: game.state,
            paused: game.paused,
            is_guarded: game.is_guarded(),
            is_editing,
            attempt: game.attempt,
            best: game.record.best as u32,
            is_new_best: game.record.best as u32 > game.best_before as u32,
            crashed_at: if game.state == State::Dead { game.progress() as u32 } else { 0 },
        }
    }

    /// Whether a touch is likely meant as a jump or a retry, so that menus should keep away.
    pub fn is_busy(&self) -> bool {
        self.is_guarded || self.state == State::Dead || (self.state == State::Playing && !self.paused)
    }
}

/// Where the level in the editor is saved.
#[derive(Default)]
struct Draft {
    /// What its slot held when this page last looked, or `None` if it has no slot yet.
    saved: Option<(u32, String)>,
    saved_revision: Option<u64>,
    has_failed: bool,
}

#[derive(Clone, Copy)]
pub struct Session {
    pub stage: Stage,
    pub play: RwSignal<Play>,
    /// Quarters of a per cent. A finer step is less than a pixel, and not worth a new style.
    pub progress: RwSignal<u32>,
    pub sheet: RwSignal<Option<Sheet>>,
    pub muted: RwSignal<bool>,
    /// Whether the browser has promised to keep what is stored.
    pub is_persistent: RwSignal<bool>,
    draft: StoredValue<Draft>,
}

impl Session {
    pub fn start() -> Self {
        let stage = Stage::get();
        let session = Self {
            stage,
            play: RwSignal::default(),
            progress: RwSignal::default(),
            sheet: RwSignal::default(),
            muted: RwSignal::new(saved::muted() == Some(true)),
            is_persistent: RwSignal::default(),
            draft: StoredValue::default(),
        };
        spawn_local(async move { _ = session.is_persistent.try_set(storage::is_persistent().await) });
        // Sound that is on only by default was not asked for.
        override_silent_switch(saved::muted() == Some(false));
        on_cleanup(|| override_silent_switch(false));
        let (mut sound, mut awake) = (Sound::new(), Awake::default());
        let mut record_key = String::new();
        stage.on_frame(move || {
            let rate = stage.runner.with_value(|runner| runner.as_ref().map_or(0.0, |runner| runner.rate()));
            stage.peek_scene(|dash: &mut Dash| {
                let events = dash.game.take_events();
                keep_record(&mut dash.game, &events, &mut record_key);
                sound.follow(&dash.game, &events, if session.muted.get_untracked() { 0.0 } else { rate });
                awake.keep(dash.game.is_running());
                dash.editor.as_ref().inspect(|editor| session.save_draft(editor));
                parts::set_if_new(session.progress, (dash.game.progress() * 4.0) as u32);
                parts::set_if_new(session.play, Play::of(dash));
            });
        });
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
        self.with_dash(|dash| dash.open(link));
        self.update_link();
        self.sheet.set(None);
    }

    pub fn share(self) {
        self.update_link();
        self.sheet.set(None);
        self.stage.share();
    }

    /// Left to itself, the page's link catches up with the scene only a few times a second.
    fn update_link(self) {
        if let Some(link) = self.stage.peek_scene(|dash: &mut Dash| dash.link().into()) {
            self.stage.set("level", Value::Text(link));
        }
    }

    /// Carries on with the draft that is just like `level`. Any other level becomes a new draft,
    /// at once if `must_keep` and otherwise at its first change.
    pub fn edit(self, level: Level, must_keep: bool) {
        let code = code::write(&level);
        let saved = saved::slots().find(|(_, saved)| *saved == code);
        self.draft.set_value(Draft { saved, saved_revision: (!must_keep).then_some(0), has_failed: false });
        self.with_dash(|dash| dash.edit(level));
        self.sheet.set(None);
    }

    pub fn toggle_mute(self) {
        self.muted.update(|muted| *muted = !*muted);
        saved::set_muted(self.muted.get_untracked());
        override_silent_switch(!self.muted.get_untracked());
    }

    fn save_draft(self, editor: &Editor) {
        let mut draft = self.draft.write_value();
        if draft.saved_revision.replace(editor.revision) == Some(editor.revision) {
            return;
        }
        // A slot that has changed since, in another tab or by a deletion, is no longer this draft's.
        let own = draft.saved.as_ref().filter(|(slot, code)| saved::draft(*slot).as_ref() == Some(code));
        let slot = own.map_or_else(saved::free_slot, |(slot, _)| *slot);
        let is_saved = saved::set_draft(slot, editor.code());
        if is_saved && draft.saved.is_none() && !self.is_persistent.get_untracked() {
            spawn_local(async move { _ = self.is_persistent.try_set(storage::persist().await) });
        }
        if is_saved {
            draft.saved = Some((slot, editor.code().into()));
        }
        if !std::mem::replace(&mut draft.has_failed, !is_saved) && !is_saved {
            self.stage.alert("This browser will not store your draft. Save it as a file, under Details.");
        }
    }
}

fn keep_record(game: &mut Game, events: &[Event], key: &mut String) {
    if events.contains(&Event::Opened) {
        *key = saved::record_key(&game.course.level);
        game.record.merge(saved::record(key));
    }
    if events.contains(&Event::RecordChanged) {
        // Another tab may have done better meanwhile.
        game.record.merge(saved::record(key));
        saved::set_record(key, &game.record);
    }
}
