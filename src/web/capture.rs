//! What public/js/capture.js offers. It is fetched when first needed.

use js_sys::{Array, Promise, Uint8ClampedArray};
use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlCanvasElement;

use super::shell;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = import)]
    fn import_module(url: &str) -> Promise;

    pub type Capture;

    #[wasm_bindgen(method)]
    pub fn download(this: &Capture, name: &str, parts: &Array);

    #[wasm_bindgen(method, js_name = canvasOf)]
    pub fn canvas_of(this: &Capture, rows: &Uint8ClampedArray, width: u32) -> HtmlCanvasElement;

    #[wasm_bindgen(method, js_name = savePicture)]
    pub fn save_picture(
        this: &Capture,
        picture: &HtmlCanvasElement,
        crop: Vec<u32>,
        keyword: &str,
        link: &str,
    ) -> Promise;

    #[wasm_bindgen(method, js_name = linkInPicture)]
    pub fn link_in_picture(this: &Capture, file: &web_sys::File, keyword: &str) -> Promise;

    #[wasm_bindgen(method)]
    pub fn record(this: &Capture, most_seconds: u32) -> Promise;

    #[wasm_bindgen(method, js_name = stopRecording)]
    pub fn stop_recording(this: &Capture);
}

/// One of this build's scripts, or `None` if it cannot be fetched.
pub async fn script<T: JsCast>(name: &str) -> Option<T> {
    JsFuture::from(import_module(&shell::asset_url(name))).await.ok().map(JsCast::unchecked_into)
}

pub async fn capture() -> Option<Capture> {
    script("capture.js").await
}

pub fn download_text(name: String, text: String) {
    spawn_local(async move {
        capture().await.inspect(|capture| capture.download(&name, &Array::of1(&text.into())));
    });
}
