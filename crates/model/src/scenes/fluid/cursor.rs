//! A pointer for the keyboard. The arrows move it, Enter or X holds it down, and Escape puts it away.

use glam::Vec2;

use crate::input::{Input, Viewport};

/// No real pointer has this id.
const POINTER: i32 = i32::MIN;
/// CSS pixels for each press or repeat of an arrow.
const STRIDE: f32 = 12.0;

/// It starts in the middle of the screen.
#[derive(Default)]
pub struct Cursor(Option<Vec2>);

impl Cursor {
    /// What a key makes the pointer do.
    pub fn follow(&mut self, input: &Input, viewport: &Viewport) -> Option<Input> {
        let is_button = |code: &str| matches!(code, "Enter" | "KeyX");
        let at = self.0.unwrap_or(viewport.clear_centre());
        let direction = match input {
            Input::KeyDown { code, shift, repeat } => match code.as_str() {
                "ArrowLeft" => Vec2::NEG_X,
                "ArrowRight" => Vec2::X,
                "ArrowUp" => Vec2::NEG_Y,
                "ArrowDown" => Vec2::Y,
                "Escape" => return Some(Input::Release { pointer: POINTER }),
                code if is_button(code) && !repeat => {
                    return Some(Input::Press { pointer: POINTER, at, secondary: *shift });
                }
                _ => return None,
            },
            Input::KeyUp { code } if is_button(code) => return Some(Input::Release { pointer: POINTER }),
            _ => return None,
        };
        let at = *self.0.insert((at + STRIDE * direction).min(viewport.clear_max).max(viewport.clear_min));
        Some(Input::Move { pointer: POINTER, at })
    }
}
