//! The three liquids and the three inks.

use glam::Vec3;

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
