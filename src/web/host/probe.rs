//! A brief look at the GPU's speed before any scene starts.

use freefall::gpu::{Buffer, Gpu, Readback};
use freefall::shaders::common::probe;
use freefall_model::probe::{Measured, measure};
use gloo_timers::future::TimeoutFuture;

use crate::web::dom::now;

/// Taken for a device that refuses the probe: a slow phone's.
const ASSUMED_FLOPS: f64 = 2e10;

pub async fn probe(gpu: &Gpu) -> Measured {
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
