//! Which part of the world is on screen. Both axes always share one scale.

use glam::{Vec2, vec2};

use super::TICKS_PER_SECOND;
use super::rules::course::Course;
use crate::input::Viewport;
use crate::scenes::dash::level;
use crate::scenes::dash::rules::{SIZE, START, in_units};

/// Units, as are all of these.
pub const CEILING: f32 = level::CEILING as f32 / level::GRID as f32;
const HEIGHT: f32 = 10.0;
const BELOW_GROUND: f32 = 1.3;
/// A narrow screen gives up what is behind the player first, down to this.
const LEAST_BEHIND: f32 = 1.5;
const LEAST_EDITOR_WIDTH: f32 = 11.0;
const EDITOR_MARGIN: f32 = 0.3;
/// A large screen shows the editor more of the level, not larger objects. CSS pixels to the unit.
const LARGEST_EDITOR_SCALE: f32 = 64.0;
/// How far every screen sees past the player's face, at the level's top speed.
const SECONDS_AHEAD: f32 = 1.55;
/// The share of a tall screen's spare height that goes below the ground, where thumbs rest.
const SPARE_BELOW: f32 = 0.42;

/// The world's y is up from the ground, in units. The screen's is down, in CSS pixels.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// CSS pixels to the unit.
    pub scale: f32,
    /// The world at the screen's lower left corner.
    pub min: Vec2,
    /// And at its upper right.
    pub max: Vec2,
}

impl Camera {
    /// Puts the ground at `x` on the screen point `at`.
    fn new(viewport: &Viewport, scale: f32, x: f32, at: Vec2) -> Self {
        let min = vec2(x - at.x / scale, (at.y - viewport.size.y) / scale);
        Self { scale, min, max: min + viewport.size / scale }
    }

    pub fn following(viewport: &Viewport, course: &Course, x: f32) -> Self {
        let clear = viewport.clear_size();
        let ahead = in_units(course.top_speed) * TICKS_PER_SECOND as f32 * SECONDS_AHEAD + in_units(SIZE / 2);
        let scale = (clear.y / HEIGHT).min(clear.x / (LEAST_BEHIND + ahead));
        let behind = (clear.x / scale - ahead).min(in_units(START));
        let below = BELOW_GROUND * scale + SPARE_BELOW * (clear.y - HEIGHT * scale);
        Self::new(
            viewport,
            scale,
            x,
            vec2(viewport.clear_min.x + behind * scale, viewport.clear_max.y - below),
        )
    }

    /// Fits all from the ground to the ceiling between the toolbars.
    pub fn editing(viewport: &Viewport, between_bars: Option<[f32; 2]>, scroll: f32) -> Self {
        let [top, bottom] = between_bars.unwrap_or([0.0, viewport.size.y]);
        let height = (bottom - top).max(1.0);
        let scale = (height / (CEILING + 2.0 * EDITOR_MARGIN))
            .min(viewport.clear_size().x / LEAST_EDITOR_WIDTH)
            .min(LARGEST_EDITOR_SCALE);
        let ground = top + (height + CEILING * scale) / 2.0;
        Self::new(viewport, scale, scroll, vec2(viewport.clear_min.x, ground))
    }

    pub fn shifted(self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by, ..self }
    }

    pub fn size(&self) -> Vec2 {
        self.max - self.min
    }

    pub fn sees(&self, x: f32, margin: f32) -> bool {
        (self.min.x - margin..=self.max.x + margin).contains(&x)
    }

    pub fn to_screen(&self, point: Vec2) -> Vec2 {
        vec2(point.x - self.min.x, self.max.y - point.y) * self.scale
    }

    pub fn to_world(&self, pixel: Vec2) -> Vec2 {
        vec2(self.min.x + pixel.x / self.scale, self.max.y - pixel.y / self.scale)
    }
}
