//! The player, the ghost, and the marks that earlier runs have left.

use glam::{Vec2, vec2};

use super::{Mood, Pen, scatter};
use crate::scenes::dash::colour::Colour;
use crate::scenes::dash::game::{Body, Game, Purpose};
use crate::scenes::dash::rules::{SIZE, START, UNIT, in_units};

pub const GOLD: Colour = Colour::rgb(0xffc45c);
pub const CREAM: Colour = Colour::rgb(0xfff4dc);
pub const GREEN: Colour = Colour::rgb(0x6dff8f);
/// From the player's centre to a corner.
pub const SPOKE: Vec2 = Vec2::splat(SIZE as f32 / UNIT as f32 / 2.0);
/// The flying player, from the nose.
pub const DART: [Vec2; 4] = [vec2(0.55, 0.0), vec2(-0.4, 0.36), vec2(-0.2, 0.0), vec2(-0.4, -0.36)];
const TICKS_PER_TRAIL_POINT: usize = 3;

pub fn player(pen: &mut Pen, mood: &Mood, body: &Body, blend: f32) {
    let (centre, heading) = (body.centre(blend), Vec2::from_angle(body.angle(blend)));
    trail(pen, mood, body, blend);
    pen.glow(centre, 1.15, GOLD.faded(0.4));
    if !body.now.flying {
        return cube(pen, centre, heading, mood.pulse);
    }
    let place = |point: Vec2| centre + heading.rotate(point);
    let flicker = 0.12 * (40.0 * mood.seconds).sin();
    let flame = if body.thrusting { 1.25 + flicker } else { 0.6 };
    pen.fade(
        &[vec2(-0.2, 0.17), vec2(-0.2, -0.17), vec2(-flame, 0.0)].map(place),
        Colour::WHITE,
        GOLD.faded(0.2),
    );
    pen.polygon(&DART.map(place), CREAM);
    pen.polygon(&[DART[2], DART[3], DART[0]].map(place), GOLD);
}

/// `heading` has the length 1 at full size.
pub fn cube(pen: &mut Pen, centre: Vec2, heading: Vec2, pulse: f32) {
    let spoke = heading.rotate(SPOKE);
    pen.square(centre, spoke, CREAM);
    pen.square(centre, 0.82 * spoke, GOLD);
    pen.square(centre, heading * 0.25, Colour::rgb(0x3a1c12));
    pen.square(centre, heading * (0.1 + 0.06 * pulse), Colour::WHITE);
}

fn trail(pen: &mut Pen, mood: &Mood, body: &Body, blend: f32) {
    let past = |age: usize| body.trail[age + 1].lerp(body.trail[age], blend);
    let ticks = if mood.is_calm { body.trail.len().min(16) } else { body.trail.len() } - 1;
    let points: Vec<_> = (0..ticks).step_by(TICKS_PER_TRAIL_POINT).map(past).collect();
    pen.ribbon(&points, [0.56, 0.0], GOLD.faded(0.2));
    pen.ribbon(&points, [0.2, 0.0], CREAM.faded(0.55));
    if mood.is_calm {
        return;
    }
    // A spark is shed every few ticks, and drifts from where the player then was.
    for age in (body.now.tick as usize % 6..ticks).step_by(6) {
        let born = body.now.tick as i32 - age as i32;
        let life = (age as f32 + blend) / Body::TRAIL_TICKS as f32;
        let drift = vec2(scatter(born, 9) - 0.7, 1.3 * scatter(born, 10) - 0.35) * life;
        pen.square(body.trail[age] + drift, Vec2::X * 0.075 * (1.0 - life), CREAM.faded(0.8));
    }
}

pub fn ghost(pen: &mut Pen, body: &Body, blend: f32) {
    let (centre, heading) = (body.centre(blend), Vec2::from_angle(body.angle(blend)));
    let colour = Colour::WHITE.faded(0.22);
    if body.now.flying {
        pen.polygon(&DART.map(|corner| centre + heading.rotate(corner)), colour);
    } else {
        pen.square(centre, heading.rotate(SPOKE), colour);
        pen.square(centre, heading * 0.25, colour);
    }
}

/// Checkpoints in practice, and otherwise a flag where the best run ended.
pub fn markers(pen: &mut Pen, game: &Game) {
    let camera = pen.camera;
    if let Purpose::Practice(checkpoints) = &game.purpose {
        for centre in checkpoints.kept.iter().map(Body::centre_of).filter(|centre| camera.sees(centre.x, 1.0))
        {
            pen.glow(centre, 0.7, GREEN.faded(0.4));
            pen.square(centre, Vec2::X * 0.26, GREEN);
            pen.square(centre, Vec2::X * 0.12, Colour::WHITE);
        }
    } else if game.best_before > 0.0 && game.best_before < 100.0 {
        let x = in_units(START) + in_units(game.course.finish - START) * game.best_before as f32 / 100.0;
        pen.line(vec2(x, 0.0), vec2(x, 3.4), 0.03, CREAM.faded(0.35));
        pen.polygon(&[vec2(x, 3.4), vec2(x + 0.55, 3.2), vec2(x, 3.0)], CREAM.faded(0.6));
    }
}
