//! The editor, driven by touches.

use freefall_model::scenes::dash::editor::{Editor, Tool};
use freefall_model::scenes::dash::game::State;
use freefall_model::scenes::dash::level::MOST_OBJECTS;
use freefall_model::scenes::dash::rules::in_units;
use glam::vec2;

use super::*;
use crate::support::seeded;

fn editing(level: Level) -> Runner {
    let mut runner = start_classic();
    dash(&mut runner).edit(level);
    runner
}

fn editor(runner: &mut Runner) -> &mut Editor {
    dash(runner).editing().unwrap()
}

/// One finger's path, through points of the world as it lay when the finger came down.
fn touch(runner: &mut Runner, tool: Tool, path: &[Vec2]) {
    editor(runner).tool = tool;
    let camera = dash(runner).camera();
    runner.scene.input(&press(1, camera.to_screen(path[0])));
    for point in &path[1..] {
        runner.scene.input(&Input::Move { pointer: 1, at: camera.to_screen(*point) });
    }
    runner.scene.input(&Input::Release { pointer: 1 });
}

fn check(runner: &mut Runner) -> String {
    editor(runner).toggle_check();
    while editor(runner).finding().is_none() {
        runner.scene.poll();
    }
    editor(runner).finding().unwrap().summary.clone()
}

#[test]
fn touches_place_move_and_erase() {
    let mut runner = editing(Level::default());
    touch(&mut runner, Tool::Place(Kind::Spike), &[vec2(7.5, 0.5)]);
    touch(&mut runner, Tool::Place(Kind::Block), &[vec2(9.0, 1.9)]);
    assert_eq!(*editor(&mut runner).level(), level("spike 7; block 8.4 1.15"));
    touch(&mut runner, Tool::Move, &[vec2(9.0, 1.9), vec2(10.5, 0.7)]);
    editor(&mut runner).snap = false;
    touch(&mut runner, Tool::Place(Kind::Orb), &[vec2(5.5, 2.5)]);
    assert_eq!(*editor(&mut runner).level(), level("orb 5.15 2.15; spike 7; block 9.8"));
    touch(&mut runner, Tool::Erase, &[vec2(7.4, 0.4), vec2(9.0, 0.4), vec2(10.0, 0.4)]);
    assert_eq!(*editor(&mut runner).level(), level("orb 5.15 2.15"));
    let link = runner.scene.documents().remove(0).1;
    assert_eq!(Level::from_link(&link), Ok(level("orb 5.15 2.15")));
}

#[test]
fn the_keyboard_places_moves_and_erases_with_its_cursor_in_view() {
    let mut runner = editing(Level::default());
    key(&mut runner, "ArrowLeft");
    while editor(&mut runner).cursor().unwrap().x < 28.0 {
        key(&mut runner, "ArrowRight");
    }
    assert!(dash(&mut runner).camera().sees(29.0, 0.0));
    editor(&mut runner).tool = Tool::Place(Kind::Block);
    key(&mut runner, "Enter ArrowUp Enter");
    assert_eq!(*editor(&mut runner).level(), level("block 28; block 28 1.15"));
    editor(&mut runner).tool = Tool::Move;
    key(&mut runner, "Enter ArrowUp Escape ArrowDown Enter ArrowRight ArrowUp Enter");
    assert_eq!(*editor(&mut runner).level(), level("block 28; block 28.7 2.3"));
    key(&mut runner, "Delete");
    assert_eq!(*editor(&mut runner).level(), level("block 28"));
}

#[test]
fn a_drag_scrolls_and_places_nothing() {
    let mut runner = editing(Level::default());
    let before = editor(&mut runner).scroll();
    touch(&mut runner, Tool::Place(Kind::Spike), &[vec2(9.0, 1.0), vec2(5.0, 1.0)]);
    assert!((editor(&mut runner).scroll() - before - 4.0).abs() < 1e-3);
    assert!(editor(&mut runner).level().objects().is_empty());
}

#[test]
fn undo_and_redo_retrace_any_history() {
    let (mut runner, mut random) = (editing(Level::default()), seeded(6));
    let mut history = vec![Level::default()];
    for _ in 0..300 {
        editor(&mut runner).scroll_to(2.0);
        let kind = Kind::ALL[random.random_range(0..Kind::ALL.len())].0;
        let tool = [Tool::Place(kind), Tool::Place(kind), Tool::Move, Tool::Erase][random.random_range(0..4)];
        let path = [(); 2].map(|()| vec2(random.random_range(2.0..8.0), random.random_range(-1.0..8.0)));
        touch(&mut runner, tool, &path[..random.random_range(1..=2)]);
        history.push(editor(&mut runner).level().clone());
    }
    history.dedup();
    assert!(history.len() > 100);
    let editor = editor(&mut runner);
    for level in history.iter().rev() {
        assert_eq!(editor.level(), level);
        editor.undo();
    }
    for level in &history {
        assert_eq!(editor.level(), level);
        editor.redo();
    }
}

