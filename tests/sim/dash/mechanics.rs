//! Orbs, portals and flight.

use freefall_model::scenes::dash::rules::in_units;

use super::*;

fn orbs_fired(taps: &str) -> usize {
    run(&course("orb 4.4 1.8"), &presses(taps)).iter().filter(|(_, tick)| tick.touched.is_some()).count()
}

#[test]
fn an_orb_fires_once_for_a_new_press() {
    assert_eq!(orbs_fired("0"), 0);
    assert_eq!(orbs_fired("0,30"), 1);
    assert_eq!(orbs_fired("0,30,32"), 1, "a second finger");
    assert_eq!(orbs_fired("0-60"), 0, "a hold that was spent on the jump");
    assert_eq!(orbs_fired("0,5-60"), 1, "a hold that began in the air");
}

#[test]
fn the_ceiling_plays_as_the_ground_does() {
    let upright = run(&course("spike 14; block 19; pad 24; orb 26 2.3; spike 40"), &presses("0,225,335,520"));
    let mirrored =
        "gravity-up 7; hanging-spike 14; block 19 5.75; hanging-pad 24; orb 26 3.9; hanging-spike 40";
    let flipped = run(&course(mirrored), &presses("0,225,335,520"));
    let heights =
        |ticks: &[(Player, Tick)]| ticks[200..].iter().map(|(player, _)| player.height).collect::<Vec<_>>();
    assert_eq!(heights(&upright), heights(&flipped));
    assert_eq!(
        upright.iter().filter(|(_, tick)| tick.touched.is_some_and(|it| it.kind == Kind::Orb)).count(),
        1
    );
    assert_eq!(in_units(flipped[200].0.y()), 6.18);
}

#[test]
fn speed_portals_set_the_pace() {
    for (portals, speed) in [("slow 5", 4.2), ("fast 5", 6.6), ("fast 5; normal 6", 5.15)] {
        let ticks = run(&course(portals), &presses("0"));
        assert_eq!(in_units(ticks[320].0.x - ticks[200].0.x), speed);
    }
}

#[test]
fn in_flight_a_hold_climbs_and_both_floors_are_safe() {
    let ticks = run(&course("fly 7; run 30"), &presses("0,100-300"));
    assert_eq!(in_units(ticks[240].0.y() - ticks[180].0.y()), 5.4 / 2.0);
    assert_eq!([299, 500].map(|tick| in_units(ticks[tick].0.y())), [6.18, 0.0]);
    let (last, tick) = ticks.last().unwrap();
    assert!(tick.finished && !last.flying);
}
