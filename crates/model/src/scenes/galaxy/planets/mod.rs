//! A star's planets. They are invented from the seed and the star's id, except for the Sun's.

pub mod orbit;

use glam::DQuat;

use self::orbit::Orbit;
use crate::appearance::{self, Appearance, GIANTS, ROCKS, Surface};
use crate::scenes::galaxy::models::random::BodyRng;
use crate::scenes::galaxy::stars::Star;

const SUNS_PER_EARTH: f64 = 3.003e-6;
const AU_PER_MEGAMETRE: f64 = 1.0 / 149_597.87;
/// Where the Sun's light would leave water liquid (Kopparapu et al. 2013), and where ice begins. au.
const HABITABLE: [f64; 2] = [0.95, 1.67];
const SNOW_LINE: f64 = 2.7;

#[derive(Clone, Debug, PartialEq)]
pub struct Planet {
    pub name: &'static str,
    pub orbit: Orbit,
    /// Earth radii.
    pub radius: f64,
    pub appearance: Appearance,
    /// Of its equator, which its moons and rings share.
    pub tilt: DQuat,
    pub moons: Vec<Orbit>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct System {
    pub star: Star,
    pub is_solar: bool,
    /// Of the planets' plane, in the galaxy.
    pub attitude: DQuat,
    /// Innermost first.
    pub planets: Vec<Planet>,
}

/// What a planet is made from. Masses are in Earths, and the moons' distances in 1,000 km.
struct Recipe<'a> {
    name: &'static str,
    elements: [f64; 6],
    mass: f64,
    radius: f64,
    appearance: Appearance,
    moons: &'a [f64],
}

impl Recipe<'_> {
    fn planet(&self, star: &Star) -> Planet {
        let mass = self.mass * SUNS_PER_EARTH;
        let moon =
            |distance: &f64| Orbit::new([distance * AU_PER_MEGAMETRE, 0.0, 0.0, *distance, 0.0, 0.0], mass);
        Planet {
            name: self.name,
            orbit: Orbit::new(self.elements, star.mass + mass),
            radius: self.radius,
            appearance: self.appearance,
            tilt: DQuat::from_rotation_x(-self.appearance.tilt.to_radians()),
            moons: self.moons.iter().map(moon).collect(),
        }
    }
}

const fn known(
    name: &'static str,
    elements: [f64; 6],
    [mass, radius]: [f64; 2],
    appearance: Appearance,
    moons: &'static [f64],
) -> Recipe<'static> {
    Recipe { name, elements, mass, radius, appearance, moons }
}

/// Elements at J2000, from JPL (Standish). Only the largest moons are listed.
#[rustfmt::skip]
const SOLAR: [Recipe; 8] = [
    known("Mercury", [0.387099, 0.205636, 7.005, 252.250, 77.458, 48.331], [0.055, 0.383], appearance::MERCURY, &[]),
    known("Venus", [0.723336, 0.006777, 3.395, 181.979, 131.602, 76.680], [0.815, 0.949], appearance::VENUS, &[]),
    known("Earth", [1.000003, 0.016711, 0.0, 100.465, 102.938, 0.0], [1.0, 1.0], appearance::EARTH, &[384.4]),
    known("Mars", [1.523710, 0.093394, 1.850, -4.553, -23.944, 49.560], [0.107, 0.532], appearance::MARS, &[]),
    known("Jupiter", [5.202887, 0.048386, 1.304, 34.396, 14.728, 100.474], [317.8, 11.2], appearance::JUPITER, &[421.7, 671.0, 1070.4, 1882.7]),
    known("Saturn", [9.536676, 0.053862, 2.486, 49.954, 92.599, 113.662], [95.2, 9.45], appearance::SATURN, &[527.1, 1221.9]),
    known("Uranus", [19.189165, 0.047257, 0.773, 313.238, 170.954, 74.017], [14.5, 4.01], appearance::URANUS, &[435.9, 583.5]),
    known("Neptune", [30.069923, 0.008590, 1.770, -55.120, 44.965, 131.784], [17.1, 3.88], appearance::NEPTUNE, &[354.8]),
];

