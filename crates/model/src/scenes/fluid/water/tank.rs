//! Each preset's tank, and the water that it starts with. Lengths are metres.

use std::f32::consts::{PI, TAU};

use glam::{DVec2, Quat, Vec3, vec3};

use super::sight::Ray;
use super::things::Thing;
use super::{Brush, marin};

/// The presets that have a tank in three dimensions. The first stands in for any other.
pub const PRESETS: [&str; 6] = ["pool", "marin", "waves", "waterfall", "still", "slosh"];
/// The water's volume is found from this many points.
const SURVEY_POINTS: u32 = 50_000;

/// A piston at the left end.
#[derive(Clone, Copy)]
pub struct Paddle {
    /// Its face starts here, and goes `stroke` further.
    start: f32,
    stroke: f32,
    /// Seconds.
    period: f32,
}

impl Paddle {
    /// Where its face is.
    pub fn reach(&self, time: f64) -> f32 {
        self.start + self.stroke * 0.5 * (1.0 - (TAU * (time / f64::from(self.period)).fract() as f32).cos())
    }
}

#[derive(Clone)]
pub struct Tank {
    pub size: Vec3,
    /// The lowest and highest corners of a box around the water.
    bounds: [Vec3; 2],
    /// Whether a place in that box, which no block takes, has water.
    is_wet: fn(Vec3) -> bool,
    /// The first is the paddle, if there is one.
    pub blocks: Vec<Thing>,
    pub paddle: Option<Paddle>,
    pub fixtures: Vec<Brush>,
    /// The camera's turn, in degrees.
    pub turn: f64,
}

impl Tank {
    fn plain(size: Vec3, highest: f32, is_wet: fn(Vec3) -> bool) -> Self {
        let bounds = [Vec3::ZERO, size.with_y(highest)];
        Self { size, bounds, is_wet, blocks: Vec::new(), paddle: None, fixtures: Vec::new(), turn: 24.0 }
    }

    pub fn of_preset(preset: &str) -> Self {
        match preset {
            "still" => Self::plain(vec3(1.2, 0.65, 0.6), 0.4, |_| true),
            "slosh" => Self::plain(vec3(1.0, 0.65, 0.4), 0.54, |at| at.y < 0.5 + 0.04 * (PI * at.x).cos()),
            "marin" => Self {
                bounds: [Vec3::X * marin::GATE, marin::TANK.with_y(marin::DEPTH)],
                blocks: vec![Thing::block(marin::BOX_START + marin::BOX.x / 2.0, 0.5, marin::BOX)],
                turn: -22.0,
                ..Self::plain(marin::TANK, 0.0, |_| true)
            },
            "waves" => Self::wave_machine(),
            "waterfall" => Self::waterfall(),
            _ => Self::plain(vec3(1.4, 0.8, 1.0), 0.7, |at| {
                let swell = 0.3 * (-(at.x * at.x + at.z * at.z) / 0.25).exp();
                at.y < 0.22 + swell || at.distance(vec3(0.95, 0.55, 0.55)) < 0.12
            }),
        }
    }

    fn wave_machine() -> Self {
        let (size, paddle) = (vec3(2.6, 0.6, 0.8), Paddle { start: 0.06, stroke: 0.2, period: 1.35 });
        // Its top rises from the floor at x = 1 m to 0.36 m at the far wall.
        let (degrees, slab) = (12.7, vec3(2.4, 1.0, size.z));
        let turn = Quat::from_rotation_z(f32::to_radians(degrees));
        let centre = vec3(1.8, 0.18, size.z / 2.0) - turn * Vec3::Y * slab.y / 2.0;
        let beach = Thing { centre, degrees, ..Thing::block(0.0, 0.0, slab) };
        let piston = Thing::block(paddle.start - 0.5, size.z / 2.0, vec3(1.0, 0.5, size.z));
        Self {
            blocks: vec![piston, beach],
            paddle: Some(paddle),
            turn: -20.0,
            ..Self::plain(size, 0.26, |_| true)
        }
    }

    fn waterfall() -> Self {
        let size = vec3(1.6, 0.9, 0.7);
        let ledge =
            |length: f32, height| Thing::block(length / 2.0, size.z / 2.0, vec3(length, height, size.z));
        let spring = |z| Brush::Pour { centre: vec3(0.0, 0.63, z), radius: 0.07, velocity: Vec3::X * 0.7 };
        let overflow = Ray { origin: vec3(size.x, 0.25, 0.0), direction: Vec3::Z };
        Self {
            blocks: vec![ledge(0.4, 0.55), ledge(0.8, 0.32)],
            fixtures: vec![
                spring(0.13),
                spring(0.35),
                spring(0.57),
                Brush::Drain { line: overflow, radius: 0.11 },
            ],
            turn: 38.0,
            ..Self::plain(size, 0.66, |at| at.y < 0.17 || at.x < 0.4)
        }
    }

    /// The same tank, stretched across to a whole number of cells.
    pub fn stretched(mut self, size: Vec3) -> Self {
        let ratio = size.z / self.size.z;
        self.bounds[1].z = size.z;
        self.blocks.iter_mut().for_each(|block| block.centre.z *= ratio);
        Self { size, ..self }
    }

    fn holds_water(&self, place: Vec3) -> bool {
        let is_in = |block: &Thing| {
            let own = Quat::from_rotation_z(-block.degrees.to_radians()) * (place - block.centre);
            own.abs().cmplt(block.size / 2.0).all()
        };
        (self.is_wet)(place) && !self.blocks.iter().any(is_in)
    }

    /// Point `number` of `count` that fill the water's box evenly, in order along x. `offset` shifts them all.
    fn point(&self, number: u32, count: f64, offset: DVec2) -> Vec3 {
        // The plastic number's powers, which make the most even sequence in a square (Roberts 2018).
        let across = (offset
            + f64::from(number) * DVec2::new(0.754_877_666_246_692_7, 0.569_840_290_998_053_2))
        .fract();
        let shares = across.extend(((f64::from(number) + 0.5) / count).fract()).as_vec3();
        self.bounds[0] + vec3(shares.z, shares.x, shares.y) * (self.bounds[1] - self.bounds[0])
    }

    /// Of the water's box.
    fn wet_share(&self) -> f64 {
        let is_wet = |number: &u32| self.holds_water(self.point(*number, SURVEY_POINTS.into(), DVec2::ZERO));
        (0..SURVEY_POINTS).filter(is_wet).count() as f64 / f64::from(SURVEY_POINTS)
    }

    /// m³.
    pub fn water_volume(&self) -> f32 {
        self.wet_share() as f32 * (self.bounds[1] - self.bounds[0]).element_product()
    }

    /// Spreads exactly `count` places evenly through the water.
    pub fn places(self, count: u32, seed: u32) -> impl Iterator<Item = Vec3> {
        let points = f64::from(count) / self.wet_share();
        let offset = (f64::from(seed) * DVec2::new(0.618_033_988_749_895, 0.414_213_562_373_095)).fract();
        let place =
            move |number| Some(self.point(number, points, offset)).filter(|place| self.holds_water(*place));
        (0..).filter_map(place).take(count as usize)
    }
}
