//! The collapse of a column of water, as Martin & Moyce (1952) measured it.

use glam::{DVec2, Vec2, dvec2};

use super::tank::DAM_WIDTH;
use crate::checkpoint::{Capture, Checkpoint, Tag, require};
use crate::scenes::fluid::STEP;

/// T = t √(2g/a) and Z = front / a, for a column a wide and 2a high.
pub const EXPERIMENT: [DVec2; 15] = [
    dvec2(0.41, 1.11),
    dvec2(0.84, 1.22),
    dvec2(1.19, 1.44),
    dvec2(1.43, 1.67),
    dvec2(1.63, 1.89),
    dvec2(1.83, 2.11),
    dvec2(1.98, 2.33),
    dvec2(2.20, 2.56),
    dvec2(2.32, 2.78),
    dvec2(2.51, 3.00),
    dvec2(2.65, 3.22),
    dvec2(2.83, 3.44),
    dvec2(2.98, 3.67),
    dvec2(3.11, 3.89),
    dvec2(3.33, 4.11),
];

/// The experiment's gate took this much T to open, so it is added to a simulation's.
const GATE_DELAY: f64 = 0.175;

/// The front is followed for this many steps, which outlasts a dam break even on the Moon.
pub const FRONTS: usize = 160;
/// The curve ends here, a little after the experiment's.
const LAST_TIME: f64 = 3.6;
/// Gravity may stray by this share of itself, which is about a degree, without a caveat.
const STEADY: f32 = 0.02;

/// Saved runs hold their indices.
const CAVEATS: [&str; 3] =
    ["Gravity did not point straight down", "Gravity changed", "A wall or a tool was in the tank"];
const LOG: Tag = *b"DAMB";

/// The conditions under which a run's first steps were taken.
#[derive(Default)]
pub struct Log {
    /// T after each step.
    times: Vec<f64>,
    /// m/s².
    first_gravity: Option<Vec2>,
    /// An index into [`CAVEATS`].
    caveat: Option<usize>,
}

impl Log {
    /// Notes a step under `gravity` m/s², and whether any wall or tool was in the tank.
    pub fn note(&mut self, gravity: Vec2, is_disturbed: bool) {
        let time = self.times.last().copied().unwrap_or(GATE_DELAY);
        if time >= LAST_TIME || self.times.len() == FRONTS {
            return;
        }
        self.times.push(time + f64::from(STEP * (2.0 * gravity.length() / DAM_WIDTH).sqrt()));
        let first = *self.first_gravity.get_or_insert(gravity);
        let strays_from = |expected: Vec2| gravity.distance(expected) > STEADY * expected.length();
        let flaws = [strays_from(Vec2::NEG_Y * gravity.length()), strays_from(first), is_disturbed];
        self.caveat = self.caveat.or(flaws.iter().position(|is_so| *is_so));
    }

    /// Why the run cannot be compared with the experiment, if it cannot.
    pub fn caveat(&self) -> Option<&'static str> {
        Some(CAVEATS[self.caveat?])
    }

    /// As doubles: the caveat's number or 0, the first gravity, and the times.
    pub fn save(&self, capture: &mut Capture) {
        let (caveat, gravity) =
            (self.caveat.map_or(0, |index| index + 1), self.first_gravity.unwrap_or_default());
        capture.add(LOG, &[&[caveat as f64, gravity.x.into(), gravity.y.into()], &self.times[..]].concat());
    }

    pub fn read(checkpoint: &Checkpoint) -> Result<Self, String> {
        let figures: Vec<f64> = checkpoint.array(LOG)?;
        require((3..=3 + FRONTS).contains(&figures.len()) && figures[0] <= CAVEATS.len() as f64, LOG)?;
        let times = figures[3..].to_vec();
        Ok(Self {
            first_gravity: (!times.is_empty()).then_some(dvec2(figures[1], figures[2]).as_vec2()),
            caveat: (figures[0] as usize).checked_sub(1),
            times,
        })
    }

    /// T and Z for fronts in metres, one for each step from the start.
    pub fn curve(&self, fronts: &[f32]) -> Vec<DVec2> {
        let times = std::iter::once(&GATE_DELAY).chain(&self.times);
        let points = times.zip(fronts).map(|(time, front)| dvec2(*time, f64::from(front / DAM_WIDTH)));
        points.take_while(|point| point.x < LAST_TIME).collect()
    }
}
