//! What a level is made of. Kinds differ in shape as well as in colour.

use std::f32::consts::{PI, TAU};

use glam::{Mat2, Vec2, vec2};

use super::{Mood, Pen, scatter};
use crate::scenes::dash::camera::CEILING;
use crate::scenes::dash::colour::Colour;
use crate::scenes::dash::level::{Kind, Object};
use crate::scenes::dash::rules::course::Course;
use crate::scenes::dash::rules::length;

/// With more objects than this on screen, glows would only blur together.
const CROWD: usize = 40;
/// With more than this they lie in heaps, and each gets one plain shape to keep the frame short.
const HEAP: usize = 300;
/// As drawn. Units.
const SPIKE: Vec2 = vec2(0.78, 0.92);
const PAD_HEIGHT: f32 = 0.14;

pub fn colour_of(kind: Kind) -> Colour {
    Colour::rgb(match kind {
        Kind::Spike | Kind::HangingSpike => 0xff4f7b,
        Kind::Block => 0x4fd8ff,
        Kind::Pad | Kind::HangingPad | Kind::Orb => 0xffdd55,
        Kind::GravityUp => 0xd98cff,
        Kind::GravityDown => 0x6fb4ff,
        Kind::Slow => 0xffa24d,
        Kind::Normal => 0xe8ebf4,
        Kind::Fast => 0x6dff8f,
        Kind::Fly => 0xff8fd8,
        Kind::Run => 0x6ff5e6,
    })
}

/// Those on screen, but for the `hidden`.
pub fn all(pen: &mut Pen, mood: &Mood, course: &Course, hidden: &[Object]) {
    let visible =
        course.between(length(f64::from(pen.camera.min.x) - 2.0), length(f64::from(pen.camera.max.x) + 1.0));
    let shown = || visible.iter().filter(|object| !hidden.contains(object));
    if visible.len() <= CROWD {
        shown().for_each(|object| halo(pen, mood, object));
    }
    let draw = if visible.len() <= HEAP { one } else { plain };
    for portals in [true, false] {
        shown()
            .filter(|object| object.kind.is_portal() == portals)
            .for_each(|object| draw(pen, mood, object, 1.0));
    }
}

fn halo(pen: &mut Pen, mood: &Mood, object: &Object) {
    let [min, max] = object.bounds();
    let (radius, colour) = match object.kind {
        Kind::Block => (1.35, mood.theme.neon),
        Kind::Spike | Kind::HangingSpike | Kind::Orb => (0.95, colour_of(object.kind)),
        _ => return,
    };
    pen.glow(min.midpoint(max), radius, colour.faded(0.3 + 0.12 * mood.pulse));
}

fn plain(pen: &mut Pen, _: &Mood, object: &Object, opacity: f32) {
    let ([min, max], colour) = (object.bounds(), colour_of(object.kind).faded(opacity));
    let centre = min.midpoint(max);
    match object.kind {
        Kind::Spike => pen.polygon(&[min, vec2(max.x, min.y), vec2(centre.x, max.y)], colour),
        Kind::HangingSpike => pen.polygon(&[max, vec2(min.x, max.y), vec2(centre.x, min.y)], colour),
        Kind::Orb => pen.square(centre, Vec2::X * 0.35, colour),
        Kind::Block | Kind::Pad | Kind::HangingPad => pen.rect(min, max, colour),
        _ => pen.line(vec2(centre.x, min.y), vec2(centre.x, max.y), 0.08, colour),
    }
}

