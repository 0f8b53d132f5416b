//! The solver's verdicts, checked by playing them and by brute force.

use std::collections::BTreeSet;

use freefall_model::scenes::dash::level::built_in::ALL;
use freefall_model::scenes::dash::presses::Press;
use freefall_model::scenes::dash::rules::{Button, in_units};
use freefall_model::scenes::dash::solver::{BUDGET, Solution, Solver, Verdict};

use super::*;
use crate::support::seeded;

fn solution(course: &Rc<Course>) -> Solution {
    match Solver::solve(course.clone(), BUDGET) {
        Verdict::Winnable(solution) => solution,
        other => panic!("{}: {other:?}", course.level.title()),
    }
}

/// Whether the plan wins however its presses and releases fall in windows of `window` ticks: all
/// early, all late, at either end at random, and anywhere at random.
fn survives_windows(course: &Course, plan: &Presses, window: u32) -> bool {
    let (early, late, mut random) = (-((window as i32 - 1) / 2), window as i32 / 2, seeded(5));
    (0..600).all(|trial| {
        let mut shifted = |tick: u32| {
            tick.saturating_add_signed(match trial {
                0 => early,
                1 => late,
                2..300 => [early, late][random.random_range(0..2)],
                _ => random.random_range(early..=late),
            })
        };
        let mut played = plan.clone();
        for press in &mut played.0[1..] {
            let down = shifted(press.down);
            *press = Press { down, up: if press.up == press.down { down } else { shifted(press.up) } };
        }
        wins(course, &played)
    })
}

#[test]
fn every_built_in_level_is_won_with_windows_of_8_ticks_and_they_get_harder() {
    let windows = ALL.each_ref().map(|level| {
        let course = built_in(level.key);
        let Solution { presses, window, .. } = solution(&course);
        println!("{}: {} presses, each with a window of {window} ticks", level.key, presses.0.len());
        assert!(window >= 8 && survives_windows(&course, &presses, window), "{}", level.key);
        window
    });
    assert!(windows[0] >= 11, "the classic level is known to allow 11");
    assert!(windows[1..].is_sorted_by(|easier, harder| easier > harder), "{windows:?}");
}

#[test]
fn control_a_plan_fails_in_too_wide_a_window() {
    assert!(!survives_windows(&built_in("classic"), &presses(CLASSIC_WIN), 16));
}

#[test]
fn the_tightest_jump_is_the_one_marked() {
    let course = course("spike 10; spike 20; spike 20.8; spike 30");
    let solution = solution(&course);
    assert_eq!(solution.tightest, Some(solution.presses.0[2].down));
    let clears_the_pair = |tick: &u32| wins(&course, &presses(&format!("0,135,{tick},600")));
    assert_eq!(solution.window as usize, (250..500).filter(clears_the_pair).count());
}

#[test]
fn an_impossible_level_is_refused_at_its_obstacle() {
    let wall: String = (0..6).map(|row| format!("block 30 {};", 1.15 * f64::from(row))).collect();
    for objects in ["spike 10; spike 30; spike 30.8; spike 31.6", &wall, &format!("fly 8; {wall}")] {
        let Verdict::Impossible(furthest) = Solver::solve(course(objects), BUDGET) else {
            panic!("{objects}")
        };
        assert!((29.7..32.7).contains(&in_units(furthest.x)), "{objects}: {furthest:?}");
    }
}

#[test]
fn running_out_of_budget_is_no_verdict() {
    assert!(matches!(Solver::solve(built_in("classic"), 10_000), Verdict::OutOfBudget(_)));
}

#[test]
fn slices_are_short_and_change_nothing() {
    let mut solver = Solver::new(built_in("classic"), BUDGET);
    let verdict = loop {
        let before = solver.spent();
        if let Some(verdict) = solver.work(10_000) {
            break verdict.clone();
        }
        assert!(solver.spent() - before < 100_000);
    };
    assert_eq!(verdict, Solver::solve(built_in("classic"), BUDGET));
}

/// Tries every state of the button on every tick.
fn can_be_won(course: &Course) -> bool {
    let mut players = BTreeSet::from([Player::start(course)]);
    let mut buttons = &[Button::TAP][..];
    while !players.is_empty() {
        for before in std::mem::take(&mut players) {
            for button in buttons {
                let mut player = before;
                let tick = player.step(course, *button);
                if tick.finished {
                    return true;
                }
                players.extend((!tick.crashed).then_some(player));
            }
        }
        buttons = &[Button::UP, Button::TAP];
    }
    false
}

#[test]
fn verdicts_on_random_levels_agree_with_brute_force() {
    let kinds =
        [Kind::Spike, Kind::Spike, Kind::Spike, Kind::Block, Kind::Block, Kind::Pad, Kind::Orb, Kind::Slow];
    let mut random = seeded(8);
    let mut winnable = 0;
    for _ in 0..60 {
        let object = |_| Object {
            x: random.random_range(150..280),
            y: [0, 0, 23][random.random_range(0..3)],
            kind: kinds[random.random_range(0..kinds.len())],
        };
        let course = Rc::new(Course::new(Level::new("", 0, (0..7).map(object).collect())));
        match Solver::solve(course.clone(), 1_000_000) {
            Verdict::Winnable(solution) => {
                assert!(survives_windows(&course, &solution.presses, solution.window), "{:?}", course.level);
                winnable += 1;
            }
            verdict => assert!(
                matches!(verdict, Verdict::Impossible(_)) && !can_be_won(&course),
                "{:?}",
                course.level
            ),
        }
    }
    assert!((10..=50).contains(&winnable), "{winnable} of 60 is too one-sided a sample");
}
