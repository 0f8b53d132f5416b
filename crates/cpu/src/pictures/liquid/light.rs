//! The tank, the lit liquid, the walls and the floaters, after light.wgsl.

use freefall_model::scenes::fluid::liquid::{Floater, FloaterOutline, Nearest};
use freefall_model::scenes::fluid::params::ViewMode;
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles, vec2, vec3};

use super::{Subject, Surface};
use crate::pictures::plane::Patch;
use crate::pictures::{HAS_EFFECTS, saturate, smoothstep};

pub const PAGE: Vec3 = vec3(0.0012, 0.0015, 0.003);
const EDGE_COVER: f32 = 0.36;
const GRID_METRES: f32 = 0.1;

impl Subject<'_> {
    /// How much of a pixel lies where `distance` is negative.
    #[inline]
    pub(super) fn inside(&self, distance: f32) -> f32 {
        saturate(0.5 - distance / self.look.pixel)
    }

    #[inline]
    pub(super) fn wall_near(&self, place: Vec2) -> Patch<f32> {
        self.clearances.around(2.0 * place + 0.5)
    }

    #[inline]
    pub(super) fn tank_at(&self, place: Vec2, surface: Option<&Surface>) -> Vec3 {
        let (half, point) = (0.5 * self.tank.size.as_vec2(), self.look.point);
        let beyond = (place - half).abs() - half + 4.0 * point;
        // All but a rim of the picture lies well within the glass.
        if beyond.max_element() < 4.0 * point - 2.0 * (point + self.look.pixel) {
            return self.contents_at(place, surface);
        }
        let to_glass = beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0) - 4.0 * point;
        let outside = PAGE.lerp(vec3(0.05, 0.065, 0.11), self.inside(to_glass - 1.5 * point));
        match self.inside(to_glass) {
            0.0 => outside,
            share => outside.lerp(self.contents_at(place, surface), share),
        }
    }

    fn contents_at(&self, place: Vec2, surface: Option<&Surface>) -> Vec3 {
        let light = match surface.and_then(|surface| self.liquid_at(place, surface)) {
            Some((liquid, 1.0)) => liquid,
            Some((liquid, share)) => self.backdrop(place).lerp(liquid, share),
            None => self.backdrop(place),
        };
        let light = if self.look.has_walls == 1 { self.with_walls(light, place) } else { light };
        let floaters = self.floaters.iter().zip(self.outlines);
        floaters.fold(light, |light, (floater, outline)| self.with_floater(light, place, floater, outline))
    }

    /// The ruled lines on the back of the tank.
    #[inline]
    fn ruling(&self, place: Vec2) -> f32 {
        let spacing = GRID_METRES / self.look.cell_metres;
        let lines = place.abs() / spacing;
        let to_line = (lines - (lines + 0.5).as_ivec2().as_vec2()).abs() * spacing;
        self.inside(to_line.min_element() - 0.5 * self.look.point)
    }

    #[inline]
    fn backdrop(&self, place: Vec2) -> Vec3 {
        let from_lamp = place / self.tank.size.as_vec2() - vec2(0.35, 0.9);
        let lamp = 1.0 / (1.0 + 3.0 * from_lamp.length_squared());
        vec3(0.008, 0.013, 0.028) * (0.35 + 0.85 * lamp + 0.7 * self.ruling(place))
    }

    /// Its light, and the share of the pixel that it takes.
    #[inline]
    fn liquid_at(&self, place: Vec2, surface: &Surface) -> Option<(Vec3, f32)> {
        let at = place * surface.scale;
        let cover = surface.cover.around(at);
        let to_edge = (cover.value() - EDGE_COVER) / (cover.gradient() * surface.scale).length().max(1e-4);
        if to_edge <= -self.look.pixel {
            return None;
        }
        let body = surface.body.sample(at);
        let mut light = match &surface.shape {
            Some(shape) if HAS_EFFECTS => self.lit(place, body, shape.sample(at)),
            _ => body.xyz(),
        };
        if self.shows(ViewMode::Liquid) {
            // The meniscus catches the light.
            light = light
                .lerp(body.xyz().lerp(Vec3::ONE, 0.55), 0.6 * self.inside(to_edge - 1.2 * self.look.point));
        }
        Some((light, self.inside(-to_edge)))
    }

    fn lit(&self, place: Vec2, body: Vec4, shape: Vec4) -> Vec3 {
        let (colour, foam, depth, up) = (body.xyz(), body.w, shape.z, self.look.up);
        let normal = (1.6 * shape.xy()).extend(1.0).normalize();
        let upward = normal.xy().dot(up);
        // A liquid absorbs its own colour least, so that colour deepens with depth. Per metre.
        let absorption = 7.0 - 4.0 * colour / colour.max_element().max(0.01);
        let daylight = (-depth * absorption).exp() * 0.9 + 0.035;
        let behind = self.ruling(place - normal.xy() * 0.03 / self.look.cell_metres);
        let mut light = colour * daylight * (0.8 + 0.22 * behind + 0.35 * upward);

        let grazing = 1.0 - normal.z;
        light += colour.lerp(Vec3::ONE, 0.3) * grazing * grazing * (0.9 + 0.8 * upward);
        let halfway = (0.75 * up + 0.45 * up.perp()).extend(0.8).normalize();
        light += 0.45 * saturate(normal.dot(halfway)).powi(60);
        let white = colour.lerp(vec3(0.9, 0.96, 1.0), 0.8) * (0.45 + 0.55 * daylight.y);
        light.lerp(white, 0.85 * smoothstep(0.05, 0.9, foam))
    }

    #[inline]
    fn with_walls(&self, light: Vec3, place: Vec2) -> Vec3 {
        let (wall, point) = (self.wall_near(place), self.look.point);
        let distance = wall.value();
        if distance > 8.0 * point + self.look.pixel {
            return light;
        }
        let rim = smoothstep(-3.5 * point, 0.0, distance);
        let stone = vec3(0.2, 0.23, 0.31) * (1.0 + rim * (0.2 + 1.8 * wall.gradient().dot(self.look.up)));
        let shadow = 0.65 + 0.35 * smoothstep(0.0, 8.0 * point, distance);
        (light * shadow).lerp(stone, self.inside(distance - 0.5 * point))
    }

    /// It is shaded as if it were rounded, and has a pale band to show how it turns.
    #[inline]
    fn with_floater(&self, light: Vec3, place: Vec2, floater: &Floater, outline: &FloaterOutline) -> Vec3 {
        let (point, shadow_width) = (self.look.point, 8.0 * self.look.point);
        let Nearest { normal, distance } = floater.near(outline, place, shadow_width);
        if distance >= shadow_width {
            return light;
        }
        let slope = normal * saturate(1.0 + distance / outline.radius.max(5.0 * point));
        let band = self.inside(floater.own_place(place).y.abs() - 0.14 * outline.half_size.y);
        let paint = outline.colour.lerp(Vec3::splat(0.9), 0.6 * band);
        let lit = paint * (0.8 + 0.45 * slope.dot(self.look.up) - 0.25 * slope.length_squared());
        let shadow = 0.65 + 0.35 * smoothstep(0.0, shadow_width, distance);
        (light * shadow).lerp(lit, self.inside(distance - 0.5 * point))
    }
}
