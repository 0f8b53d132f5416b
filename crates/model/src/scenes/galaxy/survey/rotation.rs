//! A rotation curve, ring by ring, and the Milky Way's.

use std::f32::consts::FRAC_PI_2;
use std::f64::consts::TAU;

use glam::{DVec2, Vec2, Vec3, Vec4};

use super::{DarkSphere, Survey};
use crate::scenes::galaxy::body::Kind;
use crate::scenes::galaxy::models::random::lot;

pub const RINGS: usize = 24;
/// A mean of fewer bodies is mostly noise.
const FEWEST_IN_RING: f32 = 5.0;
/// The rigid haloes' pull is averaged over this many points of a ring.
const POINTS: u32 = 64;

/// The Milky Way's circular speed, in kpc and km/s: every third point of Eilers et al. (2019).
pub const EILERS: [[f64; 2]; 10] = [
    [5.27, 226.83],
    [6.73, 229.88],
    [8.19, 228.86],
    [9.76, 225.94],
    [11.25, 224.02],
    [12.74, 220.77],
    [14.24, 217.31],
    [15.74, 217.38],
    [17.25, 216.41],
    [18.74, 209.60],
];

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Ring {
    pub radius: f32,
    /// Squared circular speeds, from the pull of every member's.
    pub disc: f32,
    pub bulge: f32,
    pub dark: f32,
    /// Sums of speed around the axis, and counts, of the one member's bodies.
    gas: Vec2,
    stars: Vec2,
}

impl Ring {
    /// The mean speed of the gas around the axis or, where there is none, of the stars.
    pub fn speed(&self) -> Option<f32> {
        [self.gas, self.stars].iter().find(|sums| sums.y >= FEWEST_IN_RING).map(|sums| sums.x / sums.y)
    }
}

/// A body, seen from a member that spins about z.
struct Source {
    place: Vec3,
    mass: f32,
    /// How far it lies along the directions of four points of a ring.
    along: Vec4,
    /// Disc, bulge or dark.
    part: usize,
    /// Its speed around the axis, if it is one of the member's own that are measured, and whether it is gas.
    around: Option<(f32, bool)>,
}

impl Source {
    /// For each unit of G, averaged over its four points.
    fn inward_pull(&self, radius: f32, softening_squared: f32) -> f32 {
        let squared =
            (self.place.length_squared() + radius * radius - 2.0 * radius * self.along).max(Vec4::ZERO);
        let softened = squared + softening_squared;
        0.25 * self.mass * ((radius - self.along) / softened / softened.sqrt()).element_sum()
    }
}

fn sources(survey: &Survey, member: usize) -> Vec<Source> {
    let (centre, upright) = (&survey.found[member].centre, survey.upright(member));
    let in_bulge = survey.found[member].bodies.iter().filter(|body| body.life.is_in_bulge()).count();
    let is_round = 2 * in_bulge > super::tracers(&survey.found[member].bodies).count();
    let all = survey.found.iter().flat_map(|found| &found.bodies);
    let source = |(id, body): (u32, &super::Body)| {
        let (life, place) = (body.life, (upright * (body.position - centre.position)).as_vec3());
        let velocity = (upright * (body.velocity - centre.velocity)).as_vec3();
        let points = Vec2::from_angle(FRAC_PI_2 * lot(id) as f32) * place.truncate().length();
        let part = if life.is_in_bulge() { 1 } else { 2 * usize::from(life.kind() == Kind::Dark) };
        let is_measured = life.member() as usize == member && (part == 0 || part == 1 && is_round);
        let around = place.truncate().normalize_or_zero().perp_dot(velocity.truncate());
        Source {
            place,
            mass: body.mass as f32,
            along: Vec4::new(points.x, points.y, -points.x, -points.y),
            part,
            around: is_measured.then_some((around, life.kind() == Kind::Gas)),
        }
    };
    (0..).zip(all).map(source).collect()
}

/// For each unit of G. The halo's centre is seen from the ring's.
fn inward_halo_pull(halo: &DarkSphere, radius: f64) -> f64 {
    let pull = |point: u32| {
        let outward = DVec2::from_angle(TAU * f64::from(point) / f64::from(POINTS)).extend(0.0);
        let offset = radius * outward - halo.centre;
        halo.mass_within(offset.length()) * offset.dot(outward) / offset.length().powi(3)
    };
    (0..POINTS).map(pull).sum::<f64>() / f64::from(POINTS)
}

pub(super) fn rings(survey: &Survey, member: usize) -> impl Iterator<Item = Ring> {
    let (sources, width) = (sources(survey, member), survey.ring_width(member) as f32);
    let (centre, upright) = (survey.found[member].centre.position, survey.upright(member));
    let softening_squared = (survey.softening as f32).max(0.1 * width).powi(2);
    (1..=RINGS).map(move |index| {
        let (radius, mut pulls, mut sums) = (width * index as f32, [0.0; 3], [Vec2::ZERO; 2]);
        for source in &sources {
            pulls[source.part] += source.inward_pull(radius, softening_squared);
            if let Some((around, is_gas)) = source.around
                && (source.place.truncate().length() - radius).abs() < 0.5 * width
            {
                sums[usize::from(is_gas)] += Vec2::new(around, 1.0);
            }
        }
        for halo in survey.found.iter().filter_map(|found| found.halo) {
            let halo = DarkSphere { centre: upright * (halo.centre - centre), ..halo };
            pulls[2] += inward_halo_pull(&halo, radius.into()) as f32;
        }
        let [disc, bulge, dark] = pulls.map(|pull| pull * survey.big_g as f32 * radius);
        Ring { radius, disc, bulge, dark, gas: sums[1], stars: sums[0] }
    })
}
