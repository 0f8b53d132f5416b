//! Where a user is in a lesson, and the settings for that step.

use crate::curriculum::{ALL, Lesson, Step};
use crate::scenes;
use crate::settings::link::Reading;
use crate::settings::{Settings, common, link};

/// A step of a lesson.
#[derive(Clone, Copy)]
pub struct Place {
    pub lesson: &'static Lesson,
    pub index: usize,
}

impl PartialEq for Place {
    fn eq(&self, other: &Self) -> bool {
        (self.lesson.key, self.index) == (other.lesson.key, other.index)
    }
}

impl Place {
    pub fn of(settings: &Settings) -> Option<Self> {
        let lesson = ALL.iter().find(|lesson| lesson.key == settings.get(common::LESSON))?;
        let number = settings.get(common::LESSON_STEP) as usize;
        Some(Self { lesson, index: number.clamp(1, lesson.steps.len()) - 1 })
    }

    pub fn step(self) -> &'static Step {
        &self.lesson.steps[self.index]
    }

    pub fn next(self) -> Option<Self> {
        (self.index + 1 < self.lesson.steps.len()).then_some(Self { index: self.index + 1, ..self })
    }

    pub fn previous(self) -> Option<Self> {
        Some(Self { index: self.index.checked_sub(1)?, ..self })
    }

    pub fn settings(self) -> Settings {
        let link = format!("{}&lesson={}&lesson-step={}", self.step().pairs, self.lesson.key, self.index + 1);
        link::read(&link, scenes::ALL).settings
    }

    /// Whether a run under `present` may go on into this step, unless a changed setting needs a restart.
    pub fn follows_on_from(self, present: &Settings) -> bool {
        // A step that stands still is there to keep the start for the next one.
        let is_running = |place: Self| !place.settings().get(common::PAUSED);
        Self::of(present).is_some_and(|place| place.next() == Some(self) && is_running(place))
            && present.built_with().is_empty()
    }
}

/// Reads a link, and has a lesson that it names set the scene. One that was made during the lesson,
/// and so names the step and the preset, keeps its own settings.
pub fn read_link(text: &str) -> Reading {
    let reading = link::read(text, scenes::ALL);
    let is_whole = link::names(text, common::LESSON_STEP.name) && link::names(text, "preset");
    let Some(place) = Place::of(&reading.settings).filter(|_| !is_whole) else { return reading };
    let mut settings = place.settings();
    let count = settings.scene.count.as_ref().map_or("", |count| count.key.name);
    // The count's key belongs to the lesson's scene, which the link need not name.
    let own = link::read(text, &[settings.scene]);
    let kept = [count, common::SEED.name, common::UI.name, common::ENGINE.name];
    for key in kept.into_iter().filter(|key| link::names(text, key)) {
        settings.set_value(key, own.settings.value(key).clone());
    }
    Reading { settings, names_count: own.names_count, for_file: None, warnings: own.warnings, ..reading }
}

/// The same scene, with the lesson's card closed.
pub fn leave(settings: &mut Settings) {
    settings.set(common::LESSON, "none".into());
    settings.set(common::LESSON_STEP, 0);
}
