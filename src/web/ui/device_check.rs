//! "Check this device": runs every pipeline and known answer, and gives a report for a bug report.

use freefall::check;
use freefall::check::{Check, Outcome};
use freefall_model::scenes;
use freefall_model::settings::{SceneInfo, Settings};
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::web::host::Device;
use crate::web::kit::CopyButton;
use crate::web::kit::parts::{button, group, live, nothing, paragraph};
use crate::web::lazy::fetch_part;
use crate::web::scenes::fetch;
use crate::web::stage::Stage;
use crate::web::{host, shell};

type ChecksOf = fn(&SceneInfo) -> &'static [Check];

#[derive(Clone, PartialEq)]
enum Progress {
    NotStarted,
    /// With what is being checked.
    Running(&'static str),
    /// With the conclusion.
    Done(String),
}

#[derive(Clone, Copy)]
struct Report {
    progress: RwSignal<Progress>,
    lines: RwSignal<String>,
}

impl Report {
    /// Gives `None` once the sheet has closed.
    fn add(self, line: String) -> Option<()> {
        self.lines.try_update(|lines| *lines += &format!("{line}\n"))
    }
}

/// Returns the conclusion. It uses a device of its own, so that nothing it finds can disturb the scene.
async fn run(stage: Stage, report: Report) -> Option<String> {
    let opening = async {
        host::find_adapter().await?;
        Device::open().await
    };
    let device = match opening.await {
        Ok(device) => device,
        Err(outage) => return report.add(outage.detail).map(|()| format!("{}.", outage.title)),
    };
    let (host, limits) = (host::host(stage, Some(&device)), device.gpu.device.limits());
    report.add(format!(
        "Adapter: {} ({:?}), {:?} canvas, {} px textures, {} invocations, about {:.0e} flops",
        device.gpu.info.name,
        device.gpu.info.device_type,
        host.format,
        limits.max_texture_dimension_2d,
        limits.max_compute_invocations_per_workgroup,
        host.fitness.flops,
    ))?;
    let (mut checks, mut failures) = (0, Vec::new());
    let Ok(checks_of) = fetch_part!(extras: ChecksOf = freefall::scenes::checks_of) else {
        return Some("The checks could not be downloaded.".into());
    };
    for scene in scenes::ALL {
        let Ok(code) = fetch(scene.key, host.processor()).await else {
            return Some(format!("{} could not be downloaded, so the check is not complete.", scene.title));
        };
        for check in checks_of(scene) {
            let feature = check.feature;
            report.progress.try_update(|progress| *progress = Progress::Running(feature.name))?;
            let outcome = check::run(check, code.scene.features, &host, &Settings::default_for(scene)).await;
            let (fault, name) = (device.fault(), feature.name);
            match outcome {
                Outcome::Passed(figures) if fault.is_none() => {
                    report.add(format!("ok: {name}: {}", figures.join(", ")))?
                }
                Outcome::Failed(defect) if fault.is_none() => {
                    failures.push(name);
                    report.add(format!("FAILED: {name}: {}: {}", defect.pipeline, defect.cause))?;
                }
                _ => {
                    report.add(format!(
                        "FAILED: {name}: {}",
                        fault.map_or("no answer".into(), |fault| fault.detail)
                    ))?;
                    return Some(format!("The graphics device stopped while checking {name}."));
                }
            }
            checks += 1;
        }
    }
    Some(if failures.is_empty() {
        format!("All {checks} checks passed.")
    } else {
        format!("{} of {checks} checks failed: {}.", failures.len(), failures.join("; "))
    })
}

pub fn device_check(stage: Stage) -> AnyView {
    let report = Report { progress: RwSignal::new(Progress::NotStarted), lines: RwSignal::default() };
    let start = move || {
        report.progress.set(Progress::Running("the graphics device"));
        spawn_local(async move {
            if let Some(conclusion) = run(stage, report).await {
                report.progress.try_set(Progress::Done(conclusion));
            }
        });
    };
    let status = move || match report.progress.get() {
        Progress::NotStarted => String::new(),
        Progress::Running(name) => format!("Checking {name}…"),
        Progress::Done(conclusion) => conclusion,
    };
    let actions = move || match report.progress.get() {
        Progress::NotStarted => group(
            "stack",
            vec![
                paragraph(
                    "hint",
                    "Something looks wrong? This runs every calculation on a case whose answer is known.",
                ),
                group("buttons", vec![button("", "Check this device", start)]),
            ],
        ),
        Progress::Running(_) => nothing(),
        Progress::Done(conclusion) => {
            let text = format!("{}\n{}", shell::diagnostics(&conclusion), report.lines.get_untracked());
            view! {
                <div class="buttons"><CopyButton label="Copy the report" text=text.clone() /></div>
                <details><summary>"Report"</summary><pre tabindex="0">{text}</pre></details>
            }
            .into_any()
        }
    };
    view! { <div class="stack device-check"><p role="status">{status}</p>{live(actions)}</div> }.into_any()
}
