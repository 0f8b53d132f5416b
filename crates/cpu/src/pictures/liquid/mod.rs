//! The liquid, after shaders/fluid/view. Lengths are cells, and colours linear.

mod field;
mod light;
mod markers;
mod palette;

use field::Surface;
use freefall_model::scenes::fluid::liquid::{Floater, FloaterOutline, LiquidParticle, LiquidStep};
use freefall_model::scenes::fluid::look::{LiquidLook, PackedMarkers};
use freefall_model::scenes::fluid::params::ViewMode;
use glam::{UVec2, Vec2, Vec3, Vec4, Vec4Swizzles};

use super::colour::{encode_srgb, noise, to_bytes};
use super::{HAS_EFFECTS, Plane, fill_rows, saturate};

/// All that one picture shows.
pub struct Subject<'a> {
    pub tank: LiquidStep,
    pub look: LiquidLook,
    pub markers: PackedMarkers,
    pub particles: &'a [LiquidParticle],
    /// Each particle is shown `lag` steps of its drift back.
    pub drifts: &'a [Vec2],
    pub lag: f32,
    /// Each cell's level and pressure.
    pub cells: &'a Plane<Vec4>,
    pub clearances: &'a Plane<f32>,
    /// Where they are shown.
    pub floaters: Vec<Floater>,
    pub outlines: &'a [FloaterOutline],
}

impl Subject<'_> {
    /// Without `effects`, the liquid is flat in colour.
    pub fn draw(&self, size: UVec2, pixels: &mut [[u8; 4]], effects: bool) {
        let surface = (!self.shows(ViewMode::Particles))
            .then(|| if effects && HAS_EFFECTS { Surface::rich(self) } else { Surface::plain(self) });
        let (scale, corner) = (self.look.to_cells.xy() / size.as_vec2(), self.look.to_cells.zw());
        let surface = surface.as_ref();
        fill_rows(pixels, size.x, |y| {
            let markers = self.markers_at_height(y * scale.y + corner.y);
            move |pixel: Vec2| {
                let place = pixel * scale + corner;
                let light = self.tank_at(place, surface);
                let light =
                    markers.iter().fold(light, |light, marker| self.with_marker(light, place, marker));
                to_bytes(encode_srgb(light), noise(pixel))
            }
        });
        if surface.is_none() {
            self.shown()
                .for_each(|(particle, at)| self.draw_dot(particle, (at - corner) / scale, size, pixels));
        }
    }

    pub fn shows(&self, mode: ViewMode) -> bool {
        self.look.mode == mode as u32
    }

    /// The particles, each with the place where it is shown.
    fn shown(&self) -> impl Iterator<Item = (&LiquidParticle, Vec2)> {
        let present =
            self.particles.iter().zip(self.drifts).filter(|(particle, _)| particle.liquid().is_some());
        present.map(|(particle, drift)| (particle, particle.position - self.lag * drift))
    }

    /// `centre` is in pixels.
    fn draw_dot(&self, particle: &LiquidParticle, centre: Vec2, size: UVec2, pixels: &mut [[u8; 4]]) {
        let reach = 0.5 + (0.36 * self.tank.particle_volume.sqrt() / self.look.pixel).max(0.5);
        let colour = encode_srgb(palette::tint(particle).lerp(Vec3::ONE, 0.8 * palette::foam_of(particle)));
        let (first, end) = ((centre - reach).as_uvec2(), (centre + reach + 1.0).as_uvec2().min(size));
        for y in first.y..end.y {
            for x in first.x..end.x {
                let cover = saturate(reach - centre.distance(UVec2::new(x, y).as_vec2() + 0.5));
                let pixel = &mut pixels[(y * size.x + x) as usize];
                *pixel = to_bytes((Vec3::from_slice(&pixel.map(f32::from)) / 255.0).lerp(colour, cover), 0.5);
            }
        }
    }
}
