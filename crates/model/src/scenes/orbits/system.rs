//! Bodies at one moment.

use glam::DVec3;

use crate::settings::number::grouped;

/// With these, one step of the integrator takes about as long as a frame.
pub const MOST_BODIES: usize = 2000;
pub const MOST_WITH_MASS: usize = 200;
/// Of any figure, so that no product of them overflows.
const LARGEST: f64 = 1e30;
const LONGEST_NAME: usize = 40;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Body {
    /// It lasts as long as the body, and rises along a system's list.
    pub id: u32,
    pub name: String,
    pub mass: f64,
    pub radius: f64,
    pub position: DVec3,
    pub velocity: DVec3,
}

impl Body {
    /// The earlier of two equals counts as the heavier.
    pub fn outweighs(&self, other: &Self) -> bool {
        self.mass > other.mass || (self.mass == other.mass && self.id < other.id)
    }
}

/// A centre of mass.
#[derive(Clone, Copy, Default)]
pub struct Centre {
    pub mass: f64,
    pub position: DVec3,
    pub velocity: DVec3,
}

impl Centre {
    pub fn of<'a>(bodies: impl IntoIterator<Item = &'a Body>) -> Self {
        let mut centre = Self::default();
        for body in bodies.into_iter().filter(|body| body.mass > 0.0) {
            centre.mass += body.mass;
            let share = body.mass / centre.mass;
            centre.position += (body.position - centre.position) * share;
            centre.velocity += (body.velocity - centre.velocity) * share;
        }
        centre
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct System {
    pub time: f64,
    pub bodies: Vec<Body>,
}

pub fn check_counts(bodies: usize, with_mass: usize) -> Result<(), String> {
    if bodies <= MOST_BODIES && with_mass <= MOST_WITH_MASS {
        return Ok(());
    }
    let [bodies, with_mass, most] = [bodies, with_mass, MOST_BODIES].map(|count| grouped(count as u64));
    Err(format!(
        "it has {bodies} bodies, {with_mass} with mass, and Orbits takes {most}, {MOST_WITH_MASS} with mass"
    ))
}

/// On one line, short, and with no quotes for a table to trip on.
pub fn clean_name(text: &str) -> String {
    let letters = text.trim().chars().filter(|letter| !letter.is_control() && *letter != '"');
    letters.take(LONGEST_NAME).collect::<String>().trim().into()
}

impl System {
    pub fn index_of(&self, id: u32) -> Option<usize> {
        self.bodies.binary_search_by_key(&id, |body| body.id).ok()
    }

    pub fn body(&self, id: u32) -> Option<&Body> {
        Some(&self.bodies[self.index_of(id)?])
    }

    pub fn named(&self, name: &str) -> Option<&Body> {
        self.bodies.iter().find(|body| body.name.eq_ignore_ascii_case(name))
    }

    pub fn with_mass(&self) -> impl Iterator<Item = &Body> {
        self.bodies.iter().filter(|body| body.mass > 0.0)
    }

    pub fn heaviest(&self) -> Option<&Body> {
        self.with_mass().reduce(|best, next| if next.outweighs(best) { next } else { best })
    }

    /// Gives it an id, which is returned.
    pub fn push(&mut self, body: Body) -> u32 {
        let id = self.bodies.last().map_or(0, |last| last.id + 1);
        self.bodies.push(Body { id, ..body });
        id
    }

    /// The heavier takes the other's mass, momentum and volume. Returns the ids of the one that stays and the one that goes.
    pub fn merge(&mut self, [a, b]: [usize; 2]) -> [u32; 2] {
        let [kept, lost] = if self.bodies[a].outweighs(&self.bodies[b]) { [a, b] } else { [b, a] };
        let pair = [&self.bodies[kept], &self.bodies[lost]];
        let (Centre { mass, position, velocity }, ids) = (Centre::of(pair), pair.map(|body| body.id));
        let radius = (pair[0].radius.powi(3) + pair[1].radius.powi(3)).cbrt();
        self.bodies[kept] = Body { mass, position, velocity, radius, ..pair[0].clone() };
        self.bodies.remove(lost);
        ids
    }

    /// The sum of mass / distance² towards each other body.
    pub fn field_at(&self, body: &Body) -> DVec3 {
        let offsets = self.with_mass().map(|other| (other.mass, other.position - body.position));
        offsets
            .filter(|(_, offset)| *offset != DVec3::ZERO)
            .map(|(mass, offset)| offset * mass / offset.length().powi(3))
            .sum()
    }

    /// Kinetic and potential, by Newton.
    pub fn energies(&self, big_g: f64) -> [f64; 2] {
        let (bodies, mut energies) = (self.with_mass().collect::<Vec<_>>(), [0.0; 2]);
        for (index, body) in bodies.iter().enumerate() {
            energies[0] += 0.5 * body.mass * body.velocity.length_squared();
            for other in bodies[..index].iter().filter(|other| other.position != body.position) {
                energies[1] -= big_g * body.mass * other.mass / body.position.distance(other.position);
            }
        }
        energies
    }

    pub fn check(&self) -> Result<(), String> {
        check_counts(self.bodies.len(), self.with_mass().count())?;
        let is_sound = |body: &Body| {
            let sizes =
                [body.mass, body.radius, body.position.length(), body.velocity.length(), self.time.abs()];
            sizes.iter().all(|size| (0.0..LARGEST).contains(size))
        };
        let cause = "a mass or a radius is negative, or a figure is past the limit of 1e30";
        if self.bodies.iter().all(is_sound) { Ok(()) } else { Err(cause.into()) }
    }
}
