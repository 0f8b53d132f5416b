//! All that cannot be touched: sky, planet, mountains, the floors' grids and the finish.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Mat2, Vec2, vec2};

use super::{Mood, Pen, scatter};
use crate::scenes::dash::camera::CEILING;
use crate::scenes::dash::colour::Colour;
use crate::scenes::dash::rules::course::Course;
use crate::scenes::dash::rules::in_units;

const STARS: i32 = 30;
/// Units between the lines of a floor's grid.
const TILE: f32 = 1.4;
/// The grid's lines meet this far beyond the floor's edge. Units.
const VANISHING: f32 = 5.0;

pub fn sky(pen: &mut Pen, mood: &Mood) {
    let [overhead, horizon] = mood.theme.sky;
    let (top, middle) = (pen.camera.max.y, horizon.mixed(overhead, 0.62));
    pen.band([0.0, top], horizon, overhead);
    pen.band([0.0, top], middle.faded(0.0), overhead.faded(0.7));
    // Under reduced motion nothing in the distance moves.
    let travelled = if mood.is_calm { 0.0 } else { pen.camera.min.x };
    stars(pen, mood, travelled);
    planet(pen, mood);
    mountains(pen, mood, 0.08 * travelled, 3.6, horizon.mixed(overhead, 0.3));
    pen.band([0.0, 2.6], horizon.mixed(mood.theme.neon, 0.16).faded(0.85), horizon.faded(0.0));
    mountains(pen, mood, 0.25 * travelled + 40.0, 1.9, middle);
    let glow = mood.theme.neon;
    pen.band([0.0, 0.9 + 0.3 * mood.pulse], glow.faded(0.12 + 0.12 * mood.pulse), glow.faded(0.0));
}

fn stars(pen: &mut Pen, mood: &Mood, travelled: f32) {
    let (camera, width) = (pen.camera, pen.camera.size().x + 1.0);
    for star in 0..STARS {
        let nearness = scatter(star, 1).powi(2);
        let across = (star as f32 + scatter(star, 2)) / STARS as f32 * width;
        let x = camera.min.x - 0.5 + (across - travelled * (0.01 + 0.03 * nearness)).rem_euclid(width);
        let at = vec2(x, camera.max.y * (0.25 + 0.75 * scatter(star, 3)));
        let twinkle = 0.75 + 0.25 * (mood.seconds * (1.0 + 2.0 * scatter(star, 4)) + star as f32).sin();
        let colour = Colour::rgb(0xdfe8ff).faded((0.45 + 0.55 * nearness) * twinkle);
        let radius = 0.028 + 0.03 * nearness;
        pen.square(at, Vec2::X * radius, colour);
        if nearness > 0.6 {
            for ray in [Vec2::X, Vec2::Y] {
                let [long, short] = [ray * 3.5 * radius * twinkle, ray.perp() * 0.3 * radius];
                pen.polygon(&[at + long, at + short, at - long, at - short], colour);
            }
        }
    }
}

fn planet(pen: &mut Pen, mood: &Mood) {
    let (camera, light) = (pen.camera, mood.theme.planet);
    let radius = 0.17 * camera.size().x.min(camera.max.y);
    let centre = vec2(camera.min.x + 0.8 * camera.size().x, 0.7 * CEILING);
    let tilt = Mat2::from_angle(0.35);
    let rings = |pen: &mut Pen, from: f32| {
        let shape = tilt * Mat2::from_diagonal(vec2(1.0, 0.22));
        for (radii, opacity) in [([1.3, 1.68], 0.2), ([1.74, 1.92], 0.11)] {
            pen.arc(centre, shape, radii.map(|share| share * radius), from..from + PI, light.faded(opacity));
        }
    };
    pen.glow(centre, 2.2 * radius, light.faded(0.2));
    rings(pen, 0.0);
    pen.disc(centre, radius, mood.theme.sky[1].mixed(light, 0.42));
    // Night falls in steps: each layer is a half disc with half an ellipse on it.
    for bulge in [0.88, 0.66, 0.36, 0.0] {
        let outline = pen.directions(radius, FRAC_PI_2..FRAC_PI_2 + TAU).map(|direction| {
            let squash = if direction.x < 0.0 { bulge } else { 1.0 };
            centre + Mat2::from_angle(-0.5) * vec2(direction.x * squash, direction.y) * radius
        });
        pen.polygon(&outline.collect::<Vec<_>>(), mood.theme.sky[0].faded(0.24));
    }
    rings(pen, PI);
}

