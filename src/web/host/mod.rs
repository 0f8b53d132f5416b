//! The frame loop, and getting back on its feet when the GPU fails.

mod checker;
mod compiler;
mod count_offer;
mod device;
mod events;
mod frames;
mod line;
mod probe;
mod refresh;
mod screen;
mod start;
mod thread;
mod worker;

use std::rc::Rc;

use freefall::gpu::Defect;
use freefall::host::{Host, Solvers};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use web_sys::HtmlElement;

pub use self::device::Device;
use self::frames::Frames;
use self::line::WorkerLine;
use self::refresh::Refreshes;
use self::screen::PageScreen;
use self::worker::WebWorker;
use super::outage::Outage;
use super::stage::Stage;
use super::{address, dom, scenes, shell};

/// After this many failures in quick succession, trying again would only flicker.
const MOST_RETRIES: u32 = 3;
/// A device that ran for this long has earned its retries back. Seconds.
const TRUSTED_AFTER: f64 = 60.0;

/// Runs scenes inside `holder` for as long as the page lives. `clear_area` marks what is uncovered.
pub async fn run(stage: Stage, holder: HtmlElement, clear_area: HtmlElement) {
    scenes::keep_fetching(stage);
    let inputs = events::capture(stage, &holder);
    let (mut device, mut report_delay) = open_device(stage).await;
    address::follow(stage);
    if shell::recovered() {
        stage.notify("Freefall hit an error and started again with your settings.");
    }
    let (refreshes, mut retries) = (Refreshes::new(), 0);
    // Pipelines that an earlier device named in the error that ended it.
    let mut suspects = Vec::new();
    loop {
        stage.outage.set(device.as_ref().err().cloned());
        let working = device.ok();
        let mut frames = Frames::new(
            stage,
            host(stage, working.as_ref()),
            PageScreen::new(&holder, &clear_area, working.as_ref()),
            report_delay,
        );
        shell::started();

        let began = dom::now();
        let (fault, suspect) = loop {
            let now = refreshes.next().await;
            if let Some(device) = &working
                && let Some(fault) = device.fault()
            {
                let is_new =
                    |named: &Defect| suspects.iter().all(|known: &Defect| known.pipeline != named.pipeline);
                let suspect = device.gpu.blame(&fault.detail).filter(is_new);
                break (fault, suspect);
            }
            // Firefox still refreshes a hidden tab, once a second.
            if !document().hidden() {
                frames.frame(now, inputs.take());
            }
        };
        drop((frames, working));
        stage.was_cut_short.set_value(true);

        // Doing without the pipeline is the cure, so such a failure costs neither a retry nor any bodies.
        if suspect.is_none() {
            retries = if dom::now() - began > TRUSTED_AFTER { 1 } else { retries + 1 };
        }
        suspects.extend(suspect);
        (device, report_delay) = if retries > MOST_RETRIES {
            (Err(keeps_failing(fault.detail)), 0.0)
        } else {
            open_device(stage).await
        };
        if let Ok(device) = &device {
            suspects.iter().for_each(|suspect| device.gpu.report_defect(suspect.clone()));
            stage.fitness.update_value(|fitness| fitness.headroom = 0.5f64.powi(retries as i32));
            stage.notify(format!("{} The scene started again with your settings.", fault.summary));
        }
    }
}

/// Measures the device into `stage.fitness`, and returns it with its delay in reporting finished work.
async fn open_device(stage: Stage) -> (Result<Device, Outage>, f64) {
    let device = Device::open().await;
    let Ok(opened) = &device else { return (device, 0.0) };
    let (fitness, report_delay) = opened.measure().await;
    stage.fitness.set_value(fitness);
    (device, report_delay)
}

pub fn host(stage: Stage, device: Option<&Device>) -> Host {
    Host {
        gpu: device.map(|device| device.gpu.clone()),
        fitness: stage.fitness.get_value(),
        format: device.map_or(wgpu::TextureFormat::Rgba8Unorm, |_| screen::preferred_format()),
        pause: || Box::pin(TimeoutFuture::new(4)),
        cores: window().navigator().hardware_concurrency() as u32,
        spawn_worker: Rc::new(move |name| Box::new(WebWorker::new(stage, name))),
        solvers: Solvers::Workers(Rc::new(move |name, state| Box::new(WorkerLine::open(stage, name, state)))),
    }
}

fn keeps_failing(detail: String) -> Outage {
    Outage::new(
        "The graphics device keeps failing",
        "Close other tabs and reload. If it happens again, try a smaller count, or update the browser and the graphics driver.",
        detail,
    )
}
