//! Exports the model's seeding to public/js/worker.js.

#![cfg(feature = "worker")]

#[wasm_bindgen::prelude::wasm_bindgen]
pub fn build(blueprint: &[u8], slice: u32) -> Vec<u32> {
    freefall_model::scenes::galaxy::models::slice::build(blueprint, slice)
}
