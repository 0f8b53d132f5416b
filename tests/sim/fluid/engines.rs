//! The two engines are one model, and nothing about how the CPU's is run changes a bit of it.

use freefall::host::{Host, Solvers};
use freefall::native;
use freefall::runner::Runner;
use freefall::scenes::code_of;
use freefall::scenes::fluid::sparks::Sparks;
use freefall_cpu::liquid::constants::*;
use freefall_cpu::sparks;
use freefall_model::checkpoint::Checkpoint;
use freefall_model::engine::Processor::{self, Cpu, Gpu};
use freefall_model::input::Input;
use freefall_model::scenes::fluid::liquid::{LiquidBrush, LiquidParticle, sections};
use glam::{Vec2, vec2};

use super::{drag, liquid, press, release, set, shake, start};
use crate::support::{self, check, check_constants, readout};

/// A tap in a full pocket, over which another pours syrup.
const SEALED: &str = "preset=still&walls=1w20,0,200,1200,200s35,600,100,0,100,1s35,300,500,300,200,2";

fn save(runner: &mut Runner) -> Checkpoint {
    let gpu = support::gpu_of(runner);
    native::checkpoint(runner, gpu.as_ref()).unwrap()
}

fn resume(on: Processor, saved: &Checkpoint) -> Runner {
    support::ready(Runner::resume(code_of(&saved.settings, on), &support::host_on(on), saved).unwrap())
}

/// Drags a finger with each of these tools through the liquid.
fn meddle(runner: &mut Runner, tools: &[&str]) {
    for (pointer, tool) in (0..).zip(tools) {
        set(runner, &format!("tool={tool}"));
        let place = vec2(0.1 + 0.15 * pointer as f32, 0.12);
        press(runner, pointer, place);
        drag(runner, pointer, place + 0.02);
    }
}

/// How far two runs' particles differ in position (cells), velocity (cells a step), dye and foam,
/// leaving out the worst 1%. Each slot must hold the same liquid in both.
fn differences(one: &mut Runner, other: &mut Runner) -> [f64; 4] {
    let [one, other] =
        [one, other].map(|runner| save(runner).array::<LiquidParticle>(sections::PARTICLES).unwrap());
    assert!(one.iter().map(LiquidParticle::liquid).eq(other.iter().map(LiquidParticle::liquid)));
    let pairs = one.iter().zip(&other).filter(|(particle, _)| particle.liquid().is_some());
    let difference = |(one, other): (&LiquidParticle, &LiquidParticle)| {
        let foam = (one.traits >> 16).abs_diff(other.traits >> 16) as f32 / 65_535.0;
        [
            one.position.distance(other.position),
            one.velocity.distance(other.velocity),
            one.dye.distance(other.dye),
            foam,
        ]
    };
    let mut all: Vec<_> = pairs.map(difference).collect();
    let rank = all.len() * 99 / 100;
    [0, 1, 2, 3]
        .map(|part| all.select_nth_unstable_by(rank, |a, b| a[part].total_cmp(&b[part])).1[part].into())
}

/// The state after some shaking on one engine, resumed on the GPU and on the CPU.
fn from_one_state(origin: Processor, pairs: &str) -> [Runner; 2] {
    let mut runner = start(origin, &format!("particles=2000&{pairs}"));
    shake(&mut runner, 0.25);
    let saved = save(&mut runner);
    [Gpu, Cpu].map(|on| resume(on, &saved))
}

#[test]
fn from_one_state_the_liquids_agree() {
    let cases: [(_, _, &[&str]); 6] = [
        (Gpu, "preset=splash", &["stir", "dye", "push", "pull", "pour"]),
        (Cpu, "preset=dam-break", &["drain"]),
        (Cpu, "preset=oil-and-water", &[]),
        (Cpu, "preset=fountain", &[]),
        (Cpu, SEALED, &[]),
        (Gpu, SEALED, &[]),
    ];
    for (origin, pairs, tools) in cases {
        let [mut on_gpu, mut on_cpu] = from_one_state(origin, pairs);
        for runner in [&mut on_gpu, &mut on_cpu] {
            meddle(runner, tools);
            support::run(runner, 6);
        }
        let parts =
            ["position", "velocity", "dye", "foam"].into_iter().zip(differences(&mut on_gpu, &mut on_cpu));
        parts.for_each(|(part, difference)| check(&format!("{pairs}: {part}"), difference, ..0.01));
        for key in ["volume", "energy", "kinetic-energy"] {
            check(
                &format!("{pairs}: {key}"),
                readout(&on_cpu, key) / readout(&on_gpu, key) - 1.0,
                -1e-3..1e-3,
            );
        }
    }
}

#[test]
fn control_a_little_more_pic_on_one_engine_is_caught() {
    let [mut on_gpu, mut on_cpu] = from_one_state(Cpu, "preset=splash");
    set(&mut on_cpu, "flip=0.9");
    [&mut on_gpu, &mut on_cpu].into_iter().for_each(|runner| support::run(runner, 6));
    check("velocity", differences(&mut on_gpu, &mut on_cpu)[1], 0.01..);
}

#[test]
fn from_one_seed_the_sparks_agree() {
    let [on_gpu, on_cpu] = [Gpu, Cpu].map(|on| {
        let mut runner = start(on, "mode=sparks&particles=500&tilt=20");
        runner.input(0.0, Input::Press { pointer: 1, at: vec2(300.0, 200.0), secondary: false });
        support::run(&mut runner, 10);
        runner.scene_as::<Sparks>().unwrap().sim.read()
    });
    let distances = on_gpu.iter().zip(&on_cpu).map(|(one, other)| one.position.distance(other.position));
    check("worst distance in px", distances.fold(0.0, f32::max).into(), ..0.01);
}

