//! What the editor's toolbars ask of it.

use super::{Editor, Tool};

#[derive(Clone)]
pub enum Command {
    Pick(Tool),
    ToggleSnap,
    ToggleCheck,
    ShowMark,
    Undo,
    Redo,
    /// From 0 at the level's start to 1 at its end.
    ScrollTo(f32),
    Describe {
        name: String,
        theme: usize,
    },
    /// The top and the bottom of what the toolbars leave free. CSS pixels.
    FitBetween([f32; 2]),
}

impl Editor {
    pub fn command(&mut self, command: Command) {
        match command {
            Command::Pick(tool) => self.tool = tool,
            Command::ToggleSnap => self.snap = !self.snap,
            Command::ToggleCheck => self.toggle_check(),
            Command::ShowMark => self.show_mark(),
            Command::Undo => self.undo(),
            Command::Redo => self.redo(),
            Command::ScrollTo(share) => self.scroll_to(share * self.furthest_scroll()),
            Command::Describe { name, theme } => self.describe(&name, theme),
            Command::FitBetween(bars) => self.between_bars = Some(bars),
        }
    }
}
