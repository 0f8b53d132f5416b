//! A canvas that is not on any screen.

use glam::{UVec2, Vec2};

use super::Frame;
use crate::gpu::{Buffer, Gpu, Readback, Texture};
use crate::input::Viewport;

/// The shorter side of the screen that a picture stands for, whatever its resolution. CSS pixels.
const SCREEN_SIDE: f32 = 900.0;

pub struct Offscreen {
    gpu: Gpu,
    texture: Texture,
}

impl Offscreen {
    const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

    pub fn new(gpu: &Gpu, size: UVec2) -> Self {
        Self { gpu: gpu.clone(), texture: Texture::new(gpu, "picture", size, Self::FORMAT) }
    }

    pub fn viewport(size: UVec2) -> Viewport {
        let size: Vec2 = size.as_vec2();
        Viewport::uncovered(size * SCREEN_SIDE / size.min_element())
    }

    /// For drawing the moment of the last step, at full quality.
    pub fn frame(&self) -> Frame<'_> {
        let Texture { view, size, .. } = &self.texture;
        Frame {
            format: Self::FORMAT,
            target: view,
            size: *size,
            blend: 1.0,
            elapsed: 1.0 / 60.0,
            effects: true,
        }
    }

    /// Pixels from the start of one row to the next, in what [`Offscreen::send_for_rows`] brings.
    pub fn stride(&self) -> u32 {
        self.texture.size.x.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT / 4)
    }

    /// What was last drawn, as padded sRGB rows from the top.
    pub fn send_for_rows(&self) -> Readback<[u8; 4]> {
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

    /// What was last drawn, without padding. Waits for the GPU.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn pixels(&self) -> Vec<[u8; 4]> {
        let mut readback = self.send_for_rows();
        self.gpu.wait();
        let rows = readback.take().expect("the GPU has finished the copy");
        rows.chunks(self.stride() as usize)
            .flat_map(|row| &row[..self.texture.size.x as usize])
            .copied()
            .collect()
    }
}
