//! Fingers, the mouse and two keys, joined into the one button.

use super::rules::Button;
use crate::input::Input;

const KEYS: [&str; 2] = ["Space", "ArrowUp"];

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Pointer(i32),
    Key(usize),
}

#[derive(Default)]
pub struct Controls {
    down: Vec<Source>,
    /// Presses that no tick has taken yet. Of two within a tick, the second waits for the next.
    waiting: u32,
}

impl Controls {
    /// Returns whether the input concerns the button.
    pub fn input(&mut self, input: &Input) -> bool {
        let key = |code: &str| KEYS.iter().position(|key| *key == code).map(Source::Key);
        let (source, is_down) = match input {
            Input::Press { pointer, secondary: false, .. } => (Some(Source::Pointer(*pointer)), true),
            Input::Release { pointer } => (Some(Source::Pointer(*pointer)), false),
            Input::KeyDown { code, repeat: true, .. } => return key(code).is_some(),
            Input::KeyDown { code, .. } => (key(code), true),
            Input::KeyUp { code } => (key(code), false),
            _ => (None, false),
        };
        let Some(source) = source else { return false };
        self.down.retain(|other| *other != source);
        if is_down {
            self.down.push(source);
            self.waiting += 1;
        }
        true
    }

    /// The button for the next tick.
    pub fn take(&mut self) -> Button {
        let pressed = self.waiting > 0;
        self.waiting -= u32::from(pressed);
        Button { pressed, held: !self.down.is_empty() }
    }
}
