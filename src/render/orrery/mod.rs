//! Stars, planets and their orbits as they lie on the screen, and three ways to paint them.

#[cfg(target_arch = "wasm32")]
pub mod gl;
pub mod gpu;
pub mod software;

use freefall_model::appearance::Appearance;
use freefall_model::shared_struct;
use glam::{Vec2, Vec3, Vec4};

shared_struct! {
    /// See shaders/orrery/sheet.wgsl.
    pub struct Sheet {
        pub size: Vec2,
        pub density: f32,
        _padding: f32,
    }
}

impl Sheet {
    /// `size` is in the target's pixels.
    pub fn new(size: Vec2, density: f32) -> Self {
        Self { size: size / density, density, _padding: 0.0 }
    }
}

/// After the surfaces, in the order of shaders/orrery/globes.wgsl.
pub const STAR: f32 = 3.0;
pub const REMNANT: f32 = 4.0;
pub const RETICLE: f32 = 5.0;

/// One instance for shaders/orrery/globes.wgsl. Directions are in the camera's axes.
#[repr(C)]
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Globe {
    pub pixel: Vec2,
    pub radius: f32,
    pub look: f32,
    pub towards_star: Vec3,
    pub pattern: f32,
    pub axis: Vec3,
    pub spin: f32,
    pub dark: Vec3,
    pub rings: f32,
    pub pale: Vec3,
    pub opacity: f32,
}

/// One instance for shaders/orrery/bands.wgsl: a piece of a line or of a zone.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Band {
    pub corners: [Vec2; 4],
    pub colour: Vec4,
}

#[derive(Default)]
pub struct Model {
    pub bands: Vec<Band>,
    /// From the farthest to the nearest.
    pub globes: Vec<Globe>,
    depths: Vec<f64>,
}

impl Globe {
    pub fn dressed(self, appearance: &Appearance) -> Self {
        let [dark, pale] = appearance.colours.map(colour);
        Self {
            look: f32::from(appearance.surface as u8),
            dark,
            pale,
            rings: f32::from(appearance.has_rings),
            ..self
        }
    }
}

impl Model {
    pub fn is_empty(&self) -> bool {
        self.globes.is_empty() && self.bands.is_empty()
    }

    /// With its depth.
    pub fn add_globe(&mut self, (depth, globe): (f64, Globe)) {
        let place = self.depths.partition_point(|farther| *farther > depth);
        self.depths.insert(place, depth);
        self.globes.insert(place, globe);
    }
}

pub fn smoothstep(from: f64, to: f64, value: f64) -> f64 {
    let along = ((value - from) / (to - from)).clamp(0.0, 1.0);
    along * along * (3.0 - 2.0 * along)
}

/// From 0xrrggbb.
pub fn colour(hex: u32) -> Vec3 {
    Vec3::from([16, 8, 0].map(|shift| f32::from((hex >> shift) as u8) / 255.0))
}

/// Kelvin.
pub fn star_colour(temperature: f64) -> Vec3 {
    let warmer = colour(0xff7a3c).lerp(colour(0xffe2a8), smoothstep(2500.0, 6000.0, temperature) as f32);
    warmer.lerp(colour(0x9cbcff), smoothstep(5500.0, 12_000.0, temperature) as f32)
}