/// A range of peaks up to `height`, each with a lit face.
fn mountains(pen: &mut Pen, mood: &Mood, travelled: f32, height: f32, colour: Colour) {
    let (camera, spacing) = (pen.camera, 0.95 * height);
    let first = (travelled / spacing) as i32 - 2;
    for index in first..first + (camera.size().x / spacing) as i32 + 5 {
        let x = camera.min.x - travelled + spacing * (index as f32 + 0.6 * scatter(index, 5));
        let peak = vec2(x, height * (0.45 + 0.55 * scatter(index, 6)));
        let [left, ridge, right] =
            [-1.5, 0.5 * scatter(index, 7) - 0.4, 1.5].map(|foot| vec2(x + foot * peak.y, 0.0));
        pen.polygon(&[left, right, peak], colour);
        pen.polygon(&[ridge, left, peak], colour.mixed(mood.theme.planet, 0.07));
    }
}

pub fn floors(pen: &mut Pen, mood: &Mood, course: &Course, has_ceiling: bool) {
    floor(pen, mood, 0.0, pen.camera.min.y);
    if has_ceiling {
        floor(pen, mood, CEILING, pen.camera.max.y);
    }
    // The player passes one of these on each beat, and a larger one on each bar.
    let camera = pen.camera;
    let first = course.beats.partition_point(|x| in_units(*x) < camera.min.x - 0.5);
    let beats = course.beats.iter().map(|x| in_units(*x)).enumerate().skip(first);
    for (beat, x) in beats.take_while(|(_, x)| camera.sees(*x, 0.5)) {
        let radius = if beat % 4 == 0 { 0.13 } else { 0.075 } * (1.0 + 0.4 * mood.pulse);
        pen.square(vec2(x, -0.3), Vec2::X * radius, mood.theme.neon.faded(0.5 + 0.4 * mood.pulse));
    }
}

/// A grid in perspective, from the height `edge` to the side of the screen at `end`.
fn floor(pen: &mut Pen, mood: &Mood, edge: f32, end: f32) {
    let (camera, neon) = (pen.camera, mood.theme.neon);
    let (depth, outwards) = ((end - edge).abs(), (end - edge).signum());
    let [dark, horizon] = mood.theme.sky;
    pen.band([edge, end], dark.mixed(horizon, 0.2), dark.mixed(horizon, 0.2));

    let (middle, line) = (camera.min.x.midpoint(camera.max.x), neon.faded(0.2));
    for tile in (camera.min.x / TILE) as i32..=(camera.max.x / TILE) as i32 {
        let x = tile as f32 * TILE;
        pen.line(vec2(x, edge), vec2(x + (x - middle) * depth / VANISHING, end), 0.025, line);
    }
    let rows = (1..).map(|row| 1.1 * (1.5f32.powi(row) - 1.0));
    for y in rows.take_while(|away| *away < depth).map(|away| edge + outwards * away) {
        pen.band([y - 0.012, y + 0.012], line, line);
    }
    pen.band([edge, end], dark.faded(0.0), dark.faded(0.85));
    pen.band([edge, edge + outwards * 0.7], neon.faded(0.2 + 0.16 * mood.pulse), neon.faded(0.0));
    let bright = neon.mixed(Colour::WHITE, 0.15 + 0.5 * mood.pulse);
    pen.band([edge, edge + outwards * 0.055], bright, bright);
}

/// A chequered gate of light.
pub fn finish(pen: &mut Pen, mood: &Mood, x: f32) {
    const SQUARE: f32 = CEILING / 24.0;
    if !pen.camera.sees(x, 4.0) {
        return;
    }
    let light = Colour::rgb(0xffe9b0);
    pen.glow(vec2(x + SQUARE, CEILING / 2.0), 4.0, light.faded(0.2 + 0.1 * mood.pulse));
    for step in 0..7 {
        pen.glow(vec2(x + SQUARE, CEILING * step as f32 / 6.0), 1.5, light.faded(0.2));
    }
    pen.rect(vec2(x, 0.0), vec2(x + 2.0 * SQUARE, CEILING), mood.theme.sky[0].faded(0.7));
    for row in 0..24 {
        let corner = vec2(x + (row % 2) as f32 * SQUARE, row as f32 * SQUARE);
        let shimmer = 0.8 + 0.2 * (0.6 * row as f32 - 6.0 * mood.seconds).sin();
        pen.rect(corner, corner + SQUARE, light.faded(shimmer));
    }
}
