//! Opens the GPU, says plainly why it could not, and notices when it fails.

use std::sync::{Arc, OnceLock};

use freefall::gpu::{Gpu, OpenError};
use freefall_model::fitness::{Fitness, Hardware};
use leptos::prelude::*;

use super::compiler::compile;
use super::probe::probe;
use crate::web::dom::navigator_property;
use crate::web::outage::Outage;

#[derive(Clone)]
pub struct Fault {
    pub summary: &'static str,
    pub detail: String,
}

pub struct Device {
    pub instance: wgpu::Instance,
    pub gpu: Gpu,
    fault: Arc<OnceLock<Fault>>,
}

impl Device {
    pub async fn open() -> Result<Self, Outage> {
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
                "This scene is computed on the graphics device. Chrome, Edge, Safari 26 and desktop Firefox can do that.",
                "navigator.gpu is missing".into(),
            ));
        }
        let instance = Gpu::instance();
        let gpu = Gpu::open(&instance, false, Box::new(compile)).await.map_err(explain)?;
        Ok(Self { instance, fault: watch(&gpu), gpu })
    }

    /// What the device can carry, and how many seconds the browser takes to report finished work.
    pub async fn measure(&self) -> (Fitness, f64) {
        let measured = probe(&self.gpu).await;
        (
            Fitness { scale: hardware(&self.gpu).scale(), flops: measured.flops, headroom: 1.0 },
            measured.report_delay,
        )
    }

    pub fn fault(&self) -> Option<Fault> {
        self.fault.get().cloned()
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        self.gpu.device.destroy();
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

fn hardware(gpu: &Gpu) -> Hardware {
    let density = window().device_pixel_ratio();
    let css_pixels =
        window().screen().ok().and_then(|screen| Some(screen.width().ok()? * screen.height().ok()?));
    Hardware {
        software_adapter: gpu.info.device_type == wgpu::DeviceType::Cpu,
        memory_gb: navigator_property("deviceMemory").as_f64(),
        cores: navigator_property("hardwareConcurrency").as_f64().map(|cores| cores as u32),
        screen_pixels: css_pixels.map(|pixels| (f64::from(pixels) * density * density) as u32),
    }
}