#[test]
fn a_full_level_takes_no_more_and_says_so() {
    let spikes = (0..MOST_OBJECTS as i32).map(|x| Object { x: 1000 + x, y: 0, kind: Kind::Spike });
    let mut runner = editing(Level::new("", 0, spikes.collect()));
    touch(&mut runner, Tool::Place(Kind::Block), &[vec2(7.0, 0.5)]);
    assert_eq!(editor(&mut runner).level().objects().len(), MOST_OBJECTS);
    assert_eq!(runner.take_notices(), ["Nothing was placed: a level holds at most 10,000 objects."]);
}

#[test]
fn play_from_here_starts_in_view_under_the_portals_passed() {
    let mut runner = editing(level("fast 8; gravity-up 12; spike 60"));
    editor(&mut runner).scroll_to(40.0);
    dash(&mut runner).play_from_here();
    let player = dash(&mut runner).game.body.now;
    assert!((40.0..=41.0).contains(&in_units(player.x)) && player.flipped);
    assert_eq!(in_units(player.speed * 120), 6.6);
}

#[test]
fn a_check_marks_the_obstacle_and_an_edit_clears_it() {
    let mut runner = editing(level("spike 28; spike 28.7; spike 29.4; spike 30.1"));
    assert!(check(&mut runner).starts_with("Cannot be won."));
    let mark = editor(&mut runner).finding().unwrap().mark.unwrap();
    assert!((28.0..31.0).contains(&mark.x) && dash(&mut runner).camera().sees(mark.x, 0.0));

    touch(&mut runner, Tool::Place(Kind::Orb), &[vec2(29.4, 1.7)]);
    assert!(editor(&mut runner).finding().is_none());
    assert!(check(&mut runner).starts_with("Can be won."));
    dash(&mut runner).watch_solution();
    play(&mut runner, "", 1000);
    assert_eq!(dash(&mut runner).game.state, State::Complete);
}

#[test]
fn a_tap_outside_the_level_or_cancelled_changes_nothing() {
    let mut runner = editing(level("spike 9"));
    for tool in [Tool::Place(Kind::Block), Tool::Erase] {
        touch(&mut runner, tool, &[vec2(9.4, -1.5)]);
        // The toolbars come within 0.3 of the level.
        editor(&mut runner).between_bars = Some([50.0, 150.0]);
        touch(&mut runner, tool, &[vec2(9.4, -0.4)]);
        touch(&mut runner, tool, &[vec2(9.4, 7.3)]);
        editor(&mut runner).between_bars = None;
        assert_eq!(*editor(&mut runner).level(), level("spike 9"));
        let at = dash(&mut runner).camera().to_screen(vec2(9.4, 0.5));
        for input in [press(1, at), Input::Cancel { pointer: 1 }, Input::Release { pointer: 1 }] {
            runner.scene.input(&input);
        }
        assert_eq!(*editor(&mut runner).level(), level("spike 9"));
    }
}

#[test]
fn a_spike_in_the_way_of_the_first_jump_is_explained() {
    let mut explained = 0;
    for x in (30..100).map(|tenths| f64::from(tenths) / 10.0) {
        let mut runner = editing(level(&format!("spike {x}")));
        let is_fatal = editor(&mut runner).opening.is_fatal;
        let summary = check(&mut runner);
        let expected = if is_fatal { "Cannot be won. Every run starts with" } else { "Can be won." };
        assert!(summary.starts_with(expected), "{x}: {summary}");
        explained += u32::from(is_fatal);
    }
    assert!(explained > 10);
}

#[test]
fn done_plays_the_draft_or_else_the_level_from_before() {
    let (classic, mine) = (Level::from_link("classic").unwrap(), level("spike 9"));
    let cases = [(Level::default(), "classic"), (classic, "classic"), (mine.clone(), &code::write(&mine))];
    for (edited, link) in cases {
        let mut runner = editing(edited);
        dash(&mut runner).finish_editing();
        assert!(dash(&mut runner).editor.is_none());
        assert_eq!(dash(&mut runner).link(), link);
    }
}

#[test]
fn a_duplicate_of_the_longest_name_differs_and_survives_its_link() {
    let copy = Level::new(&"é".repeat(40), 1, level("spike 9").objects().to_vec()).duplicate();
    assert!(copy.name().ends_with("é copy"));
    assert_eq!(Level::from_link(&code::write(&copy)), Ok(copy));
}
