//! `freefall bench`: the time of a step, sustained at the pace of the page.

mod stretch;

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use freefall::gpu::Gpu;
use freefall::native;
use freefall::native::Delay;
use freefall::runner::Runner;
use freefall::scenes::galaxy::Galaxy;
use freefall_model::scenes::galaxy;
use freefall_model::scenes::galaxy::accuracy::Accuracy;
use freefall_model::settings::common;
use freefall_model::settings::common::EngineChoice;
use serde_json::{Value as Json, json};

use self::stretch::Stretches;
use super::picture::Canvas;
use super::plan::{Plan, Start};
use super::session::Session;
use super::until::steps_until;
use super::{Failure, engine, parse_count, picture, progress_bar};
use freefall_model::scenes::galaxy::files::Snapshot;

/// Lets the clocks rise and the first tree shapes arrive.
const WARM_UP_STEPS: u32 = 20;
const MOST_UNPACED_STEPS: u32 = 300;
const BATCH: u32 = 16;
const CLOCK_RISE: Duration = Duration::from_secs(1);
const FRAMES: u32 = 20;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    start: Start,
    /// How many steps to time
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = parse_count::<1>)]
    steps: u32,
    /// Run to this time first, untimed: in the scene's unit, or as in 300Myr or 2.5s
    #[arg(long, value_name = "T")]
    from: Option<String>,
    /// Time the steps up to this time, instead of a number of them
    #[arg(long, value_name = "T", conflicts_with = "steps")]
    until: Option<String>,
    /// Hold back each of the tree builder's answers for this long
    #[arg(long, value_name = "MS", default_value_t = 0, value_parser = parse_count::<0>)]
    tree_delay_ms: u32,
    /// Draw a frame after each step, as the page does. Its time is not counted
    #[arg(long)]
    draw: bool,
    /// Also check the galaxy's forces against an exact sum, before the timed steps, in the slowest of them and after them
    #[arg(long)]
    accuracy: bool,
}

impl Options {
    /// Those before the warm-up, and those after it.
    fn count_steps(&self, plan: &Plan) -> Result<(u32, u32), String> {
        let now = plan.checkpoint.as_ref().map_or(0.0, |checkpoint| checkpoint.time);
        let steps_to = |flag, text: &Option<String>| {
            text.as_ref().map(|text| steps_until(flag, text, &plan.settings, now)).transpose()
        };
        let untimed = steps_to("--from", &self.from)?.unwrap_or(0).saturating_sub(WARM_UP_STEPS);
        match steps_to("--until", &self.until)? {
            None => Ok((untimed, self.steps)),
            Some(end) if end > untimed + WARM_UP_STEPS => Ok((untimed, end - untimed - WARM_UP_STEPS)),
            Some(_) => {
                Err(format!("--until: it must lie past --from, and past the first {WARM_UP_STEPS} steps"))
            }
        }
    }
}

