//! A pipeline that is refused or wrong leaves the best scene that still works, or a cause.

use std::cell::RefCell;
use std::rc::Rc;

use freefall::check::{self, Outcome};
use freefall::fallback::{Fitted, Unusable};
use freefall::gpu::Defect;
use freefall::host::Host;
use freefall::render::Offscreen;
use freefall::runner::Runner;
use freefall::scenes::{checks_of, code_of};
use freefall_model::fitness::Fitness;
use freefall_model::input::Input;
use freefall_model::scenes::{fluid, galaxy};
use freefall_model::settings::Settings;

use super::{failed_checks, finish_compiling, host_with, pipelines_of};
use crate::support::{PICTURE, settings};

type Pixels = Vec<[u8; 4]>;

/// Follows the page's frame loop for a few frames, with a tap in the middle.
/// Returns the scene, its notices and its last picture.
fn play(host: &Host, asked: &Settings) -> Result<(Runner, Vec<String>, Pixels), Unusable> {
    let (code, gpu, viewport) =
        (code_of(asked, host.processor()), host.gpu(), Offscreen::viewport(PICTURE / 4));
    let canvas = Offscreen::new(gpu, PICTURE / 4);
    'restart: loop {
        let mut runner = Runner::start_with(&code.create, code.features, host, asked)?;
        runner.scene.resize(&viewport);
        let (mut is_ready, mut frames) = (false, 0);
        while frames < 6 {
            finish_compiling();
            gpu.wait();
            if !runner.follow_defects() {
                continue 'restart;
            }
            runner.scene.fit(canvas.frame().canvas);
            is_ready = is_ready || runner.scene.prepare().is_none();
            if !is_ready || gpu.is_compiling() {
                continue;
            }
            runner.scene.poll();
            runner.step();
            runner.scene.draw(&canvas.frame());
            if frames == 0 {
                runner.input(0.0, Input::Press { pointer: 0, at: viewport.clear_centre(), secondary: false });
                runner.input(0.0, Input::Release { pointer: 0 });
            }
            frames += 1;
        }
        let notices = runner.take_notices();
        return Ok((runner, notices, canvas.pixels()));
    }
}

fn refusing(start: &str) -> Host {
    let start = start.to_string();
    host_with(move |recipe| if recipe.label.starts_with(&start) { Err("no".into()) } else { Ok(()) })
}

/// Refuses each pipeline in turn, under the link that `link_for` gives. Returns the labels that stop the scene.
fn refuse_each(
    scene: &'static freefall_model::settings::SceneInfo,
    link_for: fn(&str) -> &'static str,
) -> Vec<String> {
    let mut fatal = Vec::new();
    for label in pipelines_of(scene).into_keys() {
        match play(&refusing(&label), &settings(link_for(&label))) {
            Ok((_, notices, picture)) => {
                println!("{label}: {notices:?}");
                assert!(
                    notices.len() == 1 && notices[0].starts_with("This device cannot run "),
                    "{label}: {notices:?}"
                );
                assert!(
                    picture.iter().filter(|pixel| pixel[..3].iter().any(|level| *level > 90)).count() > 50,
                    "{label}"
                );
            }
            Err(Unusable { feature, defect }) => {
                println!("{label}: cannot run {feature}");
                assert_eq!((defect.pipeline, defect.cause.as_str()), (label.clone(), "no"));
                fatal.push(label);
            }
        }
    }
    fatal
}

#[test]
fn each_galaxy_pipeline_can_be_refused() {
    let fatal = refuse_each(&galaxy::INFO, |label| match label.split(' ').next().unwrap() {
        "galaxy/direct" => "bodies=600",
        "galaxy/view/plain" => "bodies=600&picture=plain",
        "galaxy/orbits" => "preset=antennae&bodies=600",
        "orrery/bands" | "orrery/globes" => "bodies=600&star=1",
        _ => "bodies=1300",
    });
    assert_eq!(fatal, ["galaxy/leapfrog drift", "galaxy/leapfrog kick_and_drift"]);
}

#[test]
fn each_fluid_pipeline_can_be_refused() {
    let fatal = refuse_each(&fluid::INFO, |label| match label {
        _ if label.starts_with("fluid/sparks") => "scene=fluid&preset=sparks&particles=300",
        _ if label.starts_with("fluid/view/dots") => "scene=fluid&particles=300&view=particles",
        _ if label.starts_with("fluid/water") => "scene=fluid&preset=pool&particles=2000",
        _ => "scene=fluid&particles=300",
    });
    let spared = ["liquid/pour", "liquid/float", "view/splat", "view/surface", "view/dots"];
    assert!(!fatal.iter().any(|label| spared.iter().any(|part| label.contains(part))), "{fatal:?}");
}

#[test]
fn a_scene_compiles_only_what_it_uses() {
    let labels = Rc::new(RefCell::new(Vec::new()));
    let notes = labels.clone();
    let host = host_with(move |recipe| {
        notes.borrow_mut().push(recipe.label.clone());
        Ok(())
    });
    let mut runner = Runner::start(&host, &settings("preset=plummer&bodies=500&picture=plain"));
    runner.scene.fit(Offscreen::new(host.gpu(), PICTURE).frame().canvas);
    let mut shaders: Vec<_> =
        labels.take().iter().map(|label| label.split(' ').next().unwrap().to_string()).collect();
    shaders.dedup();
    assert_eq!(shaders, ["galaxy/energy", "galaxy/leapfrog", "galaxy/direct", "galaxy/view/plain"]);
}

