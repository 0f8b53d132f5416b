//! Fits a scene to a device: a smaller count where it is slow, and the next best method where a
//! pipeline is refused or gives wrong answers.

use freefall_model::settings::Settings;
use freefall_model::settings::number::grouped;

use crate::gpu::{Defect, Gpu};
use crate::host::Host;

/// A part of a scene that stands or falls with some pipelines.
pub struct Feature {
    /// Completes "This device cannot run …".
    pub name: &'static str,
    /// How the labels of its pipelines begin.
    pub pipelines: &'static [&'static str],
    pub is_used: fn(&Settings) -> bool,
    /// `None` if the scene cannot do without it.
    pub fallback: Option<Fallback>,
}

/// All of a scene's.
pub type Features = &'static [&'static Feature];

pub struct Fallback {
    /// The settings that avoid the feature, written as in a link. Without any, it is simply absent.
    pub pairs: &'static str,
    /// Completes "…, so …".
    pub effect: &'static str,
}

impl Feature {
    pub fn defect(&self, gpu: &Gpu) -> Option<Defect> {
        let is_own = |defect: &Defect| self.pipelines.iter().any(|start| defect.pipeline.starts_with(start));
        gpu.defects().into_iter().find(is_own)
    }
}

/// A scene needs a feature that the device lacks.
#[derive(Debug)]
pub struct Unusable {
    pub feature: &'static str,
    pub defect: Defect,
}

#[derive(Clone)]
pub struct Fitted {
    /// What the device runs in place of the settings asked for.
    pub settings: Settings,
    pub missing: Vec<&'static Feature>,
}

impl Fitted {
    pub fn new(features: Features, host: &Host, asked: &Settings) -> Result<Self, Unusable> {
        let mut fitted = Self { settings: asked.clone(), missing: Vec::new() };
        // The count may decide which method is used, and the method what count is possible.
        loop {
            fitted.limit_count(host, asked);
            let Some((feature, defect)) = fitted.next_defect(features, host) else { return Ok(fitted) };
            let unusable = Unusable { feature: feature.name, defect };
            // A fallback that leads back to a missing feature is none.
            let Some(fallback) = feature.fallback.as_ref().filter(|_| !fitted.lacks(feature)) else {
                return Err(unusable);
            };
            fitted.settings = fitted.settings.with(fallback.pairs);
            fitted.missing.push(feature);
            if fitted.settings.preset.is_none() && fitted.largest_count(host, asked) < count_of(asked) {
                // Loaded bodies cannot be made fewer.
                return Err(unusable);
            }
        }
    }

    /// Says why the device cannot go on with a run under `saved`, which can be made no smaller or simpler.
    pub fn carries(features: Features, host: &Host, saved: &Settings) -> Result<(), String> {
        let lacks = |feature: &str| format!("this device cannot run {feature}");
        let fitted = Self::new(features, host, saved).map_err(|unusable| lacks(unusable.feature))?;
        let Some(count) = &saved.scene.count else { return Ok(()) };
        let most = (count.most)(saved, &host.fitness);
        if count_of(saved) > most {
            let [asked, most] = [count_of(saved), most].map(|count| grouped(count.into()));
            return Err(format!("it has {asked} {}, and this device can carry {most}", count.key.name));
        }
        match fitted.missing.first().filter(|_| saved.needs_restart_for(&fitted.settings)) {
            Some(feature) => Err(lacks(feature.name)),
            None => Ok(()),
        }
    }

    pub fn lacks(&self, feature: &Feature) -> bool {
        self.missing.iter().any(|missing| missing.name == feature.name)
    }

    fn next_defect(&self, features: Features, host: &Host) -> Option<(&'static Feature, Defect)> {
        let Some(gpu) = &host.gpu else {
            let needed = features
                .iter()
                .find(|feature| feature.fallback.is_none() && (feature.is_used)(&self.settings))?;
            return Some((
                needed,
                Defect { pipeline: needed.pipelines[0].into(), cause: "it needs WebGPU".into() },
            ));
        };
        let is_absent = |feature: &Feature| {
            self.lacks(feature) && feature.fallback.as_ref().is_some_and(|fallback| fallback.pairs.is_empty())
        };
        features
            .iter()
            .filter(|feature| (feature.is_used)(&self.settings) && !is_absent(feature))
            .find_map(|&feature| Some((feature, feature.defect(gpu)?)))
    }

    /// The user chose their count for another method, so a slower one gets a count that runs smoothly.
    fn largest_count(&self, host: &Host, asked: &Settings) -> u32 {
        let Some(count) = &asked.scene.count else { return 0 };
        let most = (count.most)(&self.settings, &host.fitness);
        if asked.preset.is_some() && most < (count.most)(asked, &host.fitness) {
            most.min((count.first_guess)(&self.settings, &host.fitness))
        } else {
            most
        }
    }

    fn limit_count(&mut self, host: &Host, asked: &Settings) {
        if let Some(count) = asked.scene.count.as_ref().filter(|_| asked.preset.is_some()) {
            let limited = count_of(&self.settings).min(self.largest_count(host, asked));
            self.settings.set(count.key, limited);
        }
    }

    /// One line on what is missing, if anything is.
    pub fn missing_notice(&self) -> Option<String> {
        let fallbacks = self.missing.iter().filter_map(|feature| feature.fallback.as_ref());
        let effects: Vec<_> = fallbacks.map(|fallback| fallback.effect).collect();
        let names: Vec<_> = self.missing.iter().map(|feature| feature.name).collect();
        (!names.is_empty())
            .then(|| format!("This device cannot run {}, so {}.", names.join(" or "), effects.join(", and ")))
    }

    /// The count, if that is not the one asked for.
    pub fn fewer_than(&self, asked: &Settings) -> Option<f64> {
        let running = count_of(&self.settings);
        (running != count_of(asked)).then_some(running.into())
    }

    /// One line on the count, if that is not the one asked for.
    pub fn count_notice(&self, asked: &Settings) -> Option<String> {
        let (key, running) = (asked.scene.count.as_ref()?.key.name, grouped(self.fewer_than(asked)? as u64));
        Some(format!(
            "This device cannot carry {} {key}, so it runs {running}.",
            grouped(count_of(asked).into())
        ))
    }
}

fn count_of(settings: &Settings) -> u32 {
    settings.scene.count.as_ref().map_or(0, |count| settings.get(count.key))
}
