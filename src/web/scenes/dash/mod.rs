//! Dash's components. A [`Session`] mirrors the scene into signals after each frame.

mod awake;
mod back;
mod details;
mod double_tap;
mod editor;
mod files;
mod hud;
mod icons;
mod keeper;
mod levels;
mod play;
mod saved;
mod session;
mod sound;
mod synth;

use freefall_model::scenes;
use freefall_model::scenes::dash::{Command, Status};
use leptos::prelude::*;

use self::session::{Session, Sheet};
use super::SceneUi;
use crate::web::kit::parts::boxed;
use crate::web::lazy::after_first_frame;
use crate::web::stage::Stage;

pub static UI: SceneUi = SceneUi {
    key: "dash",
    overlay,
    actions: crate::web::kit::parts::nothing,
    panel: || ().into_any(),
    clock: super::seconds,
};

fn overlay() -> AnyView {
    let session = Session::start();
    provide_context(session);
    back::follow(session);
    double_tap::guard();
    view! {
        <div class="dash" class:editing=boxed(move || session.play.read().is_editing) class:busy=boxed(move || session.play.read().is_busy())>
            {vec![hud::hud(session), after_first_frame!(session.stage, workshop)]}
        </div>
    }
    .into_any()
}

/// The editor's toolbars and the sheets.
fn workshop(_: Stage) -> AnyView {
    let session: Session = expect_context();
    files::accept_drops(session);
    let is_editing = Memo::new(move |_| session.play.read().is_editing);
    let toolbars = move || is_editing.get().then(|| editor::toolbars(session));
    let sheet = move || {
        session.sheet.get().map(|sheet| match sheet {
            Sheet::Levels => levels::sheet(session),
            Sheet::Details => details::sheet(session),
        })
    };
    vec![boxed(toolbars).into_any(), boxed(sheet).into_any()].into_any()
}

fn send(stage: Stage, command: Command) {
    stage.send(scenes::Command::Dash(command));
}

/// `None` unless Dash is running.
fn status<R>(stage: Stage, read: impl FnOnce(&Status) -> R) -> Option<R> {
    stage.status(|status| if let scenes::Status::Dash(status) = status { Some(read(&status)) } else { None })
}
