//! The CPU's liquid with WebGL 2. It takes the GPU's passes as fragment shaders, and adds by blending.

use freefall_cpu::pictures::liquid::Subject;
use freefall_model::scenes::fluid::floats::MOST_FLOATS;
use freefall_model::scenes::fluid::liquid::{
    Floater, FloaterOutline, LiquidParticle, LiquidStep, Simulation, padded,
};
use freefall_model::scenes::fluid::look::{LiquidLook, PackedMarkers, field_size};
use freefall_model::scenes::fluid::params::ViewMode;
use glam::Vec2;

use crate::gl::{Buffer, Format, Gl, Painter, Shape, Texture, Uniform, Vertices};
use crate::gpu::Blend;
use crate::shaders::fluid::view::gl::{dots, present, resolve, splat, surface};

pub struct View {
    gl: Gl,
    tank: Uniform<LiquidStep>,
    look: Uniform<LiquidLook>,
    markers: Uniform<PackedMarkers>,
    lag: Uniform<f32>,
    floaters: Uniform<[Floater; MOST_FLOATS]>,
    outlines: Uniform<[FloaterOutline; MOST_FLOATS]>,
    particles: Buffer<LiquidParticle>,
    drifts: Buffer<Vec2>,
    cells: Texture,
    clearances: Texture,
    /// The sums, which the surface then takes the place of, and the field.
    sheets: [[Texture; 2]; 2],
    splat: Painter,
    resolve: Painter,
    smooth_out: Painter,
    present: Painter,
    dots: Painter,
}

impl View {
    pub fn new(gl: &Gl, sim: &Simulation) -> Self {
        let tank = Uniform::new(gl, LiquidStep::default());
        let look = Uniform::new(gl, LiquidLook::default());
        let markers = Uniform::new(gl, PackedMarkers::default());
        let lag = Uniform::new(gl, 0.0);
        let (floaters, outlines) =
            (Uniform::new(gl, Default::default()), Uniform::new(gl, Default::default()));
        let cells = Texture::new(gl, sim.cells(), Format::Float4);
        let clearances = Texture::new(gl, 2 * sim.cells() + 1, Format::Float);
        let sheets = [[(); 2]; 2].map(|pair| pair.map(|()| Texture::new(gl, field_size(sim), Format::Hdr)));
        let [[painted, moved], [paint, froth]] = &sheets;
        let (body, shape) = (painted, moved);
        let (splat, resolve, smooth_out, present, dots) = {
            let (tank, look, markers, lag, cells, clearances) =
                (&tank, &look, &markers, &lag, &cells, &clearances);
            let (floaters, outlines) = (&floaters, &outlines);
            (
                splat::GlBindings { tank, look, lag, cells }.splat(gl, Blend::Add),
                resolve::GlBindings { tank, look, cells, clearances, floaters, outlines, painted, moved }
                    .resolve(gl, Blend::Replace),
                surface::GlBindings { look, paint, froth }.smooth_out(gl, Blend::Replace),
                present::GlBindings { tank, look, markers, clearances, floaters, outlines, body, shape }
                    .present(gl, Blend::Replace),
                dots::GlBindings { tank, look, lag }.disc(gl, Blend::Over),
            )
        };
        let (gl, particles, drifts) = (gl.clone(), Buffer::new(gl), Buffer::new(gl));
        Self {
            gl,
            tank,
            look,
            markers,
            lag,
            floaters,
            outlines,
            particles,
            drifts,
            cells,
            clearances,
            sheets,
            splat,
            resolve,
            smooth_out,
            present,
            dots,
        }
    }

    pub fn suits(&self, gl: &Gl, sim: &Simulation) -> bool {
        self.gl == *gl && self.cells.size == sim.cells()
    }

    pub fn write_state(&mut self, subject: &Subject) {
        self.particles.write(subject.particles);
        self.drifts.write(subject.drifts);
        self.cells.write(&subject.cells.texels);
    }

    pub fn write_walls(&self, subject: &Subject) {
        self.clearances.write(&subject.clearances.texels);
    }

    pub fn draw(&mut self, subject: &Subject) {
        self.tank.set(subject.tank);
        self.look.set(subject.look);
        self.markers.set(subject.markers);
        self.lag.set(subject.lag);
        self.floaters.set(padded(&subject.floaters));
        self.outlines.set(padded(subject.outlines));
        let (gl, count) = (&self.gl, self.particles.len() as u32);
        let moving: &[&dyn Vertices] = &[&self.particles, &self.drifts];
        let shows_dots = subject.shows(ViewMode::Particles);
        if !shows_dots {
            let [first, second] = self.sheets.each_ref().map(<[Texture; 2]>::each_ref);
            self.splat.draw(&gl.paint(&first), Shape::Points(2.0), moving, count, 1);
            self.resolve.fill(&gl.paint(&second));
            self.smooth_out.fill(&gl.paint(&first));
        }
        let pass = gl.paint_canvas();
        self.present.fill(&pass);
        if shows_dots {
            self.dots.draw_quads(&pass, moving, count);
        }
    }
}
