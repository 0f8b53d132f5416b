//! Lessons as links.

use freefall_model::curriculum;
use freefall_model::lessons::{Place, read_link};
use freefall_model::scenes::fluid::params::PARTICLES;
use freefall_model::scenes::galaxy::params::{HALO, HALO_SPEED, HaloKind};
use freefall_model::settings::{common, link};

fn places() -> impl Iterator<Item = Place> {
    curriculum::ALL
        .iter()
        .flat_map(|lesson| (0..lesson.steps.len()).map(move |index| Place { lesson, index }))
}

#[test]
fn a_link_made_in_a_lesson_opens_that_step_with_the_senders_settings() {
    for place in places() {
        let sent = place.settings().with(if place.settings().scene.has_engines() {
            "gravity=2&seed=9"
        } else {
            "pace=2"
        });
        let reading = read_link(&link::write(&sent));
        assert!(reading.problems.is_empty() && reading.warnings.is_empty(), "{sent:?}");
        assert_eq!(reading.settings, sent);
        assert!(Place::of(&reading.settings) == Some(place));
    }
}

#[test]
fn a_short_link_gets_the_scene_of_its_step_and_keeps_its_count() {
    for place in places() {
        let text = format!("lesson={}&lesson-step={}", place.lesson.key, place.index + 1);
        assert_eq!(read_link(&text).settings, place.settings());
    }
    let reading = read_link("#lesson=dam-break&particles=1234");
    assert!(reading.names_count && reading.warnings.is_empty());
    assert_eq!((reading.settings.preset_key(), reading.settings.get(PARTICLES)), ("dam-break", 1234));
    // As the first release wrote them, at any step.
    let old = read_link("#v=1&scene=galaxy&preset=milky-way&bodies=900&halo=none&seed=1&lesson=dark-matter");
    assert_eq!((old.settings.get(HALO), old.settings.get(common::LESSON_STEP)), (HaloKind::Nfw, 1));
    assert_eq!(read_link("scene=dash&lesson=arms&lesson-step=99").settings.get(common::LESSON_STEP), 4);
}

#[test]
fn the_halo_vanishes_from_a_disc_that_was_built_with_it_however_the_step_is_reached() {
    let [before, vanishing] = [3, 4].map(|index| Place { lesson: &curriculum::ALL[0], index });
    assert_eq!(vanishing.settings().get(HALO_SPEED), 0.0);
    assert_eq!(vanishing.settings().at_start().get(HALO_SPEED), before.settings().get(HALO_SPEED));
    assert!(vanishing.follows_on_from(&before.settings()));
    assert!(!before.settings().needs_restart_for(&vanishing.settings()));

    assert!(!before.follows_on_from(&vanishing.settings()), "going back rebuilds the disc");
    let meddled = before.settings().with("gravity=3").carrying_on_from(&before.settings());
    assert!(!vanishing.follows_on_from(&meddled));
}
