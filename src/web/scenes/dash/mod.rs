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
mod parts;
mod play;
mod saved;
mod session;
mod sound;
mod synth;

use leptos::prelude::*;

use self::parts::live;
use self::session::{Session, Sheet};
use super::SceneUi;

pub static UI: SceneUi = SceneUi { key: "dash", overlay, panel: || ().into_any() };

fn overlay() -> AnyView {
    let session = Session::start();
    back::follow(session);
    double_tap::guard();
    files::accept_drops(session);
    let is_editing = Memo::new(move |_| session.play.read().is_editing);
    let sheet = move || {
        session.sheet.get().map(|sheet| match sheet {
            Sheet::Levels => levels::sheet(session),
            Sheet::Details => details::sheet(session),
        })
    };
    view! {
        <div class="dash" class:editing=live(move || is_editing.get()) class:busy=live(move || session.play.read().is_busy())>
            {hud::hud(session)}
            {live(move || is_editing.get().then(|| editor::toolbars(session)))}
            {live(sheet)}
        </div>
    }
    .into_any()
}
