//! The liquid's picture. shaders/fluid/view/look.wgsl explains the fields of its look.

use glam::{UVec2, Vec2, Vec4};

use crate::scenes::fluid::drawing::{Jet, Wall};
use crate::scenes::fluid::framing::Framing;
use crate::scenes::fluid::liquid::{LiquidStep, Simulation};
use crate::scenes::fluid::params::{FULL_PRESSURE, FULL_SPEED, ViewMode};
use crate::shared_struct;

const MOST_TEXELS: f32 = 600_000.0;
const MOST_MARKERS: usize = 32;

shared_struct! {
    pub struct LiquidLook {
        pub to_cells: Vec4,
        pub texels: UVec2,
        pub up: Vec2,
        pub pixel: f32,
        pub point: f32,
        pub cell_metres: f32,
        pub mode: u32,
        pub full_scale: f32,
        pub markers: u32,
        pub has_walls: u32,
        pub depth_samples: u32,
    }
}

#[derive(Clone, Copy)]
pub enum MarkerKind {
    Tool,
    Source(Jet),
    Drain,
}

/// A ring drawn over the liquid. Metres.
pub struct Marker {
    pub centre: Vec2,
    pub radius: f32,
    pub kind: MarkerKind,
}

/// As `Marker` in shaders/fluid/view/light.wgsl.
pub type PackedMarkers = [[Vec4; 2]; MOST_MARKERS];

/// The texels of the field into which particles are splatted. They lie about as far apart as the particles do.
pub fn field_size(sim: &Simulation) -> UVec2 {
    let size = sim.cells().as_vec2();
    let per_cell = sim.scale.particle_volume.max(size.element_product() / MOST_TEXELS).sqrt().recip();
    (size * per_cell).round().as_uvec2().max(UVec2::ONE)
}

/// What a picture shows, and how.
pub struct Sight<'a> {
    pub sim: &'a Simulation,
    pub tank: LiquidStep,
    pub framing: Framing,
    pub mode: ViewMode,
    pub walls: Vec<Wall>,
    pub markers: Vec<Marker>,
}

impl Sight<'_> {
    /// For a canvas of this many pixels.
    pub fn look(&self, pixels: UVec2, effects: bool) -> LiquidLook {
        let Self { sim, framing, mode, .. } = *self;
        let cell = sim.scale.cell;
        let [top_left, bottom_right] =
            [Vec2::ZERO, framing.screen].map(|point| framing.place(sim.size(), point) / cell);
        let span = bottom_right - top_left;
        LiquidLook {
            to_cells: Vec4::new(span.x, span.y, top_left.x, top_left.y),
            texels: field_size(sim),
            up: (-self.tank.gravity).normalize_or(Vec2::Y),
            pixel: span.x / pixels.x as f32,
            point: span.x / framing.screen.x,
            cell_metres: cell,
            mode: mode as u32,
            full_scale: match mode {
                ViewMode::Speed => FULL_SPEED / sim.scale.speed(),
                _ => FULL_PRESSURE / sim.scale.pressure(),
            },
            markers: self.markers.len().min(MOST_MARKERS) as u32,
            has_walls: (!self.walls.is_empty()).into(),
            depth_samples: if effects { 24 } else { 12 },
        }
    }

    pub fn packed_markers(&self) -> PackedMarkers {
        let mut markers = PackedMarkers::default();
        for (packed, marker) in markers.iter_mut().zip(&self.markers) {
            let (kind, jet) = match marker.kind {
                MarkerKind::Tool => (0.0, Vec4::ZERO),
                MarkerKind::Source(Jet { velocity, liquid }) => {
                    (1.0, velocity.extend(liquid as f32).extend(0.0))
                }
                MarkerKind::Drain => (2.0, Vec4::ZERO),
            };
            *packed = [(marker.centre.extend(marker.radius) / self.sim.scale.cell).extend(kind), jet];
        }
        markers
    }
}
