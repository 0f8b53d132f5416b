//! Which engine runs: the one that the settings name, or else the GPU for as long as there is a real one that works.

use std::pin::Pin;

use freefall::gpu::Defect;
use freefall_model::engine::Processor;
use freefall_model::fitness::Fitness;
use freefall_model::scenes::needs_gpu;
use freefall_model::settings::common::EngineChoice;
use leptos::prelude::*;

use super::device::{Device, Fault, find_adapter};
use super::probe;
use crate::web::lazy::fetch_part;
use crate::web::outage::Outage;
use crate::web::stage::Stage;

/// After this many failures in quick succession, trying again would only flicker.
const MOST_RETRIES: u32 = 3;
/// A device that ran for this long has earned its retries back. Seconds.
const TRUSTED_AFTER: f64 = 60.0;

pub struct Chosen {
    pub device: Option<Device>,
    /// How many seconds the browser takes to report finished work.
    pub report_delay: f64,
}

/// What has been learnt of the GPU so far.
#[derive(Default)]
pub struct Chooser {
    retries: u32,
    /// What ended the last device.
    last_fault: String,
    /// Pipelines that an earlier device named in the error that ended it, refused, or got wrong.
    suspects: Vec<Defect>,
    /// Such an adapter is used only for what the CPU cannot run.
    pub is_software: bool,
}

impl Chooser {
    /// Tells the stage what runs, why, and what it can carry. `refusal` is why the GPU cannot run the present scene.
    pub async fn choose(&mut self, stage: Stage, choice: EngineChoice, refusal: Option<Outage>) -> Chosen {
        stage.outage.set(None);
        let opened = match refusal {
            _ if choice == EngineChoice::Cpu => return on_cpu(stage, "It was asked for").await,
            Some(refusal) => Err(refusal),
            None if self.retries > MOST_RETRIES => Err(self.keeps_failing()),
            None => match find_adapter().await.inspect(|is_software| self.is_software = *is_software) {
                Ok(true) if choice == EngineChoice::Auto && !stage.settings.with_untracked(needs_gpu) => {
                    return on_cpu(stage, "WebGPU is only software here, and slower").await;
                }
                Ok(_) => self.on_gpu(stage).await,
                Err(outage) => Err(outage),
            },
        };
        match opened {
            Ok(chosen) => chosen,
            Err(outage) if choice == EngineChoice::Auto => on_cpu(stage, &outage.title).await,
            Err(outage) => {
                stage.outage.set(Some(outage));
                stage.processor.set(Some(Processor::Gpu));
                Chosen { device: None, report_delay: 0.0 }
            }
        }
    }

    async fn on_gpu(&self, stage: Stage) -> Result<Chosen, Outage> {
        // The scene's code comes meanwhile.
        stage.processor.set(Some(Processor::Gpu));
        stage.why_cpu.set(None);
        let open = fetch_part!(webgpu: fn() -> Opening = open).map_err(|_| {
            let advice = "Check the connection, and reload.";
            Outage::new("The code for WebGPU could not be downloaded", advice, "split_webgpu.wasm".into())
        })?;
        let (device, fitness, report_delay) = open().await?;
        self.suspects.iter().for_each(|suspect| device.gpu.report_defect(suspect.clone()));
        stage.fitness.set_value(Fitness { headroom: 0.5f64.powi(self.retries as i32), ..fitness });
        Ok(Chosen { device: Some(device), report_delay })
    }

    /// `device` ran for `seconds` before it ended with `fault`.
    pub fn note_fault(&mut self, device: &Device, fault: &Fault, seconds: f64) {
        let is_new = |named: &Defect| self.suspects.iter().all(|known| known.pipeline != named.pipeline);
        match device.gpu.blame(&fault.detail).filter(is_new) {
            // Doing without the pipeline is the cure, so such a failure costs neither a retry nor any bodies.
            Some(suspect) => self.suspects.push(suspect),
            None => self.retries = if seconds > TRUSTED_AFTER { 1 } else { self.retries + 1 },
        }
        self.last_fault.clone_from(&fault.detail);
    }

    /// So that the next device need not find them again.
    pub fn note_defects(&mut self, device: &Device) {
        self.suspects = device.gpu.defects();
    }

    fn keeps_failing(&self) -> Outage {
        Outage::new(
            "The graphics device keeps failing",
            "Close other tabs and reload. If it happens again, try a smaller count, or update the browser and the graphics driver.",
            self.last_fault.clone(),
        )
    }
}

/// Gives the device, what it can carry, and its delay in reporting.
type Opening = Pin<Box<dyn Future<Output = Result<(Device, Fitness, f64), Outage>>>>;

fn open() -> Opening {
    Box::pin(async {
        let device = Device::open().await?;
        let (fitness, report_delay) = probe::gpu(&device).await;
        Ok((device, fitness, report_delay))
    })
}

async fn on_cpu(stage: Stage, why: &str) -> Chosen {
    stage.processor.set(Some(Processor::Cpu));
    stage.why_cpu.set(Some(why.into()));
    stage.fitness.set_value(probe::cpu().await);
    // WebGL reports a frame's end on the next refresh at the soonest.
    Chosen { device: None, report_delay: 1.0 / 60.0 }
}