pub fn bench(options: &Options) -> Result<Json, Failure> {
    let mut plan = options.start.plan()?;
    let settings = plan.settings.clone();
    if !settings.scene.has_engines() {
        return Err(
            format!("scene: {} has no engine, so there is nothing to time", settings.scene.key).into()
        );
    }
    for (flag, is_given) in [("--accuracy", options.accuracy), ("--tree-delay-ms", options.tree_delay_ms > 0)]
    {
        if is_given && settings.scene.key != galaxy::INFO.key {
            plan.warnings.push(format!("{flag}: it has no effect on scene={}", settings.scene.key));
        }
    }
    if options.tree_delay_ms > 0 && settings.get(common::ENGINE) == EngineChoice::Cpu {
        plan.warnings.push("--tree-delay-ms: it has no effect on engine=cpu".into());
    }
    let (untimed_steps, timed_steps) = options.count_steps(&plan)?;
    plan.announce()?;
    let choice = match settings.get(common::ENGINE) {
        // Only the GPU has a tree builder to hold back.
        EngineChoice::Auto if options.tree_delay_ms > 0 && settings.scene.key == galaxy::INFO.key => {
            EngineChoice::Gpu
        }
        choice => choice,
    };
    let gpu = engine::open(&plan.settings, choice, true)?;
    let gpu = gpu.as_ref();
    let gpu_bytes = || gpu.map_or(0, Gpu::allocated_bytes);
    let host = native::host(gpu.cloned(), Delay::Time(Duration::from_millis(options.tree_delay_ms.into())));
    let size = options.start.size.unwrap_or(picture::DEFAULT_SIZE);
    let (session, mut runner) = Session::start(&host, plan, size)?;

    skip(gpu, &mut runner, untimed_steps);
    let snapshot = |runner: &mut Runner| {
        let snapshot = runner.scene_as::<Galaxy>().filter(|_| options.accuracy)?.snapshot();
        // Its measurement belongs to no step.
        timed(gpu, || {});
        Some(snapshot)
    };
    let accuracy = |runner: &mut Runner| snapshot(runner).as_ref().map(Accuracy::of);
    let (accuracy_at_start, simulation_bytes) = (accuracy(&mut runner), gpu_bytes());

    let mut canvas = Canvas::new(gpu, &settings, size);
    let period = Duration::from_secs_f64(
        1.0 / (settings.scene.steps_per_second * settings.get(common::SPEED).max(1.0)),
    );
    let bar = progress_bar("timing", u64::from(WARM_UP_STEPS) + u64::from(timed_steps));
    let mut paced_step = |runner: &mut Runner| {
        let due = Instant::now() + period;
        runner.scene.poll();
        let stages = timed(gpu, || runner.step());
        if options.draw {
            timed(gpu, || canvas.draw(runner));
        }
        bar.inc(1);
        std::thread::sleep(due.saturating_duration_since(Instant::now()));
        stages
    };
    mean_times(WARM_UP_STEPS, || paced_step(&mut runner));
    let (mut stretches, mut worst_at) = (Stretches::default(), 0.0);
    let mut worst_state: Option<(u64, Snapshot)> = None;
    let stages = mean_times(timed_steps, || {
        let stages = paced_step(&mut runner);
        if stretches.add(stages.iter().map(|(_, milliseconds)| milliseconds).sum()) {
            worst_at = runner.scene.time();
            // One from within that stretch will do.
            if worst_state.as_ref().is_none_or(|(steps, _)| runner.steps() >= steps + stretch::LENGTH as u64)
            {
                worst_state = snapshot(&mut runner).map(|state| (runner.steps(), state));
            }
        }
        stages
    });
    bar.finish_and_clear();
    native::settle(&mut runner, gpu);
    session.review(&mut runner)?;
    let (readouts, accuracy_at_end) = (runner.readouts(), accuracy(&mut runner));
    let unpaced_step_ms = unpaced_step_ms(gpu, &mut runner, timed_steps.min(MOST_UNPACED_STEPS));

    let mut draw = || timed(gpu, || canvas.draw(&mut runner));
    draw();
    let draw_stages = mean_times(FRAMES, draw);

    let mut report = json!({
        "adapter": gpu.map_or_else(|| format!("CPU, {} threads", rayon::current_num_threads()), |gpu| gpu.info.name.clone()),
        "step_ms": stages.values().sum::<f64>(),
        "worst_step_ms": stretches.worst_ms,
        "worst_at": worst_at,
        "stages_ms": stages,
        "unpaced_step_ms": unpaced_step_ms,
        "draw_ms": draw_stages.values().sum::<f64>(),
        "draw_stages_ms": draw_stages,
        "gpu_bytes": simulation_bytes,
        "picture_bytes": gpu_bytes().saturating_sub(simulation_bytes),
    });
    if let (Some(start), Some((_, worst)), Some(end)) = (accuracy_at_start, worst_state, accuracy_at_end) {
        report["force_error"] = json!({ "start": start, "worst": Accuracy::of(&worst), "end": end });
    }
    for (key, readout) in readouts {
        report[key] = json!(readout);
    }
    Ok(report)
}

fn skip(gpu: Option<&Gpu>, runner: &mut Runner, steps: u32) {
    let bar = progress_bar("stepping", steps.into());
    for _ in 0..steps {
        runner.scene.poll();
        timed(gpu, || runner.step());
        bar.inc(1);
    }
    bar.finish_and_clear();
}

/// A card that is mostly idle lowers its clock, so the same step is quicker when steps run back to back.
fn unpaced_step_ms(gpu: Option<&Gpu>, runner: &mut Runner, steps: u32) -> f64 {
    let size = steps.min(BATCH);
    let mut batch = || timed(gpu, || (0..size).for_each(|_| runner.step()));
    let began = Instant::now();
    while began.elapsed() < CLOCK_RISE {
        batch();
    }
    mean_times(steps / size, batch).values().sum::<f64>() / f64::from(size)
}

type Stages = Vec<(&'static str, f64)>;

/// Waits for `work`, and returns the milliseconds of each of its stages. On the CPU it is all one stage.
fn timed(gpu: Option<&Gpu>, work: impl FnOnce()) -> Stages {
    let began = Instant::now();
    work();
    let Some(gpu) = gpu else { return vec![("cpu", 1000.0 * began.elapsed().as_secs_f64())] };
    gpu.timer.as_ref().expect("the GPU was opened with a timer").collect(gpu)
}

fn mean_times(repeats: u32, mut work: impl FnMut() -> Stages) -> BTreeMap<&'static str, f64> {
    let mut means = BTreeMap::new();
    for (stage, milliseconds) in (0..repeats).flat_map(|_| work()) {
        *means.entry(stage).or_default() += milliseconds / f64::from(repeats);
    }
    means
}
