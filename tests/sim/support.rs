//! Starting scenes from links, and reporting figures beside their limits.

use std::fmt::Debug;
use std::ops::RangeBounds;
use std::process::{Command, Output};

use freefall::gpu::Gpu;
use freefall::host::Host;
use freefall::native;
use freefall::render::{Offscreen, PixelFrame};
use freefall::runner::Runner;
use freefall_model::engine::Processor;
use freefall_model::scenes;
use freefall_model::settings::common::EngineChoice;
use freefall_model::settings::{Settings, common, link};
use glam::UVec2;
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

pub const PICTURE: UVec2 = UVec2::new(480, 300);

thread_local! {
    static GPU: Gpu = native::open_gpu(false).expect("the tests need a GPU adapter; a software one will do");
}

/// Makes the tests `gpu::name` and `cpu::name` from each `fn name(on: Processor)`.
macro_rules! on_both_engines {
    ($($(#[$meta:meta])* $name:ident),* $(,)?) => {
        mod gpu {
            $(#[test] $(#[$meta])* fn $name() { super::$name(freefall_model::engine::Processor::Gpu) })*
        }
        mod cpu {
            $(#[test] $(#[$meta])* fn $name() { super::$name(freefall_model::engine::Processor::Cpu) })*
        }
    };
}
pub(crate) use on_both_engines;

pub fn gpu() -> Gpu {
    GPU.with(Gpu::clone)
}

pub fn seeded(seed: u64) -> Pcg64Mcg {
    Pcg64Mcg::seed_from_u64(seed)
}

pub fn settings(text: &str) -> Settings {
    let reading = link::read(text, scenes::ALL);
    assert!(reading.problems.is_empty(), "{:?}", reading.problems);
    reading.settings
}

/// The GPU, unless the link asks for the CPU. A test never falls back.
pub fn host_for(settings: &Settings) -> Host {
    let is_on_gpu = settings.scene.has_engines() && settings.get(common::ENGINE) != EngineChoice::Cpu;
    host_on(if is_on_gpu { Processor::Gpu } else { Processor::Cpu })
}

pub fn host_on(processor: Processor) -> Host {
    native::repeatable_host((processor == Processor::Gpu).then(gpu))
}

pub fn start_on(processor: Processor, text: &str) -> Runner {
    ready(Runner::start(&host_on(processor), &settings(text)))
}

/// The scene of a link, ready for its first step.
pub fn start(text: &str) -> Runner {
    start_on(host_for(&settings(text)).processor(), text)
}

pub fn ready(mut runner: Runner) -> Runner {
    runner.scene.resize(&Offscreen::viewport(PICTURE));
    native::prepare(&mut runner, |_| {});
    runner
}

pub fn gpu_of(runner: &Runner) -> Option<Gpu> {
    let processor = runner.processor().unwrap_or_else(|| host_for(runner.settings()).processor());
    host_on(processor).gpu
}

/// Takes `steps` steps and brings the readouts up to date.
pub fn run(runner: &mut Runner, steps: u32) {
    let gpu = gpu_of(runner);
    for step in 1..=steps {
        runner.step();
        if step % 16 == 0 {
            if let Some(gpu) = &gpu {
                gpu.wait();
            }
            runner.scene.poll();
        }
    }
    native::settle(runner, gpu.as_ref());
}

pub fn readout(runner: &Runner, key: &str) -> f64 {
    let found = runner.readouts().into_iter().find(|(name, _)| *name == key);
    found.and_then(|(_, readout)| readout.number()).unwrap_or_else(|| panic!("no numeric readout {key}"))
}

pub fn picture(runner: &mut Runner) -> Vec<[u8; 4]> {
    if runner.processor() == Some(Processor::Cpu) {
        return software_picture(runner, true);
    }
    let canvas = Offscreen::new(&gpu(), PICTURE);
    runner.scene.draw(&canvas.frame());
    canvas.pixels()
}

/// With `effects` it is a file's, and without them a page's next frame.
pub fn software_picture(runner: &mut Runner, effects: bool) -> Vec<[u8; 4]> {
    let mut pixels = vec![[0; 4]; PICTURE.element_product() as usize];
    let (blend, elapsed) = (if effects { 1.0 } else { 0.5 }, 1.0 / 60.0);
    runner.scene.draw_pixels(&mut PixelFrame { size: PICTURE, pixels: &mut pixels, effects, blend, elapsed });
    pixels
}

/// The value of a scalar constant in a shader, which is named by its path under shaders/.
pub fn wgsl_constant(shader: &str, name: &str) -> f64 {
    let (mut parts, mut source) = (vec![shader.to_string()], String::new());
    let mut read = 0;
    while let Some(part) = parts.get(read) {
        for line in std::fs::read_to_string(format!("shaders/{part}.wgsl")).unwrap().lines() {
            match line.strip_prefix("#import ") {
                Some(import) if !parts.iter().any(|part| part == import) => parts.push(import.into()),
                _ if line.starts_with('#') => {}
                _ => source += &format!("{line}\n"),
            }
        }
        read += 1;
    }
    // naga keeps no constant of an abstract type, so this one stands for it.
    let module = naga::front::wgsl::parse_str(&format!("{source}const ASKED: f32 = f32({name});")).unwrap();
    let (_, asked) =
        module.constants.iter().find(|(_, found)| found.name.as_deref() == Some("ASKED")).unwrap();
    let mut expression = &module.global_expressions[asked.init];
    while let naga::Expression::Constant(other) = expression {
        expression = &module.global_expressions[module.constants[*other].init];
    }
    let naga::Expression::Literal(naga::Literal::F32(value)) = *expression else {
        panic!("{name} is no scalar")
    };
    value.into()
}

/// Fails unless each of a shader's constants has the value that Rust gives it.
#[track_caller]
pub fn check_constants(shader: &str, constants: &[(&str, f64)]) {
    for &(name, value) in constants {
        assert_eq!(wgsl_constant(shader, name) as f32, value as f32, "{name} in {shader}");
    }
}

/// The real binary. Unless its link names an engine, it is held to the GPU.
pub fn command(arguments: &[&str]) -> Command {
    let mut arguments: Vec<_> = arguments.iter().map(ToString::to_string).collect();
    let has_pairs = |link: &&mut String| link.is_empty() || link.contains('=');
    if let Some(link) = arguments.get_mut(1).filter(has_pairs).filter(|link| !link.contains("engine=")) {
        *link += "&engine=gpu";
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_freefall"));
    command.args(arguments);
    command
}

pub fn freefall(arguments: &[&str]) -> Output {
    command(arguments).output().unwrap()
}

/// Prints a figure beside its limits, and fails if it lies outside them.
#[track_caller]
pub fn check(what: &str, figure: f64, limits: impl RangeBounds<f64> + Debug) {
    println!("{what}: {figure:.4e} (limits {limits:?})");
    assert!(limits.contains(&figure), "{what}: {figure:e} is outside {limits:?}");
}
