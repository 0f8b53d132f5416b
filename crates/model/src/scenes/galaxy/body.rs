//! One body, and what is known of it besides its motion.

use glam::{DVec3, Vec4};

use crate::shared_struct;

const IN_BULGE: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Star,
    Gas,
    Dark,
}

impl Kind {
    pub const ALL: [Kind; 3] = [Kind::Star, Kind::Gas, Kind::Dark];

    pub fn name(self) -> &'static str {
        ["star", "gas", "dark"][self as usize]
    }
}

shared_struct! {
    /// See shaders/galaxy/life.wgsl.
    pub struct Life {
        pub tags: u32,
        pub since: f32,
        pub star_mass: f32,
        pub density: f32,
    }
}

impl Life {
    /// `age` is in Myr, and `star_mass` in solar masses.
    pub fn new(kind: Kind, galaxy: u32, age: f64, star_mass: f64) -> Self {
        Self {
            tags: kind as u32 | galaxy << 3,
            since: -age as f32,
            star_mass: star_mass as f32,
            density: 0.0,
        }
    }

    /// For a body of which only the motion is known.
    pub fn plain(kind: Kind, galaxy: u32) -> Self {
        Self::new(kind, galaxy, 9000.0, 0.6)
    }

    pub fn in_bulge(self) -> Self {
        Self { tags: self.tags | IN_BULGE, ..self }
    }

    pub fn is_in_bulge(self) -> bool {
        self.tags & IN_BULGE != 0
    }

    pub fn black_hole(galaxy: u32) -> Self {
        Self::plain(Kind::Dark, galaxy).in_bulge()
    }

    pub fn is_black_hole(self) -> bool {
        self.kind() == Kind::Dark && self.is_in_bulge()
    }

    /// The index of the one that it started in.
    pub fn member(self) -> u32 {
        self.tags >> 3
    }

    /// What it becomes at `now` Myr, by a star's birth or death. Gas belongs to no bulge.
    pub fn turned_into(self, kind: Kind, now: f32) -> Self {
        Self { tags: self.tags & !(IN_BULGE | 3) | kind as u32, since: now, ..self }
    }

    /// Whether its tags name a kind at all.
    pub fn has_kind(self) -> bool {
        (self.tags as usize & 3) < Kind::ALL.len()
    }

    pub fn kind(self) -> Kind {
        Kind::ALL[self.tags as usize & 3]
    }
}

/// In doubles. Each engine rounds it to its own precision.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    pub mass: f64,
    pub position: DVec3,
    pub velocity: DVec3,
    pub life: Life,
}

impl Body {
    /// `position.w` is the mass.
    pub fn unpack(position: Vec4, velocity: Vec4, life: Life) -> Self {
        let [place, velocity] = [position, velocity].map(|vector| vector.truncate().as_dvec3());
        Self { mass: position.w.into(), position: place, velocity, life }
    }

    /// The mass, position and velocity in single precision.
    pub fn singles(&self) -> [f32; 7] {
        let (place, velocity) = (self.position, self.velocity);
        [self.mass, place.x, place.y, place.z, velocity.x, velocity.y, velocity.z].map(|value| value as f32)
    }
}
