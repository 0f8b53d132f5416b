//! A link made after a live setting was changed repeats that experiment.

use freefall_model::scenes;
use freefall_model::scenes::galaxy::models::InitialConditions;
use freefall_model::settings::{Kind, Settings, Value, link};

use super::{bodies, quantile, radius, turn};
use crate::support::{check, run, settings, start};

const MILKY_WAY: &str = "preset=milky-way&bodies=1000&gas=0";

#[test]
fn a_link_made_after_the_halo_was_dragged_away_flies_apart_as_the_senders_did() {
    let mut sender = start(MILKY_WAY);
    turn(&mut sender, "halo-speed=0");
    let shared = sender.settings().carrying_on_from(&settings(MILKY_WAY));
    assert!(link::write(&shared).contains("halo-speed=0&gas=0&built-with=halo-speed:172"), "{shared:?}");
    let [receiver, balanced] = [shared.clone(), shared.in_balance()].map(|own| start(&link::write(&own)));

    let [sent, received, balanced] = [sender, receiver, balanced].map(|mut runner| {
        run(&mut runner, 400);
        quantile(bodies(&mut runner).iter().map(radius), 0.9)
    });
    check("the receiver's disc over the sender's", received / sent, 0.99..1.01);
    check("over one built without a halo", received / balanced, 1.5..);
}

/// Fails if a live setting goes into the start without being declared to.
#[test]
fn the_link_of_a_run_keeps_its_start_whichever_live_setting_changes() {
    let start_of = |settings: &Settings| {
        let initial = InitialConditions::of(settings);
        let bodies = (0..initial.count).map(&initial.body);
        bodies.map(|body| (body.mass, body.position, body.velocity)).collect::<Vec<_>>()
    };
    for pairs in ["preset=spiral", "preset=antennae", "halo=live", "halo=none", "preset=plummer"] {
        let original = settings(&format!("{pairs}&bodies=20"));
        let pinned = start_of(&original);
        for param in original.scene.params.iter().filter(|param| param.live) {
            let Kind::Number(range) = param.kind else { continue };
            let mut changed = original.clone();
            changed.set_value(param.key, Value::Number(range.value_at(0.83)));
            let noted = changed.carrying_on_from(&original);
            assert!(!original.needs_restart_for(&noted), "{noted:?}");
            assert!(start_of(&settings(&link::write(&noted))) == pinned, "{noted:?}");
            assert_eq!(original.carrying_on_from(&noted), original, "changing it back leaves no trace");
        }
    }
}

#[test]
fn a_link_to_another_start_restarts_the_run_and_a_bad_one_is_named() {
    assert!(settings(MILKY_WAY).needs_restart_for(&settings(&format!("{MILKY_WAY}&built-with=gravity:2"))));
    for text in ["gas:0.5", "gravity", "gravity:lots", "gravity:1e9", "gravity:1,5"] {
        let reading = link::read(&format!("built-with={text}"), scenes::ALL);
        assert!(reading.problems[0].cause.starts_with("built-with: "), "{text}");
        assert!(reading.settings.built_with().is_empty());
    }
}
