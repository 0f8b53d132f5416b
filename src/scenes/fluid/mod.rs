//! The fluid scene's declaration.

use crate::gpu::Layout;
use crate::scene::SceneInfo;

pub static LAYOUTS: &[Layout] = &[];

pub static INFO: SceneInfo = SceneInfo {
    key: "fluid",
    title: "Fluid",
    summary: "",
    params: &[],
    presets: &[],
    count: None,
    needs_gpu: true,
    steps_per_second: 120.0,
    is_game: false,
    create: |_, _| unimplemented!("the fluid scene"),
};
