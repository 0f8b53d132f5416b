//! The CPU engine's software picture against the GPU's, and its motion between the solver's states.

use freefall::host::{Host, Solvers};
use freefall::native;
use freefall::render::Offscreen;
use freefall::runner::Runner;
use freefall::scenes::code_of;
use freefall::scenes::fluid::liquid::Liquid;
use freefall_model::engine::Processor::{Cpu, Gpu};
use freefall_model::input::Input;
use glam::vec2;

use crate::support::{PICTURE, check, host_on, picture, ready, run, settings, software_picture, start_on};

/// The mean difference in sRGB levels, and the share of the pixels that differ plainly.
fn differences(one: &[[u8; 4]], other: &[[u8; 4]]) -> (f64, f64) {
    let apart =
        |(one, other): (&[u8; 4], &[u8; 4])| (0..3).map(|at| one[at].abs_diff(other[at])).max().unwrap();
    let apart: Vec<_> = one.iter().zip(other).map(apart).collect();
    let share = |total: usize| total as f64 / apart.len() as f64;
    let plain = apart.iter().filter(|levels| **levels > 24).count();
    (share(apart.iter().map(|levels| usize::from(*levels)).sum()), share(plain))
}

/// One state on both engines: that of the CPU after `steps` steps.
fn twins(link: &str, steps: u32) -> [Runner; 2] {
    let mut first = start_on(Cpu, &format!("scene=fluid&{link}"));
    run(&mut first, steps);
    let checkpoint = native::checkpoint(&mut first, None).unwrap();
    [Cpu, Gpu].map(|processor| {
        let code = code_of(&checkpoint.settings, processor);
        ready(Runner::resume(code, &host_on(processor), &checkpoint).unwrap())
    })
}

#[test]
fn the_liquid_looks_the_same_in_software_as_on_the_gpu() {
    let drawing = "walls=1w15,200,300,500,200s30,300,520,300,300,1s30,900,520,200,300,2d40,1000,50";
    let mut twins = twins(&format!("preset=splash&particles=3000&{drawing}"), 60);
    for view in ["liquid", "particles", "speed", "pressure"] {
        let [software, shaders] = twins.each_mut().map(|runner| {
            runner.configure(&runner.settings().with(&format!("view={view}")));
            runner.scene.input(&Input::Move { pointer: 0, at: vec2(700.0, 200.0) });
            picture(runner)
        });
        let (mean, plain) = differences(&software, &shaders);
        check(&format!("{view}: mean difference"), mean, ..1.0);
        check(&format!("{view}: share that differs"), plain, ..0.001);
    }
}

#[test]
fn without_effects_the_liquid_is_flat_in_colour_and_has_no_holes() {
    let mut runner = start_on(Cpu, "scene=fluid&preset=still&particles=3000");
    run(&mut runner, 10);
    let pixels = software_picture(&mut runner, false);
    let liquid = runner.scene_as::<Liquid>().unwrap();
    let colour_at = |x: u16, y: f32| {
        let share = liquid.point(vec2(f32::from(x) / 100.0, y)) / Offscreen::viewport(PICTURE).size;
        let pixel = (share * PICTURE.as_vec2()).as_uvec2();
        pixels[(pixel.y * PICTURE.x + pixel.x) as usize]
    };
    for x in 2..118 {
        let [deep, shallow, air] = [0.05, 0.35, 0.45].map(|y| colour_at(x, y));
        assert!(
            deep[2] > 220 && deep[0] < 60 && deep[2].abs_diff(shallow[2]) < 2,
            "{deep:?} under {shallow:?}"
        );
        assert!(air[2] < 70, "{air:?}");
    }
}

#[test]
fn the_sparks_look_the_same_in_software_as_on_the_gpu() {
    let [software, shaders] = twins("preset=sparks&particles=1000&theme=ember", 10).map(|mut runner| {
        for _ in 0..4 {
            run(&mut runner, 2);
            picture(&mut runner);
        }
        picture(&mut runner)
    });
    assert!(shaders.iter().filter(|pixel| pixel[0] > 50).count() > 5000, "there are trails to compare");
    let (mean, plain) = differences(&software, &shaders);
    check("mean difference", mean, ..1.0);
    check("share that differs", plain, ..0.001);
}

/// The mean row of the drop's dots, which are the upper half's only bright pixels.
fn row_of_drop(pixels: &[[u8; 4]]) -> f64 {
    let upper = pixels[..pixels.len() / 2].iter().zip(0..);
    let rows: Vec<u32> =
        upper.filter(|(pixel, _)| pixel[2] > 150).map(|(_, index)| index / PICTURE.x).collect();
    f64::from(rows.iter().sum::<u32>()) / rows.len() as f64
}

#[test]
fn a_drop_falls_in_every_frame_though_states_come_seldom_and_then_the_picture_rests() {
    let host = Host { solvers: Solvers::Lagging, ..host_on(Cpu) };
    let mut runner =
        ready(Runner::start(&host, &settings("scene=fluid&preset=splash&particles=2500&view=particles")));
    let mut rows = Vec::new();
    for frame in 0..20 {
        if frame % 4 == 0 {
            (0..4).for_each(|_| runner.step());
        }
        rows.push(row_of_drop(&software_picture(&mut runner, false)));
        assert!(runner.scene.is_animating());
    }
    assert!(rows[8..].is_sorted_by(|earlier, later| earlier < later), "{rows:?}");

    (0..15).for_each(|_| _ = software_picture(&mut runner, false));
    assert!(!runner.scene.is_animating());
    assert!(
        software_picture(&mut runner, false) == software_picture(&mut runner, true),
        "it shows the last state"
    );
}
