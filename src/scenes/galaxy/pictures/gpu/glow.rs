//! The diffuse light and the dust: every body is added to a grid, which is then smoothed.

use glam::UVec2;

use crate::gpu::{Buffer, Gpu, Kernel, Recorder, Texture, Uniform};
use crate::scenes::galaxy::bodies::Bodies;
use crate::scenes::galaxy::view::{Look, pyramid};
use crate::shaders::galaxy::view::{blur, splat};

/// The two layers of shaders/galaxy/view/light.wgsl, at one resolution.
pub struct Layers {
    pub stars: Texture,
    pub gas: Texture,
}

impl Layers {
    fn new(gpu: &Gpu, size: UVec2) -> Self {
        let [stars, gas] = ["starlight", "dust"].map(|label| Texture::new(gpu, label, size, Texture::HDR));
        Self { stars, gas }
    }
}

/// Only growing reads `detail`.
fn blur<'a>(
    gpu: &'a Gpu,
    look: &'a Uniform<Look>,
    [from, to, detail]: [&'a Layers; 3],
) -> blur::Bindings<'a> {
    blur::Bindings {
        look,
        bilinear: &gpu.sampler,
        stars: &from.stars,
        gas: &from.gas,
        stars_out: &to.stars,
        gas_out: &to.gas,
        stars_detail: &detail.stars,
        gas_detail: &detail.gas,
    }
}

pub struct Glow {
    sums: Buffer<[i32; 4]>,
    splat: Kernel,
    /// Each with the size of the level that it writes.
    smoothing: Vec<(Kernel, UVec2)>,
    grown: Vec<Layers>,
    _shrunk: Vec<Layers>,
}

impl Glow {
    pub fn new(gpu: &Gpu, look: &Uniform<Look>, bodies: &Bodies, grid: UVec2) -> Self {
        let sizes = pyramid(grid);
        let layers = |sizes: &[UVec2]| sizes.iter().map(|size| Layers::new(gpu, *size)).collect::<Vec<_>>();
        let (shrunk, grown) = (layers(&sizes), layers(&sizes[..sizes.len() - 1]));
        let sums = Buffer::new(gpu, "light sums", 2 * grid.element_product() as usize);

        let (Bodies { positions, velocities, lives, .. }, Layers { stars, gas }) = (bodies, &shrunk[0]);
        let splat = splat::Bindings { look, positions, velocities, lives, sums: &sums, stars, gas };
        let mut smoothing = vec![(splat.resolve(gpu), grid)];
        for pair in shrunk.windows(2) {
            smoothing.push((blur(gpu, look, [&pair[0], &pair[1], &pair[0]]).shrink(gpu), pair[1].stars.size));
        }
        for (level, finer) in grown.iter().enumerate().rev() {
            let coarser = grown.get(level + 1).unwrap_or(&shrunk[level + 1]);
            let blur = blur(gpu, look, [coarser, finer, &shrunk[level]]);
            smoothing.push((if level > 0 { blur.grow(gpu) } else { blur.finish(gpu) }, finer.stars.size));
        }
        let splat = splat.splat(gpu);
        Self { sums, splat, smoothing, grown, _shrunk: shrunk }
    }

    /// Its `stars` hold the colour of all diffuse light.
    pub fn result(&self) -> &Layers {
        &self.grown[0]
    }

    pub fn gather(&self, recorder: &mut Recorder, bodies: u32) {
        recorder.stage("splat");
        recorder.clear(&self.sums);
        recorder.run(&self.splat, bodies);
        recorder.stage("smooth");
        for (kernel, size) in &self.smoothing {
            recorder.run_2d(kernel, *size);
        }
    }
}
