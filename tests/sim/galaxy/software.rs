//! The CPU's picture in software is the shaders' picture.

use freefall::runner::Runner;
use freefall_model::engine::Processor;

use super::on_cpu::moved_to;
use super::turn;
use crate::support::{check, picture, run, start, start_on};

/// The sum of the differences between the levels, over the sum of the first picture's levels above the sky's.
/// One level is only rounding, which would outweigh a picture that is nearly all sky.
fn difference(runners: &mut [Runner; 2]) -> f64 {
    let [expected, found] = runners.each_mut().map(picture);
    let levels = |pixels: Vec<[u8; 4]>| Vec::from_iter(pixels.iter().flat_map(|pixel| pixel[..3].to_vec()));
    let (expected, found) = (levels(expected), levels(found));
    let sky = *expected.iter().min().unwrap();
    let missed: f64 = expected
        .iter()
        .zip(found)
        .map(|(level, other)| f64::from(level.abs_diff(other).saturating_sub(1)))
        .sum();
    missed / expected.iter().map(|level| f64::from((level - sky).saturating_sub(1))).sum::<f64>()
}

#[test]
fn every_style_and_view_of_one_state_agrees() {
    let mut on_cpu = start_on(Processor::Cpu, "bodies=3000&dt=3&gas=0.3");
    run(&mut on_cpu, 25);
    let runners = &mut [moved_to(Processor::Gpu, &mut on_cpu), on_cpu];
    let looks = [
        ("colour=natural", 0.01),
        ("camera=0,2,9", 0.01),
        ("camera=30,10,1", 0.01),
        ("camera=0,60,20&show-halo=1&exposure=2", 0.01),
        ("colour=age", 0.01),
        ("colour=speed", 0.01),
        ("colour=galaxy", 0.01),
        ("colour=natural&picture=plain", 0.1),
    ];
    for (pairs, most) in looks {
        runners.iter_mut().for_each(|runner| turn(runner, pairs));
        check(pairs, difference(runners), ..most);
    }
    turn(&mut runners[1], "camera=5,60,20");
    check("control: five degrees apart", difference(runners), 0.2..);
}

#[test]
fn trails_live_haloes_and_planets_agree() {
    let links = [
        ("preset=figure-eight", 20, 0.01),
        ("bodies=2000&halo=live&show-halo=1", 0, 0.01),
        ("preset=milky-way&bodies=300&gas=0&star=0&camera=42,30,0.00000001", 0, 0.1),
    ];
    for (link, frames, most) in links {
        let runners =
            &mut Processor::ALL.map(|processor| start(&format!("{link}&engine={}", processor.key())));
        for runner in runners.iter_mut() {
            run(runner, 0);
            for _ in 0..frames {
                runner.step();
                picture(runner);
            }
        }
        check(link, difference(runners), ..most);
    }
}
