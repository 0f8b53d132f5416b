//! The diffuse light and the dust: every body is added to a grid, which is then smoothed.

use glam::UVec2;

use super::look::Look;
use crate::gpu::{Binding, Buffer, Gpu, Kernel, Recorder, Texture, Uniform, Unused, WORKGROUP_SIZE};
use crate::scenes::galaxy::bodies::Bodies;
use crate::shader;

/// The pyramid ends when its shorter side has no more cells than this.
const COARSEST: u32 = 8;

/// The two layers of shaders/galaxy/view/splat.wgsl, at one resolution.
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
        let mut sizes = vec![grid];
        while sizes.len() < 2 || sizes[sizes.len() - 1].min_element() > COARSEST {
            sizes.push((sizes[sizes.len() - 1] + 1) / 2);
        }
        let layers = |sizes: &[UVec2]| sizes.iter().map(|size| Layers::new(gpu, *size)).collect::<Vec<_>>();
        let (shrunk, grown) = (layers(&sizes), layers(&sizes[..sizes.len() - 1]));
        let sums = Buffer::new(gpu, "light sums", 2 * grid.element_product() as usize);

        let splatting = shader!(
            "galaxy/view/splat",
            "common/dispatch",
            "common/random",
            "galaxy/life",
            "galaxy/view/look",
            "galaxy/view/sight",
            "galaxy/view/tint"
        );
        let (Bodies { positions, velocities, lives, .. }, no) = (bodies, &Unused);
        let resolve = Kernel::new(
            gpu,
            &splatting,
            "resolve",
            &[look, no, no, no, &sums, &shrunk[0].stars, &shrunk[0].gas],
        );
        let mut smoothing = vec![(resolve, grid)];
        let mut add_blur = |entry, from: &Layers, to: &Layers, detail: [&dyn Binding; 2]| {
            let bindings: [&dyn Binding; 8] =
                [no, &gpu.sampler, &from.stars, &from.gas, &to.stars, &to.gas, detail[0], detail[1]];
            smoothing.push((Kernel::new(gpu, &shader!("galaxy/view/blur"), entry, &bindings), to.stars.size));
        };
        for pair in shrunk.windows(2) {
            add_blur("shrink", &pair[0], &pair[1], [no, no]);
        }
        for level in (0..grown.len()).rev() {
            let coarser = grown.get(level + 1).unwrap_or(&shrunk[level + 1]);
            add_blur("grow", coarser, &grown[level], [&shrunk[level].stars, &shrunk[level].gas]);
        }
        let splat = Kernel::new(gpu, &splatting, "splat", &[look, positions, velocities, lives, &sums]);
        Self { sums, splat, smoothing, grown, _shrunk: shrunk }
    }

    pub fn result(&self) -> &Layers {
        &self.grown[0]
    }

    pub fn gather(&self, recorder: &mut Recorder, bodies: u32) {
        recorder.stage("splat");
        recorder.clear(&self.sums);
        recorder.dispatch(&self.splat, bodies.div_ceil(WORKGROUP_SIZE));
        recorder.stage("smooth");
        for (kernel, size) in &self.smoothing {
            recorder.dispatch_2d(kernel, size.x.div_ceil(8), size.y.div_ceil(8));
        }
    }
}
