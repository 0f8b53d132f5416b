//! Loaded bodies, and the camera, step and softening that suit them.

use std::rc::Rc;

use glam::{DVec3, Vec3};

use super::columns::{KILOGRAM, METRE};
use crate::render::camera::Pose;
use crate::scene::Host;
use crate::scenes::galaxy::bodies::{Body, Kind, Life};
use crate::scenes::galaxy::models::{self, Framing};
use crate::scenes::galaxy::units::{AU_PER_KPC, BIG_G, Units};
use crate::scenes::galaxy::{Galaxy, INFO};
use crate::settings::{Settings, Value};

/// So few bodies are taken for points, such as planets, and left unsoftened.
const MOST_POINTS: usize = 32;
/// Fitting looks at this many bodies, and finds the nearest neighbours of this many.
const SAMPLED: usize = 16_384;
const PROBED: usize = 64;
/// Beyond this, a squared distance or speed would not fit a float.
const LARGEST: f32 = 1e15;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    PlainTable,
    /// Already turned into galactic units.
    TableWithUnits,
    Tipsy,
}

#[derive(Debug)]
pub struct Loaded {
    pub bodies: Vec<Body>,
    /// What the reader made of the file, a line each.
    pub understood: Vec<String>,
    pub source: Source,
}

/// Units that a file may be in, when it does not say.
#[derive(Clone, Copy)]
pub struct Scale {
    pub label: &'static str,
    pub units: Units,
    /// Mass, length and speed, in `units`.
    sizes: [f64; 3],
}

pub const SCALES: [Scale; 5] = [
    Scale { label: "N-body, G = 1", units: Units::NBody, sizes: [1.0; 3] },
    Scale { label: "kpc, km/s, M☉", units: Units::Galactic, sizes: [1.0; 3] },
    Scale { label: "pc, km/s, M☉", units: Units::Galactic, sizes: [1.0, 1e-3, 1.0] },
    Scale { label: "au, km/s, M☉", units: Units::Galactic, sizes: [1.0, 1.0 / AU_PER_KPC, 1.0] },
    Scale { label: "m, m/s, kg", units: Units::Galactic, sizes: [KILOGRAM, METRE, 1e-3] },
];

pub(super) fn body([mass, x, y, z, vx, vy, vz]: [f32; 7], kind: Kind) -> Body {
    Body { mass, position: Vec3::new(x, y, z), velocity: Vec3::new(vx, vy, vz), life: Life::plain(kind, 0) }
}

fn quantile(values: impl Iterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<_> = values.collect();
    let rank = ((values.len() - 1) as f64 * share).round() as usize;
    *values.select_nth_unstable_by(rank, f64::total_cmp).1
}

/// To one significant digit.
fn round_figure(value: f64) -> f64 {
    format!("{value:.0e}").parse().unwrap_or(value)
}

impl Loaded {
    /// The scale that applies, given the one that the user chose.
    fn scale(&self, chosen: Scale) -> Scale {
        let [_, length, speed] = chosen.sizes;
        match self.source {
            Source::TableWithUnits => SCALES[1],
            Source::Tipsy if chosen.units == Units::Galactic => {
                Scale { sizes: [length * speed * speed / BIG_G, length, speed], ..chosen }
            }
            _ => chosen,
        }
    }

    fn scaled(&self, id: usize, scale: Scale) -> Body {
        let (body, [mass, length, speed]) = (self.bodies[id], scale.sizes);
        let times = |vector: Vec3, size: f64| (vector.as_dvec3() * size).as_vec3();
        Body {
            mass: (f64::from(body.mass) * mass) as f32,
            position: times(body.position, length),
            velocity: times(body.velocity, speed),
            ..body
        }
    }

    fn sample(&self, scale: Scale, most: usize) -> Vec<Body> {
        (0..self.bodies.len())
            .step_by(self.bodies.len().div_ceil(most))
            .map(|id| self.scaled(id, scale))
            .collect()
    }

    pub fn total_mass(&self, chosen: Scale) -> f64 {
        self.bodies.iter().map(|body| f64::from(body.mass)).sum::<f64>() * self.scale(chosen).sizes[0]
    }

