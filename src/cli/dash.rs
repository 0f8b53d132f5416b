//! The command line's side of Dash.

use std::rc::Rc;

use freefall::runner::Runner;
use freefall::scenes::dash::Dash;
use freefall_model::input::Input;
use freefall_model::scenes::dash::game::State;
use freefall_model::scenes::dash::level::Level;
use freefall_model::scenes::dash::presses::{Press, Presses};
use freefall_model::scenes::dash::rules::course::Course;
use freefall_model::scenes::dash::rules::in_units;
use freefall_model::scenes::dash::solver::{BUDGET, Solver, Verdict};
use freefall_model::scenes::dash::{INFO, params};
use glam::Vec2;
use serde_json::{Value as Json, json};

use super::plan::Source;

pub fn solve(source: &Source) -> Result<Json, String> {
    let plan = source.plan(&INFO, Default::default())?;
    let settings = &plan.settings;
    if settings.scene.key != INFO.key {
        return Err("scene: only Dash has levels to solve; try 'scene=dash&level=classic'".into());
    }
    plan.announce()?;
    let course = Rc::new(Course::new(Level::from_link(&settings.get(params::LEVEL))?));
    let verdict = Solver::solve(course.clone(), BUDGET);
    Ok(match verdict {
        Verdict::Winnable(solution) => json!({
            "beatable": true,
            "presses": solution.presses.0.iter().map(press_as_json).collect::<Json>(),
            "window": solution.window,
            "tightest": solution.tightest,
        }),
        Verdict::Impossible(furthest) | Verdict::OutOfBudget(furthest) => {
            let is_proven = matches!(verdict, Verdict::Impossible(_));
            json!({
                "beatable": is_proven.then_some(false),
                "out-of-budget": !is_proven,
                "presses": [],
                "progress": course.progress(furthest.x),
                "x": (f64::from(in_units(furthest.x)) * 100.0).round() / 100.0,
            })
        }
    })
}

fn press_as_json(press: &Press) -> Json {
    if press.down == press.up { press.down.into() } else { press.to_string().into() }
}

pub fn parse_presses(text: &str) -> Result<Presses, String> {
    Presses::parse(text).map_err(|cause| format!("--presses: {cause}"))
}

/// Plays `presses` for `steps` ticks, or until the run ends. Each press is a finger of its own.
pub fn play(runner: &mut Runner, Presses(presses): &Presses, steps: Option<u64>) {
    let mut inputs = Vec::new();
    for (pointer, press) in (0..).zip(presses) {
        inputs.push((press.down, Input::Press { pointer, at: Vec2::ZERO, secondary: false }));
        inputs.push((press.up, Input::Release { pointer }));
    }
    inputs.sort_by_key(|(tick, _)| *tick);
    let mut inputs = inputs.into_iter().peekable();

    let goes_on = |runner: &mut Runner| match (steps, runner.scene_as::<Dash>().map(|dash| dash.game.state)) {
        (Some(steps), _) => runner.steps() < steps,
        (None, Some(State::Ready)) => !presses.is_empty(),
        (None, state) => state == Some(State::Playing),
    };
    while goes_on(runner) {
        while let Some((_, input)) = inputs.next_if(|(tick, _)| u64::from(*tick) <= runner.steps()) {
            runner.scene.input(&input);
        }
        runner.step();
    }
}
