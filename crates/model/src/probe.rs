//! Works out a GPU's speed from how long it takes to answer. It sees only times, so it is the same in
//! the page and in tests.

/// Of shaders/common/probe.wgsl.
pub const FLOPS_PER_WORKGROUP: f64 = 64.0 * 256.0 * 32.0;
/// Work grows until it takes this much longer than none. Seconds.
const LONG_ENOUGH: f64 = 0.012;
const MOST_WORKGROUPS: u32 = 1 << 20;

pub struct Measured {
    pub flops: f64,
    /// How long the browser takes to report that an idle GPU is done. Seconds.
    pub report_delay: f64,
}

/// `round_trip` runs so many workgroups, and gives the seconds until their result is back.
pub async fn measure(mut round_trip: impl AsyncFnMut(u32) -> f64) -> Measured {
    // A driver may finish compiling during the first trip.
    let mut report_delay = f64::INFINITY;
    for _ in 0..3 {
        report_delay = report_delay.min(round_trip(1).await);
    }
    let is_long = |trip: f64, delay: f64| trip - delay > LONG_ENOUGH.max(delay);
    let mut workgroups = 16;
    loop {
        let mut trip = round_trip(workgroups).await;
        if is_long(trip, report_delay) {
            // Once more, in case the page merely stalled.
            trip = trip.min(round_trip(workgroups).await);
        }
        if is_long(trip, report_delay) {
            // Firefox reports on a 100 ms timer, which one of the first trips may have caught just in time.
            let is_usual = |idle: f64| idle > 1.5 * report_delay && !is_long(trip, idle);
            let mut idle = round_trip(1).await;
            if is_usual(idle) {
                idle = idle.min(round_trip(1).await);
            }
            if is_usual(idle) {
                report_delay = idle;
            }
        }
        if is_long(trip, report_delay) || workgroups >= MOST_WORKGROUPS {
            let seconds = (trip - report_delay).max(LONG_ENOUGH);
            return Measured { flops: f64::from(workgroups) * FLOPS_PER_WORKGROUP / seconds, report_delay };
        }
        workgroups *= 4;
    }
}
