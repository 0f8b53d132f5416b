//! The stars, nebulae, haloes and trails that stand out: shaders/galaxy/view/dress.wgsl and billboard.wgsl.

use std::f32::consts::TAU;

use freefall_cpu::pictures::{saturate, smoothstep};
use freefall_cpu::random::random;
use freefall_model::scenes::galaxy::body::{Kind, Life};
use freefall_model::scenes::galaxy::halo::Halo;
use freefall_model::scenes::galaxy::params::Colouring;
use glam::{FloatExt, UVec2, Vec2, Vec2Swizzles, Vec3, Vec4, vec2, vec3};

use super::glow::Glow;
use super::light::{CLOUD_DENSITY, depth_of, immersion, luminosity, transmission};
use crate::render::pixels::{middle_of, pixels_within};
use crate::scenes::galaxy::pictures::software::tint::{age_of, false_colour, starlight, youth};
use crate::scenes::galaxy::sky::Sky;
use crate::scenes::galaxy::view::{Look, Sight, TRAIL_LENGTH};

const RESOLVED: f32 = 0.11;
/// Myr.
const NEBULA_LIFE: f32 = 30.0;
const FLASH_LIFE: f32 = 20.0;
/// Solar masses.
const LIGHTEST_SUPERNOVA: f32 = 8.0;
const HYDROGEN: Vec3 = vec3(2.6, 0.42, 0.95);
const RING: Vec4 = Vec4::new(5.0, 2.0, 0.55, 15.0);
const VIOLET: Vec3 = vec3(0.9, 0.45, 2.4);

pub struct Sprite {
    /// Each a brightness at the middle, and a size in pixels.
    point: Vec4,
    cloud: Vec4,
    pixel: Vec2,
    radius: f32,
    raggedness: f32,
}

pub fn all(sky: &Sky, look: &Look, glow: &Glow) -> Vec<Sprite> {
    let dresser = Dresser { sky, look, glow, bodies_per_sprite: look.count as f32 / look.sprites as f32 };
    let bodies = (0..look.sprites).filter_map(|slot| dresser.body(slot));
    let haloes = sky.haloes.iter().filter_map(|halo| dresser.halo(halo));
    let trails = (0..).zip(&sky.trails).filter_map(|(slot, mark)| dresser.trail(slot, *mark));
    bodies.chain(haloes).chain(trails).filter(|sprite| sprite.radius > 0.0).collect()
}

impl Sprite {
    /// `light` is some rows of `width` pixels, from row `top` down.
    pub fn add_to(&self, light: &mut [Vec3], width: u32, top: u32) {
        let corner = UVec2::new(width, top + light.len() as u32 / width);
        let [columns, rows] = pixels_within(corner, self.pixel - self.radius, self.pixel + self.radius);
        for y in rows.start.max(top)..rows.end {
            for x in columns.clone() {
                light[((y - top) * width + x) as usize] += self.light_at(middle_of(x, y) - self.pixel);
            }
        }
    }

    fn light_at(&self, offset: Vec2) -> Vec3 {
        let edge = saturate(1.0 - offset.length_squared() / (self.radius * self.radius));
        let point = if self.point.w > 0.0 { point_spread(offset / self.point.w) * edge } else { 0.0 };
        let cloud =
            if self.cloud.w > 0.0 { cloud_shape(offset / self.cloud.w, self.raggedness) } else { 0.0 };
        (self.point * point + self.cloud * cloud).truncate()
    }
}

fn point_spread(offset: Vec2) -> f32 {
    let (squared, across) = (offset.length_squared(), offset.abs().min_element());
    let wings = 0.03 / (1.0 + 0.3 * squared) + 0.05 * (-3.0 * across * across).exp();
    (-0.5 * squared).exp() + wings / (1.0 + 0.2 * squared)
}

