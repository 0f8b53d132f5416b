//! The ways to another run: a preset, a link, a step of a lesson, or a checkpoint.

use std::rc::Rc;

use freefall_model::checkpoint::Checkpoint;
use freefall_model::lessons;
use freefall_model::lessons::Place;
use freefall_model::settings::common::Controls;
use freefall_model::settings::{Key, Pacing, Preset, SceneInfo, Settings, common, link};
use leptos::prelude::*;

use super::dom;
use super::stage::{Origin, Resumption, Stage};

impl Stage {
    /// Starts afresh from a preset.
    pub fn choose(self, scene: &'static SceneInfo, preset: Option<&'static Preset>) {
        self.go_to(self.with_users_engine(self.with_users_count(Settings::new(scene, preset))));
        self.restart();
    }

    /// Starts the present preset as a first visit would.
    pub fn reset(self) {
        let Settings { scene, preset, .. } = self.settings.get_untracked();
        self.go_to(self.with_first_guess(Settings::new(scene, preset.or(scene.presets.first()))));
        self.restart();
    }

    pub fn run_afresh(self, mut settings: Settings) {
        settings.set(common::PAUSED, false);
        self.go_to(settings);
        self.restart();
    }

    pub fn go_to_step(self, place: Place) {
        let present = self.settings.get_untracked();
        if !place.follows_on_from(&present) {
            self.restart();
        }
        let mut settings = self.with_users_count(place.settings());
        settings.set(common::SEED, present.get(common::SEED));
        settings.set(common::UI, present.get(common::UI));
        self.go_to(self.with_users_engine(settings));
    }

    /// Applies as much of a link as can be understood, and says what could not.
    pub fn open(self, text: &str) {
        let reading = lessons::read_link(text);
        for problem in reading.problems.iter().chain(&reading.warnings) {
            self.notify(problem.to_string());
        }
        if text.len() > link::MAX_BYTES && self.runner.with_value(Option::is_some) {
            return;
        }
        if reading.for_file.is_some() {
            self.notify(
                "This link was made from a file, which it does not carry. Open that file to run it. Until then, this is the default scene.",
            );
        }
        let place = Place::of(&reading.settings);
        if place.is_some() && place != self.settings.with_untracked(Place::of) {
            self.restart();
        }
        self.for_file.set_value(reading.for_file);
        self.go_to(if reading.names_count {
            reading.settings
        } else {
            self.with_first_guess(reading.settings)
        });
    }

    /// Runs a link that was pasted or came in a picture. It keeps the controls, since there may be no address bar.
    pub fn open_afresh(self, text: &str) {
        self.open(text);
        self.set(common::UI, Controls::Full);
        self.restart();
        self.dialog.set(None);
    }

    /// Goes on with a run that this device has been found to carry.
    pub fn resume(self, checkpoint: Rc<Checkpoint>) {
        let mut settings = checkpoint.settings.clone();
        settings.set(common::UI, self.settings.read_untracked().get(common::UI));
        self.go_to(self.with_users_engine(settings));
        self.origin.set_value(Origin {
            opened: checkpoint.settings.preset.is_none().then(|| checkpoint.clone()),
            resumption: Some(Resumption { checkpoint, is_rewind: false }),
            ..Origin::default()
        });
        self.restart();
    }

    /// Goes to another moment of the present run, with the knobs as they then were. The view stays.
    pub fn rewind(self, checkpoint: Rc<Checkpoint>) {
        self.settings.update(|settings| {
            *settings = checkpoint.settings.taking_from(settings, |param| param.is_for_viewing)
        });
        self.origin.write_value().resumption = Some(Resumption { checkpoint, is_rewind: true });
        self.restart();
    }

    fn go_to(self, mut settings: Settings) {
        let is_playing_it = self.runner.with_value(|runner| {
            runner.as_ref().is_some_and(|runner| {
                runner.rate() > 0.0 && runner.settings().scene.key == settings.scene.key
            })
        });
        if settings.scene.pacing == Pacing::Adaptive
            && !is_playing_it
            && dom::media_matches("(prefers-reduced-motion: reduce)")
        {
            settings.set(common::PAUSED, true);
        }
        self.origin.set_value(Origin::default());
        self.settings.set(settings);
    }

    pub fn with_users_engine(self, mut settings: Settings) -> Settings {
        settings.set(common::ENGINE, self.settings.read_untracked().get(common::ENGINE));
        settings
    }

    /// The key of the count, and the value that suits this device.
    fn first_guess(self, settings: &Settings) -> Option<(Key<u32>, u32)> {
        let count = settings.scene.count.as_ref()?;
        let guess = (count.first_guess)(settings, &self.fitness.get_value());
        Some((count.key, guess))
    }

    fn with_first_guess(self, mut settings: Settings) -> Settings {
        if let Some((key, guess)) = self.first_guess(&settings) {
            settings.set(key, guess);
        }
        settings
    }

    /// Keeps the present count for a preset that costs as much. Any other gets its own guess.
    fn with_users_count(self, mut settings: Settings) -> Settings {
        let present = self.settings.get_untracked();
        let present_guess =
            present.preset.and_then(|_| self.first_guess(&Settings::new(present.scene, present.preset)));
        if let Some((key, guess)) = self.first_guess(&settings) {
            let is_alike =
                present.scene.key == settings.scene.key && present_guess.is_some_and(|(_, own)| own == guess);
            settings.set(key, if is_alike { present.get(key) } else { guess });
        }
        settings
    }
}
