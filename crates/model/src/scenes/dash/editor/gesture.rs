//! What fingers and the mouse do to a level. A tap uses the tool. A drag moves or erases what it
//! starts on, if that tool is in hand, and otherwise scrolls. Nothing changes until it ends, and
//! beside a toolbar or far from the level a touch only scrolls.

use glam::Vec2;

use super::{Editor, Tool};
use crate::input::Input;
use crate::scenes::dash::camera::Camera;
use crate::scenes::dash::level::{CEILING, GRID, Object};
use crate::scenes::dash::rules::length;

/// A finger that strays less than this has tapped. CSS pixels.
const SLOP: f32 = 10.0;
/// A touch this near an object takes it. CSS pixels.
const REACH: f32 = 16.0;
/// How far above the ceiling or below the ground a tap still counts: about a finger's width. Units.
const OVERSHOOT: f32 = 1.0;

pub(super) struct Gesture {
    /// `None` for the keyboard.
    pointer: Option<i32>,
    tool: Tool,
    /// CSS pixels.
    began_at: Vec2,
    scroll_then: f32,
    is_drag: bool,
    /// What will be removed.
    lifted: Vec<Object>,
    /// What will be added.
    carried: Option<Object>,
}

impl Editor {
    /// Returns whether the editor has a use for this input.
    pub fn input(&mut self, input: &Input, camera: &Camera) -> bool {
        let holder = self.gesture.as_ref().map(|gesture| gesture.pointer);
        let holds = |pointer| holder == Some(Some(pointer));
        match *input {
            Input::Press { pointer, at, secondary } if holder.is_none() || holds(pointer) => {
                self.cursor = None;
                self.begin(Some(pointer), if secondary { Tool::Erase } else { self.tool }, at, camera);
            }
            Input::Move { pointer, at } if holds(pointer) => self.drag(at, camera),
            Input::Move { at, .. } => {
                self.hover = (holder.is_none() && self.is_in_reach(at, camera)).then(|| camera.to_world(at))
            }
            Input::Release { pointer } => {
                self.hover = None;
                if holds(pointer) {
                    self.finish();
                }
            }
            Input::Cancel { pointer } => _ = self.gesture.take_if(|_| holds(pointer)),
            // A second finger calls the gesture off.
            Input::Press { .. } | Input::Blur => self.gesture = None,
            Input::Wheel { distance, .. } | Input::SidewaysWheel { distance } => {
                self.scroll_to(self.scroll + distance / camera.scale)
            }
            Input::KeyDown { ref code, shift, .. } => return self.key(code, shift, camera),
            Input::KeyUp { .. } => return false,
        }
        true
    }

    /// What the gesture under way has picked up, and so is not drawn in its place.
    pub fn lifted(&self) -> &[Object] {
        self.gesture.as_ref().map_or(&[], |gesture| &gesture.lifted)
    }

    /// What would be added if the gesture ended now, or if the mouse were clicked.
    pub fn preview(&self) -> Option<Object> {
        match (&self.gesture, self.tool) {
            (Some(gesture), _) => gesture.carried,
            (None, Tool::Place(kind)) => self.hover.map(|at| self.object_at(kind, at)),
            (None, _) => None,
        }
    }

    /// The object at the keyboard's cursor.
    pub fn under_cursor(&self) -> Option<Object> {
        self.pick(self.cursor()?, 0.0)
    }

    pub(super) fn begin(&mut self, pointer: Option<i32>, tool: Tool, at: Vec2, camera: &Camera) {
        let picked = self.pick(camera.to_world(at), pointer.map_or(0.0, |_| REACH / camera.scale));
        let (lifted, carried) = match tool {
            _ if !self.is_in_reach(at, camera) => (None, None),
            Tool::Place(kind) => (None, Some(self.object_at(kind, camera.to_world(at)))),
            Tool::Move => (picked, picked),
            Tool::Erase => (picked, None),
        };
        let lifted = lifted.into_iter().collect();
        self.gesture = Some(Gesture {
            pointer,
            tool,
            began_at: at,
            scroll_then: self.scroll,
            is_drag: false,
            lifted,
            carried,
        });
    }

    pub(super) fn finish(&mut self) {
        if let Some(gesture) = self.gesture.take() {
            self.apply(gesture.lifted, gesture.carried);
        }
    }

    /// Takes what is being carried to `at`, in units.
    pub(super) fn carry_to(&mut self, at: Vec2) {
        let carried = self.preview().map(|object| self.object_at(object.kind, at));
        if let Some(gesture) = &mut self.gesture {
            gesture.carried = carried;
        }
    }

    /// Whether a tap on the pixel `at` is meant for the level.
    fn is_in_reach(&self, at: Vec2, camera: &Camera) -> bool {
        let heights = -OVERSHOOT..=CEILING as f32 / GRID as f32 + OVERSHOOT;
        heights.contains(&camera.to_world(at).y)
            && self.between_bars.is_none_or(|[top, bottom]| (top..=bottom).contains(&at.y))
    }

    fn drag(&mut self, at: Vec2, camera: &Camera) {
        let Some(mut gesture) = self.gesture.take() else { return };
        let travel = (at - gesture.began_at) * Vec2::new(1.0, -1.0) / camera.scale;
        gesture.is_drag |= at.distance(gesture.began_at) > SLOP;
        match (gesture.tool, gesture.lifted.first()) {
            _ if !gesture.is_drag => {}
            (Tool::Move, Some(object)) => {
                let [low, high] = object.bounds();
                gesture.carried = Some(self.object_at(object.kind, low.midpoint(high) + travel));
            }
            (Tool::Erase, Some(_)) => {
                let picked = self.pick(camera.to_world(at), 0.0);
                gesture.lifted.extend(picked.filter(|object| !gesture.lifted.contains(object)));
            }
            _ => {
                gesture.carried = None;
                self.scroll_to(gesture.scroll_then - travel.x);
            }
        }
        self.gesture = Some(gesture);
    }

    /// The object nearest to `at`, if within `reach`. Of several there, the smallest. Units.
    fn pick(&self, at: Vec2, reach: f32) -> Option<Object> {
        let mut nearest = (reach, f32::INFINITY);
        let mut picked = None;
        for object in self.course.between(length(f64::from(at.x) - 3.0), length(f64::from(at.x) + 2.0)) {
            let [low, high] = object.bounds();
            let rank = (at.distance(at.clamp(low, high)), (high - low).element_product());
            if rank <= nearest {
                (nearest, picked) = (rank, Some(*object));
            }
        }
        picked
    }
}
