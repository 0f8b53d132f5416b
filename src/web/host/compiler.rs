//! Compiles pipelines in the browser's background, through public/js/webgpu.js.

use freefall::gpu::{Delivery, Recipe};
use leptos::task::spawn_local;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use wgpu::ErrorFilter;

use crate::web::shell;

pub fn compile(device: &wgpu::Device, recipe: Recipe, deliver: Delivery) {
    // An error that no scope catches would count as a failure of the whole device.
    let [outer, inner] =
        [ErrorFilter::Internal, ErrorFilter::Validation].map(|filter| device.push_error_scope(filter));
    let module = recipe.module(device);
    recipe.pipeline(device, &module);
    let errors = [inner.pop(), outer.pop()];
    let handle = device.as_webgpu().expect("the page has only the WebGPU backend");
    let compiled = JsFuture::from(shell::pipeline_compiled(handle, &recipe.label));
    let device = device.clone();
    spawn_local(async move {
        let Err(refusal) = compiled.await else { return deliver(Ok(recipe.pipeline(&device, &module))) };
        // A pipeline's own message says only that its module is invalid.
        let mut cause = refusal.unchecked_ref::<js_sys::Error>().to_string().into();
        for error in errors {
            cause = error.await.map_or(cause, |error| error.to_string());
        }
        leptos::logging::error!("{} was refused: {cause}", recipe.label);
        deliver(Err(cause));
    });
}
