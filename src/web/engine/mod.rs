//! The frame loop, and getting back on its feet when the GPU fails.

mod device;
mod events;
mod frames;
mod probe;
mod refresh;
mod screen;
mod tree_worker;

use std::rc::Rc;

use freefall::scene::Host;
use leptos::prelude::*;
use web_sys::HtmlElement;

use self::device::Device;
use self::frames::Frames;
use self::refresh::Refreshes;
use self::screen::Screen;
use self::tree_worker::TreeWorker;
use super::stage::{Outage, Stage};
use super::{address, dom, scenes, shell};

/// After this many failures in quick succession, trying again would only flicker.
const MOST_RETRIES: u32 = 3;
/// A device that ran for this long has earned its retries back. Seconds.
const TRUSTED_AFTER: f64 = 60.0;

/// Runs scenes inside `holder` for as long as the page lives. `clear_area` marks what is uncovered.
pub async fn run(stage: Stage, holder: HtmlElement, clear_area: HtmlElement) {
    scenes::keep_fetching(stage);
    let inputs = events::capture(stage, &holder);
    let mut device = Device::open(stage).await;
    address::follow(stage);
    if shell::recovered() {
        stage.notify("Freefall hit an error and started again with your settings.");
    }
    let (refreshes, mut retries) = (Refreshes::new(), 0);
    loop {
        stage.outage.set(device.as_ref().err().cloned());
        let working = device.ok();
        let host = Host {
            gpu: working.as_ref().map(|device| device.gpu.clone()),
            fitness: stage.fitness.get_value(),
            tree_builder: Rc::new(move || Box::new(TreeWorker::new(stage))),
        };
        let screen = Screen::new(&holder, &clear_area, working.as_ref());
        let mut frames =
            Frames::new(stage, host, screen, working.as_ref().map_or(0.0, |device| device.report_delay));
        shell::started();

        let began = dom::now();
        let fault = loop {
            let now = refreshes.next().await;
            if let Some(fault) = working.as_ref().and_then(Device::fault) {
                break fault;
            }
            frames.frame(now, inputs.take());
        };
        drop((frames, working));

        retries = if dom::now() - began > TRUSTED_AFTER { 1 } else { retries + 1 };
        device =
            if retries > MOST_RETRIES { Err(keeps_failing(fault.detail)) } else { Device::open(stage).await };
        if device.is_ok() {
            stage.fitness.update_value(|fitness| fitness.headroom = 0.5f64.powi(retries as i32));
            stage.notify(format!("{} The scene started again with your settings.", fault.summary));
        }
    }
}

fn keeps_failing(detail: String) -> Outage {
    Outage {
        title: "The graphics device keeps failing",
        advice: "Close other tabs and reload. If it happens again, try a smaller count, or update the browser and the graphics driver.",
        detail,
    }
}
