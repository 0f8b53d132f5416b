//! Works out how one frame looks at the bodies.

use std::f64::consts::PI;

use freefall_model::scenes::galaxy::params;
use freefall_model::scenes::galaxy::params::{HaloKind, Picture};
use freefall_model::scenes::galaxy::run::Run;
use freefall_model::settings::Settings;
use freefall_model::shared_struct;
use glam::{UVec2, Vec2, Vec3};

use super::{View, grid_for};

/// Below this many bodies, each is shown for itself and none is smoothed into a glow.
const FEWEST_FOR_GLOW: f64 = 600.0;
/// More bodies than this in a cell, on average, would add nothing but waiting.
const MOST_PER_CELL: f64 = 1000.0;
/// Few bodies of gas are each sampled many times. This is the budget, as if all were gas.
const WISPS: u32 = 1 << 21;

pub const MOST_SPRITES: u32 = 1 << 16;

shared_struct! {
    /// See shaders/galaxy/view/look.wgsl.
    pub struct Look {
        pub right: Vec3,
        pub focal: f32,
        pub down: Vec3,
        pub distance: f32,
        pub forward: Vec3,
        pub rewind: f32,
        pub aim: Vec3,
        pub glide: f32,
        pub centre: Vec2,
        pub size: Vec2,
        pub grid: UVec2,
        pub followed: u32,
        pub followed_before: u32,
        pub density: f32,
        pub count: u32,
        pub stride: u32,
        pub wisps: u32,
        pub sprites: u32,
        pub colouring: u32,
        pub now: f32,
        pub extent: f32,
        pub spacing: f32,
        pub fast: f32,
        pub reference: f32,
        pub flux: f32,
        pub exposure: f32,
        pub diffuse: f32,
        pub dark: f32,
        pub flashes: f32,
        pub followed_light: f32,
        pub haloes: u32,
        pub halo_radius: f32,
        pub trail_head: u32,
    }
}

/// The settings that only change the picture.
#[derive(Clone, Copy)]
pub struct Style {
    pub is_plain: bool,
    colouring: u32,
    exposure: f32,
    dark: f32,
}

impl Style {
    pub fn of(settings: &Settings) -> Self {
        let halo_strength = if settings.get(params::HALO) == HaloKind::Live {
            1.0
        } else {
            (settings.get(params::HALO_SPEED) / 190.0).powi(2)
        };
        Self {
            is_plain: settings.get(params::PICTURE) == Picture::Plain,
            colouring: settings.get(params::COLOUR) as u32,
            exposure: settings.get(params::EXPOSURE) as f32,
            dark: (f64::from(settings.get(params::SHOW_HALO)) * halo_strength.min(3.0)) as f32,
        }
    }
}

/// The body that the camera's pose is measured from.
#[derive(Clone, Copy)]
pub struct Anchor {
    pub body: Option<u32>,
    pub before: Option<u32>,
    /// The share of the way from `before` that is left.
    pub glide: f32,
    /// How much of the body's own light the galaxy's picture shows.
    pub light: f32,
}

/// When a frame shows the bodies.
#[derive(Clone, Copy)]
pub struct Moment {
    /// Since the start of the run, with the fraction of one.
    pub steps: f64,
    /// That of the engine's bodies, in the scene's unit.
    pub time: f64,
    /// How long before that the moment lies, in length / speed.
    pub rewind: f32,
}

impl View {
    /// For the next frame, of `size` pixels.
    pub fn look(&mut self, run: &Run, size: UVec2, effects: bool, moment: Moment, anchor: Anchor) -> Look {
        let step = moment.steps as u64;
        self.trail_head += u32::from(std::mem::replace(&mut self.drawn_step, step) != step);
        let (lens, grid) = (self.camera.lens(), grid_for(size, effects, run.count));
        let (extent, visible) = (self.framing.extent, f64::from(self.framing.visible));
        let density = f64::from(size.x) / f64::from(self.camera.viewport.size.x);
        let reference = lens.distance.max(extent);
        let disc_pixels = PI * (extent * lens.focal * density / reference).powi(2);
        let disc_cells = disc_pixels * f64::from(grid.element_product()) / f64::from(size.element_product());
        Look {
            right: lens.axes.x_axis.as_vec3(),
            focal: (lens.focal * density) as f32,
            down: lens.axes.y_axis.as_vec3(),
            distance: lens.distance as f32,
            forward: lens.axes.z_axis.as_vec3(),
            rewind: moment.rewind,
            aim: lens.target.as_vec3(),
            glide: anchor.glide,
            centre: (lens.centre * density).as_vec2(),
            size: size.as_vec2(),
            grid,
            followed: anchor.body.unwrap_or(u32::MAX),
            followed_before: anchor.before.unwrap_or(u32::MAX),
            density: density as f32,
            count: run.count,
            // Odd, since a live halo takes every second id.
            stride: (visible / (MOST_PER_CELL * disc_cells)).min(255.0) as u32 | 1,
            wisps: (WISPS / run.count).clamp(1, if effects { 18 } else { 6 }),
            sprites: run.count.min(MOST_SPRITES),
            colouring: self.style.colouring,
            now: (moment.time * run.rules.units.time_in_myr()) as f32,
            extent: extent as f32,
            spacing: (0.25 * extent / visible.cbrt()).min(0.02 * extent) as f32,
            fast: self.framing.speed as f32,
            reference: reference as f32,
            flux: (disc_pixels / visible) as f32,
            exposure: self.style.exposure,
            diffuse: (visible / FEWEST_FOR_GLOW - 0.25).clamp(0.0, 1.0) as f32,
            dark: self.style.dark,
            flashes: f32::from(!self.camera.viewport.reduced_motion),
            followed_light: anchor.light,
            haloes: run.haloes,
            halo_radius: run.rules.halo_radius as f32,
            trail_head: self.trail_head,
        }
    }
}
