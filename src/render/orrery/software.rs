//! Orbits and globes, after shaders/orrery/. Waves stand in for the shaders' noise, which is too slow
//! here. Lengths on a globe are in its radius, and colours are sRGB.

use freefall_cpu::pictures::{saturate, smoothstep};
use freefall_model::appearance::Surface;
use glam::{Vec2, Vec3, Vec4, vec3, vec4};

use super::{Band, Globe, Model, REMNANT, RETICLE, STAR};
use crate::render::PixelFrame;
use crate::render::pixels::{blend, middle_of, pixels_within};

const RINGS: [f32; 2] = [1.3, 2.3];
/// How far a star's glare reaches, and how far where speed matters.
const GLARE: f32 = 9.0;
const GLARE_IN_A_HURRY: f32 = 4.0;

/// `density` is the pixels in a CSS pixel.
pub fn paint(frame: &mut PixelFrame, model: &Model, density: f32) {
    for band in model.bands.iter().filter(|band| band.colour.w > 0.0) {
        paint_band(frame, band, density);
    }
    for globe in model.globes.iter().filter(|globe| globe.opacity > 0.0) {
        paint_globe(frame, globe, density);
    }
}

/// Row by row, between the places where the row crosses the band's outline.
fn paint_band(frame: &mut PixelFrame, band: &Band, density: f32) {
    let [a, b, c, d] = band.corners.map(|corner| corner * density);
    // Each corner with its place across the band, from -1 to 1.
    let outline = [a.extend(-1.0), b.extend(1.0), d.extend(1.0), c.extend(-1.0), a.extend(-1.0)];
    let [_, rows] = pixels_within(frame.size, a.min(b).min(c).min(d), a.max(b).max(c).max(d));
    for y in rows {
        let (height, mut left, mut right) = (y as f32 + 0.5, Vec3::MAX, Vec3::MIN);
        for edge in outline.windows(2).filter(|edge| (edge[0].y < height) != (edge[1].y < height)) {
            let crossing = edge[0].lerp(edge[1], (height - edge[0].y) / (edge[1].y - edge[0].y));
            left = if crossing.x < left.x { crossing } else { left };
            right = if crossing.x > right.x { crossing } else { right };
        }
        let [columns, _] = pixels_within(frame.size, left.truncate(), right.truncate());
        for x in columns {
            let across = left.z + (right.z - left.z) * (x as f32 + 0.5 - left.x) / (right.x - left.x);
            let opacity = band.colour.w * smoothstep(0.0, 0.8, 1.0 - across.abs());
            blend(&mut frame.pixels[(y * frame.size.x + x) as usize], band.colour.with_w(1.0) * opacity);
        }
    }
}

fn paint_globe(frame: &mut PixelFrame, globe: &Globe, density: f32) {
    let (middle, radius) = (globe.pixel * density, globe.radius * density);
    let reach = match globe.look {
        STAR if frame.effects => GLARE,
        STAR => GLARE_IN_A_HURRY,
        _ if globe.rings > 0.0 => RINGS[1],
        _ => 1.2,
    };
    let [columns, rows] = pixels_within(frame.size, middle - reach * radius, middle + reach * radius);
    for y in rows {
        for x in columns.start..columns.end {
            let place = (middle_of(x, y) - middle) / radius;
            let distance = place.length();
            if distance < reach {
                let spot = Spot { place, distance, pixel: radius.recip() };
                let colour = match globe.look {
                    STAR => star(globe, &spot, reach),
                    REMNANT => remnant(globe, &spot),
                    RETICLE => {
                        vec4(0.61, 0.76, 1.0, 1.0) * saturate((0.06 - (distance - 1.0).abs()) * radius + 0.5)
                    }
                    _ => planet(globe, &spot),
                };
                blend(&mut frame.pixels[(y * frame.size.x + x) as usize], colour * globe.opacity);
            }
        }
    }
}

/// One pixel of a globe's billboard.
struct Spot {
    place: Vec2,
    /// From the middle.
    distance: f32,
    /// Its width.
    pixel: f32,
}

impl Spot {
    fn normal(&self) -> Vec3 {
        (self.place / self.distance.max(1.0)).extend(-saturate(1.0 - self.distance * self.distance).sqrt())
    }

    fn cover(&self) -> f32 {
        saturate((1.0 - self.distance) / self.pixel + 0.5)
    }
}

fn over(front: Vec4, back: Vec4) -> Vec4 {
    front + back * (1.0 - front.w)
}

