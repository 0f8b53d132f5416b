//! Changes that a user makes to a system.

use glam::{DMat3, DVec3};

use super::field::Field;
use super::layout::mass_of_sun;
use super::primary::{Orbit, Primary};
use super::solar_system::member;
use super::system::{Body, Centre, System, clean_name};
use super::units::Units;

crate::choices! {
    /// What can be added.
    pub enum Kind {
        Star = ("star", "Star"),
        Giant = ("giant", "Giant"),
        Planet = ("planet", "Planet"),
        Moon = ("moon", "Moon"),
        Probe = ("probe", "Probe"),
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Without a velocity, it goes into a circular orbit.
    Add {
        kind: Kind,
        position: DVec3,
        velocity: Option<DVec3>,
    },
    Remove(u32),
    Move {
        id: u32,
        position: DVec3,
        velocity: DVec3,
    },
    Circularise(u32),
    Set(u32, Field, f64),
    Rename(u32, String),
}

/// A system as it is being changed.
struct Draft {
    system: System,
    units: Units,
    plane: DMat3,
}

impl Edit {
    /// Gives the changed system, and the id of the body concerned.
    pub fn apply(&self, system: &System, units: Units, plane: DMat3) -> Result<(System, u32), String> {
        let mut draft = Draft { system: system.clone(), units, plane };
        let id = match *self {
            Self::Add { kind, position, velocity } => draft.add(kind, position, velocity),
            Self::Remove(id)
            | Self::Move { id, .. }
            | Self::Circularise(id)
            | Self::Set(id, ..)
            | Self::Rename(id, _) => id,
        };
        let index = draft.system.index_of(id).ok_or("that body has merged with another")?;
        match *self {
            Self::Add { velocity: None, .. } => _ = draft.circularise(index, Some(plane.z_axis)),
            Self::Add { .. } => {}
            Self::Remove(_) => _ = draft.system.bodies.remove(index),
            Self::Move { position, velocity, .. } => draft.carry(index, position, velocity),
            Self::Circularise(_) => draft.circularise(index, None)?,
            Self::Set(_, field, value) => draft.set(index, field, value)?,
            Self::Rename(_, ref name) => draft.rename(index, clean_name(name))?,
        }
        draft.system.check().map(|()| (draft.system, id))
    }
}

impl Draft {
    fn add(&mut self, kind: Kind, position: DVec3, velocity: Option<DVec3>) -> u32 {
        let model = member(["Sun", "Jupiter", "Earth", "Moon", "Halley"][kind as usize]);
        let label = Kind::CHOICES[kind as usize].1;
        let mut names = (1..).map(|number| format!("{label} {number}"));
        let body = Body {
            name: names.find(|name| self.system.named(name).is_none()).unwrap_or_default(),
            mass: model.mass * mass_of_sun(&self.system, self.units),
            radius: if kind == Kind::Probe || self.units == Units::NBody { 0.0 } else { model.radius },
            position,
            velocity: velocity.unwrap_or_default(),
            id: 0,
        };
        let id = self.system.push(body);
        // It can only be caught by a neighbour that it keeps pace with.
        let tide = |other: &Body| other.mass / other.position.distance(position).powi(3);
        let others = self.system.with_mass().filter(|other| other.id != id && velocity.is_none());
        if let Some(pace) = others.max_by(|a, b| tide(a).total_cmp(&tide(b))).map(|nearest| nearest.velocity)
        {
            self.system.bodies.last_mut().expect("it was added").velocity = pace;
        }
        id
    }

    fn orbit(&self, index: usize) -> Result<Orbit, &'static str> {
        Orbit::of(&self.system, &self.system.bodies[index], self.units.big_g())
            .ok_or("it has nothing to go round")
    }

    /// A planet takes its moons along.
    fn carry(&mut self, index: usize, position: DVec3, velocity: DVec3) {
        let (system, big_g) = (&self.system, self.units.big_g());
        let body = system.bodies[index].clone();
        let is_central = system.heaviest().is_some_and(|heaviest| heaviest.id == body.id);
        let is_moon = |other: &Body| {
            let primary = Primary::of(system, other, big_g)
                .filter(|own| *own == Primary { id: body.id, companion: None });
            primary.is_some_and(|own| own.orbit(system, other, big_g).period().is_some())
        };
        let moons: Vec<_> = system
            .bodies
            .iter()
            .map(|other| !is_central && body.outweighs(other) && is_moon(other))
            .collect();
        for (moon, _) in self.system.bodies.iter_mut().zip(moons).filter(|(_, is_moon)| *is_moon) {
            moon.position += position - body.position;
            moon.velocity += velocity - body.velocity;
        }
        self.system.bodies[index] = Body { position, velocity, ..body };
    }

    /// About `axis`, or else in the plane of its present orbit.
    fn circularise(&mut self, index: usize, axis: Option<DVec3>) -> Result<(), &'static str> {
        let (orbit, before) = (self.orbit(index)?, Centre::of(&self.system.bodies));
        let own_axis = orbit.elements(self.plane).map(|_| orbit.offset.cross(orbit.velocity).normalize());
        let velocity =
            orbit.centre.velocity + orbit.circular_velocity(axis.or(own_axis).unwrap_or(self.plane.z_axis));
        self.carry(index, self.system.bodies[index].position, velocity);
        // A second star would otherwise carry the whole system off the screen.
        if self.system.bodies[index].mass > 0.01 * before.mass {
            let drift = Centre::of(&self.system.bodies).velocity;
            self.system.bodies.iter_mut().for_each(|body| body.velocity -= drift);
        }
        Ok(())
    }

    fn set(&mut self, index: usize, field: Field, value: f64) -> Result<(), &'static str> {
        let Body { mut position, mut velocity, .. } = self.system.bodies[index];
        match field {
            Field::Mass | Field::Radius if value < 0.0 => return Err("it cannot be negative"),
            Field::Mass => self.system.bodies[index].mass = value,
            Field::Radius => self.system.bodies[index].radius = value,
            Field::Position(axis) => position[axis] = value,
            Field::Velocity(axis) => velocity[axis] = value,
            _ => {
                let orbit = self.orbit(index)?;
                let circle = Orbit { velocity: orbit.circular_velocity(self.plane.z_axis), ..orbit };
                let mut elements =
                    orbit.elements(self.plane).or(circle.elements(self.plane)).ok_or("it has no orbit")?;
                field.set_element(&mut elements, value)?;
                let [offset, relative] =
                    elements.motion(orbit.gm).ok_or("an open orbit never reaches that angle")?;
                (position, velocity) = (
                    orbit.centre.position + self.plane * offset,
                    orbit.centre.velocity + self.plane * relative,
                );
            }
        }
        self.carry(index, position, velocity);
        Ok(())
    }

    fn rename(&mut self, index: usize, name: String) -> Result<(), &'static str> {
        if name.is_empty()
            || self.system.named(&name).is_some_and(|other| other.id != self.system.bodies[index].id)
        {
            return Err("it needs a name of its own");
        }
        self.system.bodies[index].name = name;
        Ok(())
    }
}

/// Where a body goes that is added without pointing: around `centre`, beyond whatever goes round that already.
pub fn free_place(system: &System, centre: Option<&Body>, usual_radius: f64, plane: DMat3) -> DVec3 {
    let Some(centre) = centre.or(system.heaviest()) else { return DVec3::ZERO };
    let distances = system.bodies.iter().map(|body| body.position.distance(centre.position));
    let outermost = distances.filter(|distance| *distance < 3.0 * usual_radius).fold(0.0, f64::max);
    centre.position + plane.x_axis * (1.5 * outermost).max(0.6 * usual_radius).max(3.0 * centre.radius)
}
