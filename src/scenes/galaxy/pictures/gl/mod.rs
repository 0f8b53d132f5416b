//! Draws the CPU's bodies with WebGL 2. Its shaders share all but their entry points with the GPU's.

mod rich;
mod table;

use freefall_model::scenes::galaxy::run::Run;

use self::rich::Rich;
use self::table::Table;
use crate::gl::{Gl, Painter, Shape, Uniform};
use crate::gpu::Blend;
use crate::render::GlCanvas;
use crate::render::orrery::gl::Orrery;
use crate::render::orrery::{Model, Sheet};
use crate::scenes::galaxy::sky::Sky;
use crate::scenes::galaxy::view::{Look, Style};
use crate::shaders::galaxy::view::gl::plain;

enum Bodies {
    Rich(Box<Rich>),
    Plain(Painter),
}

pub struct Picture {
    pub gl: Gl,
    /// What could not be painted yet needs another frame, even while the clock is stopped.
    pub is_incomplete: bool,
    count: u32,
    look: Uniform<Look>,
    table: Table,
    bodies: Option<Bodies>,
    /// Made at the first visit.
    orrery: Option<Orrery>,
}

impl Picture {
    pub fn new(gl: &Gl, run: &Run) -> Self {
        Self {
            gl: gl.clone(),
            is_incomplete: false,
            count: run.count,
            look: Uniform::new(gl, Look::default()),
            table: Table::new(gl, run),
            bodies: None,
            orrery: None,
        }
    }

    pub fn fit(&mut self, canvas: &GlCanvas, style: &Style) {
        let Self { gl, look, table, .. } = &*self;
        let Table { positions, velocities, lives, .. } = table;
        self.bodies = Some(match (&self.bodies, style.is_plain) {
            (Some(Bodies::Plain(_)), true) => return,
            (Some(Bodies::Rich(rich)), false) if rich.fits(canvas) => return,
            (_, true) => {
                Bodies::Plain(plain::GlBindings { look, positions, velocities, lives }.paint(gl, Blend::Over))
            }
            (_, false) => Bodies::Rich(Box::new(Rich::new(canvas, look, table, self.count))),
        });
    }

    pub fn draw(&mut self, sky: &Sky, look: Look, model: &Model) {
        self.look.set(look);
        self.table.update(sky);
        let canvas = match self.bodies.as_ref().expect("fitting makes a picture") {
            Bodies::Rich(rich) => rich.draw(&self.gl, &self.table, &look),
            Bodies::Plain(painter) => {
                let canvas = self.gl.paint_canvas();
                painter.draw(&canvas, Shape::Triangles, &[], 6 * look.count, 1);
                canvas
            }
        };
        if !model.is_empty() {
            self.orrery.get_or_insert_with(|| Orrery::new(&self.gl)).paint(
                &canvas,
                Sheet::new(look.size, look.density),
                model,
            );
        }
        self.is_incomplete = self.gl.is_compiling();
    }
}
