//! Where a camera is, and where that puts things on the screen.

use glam::{DMat3, DVec2, DVec3};

use crate::input::Viewport;
use crate::settings::number::float;
use crate::settings::quoted;

/// The eye's distance from its target, in spans. The shorter side of the view covers 37°.
const DISTANCE_IN_SPANS: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// About the z axis. Degrees.
    pub turn: f64,
    /// Above the xy plane. Degrees.
    pub elevation: f64,
    /// Half of the view's shorter side, at the target.
    pub span: f64,
    pub target: DVec3,
}

impl Pose {
    pub const fn facing(elevation: f64, span: f64) -> Self {
        Self { turn: 0.0, elevation, span, target: DVec3::ZERO }
    }

    /// Reads `turn,elevation,span`, with or without `,x,y,z`. An empty text names no pose.
    pub fn parse(text: &str) -> Result<Option<Self>, String> {
        let number = |part: &str| float(part.trim()).filter(|number| number.abs() < 1e15);
        let numbers: Option<Vec<_>> = text.split(',').map(number).collect();
        let (turn, elevation, span, target) = match numbers.as_deref() {
            _ if text.is_empty() => return Ok(None),
            Some(&[turn, elevation, span]) => (turn, elevation, span, DVec3::ZERO),
            Some(&[turn, elevation, span, x, y, z]) => (turn, elevation, span, DVec3::new(x, y, z)),
            _ => {
                return Err(format!(
                    "{} is not turn,elevation,span or turn,elevation,span,x,y,z",
                    quoted(text)
                ));
            }
        };
        if span <= 0.0 || elevation.abs() > 90.0 {
            return Err(format!("{} needs an elevation from -90 to 90 and a span above 0", quoted(text)));
        }
        Ok(Some(Self { turn, elevation, span, target }))
    }

    /// Columns point right, down and into the screen.
    pub fn axes(&self) -> DMat3 {
        let [turn, elevation] =
            [self.turn, self.elevation].map(|angle| DVec2::from_angle(angle.to_radians()));
        let (right, forward) = (turn.extend(0.0), (turn.perp() * elevation.x).extend(-elevation.y));
        DMat3::from_cols(right, forward.cross(right), forward)
    }
}

/// As [`Pose::parse`] reads it, to within a pixel.
impl std::fmt::Display for Pose {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let scale = 10f64.powi(3 - self.span.log10().floor() as i32);
        let length = |length: f64| ((length * scale).round() / scale + 0.0) as f32;
        let angle = |angle: f64| (angle * 10.0).round() / 10.0 + 0.0;
        write!(
            out,
            "{},{},{}",
            angle(self.turn.rem_euclid(360.0)),
            angle(self.elevation),
            length(self.span)
        )?;
        let [x, y, z] = self.target.to_array().map(length);
        if [x, y, z] == [0.0; 3] { Ok(()) } else { write!(out, ",{x},{y},{z}") }
    }
}

/// A pose in a viewport. Pixels are CSS pixels.
#[derive(Clone, Copy)]
pub struct Lens {
    pub axes: DMat3,
    pub target: DVec3,
    pub distance: f64,
    /// Pixels for each unit of length, at a depth of 1.
    pub focal: f64,
    pub centre: DVec2,
}

impl Lens {
    pub fn new(pose: &Pose, viewport: &Viewport) -> Self {
        Self {
            axes: pose.axes(),
            target: pose.target,
            distance: DISTANCE_IN_SPANS * pose.span,
            focal: DISTANCE_IN_SPANS * f64::from(viewport.clear_size().min_element()) / 2.0,
            centre: viewport.clear_centre().as_dvec2(),
        }
    }

    /// The length that a pixel covers at the target.
    pub fn pixel_length(&self) -> f64 {
        self.distance / self.focal
    }

    /// A place's pixel and its depth, unless it is behind the eye or almost in it.
    pub fn project(&self, place: DVec3) -> Option<(DVec2, f64)> {
        let seen = self.axes.transpose() * (place - self.target);
        let depth = seen.z + self.distance;
        (depth > 0.02 * self.distance).then(|| (self.centre + seen.truncate() * self.focal / depth, depth))
    }
}
