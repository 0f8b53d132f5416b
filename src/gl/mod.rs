//! A thin layer over WebGL 2, for the pictures of the CPU engine: textures and buffers that free themselves,
//! and painters that build.rs makes from WGSL. Coordinates are WebGPU's throughout.
//!
//! A lost context makes no objects, and ignores every call. So handles stay in their `Option`s, and nothing
//! fails until the host notices and opens another.

mod buffer;
mod painter;
mod program;
mod texture;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

pub use buffer::{Buffer, Uniform, Vertices};
use glam::UVec2;
pub use painter::{Binding, Painter, Resource, Shape};
use program::Program;
pub use program::{Attribute, Scalar, Shader};
pub use texture::{Format, Texture};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{HtmlCanvasElement, WebGl2RenderingContext as Context, WebGlFramebuffer, WebGlSync};

/// Of one pass. Every device has this many.
const MOST_TARGETS: usize = 4;

/// A shared handle to the context.
#[derive(Clone)]
pub struct Gl(Rc<Shared>);

struct Shared {
    context: Context,
    longest_side: u32,
    compiles_in_parallel: bool,
    framebuffer: Option<WebGlFramebuffer>,
    programs: RefCell<Vec<Rc<Program>>>,
    /// The ends of the frames that are still being drawn, oldest first.
    frames: RefCell<VecDeque<Fence>>,
}

impl PartialEq for Gl {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

/// Painters draw on the targets of the pass that was begun last.
pub struct Pass {
    /// 0 unless the target is the canvas. See build/glsl.rs.
    canvas_height: f32,
}

impl Gl {
    /// `None` without WebGL 2, or if it cannot draw into half floats. The canvas may be spent even so.
    pub fn open(canvas: &HtmlCanvasElement) -> Option<Self> {
        let options = js_sys::JSON::parse(r#"{"alpha":false,"antialias":false,"depth":false}"#).ok()?;
        let context: Context =
            canvas.get_context_with_context_options("webgl2", &options).ok()??.unchecked_into();
        let enable = |extension| matches!(context.get_extension(extension), Ok(Some(_)));
        if !enable("EXT_color_buffer_float") && !enable("EXT_color_buffer_half_float") {
            return None;
        }
        Some(Self(Rc::new(Shared {
            longest_side: context.get_parameter(Context::MAX_TEXTURE_SIZE).ok()?.as_f64()? as u32,
            compiles_in_parallel: enable("KHR_parallel_shader_compile"),
            framebuffer: context.create_framebuffer(),
            programs: RefCell::default(),
            frames: RefCell::default(),
            context,
        })))
    }

    fn context(&self) -> &Context {
        &self.0.context
    }

    /// Of a texture or the canvas. Pixels.
    pub fn longest_side(&self) -> u32 {
        self.0.longest_side
    }

    pub fn is_lost(&self) -> bool {
        self.context().is_context_lost()
    }

    pub fn is_compiling(&self) -> bool {
        self.0.programs.borrow().iter().any(|program| program.outcome(self).is_none())
    }

    /// What the driver said of a shader that it refused.
    pub fn defect(&self) -> Option<String> {
        let programs = self.0.programs.borrow();
        programs.iter().find_map(|program| program.outcome(self)?.as_ref().err().cloned())
    }

    /// Each is compiled once for the life of the context.
    fn program(&self, shader: &'static Shader) -> Rc<Program> {
        let mut programs = self.0.programs.borrow_mut();
        let known = programs.iter().find(|program| std::ptr::eq(program.shader, shader)).cloned();
        known.unwrap_or_else(|| programs.push_mut(Rc::new(Program::new(self.context(), shader))).clone())
    }

    /// Begins a pass on cleared [`Format::Hdr`] textures of one size, which take a fragment shader's outputs in order.
    pub fn paint(&self, targets: &[&Texture]) -> Pass {
        let pass = self.paint_over(targets);
        self.context().clear(Context::COLOR_BUFFER_BIT);
        pass
    }

    /// [`Gl::paint`], keeping what they hold.
    pub fn paint_over(&self, targets: &[&Texture]) -> Pass {
        let (context, attachments) = (self.context(), js_sys::Array::new());
        context.bind_framebuffer(Context::FRAMEBUFFER, self.0.framebuffer.as_ref());
        for (index, attachment) in (0..MOST_TARGETS).zip(Context::COLOR_ATTACHMENT0..) {
            let texture = targets.get(index).and_then(|target| target.raw.as_ref());
            context.framebuffer_texture_2d(Context::FRAMEBUFFER, attachment, Context::TEXTURE_2D, texture, 0);
            attachments.push(&JsValue::from(if index < targets.len() { attachment } else { Context::NONE }));
        }
        context.draw_buffers(&attachments);
        context.viewport(0, 0, targets[0].size.x as i32, targets[0].size.y as i32);
        Pass { canvas_height: 0.0 }
    }

    /// Begins a pass on the cleared canvas.
    pub fn paint_canvas(&self) -> Pass {
        let (context, size) = (self.context(), self.canvas_size());
        context.bind_framebuffer(Context::FRAMEBUFFER, None);
        context.viewport(0, 0, size.x as i32, size.y as i32);
        context.clear(Context::COLOR_BUFFER_BIT);
        Pass { canvas_height: size.y as f32 }
    }

    fn canvas_size(&self) -> UVec2 {
        UVec2::new(
            self.context().drawing_buffer_width() as u32,
            self.context().drawing_buffer_height() as u32,
        )
    }

    pub fn end_frame(&self) {
        self.0.frames.borrow_mut().push_back(Fence::new(self.context()));
    }

    /// How many of the ended frames the GPU has finished since this was last asked.
    pub fn take_finished(&self) -> u32 {
        let mut frames = self.0.frames.borrow_mut();
        let finished = frames.iter().take_while(|fence| fence.is_passed()).count();
        frames.drain(..finished);
        finished as u32
    }
}

/// Tells, without waiting, when the GPU has done all that was asked before it.
struct Fence {
    context: Context,
    raw: Option<WebGlSync>,
}

impl Fence {
    fn new(context: &Context) -> Self {
        let raw = context.fence_sync(Context::SYNC_GPU_COMMANDS_COMPLETE, 0);
        context.flush();
        Self { context: context.clone(), raw }
    }

    /// Always, in a lost context.
    fn is_passed(&self) -> bool {
        let status = |raw| self.context.get_sync_parameter(raw, Context::SYNC_STATUS).as_f64();
        self.raw.as_ref().and_then(status) != Some(Context::UNSIGNALED.into())
    }
}

impl Drop for Fence {
    fn drop(&mut self) {
        self.context.delete_sync(self.raw.as_ref());
    }
}
