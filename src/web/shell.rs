//! What public/js/boot.js offers. Loading, crashes and updates live there, so that they still
//! work when the wasm does not.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = freefallShell)]
extern "C" {
    /// Takes the loading screen away.
    pub fn started();

    /// The first frame is drawn, or none can be. The rest of the app may now be downloaded.
    pub fn settled();

    /// Reloads the page with its settings.
    pub fn reload();

    /// Reloads the page with its settings, or shows the recovery screen if that keeps happening.
    pub fn crashed(detail: &str);

    /// Whether this load follows a crash.
    pub fn recovered() -> bool;

    /// The address of a file that belongs to this build.
    #[wasm_bindgen(js_name = assetUrl)]
    pub fn asset_url(name: &str) -> String;

    /// A description of the browser and the build, ending in `detail`, for a bug report.
    pub fn diagnostics(detail: &str) -> String;

    /// See public/js/webgpu.js.
    #[wasm_bindgen(js_name = isAdapterSoftware)]
    pub fn is_adapter_software() -> js_sys::Promise;

    /// See public/js/webgpu.js.
    #[wasm_bindgen(js_name = pipelineCompiled)]
    pub fn pipeline_compiled(device: &JsValue, label: &str) -> js_sys::Promise;

    /// Calls `open` with each file that the system hands to the installed app.
    #[wasm_bindgen(js_name = acceptLaunches)]
    pub fn accept_launches(open: JsValue);

    /// Opens the browser's install prompt. Returns false where it has none to offer.
    pub fn install() -> bool;
}
