//! One member of a scenario, and the text that lists them: `v:1,disc,dwarf,mass:5e9,x:40,vy:150`.
//! Units are kpc, km/s, solar masses and degrees. docs/composing.md describes the format.

use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

use crate::settings::number::{float, significant};
use crate::settings::{Range, quoted};

pub const MOST_MEMBERS: usize = 8;
const VERSION: &str = "v:1";

crate::choices! {
    #[derive(Serialize, Deserialize)]
    pub enum Kind {
        Disc = ("disc", "Disc"),
        Elliptical = ("elliptical", "Elliptical"),
        Dwarf = ("dwarf", "Dwarf"),
        Cluster = ("cluster", "Star cluster"),
        BlackHole = ("black-hole", "Black hole"),
        /// Uniform and at rest, so it is the one kind that is not in equilibrium.
        ColdBall = ("cold-ball", "Cold ball"),
    }
}

impl Kind {
    pub fn label(self) -> &'static str {
        Self::CHOICES[self as usize].1
    }

    pub fn is_galaxy(self) -> bool {
        matches!(self, Kind::Disc | Kind::Elliptical | Kind::Dwarf)
    }

    /// Its usual mass and size.
    fn usual(self) -> [f64; 2] {
        [[6e10, 3.0], [1e11, 4.0], [3e9, 1.5], [5e8, 0.5], [3e9, 1.0], [5e10, 2.0]][self as usize]
    }

    /// The size that keeps its usual surface density.
    pub fn size_for(self, mass: f64) -> f64 {
        let [usual_mass, usual_size] = self.usual();
        usual_size * (mass / usual_mass).sqrt()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub kind: Kind,
    /// Of its stars and gas.
    pub mass: f64,
    /// A disc's scale length, a cold ball's radius, or else the radius that holds half of the mass.
    pub size: f64,
    /// A share of a disc, or of a round member's whole mass.
    pub gas: f64,
    /// Its dark matter for its mass, as a multiple of what the settings give the preset's main galaxy.
    pub halo: f64,
    pub tilt: f64,
    /// The direction of the line about which it is tilted, from the x axis.
    pub node: f64,
    pub position: DVec3,
    pub velocity: DVec3,
}

const PLACE: Range = Range::linear(-100.0, 100.0).limit(-500.0, 500.0);
const SPEED: Range = Range::linear(-500.0, 500.0).limit(-3000.0, 3000.0);

/// The key and the range of each of [`Member::figures`].
pub const FIELDS: [(&str, Range); 12] = [
    ("mass", Range::log(1e7, 1e12).limit(1e4, 1e12)),
    ("size", Range::log(0.1, 20.0).limit(0.1, 20.0)),
    ("gas", Range::linear(0.0, 1.0)),
    ("halo", Range::linear(0.0, 3.0).limit(0.0, 10.0)),
    ("tilt", Range::linear(0.0, 180.0)),
    ("node", Range::linear(0.0, 360.0).limit(-360.0, 360.0)),
    ("x", PLACE),
    ("y", PLACE),
    ("z", PLACE),
    ("vx", SPEED),
    ("vy", SPEED),
    ("vz", SPEED),
];

impl Member {
    /// At rest at the origin. A disc gets `disc_gas`.
    pub fn usual(kind: Kind, disc_gas: f64) -> Self {
        let [mass, size] = kind.usual();
        Self {
            kind,
            mass,
            size,
            gas: if kind == Kind::Disc { disc_gas } else { 0.0 },
            halo: kind.is_galaxy().into(),
            tilt: 0.0,
            node: 0.0,
            position: DVec3::ZERO,
            velocity: DVec3::ZERO,
        }
    }

    pub fn figures(&self) -> [f64; 12] {
        let Self { mass, size, gas, halo, tilt, node, position: at, velocity: moving, .. } = *self;
        [mass, size, gas, halo, tilt, node, at.x, at.y, at.z, moving.x, moving.y, moving.z]
    }

    /// Each is held within its limits.
    pub fn with_figures(self, mut figures: [f64; 12]) -> Self {
        for (figure, (_, range)) in figures.iter_mut().zip(&FIELDS) {
            *figure = figure.max(range.limit[0]).min(range.limit[1]);
        }
        let [mass, size, gas, halo, tilt, node, x, y, z, vx, vy, vz] = figures;
        let gas = if self.kind.is_galaxy() { gas } else { 0.0 };
        let (position, velocity) = (DVec3::new(x, y, z), DVec3::new(vx, vy, vz));
        Self { kind: self.kind, mass, size, gas, halo, tilt, node, position, velocity }
    }

    pub fn attitude(&self) -> DQuat {
        let line = DQuat::from_rotation_z(self.node.to_radians()) * DVec3::X;
        DQuat::from_axis_angle(line, self.tilt.to_radians())
    }

    /// As in "Dwarf 3", for the member at `index`.
    pub fn name(&self, index: usize) -> String {
        format!("{} {}", self.kind.label(), index + 1)
    }
}

/// Each kind starts a member, and each `key:value` changes the last one. A disc that names no gas gets `disc_gas`.
pub fn parse(text: &str, disc_gas: f64) -> Result<Vec<Member>, String> {
    let mut members: Vec<Member> = Vec::new();
    let mut has_size = false;
    let plain = text.to_ascii_lowercase().replace(' ', "");
    for word in plain.split([',', ';']).filter(|word| !word.is_empty() && *word != VERSION) {
        let refuse = |cause: &str| Err(format!("{} {cause}", quoted(word)));
        if let Some(kind) = Kind::ALL.iter().find(|kind| kind.key() == word) {
            if members.len() == MOST_MEMBERS {
                return refuse("is past the limit of 8 members");
            }
            members.push(Member::usual(*kind, disc_gas));
            has_size = false;
            continue;
        }
        let (key, value) = word.split_once(':').unwrap_or_default();
        let field = FIELDS.iter().position(|(own, _)| *own == key);
        let (Some(field), Some(member), Some(value)) = (field, members.last_mut(), float(value)) else {
            return refuse(match key {
                "v" => "is not a version that this Freefall knows",
                _ => "is neither a kind of member nor one's figure, as in disc,dwarf,mass:2.5e9,x:40",
            });
        };
        let [low, high] = FIELDS[field].1.limit;
        if !(low..=high).contains(&value) {
            return refuse(&format!("is outside the limits, {low} to {high}"));
        }
        let mut figures = member.figures();
        figures[field] = value;
        has_size |= key == "size";
        if !has_size {
            figures[1] = member.kind.size_for(figures[0]);
        }
        *member = member.with_figures(figures);
    }
    Ok(members)
}

/// To five digits, and without what [`parse`] would assume.
pub fn write(members: &[Member], disc_gas: f64) -> String {
    let mut text = String::from(VERSION);
    for member in members {
        text += &format!(",{}", member.kind.key());
        let usual =
            Member { size: member.kind.size_for(member.mass), ..Member::usual(member.kind, disc_gas) };
        for (field, (key, _)) in FIELDS.iter().enumerate() {
            let [own, assumed] = [member, &usual].map(|member| significant(member.figures()[field], 5));
            if own != assumed {
                text += &format!(",{key}:{own}");
            }
        }
    }
    text
}
