//! What each tool does, and undo.

use freefall::runner::Runner;
use freefall_model::engine::Processor;
use freefall_model::input::Input;
use freefall_model::scenes::fluid::drawing::Drawing;
use freefall_model::scenes::fluid::substance::OIL;
use glam::{Vec2, vec2};

use super::{
    UPRIGHT, drag, draw_line, liquid, mean, press, release, run_for, samples, set, start, start_on, walls,
};
use crate::support;
use crate::support::{check, readout};

const SPOTS: [Vec2; 2] = [vec2(0.3, 0.25), vec2(0.9, 0.25)];

fn still(on: Processor, pairs: &str) -> Runner {
    start(on, &format!("preset=still&particles=4000&{pairs}"))
}

fn press_both(runner: &mut Runner) {
    (0..).zip(SPOTS).for_each(|(pointer, spot)| press(runner, pointer, spot));
}

fn count_near(runner: &mut Runner, place: Vec2, radius: f32) -> usize {
    samples(runner).iter().filter(|sample| sample.position.distance(place) < radius).count()
}

fn two_fingers_stir_their_own_ways(on: Processor) {
    let mut runner = still(on, "tool=stir");
    press_both(&mut runner);
    for step in 1..=12 {
        drag(&mut runner, 0, SPOTS[0] + 0.008 * step as f32 * Vec2::X);
        drag(&mut runner, 1, SPOTS[1] - 0.008 * step as f32 * Vec2::X);
        runner.step();
    }
    let samples = samples(&mut runner);
    let flow_at = |x| {
        mean(
            samples
                .iter()
                .filter(|sample| sample.position.distance(vec2(x, 0.25)) < 0.04)
                .map(|sample| sample.velocity.x),
        )
    };
    check("flow under a finger at 0.96 m/s", flow_at(0.39), 0.5..1.1);
    check("flow under a finger at −0.96 m/s", flow_at(0.81), -1.1..-0.5);
}

fn two_fingers_push_holes_and_pull_heaps(on: Processor) {
    let mut runner = still(on, "tool=push");
    let before = count_near(&mut runner, SPOTS[0], 0.05) as f64;
    press_both(&mut runner);
    run_for(&mut runner, 0.4);
    for spot in SPOTS {
        check("share left under a push", count_near(&mut runner, spot, 0.05) as f64 / before, ..0.2);
    }
    let mut runner = still(on, "tool=pull");
    let above = SPOTS.map(|spot| vec2(spot.x, 0.48));
    (0..).zip(above).for_each(|(pointer, spot)| press(&mut runner, pointer, spot));
    run_for(&mut runner, 0.8);
    for spot in above {
        check("share filled under a pull", count_near(&mut runner, spot, 0.05) as f64 / before, 0.7..);
    }
}

fn pouring_stops_with_one_notice_at_the_budget_and_resumes_after_draining(on: Processor) {
    let mut runner = still(on, "tool=pour&liquid=oil&brush=3");
    let budget = readout(&runner, "particle-budget");
    (0..4).for_each(|pointer| press(&mut runner, pointer, vec2(0.15 + 0.3 * pointer as f32, 0.6)));
    for _ in 0..6 {
        run_for(&mut runner, 0.15);
    }
    assert_eq!(readout(&runner, "particles"), budget);
    assert_eq!(
        samples(&mut runner).iter().filter(|sample| sample.liquid == OIL).count() as f64,
        budget - 4000.0
    );
    let notices = runner.take_notices();
    assert!(notices.len() == 1 && notices[0].contains("particles are in use"), "{notices:?}");

    runner.input(0.0, Input::Blur);
    set(&mut runner, "tool=drain");
    press(&mut runner, 0, SPOTS[0]);
    support::run(&mut runner, 1);
    assert!(readout(&runner, "particles") < budget - 100.0);
    set(&mut runner, "tool=pour");
    press(&mut runner, 0, vec2(0.3, 0.6));
    run_for(&mut runner, 1.0);
    assert_eq!(readout(&runner, "particles"), budget);
}

fn a_tap_fills_a_tall_tank_and_one_added_then_says_why_it_is_dry(on: Processor) {
    let mut runner = start_on(on, UPRIGHT, "preset=still&particles=600&tool=source&brush=3");
    draw_line(&mut runner, vec2(0.6, 1.5), vec2(0.6, 1.0));
    run_for(&mut runner, 2.5);
    let tank = f64::from(liquid(&mut runner).sim.size().element_product());
    assert!(tank > 2.0);
    check("share of the tank filled", readout(&runner, "particles") / 600.0 * 0.48 / tank, 0.89..0.91);
    assert_eq!(runner.take_notices().len(), 1);

    draw_line(&mut runner, vec2(0.2, 1.5), vec2(0.2, 1.5));
    support::run(&mut runner, 2);
    let notices = runner.take_notices();
    assert!(notices.len() == 1 && notices[0].contains("nothing pours"), "{notices:?}");
}

fn a_tap_pours_its_width_times_its_speed(on: Processor) {
    let mut runner = still(on, "walls=1s40,600,600,270,150,0");
    run_for(&mut runner, 0.5);
    let poured = (readout(&runner, "particles") / 4000.0 - 1.0) * 1.2 * 0.4;
    check("poured over expected", poured / (0.08 * 1.5 * 0.5), 0.99..1.01);
}

