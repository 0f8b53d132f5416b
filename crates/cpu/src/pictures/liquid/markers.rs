//! The rings of fingers, taps and plugholes, after light.wgsl.

use freefall_model::scenes::fluid::liquid::offset_from_segment;
use freefall_model::scenes::fluid::substance::COLOURS;
use glam::{Vec2, Vec3, Vec4, Vec4Swizzles, vec2, vec3};

use super::Subject;
use super::light::PAGE;

impl Subject<'_> {
    /// A tap's disc, and the tip of its arrow. No marker reaches much further.
    fn radii(&self, [ring, jet]: &[Vec4; 2]) -> [f32; 2] {
        let radius = ring.z.max(6.0 * self.look.point);
        [radius, radius + (10.0 + 5.0 * jet.xy().length()) * self.look.point]
    }

    pub(super) fn markers_at_height(&self, y: f32) -> Vec<[Vec4; 2]> {
        let reaches =
            |marker: &[Vec4; 2]| (y - marker[0].y).abs() < self.radii(marker)[1] + 4.0 * self.look.point;
        self.markers[..self.look.markers as usize].iter().copied().filter(reaches).collect()
    }

    pub(super) fn with_marker(&self, light: Vec3, place: Vec2, marker @ [ring, jet]: &[Vec4; 2]) -> Vec3 {
        let (offset, point, radii) = (place - ring.xy(), self.look.point, self.radii(marker));
        let to_rim = offset.length() - ring.z;
        match ring.w {
            _ if offset.length() > radii[1] + 4.0 * point => light,
            0.0 => light.lerp(Vec3::splat(0.8), 0.3 * self.inside(to_rim.abs() - 0.6 * point)),
            1.0 => self.with_source(light, offset, radii, *jet),
            _ => light
                .lerp(PAGE, 0.8 * self.inside(to_rim))
                .lerp(vec3(1.0, 0.58, 0.25), self.inside(to_rim.abs() - point)),
        }
    }

    /// A disc of the tap's liquid, and an arrow that grows with its speed.
    fn with_source(&self, light: Vec3, offset: Vec2, [radius, tip]: [f32; 2], jet: Vec4) -> Vec3 {
        let (aim, point, tip) = (jet.xy().normalize_or_zero(), self.look.point, tip * Vec2::X);
        // Along the jet, and away from it to either side.
        let place = vec2(offset.dot(aim), offset.perp_dot(aim).abs());
        let to_shaft = offset_from_segment(place, radius * Vec2::X, tip).length();
        let to_barb = offset_from_segment(place, tip, tip + vec2(-5.0, 4.0) * point).length();
        let to_rim = offset.length() - radius;
        let to_line = to_rim.abs().min(to_shaft).min(to_barb) - 0.9 * point;
        light
            .lerp(COLOURS[jet.z as usize], self.inside(to_rim))
            .lerp(PAGE, 0.7 * self.inside(to_line - point))
            .lerp(Vec3::splat(0.85), self.inside(to_line))
    }
}