impl System {
    /// The ecliptic leans 60° from the Milky Way's plane.
    pub fn solar() -> Self {
        let star = Star::of_mass(1.0);
        let planets = SOLAR.iter().map(|recipe| recipe.planet(&star)).collect();
        Self { star, is_solar: true, attitude: DQuat::from_rotation_x(60.2f64.to_radians()), planets }
    }

    pub fn generate(seed: u32, id: u32, star: Star) -> Self {
        // A stream apart from the one that placed the body.
        let rng = &mut BodyRng::new(seed, !id);
        let attitude =
            DQuat::from_rotation_z(rng.between(-0.3, 0.3)) * DQuat::from_rotation_x(rng.between(0.8, 1.2));
        let names = &["b", "c", "d", "e", "f", "g", "h", "i"][..rng.between(4.0, 9.0) as usize];
        let mut warmth_distance = rng.between(0.2, 0.33);
        let planet = |name: &&'static str| {
            warmth_distance *= rng.between(1.5, 2.0);
            invent(rng, name, &star, warmth_distance)
        };
        Self { star, is_solar: false, attitude, planets: names.iter().map(planet).collect() }
    }

    /// The distance at which the star is as bright as the Sun is from Earth. au.
    pub fn scale(&self) -> f64 {
        self.star.luminosity.sqrt()
    }

    pub fn habitable_zone(&self) -> [f64; 2] {
        HABITABLE.map(|edge| edge * self.scale())
    }

    /// The outermost orbit's size. au.
    pub fn reach(&self) -> f64 {
        self.planets.last().map_or(self.scale(), |planet| planet.orbit.semi_major_axis)
    }
}

/// `warmth_distance` is where the Sun would warm the planet as much as its own star does.
fn invent(rng: &mut BodyRng, name: &'static str, star: &Star, warmth_distance: f64) -> Planet {
    let (surface, radius, palette): (_, _, &[[u32; 2]]) = match warmth_distance {
        SNOW_LINE.. => (Surface::Bands, rng.between(3.5, 12.0), &GIANTS),
        distance if distance > HABITABLE[1] => {
            (Surface::Rock, rng.between(0.5, 1.4), &[[0x7f9ab8, 0xf0f6fa]])
        }
        distance if distance > HABITABLE[0] => {
            (Surface::Ocean, rng.between(0.8, 1.6), &[[0x14487c, 0x5c7f3a], [0x12566a, 0x9a7a48]])
        }
        _ => (Surface::Rock, rng.between(0.4, 1.5), &ROCKS),
    };
    let is_giant = surface == Surface::Bands;
    let mut moon_distance = rng.between(200.0, 300.0);
    let moon_count = rng.between(0.0, 2.5) as usize + if is_giant { 2 } else { 0 };
    let next_moon = |_| {
        moon_distance *= rng.between(1.4, 1.8);
        moon_distance
    };
    let moons: Vec<_> = (0..moon_count).map(next_moon).collect();
    let [longitude, pericentre, node] = [(); 3].map(|()| rng.between(0.0, 360.0));
    let recipe = Recipe {
        name,
        elements: [
            warmth_distance * star.luminosity.sqrt(),
            rng.between(0.0, 0.1),
            rng.between(0.0, 3.0),
            longitude,
            pericentre,
            node,
        ],
        mass: radius.powf(if is_giant { 2.2 } else { 3.6 }),
        radius,
        appearance: Appearance {
            tilt: rng.between(0.0, 35.0),
            surface,
            colours: palette[rng.between(0.0, palette.len() as f64) as usize],
            has_rings: is_giant && rng.uniform() < 0.5,
        },
        moons: &moons,
    };
    recipe.planet(star)
}