fn undo_takes_back_edits_in_turn(on: Processor) {
    let mut runner = still(on, "tool=wall");
    let at_first = samples(&mut runner);
    press(&mut runner, 0, vec2(0.2, 0.5));
    drag(&mut runner, 0, vec2(0.4, 0.5));
    drag(&mut runner, 0, vec2(0.6, 0.5));
    release(&mut runner, 0);
    let drawn = walls(&runner);
    assert!(drawn.ends_with(",200,500,600,500"), "{drawn}");

    set(&mut runner, "tool=erase");
    press(&mut runner, 0, vec2(0.4, 0.5));
    release(&mut runner, 0);
    assert_eq!(Drawing::parse(&walls(&runner)).unwrap().walls.len(), 2);

    set(&mut runner, "tool=drain");
    press_both(&mut runner);
    support::run(&mut runner, 2);
    assert_eq!(SPOTS.map(|spot| count_near(&mut runner, spot, 0.03)), [0, 0]);

    liquid(&mut runner).undo();
    assert!(samples(&mut runner) == at_first);
    liquid(&mut runner).undo();
    assert_eq!(walls(&runner), drawn);
    liquid(&mut runner).undo();
    assert_eq!((walls(&runner).as_str(), liquid(&mut runner).edits()), ("", 0));
}

fn a_dragged_tap_aims_and_travels_in_the_link(on: Processor) {
    let mut runner = still(on, "tool=source&liquid=syrup");
    press(&mut runner, 0, vec2(0.2, 0.5));
    drag(&mut runner, 0, vec2(0.32, 0.5));
    release(&mut runner, 0);
    assert_eq!(
        walls(&runner),
        format!("1s{},200,500,0,200,2", (liquid(&mut runner).sim.thinnest_radius() * 1000.0).round())
    );
}

fn dye_and_drain_act_while_paused(on: Processor) {
    let mut runner = still(on, "tool=dye&paused=1");
    draw_line(&mut runner, SPOTS[0], SPOTS[1]);
    let dyed = samples(&mut runner)
        .into_iter()
        .filter(|sample| super::rose_share(sample) > 0.5)
        .map(|sample| sample.position);
    let dyed: Vec<_> = dyed.collect();
    check("mean x of the dye", mean(dyed.iter().map(|place| place.x)), 0.58..0.62);
    assert!(dyed.len() > 300 && dyed.iter().all(|place| (place.y - 0.25).abs() < 0.05));

    set(&mut runner, "tool=drain");
    press(&mut runner, 0, SPOTS[0]);
    assert_eq!(count_near(&mut runner, SPOTS[0], 0.04), 0);
}

fn a_touch_outside_the_tank_leaves_nothing_in_it(on: Processor) {
    for tool in ["wall", "source", "sink", "pour"] {
        let mut runner = still(on, &format!("tool={tool}"));
        draw_line(&mut runner, vec2(0.2, 0.8), vec2(0.9, 0.8));
        support::run(&mut runner, 2);
        assert_eq!((walls(&runner).as_str(), readout(&runner, "particles")), ("", 4000.0), "{tool}");
    }
}

fn a_wall_ends_where_its_stroke_leaves_the_tank(on: Processor) {
    let mut runner = still(on, "tool=wall");
    press(&mut runner, 0, vec2(-0.1, 0.5));
    for place in [vec2(0.3, 0.5), vec2(0.3, 0.9), vec2(0.8, 0.9), vec2(0.8, 0.5)] {
        drag(&mut runner, 0, place);
    }
    let (radius, ceiling) = (liquid(&mut runner).sim.thinnest_radius(), liquid(&mut runner).sim.size().y);
    let [radius, ceiling] = [radius, ceiling].map(|length| (1000.0 * length).round());
    assert_eq!(
        walls(&runner),
        format!("1w{radius},0,500,300,500,300,{ceiling}w{radius},800,{ceiling},800,500")
    );
}

fn the_keyboard_draws_a_wall(on: Processor) {
    let mut runner = still(on, "tool=wall");
    for code in ["ArrowUp", "Enter", "ArrowRight", "ArrowRight", "ArrowRight"] {
        runner.input(0.0, Input::KeyDown { code: code.into(), shift: false, repeat: false });
    }
    runner.input(0.0, Input::KeyUp { code: "Enter".into() });
    runner.input(0.0, Input::KeyDown { code: "ArrowDown".into(), shift: false, repeat: false });
    let [wall] = Drawing::parse(&walls(&runner)).unwrap().walls[..] else { panic!("{}", walls(&runner)) };
    let [start, end] = [wall.start, wall.end].map(|place| liquid(&mut runner).point(place));
    assert!((end - start).abs_diff_eq(vec2(36.0, 0.0), 1.5), "from {start} to {end}");
}

crate::support::on_both_engines!(
    two_fingers_stir_their_own_ways,
    two_fingers_push_holes_and_pull_heaps,
    pouring_stops_with_one_notice_at_the_budget_and_resumes_after_draining,
    a_tap_fills_a_tall_tank_and_one_added_then_says_why_it_is_dry,
    a_tap_pours_its_width_times_its_speed,
    undo_takes_back_edits_in_turn,
    a_dragged_tap_aims_and_travels_in_the_link,
    dye_and_drain_act_while_paused,
    a_touch_outside_the_tank_leaves_nothing_in_it,
    a_wall_ends_where_its_stroke_leaves_the_tank,
    the_keyboard_draws_a_wall,
);
