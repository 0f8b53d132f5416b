//! Tells a finger that works a control from one that scrolls the panel past it.

use glam::IVec2;
use leptos::prelude::*;
use web_sys::PointerEvent;

/// A finger that has gone this far sideways, and more so than up or down, is dragging. CSS pixels.
const SLOP: i32 = 6;

#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    Free,
    /// A finger landed here, and has yet to show what it wants.
    Undecided(IVec2),
    /// Until the finger lifts.
    Scrolling,
}

/// The control must have `touch-action: pan-y`, so that the browser cancels a pointer that scrolls.
#[derive(Clone, Copy, Default)]
pub struct Grip(StoredValue<State>);

impl Grip {
    /// Follows any pointer event. Returns whether it ends a finger's tap.
    pub fn follow(self, event: &PointerEvent) -> bool {
        let (at, state) = (IVec2::new(event.client_x(), event.client_y()), self.0.get_value());
        let is_dragging = |from: IVec2| (at.x - from.x).abs() > SLOP.max((at.y - from.y).abs());
        let kind = event.type_();
        self.0.set_value(match (kind.as_str(), state) {
            ("pointerdown", _) if event.pointer_type() != "mouse" => State::Undecided(at),
            ("pointermove", State::Undecided(from)) if !is_dragging(from) => state,
            ("pointercancel", _) => State::Scrolling,
            _ => State::Free,
        });
        kind == "pointerup" && matches!(state, State::Undecided(_))
    }

    /// A cancelled pointer has no more events, so this needs `touchend` and `touchcancel`.
    pub fn lift(self) {
        self.0.set_value(State::Free);
    }

    /// Whether the control may act. Keys and the mouse always may.
    pub fn is_meant(self) -> bool {
        matches!(self.0.get_value(), State::Free)
    }
}
