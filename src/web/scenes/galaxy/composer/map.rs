//! The members from above or from the side, with their paths. A finger places them and aims them.

use freefall_model::scenes::galaxy::composition::tidied;
use freefall_model::scenes::galaxy::member::{Kind, Member};
use freefall_model::scenes::galaxy::models::forecast::Paths;
use freefall_model::settings::number::{round_step, trimmed};
use glam::{DVec2, DVec3};
use leptos::prelude::*;
use web_sys::{Element, PointerEvent};

use super::draft::Draft;
use crate::web::dom;
use crate::web::kit::drawing::{arrow, circle, line, path, text};
use crate::web::kit::parts::live;

/// Half of the drawing's shorter side. It is about a CSS pixel to the unit on a phone, as are the next three.
const HALF: f64 = 130.0;
/// From a member's middle to the tip of its arrow: at rest, and how much further at the greatest speed.
const SHORTEST_ARROW: f64 = 26.0;
const ARROW: f64 = 45.0;
/// How far a finger may miss.
const REACH: f64 = 26.0;

/// How space is laid on the drawing. It stays put during a drag.
#[derive(Clone, Copy, PartialEq)]
struct Projection {
    up: DVec3,
    middle: DVec3,
    /// Units of the drawing for each kpc, and for each km/s.
    scale: f64,
    speed_scale: f64,
}

impl Projection {
    fn fitting(members: &[Member], is_from_side: bool) -> Self {
        let places = || members.iter().map(|member| member.position);
        let middle = places().fold(DVec3::MAX, DVec3::min).midpoint(places().fold(DVec3::MIN, DVec3::max));
        let reach = |member: &Member| {
            (1.6 * (member.position - middle).abs().max_element()).max(14.0 * radius(member) / 3.0)
        };
        let reach = members.iter().map(reach).fold(0.0, f64::max);
        let fastest = members.iter().map(|member| member.velocity.length()).fold(250.0, f64::max);
        let up = if is_from_side { DVec3::Z } else { DVec3::Y };
        Self {
            up,
            middle,
            scale: HALF / if reach > 0.0 { reach } else { 10.0 },
            speed_scale: ARROW / fastest,
        }
    }

    fn flat(&self, vector: DVec3) -> DVec2 {
        DVec2::new(vector.x, -vector.dot(self.up))
    }

    /// `vector`, changed so that it lies flat as `flat`.
    fn raised(&self, vector: DVec3, flat: DVec2) -> DVec3 {
        let change = flat - self.flat(vector);
        vector + DVec3::X * change.x - self.up * change.y
    }

    fn place(&self, position: DVec3) -> DVec2 {
        self.flat(position - self.middle) * self.scale
    }

    fn tip(&self, member: &Member) -> DVec2 {
        let velocity = self.flat(member.velocity);
        self.place(member.position)
            + velocity.normalize_or(DVec2::NEG_Y) * SHORTEST_ARROW
            + velocity * self.speed_scale
    }
}

/// Of its outline. kpc.
fn radius(member: &Member) -> f64 {
    match member.kind {
        Kind::Disc => 3.0 * member.size,
        Kind::BlackHole => 0.0,
        _ => 1.5 * member.size,
    }
}

fn marks(draft: Draft, projection: Projection, paths: &Paths) -> AnyView {
    let bar = round_step(35.0 / projection.scale);
    let corner = DVec2::new(-HALF + 4.0, HALF - 8.0);
    let mut marks = vec![
        path("bar".into(), line([corner, corner + DVec2::X * bar * projection.scale])),
        text("start", corner - DVec2::Y * 5.0, format!("{} kpc", trimmed(bar))),
    ];
    let (members, chosen) = (draft.members.get(), draft.chosen());
    for (index, (member, places)) in members.iter().zip(&paths.places).enumerate() {
        let class =
            |part: &str| format!("{part} member-{index} {}", if index == chosen { "chosen" } else { "" });
        let (middle, tip) = (projection.place(member.position), projection.tip(member));
        let radius = (radius(member) * projection.scale).max(7.0);
        let rim = |step: u32| {
            (DVec2::from_angle(std::f64::consts::TAU * f64::from(step) / 24.0) * radius).extend(0.0)
        };
        let outline = match member.kind {
            Kind::Disc => line((0..=24).map(|step| middle + projection.flat(member.attitude() * rim(step)))),
            _ => circle(middle, radius),
        };
        marks.push(path(class("track"), line(places.iter().map(|place| projection.place(*place)))));
        marks.push(path(class("body"), outline));
        marks.push(path(class("arrow"), arrow(middle + (tip - middle).normalize() * 9.0, tip)));
        marks.push(text("middle", middle + DVec2::Y * 3.5, (index + 1).to_string()));
    }
    marks.push(path(format!("handle member-{chosen}"), circle(projection.tip(&members[chosen]), 11.0)));
    if let Some((pair, approach)) = draft.pair().and_then(|pair| Some((pair, paths.first_approach(pair)?))) {
        let ends = pair.map(|index| projection.place(paths.places[index][approach.step]));
        marks.push(path("approach".into(), line(ends) + &circle(ends[0], 1.5) + &circle(ends[1], 1.5)));
    }
    marks.into_any()
}

