//! The three liquids, and the inks that dye them.

use glam::{Vec3, vec3};

use crate::settings::quoted;

crate::choices! {
    pub enum Substance {
        Water = ("water", "Water"),
        Oil = ("oil", "Oil"),
        Syrup = ("syrup", "Syrup"),
    }
}

crate::choices! {
    pub enum Ink {
        Rose = ("rose", "Rose"),
        Gold = ("gold", "Gold"),
        Mint = ("mint", "Mint"),
    }
}

pub const WATER: u32 = 0;
pub const OIL: u32 = 1;
pub const SYRUP: u32 = 2;

/// kg/m³.
pub const DENSITIES: Vec3 = Vec3::new(1000.0, 850.0, 1400.0);
/// Dynamic, in Pa·s.
pub const VISCOSITIES: Vec3 = Vec3::new(0.001, 0.1, 20.0);
/// m/s².
pub const GRAVITY: f32 = 9.81;

/// Of each liquid, and of each ink. Linear.
pub const COLOURS: [Vec3; 3] = [vec3(0.03, 0.42, 0.85), vec3(0.95, 0.66, 0.06), vec3(0.62, 0.13, 0.02)];
pub const INKS: [Vec3; 3] = [vec3(1.0, 0.07, 0.36), vec3(1.0, 0.72, 0.1), vec3(0.06, 0.95, 0.5)];

/// The dye that gives a liquid the colour whose logarithm is `ink`. Dyes mix as filters do, by multiplying, so
/// a particle holds the logarithm of its colour over its liquid's own.
pub fn dye_for(ink: Vec3, liquid: u32) -> Vec3 {
    ink - COLOURS[liquid as usize].ln()
}

/// Red, green and blue from six hexadecimal digits, with or without a `#`. No text is no colour.
pub fn parse_colour(text: &str) -> Result<Option<[u8; 3]>, String> {
    let digits = text.trim().trim_start_matches('#');
    let number = digits.chars().try_fold(0u32, |number, digit| Some(number << 4 | digit.to_digit(16)?));
    match (digits.len(), number.map(u32::to_be_bytes)) {
        (0, _) => Ok(None),
        (6, Some([_, colour @ ..])) => Ok(Some(colour)),
        _ => Err(format!("{} is not a colour of six hexadecimal digits, such as ff8800", quoted(text))),
    }
}

/// The logarithm of a colour in sRGB. Black is made a little lighter, to have one.
pub fn ink_of(colour: [u8; 3]) -> Vec3 {
    2.2 * Vec3::from(colour.map(|byte| f32::from(byte.max(20)) / 255.0)).ln()
}