/// A smooth wave from 0 to 1 and back, once for each unit.
fn wave(phase: f32) -> f32 {
    smoothstep(0.0, 0.5, (phase - phase.floor() - 0.5).abs())
}

/// Blotches from 0 to 1.
fn relief(Vec3 { x, y, z }: Vec3) -> f32 {
    let coarse =
        wave(0.7 * x + 0.5 * wave(0.9 * z + 0.3 * y)) + wave(0.8 * y + 0.5 * wave(0.7 * x - 0.6 * z));
    0.36 * coarse + 0.28 * wave(1.7 * z + 1.1 * x + coarse + 0.4 * wave(3.1 * y))
}

fn ground(globe: &Globe, normal: Vec3) -> Vec3 {
    let latitude = normal.dot(globe.axis);
    let height = relief(normal + globe.pattern);
    if globe.look == f32::from(Surface::Bands as u8) {
        let phase = 2.3 * latitude + 0.1 * height + globe.pattern;
        globe.dark.lerp(globe.pale, 0.65 * wave(phase) + 0.35 * wave(2.7 * phase))
    } else if globe.look == f32::from(Surface::Ocean as u8) {
        let surface = (globe.dark * (0.6 + height)).lerp(globe.pale, smoothstep(0.5, 0.52, height));
        let ice = smoothstep(1.0, 1.04, latitude.abs() + 0.25 * height);
        let clouds = smoothstep(0.55, 0.9, relief(normal + latitude * globe.axis + height));
        surface.lerp(Vec3::splat(0.97), ice.max(clouds))
    } else {
        globe.dark.lerp(globe.pale, height)
    }
}

fn planet(globe: &Globe, spot: &Spot) -> Vec4 {
    let Globe { axis, towards_star: light, .. } = *globe;
    let mut ball = Vec4::ZERO;
    if spot.cover() > 0.0 {
        let normal = spot.normal();
        let daylight = 0.22 + 0.83 * smoothstep(-0.1, 1.0, normal.dot(light)).sqrt();
        ball = (ground(globe, normal) * daylight).extend(1.0) * spot.cover();
    }
    if globe.rings == 0.0 || axis.z.abs() < 1e-3 {
        return ball;
    }
    let on_rings = spot.place.extend(-spot.place.dot(axis.truncate()) / axis.z);
    let radius = on_rings.length();
    let cover = 0.72
        * (0.15 + 0.85 * smoothstep(0.0, 0.06 + spot.pixel, (radius - 1.97).abs()))
        * smoothstep(RINGS[0], RINGS[0] + 0.25, radius)
        * saturate((RINGS[1] - radius) / (0.03 + spot.pixel));
    let past_shadow = if on_rings.dot(light) < 0.0 { on_rings.cross(light).length() } else { f32::MAX };
    let sunlit = 0.15 + 0.85 * smoothstep(0.95, 1.03, past_shadow);
    let rings = (globe.pale.lerp(vec3(0.8, 0.76, 0.7), 0.5) * 0.9 * sunlit).extend(1.0) * cover;
    if on_rings.z < 0.0 { over(rings, ball) } else { over(ball, rings) }
}

fn star(globe: &Globe, spot: &Spot, reach: f32) -> Vec4 {
    let radius = spot.distance.max(1.0);
    let fading = 1.0 - radius / reach;
    let glare = (0.75 / (radius * radius * radius * radius.sqrt()) + 0.3 / radius) * fading * fading;
    let glare = (globe.pale * glare).extend(0.0);
    if spot.cover() == 0.0 {
        return glare;
    }
    over(
        globe.pale.lerp(Vec3::splat(1.05), 0.8 * (-spot.normal().z).sqrt()).extend(1.0) * spot.cover(),
        glare,
    )
}

fn remnant(globe: &Globe, spot: &Spot) -> Vec4 {
    let radius = spot.distance * (0.9 + 0.3 * relief(spot.place.extend(0.0)));
    let shell = smoothstep(0.0, 0.2, 1.0 - radius) * (0.25 + radius * radius);
    let colour = vec3(0.2, 0.55, 0.8).lerp(vec3(1.0, 0.36, 0.25), smoothstep(0.35, 0.85, radius));
    let fireball = smoothstep(0.0, 1.0, 1.0 - radius) / (1.0 + globe.spin * globe.spin);
    (colour * shell * (0.25 + 0.6 * relief(3.0 * spot.normal())) + fireball).extend(0.0)
}
