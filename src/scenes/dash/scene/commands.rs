//! What the page's buttons and the shortcut keys do.

use freefall_model::scenes::dash::Command;

use super::Dash;

impl Dash {
    pub(super) fn obey(&mut self, command: Command) {
        match command {
            Command::Open(link) => self.open(&link),
            Command::Edit(level) => self.edit(level),
            Command::Editor(command) => {
                if let Some(editor) = self.editing() {
                    editor.command(command);
                }
            }
            Command::FinishEditing => self.finish_editing(),
            Command::ReturnToEditor => self.return_to_editor(),
            Command::PlayFromHere => self.play_from_here(),
            Command::WatchSolution => self.watch_solution(),
            Command::Pause => self.game.pause(),
            Command::TogglePause => self.game.toggle_pause(),
            Command::Restart => self.game.restart(),
            Command::Practise(is_on) => self.game.set_practice(is_on),
            Command::AddCheckpoint => self.game.add_checkpoint(),
            Command::RemoveCheckpoint => self.game.remove_checkpoint(),
            Command::Acknowledge => {
                self.game.take_events();
                self.has_arrived = false;
            }
            Command::SyncRecord { stored, store } => {
                self.is_record_stored = self.game.sync_record(stored, store)
            }
        }
    }

    /// Returns whether the key means anything.
    pub(super) fn shortcut(&mut self, code: &str) -> bool {
        match code {
            "KeyR" => self.game.restart(),
            "Escape" if self.editor.is_some() => self.return_to_editor(),
            "Escape" | "KeyP" => self.game.toggle_pause(),
            "KeyZ" => self.game.add_checkpoint(),
            "KeyX" => self.game.remove_checkpoint(),
            _ => return false,
        }
        true
    }
}
