//! The start-up probe, on simulated browsers and GPUs.

use freefall_model::probe::{FLOPS_PER_WORKGROUP, Measured, measure};

use crate::support::check;

const SPEEDS: [f64; 3] = [1e9, 1e11, 1e13];

/// The browser looks at the GPU every `period`, first `phase` of that after the start. The trip numbered
/// `stalled` meets a page that is busy for 0.3 s.
fn measured(flops: f64, period: f64, phase: f64, stalled: u32) -> Measured {
    let (mut now, mut trips) = ((1.0 - phase) * period, 0);
    pollster::block_on(measure(async |workgroups| {
        trips += 1;
        let stall = if trips == stalled { 0.3 } else { 0.0 };
        let done = now + 0.002 + f64::from(workgroups) * FLOPS_PER_WORKGROUP / flops;
        let reported = (done / period).ceil() * period + stall;
        reported - std::mem::replace(&mut now, reported)
    }))
}

/// As Firefox does.
#[test]
fn reports_on_a_100_ms_timer_mislead_at_no_phase() {
    for flops in SPEEDS {
        for phase in (1..=20).map(|twentieths| f64::from(twentieths) / 20.0) {
            let found = measured(flops, 0.1, phase, 0);
            check("speed over the true one", found.flops / flops, 0.5..5.0);
            check("delay, s", found.report_delay, 0.05..0.11);
        }
    }
}

#[test]
fn one_stall_of_the_page_changes_nothing() {
    for flops in SPEEDS {
        for stalled in 0..16 {
            let found = measured(flops, 0.001, 1.0, stalled);
            check("speed over the true one", found.flops / flops, 0.85..1.15);
            check("delay, s", found.report_delay, 0.001..0.012);
        }
    }
}
