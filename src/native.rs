//! What the command line and the tests share: a headless host, and pictures without a screen.

use std::rc::Rc;

use freefall_tree::{Delay, ThreadBuilder};
use glam::{UVec2, Vec2};

use crate::fitness::Fitness;
use crate::gpu::{Buffer, Gpu, OpenError, Texture};
use crate::input::Viewport;
use crate::render::Frame;
use crate::runner::Runner;
use crate::scene::Host;

/// The shorter side of the screen that a picture stands for, whatever its resolution. CSS pixels.
const SCREEN_SIDE: f32 = 900.0;

pub fn open_gpu(timed: bool) -> Result<Gpu, OpenError> {
    pollster::block_on(Gpu::open(&Gpu::instance(), timed))
}

/// A host under which the same run gives the same result every time.
pub fn repeatable_host(gpu: Option<Gpu>) -> Host {
    host(gpu, Delay::Steps(4))
}

pub fn host(gpu: Option<Gpu>, delay: Delay) -> Host {
    let tree_builder = Rc::new(move || Box::new(ThreadBuilder::new(delay)) as _);
    Host { gpu, fitness: Fitness::UNLIMITED, tree_builder }
}

/// Does all of a scene's start-up work, reporting the fraction done.
pub fn prepare(runner: &mut Runner, mut progress: impl FnMut(f32)) {
    while let Some(done) = runner.scene.prepare() {
        progress(done);
    }
}

/// Waits until the readouts describe the present state.
pub fn settle(runner: &mut Runner, gpu: Option<&Gpu>) {
    // The first round frees a readback that is still in flight, and the second uses it.
    for _ in 0..2 {
        runner.scene.refresh();
        gpu.inspect(|gpu| gpu.wait());
        runner.scene.poll();
    }
}

/// A canvas that is not on any screen.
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

    pub fn draw(&self, runner: &mut Runner) {
        let Texture { view, size, .. } = &self.texture;
        runner.scene.draw(&Frame {
            format: Self::FORMAT,
            target: view,
            size: *size,
            blend: 1.0,
            elapsed: 1.0 / 60.0,
            effects: true,
        });
    }

    /// What was last drawn, as sRGB rows from the top.
    pub fn pixels(&self) -> Vec<[u8; 4]> {
        let size = self.texture.size;
        let stride = size.x.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT / 4);
        let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::COPY_SRC;
        let rows =
            Buffer::<[u8; 4]>::with_usage(&self.gpu, "picture rows", (stride * size.y) as usize, usage);
        let layout =
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride * 4), rows_per_image: None };
        let mut recorder = self.gpu.record();
        recorder.encoder().copy_texture_to_buffer(
            self.texture.raw.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &rows.raw, layout },
            self.texture.raw.size(),
        );
        recorder.submit();
        rows.read().chunks(stride as usize).flat_map(|row| &row[..size.x as usize]).copied().collect()
    }
}
