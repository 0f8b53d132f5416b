//! Opens the GPU, says plainly why it could not, and notices when it fails.

use std::sync::{Arc, OnceLock};

use freefall::gpu::{Gpu, OpenError};
use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::compiler::compile;
use crate::web::dom::navigator_property;
use crate::web::outage::Outage;
use crate::web::shell;

/// Firefox stops refreshing the page if a device is destroyed while its last frame is on the way to the screen.
const LAST_FRAME_MS: u32 = 3000;

#[derive(Clone)]
pub struct Fault {
    pub summary: &'static str,
    pub detail: String,
}

pub struct Device {
    pub gpu: Gpu,
    fault: Arc<OnceLock<Fault>>,
}

/// Says whether it is a software one. This much is known before any of the GPU's code is fetched.
pub async fn find_adapter() -> Result<bool, Outage> {
    if !window().is_secure_context() {
        return Err(Outage::new(
            "This address is not secure",
            "Browsers lend the graphics device only to pages on https or localhost. Open Freefall at such an address.",
            "isSecureContext is false".into(),
        ));
    }
    if navigator_property("gpu").is_undefined() {
        return Err(Outage::new(
            "This browser has no WebGPU",
            "These settings ask for the graphics device. Chrome, Edge, Safari 26 and desktop Firefox can compute on it.",
            "navigator.gpu is missing".into(),
        ));
    }
    let is_software =
        JsFuture::from(shell::is_adapter_software()).await.ok().and_then(|answer| answer.as_bool());
    is_software.ok_or_else(|| explain(OpenError::NoAdapter("requestAdapter gave null".into())))
}

impl Device {
    /// Once an adapter has been found.
    pub async fn open() -> Result<Self, Outage> {
        let gpu = Gpu::open(&Gpu::instance(), false, Box::new(compile)).await.map_err(explain)?;
        Ok(Self { fault: watch(&gpu), gpu })
    }

    pub fn fault(&self) -> Option<Fault> {
        self.fault.get().cloned()
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        let device = self.gpu.device.clone();
        Timeout::new(LAST_FRAME_MS, move || device.destroy()).forget();
    }
}

fn explain(error: OpenError) -> Outage {
    let (title, advice) = match error {
        OpenError::NoAdapter(_) => (
            "WebGPU found no graphics device",
            "The browser has WebGPU, but it is switched off or does not support this device. Turn on hardware acceleration in its settings, or try another browser.",
        ),
        OpenError::NoDevice(_) => (
            "The graphics device would not start",
            "It may be too old, or out of memory. Close other tabs and reload.",
        ),
    };
    Outage::new(title, advice, error.to_string())
}

/// Keeps the first thing that goes wrong. Whatever follows is a consequence.
fn watch(gpu: &Gpu) -> Arc<OnceLock<Fault>> {
    let fault = Arc::new(OnceLock::new());
    let (on_loss, on_error) = (fault.clone(), fault.clone());
    gpu.device.set_device_lost_callback(move |_, detail| {
        on_loss.get_or_init(|| Fault { summary: "The graphics device was lost.", detail });
    });
    gpu.device.on_uncaptured_error(Arc::new(move |error| {
        let summary = match error {
            wgpu::Error::OutOfMemory { .. } => "The graphics device ran out of memory.",
            _ => "The graphics device reported an error.",
        };
        leptos::logging::error!("{error}");
        on_error.get_or_init(|| Fault { summary, detail: error.to_string() });
    }));
    fault
}
