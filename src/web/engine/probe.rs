//! A brief look at the GPU before any scene starts.

use freefall::gpu::{Buffer, Gpu, Kernel, Readback, Shader};
use freefall::shader;
use gloo_timers::future::TimeoutFuture;

use crate::web::dom::now;

const PROBE: Shader = shader!("common/probe");
const LANES: u32 = 64;
const FLOPS_PER_WORKGROUP: f64 = 64.0 * 256.0 * 32.0;
/// Work grows until it takes this much longer than none. Seconds.
const LONG_ENOUGH: f64 = 0.012;
const MOST_WORKGROUPS: u32 = 1 << 20;

pub struct Measured {
    pub sound_workgroups: bool,
    pub flops: f64,
    pub report_delay: f64,
}

pub async fn probe(gpu: &Gpu) -> Measured {
    let answers = Buffer::<u32>::new(gpu, "probe", LANES as usize);
    let [known_answer, work] =
        ["known_answer", "work"].map(|entry| Kernel::new(gpu, &PROBE, entry, &[&answers]));
    let mut readback = Readback::new(gpu, answers.len());
    let mut answer = None;
    // Runs both kernels, and returns the seconds until their results are back.
    let mut round_trip = async |workgroups| {
        let began = now();
        let mut recorder = gpu.record();
        recorder.dispatch(&work, workgroups);
        recorder.dispatch(&known_answer, 1);
        readback.request(&mut recorder, &answers);
        recorder.submit();
        while !readback.is_idle() {
            TimeoutFuture::new(0).await;
            answer = readback.take();
        }
        now() - began
    };

    // The first trip includes compiling.
    let mut report_delay = f64::INFINITY;
    for _ in 0..3 {
        report_delay = report_delay.min(round_trip(1).await);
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

    let lane_sum = LANES * (LANES - 1) / 2;
    let expected: Vec<u32> = (0..LANES).rev().map(|lane| lane * lane + lane_sum).collect();
    Measured {
        // No answer at all means a lost device, which is reported elsewhere.
        sound_workgroups: answer.is_none_or(|answer| answer == expected),
        flops: f64::from(workgroups) * FLOPS_PER_WORKGROUP / seconds,
        report_delay,
    }
}
