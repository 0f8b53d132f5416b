//! Runs Freefall's scenes on the GPU or the CPU. The page, the command line and the tests all run this same code.
//! Whatever needs no GPU is in the crate `freefall-model`.
//!
//! Imports point one way: hosts → [`pacer`] → [`runner`] → [`scenes`] → [`render`] → `gl` → [`gpu`] → the model.
//! Scenes never import each other, and a simulation never mentions its view.
//! Nothing here names Leptos, a wall clock, or any of the DOM but a canvas.
//!
//! The supported interfaces are links and the command line. These modules are public only so
//! that the binary and the tests can reach them.
#![doc(hidden)]

pub mod check;
pub mod cpu;
pub mod fallback;
#[cfg(target_arch = "wasm32")]
pub mod gl;
pub mod gpu;
pub mod host;
#[cfg(not(target_arch = "wasm32"))]
pub mod native;
pub mod pacer;
pub mod render;
pub mod runner;
pub mod scene;
pub mod scenes;
/// Made by build.rs from shaders/.
pub mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}
