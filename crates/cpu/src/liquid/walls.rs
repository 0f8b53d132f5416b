//! Turns drawn walls into a distance field, and that into the open share of each face and cell.

use freefall_model::scenes::fluid::liquid::{WallPiece, cell_index, offset_from_segment, padded_len};
use glam::{FloatExt, UVec2, Vec2};

/// Distances stop here, so that each piece of a wall need visit only the points near it.
const FAR: f32 = 8.0;

#[derive(Clone, Copy, Default)]
pub struct Opening {
    /// Of the west and south faces.
    pub apertures: [f32; 2],
    /// Of the cell.
    pub share: f32,
    /// Whether a floater takes any of those.
    pub is_covered: bool,
}

impl Opening {
    /// Whether the cell counts as air when it holds no liquid.
    #[inline]
    pub fn is_roomy(&self) -> bool {
        self.share > 0.5
    }
}

#[derive(Clone, Copy)]
pub struct Wall {
    /// Negative inside.
    pub distance: f32,
    gradient: Vec2,
}

impl Wall {
    pub fn outward(&self) -> Vec2 {
        self.gradient / self.gradient.length().max(1e-6)
    }
}

/// The signed distance to the nearest drawn wall, at two points a cell each way.
pub struct Clearances {
    pub size: UVec2,
    pub distances: Vec<f32>,
}

fn open_between(one: f32, other: f32) -> f32 {
    (one.max(0.0) + other.max(0.0)) / (one.abs() + other.abs()).max(1e-6)
}

/// The GPU keeps openings in bytes. They decide where a wall seals, so both engines round them alike.
fn in_a_byte(share: f32) -> f32 {
    f32::from((share * 255.0 + 0.5) as u8) / 255.0
}

impl Clearances {
    pub fn new(size: UVec2, pieces: &[WallPiece]) -> Self {
        let mut field = Self { size, distances: vec![FAR; (2 * size + 1).element_product() as usize] };
        for piece in pieces {
            let reach = piece.radius + FAR;
            let [low, high] = [piece.start.min(piece.end) - reach, piece.start.max(piece.end) + reach]
                .map(|corner| (2.0 * corner).as_uvec2().min(2 * size));
            for point in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| UVec2::new(x, y))) {
                let index = field.index(point);
                let distance = offset_from_segment(0.5 * point.as_vec2(), piece.start, piece.end).length()
                    - piece.radius;
                if distance < field.distances[index] {
                    field.distances[index] = distance;
                }
            }
        }
        field
    }

    #[inline]
    fn index(&self, point: UVec2) -> usize {
        (point.y * (2 * self.size.x + 1) + point.x) as usize
    }

    #[inline]
    fn at(&self, point: UVec2) -> f32 {
        self.distances[self.index(point)]
    }

    #[inline]
    pub fn wall_near(&self, position: Vec2) -> Wall {
        let place = 2.0 * position.clamp(Vec2::ZERO, self.size.as_vec2());
        let corner = place.as_uvec2().min(2 * self.size - 1);
        let share = place - corner.as_vec2();
        let column = |foot: UVec2| Vec2::new(self.at(foot), self.at(foot + UVec2::Y));
        let slopes = column(corner + UVec2::X) - column(corner);
        let rows = column(corner) + slopes * share.x;
        Wall {
            distance: rows.x.lerp(rows.y, share.y),
            gradient: 2.0 * Vec2::new(slopes.x.lerp(slopes.y, share.y), rows.y - rows.x),
        }
    }

    /// The distance to the nearest wall, or somewhat less where that is over a cell.
    #[inline]
    pub fn clearance(&self, position: Vec2) -> f32 {
        // The point lies less than this far away.
        let least = self.at((2.0 * position).as_uvec2()) - 0.75;
        if least > 1.0 { least } else { self.wall_near(position).distance }
    }

    fn aperture(&self, cell: UVec2, axis: usize) -> f32 {
        if cell[axis] == 0 {
            return 0.0;
        }
        let [start, middle, end] = [0, 1, 2].map(|point| self.at(2 * cell + point * UVec2::AXES[1 - axis]));
        let open = 0.5 * open_between(start, middle) + 0.5 * open_between(middle, end);
        // A sliver would carry a fast jet and next to no liquid.
        if open < 0.1 { 0.0 } else { in_a_byte(open) }
    }

    /// Weighted as a particle's volume is, so that liquid at rest adds up to exactly this.
    fn open_share(&self, cell: UVec2) -> f32 {
        let distance = self.at(2 * cell + 1);
        if distance.abs() > 1.5 {
            return f32::from(distance > 0.0);
        }
        let term = |point: u32| {
            let offset = (UVec2::new(point % 8, point / 8).as_vec2() - 3.5) / 4.0;
            let open = 0.5 + 4.0 * self.wall_near(cell.as_vec2() + 0.5 + offset).distance;
            (1.0 - offset.abs()).element_product() * open.clamp(0.0, 1.0) / 16.0
        };
        in_a_byte((0..64).map(term).sum())
    }

    pub fn openings(&self) -> Vec<Opening> {
        let size = self.size;
        let mut openings = vec![Opening::default(); padded_len(size) as usize];
        for cell in (0..size.y).flat_map(|y| (0..size.x).map(move |x| UVec2::new(x, y))) {
            let apertures = [self.aperture(cell, 0), self.aperture(cell, 1)];
            openings[cell_index(size, cell)] =
                Opening { apertures, share: self.open_share(cell), is_covered: false };
        }
        openings
    }
}
