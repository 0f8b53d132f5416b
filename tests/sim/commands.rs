//! What the page's components do to a scene: commands in, a status out, and documents to and from the link.

use std::rc::Rc;

use freefall::runner::Runner;
use freefall_model::input::Input;
use freefall_model::scenes::{Command, Status, dash, fluid, galaxy};
use glam::Vec2;

use crate::support::{run, start};

fn followed(runner: &Runner) -> Option<u32> {
    let Status::Galaxy(status) = runner.scene.status() else { panic!("a galaxy is running") };
    status.followed.map(|followed| followed.id)
}

fn document(runner: &Runner, key: &str) -> String {
    runner.scene.documents().into_iter().find(|(own, _)| *own == key).unwrap().1
}

fn zoom(runner: &mut Runner) -> String {
    runner.scene.input(&Input::Wheel { at: Vec2::splat(200.0), distance: 100.0 });
    document(runner, "camera")
}

#[test]
fn a_scene_obeys_its_own_commands_and_no_others() {
    let mut runner = start("preset=plummer&bodies=100");
    assert!(!runner.scene.command(Command::Fluid(fluid::Command::Undo)));
    assert!(!runner.scene.command(Command::Dash(dash::Command::Restart)));
    assert_eq!(followed(&runner), None);
    assert!(runner.scene.command(Command::Galaxy(galaxy::Command::Follow(Some(7)))));
    run(&mut runner, 1);
    assert_eq!(followed(&runner), Some(7));
}

#[test]
fn a_snapshot_arrives_in_its_reply_or_is_let_go_with_its_scene() {
    let ask = |runner: &mut Runner| {
        let reply = galaxy::Reply::default();
        runner.scene.command(Command::Galaxy(galaxy::Command::TakeSnapshot(reply.clone())));
        assert_eq!(Rc::strong_count(&reply), 2);
        reply
    };
    let mut runner = start("preset=plummer&bodies=100");
    let answered = ask(&mut runner);
    run(&mut runner, 0);
    assert_eq!((Rc::strong_count(&answered), answered.take().unwrap().bodies.len()), (1, 100));

    let abandoned = ask(&mut runner);
    drop(runner);
    assert!(Rc::strong_count(&abandoned) == 1 && abandoned.take().is_none());
}

#[test]
fn the_camera_goes_into_the_link_and_comes_back_only_when_the_link_moves_it() {
    let mut runner = start("preset=figure-eight");
    let (mut wanted, first) = (runner.settings().clone(), zoom(&mut runner));
    assert!(runner.collect_documents(&mut wanted) && !runner.collect_documents(&mut wanted));
    assert_eq!(wanted.get(galaxy::params::CAMERA), first);

    let second = zoom(&mut runner);
    runner.configure(&wanted.with("gravity=2"));
    assert!(second != first && document(&runner, "camera") == second, "a stale link must not pull it back");

    let mut moved = wanted.with("camera=10,20,3");
    assert!(!runner.collect_documents(&mut moved));
    runner.configure(&moved);
    assert_eq!(document(&runner, "camera"), "10,20,3");
}
