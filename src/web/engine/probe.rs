//! A brief look at the GPU's speed before any scene starts.

use freefall::gpu::{Buffer, Gpu, Readback};
use freefall::shaders::common::probe;
use gloo_timers::future::TimeoutFuture;

use crate::web::dom::now;

const FLOPS_PER_WORKGROUP: f64 = 64.0 * 256.0 * 32.0;
/// Taken for a device that refuses the probe: a slow phone's.
const ASSUMED_FLOPS: f64 = 2e10;
/// Work grows until it takes this much longer than none. Seconds.
const LONG_ENOUGH: f64 = 0.012;
const MOST_WORKGROUPS: u32 = 1 << 20;

pub struct Measured {
    pub flops: f64,
    pub report_delay: f64,
}

pub async fn probe(gpu: &Gpu) -> Measured {
    let answer = Buffer::<u32>::new(gpu, "probe", 1);
    let work = probe::Bindings { answer: &answer }.work(gpu);
    while gpu.is_compiling() {
        TimeoutFuture::new(0).await;
    }
    let mut readback = Readback::new(gpu, 1);
    // Returns the seconds until the kernel's result is back.
    let mut round_trip = async |workgroups| {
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

    // A driver may finish compiling during the first trip.
    let mut report_delay = f64::INFINITY;
    for _ in 0..3 {
        report_delay = report_delay.min(round_trip(1).await);
    }
    if !work.is_ready() {
        return Measured { flops: ASSUMED_FLOPS, report_delay };
    }
    let mut workgroups = 16;
    let seconds = loop {
        let mut seconds = round_trip(workgroups).await - report_delay;
        let is_long = |seconds| seconds > LONG_ENOUGH.max(report_delay);
        if is_long(seconds) {
            // Once more, in case the page merely stalled.
            seconds = seconds.min(round_trip(workgroups).await - report_delay);
        }
        if is_long(seconds) || workgroups >= MOST_WORKGROUPS {
            break seconds.max(LONG_ENOUGH);
        }
        workgroups *= 4;
    };
    Measured { flops: f64::from(workgroups) * FLOPS_PER_WORKGROUP / seconds, report_delay }
}
