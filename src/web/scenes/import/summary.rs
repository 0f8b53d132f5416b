//! What was understood of a file, and the buttons that run it in the galaxy or in Orbits.

use std::rc::Rc;

use freefall_model::measure::{Dimension, YEAR};
use freefall_model::scenes::galaxy::files::{Loaded, Question, ReadProblem};
use freefall_model::scenes::galaxy::{INFO, params};
use freefall_model::scenes::{orbits, small_systems};
use freefall_model::settings::Settings;
use freefall_model::settings::number::{grouped, rounded, trimmed};
use leptos::prelude::*;

use crate::web::kit::parts::{button, facts, group, paragraph};
use crate::web::scenes::code_of;
use crate::web::stage::Stage;

pub fn failure(problem: ReadProblem) -> AnyView {
    let advice = match problem.asks {
        Some(Question::Columns { .. }) => "Name its columns above.",
        Some(Question::Units) => "Give its units above.",
        None => "The scene behind is unchanged.",
    };
    view! { <p class="error" role="alert">{format!("It cannot be run: {}. {advice}", problem.cause)}</p> }
        .into_any()
}

fn warning(text: String) -> AnyView {
    view! { <p class="error" role="status">{text}</p> }.into_any()
}

pub fn summary(stage: Stage, loaded: Rc<Loaded>) -> AnyView {
    let mut parts: Vec<_> =
        loaded.warnings.iter().map(|problem| warning(format!("Check {}.", problem.cause))).collect();
    parts.push(group("", loaded.understood.iter().map(|line| paragraph("", line)).collect()));
    let mut figures = vec![
        ("Bodies", grouped(loaded.bodies.len() as u64).into_any()),
        (
            "Total mass",
            format!("{} {}", rounded(loaded.total_mass()), loaded.units.pick("M☉", "")).into_any(),
        ),
    ];
    let is_in_orbits = stage.settings.read_untracked().scene.key == orbits::INFO.key;
    let in_orbits = small_systems::system_of(&loaded).map(|(system, units)| {
        move || {
            let is_its_own = |linked: &Settings| {
                linked.scene.key == orbits::INFO.key && orbits::params::units(linked) == units
            };
            let linked = stage.for_file.get_value().filter(is_its_own);
            let adjust = |fitted: Settings| match linked {
                Some(linked) => fitted.taking_from(&linked, |param| param.key != orbits::params::SYSTEM.name),
                None => fitted,
            };
            stage.resume(Rc::new(orbits::saved::start_of(system.clone(), units, adjust)));
            stage.dialog.set(None);
        }
    });
    match in_orbits {
        Ok(run) if is_in_orbits => parts.extend([facts(figures), button("primary", "Run", run)]),
        Err(cause) if is_in_orbits => {
            parts.extend([facts(figures), failure(cause.into())]);
            parts.extend(galaxy_settings(stage, &loaded).ok().map(|(settings, _)| {
                button("primary", "Run it in the galaxy", run_in_galaxy(stage, loaded, settings))
            }));
        }
        in_orbits => {
            let (settings, source) = match galaxy_settings(stage, &loaded) {
                Ok(found) => found,
                Err(cause) => return failure(cause.into()),
            };
            figures.extend(step_and_softening(&loaded, &settings));
            parts.push(facts(figures));
            parts.push(paragraph(
                "hint",
                format!("{source} Change them under Advanced. A link does not carry a loaded file."),
            ));
            parts.extend(loaded.doubt(&settings).map(|doubt| {
                paragraph(
                    "error",
                    format!(
                        "The galaxy cannot be trusted with these bodies, as {doubt}. Orbits is made for them."
                    ),
                )
            }));
            let [for_orbits, for_galaxy] =
                if loaded.are_points() && in_orbits.is_ok() { ["primary", ""] } else { ["", "primary"] };
            let offer = in_orbits.ok().map(|run| button(for_orbits, "Open in Orbits, which is exact", run));
            let run = button(for_galaxy, "Run", run_in_galaxy(stage, loaded, settings));
            parts.push(group("buttons tools-row", [run].into_iter().chain(offer).collect()));
        }
    }
    group("stack", parts)
}

/// With where they come from.
fn galaxy_settings(stage: Stage, loaded: &Loaded) -> Result<(Settings, &'static str), String> {
    let (fitted, count) = (loaded.settings(1.0), loaded.bodies.len() as u64);
    let is_its_own = |linked: &Settings| {
        linked.scene.key == INFO.key
            && [params::BODIES.name, params::UNITS.name]
                .iter()
                .all(|key| linked.value(key) == fitted.value(key))
    };
    let (settings, source) = match stage.for_file.get_value().filter(is_its_own) {
        Some(linked) => (linked, "The settings are those of the link that asked for this file."),
        None => (fitted, "The step and softening are fitted to the bodies, and there is no halo."),
    };
    let most = INFO.count.as_ref().map_or(0, |count| (count.most)(&settings, &stage.fitness.get_value()));
    if count > most.into() {
        return Err(format!(
            "it holds {} bodies, and this device can carry {}",
            grouped(count),
            grouped(most.into())
        ));
    }
    Ok((settings, source))
}

fn step_and_softening(loaded: &Loaded, settings: &Settings) -> [(&'static str, AnyView); 2] {
    let (softening, step) = (loaded.softening(settings), settings.get(params::DT));
    [
        ("Softening", loaded.units.pick(Dimension::Length.text(softening, 3), trimmed(softening)).into_any()),
        (
            "Time step",
            loaded.units.pick(Dimension::Time.text(step * 1e6 * YEAR, 3), trimmed(step)).into_any(),
        ),
    ]
}

fn run_in_galaxy(stage: Stage, loaded: Rc<Loaded>, settings: Settings) -> impl Fn() {
    move || {
        let loaded = loaded.clone();
        stage.origin.set_value(Default::default());
        stage.origin.write_value().own_scene = Some(Rc::new(move |host, settings| {
            let load = code_of(INFO.key, host.processor()).and_then(|code| code.scene.load);
            load.expect("the galaxy is about to run")(
                host,
                settings,
                loaded.clone().initial_conditions(settings),
            )
        }));
        stage.settings.set(stage.with_users_engine(settings.clone()));
        stage.restart();
        stage.dialog.set(None);
    }
}
