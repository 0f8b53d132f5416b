//! Density, viscosity and dye.

use freefall::runner::Runner;
use freefall_model::engine::Processor;
use freefall_model::scenes::fluid::liquid::{LiquidParticle, sections};
use freefall_model::scenes::fluid::substance::{COLOURS, INKS, OIL, SYRUP, WATER, parse_colour};
use glam::{Vec3, vec2, vec3};

use super::{mean, press, release, rose_share, run_for, samples, set, shake, start};
use crate::checkpoints::{checkpoint, resume_on};
use crate::support::check;

fn mean_height(runner: &mut Runner, liquid: u32) -> f64 {
    mean(samples(runner).iter().filter(|sample| sample.liquid == liquid).map(|sample| sample.position.y))
}

fn oil_rises_through_water_and_syrup_sinks(on: Processor) {
    let mut runner = start(on, "preset=oil-and-water&particles=3000");
    let [oil, water, syrup] = [OIL, WATER, SYRUP].map(|liquid| mean_height(&mut runner, liquid));
    assert!(oil < water && water < syrup, "they must start upside down");
    run_for(&mut runner, 10.0);
    let [oil, water, syrup] = [OIL, WATER, SYRUP].map(|liquid| mean_height(&mut runner, liquid));
    check("oil above water, in m (0.18 once fully apart)", oil - water, 0.15..);
    check("water above syrup, in m", water - syrup, 0.05..);
}

/// The mean distance from the spout, shortly after a dollop has landed on the dry floor.
fn spread_of(on: Processor, name: &str) -> f64 {
    // The dam's own water lies against the left wall, and is drained first.
    let mut runner = start(on, "preset=dam-break&particles=8000&gravity=0&tool=drain&brush=3");
    for (pointer, height) in [0.1, 0.3, 0.5, 0.7].into_iter().enumerate() {
        press(&mut runner, pointer as i32, vec2(0.2, height));
        release(&mut runner, pointer as i32);
        runner.step();
    }
    assert!(samples(&mut runner).is_empty());
    set(&mut runner, &format!("gravity=1&brush=1&tool=pour&liquid={name}"));
    press(&mut runner, 0, vec2(1.0, 0.15));
    run_for(&mut runner, 0.3);
    release(&mut runner, 0);
    run_for(&mut runner, 0.5);
    mean(samples(&mut runner).iter().map(|sample| (sample.position.x - 1.0).abs()))
}

fn thicker_liquids_spread_less(on: Processor) {
    let [water, oil, syrup] = ["water", "oil", "syrup"].map(|name| spread_of(on, name));
    check("oil's spread over water's", oil / water, ..1.0);
    check("syrup's spread over water's", syrup / water, ..0.4);
}

fn dye_mixes_and_none_is_lost(on: Processor) {
    let mut runner = start(on, "preset=splash&particles=3000");
    let rose = |runner: &mut Runner| samples(runner).iter().map(rose_share).collect::<Vec<_>>();
    let before = rose(&mut runner);
    shake(&mut runner, 2.0);
    let after = rose(&mut runner);
    let [amount_before, amount_after] = [&before, &after].map(|dye| mean(dye.iter().copied()));
    check("dye kept", amount_after / amount_before, 0.99..1.01);
    let [purity_before, purity_after] =
        [&before, &after].map(|dye| mean(dye.iter().map(|share| share * share)));
    check("purity kept", purity_after / purity_before, ..0.5);
}

fn any_liquid_takes_any_colour(on: Processor) {
    let mut runner =
        start(on, "preset=oil-and-water&particles=3000&paused=1&tool=dye&brush=3&ink-colour=%23FF8040");
    press(&mut runner, 0, vec2(0.3, 0.12));
    let near: Vec<_> = samples(&mut runner)
        .into_iter()
        .filter(|sample| sample.position.distance(vec2(0.3, 0.12)) < 0.05)
        .collect();
    assert!([OIL, WATER].iter().all(|liquid| near.iter().any(|sample| sample.liquid == *liquid)));
    for sample in near {
        let shown = 255.0 * (COLOURS[sample.liquid as usize] * sample.dye.exp()).powf(1.0 / 2.2);
        assert!(shown.distance(vec3(255.0, 128.0, 64.0)) < 1.0, "{shown}");
    }
}

#[test]
fn a_colour_is_six_digits() {
    assert_eq!(parse_colour(" #0aF010 "), Ok(Some([0x0a, 0xf0, 0x10])));
    assert_eq!(parse_colour(""), Ok(None));
    for bad in ["red", "ff88", "ff8800ff00", "+f8800", "ééé"] {
        assert!(parse_colour(bad).unwrap_err().contains("six hexadecimal digits"), "{bad}");
    }
}

#[test]
fn a_run_that_was_saved_with_shares_of_ink_keeps_its_colours() {
    let mut saved = checkpoint(&mut start(Processor::Cpu, "preset=oil-and-water&particles=500"));
    let mut particles = saved.array::<LiquidParticle>(sections::PARTICLES).unwrap();
    particles.iter_mut().for_each(|particle| particle.dye = vec3(0.5, 0.0, 0.25));
    saved.sections.retain(|(tag, _)| ![*b"DYES", sections::PARTICLES].contains(tag));
    saved.sections.push((sections::PARTICLES, bytemuck::cast_slice(&particles).to_vec()));
    for sample in samples(&mut resume_on(Processor::Cpu, &saved)) {
        let liquid = COLOURS[sample.liquid as usize];
        let before: Vec3 = INKS[0].powf(0.5) * INKS[2].powf(0.25) * liquid.powf(0.25);
        assert!((liquid * sample.dye.exp()).distance(before) < 1e-5);
    }
}

crate::support::on_both_engines!(
    any_liquid_takes_any_colour,
    oil_rises_through_water_and_syrup_sinks,
    thicker_liquids_spread_less,
    dye_mixes_and_none_is_lost,
);
