//! The page's own dialogs, whose code is fetched when one is first opened.

use leptos::prelude::*;

use super::about::About;
use super::film::film_dialog;
use super::share::Share;
use crate::web::kit::parts::{live, nothing};
use crate::web::lazy::on_demand;
use crate::web::stage::{Dialog, Stage};

/// Whichever of the page's own dialogs is open.
pub fn open_dialog(stage: Stage) -> AnyView {
    live(move || match stage.dialog.get() {
        Some(Dialog::Share | Dialog::About | Dialog::Film) => on_demand!(stage, own_dialog),
        _ => nothing(),
    })
}

fn own_dialog(stage: Stage) -> AnyView {
    match stage.dialog.get_untracked() {
        Some(Dialog::Share) => view! { <Share /> }.into_any(),
        Some(Dialog::Film) => film_dialog(stage),
        Some(Dialog::About) => view! { <About /> }.into_any(),
        _ => nothing(),
    }
}
