//! Flashes, the crash and the finish. `age` is always seconds since the event.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use super::actors::{CREAM, GOLD, GREEN, SPOKE, cube};
use super::{Mood, Pen, colour_of, scatter};
use crate::scenes::dash::camera::CEILING;
use crate::scenes::dash::colour::Colour;
use crate::scenes::dash::level::{Kind, Object};

const SHARDS: i32 = 26;
const SPARKS: i32 = 22;
const FIREWORKS: i32 = 14;
/// Seconds.
const BETWEEN_FIREWORKS: f32 = 0.33;

/// Quick at first, and at rest by 1.
fn ease_out(share: f32) -> f32 {
    1.0 - (1.0 - share.min(1.0)).powi(3)
}

fn shock_wave(pen: &mut Pen, centre: Vec2, radius: f32, life: f32, colour: Colour) {
    if life < 1.0 {
        pen.ring(
            centre,
            radius * (0.25 + 0.75 * ease_out(life)),
            0.14 * (1.0 - life),
            colour.faded(1.0 - life),
        );
    }
}

/// An orb, pad or portal answering the player.
pub fn flash(pen: &mut Pen, mood: &Mood, object: &Object, age: f32) {
    let ([min, max], life) = (object.bounds(), (age / 0.45).min(1.0));
    let (centre, colour) = (min.midpoint(max), colour_of(object.kind));
    if object.kind.is_portal() {
        let reach = if mood.is_calm { 1.0 } else { 1.0 + 5.0 * ease_out(life) };
        let end = vec2(centre.x + reach, CEILING);
        pen.fade_along_x(vec2(centre.x, 0.0), end, colour.faded(0.35 * (1.0 - life)), colour.faded(0.0));
    } else {
        pen.glow(centre, 1.2, colour.faded(0.6 * (1.0 - life)));
        if !mood.is_calm {
            shock_wave(pen, centre, 1.4, life, colour);
        }
    }
}

pub fn shake(age: f32) -> Vec2 {
    vec2((70.0 * age).sin(), (95.0 * age).cos()) * 0.16 * (1.0 - ease_out(age / 0.4))
}

pub fn crash(pen: &mut Pen, mood: &Mood, centre: Vec2, age: f32) {
    let red = colour_of(Kind::Spike);
    // What is left shows where it went wrong.
    pen.square(centre, SPOKE, CREAM.faded(0.18));
    pen.glow(centre, 2.6, red.mixed(GOLD, 0.4).faded(0.7 * (1.0 - ease_out(age / 0.9))));
    if mood.is_calm {
        return;
    }
    shock_wave(pen, centre, 2.8, age / 0.5, CREAM);
    for shard in 0..SHARDS {
        let life = age / (0.6 + 0.6 * scatter(shard, 11));
        if life < 1.0 {
            let throw =
                Vec2::from_angle(TAU * shard as f32 / SHARDS as f32) * (0.9 + 2.6 * scatter(shard, 12));
            let at = centre + (throw + vec2(0.6, 0.5)) * ease_out(life) - Vec2::Y * 1.4 * age * age;
            let spoke = Vec2::from_angle(shard as f32 + 9.0 * age) * (0.08 + 0.14 * scatter(shard, 13));
            pen.square(at, spoke * (1.0 - life * life), [GOLD, CREAM, GOLD, red][shard as usize % 4]);
        }
    }
}

/// The player takes off and becomes a star, under fireworks. `speed` is in units a second.
pub fn triumph(pen: &mut Pen, mood: &Mood, centre: Vec2, speed: f32, age: f32) {
    let camera = pen.camera;
    let star = vec2(centre.x + speed, 0.3 * CEILING);
    let flight = |age: f32| {
        let share = ease_out(age.max(0.0) / 2.0);
        vec2(centre.x + speed * share, centre.y + (star.y - centre.y) * share.powi(3))
    };
    if mood.is_calm {
        pen.glow(centre, 2.0, GOLD.faded(0.6 * ease_out(age)));
        return cube(pen, centre, Vec2::X, 1.0);
    }
    let arrived = ease_out(age / 2.0).powi(4);
    shock_wave(pen, centre, 7.0, age / 0.9, CREAM);
    let wake: Vec<_> = (0..14).map(|point| flight(age - 0.04 * point as f32)).collect();
    pen.ribbon(&wake, [0.45, 0.0], GOLD.faded(0.4 * (1.0 - arrived)));
    for ray in 0..10 {
        let heading = Vec2::from_angle(TAU * ray as f32 / 10.0 + 0.25 * age);
        let (side, reach) = (0.16 * heading.perp(), [3.0, 1.8][ray % 2] * arrived);
        pen.fade(
            &[wake[0] + side, wake[0] - side, wake[0] + heading * reach],
            CREAM.faded(0.6),
            GOLD.faded(0.0),
        );
    }
    pen.glow(wake[0], 1.2 + 1.2 * arrived, GOLD.faded(0.6));
    cube(pen, wake[0], Vec2::from_angle(-TAU * ease_out(age / 2.0)), mood.pulse);

    for firework in 0..FIREWORKS {
        let life = (age - 0.15 - BETWEEN_FIREWORKS * firework as f32) / 1.4;
        if (0.0..1.0).contains(&life) {
            let across = (0.618 * firework as f32 + 0.7).fract();
            let at = vec2(
                camera.min.x + camera.size().x * (0.1 + 0.8 * across),
                3.0 + 3.5 * scatter(firework, 14),
            );
            let colours = [GOLD, mood.theme.neon, colour_of(Kind::Fly), GREEN];
            burst(pen, at, life, colours[firework as usize % 4]);
        }
    }
}

fn burst(pen: &mut Pen, centre: Vec2, life: f32, colour: Colour) {
    pen.glow(centre, 2.2, colour.faded(0.4 * (1.0 - ease_out(life))));
    let colour = colour.mixed(Colour::WHITE, 0.6 * (1.0 - ease_out(life)));
    for spark in 0..SPARKS {
        let throw = Vec2::from_angle(TAU * spark as f32 / SPARKS as f32) * (1.1 + 1.1 * scatter(spark, 15));
        let at = |life: f32| centre + throw * ease_out(life.max(0.0)) - Vec2::Y * 0.7 * life * life;
        let side = throw.normalize().perp() * 0.06 * (1.0 - life);
        pen.polygon(&[at(life) + side, at(life) - side, at(life - 0.22)], colour);
    }
}
