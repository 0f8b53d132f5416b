//! A float as kernels take it, in cells and steps. shaders/fluid/liquid/float/floater.wgsl explains the fields.

use glam::{Vec2, Vec3, Vec4, Vec4Swizzles, vec3};

use super::THINNEST_RADIUS;
use crate::scenes::fluid::floats::{Figure, Float, MOST_POINTS};
use crate::scenes::fluid::substance::DENSITIES;
use crate::shared_struct;

/// In the order of the shapes: red, wood, ivory and green. Linear.
const PAINTS: [Vec3; 4] =
    [vec3(0.85, 0.07, 0.05), vec3(0.72, 0.38, 0.11), vec3(0.8, 0.76, 0.66), vec3(0.22, 0.62, 0.16)];
const IRON: Vec3 = vec3(0.11, 0.12, 0.15);
/// Along the longer side of a floater that is weighed.
const SAMPLES: f32 = 96.0;

shared_struct! {
    pub struct Floater {
        pub centre: Vec2,
        pub facing: Vec2,
        pub motion: Vec3,
        pub is_held: u32,
        pub support: Vec3,
        pub _padding: u32,
    }
}

shared_struct! {
    pub struct FloaterOutline {
        pub edges: [Vec4; MOST_POINTS],
        pub half_size: Vec2,
        pub edge_count: u32,
        pub is_filled: u32,
        pub colour: Vec3,
        pub radius: f32,
        pub give: Vec3,
        pub _padding: u32,
    }
}

/// The nearest point of a floater or a wall.
#[derive(Clone, Copy)]
pub struct Nearest {
    /// Outward.
    pub normal: Vec2,
    /// Negative inside.
    pub distance: f32,
}

/// From the nearest point of a segment to a place.
#[inline]
pub fn offset_from_segment(place: Vec2, start: Vec2, end: Vec2) -> Vec2 {
    let span = end - start;
    let share = (place - start).dot(span) / span.length_squared().clamp(1e-12, f32::INFINITY);
    place - (start + share.clamp(0.0, 1.0) * span)
}

impl Floater {
    /// At rest, where a float was put. `cell` is in metres.
    pub fn new(float: &Float, cell: f32) -> (Self, FloaterOutline) {
        let Figure { mut points, radius, facing } = float.figure(THINNEST_RADIUS * cell);
        let mut floater = Self { centre: points[0] / cell, facing, ..Default::default() };
        points.iter_mut().for_each(|point| *point = floater.own_place(*point / cell));

        let (area, middle, gyration) = FloaterOutline::along(&points, radius / cell).moments();
        floater.centre += facing.rotate(middle);
        points.iter_mut().for_each(|point| *point -= middle);
        let outline = FloaterOutline::along(&points, radius / cell);

        // A hollow shape weighs as much as if it were closed and filled.
        let (first, is_open) = (points[0], outline.is_filled == 0 && points.len() > 2);
        points.push(first);
        let bulk = if is_open { FloaterOutline::along(&points, outline.radius).moments().0 } else { area };
        let density = float.density() / DENSITIES.x;
        let give = vec3(1.0, 1.0, gyration.recip()) / (density * bulk);
        let colour = PAINTS[float.shape as usize].lerp(IRON, (0.7 * (density - 0.6)).clamp(0.0, 0.9));
        (floater, FloaterOutline { give, colour, ..outline })
    }

    #[inline]
    pub fn own_place(&self, place: Vec2) -> Vec2 {
        self.facing.with_y(-self.facing.y).rotate(place - self.centre)
    }

    /// The force and torque of a push at a place. Its dot product with a motion is the speed there along the push.
    #[inline]
    pub fn load_of(&self, place: Vec2, push: Vec2) -> Vec3 {
        push.extend((place - self.centre).perp_dot(push))
    }

    /// Beyond `reach`, the distance may be given as that.
    #[inline]
    pub fn near(&self, outline: &FloaterOutline, place: Vec2, reach: f32) -> Nearest {
        let own = self.own_place(place);
        if !outline.is_within_reach(own, reach) {
            return Nearest { normal: Vec2::ZERO, distance: reach };
        }
        let near = outline.near(own);
        Nearest { normal: self.facing.rotate(near.normal), ..near }
    }
}

impl FloaterOutline {
    fn along(points: &[Vec2], radius: f32) -> Self {
        let (count, last) = (points.len(), points.len() - 1);
        let mut outline = Self { radius, edge_count: last.max(1) as u32, ..Default::default() };
        for (index, (edge, start)) in outline.edges.iter_mut().zip(points).enumerate() {
            *edge = Vec4::from((*start, points[last.min(index + 1)]));
            outline.half_size = outline.half_size.max(start.abs() + radius);
        }
        Self { is_filled: (count > 3 && points[0] == points[last]).into(), ..outline }
    }

    /// Its area, its centroid, and the square of its radius of gyration about that.
    fn moments(&self) -> (f32, Vec2, f32) {
        let spacing = 2.0 * self.half_size.max_element() / SAMPLES;
        let counts = (self.half_size / spacing).as_ivec2() + 1;
        let mut sums = Vec4::ZERO;
        for row in -counts.y..=counts.y {
            for column in -counts.x..=counts.x {
                let place = spacing * Vec2::new(column as f32, row as f32);
                let cover = (0.5 - self.near(place).distance / spacing).clamp(0.0, 1.0);
                sums += cover * place.extend(place.length_squared()).extend(1.0);
            }
        }
        let middle = sums.xy() / sums.w;
        (sums.w * spacing * spacing, middle, sums.z / sums.w - middle.length_squared())
    }

    #[inline]
    pub fn is_within_reach(&self, own: Vec2, reach: f32) -> bool {
        own.abs().cmplt(self.half_size + reach).all()
    }

    /// In its own frame.
    pub fn near(&self, own: Vec2) -> Nearest {
        let (mut away, mut side) = (Vec2::splat(1e4), 1.0);
        for edge in &self.edges[..self.edge_count as usize] {
            let (offset, span) = (offset_from_segment(own, edge.xy(), edge.zw()), edge.zw() - edge.xy());
            if offset.length_squared() < away.length_squared() {
                away = offset;
            }
            // A ray to the right crosses an odd number of edges from inside.
            let is_crossed =
                (edge.y > own.y) != (edge.w > own.y) && span.perp_dot(own - edge.xy()) * span.y > 0.0;
            if is_crossed && self.is_filled == 1 {
                side = -side;
            }
        }
        let to_line = away.length().max(1e-6);
        Nearest { normal: side * away / to_line, distance: side * to_line - self.radius }
    }
}
