//! Follows the CPU's liquid, and shows it with WebGL 2 or in software.

use freefall_cpu::liquid::Liquid;
use freefall_cpu::liquid::walls::Clearances;
use freefall_cpu::pictures::Plane;
use freefall_cpu::pictures::liquid::Subject;
use freefall_model::scenes::fluid::drawing::Wall;
use freefall_model::scenes::fluid::liquid::{Floater, LiquidStep, Simulation, cell_index};
use freefall_model::scenes::fluid::look::Sight;
use glam::{UVec2, Vec2, Vec4};

use super::Picture;
#[cfg(target_arch = "wasm32")]
use super::gl::View;
use crate::render::PixelFrame;
#[cfg(target_arch = "wasm32")]
use crate::render::{GlCanvas, GlFrame};
use crate::scenes::fluid::liquid::sim::OnCpu;
use crate::scenes::fluid::playback::Playback;

#[derive(Default)]
pub struct CpuPicture {
    playback: Playback,
    /// Of each floater's centre, and then of its facing.
    poses: Playback,
    /// Each cell's level and pressure, and the revision of the state that they are from.
    cells: Plane<Vec4>,
    revision: Option<u64>,
    /// They are worked out here, so that a wall shows as soon as it is drawn.
    clearances: Plane<f32>,
    walls: Option<Vec<Wall>>,
    #[cfg(target_arch = "wasm32")]
    view: Option<View>,
}

/// What has changed since the last picture.
struct News {
    state: bool,
    walls: bool,
}

/// The state may still be under another ceiling than `size` has.
fn cells_of(state: &Liquid, size: UVec2) -> Plane<Vec4> {
    let mut cells = Plane::new(size);
    for (y, row) in (0..state.size.y).zip(cells.texels.chunks_mut(size.x as usize)) {
        for (index, cell) in (cell_index(state.size, UVec2::new(0, y))..).zip(row) {
            *cell = Vec4::new(state.cells[index].level, state.solution[index].x, 0.0, 0.0);
        }
    }
    cells
}

impl CpuPicture {
    fn follow(&mut self, Sight { sim, walls, .. }: &Sight, blend: f32, elapsed: f32) -> News {
        let (OnCpu { remote, revision, .. }, size) = (OnCpu::of(sim), sim.cells());
        let news =
            News { state: self.revision != Some(*revision), walls: self.walls.as_ref() != Some(walls) };
        if news.state {
            let state = remote.state();
            let ends = state.particles.iter().map(|particle| (particle.position, particle.velocity.length()));
            self.playback.head_for(state.steps.into(), ends.collect());
            let ends = |floater: &Floater| [(floater.centre, floater.motion.length()), (floater.facing, 0.0)];
            self.poses.head_for(state.steps.into(), state.floaters.iter().flat_map(ends).collect());
            (self.cells, self.revision) = (cells_of(state, size), Some(*revision));
        }
        if news.walls {
            let texels = Clearances::new(size, &sim.pieces(walls)).distances;
            (self.clearances, self.walls) = (Plane { size: 2 * size + 1, texels }, Some(walls.to_vec()));
        }
        self.playback.advance(blend, elapsed);
        self.poses.advance(blend, elapsed);
        news
    }

    fn subject<'a>(&'a self, sight: &'a Sight, pixels: UVec2, effects: bool) -> Subject<'a> {
        let (state, Playback { drifts, lag, .. }) = (OnCpu::of(sight.sim).remote.state(), &self.poses);
        let shown = |(floater, [moving, turning]): (&Floater, &[Vec2; 2])| Floater {
            centre: floater.centre - lag * moving,
            facing: (floater.facing - lag * turning).normalize_or(floater.facing),
            ..*floater
        };
        Subject {
            floaters: state.floaters.iter().zip(drifts.as_chunks().0).map(shown).collect(),
            outlines: &state.outlines,
            tank: LiquidStep { floaters: state.floaters.len() as u32, ..sight.tank },
            look: sight.look(pixels, effects),
            markers: sight.packed_markers(),
            particles: &state.particles,
            drifts: &self.playback.drifts,
            lag: self.playback.lag,
            cells: &self.cells,
            clearances: &self.clearances,
        }
    }
}

impl Picture for CpuPicture {
    fn forget_grid(&mut self) {
        (self.revision, self.walls) = (None, None);
    }

    #[cfg(target_arch = "wasm32")]
    fn fit_gl(&mut self, sight: &Sight, canvas: &GlCanvas) {
        if !self.view.as_ref().is_some_and(|view| view.suits(&canvas.gl, sight.sim)) {
            self.view = Some(View::new(&canvas.gl, sight.sim));
            self.forget_grid();
        }
    }

    #[cfg(target_arch = "wasm32")]
    fn draw_gl(&mut self, sight: &Sight, frame: &GlFrame) {
        self.fit_gl(sight, &frame.canvas);
        let news = self.follow(sight, frame.blend, frame.elapsed);
        let mut view = self.view.take().expect("fitting makes a view");
        let subject = self.subject(sight, frame.canvas.size, frame.canvas.effects);
        if news.state {
            view.write_state(&subject);
        }
        if news.walls {
            view.write_walls(&subject);
        }
        view.draw(&subject);
        self.view = Some(view);
    }

    fn draw_pixels(&mut self, sight: &Sight, frame: &mut PixelFrame) {
        self.follow(sight, frame.blend, frame.elapsed);
        self.subject(sight, frame.size, frame.effects).draw(frame.size, frame.pixels, frame.effects);
    }

    fn is_behind(&self, sim: &Simulation) -> bool {
        self.playback.lag > 0.0 || self.revision != Some(OnCpu::of(sim).revision)
    }
}
