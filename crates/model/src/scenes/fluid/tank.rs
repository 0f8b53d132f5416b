//! Each preset's tank, and the liquid that it starts with. Lengths are metres.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, vec2};

use super::substance::{INKS, Ink, OIL, SYRUP, WATER, dye_for};

/// The width of the dam break's column, which is twice as high.
pub const DAM_WIDTH: f32 = 0.4;
/// No ceiling is higher, since a link could not hold what was drawn there.
pub const TALLEST: f32 = 4.0;

#[derive(Clone, Copy)]
enum Shape {
    /// Its top is raised by `wave` at the left and lowered as much at the right, along a cosine.
    Pool {
        corner: Vec2,
        size: Vec2,
        wave: f32,
    },
    Drop {
        centre: Vec2,
        radius: f32,
    },
}

/// A body of one liquid.
#[derive(Clone, Copy)]
pub struct Body {
    shape: Shape,
    pub liquid: u32,
    pub dye: Vec3,
}

pub struct Tank {
    pub width: f32,
    /// The ceiling may rise above this to suit the screen.
    pub least_height: f32,
    pub bodies: Vec<Body>,
}

fn pool(corner: Vec2, size: Vec2, wave: f32) -> Body {
    Body { shape: Shape::Pool { corner, size, wave }, liquid: WATER, dye: Vec3::ZERO }
}

fn drop(x: f32, y: f32, radius: f32, dye: Vec3) -> Body {
    Body { shape: Shape::Drop { centre: vec2(x, y), radius }, liquid: WATER, dye }
}

impl Tank {
    pub fn of_preset(preset: &str) -> Self {
        let on_floor = |width, depth, wave| pool(Vec2::ZERO, vec2(width, depth), wave);
        let (width, least_height, bodies) = match preset {
            "dam-break" => (5.0 * DAM_WIDTH, 1.0, vec![on_floor(DAM_WIDTH, 2.0 * DAM_WIDTH, 0.0)]),
            "slosh" => (1.0, 0.65, vec![on_floor(1.0, 0.5, 0.04)]),
            "still" => (1.2, 0.65, vec![on_floor(1.2, 0.4, 0.0)]),
            "boat" => (1.2, 0.7, vec![on_floor(1.2, 0.33, 0.0)]),
            "deep" => (0.6, 1.3, vec![on_floor(0.6, 1.0, 0.0)]),
            "fountain" => (1.2, 0.85, vec![on_floor(1.2, 0.15, 0.0)]),
            "hourglass" => (0.7, 1.0, vec![pool(vec2(0.07, 0.72), vec2(0.56, 0.24), 0.0)]),
            "oil-and-water" => {
                let oil = Body { liquid: OIL, ..on_floor(1.0, 0.12, 0.0) };
                let water = pool(vec2(0.0, 0.12), vec2(1.0, 0.24), 0.02);
                (1.0, 0.6, vec![oil, water, Body { liquid: SYRUP, ..drop(0.62, 0.49, 0.075, Vec3::ZERO) }])
            }
            _ => {
                let dye = |ink: Ink| dye_for(INKS[ink as usize].ln(), WATER);
                let drops = [drop(0.42, 0.5, 0.05, dye(Ink::Mint)), drop(0.72, 0.47, 0.075, dye(Ink::Rose))];
                (1.0, 0.58, [&[on_floor(1.0, 0.27, 0.15)], &drops[..]].concat())
            }
        };
        Self { width, least_height, bodies }
    }

    /// m².
    pub fn liquid_area(&self) -> f32 {
        self.bodies.iter().map(Body::area).sum()
    }

    /// The body that holds particle `number` of `count`, and its place there. `jitter` moves it by
    /// that share of the spacing.
    pub fn place(&self, number: u32, count: u32, jitter: Vec2) -> (&Body, Vec2) {
        let per_area = f64::from(count) / f64::from(self.liquid_area());
        let mut first = 0;
        for (index, body) in self.bodies.iter().enumerate() {
            let is_last = index + 1 == self.bodies.len();
            let share = if is_last { count - first } else { (f64::from(body.area()) * per_area) as u32 };
            if number < first + share {
                return (body, body.place(number - first, share, jitter));
            }
            first += share;
        }
        unreachable!("the last body takes all the remaining particles")
    }
}

impl Body {
    fn area(&self) -> f32 {
        match self.shape {
            Shape::Pool { size, .. } => size.element_product(),
            Shape::Drop { radius, .. } => PI * radius * radius,
        }
    }

    /// Spreads exactly `count` particles evenly.
    fn place(&self, number: u32, count: u32, jitter: Vec2) -> Vec2 {
        let share = (f64::from(number) + 0.5) / f64::from(count);
        match self.shape {
            Shape::Drop { centre, radius } => {
                let turns = (f64::from(number) * 0.381_966_011_250_105).fract() as f32;
                centre + radius * (share as f32).sqrt() * Vec2::from_angle(TAU * turns)
            }
            Shape::Pool { corner, size, wave } => {
                let rows = (count as f32 * size.y / size.x).sqrt().round().max(1.0);
                let along = share * f64::from(rows);
                let spacing = vec2(rows / count as f32, 1.0 / rows);
                let even = vec2(along.fract() as f32, (along.floor() as f32 + 0.5) / rows) + jitter * spacing;
                // Columns narrow where they grow taller, which keeps the density even.
                let rise = wave / size.y;
                let x = (0..8).fold(even.x, |x, _| even.x - rise * (PI * x).sin() / PI);
                corner + size * vec2(x.clamp(0.0, 1.0), even.y * (1.0 + rise * (PI * x).cos()))
            }
        }
    }
}
