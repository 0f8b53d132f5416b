//! What public/js/shelf.js offers.

use js_sys::{Array, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, Element};

use crate::web::capture::script;

#[wasm_bindgen]
extern "C" {
    pub type Module;

    #[wasm_bindgen(method, js_name = takePicture)]
    pub fn take_picture(this: &Module);

    #[wasm_bindgen(method)]
    fn list(this: &Module) -> Promise;

    #[wasm_bindgen(method)]
    fn keep(this: &Module, name: Option<&str>, detail: &str, scenario: &str, file: &Blob) -> Promise;

    #[wasm_bindgen(method, js_name = leftBehind)]
    fn left_behind(this: &Module, scenario: &str) -> Promise;

    #[derive(Clone)]
    pub type Run;

    /// `None` for one that the page saved by itself.
    #[wasm_bindgen(method, getter)]
    pub fn name(this: &Run) -> Option<String>;

    #[wasm_bindgen(method, getter)]
    pub fn detail(this: &Run) -> String;

    /// When it was saved, in the user's own format.
    #[wasm_bindgen(method, getter)]
    pub fn date(this: &Run) -> String;

    #[wasm_bindgen(method, getter)]
    pub fn file(this: &Run) -> Blob;

    #[wasm_bindgen(method)]
    pub fn paint(this: &Run, canvas: &Element);

    #[wasm_bindgen(method)]
    pub fn remove(this: &Run);
}

pub async fn module() -> Option<Module> {
    script("shelf.js").await
}

async fn call(method: impl FnOnce(&Module) -> Promise) -> Result<JsValue, String> {
    let module = module().await.ok_or("part of Freefall could not be downloaded")?;
    JsFuture::from(method(&module)).await.map_err(|cause| cause.as_string().unwrap_or_default())
}

/// Newest first.
pub async fn list() -> Result<Vec<Run>, String> {
    Ok(call(Module::list).await?.unchecked_into::<Array>().iter().map(JsCast::unchecked_into).collect())
}

/// Returns once the run is stored. Without a name, it replaces the last one that this page saved by itself.
pub async fn keep(name: Option<&str>, detail: &str, scenario: &str, file: &Blob) -> Result<(), String> {
    call(|module| module.keep(name, detail, scenario, file)).await.map(drop)
}

/// The run that this tab held before it was loaded again, or else the latest of `scenario`.
pub async fn left_behind(scenario: &str) -> Option<Run> {
    call(|module| module.left_behind(scenario))
        .await
        .ok()
        .filter(JsValue::is_object)
        .map(JsCast::unchecked_into)
}
