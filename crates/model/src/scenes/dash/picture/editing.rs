//! What only the editor shows: the grid, what is about to be placed, and the solver's findings.

use glam::{Vec2, vec2};

use super::actors::{GOLD, GREEN, cube};
use super::{Mood, Pen, colour_of, objects};
use crate::scenes::dash::camera::CEILING;
use crate::scenes::dash::colour::Colour;
use crate::scenes::dash::editor::{COLUMN, Editor, ROW};
use crate::scenes::dash::game::Body;
use crate::scenes::dash::level::{GRID, Kind};
use crate::scenes::dash::rules::Player;
use crate::scenes::dash::solver::Verdict;

const TICKS_PER_DOT: usize = 5;

pub fn grid(pen: &mut Pen, mood: &Mood, editor: &Editor) {
    let veil = mood.theme.sky[0].faded(0.5);
    pen.band([0.0, CEILING], veil, veil);
    if !editor.snap {
        return;
    }
    let [column, row] = [COLUMN, ROW].map(|points| points as f32 / GRID as f32);
    let line = |is_major| Colour::WHITE.faded(if is_major { 0.13 } else { 0.06 });
    let width = 1.0 / pen.camera.scale;
    for index in (pen.camera.min.x / column) as i32..=(pen.camera.max.x / column) as i32 {
        let x = index as f32 * column;
        pen.line(vec2(x, 0.0), vec2(x, CEILING), width, line(index % 2 == 0));
    }
    for y in (1..6).map(|index| index as f32 * row) {
        pen.band([y, y + width], line(true), line(true));
    }
}

pub fn marks(pen: &mut Pen, mood: &Mood, editor: &Editor) {
    let opening = if editor.opening.is_fatal { colour_of(Kind::Spike) } else { Colour::WHITE.faded(0.35) };
    dots(pen, &editor.opening.path, opening);
    cube(pen, Body::centre_of(&Player::start(&editor.course)), Vec2::X, 0.0);
    if let Some(finding) = editor.finding() {
        dots(pen, &finding.path, GREEN.faded(0.8));
        if let Some(mark) = finding.mark {
            let colour =
                if let Verdict::Impossible(_) = finding.verdict { colour_of(Kind::Spike) } else { GOLD };
            pen.line(vec2(mark.x, 0.0), vec2(mark.x, CEILING), 0.04, colour.faded(0.7));
            pen.glow(mark, 1.3, colour.faded(0.5));
            pen.ring(mark, 0.62, 0.08, colour);
        }
    }
    if let Some(object) = editor.preview() {
        objects::one(pen, mood, &object, 0.6);
    }
    if let Some(cursor) = editor.cursor() {
        for arm in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            pen.line(cursor + 0.12 * arm, cursor + 0.42 * arm, 0.05, Colour::WHITE);
        }
    }
}

fn dots(pen: &mut Pen, path: &[Vec2], colour: Colour) {
    let camera = pen.camera;
    let first = path.partition_point(|point| point.x < camera.min.x).next_multiple_of(TICKS_PER_DOT);
    for dot in path.iter().skip(first).step_by(TICKS_PER_DOT).take_while(|dot| camera.sees(dot.x, 0.0)) {
        pen.square(*dot, Vec2::X * 0.06, colour);
    }
}
