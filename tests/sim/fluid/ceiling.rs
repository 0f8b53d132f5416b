//! The tank's height on different screens.

use freefall::runner::Runner;
use freefall_model::engine::Processor;
use freefall_model::input::Viewport;
use freefall_model::scenes;
use freefall_model::scenes::fluid::params;
use freefall_model::settings::link;
use glam::{Vec2, vec2};

use super::{UPRIGHT, WIDE, draw_line, link_of, liquid, run_for, samples, set, start_on};
use crate::support;
use crate::support::{check, readout};

fn height(runner: &mut Runner) -> f32 {
    liquid(runner).sim.size().y
}

fn open_settings(runner: &mut Runner) {
    runner.scene.resize(&Viewport { clear_max: vec2(390.0, 400.0), ..Viewport::uncovered(UPRIGHT) });
}

fn a_tank_that_was_drawn_in_keeps_its_shape_on_every_screen_and_in_its_link(on: Processor) {
    let mut runner = start_on(on, UPRIGHT, "preset=still&particles=1000&tool=wall");
    let tall = height(&mut runner);
    draw_line(&mut runner, vec2(0.2, 0.5), vec2(0.6, 0.5));
    runner.scene.resize(&Viewport::uncovered(WIDE));
    support::run(&mut runner, 2);
    assert_eq!(height(&mut runner), tall);
    assert_eq!(height(&mut start_on(on, WIDE, &link_of(&runner))), tall);

    liquid(&mut runner).undo();
    assert!(height(&mut runner) < 0.5 * tall, "an empty tank follows the screen again");
    assert!(!link_of(&runner).contains("ceiling"));
}

fn a_link_that_names_no_ceiling_fills_its_cup_alike_on_every_screen(on: Processor) {
    let cup = "1w35,262,1333,310,818,358,689,600,657,842,689,890,818,938,1333s35,100,1200,72,300,1";
    let [upright, wide] = [UPRIGHT, WIDE].map(|screen| {
        let mut runner = start_on(on, screen, &format!("preset=still&particles=2400&walls={cup}"));
        run_for(&mut runner, 1.0);
        samples(&mut runner)
    });
    let is_in_cup = |place: Vec2| place.clamp(vec2(0.31, 0.66), vec2(0.89, 1.3)) == place;
    let caught = wide.iter().filter(|sample| is_in_cup(sample.position)).count();
    check("particles in the cup", caught as f64, 200.0..);
    assert!(upright == wide);
}

fn a_wall_that_was_drawn_up_to_the_lowest_ceiling_still_reaches_it(on: Processor) {
    let mut runner = start_on(on, UPRIGHT, "preset=still&particles=4000&walls=1w20,600,0,600,655");
    check("height in m", height(&mut runner).into(), 0.64..0.67);
}

fn the_ceiling_waits_for_the_liquid_to_leave(on: Processor) {
    for tilt in [180, 90] {
        let mut runner = start_on(on, UPRIGHT, &format!("preset=still&particles=1000&drag=3&tilt={tilt}"));
        let tall = height(&mut runner);
        run_for(&mut runner, 1.5);
        open_settings(&mut runner);
        support::run(&mut runner, 1);
        check("volume kept", readout(&runner, "volume-kept"), 0.95..);
        assert_eq!(height(&mut runner), tall);

        set(&mut runner, "tilt=0");
        run_for(&mut runner, 3.0);
        assert!(height(&mut runner) < 0.6 * tall, "the ceiling has come down by now");
    }
}

#[test]
fn a_bad_ceiling_is_refused_with_its_cause() {
    for text in ["0", "1.5", "4001", "high"] {
        let reading = link::read(&format!("scene=fluid&walls=1w5,1,1&ceiling={text}"), scenes::ALL);
        assert!(reading.problems[0].cause.contains("millimetres"), "{text}: {:?}", reading.problems);
        assert_eq!(reading.settings.get(params::WALLS), "1w5,1,1");
    }
}

crate::support::on_both_engines!(
    a_tank_that_was_drawn_in_keeps_its_shape_on_every_screen_and_in_its_link,
    a_link_that_names_no_ceiling_fills_its_cup_alike_on_every_screen,
    a_wall_that_was_drawn_up_to_the_lowest_ceiling_still_reaches_it,
    the_ceiling_waits_for_the_liquid_to_leave,
);