#[test]
fn fallbacks_add_up_until_none_is_left() {
    let host = host_with(|recipe| {
        let is_refused = ["galaxy/tree/walk", "galaxy/gas", "galaxy/view/blur"]
            .iter()
            .any(|start| recipe.label.starts_with(start));
        if is_refused { Err("no".into()) } else { Ok(()) }
    });
    let (runner, notices, _) = play(&host, &settings("bodies=1300")).unwrap();
    assert_eq!(runner.fitted().unwrap().settings, settings("bodies=1300&solver=direct&gas=0&picture=plain"));
    assert_eq!(runner.settings(), &settings("bodies=1300"), "the link stays as it was sent");
    assert_eq!(
        notices,
        ["This device cannot run the gravity tree or the gas or the rich picture, \
        so it sums all pairs, which is slower, and the discs are all stars, and it draws plain points."]
    );
    host.gpu().report_defect(Defect { pipeline: "galaxy/direct".into(), cause: "wrong".into() });
    assert!(play(&host, &settings("bodies=1300")).is_err());
}

#[test]
fn all_pairs_takes_over_only_at_a_count_that_it_can_carry() {
    let phone = Host { fitness: Fitness { flops: 1e11, ..Fitness::UNLIMITED }, ..refusing("nothing") };
    phone.gpu().report_defect(Defect { pipeline: "galaxy/tree/".into(), cause: "wrong".into() });
    let mut asked = settings("bodies=200000");
    let fitted = Fitted::new(code_of(&asked, phone.processor()).features, &phone, &asked).unwrap();
    assert!(
        (4000..20_000).contains(&fitted.settings.get(galaxy::params::BODIES))
            && fitted.count_notice(&asked).is_some()
    );

    // Bodies from a file cannot be thinned out.
    asked.preset = None;
    assert_eq!(
        Fitted::new(code_of(&asked, phone.processor()).features, &phone, &asked).err().unwrap().feature,
        "the gravity tree"
    );
}

#[test]
fn a_kernel_that_gives_a_wrong_answer_is_caught() {
    for (shader, right, wrong, feature) in [
        ("galaxy/tree/split", "keys.x < keys.y", "keys.x > keys.y", "the gravity tree"),
        ("galaxy/tree/sort", "axis == 2u", "false", "the gravity tree"),
        ("galaxy/tree/mend", "f32(fork.below) / f32", "0.3 * f32(fork.below) / f32", "the gravity tree"),
        ("galaxy/tree/sum", "offset * share, mass", "offset * 0.5, mass", "the gravity tree"),
        ("galaxy/tree/prewalk", "verdict >= NEAR &&", "verdict == NEAR &&", "the gravity tree"),
        ("galaxy/tree/walk accelerate", "pull += low[0] +", "pull += 0.9 * low[0] +", "the gravity tree"),
        ("galaxy/direct", "row < LANES / 16u", "row < LANES / 16u - 1u", "the sum over all pairs"),
        (
            "galaxy/leapfrog kick",
            "+ physics.dt * pull",
            "+ 1.01 * physics.dt * pull",
            "the step that moves the bodies",
        ),
        ("galaxy/energy", "parts[lane + 64u] +", "parts[lane] +", "the energy sums"),
        ("galaxy/gas", "min(held, moving)", "0u", "the gas"),
        ("galaxy/infall", "cross(axis.xyz, outward)", "cross(outward, axis.xyz)", "gas from outside"),
        ("galaxy/orbits", "forces[light] += force", "forces[light] -= force", "moving haloes"),
        ("galaxy/view/splat", "atomicAdd(", "atomicAnd(", "the rich picture"),
        ("fluid/liquid/multigrid", "0.5 * links", "5.0 * links", "the liquid's pressure solve"),
        ("fluid/liquid/conjugate", "part < GROUP;", "part < GROUP / 2u;", "the liquid's pressure solve"),
        ("fluid/liquid/scatter", "atomicAdd(", "atomicMax(", "the liquid's step"),
    ] {
        let host = host_with(move |recipe| {
            if recipe.label.starts_with(shader) {
                assert!(recipe.source.contains(right), "{shader} has no {right}");
                recipe.source = recipe.source.replace(right, wrong);
            }
            Ok(())
        });
        let scene = if shader.starts_with("fluid") { &fluid::INFO } else { &galaxy::INFO };
        assert_eq!(failed_checks(&host, scene).first(), Some(&feature), "{shader} with {wrong}");
    }
}

#[test]
fn groups_walk_from_the_root_where_their_cell_has_too_long_a_list() {
    let is_accurate = |start_height: &'static str| {
        let host = host_with(move |recipe| {
            let shortened = recipe.source.replace("MOST_UNDECIDED = 456u", "MOST_UNDECIDED = 4u");
            recipe.source = shortened.replace("u32(!is_handed_over)", start_height);
            Ok(())
        });
        let tree = checks_of(&galaxy::INFO).iter().find(|check| check.feature.name == "the gravity tree");
        let features = code_of(&settings(""), host.processor()).features;
        let outcome = pollster::block_on(check::run(tree.unwrap(), features, &host, &settings("")));
        matches!(outcome, Outcome::Passed(_))
    };
    assert!(is_accurate("u32(!is_handed_over)"));
    assert!(!is_accurate("0u"), "the control, which does not");
}
