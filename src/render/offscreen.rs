//! A canvas that is not on any screen.

use freefall_model::input::Viewport;
use glam::{UVec2, Vec2};

use super::{Canvas, Frame};
use crate::gpu::{Buffer, Gpu, Pause, Readback, Texture};

/// The shorter side of the screen that a picture stands for, whatever its resolution. CSS pixels.
const SCREEN_SIDE: f32 = 900.0;

pub struct Offscreen {
    gpu: Gpu,
    texture: Texture,
}

impl Offscreen {
    pub fn new(gpu: &Gpu, size: UVec2) -> Self {
        Self::with_format(gpu, size, wgpu::TextureFormat::Rgba8Unorm)
    }

    /// In the format of the page's canvas, it needs no pipelines of its own.
    pub fn with_format(gpu: &Gpu, size: UVec2, format: wgpu::TextureFormat) -> Self {
        Self { gpu: gpu.clone(), texture: Texture::new(gpu, "picture", size, format) }
    }

    pub fn viewport(size: UVec2) -> Viewport {
        let size: Vec2 = size.as_vec2();
        Viewport::uncovered(size * SCREEN_SIDE / size.min_element())
    }

    /// For drawing the moment of the last step, at full quality.
    pub fn frame(&self) -> Frame<'_> {
        let canvas = Canvas { format: self.texture.raw.format(), size: self.texture.size, effects: true };
        Frame { canvas, target: &self.texture.view, blend: 1.0, elapsed: 1.0 / 60.0 }
    }

    /// Pixels from the start of one row to the next, in a copy.
    fn stride(&self) -> u32 {
        self.texture.size.x.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT / 4)
    }

    /// What was last drawn, as rows of sRGB and alpha from the top. `None` if the device is lost meanwhile.
    pub async fn read(&self, pause: Pause) -> Option<Vec<[u8; 4]>> {
        Some(self.unpack(self.send_for_rows().arrival(pause).await?))
    }

    fn unpack(&self, rows: Vec<[u8; 4]>) -> Vec<[u8; 4]> {
        let is_bgra = self.texture.raw.format() == wgpu::TextureFormat::Bgra8Unorm;
        let mut pixels = Vec::with_capacity(self.texture.size.element_product() as usize);
        for row in rows.chunks(self.stride() as usize) {
            pixels.extend_from_slice(&row[..self.texture.size.x as usize]);
        }
        if is_bgra {
            pixels.iter_mut().for_each(|pixel| pixel.swap(0, 2));
        }
        pixels
    }

    fn send_for_rows(&self) -> Readback<[u8; 4]> {
        let len = (self.stride() * self.texture.size.y) as usize;
        let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::COPY_SRC;
        let rows = Buffer::with_usage(&self.gpu, "picture rows", len, usage);
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(self.stride() * 4),
            rows_per_image: None,
        };
        let (mut recorder, mut readback) = (self.gpu.record(), Readback::new(&self.gpu, len));
        recorder.encoder().copy_texture_to_buffer(
            self.texture.raw.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &rows.raw, layout },
            self.texture.raw.size(),
        );
        readback.request(&mut recorder, &rows);
        recorder.submit();
        readback
    }

    /// [`Offscreen::read`], waiting for the GPU.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn pixels(&self) -> Vec<[u8; 4]> {
        let mut readback = self.send_for_rows();
        self.gpu.wait();
        self.unpack(readback.take().expect("the GPU has finished the copy"))
    }
}
