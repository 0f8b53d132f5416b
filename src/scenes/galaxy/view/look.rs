//! Works out how one frame looks at the bodies.

use std::f64::consts::PI;

use freefall_model::scenes::galaxy::params;
use freefall_model::scenes::galaxy::params::{HaloKind, Picture};
use freefall_model::settings::Settings;
use freefall_model::shared_struct;
use glam::{UVec2, Vec2, Vec3};

use super::{View, grid_for};
use crate::render::Frame;
use crate::scenes::galaxy::simulation::Simulation;

/// Below this many bodies, each is shown for itself and none is smoothed into a glow.
const FEWEST_FOR_GLOW: f64 = 600.0;
/// More bodies than this in a cell, on average, would add nothing but waiting.
const MOST_PER_CELL: f64 = 1000.0;
/// Few bodies of gas are each sampled many times. This is the budget, as if all were gas.
const WISPS: u32 = 1 << 21;

/// Must match shaders/galaxy/view/choose.wgsl.
pub const MOST_SPRITES: u32 = 1 << 16;

shared_struct! {
    /// See shaders/galaxy/view/look.wgsl.
    pub struct Look {
        right: Vec3,
        focal: f32,
        down: Vec3,
        distance: f32,
        forward: Vec3,
        rewind: f32,
        aim: Vec3,
        glide: f32,
        centre: Vec2,
        size: Vec2,
        grid: UVec2,
        followed: u32,
        followed_before: u32,
        pub density: f32,
        count: u32,
        pub stride: u32,
        wisps: u32,
        sprites: u32,
        colouring: u32,
        now: f32,
        extent: f32,
        spacing: f32,
        fast: f32,
        reference: f32,
        flux: f32,
        exposure: f32,
        diffuse: f32,
        dark: f32,
        flashes: f32,
        followed_light: f32,
        haloes: u32,
        halo_radius: f32,
        trail_head: u32,
    }
}

/// The settings that only change the picture.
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

impl View {
    pub(super) fn look(&self, simulation: &Simulation, frame: &Frame, anchor: Anchor) -> Look {
        let (canvas, grid) = (frame.canvas, grid_for(frame.canvas, simulation.bodies.count()));
        let (lens, physics) = (self.camera.lens(), simulation.physics.get());
        let (extent, visible) = (self.framing.extent, f64::from(self.framing.visible));
        let density = f64::from(canvas.size.x) / f64::from(self.camera.viewport.size.x);
        let reference = lens.distance.max(extent);
        let disc_pixels = PI * (extent * lens.focal * density / reference).powi(2);
        let disc_cells =
            disc_pixels * f64::from(grid.element_product()) / f64::from(canvas.size.element_product());
        let steps_back = if simulation.has_stepped() { 1.0 - frame.blend } else { 0.0 };
        Look {
            right: lens.axes.x_axis.as_vec3(),
            focal: (lens.focal * density) as f32,
            down: lens.axes.y_axis.as_vec3(),
            distance: lens.distance as f32,
            forward: lens.axes.z_axis.as_vec3(),
            rewind: physics.dt * simulation.run.rules.substeps as f32 * steps_back,
            aim: lens.target.as_vec3(),
            glide: anchor.glide,
            centre: (lens.centre * density).as_vec2(),
            size: canvas.size.as_vec2(),
            grid,
            followed: anchor.body.unwrap_or(u32::MAX),
            followed_before: anchor.before.unwrap_or(u32::MAX),
            density: density as f32,
            count: physics.count,
            // Odd, since a live halo takes every second id.
            stride: (visible / (MOST_PER_CELL * disc_cells)).min(255.0) as u32 | 1,
            wisps: (WISPS / physics.count).clamp(1, if canvas.effects { 18 } else { 6 }),
            sprites: physics.count.min(MOST_SPRITES),
            colouring: self.style.colouring,
            now: simulation.run.time_in_myr() as f32,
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
            haloes: physics.haloes,
            halo_radius: physics.halo_radius,
            trail_head: self.trail_head,
        }
    }
}
