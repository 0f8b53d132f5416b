//! The GPU galaxy's jobs, for public/js/worker.js. They share one wasm, so that its runtime is downloaded once.

#![cfg(feature = "worker")]

use wasm_bindgen::prelude::wasm_bindgen;

/// Smaller than the standard one.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[wasm_bindgen]
pub fn seed(blueprint: &[u8], slice: u32) -> Vec<u32> {
    freefall_model::scenes::galaxy::models::slice::build(blueprint, slice)
}

#[wasm_bindgen]
pub fn tree(sample: &[u8], cells: u32) -> Vec<u32> {
    freefall_tree::build(sample, cells)
}
