//! The dash scene's declaration.

use crate::gpu::Layout;
use crate::scene::SceneInfo;

pub static LAYOUTS: &[Layout] = &[];

pub static INFO: SceneInfo = SceneInfo {
    key: "dash",
    title: "Dash",
    summary: "",
    params: &[],
    presets: &[],
    count: None,
    needs_gpu: false,
    steps_per_second: 120.0,
    is_game: true,
    create: |_, _| unimplemented!("the dash scene"),
};
