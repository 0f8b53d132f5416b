//! Typed buffers. Dropping one deletes it, because a browser would otherwise keep the memory.

use std::marker::PhantomData;

use bytemuck::Pod;
use web_sys::WebGlBuffer;

use super::{Binding, Context, Gl, Resource};

struct Bytes {
    gl: Gl,
    raw: Option<WebGlBuffer>,
    target: u32,
}

impl Bytes {
    fn new(gl: &Gl, target: u32) -> Self {
        Self { gl: gl.clone(), raw: gl.context().create_buffer(), target }
    }

    fn bind(&self) {
        self.gl.context().bind_buffer(self.target, self.raw.as_ref());
    }

    /// In new storage, so that it need not wait for the draws that read the old.
    fn write(&self, bytes: &[u8]) {
        self.bind();
        self.gl.context().buffer_data_with_u8_array(self.target, bytes, Context::DYNAMIC_DRAW);
    }
}

impl Drop for Bytes {
    fn drop(&mut self) {
        self.gl.context().delete_buffer(self.raw.as_ref());
    }
}

/// An array that a vertex shader takes its inputs from, empty at first.
pub struct Buffer<T> {
    bytes: Bytes,
    len: usize,
    element: PhantomData<T>,
}

impl<T: Pod> Buffer<T> {
    pub fn new(gl: &Gl) -> Self {
        Self { bytes: Bytes::new(gl, Context::ARRAY_BUFFER), len: 0, element: PhantomData }
    }

    /// Replaces the whole contents, at any length.
    pub fn write(&mut self, values: &[T]) {
        self.bytes.write(bytemuck::cast_slice(values));
        self.len = values.len();
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }
}

/// A [`Buffer`] of any type.
pub trait Vertices {
    /// Returns the size of an element in bytes.
    fn bind(&self) -> i32;
}

impl<T> Vertices for Buffer<T> {
    fn bind(&self) -> i32 {
        self.bytes.bind();
        size_of::<T>() as i32
    }
}

/// One struct that shaders read. Each draw sees the value that was set last before it.
pub struct Uniform<T> {
    bytes: Bytes,
    value: T,
}

impl<T: Pod> Uniform<T> {
    pub fn new(gl: &Gl, value: T) -> Self {
        let uniform = Self { bytes: Bytes::new(gl, Context::UNIFORM_BUFFER), value };
        uniform.upload();
        uniform
    }

    pub fn get(&self) -> &T {
        &self.value
    }

    /// Uploads `value`, unless the GPU has it already.
    pub fn set(&mut self, value: T) {
        if bytemuck::bytes_of(&value) != bytemuck::bytes_of(&self.value) {
            self.value = value;
            self.upload();
        }
    }

    /// GLSL rounds a block's size up to whole vectors.
    fn upload(&self) {
        let mut padded = bytemuck::bytes_of(&self.value).to_vec();
        padded.resize(padded.len().next_multiple_of(16), 0);
        self.bytes.write(&padded);
    }
}

impl<T> Binding for Uniform<T> {
    fn resource(&self) -> Resource {
        Resource::Uniform(self.bytes.raw.clone())
    }
}