    /// Settings with no preset, no halo and no gas, and with a step and softening that suit the bodies.
    pub fn settings(&self, chosen: Scale, gravity: f64) -> Result<Settings, String> {
        let (scale, count) = (self.scale(chosen), self.bodies.len());
        let is_huge = |body: Body| body.position.abs().max(body.velocity.abs()).max_element() > LARGEST;
        if self.total_mass(scale) > 1e22 || (0..count).any(|id| is_huge(self.scaled(id, scale))) {
            return Err(format!(
                "its figures are too large for the units {}; name its units, as in x [m]",
                scale.label
            ));
        }
        let sample = self.sample(scale, SAMPLED);
        let crowding = (sample.len() as f64 / count as f64).cbrt();
        // For each probe: how far its nearest neighbour is, and how soon that changes.
        let neighbour = |probe: &Body| {
            let gap = |other: &Body| other.position.as_dvec3().distance(probe.position.as_dvec3());
            let nearest =
                sample.iter().filter(|other| gap(other) > 0.0).min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
            let (gap, pull) = (
                gap(nearest) * crowding,
                gravity * scale.units.big_g() * f64::from(probe.mass + nearest.mass),
            );
            Some([
                gap,
                gap / (f64::from(probe.velocity.distance_squared(nearest.velocity)) + pull / gap).sqrt(),
            ])
        };
        let mut neighbours: Vec<_> =
            sample.iter().step_by(sample.len().div_ceil(PROBED)).filter_map(neighbour).collect();
        neighbours.extend(neighbours.is_empty().then_some([1.0; 2]));
        let [gap, time] = [0, 1].map(|part| {
            quantile(neighbours.iter().map(|pair| pair[part]), if count > MOST_POINTS { 0.5 } else { 0.0 })
        });
        let (softening, step) =
            if count > MOST_POINTS { (0.25 * gap, 0.12 * time) } else { (0.0, 0.01 * time) };

        let mut settings = Settings::new(&INFO, None);
        settings.set("units", Value::Text(scale.units.pick("galactic", "nbody").into()));
        settings.set("halo", Value::Text("none".into()));
        let step = round_figure(step / scale.units.time_in_crossings()).clamp(1e-12, 1e9);
        for (key, value) in [
            ("bodies", count as f64),
            ("gas", 0.0),
            ("gravity", gravity),
            ("softening", round_figure(softening).min(1e9)),
            ("dt", step),
        ] {
            settings.set(key, Value::Number(value));
        }
        Ok(settings)
    }

    fn framing(&self, scale: Scale) -> Framing {
        let sample = self.sample(scale, SAMPLED);
        let along =
            |axis: usize, share| quantile(sample.iter().map(|body| body.position[axis].into()), share);
        let [low, high] = [0.1, 0.9].map(|share| DVec3::from([0, 1, 2].map(|axis| along(axis, share))));
        let target = low.midpoint(high);
        let reach = quantile(sample.iter().map(|body| body.position.as_dvec3().distance(target)), 0.85);
        let reach = if reach > 0.0 { reach } else { 1.0 };
        Framing {
            pose: Pose { target, ..Pose::facing(if low.z == high.z { 90.0 } else { 65.0 }, 1.4 * reach) },
            extent: reach,
            speed: quantile(sample.iter().map(|body| body.velocity.length().into()), 0.95).max(1e-9),
            visible: (self.bodies.iter().filter(|body| body.life.kind() != Kind::Dark).count() as u32).max(1),
        }
    }

    pub fn galaxy(self: Rc<Self>, chosen: Scale, host: &Host, settings: &Settings) -> Galaxy {
        let scale = self.scale(chosen);
        let origin = models::Origin {
            count: self.bodies.len() as u32,
            total_mass: self.total_mass(scale),
            haloes: models::central_halo(settings),
            gas: None,
            framing: self.framing(scale),
            body: Box::new(move |id| self.scaled(id as usize, scale)),
        };
        Galaxy::new(host, settings, origin)
    }
}
