//! Flinging a member into the run: a card to choose it, and a sheet over the scene to aim it on.

use std::rc::Rc;

use freefall_model::scenes::galaxy::member::{FIELDS, Kind, Member};
use freefall_model::scenes::galaxy::throw::throw_into;
use freefall_model::scenes::galaxy::{Command, Status, scenario};
use glam::DVec2;
use leptos::prelude::*;
use web_sys::{Element, PointerEvent};

use super::{send, status};
use crate::web::dom;
use crate::web::kit::drawing::{arrow, circle, path, text};
use crate::web::kit::parts::{button, group, live, nothing, paragraph};
use crate::web::kit::{icon_button, icons, number_field};
use crate::web::stage::{Dialog, Stage, TimelineRequest};

const OFFERED: [Kind; 3] = [Kind::BlackHole, Kind::Cluster, Kind::Dwarf];
/// A drag this long throws as fast as the scene's fast bodies go. CSS pixels.
const FULL_DRAG: f64 = 140.0;

pub fn thrower(stage: Stage) -> AnyView {
    let (member, is_open) =
        (RwSignal::new(Member::usual(OFFERED[0], 0.0)), super::is_open(stage, Dialog::Throw));
    live(move || {
        if is_open.get() {
            untrack(|| vec![aiming_sheet(stage, member), card(stage, member)].into_any())
        } else {
            nothing()
        }
    })
}

/// It starts under the first pixel, level with the middle of the view, and moves towards the second.
fn aimed(galaxy: &Status, member: Member, [from, to]: [DVec2; 2]) -> Member {
    let (lens, fast) = (galaxy.lens, galaxy.framing.speed * galaxy.units.speed_in_km_s());
    Member {
        position: lens.target + lens.axes * ((from - lens.centre) * lens.pixel_length()).extend(0.0),
        velocity: lens.axes * ((to - from) * fast / FULL_DRAG).extend(0.0),
        ..member
    }
}

fn throw(stage: Stage, member: Member, drag: [DVec2; 2]) {
    let Some(member) = status(stage, |galaxy| aimed(galaxy, member, drag)) else { return };
    stage
        .timeline_request
        .set_value(Some(TimelineRequest::Alter(Rc::new(move |present| throw_into(present, member)))));
}

fn aiming_sheet(stage: Stage, member: RwSignal<Member>) -> AnyView {
    // A followed star would be the origin of the view.
    send(stage, Command::Follow(None));
    let (drag, pointer) = (RwSignal::new(None), StoredValue::new(0));
    let place = |event: &PointerEvent| DVec2::new(event.client_x().into(), event.client_y().into());
    let press = move |event: PointerEvent| {
        // Capture fails only for a pointer that has already gone.
        _ = event_target::<Element>(&event).set_pointer_capture(event.pointer_id());
        pointer.set_value(event.pointer_id());
        drag.set(event.is_primary().then(|| [place(&event); 2]));
    };
    let follow = move |event: PointerEvent| {
        let Some([from, _]) = drag.get().filter(|_| pointer.get_value() == event.pointer_id()) else {
            return;
        };
        drag.set((event.type_() == "pointermove").then(|| [from, place(&event)]));
        if event.type_() == "pointerup" {
            throw(stage, member.get(), [from, place(&event)]);
        }
    };
    let marks = move || {
        let Some([from, to]) = drag.get() else { return nothing() };
        let speed = status(stage, |galaxy| aimed(galaxy, member.get(), [from, to]).velocity.length());
        let label = format!("{:.0} km/s", speed.unwrap_or_default());
        vec![
            path("arrow".into(), circle(from, 9.0) + &arrow(from, to)),
            text("middle", from - DVec2::Y * 22.0, label),
        ]
        .into_any()
    };
    view! {
        <svg class="aiming" aria-hidden="true" on:touchstart=dom::forgo_gestures on:pointerdown=press on:pointermove=follow on:pointerup=follow on:pointercancel=follow>
            {live(marks)}
        </svg>
    }
    .into_any()
}

fn card(stage: Stage, member: RwSignal<Member>) -> AnyView {
    let kind = |kind: Kind| {
        let is_chosen = move || (member.read().kind == kind).to_string();
        view! { <button type="button" aria-pressed=is_chosen on:click=move |_| member.set(Member::usual(kind, 0.0))>{kind.label()}</button> }.into_any()
    };
    let set_mass = move |(mass, _)| {
        member.update(|member| (member.mass, member.size) = (mass, member.kind.size_for(mass)))
    };
    let thrown = Memo::new(move |_| scenario::thrown(&stage.settings.read()).len());
    let take_back = move || {
        let thrown = thrown.get();
        let is_before = move |checkpoint: &_| scenario::thrown(checkpoint).len() < thrown;
        stage.timeline_request.set_value(Some(TimelineRequest::Rewind(Rc::new(is_before))));
    };
    let from_the_side = move || {
        let Some(lens) = status(stage, |galaxy| galaxy.lens) else { return };
        let from = lens.centre + DVec2::new(-0.3, 0.08) * lens.focal;
        throw(stage, member.get(), [from, from + DVec2::X * 0.7 * FULL_DRAG]);
    };
    let actions = vec![
        paragraph("hint", "Drag on the scene to throw it."),
        button("", "From the left", from_the_side),
        icon_button(icons::UNDO, "Take the last throw back", take_back)
            .enabled(move || thrown.get() > 0)
            .view(),
    ];
    let parts = vec![
        group("stops", OFFERED.map(kind).into()),
        number_field(
            ["Mass", "M☉"],
            FIELDS[0].1,
            Signal::derive(move || member.read().mass),
            Callback::new(set_mass),
        ),
        group("throws", actions),
        icon_button(icons::CLOSE, "Stop throwing", move || stage.dialog.set(None)).view(),
    ];
    view! { <section class="card star-card throw-card glass" aria-label="Throw">{parts}</section> }.into_any()
}
