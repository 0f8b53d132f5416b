//! Attempts, retries, pauses, practice and records.

use freefall::scenes::dash::game::{CRASH_GUARD, Purpose, Record, State};

use super::*;

fn standing(runner: &mut Runner) -> (State, u64, u32) {
    let game = &dash(runner).game;
    (game.state, game.attempt, game.body.now.tick)
}

#[test]
fn one_tap_retries_but_not_the_one_meant_as_a_jump() {
    let mut runner = start_classic();
    play(&mut runner, "0,160", 156 + CRASH_GUARD);
    assert_eq!(standing(&mut runner), (State::Dead, 1, 156));
    play(&mut runner, "0", 1);
    assert_eq!(standing(&mut runner), (State::Playing, 2, 1));
    assert!(dash(&mut runner).game.body.now.rise > 0);
}

#[test]
fn r_and_a_replay_each_count_an_attempt() {
    let mut runner = start_classic();
    play(&mut runner, "0", 50);
    key(&mut runner, "KeyR");
    assert_eq!(standing(&mut runner), (State::Ready, 2, 0));
    play(&mut runner, CLASSIC_WIN, 3000);
    assert_eq!(standing(&mut runner), (State::Complete, 2, 2797));
    key(&mut runner, "ArrowUp");
    runner.step();
    assert_eq!(standing(&mut runner), (State::Playing, 3, 1));
}

#[test]
fn losing_focus_pauses_and_lets_go_and_the_resuming_tap_is_no_jump() {
    let mut runner = start_classic();
    runner.scene.input(&press(7, Vec2::ZERO));
    play(&mut runner, "", 40);
    runner.scene.input(&Input::Blur);
    play(&mut runner, "", 500);
    assert_eq!(standing(&mut runner), (State::Playing, 1, 40));
    play(&mut runner, "0", 50);
    runner.scene.input(&Input::Blur);
    play(&mut runner, "0", 10);
    assert_eq!(standing(&mut runner), (State::Playing, 1, 100));
    assert_eq!(dash(&mut runner).game.body.now.height, 0);
}

#[test]
fn the_best_run_is_kept_and_its_ghost_repeats_it() {
    let mut runner = start_classic();
    play(&mut runner, "0,142,243", 500);
    let best = dash(&mut runner).game.progress();
    play(&mut runner, "0", 150);
    let game = &dash(&mut runner).game;
    assert_eq!(game.ghost.as_ref().unwrap().0.now, run(&game.course, &presses("0,142"))[149].0);
    play(&mut runner, "", 100);
    let expected = Record { attempts: 2, best, practised: 0.0, ghost: presses("0,142,243") };
    assert_eq!(dash(&mut runner).game.record, expected);
}

#[test]
fn practice_returns_to_a_checkpoint_and_sets_no_best() {
    let mut runner = start_classic();
    dash(&mut runner).game.set_practice(true);
    play(&mut runner, "0,142,243,336,492,586,795,856", 1200);
    let Purpose::Practice(checkpoints) = &dash(&mut runner).game.purpose else { panic!("not practising") };
    let kept: Vec<_> = checkpoints.kept.iter().map(|player| player.tick).collect();
    assert!(kept.len() >= 2, "{kept:?}");
    play(&mut runner, "0", 1);
    assert_eq!(standing(&mut runner), (State::Playing, 2, kept[kept.len() - 1] + 1));

    key(&mut runner, "KeyX");
    key(&mut runner, "KeyR");
    assert_eq!(standing(&mut runner).2, kept[kept.len() - 2]);
    play(&mut runner, "0", 5);
    key(&mut runner, "KeyZ");
    key(&mut runner, "KeyR");
    assert_eq!(standing(&mut runner).2, kept[kept.len() - 2] + 5);
    let record = &dash(&mut runner).game.record;
    assert!(record.best == 0.0 && record.practised > 30.0);
}

#[test]
fn a_copy_of_the_classic_level_keeps_its_credit() {
    let copy = Level::new("Mine", 2, built_in("classic").level.objects().to_vec());
    let original = |level| dash(&mut support::start(&link_to(level))).built_in;
    assert_eq!([original(&copy), original(&level("spike 10"))], [Some(0), None]);
}

#[test]
fn a_record_of_version_1_reads_and_merges() {
    let text = "1;12;41.5;80;0,140,300-360";
    let mut record = Record::read(text).unwrap();
    assert_eq!(record, Record { attempts: 12, best: 41.5, practised: 80.0, ghost: presses("0,140,300-360") });
    assert_eq!(record.write(), text);
    record.merge(Record::read("1;3;50;0;0,7").unwrap());
    assert_eq!(record.write(), "1;12;50;80;0,7");
    for damaged in ["", "2;1;1;1;0", "1;1;101;0;0", "1;1;NaN;0;0", "1;1;5", "1;1;5;5;x"] {
        assert_eq!(Record::read(damaged), None, "{damaged}");
    }
}