/// In the drawing's units.
fn place_of(event: &PointerEvent) -> DVec2 {
    let frame = event_target::<Element>(event).get_bounding_client_rect();
    let size = DVec2::new(frame.width(), frame.height());
    let within =
        DVec2::new(f64::from(event.client_x()) - frame.left(), f64::from(event.client_y()) - frame.top());
    (within - size / 2.0) * 2.0 * HALF / size.min_element()
}

#[derive(Clone, Copy)]
struct Drag {
    pointer: i32,
    is_aiming: bool,
    /// From the finger to what it holds.
    offset: DVec2,
}

pub fn map(draft: Draft, paths: Memo<Paths>, is_from_side: RwSignal<bool>) -> AnyView {
    let projection =
        Memo::new(move |_| Projection::fitting(draft.history.read().members(), is_from_side.get()));
    let drag = StoredValue::new(None::<Drag>);
    let press = move |event: PointerEvent| {
        let (at, projection) = (place_of(&event), projection.get());
        let mut nearest = (projection.tip(&draft.member()) - at, None);
        for (index, member) in draft.members.get().iter().enumerate() {
            let offset = projection.place(member.position) - at;
            let is_on_it = offset.length() < REACH.max(radius(member) * projection.scale);
            if is_on_it && offset.length() < nearest.0.length() {
                nearest = (offset, Some(index));
            }
        }
        let (offset, body) = nearest;
        if drag.get_value().is_none() && (body.is_some() || offset.length() < REACH) {
            body.into_iter().for_each(|index| draft.choose(index));
            // Capture fails only for a pointer that has already gone.
            _ = event_target::<Element>(&event).set_pointer_capture(event.pointer_id());
            drag.set_value(Some(Drag { pointer: event.pointer_id(), is_aiming: body.is_none(), offset }));
        }
    };
    let held = move |event: &PointerEvent| drag.get_value().filter(|drag| drag.pointer == event.pointer_id());
    let follow = move |event: PointerEvent| {
        let Some(Drag { is_aiming, offset, .. }) = held(&event) else { return };
        let (at, projection, mut member) = (place_of(&event) + offset, projection.get(), draft.member());
        if is_aiming {
            let arrow = at - projection.place(member.position);
            let velocity = (arrow - arrow.clamp_length_max(SHORTEST_ARROW)) / projection.speed_scale;
            member.velocity = projection.raised(member.velocity, velocity);
        } else {
            member.position = projection
                .raised(member.position, at / projection.scale + projection.flat(projection.middle));
        }
        draft.change(tidied(member), false);
    };
    let release = move |event: PointerEvent| {
        if held(&event).is_some() {
            drag.set_value(None);
            draft.settle();
        }
    };
    view! {
        <svg
            class="map"
            viewBox=format!("-{HALF} -{HALF} {0} {0}", 2.0 * HALF)
            role="img"
            aria-label="The members and their predicted paths. The fields set all that dragging does."
            on:touchstart=dom::forgo_gestures
            on:pointerdown=press
            on:pointermove=follow
            on:pointerup=release
            on:pointercancel=release
        >
            {live(move || marks(draft, projection.get(), &paths.read()))}
        </svg>
    }
    .into_any()
}
