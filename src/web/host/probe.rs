//! A brief look at the GPU's or the CPU's speed before any scene starts.

use freefall::gpu::{Buffer, Gpu, Readback};
use freefall::shaders::common::probe;
use freefall_model::fitness::{Fitness, Hardware};
use freefall_model::probe::{Measured, measure};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::window;

use super::device::Device;
use crate::web::dom::{navigator_property, now};

/// Taken for a device that refuses the probe: a slow phone's.
const ASSUMED_FLOPS: f64 = 2e10;

/// The CPU gets the best of this many turns, as the browser optimises the code only once it has run for a while.
const TURNS: u32 = 5;
/// Long beside a browser's clock, which may tick once a millisecond. Seconds.
const TURN: f64 = 0.008;

pub async fn cpu() -> Fitness {
    let mut flops = 0.0;
    for _ in 0..TURNS {
        TimeoutFuture::new(0).await;
        let (began, mut samples) = (now(), 0.0);
        while now() - began < TURN {
            freefall_cpu::probe::work();
            samples += 1.0;
        }
        flops = f64::max(flops, samples * freefall_cpu::probe::FLOPS_WORTH / (now() - began));
    }
    // It runs on one core, whose speed is known, so only memory is left to guess.
    Fitness::of_cpu(Hardware { memory_gb: memory_gb(), ..Hardware::default() }.scale(), flops)
}

/// Gives too how many seconds the browser takes to report finished work.
pub async fn gpu(device: &Device) -> (Fitness, f64) {
    let measured = time(&device.gpu).await;
    let density = window().device_pixel_ratio();
    let css_pixels =
        window().screen().ok().and_then(|screen| Some(screen.width().ok()? * screen.height().ok()?));
    let hardware = Hardware {
        software_adapter: device.gpu.is_software(),
        memory_gb: memory_gb(),
        cores: navigator_property("hardwareConcurrency").as_f64().map(|cores| cores as u32),
        screen_pixels: css_pixels.map(|pixels| (f64::from(pixels) * density * density) as u32),
    };
    (Fitness { scale: hardware.scale(), flops: measured.flops, ..Fitness::UNLIMITED }, measured.report_delay)
}

fn memory_gb() -> Option<f64> {
    navigator_property("deviceMemory").as_f64()
}

async fn time(gpu: &Gpu) -> Measured {
    let answer = Buffer::<u32>::new(gpu, "probe", 1);
    let work = probe::Bindings { answer: &answer }.work(gpu);
    while gpu.is_compiling() {
        TimeoutFuture::new(0).await;
    }
    let mut readback = Readback::new(gpu, 1);
    let round_trip = async |workgroups| {
        let began = now();
        let mut recorder = gpu.record();
        recorder.dispatch(&work, workgroups);
        readback.request(&mut recorder, &answer);
        recorder.submit();
        while !readback.is_idle() {
            TimeoutFuture::new(0).await;
            readback.take();
        }
        now() - began
    };
    let measured = measure(round_trip).await;
    if work.is_ready() { measured } else { Measured { flops: ASSUMED_FLOPS, ..measured } }
}
