//! Why a scene cannot run.

use freefall::fallback::{Features, Fitted, Unusable};
use freefall::host::Host;
use freefall_model::settings::Settings;

#[derive(Clone, PartialEq)]
pub struct Outage {
    pub title: String,
    pub advice: &'static str,
    pub detail: String,
    /// A preset of the same scene that the device can run.
    pub alternative: Option<Settings>,
}

impl Outage {
    pub fn new(title: impl Into<String>, advice: &'static str, detail: String) -> Self {
        Self { title: title.into(), advice, detail, alternative: None }
    }

    pub fn of_scene(unusable: &Unusable, features: Features, host: &Host, asked: &Settings) -> Self {
        let mut presets = asked.scene.presets.iter().map(|preset| Settings::new(asked.scene, Some(preset)));
        let (title, advice) = match host.gpu {
            Some(_) => (
                format!("This device cannot run {}", unusable.feature),
                "Its graphics driver refused that, or got it wrong. Update the browser and the system, or try another browser. “Check this device”, in the help sheet, gives a full report.",
            ),
            None => (
                format!("The CPU cannot run {}", unusable.feature),
                "It needs WebGPU, which is missing here, has failed or is switched off. The liquid in two dimensions runs anywhere.",
            ),
        };
        Self {
            alternative: presets.find(|preset| Fitted::new(features, host, preset).is_ok()),
            ..Self::new(title, advice, format!("{}: {}", unusable.defect.pipeline, unusable.defect.cause))
        }
    }
}
