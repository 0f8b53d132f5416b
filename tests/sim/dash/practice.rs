//! Checkpoints and trial runs leave time to react, by a search that shares nothing with the solver.

use std::collections::BTreeSet;

use freefall_model::scenes::dash::game::{Checkpoints, Game, Purpose, State};
use freefall_model::scenes::dash::level::built_in::ALL;
use freefall_model::scenes::dash::rules::{Button, START, UNIT, in_units};
use freefall_model::scenes::dash::solver::{BUDGET, Solver, Verdict};

use super::*;

/// 0.4 s.
const REACTION: u32 = 48;

/// Whether someone who presses nothing at first can still live for 1.5 s more.
fn leaves_time(course: &Course, from: Player) -> bool {
    let (mut open, mut seen) = (vec![from], BTreeSet::new());
    while let Some(before) = open.pop() {
        let choices = if before.tick < from.tick + REACTION { 1 } else { 2 };
        for button in &[Button::UP, Button::TAP][..choices] {
            let mut player = before;
            let tick = player.step(course, *button);
            if tick.finished || (!tick.crashed && player.tick == from.tick + REACTION + 180) {
                return true;
            }
            open.extend((!tick.crashed && seen.insert(player)).then_some(player));
        }
    }
    false
}

fn checkpoints(course: &Rc<Course>, presses: &Presses) -> Vec<Player> {
    let mut game = Game::new(course.clone(), Purpose::Practice(Checkpoints::default()));
    while matches!(game.state, State::Ready | State::Playing) {
        game.step(presses.button(game.body.now.tick));
    }
    let Purpose::Practice(checkpoints) = game.purpose else { panic!("not practising") };
    checkpoints.kept
}

#[test]
fn a_checkpoint_before_a_crash_leaves_time_to_react() {
    let course = built_in("classic");
    let kept = checkpoints(&course, &presses("0,142,243,336,492,586,795,856"));
    assert!(!kept.is_empty());
    for player in kept {
        assert!(leaves_time(&course, player), "at {:.0}%", course.progress(player.x));
    }
}

#[test]
fn every_built_in_level_gets_checkpoints_that_leave_time_to_react() {
    for level in &ALL {
        let course = built_in(level.key);
        let Verdict::Winnable(solution) = Solver::solve(course.clone(), BUDGET) else {
            panic!("{}", level.key)
        };
        let kept = checkpoints(&course, &solution.presses);
        let places: Vec<_> = kept.iter().map(|player| course.progress(player.x) as u32).collect();
        println!("{}: checkpoints at {places:?}%", level.key);
        assert!(kept.iter().all(|player| leaves_time(&course, *player)), "{}", level.key);
        let stops = [&[0], &places[..], &[100]].concat();
        assert!(stops.windows(2).all(|pair| pair[1] - pair[0] <= 25), "{}: {places:?}", level.key);
    }
}

#[test]
fn a_trial_run_leaves_time_to_react_wherever_it_starts() {
    let course = built_in("classic");
    for x in (START + UNIT..course.finish).step_by(UNIT as usize) {
        let player = Checkpoints::place_before(&course, x);
        assert!(player.x <= x && leaves_time(&course, player), "from {}", in_units(x));
    }
}

#[test]
fn a_trial_run_can_start_before_what_cannot_be_passed() {
    let course = course("spike 30; spike 30.8; spike 31.6; spike 32.4");
    let player = Checkpoints::place_before(&course, 29 * UNIT);
    assert!((15.0..28.0).contains(&in_units(player.x)), "{player:?}");
}
