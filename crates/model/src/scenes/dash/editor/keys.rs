//! Editing by keyboard. The arrows move a cursor, and Enter does there what a touch would.

use glam::{IVec2, Vec2, ivec2};

use super::{COLUMN, Editor, ROW, Tool};
use crate::scenes::dash::camera::Camera;
use crate::scenes::dash::level::{CEILING, GRID};

/// A place in a cell from which every kind snaps to that cell. Grid points.
const IN_CELL: IVec2 = ivec2(COLUMN / 2 + 1, ROW / 2);
/// The view scrolls to keep the cursor this far from its sides. Units.
const MARGIN: f32 = 2.0;
const STEPS_WITH_SHIFT: i32 = 10;

impl Editor {
    /// Where the keyboard acts, once it has been used. Units.
    pub fn cursor(&self) -> Option<Vec2> {
        self.cursor.map(in_units)
    }

    /// Returns whether the key means anything.
    pub(super) fn key(&mut self, code: &str, shift: bool, camera: &Camera) -> bool {
        let steps = if shift { STEPS_WITH_SHIFT } else { 1 };
        match code {
            "ArrowLeft" => self.move_cursor(IVec2::NEG_X * steps, camera),
            "ArrowRight" => self.move_cursor(IVec2::X * steps, camera),
            "ArrowDown" => self.move_cursor(IVec2::NEG_Y * steps, camera),
            "ArrowUp" => self.move_cursor(IVec2::Y * steps, camera),
            "Enter" | "NumpadEnter" | "Space" => self.use_at_cursor(self.tool, camera),
            "Delete" | "Backspace" => self.use_at_cursor(Tool::Erase, camera),
            "Escape" => self.gesture = None,
            _ => return false,
        }
        true
    }

    fn move_cursor(&mut self, steps: IVec2, camera: &Camera) {
        let cell = ivec2(COLUMN, ROW);
        let middle = ivec2((camera.min.x.midpoint(camera.max.x) * GRID as f32) as i32, IN_CELL.y);
        let step = if self.snap { cell } else { IVec2::ONE };
        let furthest = ivec2((self.furthest_scroll() * GRID as f32) as i32, CEILING - 1);
        let moved = self.cursor_in_view(camera).map_or(middle, |cursor| cursor + steps * step);
        let moved = moved.clamp(IVec2::ZERO, furthest);
        let cursor = if self.snap { moved / cell * cell + IN_CELL } else { moved };

        let at = in_units(cursor);
        (self.cursor, self.hover) = (Some(cursor), Some(at));
        self.carry_to(at);
        self.scroll_to(self.scroll.max(at.x + MARGIN - camera.size().x).min(at.x - MARGIN));
    }

    /// The move tool picks an object up, and puts it down when it is used again.
    fn use_at_cursor(&mut self, tool: Tool, camera: &Camera) {
        match self.cursor_in_view(camera) {
            None => self.move_cursor(IVec2::ZERO, camera),
            Some(_) if self.gesture.is_some() => self.finish(),
            Some(cursor) => {
                self.begin(None, tool, camera.to_screen(in_units(cursor)), camera);
                if tool != Tool::Move || self.lifted().is_empty() {
                    self.finish();
                }
            }
        }
    }

    fn cursor_in_view(&self, camera: &Camera) -> Option<IVec2> {
        self.cursor.filter(|cursor| camera.sees(in_units(*cursor).x, 0.0))
    }
}

fn in_units(point: IVec2) -> Vec2 {
    point.as_vec2() / GRID as f32
}