#[test]
fn the_engines_have_the_same_constants() {
    let of = |shader: &str, constants: &[(&str, f32)]| {
        check_constants(
            shader,
            &constants.iter().map(|&(name, value)| (name, value.into())).collect::<Vec<_>>(),
        );
    };
    of("fluid/liquid/balance", &[("SURFACE", SURFACE), ("POCKET_ONE", POCKET_ONE)]);
    of("fluid/liquid/measure", &[("FORESIGHT", FORESIGHT)]);
    of("fluid/liquid/advect", &[("SKIN_FRICTION", SKIN_FRICTION), ("FOAM_KEPT", FOAM_KEPT)]);
    of("fluid/liquid/advect", &[("SEPARATION_TIME", SEPARATION_TIME), ("SORTING_SPEED", SORTING_SPEED)]);
    of("fluid/liquid/advect", &[("SAFE_STRIDE", SAFE_STRIDE), ("SKIN", SKIN)]);
    of(
        "fluid/liquid/float/coupling",
        &[("CLOSING", CLOSING), ("SPIN_KEPT", SPIN_KEPT), ("FOLLOWING", FOLLOWING)],
    );
    of("fluid/liquid/float/contacts", &[("GAP", GAP), ("FRICTION", FRICTION), ("FASTEST", FASTEST)]);
    of("fluid/liquid/float/contacts", &[("FEELERS", FEELERS as f32), ("ROUNDS", ROUNDS as f32)]);
    of(
        "fluid/liquid/float/contacts",
        &[("MOST_FLOATERS", freefall_model::scenes::fluid::floats::MOST_FLOATS as f32)],
    );
    let actions = [
        ("STIR", LiquidBrush::STIR),
        ("PUSH", LiquidBrush::PUSH),
        ("PULL", LiquidBrush::PULL),
        ("POUR", LiquidBrush::POUR),
        ("DYE", LiquidBrush::DYE),
        ("DRAIN", LiquidBrush::DRAIN),
        ("HOLD", LiquidBrush::HOLD),
    ];
    of("fluid/liquid/brush", &actions.map(|(name, action)| (name, action as f32)));
    of("fluid/sparks/motion", &[("TOP_SPEED", sparks::TOP_SPEED), ("REACH", sparks::REACH)]);
    of("fluid/sparks/motion", &[("RESTITUTION", sparks::RESTITUTION)]);
}

#[test]
fn the_number_of_threads_changes_no_bit() {
    // Large enough that the particles and the grid are each cut into several pieces.
    for pairs in ["preset=fountain&particles=20000", "mode=sparks&particles=40000"] {
        let [alone, shared] = [1, 5].map(|threads| {
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
                let mut runner = start(Cpu, pairs);
                support::run(&mut runner, 20);
                save(&mut runner).sections
            })
        });
        assert!(alone == shared, "{pairs}");
    }
}

#[test]
fn a_worker_that_lags_changes_no_bit() {
    let [in_place, lagging] = [Solvers::InPlace, Solvers::Lagging].map(|solvers| {
        let settings = support::settings(&format!("scene=fluid&particles=1000&{SEALED}"));
        let mut runner = support::ready(Runner::start(&Host { solvers, ..support::host_on(Cpu) }, &settings));
        support::run(&mut runner, 20);
        // The copy that this undo needs is still on its way.
        runner.step();
        meddle(&mut runner, &["drain"]);
        runner.step();
        release(&mut runner, 0);
        liquid(&mut runner).undo();
        set(&mut runner, "height=0.9");
        // Measuring would note the present front, and comes later with a lag.
        (0..20).for_each(|_| runner.step());
        save(&mut runner).sections
    });
    for (own, other) in in_place.iter().zip(&lagging) {
        assert!(own == other, "{}", own.0.escape_ascii());
    }
}

#[test]
fn a_run_on_the_cpu_resumes_bit_for_bit() {
    for pairs in ["preset=fountain", "preset=dam-break", SEALED, "mode=sparks"] {
        let [mut unbroken, mut resumed] = [(); 2].map(|()| start(Cpu, &format!("particles=1200&{pairs}")));
        for leg in [0, 13, 1, 23, 17] {
            resumed = resume(Cpu, &save(&mut resumed));
            [&mut unbroken, &mut resumed].into_iter().for_each(|runner| support::run(runner, leg));
        }
        assert!(save(&mut resumed) == save(&mut unbroken), "{pairs}");
        assert_eq!(resumed.readouts(), unbroken.readouts(), "{pairs}");
    }
}

#[test]
fn wild_numbers_in_a_file_do_not_stop_the_cpu() {
    let mut saved = save(&mut start(Cpu, "preset=fountain&particles=600"));
    let mut particles: Vec<LiquidParticle> = saved.array(sections::PARTICLES).unwrap();
    for (pair, wild) in particles.chunks_mut(2).zip([f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1e30, -7.0])
    {
        (pair[0].position, pair[1].velocity) = (Vec2::splat(wild), Vec2::splat(wild));
    }
    let (_, bytes) = saved.sections.iter_mut().find(|(tag, _)| *tag == sections::PARTICLES).unwrap();
    *bytes = bytemuck::cast_slice(&particles).to_vec();
    let mut runner = resume(Cpu, &saved);
    support::run(&mut runner, 12);
    check("particles", readout(&runner, "particles"), 500.0..);
}