pub fn one(pen: &mut Pen, mood: &Mood, object: &Object, opacity: f32) {
    let [min, max] = object.bounds();
    let (colour, dark) = (colour_of(object.kind).faded(opacity), mood.theme.sky[0].faded(opacity));
    let white = Colour::WHITE.faded(opacity);
    let (base, up) = if object.kind.hangs() { (max.y, -1.0) } else { (min.y, 1.0) };
    let at = |x: f32, y: f32| vec2(min.x + x, base + up * y);
    match object.kind {
        Kind::Spike | Kind::HangingSpike => {
            let (middle, tip) = (SPIKE.x / 2.0, at(SPIKE.x / 2.0, SPIKE.y));
            pen.polygon(&[at(0.0, 0.0), at(SPIKE.x, 0.0), tip], colour.mixed(white, 0.15));
            let inner = [at(0.09, 0.05), at(SPIKE.x - 0.09, 0.05), at(middle, SPIKE.y - 0.15)];
            pen.polygon(&inner, colour.mixed(dark, 0.72));
            pen.polygon(&[at(middle, 0.05), inner[0], inner[2]], colour.mixed(dark, 0.42));
        }
        Kind::Block => {
            let neon = mood.theme.neon.faded(opacity);
            pen.rect(min, max, neon);
            let (low, high) = (min + 0.05, max - 0.05);
            pen.rect(low, high, dark.mixed(neon, 0.1));
            pen.polygon(&[low, high, vec2(low.x, high.y)], dark.mixed(neon, 0.19));
        }
        Kind::Pad | Kind::HangingPad => {
            pen.fade_along_y(
                at(0.08, 0.0),
                at(0.92, 0.9 + 0.3 * mood.pulse),
                colour.faded(0.45),
                colour.faded(0.0),
            );
            pen.polygon(&[at(0.0, 0.0), at(1.0, 0.0), at(0.88, PAD_HEIGHT), at(0.12, PAD_HEIGHT)], colour);
            let lift = (2.0 * mood.seconds + 0.3).fract();
            chevron(pen, at(0.5, 0.3 + 0.5 * lift), vec2(0.0, 0.2 * up), colour.faded(1.0 - lift));
        }
        Kind::Orb => {
            let centre = min.midpoint(max);
            pen.disc(centre, 0.25 + 0.04 * mood.pulse, colour);
            pen.disc(centre, 0.14, colour.mixed(white, 0.8));
            for third in [0.0, 1.0, 2.0] {
                let from = third * TAU / 3.0 - 2.0 * mood.seconds;
                pen.arc(centre, Mat2::IDENTITY, [0.39, 0.44], from..from + 1.5, colour);
            }
        }
        _ => portal(pen, mood, object, colour),
    }
}

/// A curtain from the ground to the ceiling, with signs that say what it does.
fn portal(pen: &mut Pen, mood: &Mood, object: &Object, colour: Colour) {
    let [min, max] = object.bounds();
    let x = min.x.midpoint(max.x);
    for side in [-0.75, 0.75] {
        pen.fade_along_x(
            vec2(x, 0.0),
            vec2(x + side, CEILING),
            colour.faded(0.3 + 0.1 * mood.pulse),
            colour.faded(0.0),
        );
    }
    pen.line(vec2(x, 0.0), vec2(x, CEILING), 0.04, colour);
    for (y, from) in [(0.0, 0.0), (CEILING, PI)] {
        pen.arc(vec2(x, y), Mat2::from_diagonal(vec2(1.0, 0.4)), [0.0, 0.42], from..from + PI, colour);
    }
    let flow = if object.kind == Kind::GravityDown { -0.25 } else { 0.25 };
    for mote in 0..8 {
        let height = (mote as f32 / 8.0 + flow * mood.seconds).rem_euclid(1.0) * CEILING;
        pen.square(vec2(x + 0.9 * (scatter(mote, 8) - 0.5), height), Vec2::X * 0.05, colour.faded(0.7));
    }
    for share in [0.25, 0.75] {
        let centre = vec2(x, share * CEILING);
        pen.square(centre, Vec2::X * 0.6, colour);
        pen.square(centre, Vec2::X * 0.53, mood.theme.sky[0]);
        sign(pen, object.kind, centre, colour);
    }
}

fn sign(pen: &mut Pen, portal: Kind, centre: Vec2, colour: Colour) {
    let (heading, places): (_, &[f32]) = match portal {
        Kind::GravityUp => (Vec2::Y, &[-0.09, 0.13]),
        Kind::GravityDown => (Vec2::NEG_Y, &[-0.09, 0.13]),
        Kind::Slow => (Vec2::NEG_X, &[0.02]),
        Kind::Normal => (Vec2::X, &[0.02]),
        Kind::Fast => (Vec2::X, &[-0.09, 0.13]),
        Kind::Fly => return pen.polygon(&super::actors::DART.map(|corner| centre + 0.6 * corner), colour),
        _ => return pen.square(centre, Vec2::splat(0.18), colour),
    };
    places.iter().for_each(|place| chevron(pen, centre + heading * *place, 0.2 * heading, colour));
}

/// `heading` sets the size too.
fn chevron(pen: &mut Pen, centre: Vec2, heading: Vec2, colour: Colour) {
    let outline = [(0.8, 0.0), (-0.2, 1.0), (-0.8, 1.0), (0.2, 0.0), (-0.8, -1.0), (-0.2, -1.0)];
    pen.polygon(&outline.map(|corner| centre + heading.rotate(corner.into())), colour);
}