fn cloud_shape(offset: Vec2, raggedness: f32) -> f32 {
    if raggedness < 0.0 {
        let from_rim = offset.length() - 0.42;
        return (-180.0 * from_rim * from_rim).exp()
            + 0.5 * f32::from(from_rim >= 0.0) * saturate(0.58 - from_rim).powi(2);
    }
    let mut place = offset;
    if raggedness > 0.0 {
        place += 0.16 * (place.yx() * 4.1 + raggedness * vec2(1.0, 1.7)).map(f32::sin);
        place += 0.08 * (place.yx() * 9.3 + raggedness * vec2(2.3, 0.6)).map(f32::sin);
    }
    let squared = place.length_squared();
    saturate(1.0 - squared.max(offset.length_squared())).powi(2) / (1.0 + 14.0 * squared)
}

fn pulse(age: f32, life: f32) -> f32 {
    smoothstep(0.0, 0.15 * life, age) * saturate(1.0 - age / life).powi(2)
}

struct Dresser<'a> {
    sky: &'a Sky,
    look: &'a Look,
    glow: &'a Glow,
    bodies_per_sprite: f32,
}

impl Dresser<'_> {
    fn is_fresh(&self, life: Life, myr: f32) -> bool {
        self.look.colouring == Colouring::Natural as u32 && age_of(self.look, life) < myr
    }

    fn notability(&self, id: u32) -> f32 {
        let life = self.sky.lives[id as usize];
        let fresh_for = if life.kind() == Kind::Star { 2.0 * NEBULA_LIFE } else { FLASH_LIFE };
        match life.kind() {
            _ if id == self.look.followed || life.is_black_hole() => 9.0,
            _ if self.is_fresh(life, fresh_for) => 2.0 + 1.0 / (1.0 + age_of(self.look, life)),
            Kind::Gas => 1.5 * f32::from(id.is_multiple_of(3)),
            _ => 1.0,
        }
    }

    fn body(&self, slot: u32) -> Option<Sprite> {
        let Self { sky, look, .. } = *self;
        let rivals = (slot..look.count).step_by(look.sprites as usize);
        let id =
            rivals.reduce(|best, id| if self.notability(id) > self.notability(best) { id } else { best })?;
        let (life, seen) = (sky.lives[id as usize], look.sight(sky.place_of(id), 60.0 * look.density)?);
        let (age, pixels_per_spacing) =
            (age_of(look, life), look.spacing * look.focal / seen.distance.max(look.spacing));
        let (cloud, raggedness) = match life.kind() {
            _ if life.is_black_hole() => (RING.with_w(RING.w * look.density), -1.0),
            Kind::Dark => {
                let radius = 14.0 * pixels_per_spacing * self.bodies_per_sprite.sqrt();
                (self.cloud(VIOLET * 0.05 * look.dark, radius), 0.0)
            }
            Kind::Star if self.is_fresh(life, NEBULA_LIFE) => {
                let size = 0.5 + 1.5 * random(id, 6).powi(3) + 0.5 * age / NEBULA_LIFE;
                let colour = HYDROGEN * 7.0.lerp(0.6, immersion(look)) * pulse(age, NEBULA_LIFE);
                (self.cloud(colour, 3.4 * size * pixels_per_spacing), 1.0 + 50.0 * random(id, 7))
            }
            _ => (Vec4::ZERO, 0.0),
        };
        let shown = Vec3::splat(if id == look.followed { look.followed_light } else { 1.0 }).extend(1.0);
        let depth = if life.is_black_hole() { -4.0 } else { depth_of(look, seen) };
        let sprite = self.dressed(self.point_of(id, seen) * shown, cloud * shown, seen, depth);
        Some(Sprite { raggedness, ..sprite })
    }

    fn point_of(&self, id: u32, seen: Sight) -> Vec4 {
        let (look, life) = (self.look, self.sky.lives[id as usize]);
        let age = age_of(look, life);
        let flux = look.flux * look.nearness(seen) * self.bodies_per_sprite.powf(-0.7 * immersion(look));
        let giant = 1.0.lerp(0.22 * (random(id, 5) + 4e-4).powf(-0.85), look.diffuse);
        let share = 0.6.lerp(RESOLVED * self.bodies_per_sprite, look.diffuse);
        let limited = |flux: f32, most: f32| flux / (1.0 + flux / (most * look.density * look.density));
        let flash = pulse(age, FLASH_LIFE) * look.flashes * f32::from(life.star_mass >= LIGHTEST_SUPERNOVA);
        let (colour, flux) = match (life.kind(), false_colour(look, life, self.sky.velocities[id as usize])) {
            (Kind::Dark, _) => return Vec4::ZERO,
            (_, Some(colour)) => (colour, limited(2.0 * flux * share, 500.0)),
            (Kind::Gas, None) if flash > 0.0 => {
                (vec3(0.95, 1.0, 1.25), limited(flux * 30.0, 60.0) * flash * flash)
            }
            (Kind::Gas, None) => {
                (starlight(0.9), limited(0.9 * flux * share, 10.0) * (life.density / CLOUD_DENSITY).min(2.0))
            }
            (Kind::Star, None) => {
                let own = (luminosity(age) - luminosity(age + 250.0)) * 0.1 * smoothstep(0.0, 8.0, age);
                let flux = flux * (own + 0.8 * share * luminosity(age).powf(0.3));
                (
                    starlight(youth(age) + 0.5 * (random(id, 8) - 0.5)),
                    limited(flux, 500.0.lerp(10.0, look.diffuse)),
                )
            }
        };
        let css_flux = flux * giant / (look.density * look.density);
        let size = (look.density * 0.55 * (1.0 + css_flux / 25.0).powf(0.22)).max(0.62);
        (colour * flux * giant / (TAU * size * size)).extend(size)
    }

    fn cloud(&self, colour: Vec3, radius: f32) -> Vec4 {
        let drawn = radius.max(2.0).min(60.0 * self.look.density);
        (colour * (radius / drawn).min(drawn / radius).powi(2)).extend(drawn)
    }

    fn halo(&self, halo: &Halo) -> Option<Sprite> {
        let (look, seen) = (self.look, self.look.sight(halo.centre, 1e5)?);
        let radius = 8.0 * look.halo_radius * halo.size / seen.distance;
        let shown = look.dark * (1.0 - smoothstep(2.0, 8.0, radius));
        Some(self.dressed(Vec4::ZERO, (VIOLET * 0.45 * shown).extend(radius * look.focal), seen, -4.0))
    }

    fn trail(&self, slot: u32, mark: Vec4) -> Option<Sprite> {
        let Self { sky, look, .. } = *self;
        let (id, frames_ago) =
            ((slot / TRAIL_LENGTH) as usize, look.trail_head.wrapping_sub(slot) % TRAIL_LENGTH);
        let colour = false_colour(look, sky.lives[id], sky.velocities[id]).unwrap_or(starlight(0.2));
        let left = mark.w * (1.0 - frames_ago as f32 / TRAIL_LENGTH as f32);
        let cloud = (colour * 2.5 * left * left).extend(9.0 * look.density);
        Some(self.dressed(Vec4::ZERO, cloud, look.sight(mark.truncate(), 0.0)?, 0.0))
    }

    /// Dims a point and a cloud by the dust in front of them, and fits a billboard around both.
    fn dressed(&self, point: Vec4, cloud: Vec4, seen: Sight, depth: f32) -> Sprite {
        let uv = seen.pixel / self.look.size;
        let (dust, around) = (self.glow.gas.sample(uv), self.glow.diffuse.sample(uv).y);
        let through = transmission(0.45 * dust.x, depth - dust.y / dust.x.max(1e-4))
            / (1.0 + (dust.x / 17.0 - 0.7).max(0.0).powi(2));
        let peak = point.truncate().max_element();
        let stands_out = peak * through.x > (0.04 * around).max(2e-3);
        let point_radius = point.w * (2.4 + 0.9 * peak.sqrt()).min(14.0) * f32::from(stands_out);
        Sprite {
            point: point * through.extend(1.0),
            cloud: cloud * through.extend(1.0),
            pixel: seen.pixel,
            radius: point_radius.max(cloud.w * f32::from(cloud.z > 0.0)),
            raggedness: 0.0,
        }
    }
}
