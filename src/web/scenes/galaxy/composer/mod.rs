//! The composer: a dialog in which members are added, placed and aimed, and then run.

mod draft;
mod fields;
mod map;

use freefall_model::scenes::galaxy::composition;
use freefall_model::scenes::galaxy::member::{Kind, MOST_MEMBERS};
use freefall_model::scenes::galaxy::models::forecast::Paths;
use freefall_model::settings::number::rounded;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use self::draft::Draft;
use crate::web::dom;
use crate::web::kit::parts::{button, group, live, nothing, paragraph};
use crate::web::kit::{icon_button, icons, sheet};
use crate::web::stage::{Dialog, Stage};

const OFFERED: [Kind; 5] = [Kind::Disc, Kind::Elliptical, Kind::Dwarf, Kind::Cluster, Kind::BlackHole];

pub fn composer(stage: Stage) -> AnyView {
    let (draft, is_open) = (Draft::new(stage), super::is_open(stage, Dialog::Composer));
    live(move || if is_open.get() { untrack(|| dialog(stage, draft)) } else { nothing() })
}

fn dialog(stage: Stage, draft: Draft) -> AnyView {
    draft.open();
    accept_undo_keys(draft);
    let (paths, is_from_side) = (Memo::new(move |_| draft.forecast().paths()), RwSignal::new(false));
    let turn = move || is_from_side.update(|is_from_side| *is_from_side = !*is_from_side);
    let remove = move || {
        let chosen = draft.chosen();
        draft.members.write().remove(chosen);
        draft.settle();
    };
    let run = move || {
        draft.run();
        stage.dialog.set(None);
        stage.make_room();
    };
    let tools = vec![
        icon_button(icons::UNDO, "Undo", move || draft.travel(-1))
            .enabled(move || draft.history.read().can_undo())
            .view(),
        icon_button(icons::REDO, "Redo", move || draft.travel(1))
            .enabled(move || draft.history.read().can_redo())
            .view(),
        icon_button(icons::BIN, "Remove this member", remove)
            .enabled(move || draft.members.read().len() > 1)
            .view(),
        icon_button(icons::SIDE, "See it from the side", turn).pressed(move || is_from_side.get()).view(),
        button("primary", "Run", run),
    ];
    let chosen = Memo::new(move |_| (draft.member().kind, draft.pair(), draft.members.read().len()));
    let stage_side = vec![
        map::map(draft, paths, is_from_side),
        live(move || outlook(draft, &paths.read())),
        group("buttons", tools),
    ];
    let form = vec![
        roster(stage, draft),
        live(move || {
            let (kind, pair, _) = chosen.get();
            untrack(|| fields::fields(draft, kind, pair))
        }),
    ];
    let contents = group("composer", vec![group("table", stage_side), group("form", form)]);
    sheet("Compose", Box::new(move || stage.dialog.set(None)), contents)
}

fn accept_undo_keys(draft: Draft) {
    dom::on_window("keydown", move |event| {
        let Some(key) =
            event.dyn_ref::<web_sys::KeyboardEvent>().filter(|_| !dom::is_within(&event, ".entry"))
        else {
            return;
        };
        match key.key().to_ascii_lowercase().as_str() {
            "z" if !key.shift_key() => draft.travel(-1),
            "z" | "y" => draft.travel(1),
            _ => {}
        }
    });
}

fn outlook(draft: Draft, paths: &Paths) -> AnyView {
    let text = match draft.pair().map(|pair| (pair.map(|index| index + 1), paths.first_approach(pair))) {
        None => "Add a member. Drag it to place it, and its ring to aim it.".into(),
        Some(([own, other], None)) => format!("{own} and {other} make no pass in the time that is shown."),
        Some(([own, other], Some(approach))) => {
            format!(
                "{own} passes {} kpc from {other} after {} Myr.",
                rounded(approach.distance),
                rounded(approach.myr)
            )
        }
    };
    paragraph("hint outlook", text)
}

/// The members to choose from, and the kinds to add.
fn roster(stage: Stage, draft: Draft) -> AnyView {
    let names = Memo::new(move |_| {
        draft.members.read().iter().enumerate().map(|(index, member)| member.name(index)).collect::<Vec<_>>()
    });
    let chip = move |(index, name): (usize, String)| {
        let is_chosen = move || (draft.chosen() == index).to_string();
        view! { <button type="button" class=format!("member-{index}") aria-pressed=is_chosen on:click=move |_| draft.choose(index)>{name}</button> }.into_any()
    };
    let add = move |kind: Kind| {
        button("", format!("+ {}", kind.label()), move || {
            let count = draft.members.read().len();
            if count == MOST_MEMBERS {
                return stage.alert(format!("There is room for {MOST_MEMBERS} members. Remove one first."));
            }
            let newcomer = composition::newcomer(&stage.settings.read(), &draft.members.read(), kind);
            draft.members.write().push(newcomer);
            draft.choose(count);
            draft.settle();
        })
    };
    vec![
        group("stops additions", OFFERED.map(add).into()),
        group(
            "stops roster",
            vec![live(move || names.get().into_iter().enumerate().map(chip).collect::<Vec<_>>().into_any())],
        ),
    ]
    .into_any()
}
