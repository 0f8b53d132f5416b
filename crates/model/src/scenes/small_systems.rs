//! Hands the bodies of a file, which the galaxy's reader has read, to Orbits.

use glam::DVec3;

use super::galaxy::files::Loaded;
use super::galaxy::units::Units as LoadedUnits;
use super::orbits::system::{Body, System, check_counts, clean_name};
use super::orbits::units::Units;
use crate::measure::Dimension::{Length, Mass, Speed};

/// Says why not, if it has too many bodies.
pub fn check_fit(loaded: &Loaded) -> Result<(), String> {
    check_counts(loaded.bodies.len(), loaded.bodies.iter().filter(|body| body.mass > 0.0).count())
}

pub fn system_of(loaded: &Loaded) -> Result<(System, Units), String> {
    check_fit(loaded)?;
    let (verbatim, units) =
        (&loaded.verbatim, if loaded.units == LoadedUnits::NBody { Units::NBody } else { Units::Solar });
    if let Some(fault) = &verbatim.fault {
        return Err(fault.clone());
    }
    let own_sizes =
        [Mass, Length, Length, Length, Speed, Speed, Speed, Length].map(|dimension| units.size(dimension));
    let body = |(index, read): (usize, &super::galaxy::body::Body)| {
        let (place, velocity) = (read.position, read.velocity);
        let (name, figures, sizes) = match verbatim.rows.get(index) {
            Some(row) => (clean_name(&row.name), row.figures, verbatim.sizes),
            None => (
                String::new(),
                [read.mass, place.x, place.y, place.z, velocity.x, velocity.y, velocity.z, 0.0],
                [1.0; 8],
            ),
        };
        // A figure that is in Orbits' units already is multiplied by exactly 1.
        let [mass, x, y, z, vx, vy, vz, radius] =
            std::array::from_fn(|at| figures[at] * (sizes[at] / own_sizes[at]));
        Body {
            id: index as u32,
            name: if name.is_empty() { format!("Body {}", index + 1) } else { name },
            mass,
            radius,
            position: DVec3::new(x, y, z),
            velocity: DVec3::new(vx, vy, vz),
        }
    };
    let system = System { time: 0.0, bodies: loaded.bodies.iter().enumerate().map(body).collect() };
    system.check().map(|()| (system, units))
}
