//! Times the standard disc on the user's own device.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use freefall::gpu::Gpu;
use freefall::host::Host;
use freefall::runner::Runner;
use freefall_model::scenes::galaxy::{INFO, params};
use freefall_model::settings::Settings;
use freefall_model::settings::number::{grouped, rounded};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::web::dom::now;
use crate::web::kit::CopyButton;
use crate::web::kit::parts::{button, group, live, nothing, paragraph};
use crate::web::scenes::code_of;
use crate::web::stage::Stage;

const COUNTS: [u32; 5] = [4096, 25_000, 1 << 18, 1 << 20, 1 << 22];
/// A batch of steps grows until it takes this long. Seconds.
const LONG_ENOUGH: f64 = 0.8;
const WARM_UP_STEPS: u64 = 8;
/// No count is tried whose step should take longer. Seconds.
const LONGEST_STEP: f64 = 0.25;

async fn finish(gpu: &Gpu) {
    let is_done = Arc::new(AtomicBool::new(false));
    let flag = is_done.clone();
    gpu.queue.on_submitted_work_done(move || flag.store(true, Ordering::Relaxed));
    while !is_done.load(Ordering::Relaxed) {
        TimeoutFuture::new(1).await;
    }
}

/// Seconds for a step, by the wall clock. Pages have no GPU timer that is fine enough.
async fn time_step(host: &Host, settings: &Settings) -> Option<f64> {
    let code = code_of(INFO.key, host.processor())?.scene;
    let mut runner = Runner::start_with(&code.create, code.features, host, settings).ok()?;
    // A fallback is not what the table says it times.
    runner.fitted().filter(|fitted| fitted.settings.get(params::SOLVER) == settings.get(params::SOLVER))?;
    while (0..8).all(|_| runner.scene.prepare().is_some()) {
        TimeoutFuture::new(0).await;
    }
    Some(match &host.gpu {
        Some(gpu) => time_batches(gpu, &mut runner).await,
        None => time_stream(&mut runner).await,
    })
}

/// The CPU engine makes room for a step as it finishes one, so this keeps it busy and counts them.
async fn time_stream(runner: &mut Runner) -> f64 {
    let mut start = None;
    loop {
        runner.scene.poll();
        let room = runner.scene.room();
        (0..room).for_each(|_| runner.step());
        if room > 0 && runner.steps() > WARM_UP_STEPS {
            let (began, steps) = *start.get_or_insert((now(), runner.steps()));
            if now() - began > LONG_ENOUGH {
                return (now() - began) / (runner.steps() - steps) as f64;
            }
        }
        TimeoutFuture::new(1).await;
    }
}

async fn time_batches(gpu: &Gpu, runner: &mut Runner) -> f64 {
    finish(gpu).await;
    let mut steps = 2;
    loop {
        let began = now();
        for step in 1..=steps {
            runner.step();
            if step % 64 == 0 {
                TimeoutFuture::new(0).await;
            }
        }
        finish(gpu).await;
        if now() - began > LONG_ENOUGH {
            return (now() - began) / f64::from(steps);
        }
        steps *= 2;
    }
}

async fn run(stage: Stage, report: RwSignal<String>) -> Option<()> {
    let host = stage.host.get_value()?;
    let agent = window().navigator().user_agent().unwrap_or_default();
    report.try_update(|report| {
        *report = format!(
            "Freefall, standard disc, ms a step\n{} {agent}",
            host.gpu.as_ref().map_or("CPU", |gpu| &gpu.info.name)
        )
    })?;
    let mut settings = Settings::new(&INFO, INFO.presets.iter().find(|preset| preset.key == "standard-disc"));
    let (most, mut seconds_per_body) = ((INFO.count.as_ref()?.most)(&settings, &host.fitness), 0.0);
    for count in COUNTS.into_iter().filter(|count| *count <= most.max(COUNTS[0])) {
        if seconds_per_body * f64::from(count) > LONGEST_STEP {
            break;
        }
        settings.set(params::BODIES, count.min(most));
        let Some(seconds) = time_step(&host, &settings).await else {
            return report.try_update(|report| *report += "\nThis device cannot run the gravity tree.");
        };
        seconds_per_body = seconds / f64::from(count);
        report.try_update(|report| {
            *report += &format!("\n{} bodies: {}", grouped(count.min(most).into()), rounded(1000.0 * seconds))
        })?;
    }
    Some(())
}

pub fn benchmark(stage: Stage) -> Vec<AnyView> {
    let (report, is_busy) = (RwSignal::new(String::new()), RwSignal::new(false));
    let start = move || {
        let was_paused = untrack(|| stage.is_paused());
        is_busy.set(true);
        stage.set_paused(true);
        spawn_local(async move {
            if run(stage, report).await.is_some() {
                stage.set_paused(was_paused);
            }
            is_busy.try_set(false);
        });
    };
    let controls = move || {
        if is_busy.get() {
            return paragraph("hint", "Measuring…");
        }
        let copy = if report.read().is_empty() {
            nothing()
        } else {
            view! { <CopyButton label="Copy the result" text=report /> }.into_any()
        };
        group("buttons", vec![button("", "Benchmark", start), copy])
    };
    vec![
        paragraph(
            "hint",
            "Pauses the scene, and times a step of the standard disc at each count that this device can carry.",
        ),
        live(move || paragraph("report", report.get())),
        live(controls),
    ]
}
