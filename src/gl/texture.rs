//! A 2D texture that is deleted when dropped.

use bytemuck::{Pod, cast_slice};
use glam::UVec2;
use js_sys::{Float32Array, Object, Uint32Array};
use web_sys::WebGlTexture;

use super::{Binding, Context, Gl, Resource};

#[derive(Clone, Copy, PartialEq)]
#[repr(u32)]
pub enum Format {
    /// Four half floats, written as four `f32`. Only this can be drawn into, blended and sampled bilinearly.
    Hdr = Context::RGBA16F,
    Float = Context::R32F,
    Float4 = Context::RGBA32F,
    Uint4 = Context::RGBA32UI,
}

/// Zeroed at first, and clamped at the edges.
pub struct Texture {
    pub size: UVec2,
    pub(super) raw: Option<WebGlTexture>,
    format: Format,
    gl: Gl,
}

impl Texture {
    pub fn new(gl: &Gl, size: UVec2, format: Format) -> Self {
        let (context, size) = (gl.context(), size.max(UVec2::ONE));
        let raw = context.create_texture();
        context.bind_texture(Context::TEXTURE_2D, raw.as_ref());
        context.tex_storage_2d(Context::TEXTURE_2D, 1, format as u32, size.x as i32, size.y as i32);
        let filter = if format == Format::Hdr { Context::LINEAR } else { Context::NEAREST };
        for (name, value) in [
            (Context::TEXTURE_MIN_FILTER, filter),
            (Context::TEXTURE_MAG_FILTER, filter),
            (Context::TEXTURE_WRAP_S, Context::CLAMP_TO_EDGE),
            (Context::TEXTURE_WRAP_T, Context::CLAMP_TO_EDGE),
        ] {
            context.tex_parameteri(Context::TEXTURE_2D, name, value as i32);
        }
        Self { size, raw, format, gl: gl.clone() }
    }

    /// Writes whole rows, from the first on.
    pub fn write<T: Pod>(&self, values: &[T]) {
        let words: &[u32] = cast_slice(values);
        let floats = || Object::from(Float32Array::from(cast_slice::<_, f32>(words)));
        let (channels, layout, scalar, array) = match self.format {
            Format::Hdr | Format::Float4 => (4, Context::RGBA, Context::FLOAT, floats()),
            Format::Float => (1, Context::RED, Context::FLOAT, floats()),
            Format::Uint4 => {
                (4, Context::RGBA_INTEGER, Context::UNSIGNED_INT, Uint32Array::from(words).into())
            }
        };
        let (context, width) = (self.gl.context(), self.size.x as i32);
        context.bind_texture(Context::TEXTURE_2D, self.raw.as_ref());
        context
            .tex_sub_image_2d_with_i32_and_i32_and_u32_and_type_and_opt_array_buffer_view(
                Context::TEXTURE_2D,
                0,
                0,
                0,
                width,
                words.len() as i32 / (channels * width),
                layout,
                scalar,
                Some(&array),
            )
            .expect("the array suits the format");
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        self.gl.context().delete_texture(self.raw.as_ref());
    }
}

impl Binding for Texture {
    fn resource(&self) -> Resource {
        Resource::Texture(self.raw.clone())
    }
}
