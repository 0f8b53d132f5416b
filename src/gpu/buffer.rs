//! Typed buffers. Dropping one destroys it, because a browser would otherwise keep the memory.

use std::marker::PhantomData;

use bytemuck::Pod;
use wgpu::BufferUsages as Usage;

use super::{Allocation, Binding, Gpu, Readback, Resource};

/// An array on the GPU, zeroed at first.
pub struct Buffer<T> {
    pub raw: wgpu::Buffer,
    len: usize,
    allocation: Allocation,
    element: PhantomData<T>,
}

impl<T: Pod> Buffer<T> {
    /// A buffer for kernels to work on, which can also be copied and drawn from.
    pub fn new(gpu: &Gpu, label: &str, len: usize) -> Self {
        Self::with_usage(gpu, label, len, Usage::STORAGE | Usage::VERTEX | Usage::COPY_SRC | Usage::COPY_DST)
    }

    pub fn from_slice(gpu: &Gpu, label: &str, values: &[T]) -> Self {
        let buffer = Self::new(gpu, label, values.len());
        buffer.write(0, values);
        buffer
    }

    pub fn with_usage(gpu: &Gpu, label: &str, len: usize, usage: Usage) -> Self {
        // An empty buffer cannot be bound.
        let size = Self::bytes(len.max(1));
        let descriptor =
            wgpu::BufferDescriptor { label: Some(label), size, usage, mapped_at_creation: false };
        let raw = gpu.device.create_buffer(&descriptor);
        Self { raw, len, allocation: Allocation::new(gpu, size), element: PhantomData }
    }

    pub(super) fn bytes(elements: usize) -> u64 {
        (elements * size_of::<T>()) as u64
    }

    pub fn gpu(&self) -> &Gpu {
        &self.allocation.gpu
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Lands before everything in the next submission.
    pub fn write(&self, first: usize, values: &[T]) {
        self.write_bytes_at(first, bytemuck::cast_slice(values));
    }

    /// [`Buffer::write`] from the start, for bytes that may not be aligned.
    pub fn write_bytes(&self, bytes: &[u8]) {
        self.write_bytes_at(0, bytes);
    }

    pub fn write_bytes_at(&self, first: usize, bytes: &[u8]) {
        self.gpu().queue.write_buffer(&self.raw, Self::bytes(first), bytes);
    }

    /// The whole contents. Blocks, so it is for files and tests.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn read(&self) -> Vec<T> {
        let mut readback = self.send_for();
        self.gpu().wait();
        readback.take().expect("the GPU has finished the copy")
    }

    /// A new buffer with the first `len` elements.
    pub fn copied(&self, len: usize) -> Self {
        let (copy, mut recorder) = (Self::new(self.gpu(), "copy", len), self.gpu().record());
        recorder.copy(self, &copy);
        recorder.submit();
        copy
    }

    /// Takes the elements of `start`, and zeros after them.
    pub fn replace_with(&self, start: &Self) {
        let mut recorder = self.gpu().record();
        recorder.clear(self);
        recorder.copy(start, self);
        recorder.submit();
    }

    /// Starts copying the whole contents back.
    pub fn send_for(&self) -> Readback<T> {
        let (mut readback, mut recorder) = (Readback::new(self.gpu(), self.len), self.gpu().record());
        readback.request(&mut recorder, self);
        recorder.submit();
        readback
    }
}

impl<T> Drop for Buffer<T> {
    fn drop(&mut self) {
        self.raw.destroy();
    }
}

impl<T> Binding for Buffer<T> {
    fn resource(&self) -> Resource {
        Resource::Buffer(self.raw.clone())
    }
}

/// One struct that shaders read. Every pass in a submission sees the same value.
pub struct Uniform<T> {
    buffer: Buffer<T>,
    value: T,
}

impl<T: Pod> Uniform<T> {
    pub fn new(gpu: &Gpu, label: &str, value: T) -> Self {
        let buffer = Buffer::with_usage(gpu, label, 1, Usage::UNIFORM | Usage::COPY_DST);
        buffer.write(0, &[value]);
        Self { buffer, value }
    }

    pub fn get(&self) -> &T {
        &self.value
    }

    /// Uploads `value`, unless the GPU has it already.
    pub fn set(&mut self, value: T) {
        if bytemuck::bytes_of(&value) != bytemuck::bytes_of(&self.value) {
            self.buffer.write(0, &[value]);
            self.value = value;
        }
    }
}

impl<T> Binding for Uniform<T> {
    fn resource(&self) -> Resource {
        self.buffer.resource()
    }
}
