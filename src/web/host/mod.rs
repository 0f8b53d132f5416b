//! The frame loop, and getting back on its feet when the GPU fails.

mod checker;
mod choice;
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

use freefall::host::{Host, Solvers};
use freefall_model::settings::common;
use freefall_model::settings::common::EngineChoice;
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use web_sys::HtmlElement;

use self::choice::{Chooser, Chosen};
pub use self::device::{Device, find_adapter};
use self::frames::Frames;
use self::line::WorkerLine;
use self::refresh::Refreshes;
use self::screen::PageScreen;
use self::worker::WebWorker;
use super::stage::Stage;
use super::{address, dom, scenes, shell, surface};

/// The engine that the settings ask for, and the code that they need.
fn wanted(stage: Stage) -> (EngineChoice, &'static str) {
    stage.settings.with_untracked(|settings| (settings.get(common::ENGINE), scenes::code_key(settings)))
}

/// Runs scenes inside `holder` for as long as the page lives. `clear_area` marks what is uncovered.
pub async fn run(stage: Stage, holder: HtmlElement, clear_area: HtmlElement) {
    scenes::keep_fetching(stage);
    let (inputs, refreshes) = (events::capture(stage, &holder), Refreshes::new());
    let (mut chooser, mut refusal, mut is_first) = (Chooser::default(), None, true);
    let mut last_fault = None;
    loop {
        let ((choice, scene), is_for_one_scene) = (wanted(stage), refusal.is_some());
        let Chosen { device, report_delay } = chooser.choose(stage, choice, refusal.take()).await;
        if std::mem::take(&mut is_first) {
            address::follow(stage);
            if shell::recovered() {
                stage.notify("Freefall hit an error and started again with your settings.");
            }
        }
        if let Some(fault) = last_fault.take().filter(|_| stage.outage.read_untracked().is_none()) {
            stage.notify(format!("{fault} The scene started again with your settings."));
        }
        let host = host(stage, device.as_ref());
        let screen = PageScreen::new(stage, &holder, &clear_area, host.gpu.clone());
        let mut frames = Frames::new(stage, host, screen, report_delay);
        shell::started();

        let began = dom::now();
        loop {
            let now = refreshes.next().await;
            let (next_choice, next_scene) = wanted(stage);
            let may_switch = chooser.is_software
                && choice == EngineChoice::Auto
                && [scene, next_scene].contains(&scenes::WATER);
            if next_choice != choice || ((is_for_one_scene || may_switch) && next_scene != scene) {
                break;
            }
            if let Some(device) = &device
                && let Some(fault) = device.fault()
            {
                chooser.note_fault(device, &fault, dom::now() - began);
                last_fault = Some(fault.summary);
                break;
            }
            // Firefox still refreshes a hidden tab, once a second.
            if !document().hidden() {
                frames.frame(now, inputs.take());
            }
            if let Some(device) = device.as_ref().filter(|_| choice == EngineChoice::Auto)
                && let Some(cause) = stage.refusal.get_untracked()
            {
                chooser.note_defects(device);
                refusal = Some(cause);
                break;
            }
        }
        drop((frames, device));
        stage.was_cut_short.set_value(true);
    }
}

pub fn host(stage: Stage, device: Option<&Device>) -> Host {
    Host {
        gpu: device.map(|device| device.gpu.clone()),
        fitness: stage.fitness.get_value(),
        format: device.map_or(wgpu::TextureFormat::Rgba8Unorm, |_| surface::preferred_format()),
        pause: || Box::pin(TimeoutFuture::new(4)),
        clock: Some(dom::now),
        unix_time: || js_sys::Date::now() / 1000.0,
        cores: window().navigator().hardware_concurrency() as u32,
        spawn_worker: Rc::new(move |name| Box::new(WebWorker::new(stage, name))),
        solvers: Solvers::Workers(Rc::new(move |name, state| Box::new(WorkerLine::open(stage, name, state)))),
    }
}
