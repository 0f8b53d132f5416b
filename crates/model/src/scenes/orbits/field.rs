//! The figures of a body that can be typed.

use super::elements::Elements;
use super::system::Body;
use super::units::Units;
use crate::measure::Dimension;
use crate::settings::number::{parse_number, significant};
use crate::settings::quoted;

/// Enough to tell one kilometre in a million.
const DIGITS: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field {
    Mass,
    Radius,
    /// With its axis.
    Position(usize),
    Velocity(usize),
    Axis,
    Eccentricity,
    Inclination,
    Node,
    Argument,
    Anomaly,
}

impl Field {
    pub const ELEMENTS: [Self; 6] =
        [Self::Axis, Self::Eccentricity, Self::Inclination, Self::Node, Self::Argument, Self::Anomaly];

    pub fn label(self) -> &'static str {
        match self {
            Self::Mass => "Mass",
            Self::Radius => "Radius",
            Self::Position(axis) => ["x", "y", "z"][axis],
            Self::Velocity(axis) => ["vx", "vy", "vz"][axis],
            Self::Axis => "Semi-major axis",
            Self::Eccentricity => "Eccentricity",
            Self::Inclination => "Inclination",
            Self::Node => "Ascending node",
            Self::Argument => "Argument of pericentre",
            Self::Anomaly => "True anomaly",
        }
    }

    fn dimension(self) -> Option<Dimension> {
        match self {
            Self::Mass => Some(Dimension::Mass),
            Self::Radius | Self::Position(_) | Self::Axis => Some(Dimension::Length),
            Self::Velocity(_) => Some(Dimension::Speed),
            _ => None,
        }
    }

    /// Angles are in degrees. `None` for an element of a body that has no orbit.
    pub fn value(self, body: &Body, elements: Option<Elements>) -> Option<f64> {
        let degrees = |angle: f64| ((angle.to_degrees() * 1e9).round() / 1e9).rem_euclid(360.0);
        Some(match self {
            Self::Mass => body.mass,
            Self::Radius => body.radius,
            Self::Position(axis) => body.position[axis],
            Self::Velocity(axis) => body.velocity[axis],
            Self::Axis => elements?.axis(),
            Self::Eccentricity => elements?.eccentricity,
            Self::Inclination => degrees(elements?.inclination),
            Self::Node => degrees(elements?.node),
            Self::Argument => degrees(elements?.argument),
            Self::Anomaly => degrees(elements?.anomaly),
        })
    }

    /// The figure whose unit it is shown in. The parts of a vector share one.
    fn like(self, body: &Body, value: f64) -> f64 {
        match self {
            Self::Position(_) if body.position.length() > 0.0 => body.position.length(),
            Self::Position(_) => 1.0,
            Self::Velocity(_) => body.velocity.length().max(1e-3),
            _ => value,
        }
    }

    pub fn text(self, units: Units, body: &Body, value: f64) -> String {
        match self.dimension().map(|dimension| units.unit_for(dimension, self.like(body, value))) {
            Some((name, size)) => format!("{} {name}", significant(value / size, DIGITS)).trim().into(),
            None if self == Self::Eccentricity => significant(value, DIGITS),
            None => significant(value, DIGITS) + "°",
        }
    }

    /// A bare number has the unit that the `present` value is shown in.
    pub fn parse(self, units: Units, body: &Body, present: f64, text: &str) -> Result<f64, String> {
        let text = text.trim();
        match self.dimension() {
            Some(dimension) => units.parse(dimension, text, self.like(body, present)),
            None => parse_number(text.trim_end_matches(['°', 'º']).trim_end_matches("deg"), false)
                .map_err(|cause| format!("{} {cause}", quoted(text))),
        }
    }

    /// Sets one element. A new eccentricity keeps the axis on an ellipse, and otherwise the pericentre.
    pub fn set_element(self, elements: &mut Elements, value: f64) -> Result<(), &'static str> {
        match self {
            Self::Axis if value == 0.0 => return Err("an orbit needs a size"),
            Self::Axis => elements.pericentre = (value * (1.0 - elements.eccentricity)).abs(),
            Self::Eccentricity if value < 0.0 || value == 1.0 => {
                return Err("give one from 0 up, other than exactly 1");
            }
            Self::Eccentricity => {
                if value.max(elements.eccentricity) < 1.0 {
                    elements.pericentre = elements.axis() * (1.0 - value);
                } else {
                    elements.anomaly = 0.0;
                }
                elements.eccentricity = value;
            }
            Self::Inclination => elements.inclination = value.to_radians(),
            Self::Node => elements.node = value.to_radians(),
            Self::Argument => elements.argument = value.to_radians(),
            Self::Anomaly => elements.anomaly = value.to_radians(),
            _ => unreachable!("it is an element"),
        }
        Ok(())
    }
}
