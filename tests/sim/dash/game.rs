//! Attempts, retries, pauses, practice and records.

use freefall_model::scenes::dash::game::{CRASH_GUARD, Purpose, Record, State};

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

#[test]
fn p_pauses_and_carries_on() {
    let mut runner = start_classic();
    play(&mut runner, "0", 80);
    for (code, tick) in [("KeyP", 80), ("KeyP", 90), ("Escape", 90), ("Escape", 100)] {
        key(&mut runner, code);
        play(&mut runner, "", 10);
        assert_eq!(standing(&mut runner), (State::Playing, 1, tick));
    }
}

#[test]
fn the_record_counts_the_attempts_that_the_screen_shows() {
    let mut runner = start_classic();
    let agree = |runner: &mut Runner, attempts| {
        let game = &dash(runner).game;
        assert_eq!([game.attempt, game.record.attempts], [attempts; 2]);
    };
    play(&mut runner, "0", 50);
    key(&mut runner, "KeyR");
    agree(&mut runner, 2);
    key(&mut runner, "KeyR");
    play(&mut runner, "0", 200);
    agree(&mut runner, 3);
    key(&mut runner, "KeyP");
    agree(&mut runner, 4);
    play(&mut runner, "0,200", 210);
    agree(&mut runner, 5);
    dash(&mut runner).game.set_practice(true);
    agree(&mut runner, 6);
}

#[test]
fn a_run_that_was_ever_slowed_counts_as_practice() {
    let scores = |runner: &mut Runner| {
        let record = &dash(runner).game.record;
        (record.best, record.practised)
    };
    let mut runner = support::start("scene=dash&speed=0.25");
    play(&mut runner, CLASSIC_WIN, 2790);
    runner.configure(&support::settings("scene=dash"));
    play(&mut runner, "", 100);
    assert_eq!(scores(&mut runner), (0.0, 100.0));
    play(&mut runner, CLASSIC_WIN, 2800);
    assert_eq!(scores(&mut runner), (100.0, 100.0));

    runner.configure(&support::settings("scene=dash&speed=0.5&level=redshift"));
    play(&mut runner, "0", 500);
    assert!(matches!(scores(&mut runner), (0.0, practised) if practised > 0.0));
}

#[test]
fn two_tabs_add_up_their_attempts_even_after_a_failed_save() {
    let (mut tabs, mut stored) = ([start_classic(), start_classic()], Record::default());
    let turns = [(0, "0,142", true), (1, "0", true), (1, "0", false), (0, "0", true), (1, "0", true)];
    for (tab, taps, has_room) in turns {
        play(&mut tabs[tab], taps, 400);
        let is_stored = dash(&mut tabs[tab]).game.sync_record(stored.clone(), |record| {
            if has_room {
                stored = record.clone();
            }
            has_room
        });
        assert_eq!(is_stored, has_room);
    }
    assert_eq!((stored.attempts, stored.ghost), (5, presses("0,142")));
}
