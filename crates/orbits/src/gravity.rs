//! The forces, the energy, and how quickly the closest pairs change.

use glam::DVec3;

use crate::sum::Sum;
use crate::{Event, Laws};

/// Past this share of c² in v² + GM/r, the terms that are left out would matter.
const MOST_RELATIVISTIC: f64 = 0.05;

/// A body at one moment. Its place is in two parts, so that a close pair far from the origin keeps every digit of its gap.
#[derive(Clone, Copy, Default)]
pub struct Point {
    pub base: DVec3,
    pub shift: DVec3,
    pub velocity: DVec3,
    pub gm: f64,
    pub radius: f64,
}

impl Point {
    fn offset_to(&self, other: &Self) -> DVec3 {
        (other.base - self.base) + (other.shift - self.shift)
    }

    /// For each unit of its GM. The site is built for size, and a call here would cost it a third more time.
    #[inline(always)]
    fn field_of(&self, source: &Self) -> DVec3 {
        let offset = self.offset_to(source);
        let squared = offset.length_squared();
        offset * (squared * squared.sqrt()).recip()
    }
}

#[derive(Clone)]
pub struct Gravity {
    pub laws: Laws,
    /// Heaviest first.
    pub points: Vec<Point>,
    /// How many have mass.
    sources: usize,
    /// Points that come this close have met.
    pub least_gap: f64,
}

pub struct Survey {
    /// The least time in which a pair's gap changes by about its own size.
    pub timescale: f64,
    /// Pairs that may touch within a fraction of that.
    pub near: Vec<[usize; 2]>,
}

impl Gravity {
    pub fn new(laws: Laws, points: Vec<Point>) -> Self {
        Self { laws, sources: points.iter().filter(|point| point.gm > 0.0).count(), points, least_gap: 0.0 }
    }

    /// Every pair in which there is any pull.
    fn pairs(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let (count, sources) = (self.points.len(), self.sources);
        (0..count).flat_map(move |lighter| (0..lighter.min(sources)).map(move |heavier| [heavier, lighter]))
    }

    pub fn closest_gap(&self) -> f64 {
        self.pairs().map(|[a, b]| self.points[a].offset_to(&self.points[b]).length()).fold(f64::MAX, f64::min)
    }

    pub fn accelerate(&self, accelerations: &mut [DVec3]) {
        let (sources, massless) = self.points.split_at(self.sources);
        for (index, point) in sources.iter().enumerate() {
            let mut pull = DVec3::ZERO;
            for (source, reaction) in sources[..index].iter().zip(&mut accelerations[..index]) {
                let field = point.field_of(source);
                pull += field * source.gm;
                *reaction -= field * point.gm;
            }
            accelerations[index] = pull;
        }
        for (point, acceleration) in massless.iter().zip(&mut accelerations[self.sources..]) {
            *acceleration = sources.iter().map(|source| point.field_of(source) * source.gm).sum();
        }
        if let Some((sun, light_speed)) = self.relativistic_source() {
            let (strength, mut recoil) = (sun.gm / (light_speed * light_speed), DVec3::ZERO);
            for (point, acceleration) in self.points.iter().zip(accelerations.iter_mut()).skip(1) {
                // Schwarzschild's field in harmonic coordinates, as in the IERS Conventions.
                let (offset, velocity) = (sun.offset_to(point), point.velocity - sun.velocity);
                let inverse = offset.length().recip();
                let radial = 4.0 * sun.gm * inverse - velocity.length_squared();
                let term = (offset * radial + velocity * (4.0 * offset.dot(velocity)))
                    * (strength * inverse * inverse * inverse);
                *acceleration += term;
                recoil += term * point.gm;
            }
            accelerations[0] -= recoil / sun.gm;
        }
    }

    fn relativistic_source(&self) -> Option<(&Point, f64)> {
        self.points.first().filter(|sun| sun.gm > 0.0).zip(self.laws.light_speed)
    }

    /// Times G. The post-Newtonian part is that of light bodies about a heavy one.
    pub fn energy(&self) -> f64 {
        let (mut energy, sources) = (Sum::new(0.0), &self.points[..self.sources]);
        for (index, point) in sources.iter().enumerate() {
            energy.add(0.5 * point.gm * point.velocity.length_squared());
            for heavier in &sources[..index] {
                energy.add(-point.gm * heavier.gm / point.offset_to(heavier).length().max(self.least_gap));
            }
        }
        if let Some((sun, light_speed)) = self.relativistic_source() {
            for point in &sources[1..] {
                let depth = sun.gm / sun.offset_to(point).length().max(self.least_gap);
                let squared = point.velocity.distance_squared(sun.velocity);
                let term = 0.375 * squared * squared + 1.5 * depth * squared + 0.5 * depth * depth;
                energy.add(point.gm * term / (light_speed * light_speed));
            }
        }
        energy.rounded
    }

    /// The gap at which a pair touches.
    pub fn reach(&self, [a, b]: [usize; 2]) -> f64 {
        let radii = if self.laws.has_contacts { self.points[a].radius + self.points[b].radius } else { 0.0 };
        radii.max(self.least_gap)
    }

    pub fn survey(&self) -> Result<Survey, Event> {
        let (mut fastest, mut near) = (0.0f64, Vec::new());
        let most_squared = self.laws.light_speed.map_or(f64::MAX, |speed| MOST_RELATIVISTIC * speed * speed);
        for pair @ [a, b] in self.pairs() {
            let (heavier, lighter, reach) = (&self.points[a], &self.points[b], self.reach(pair));
            let (offset, velocity) = (heavier.offset_to(lighter), lighter.velocity - heavier.velocity);
            let gap = offset.length();
            if gap <= reach {
                return Err(Event::Contact(pair));
            } else if gap < 2.0 * reach {
                near.push(pair);
            }
            let inverse = gap.recip();
            let squared = velocity.length_squared() + (heavier.gm + lighter.gm) * inverse;
            if a == 0 && squared > most_squared {
                return Err(Event::Relativistic(pair));
            }
            // A fall is harder to follow than a circle, so radial speed counts twice.
            let radial = offset.dot(velocity) * inverse;
            fastest = fastest.max((squared + radial * radial) * inverse * inverse);
        }
        Ok(Survey { timescale: fastest.sqrt().recip(), near })
    }
}
