//! What the page asks of Dash, and what it sees of it.

use super::editor;
use super::editor::Editor;
use super::game::{Game, Record};
use super::level::Level;

pub enum Command {
    /// Closes the editor and plays a built-in's name, or a code that is known to be sound.
    Open(String),
    Edit(Level),
    /// Does nothing while a game is on screen.
    Editor(editor::Command),
    FinishEditing,
    ReturnToEditor,
    PlayFromHere,
    WatchSolution,
    Pause,
    TogglePause,
    Restart,
    Practise(bool),
    AddCheckpoint,
    RemoveCheckpoint,
    /// The page has dealt with the game's events, and with [`Status::has_arrived`].
    Acknowledge,
    /// See [`Game::sync_record`].
    SyncRecord {
        stored: Record,
        store: Box<dyn FnOnce(&Record) -> bool>,
    },
}

pub struct Status<'a> {
    pub game: &'a Game,
    /// Which built-in level the game's is, or is a copy of.
    pub built_in: Option<usize>,
    /// Also while its draft is being tried out.
    pub editor: Option<&'a Editor>,
    pub is_editing: bool,
    /// The `level` of a link to what is on screen.
    pub link: &'a str,
    /// Whether a link has brought the game's level.
    pub has_arrived: bool,
    pub is_record_stored: bool,
}
