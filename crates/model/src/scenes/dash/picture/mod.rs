//! The game and the editor as a list of coloured triangles, back to front. A picture is a pure
//! function of the state: particles are worked out from their age, and never stored.

mod actors;
mod backdrop;
mod editing;
mod effects;
mod objects;
mod pen;

use glam::{Vec2, vec2};
pub use objects::colour_of;
use pen::Pen;

use super::editor::Editor;
use super::game::{Game, State};
use super::rules::in_units;
use super::theme::{THEMES, Theme};
use super::{TICKS_PER_BEAT, TICKS_PER_SECOND};
use crate::input::Viewport;
use crate::scenes::dash::camera::Camera;
use crate::vertex::Vertex;

/// Scenery starts its motions over after an hour, before `f32` seconds get coarse. Ticks.
const SCENERY_PERIOD: u64 = 3600 * TICKS_PER_SECOND as u64;
/// How long the camera takes to come to rest after the finish. Seconds.
const BRAKING: f32 = 0.12;

/// What every part of a picture goes by.
struct Mood {
    theme: &'static Theme,
    /// What decoration moves by. It stands still under reduced motion.
    seconds: f32,
    /// 1 on a beat, falling to 0 by the next.
    pulse: f32,
    /// Reduced motion.
    is_calm: bool,
}

impl Mood {
    fn calm(theme: usize) -> Self {
        Self { theme: &THEMES[theme], seconds: 0.0, pulse: 0.3, is_calm: true }
    }
}

fn seconds(ticks: f32) -> f32 {
    ticks / TICKS_PER_SECOND as f32
}

/// A number from 0 to 1 that looks random, and depends only on the arguments.
fn scatter(index: i32, salt: u32) -> f32 {
    let mixed = (index as u32 ^ salt.wrapping_mul(0x85eb_ca6b)).wrapping_mul(0x9e37_79b9);
    ((mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 8) as f32 / (1 << 24) as f32
}

/// The game, `blend` of the way through its last tick.
pub fn of_game(vertices: &mut Vec<Vertex>, viewport: &Viewport, game: &Game, blend: f32) {
    let course = &game.course;
    let clock = (game.clock % SCENERY_PERIOD) as f32 + blend;
    let age = seconds(game.ticks_in_state() as f32 + blend);
    let run_blend = if game.is_running() { blend } else { 1.0 };
    let mut mood = Mood::calm(course.level.theme());
    if !viewport.reduced_motion {
        let beat_clock = if game.is_running() { game.body.now.tick as f32 - 1.0 + blend } else { clock };
        let pulse = (1.0 - (beat_clock / TICKS_PER_BEAT as f32).fract()).powi(2);
        mood = Mood { seconds: seconds(clock), pulse, is_calm: false, ..mood };
    }

    let centre = game.body.centre(run_blend);
    let speed = in_units(game.body.now.speed) * TICKS_PER_SECOND as f32;
    let drift = match game.state {
        State::Dead if !mood.is_calm => effects::shake(age),
        State::Complete => vec2(speed * BRAKING * (1.0 - (-age / BRAKING).exp()), 0.0),
        _ => Vec2::ZERO,
    };
    let pen = &mut Pen { camera: Camera::following(viewport, course, centre.x).shifted(drift), vertices };

    backdrop::sky(pen, &mood);
    backdrop::floors(pen, &mood, course, course.uses_ceiling);
    backdrop::finish(pen, &mood, in_units(course.finish));
    actors::markers(pen, game);
    objects::all(pen, &mood, course, &[]);
    for (then, object) in &game.flashes {
        effects::flash(pen, &mood, object, seconds((game.clock - then) as f32 + blend));
    }
    if let Some((ghost, _)) = game.ghost.as_ref().filter(|_| game.state == State::Playing) {
        actors::ghost(pen, ghost, run_blend);
    }
    match game.state {
        State::Ready | State::Playing => actors::player(pen, &mood, &game.body, run_blend),
        State::Dead => effects::crash(pen, &mood, centre, age),
        State::Complete => effects::triumph(pen, &mood, centre, speed, age),
    }
}

pub fn of_editor(vertices: &mut Vec<Vertex>, viewport: &Viewport, editor: &Editor) {
    let mood = Mood::calm(editor.level().theme());
    let pen = &mut Pen { camera: editor.camera(viewport), vertices };
    backdrop::sky(pen, &mood);
    editing::grid(pen, &mood, editor);
    backdrop::floors(pen, &mood, &editor.course, true);
    backdrop::finish(pen, &mood, in_units(editor.course.finish));
    objects::all(pen, &mood, &editor.course, editor.lifted());
    editing::marks(pen, &mood, editor);
}
