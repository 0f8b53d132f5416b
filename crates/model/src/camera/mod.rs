//! A camera that orbits, pans and zooms by mouse, touch and keys. It works in double precision,
//! so that it is as steady over a moon as over a galaxy.

mod pose;

use std::ops::RangeInclusive;

use glam::{DVec2, DVec3, Vec2};
pub use pose::{Lens, Pose};

use crate::input::{Input, Viewport};

const DEGREES_PER_PIXEL: f64 = 0.3;
const ZOOM_PER_WHEEL_PIXEL: f64 = 0.0018;
/// What one press of a key stands for.
const PIXELS_PER_KEY: f32 = 24.0;
const ZOOM_PER_KEY: f64 = 0.25;
/// A press that travels less is a tap. Pixels.
const LONGEST_TAP: f32 = 10.0;
/// How many times faster the void is crossed.
const VOID_GAIN: f64 = 8.0;
/// How quickly the view closes on where it should be, after input and on a flight. Per second.
const FOLLOWING_RATE: f64 = 16.0;
const FLYING_RATE: f64 = 1.6;

pub enum Gesture {
    None,
    Moved,
    Tapped(Vec2),
}

struct Pointer {
    id: i32,
    at: Vec2,
    pans: bool,
    /// Pixels since it went down. Endless once another finger has joined it.
    travel: f32,
}

pub struct Camera {
    /// As shown. Its clear area glides to that of `wanted_viewport`.
    pub viewport: Viewport,
    wanted_viewport: Viewport,
    pub spans: RangeInclusive<f64>,
    /// Spans at which there is nothing new to see, and which zooming hurries through.
    pub void: RangeInclusive<f64>,
    /// Keeps the target where it is, whatever the user does.
    pub is_locked: bool,
    pub home: Pose,
    shown: Pose,
    wanted: Pose,
    rate: f64,
    pointers: Vec<Pointer>,
}

impl Camera {
    pub fn new(home: Pose, spans: RangeInclusive<f64>) -> Self {
        Self {
            viewport: Viewport::uncovered(Vec2::ONE),
            wanted_viewport: Viewport::uncovered(Vec2::ONE),
            spans,
            void: 1.0..=1.0,
            is_locked: false,
            home,
            shown: home,
            wanted: home,
            rate: FOLLOWING_RATE,
            pointers: Vec::new(),
        }
    }

    pub fn shown(&self) -> Pose {
        self.shown
    }

    /// Where the camera will come to rest.
    pub fn wanted(&self) -> Pose {
        self.wanted
    }

    pub fn lens(&self) -> Lens {
        Lens::new(&self.shown, &self.viewport)
    }

    pub fn is_moving(&self) -> bool {
        self.shown != self.wanted || self.viewport != self.wanted_viewport
    }

    /// A card that appears moves the view aside smoothly. A canvas of another size has nothing to glide from.
    pub fn resize(&mut self, viewport: Viewport) {
        self.wanted_viewport = viewport;
        if viewport.size != self.viewport.size || viewport.reduced_motion {
            self.viewport = viewport;
        }
    }

    fn ease_viewport(&mut self, share: f32) {
        let (from, to) = (self.viewport, self.wanted_viewport);
        let ease = |from: Vec2, to: Vec2| if from.distance(to) < 1.0 { to } else { from.lerp(to, share) };
        self.viewport = Viewport {
            clear_min: ease(from.clear_min, to.clear_min),
            clear_max: ease(from.clear_max, to.clear_max),
            ..to
        };
    }

    pub fn jump_to(&mut self, pose: Pose) {
        self.fly_to(pose);
        self.shown = self.wanted;
    }

    pub fn fly_to(&mut self, pose: Pose) {
        self.wanted = Pose { span: pose.span.clamp(*self.spans.start(), *self.spans.end()), ..pose };
        self.shown.turn += 360.0 * ((pose.turn - self.shown.turn) / 360.0).round();
        self.rate = FLYING_RATE;
    }

    /// Moves towards the wanted pose for `elapsed` seconds.
    pub fn ease(&mut self, elapsed: f64) {
        let share = |rate: f64| 1.0 - (-rate * elapsed).exp();
        self.ease_viewport(share(FOLLOWING_RATE) as f32);
        let (Pose { turn, elevation, span, target }, to) = (self.shown, self.wanted);
        let gaps =
            DVec3::new(to.turn - turn, to.elevation - elevation, self.zoom_of(to.span) - self.zoom_of(span));
        let has_arrived =
            gaps.abs().cmplt(DVec3::new(0.03, 0.03, 1e-3)).all() && target.distance(to.target) < 1e-3 * span;
        if has_arrived || self.viewport.reduced_motion {
            self.shown = to;
            return;
        }
        let moved = gaps * share(self.rate);
        self.shown = Pose {
            turn: turn + moved.x,
            elevation: elevation + moved.y,
            span: self.span_at(self.zoom_of(span) + moved.z),
            // A flight must be over its target before it dives.
            target: target.lerp(to.target, share(FOLLOWING_RATE)),
        };
    }

    /// The logarithm of a span, with the void squeezed.
    fn zoom_of(&self, span: f64) -> f64 {
        let into_void = (span.clamp(*self.void.start(), *self.void.end()) / self.void.start()).ln();
        span.ln() - into_void * (1.0 - 1.0 / VOID_GAIN)
    }

    fn span_at(&self, zoom: f64) -> f64 {
        let [start, end] = [self.void.start(), self.void.end()].map(|span| self.zoom_of(*span));
        (zoom + (zoom.clamp(start, end) - start) * (VOID_GAIN - 1.0)).exp()
    }

    pub fn input(&mut self, input: &Input) -> Gesture {
        let before = self.wanted;
        match *input {
            Input::Press { pointer, at, secondary } => {
                self.pointers.retain(|held| held.id != pointer);
                self.pointers.push(Pointer { id: pointer, at, pans: secondary, travel: 0.0 });
                if self.pointers.len() > 1 {
                    self.pointers.iter_mut().for_each(|held| held.travel = f32::INFINITY);
                }
            }
            Input::Move { pointer, at } => self.drag(pointer, at),
            Input::Cancel { pointer } => self.pointers.retain(|held| held.id != pointer),
            Input::Release { pointer } => {
                let lifted = self.pointers.extract_if(.., |held| held.id == pointer).next();
                if let Some(tap) = lifted.filter(|lifted| lifted.travel < LONGEST_TAP && !lifted.pans) {
                    return Gesture::Tapped(tap.at);
                }
            }
            Input::Wheel { at, distance } => self.zoom(f64::from(distance) * ZOOM_PER_WHEEL_PIXEL, at),
            Input::KeyDown { ref code, shift, .. } => return self.key(code, shift),
            Input::KeyUp { .. } | Input::SidewaysWheel { .. } => {}
            Input::Blur => self.pointers.clear(),
        }
        if self.wanted == before { Gesture::None } else { Gesture::Moved }
    }

    fn drag(&mut self, pointer: i32, at: Vec2) {
        let Some(held) = self.pointers.iter_mut().find(|held| held.id == pointer) else { return };
        let from = std::mem::replace(&mut held.at, at);
        held.travel += from.distance(at);
        let (pans, is_dragging) = (held.pans, held.travel >= LONGEST_TAP);
        match self.pointers.iter().find(|other| other.id != pointer).map(|other| other.at) {
            Some(other) => {
                self.pan((at - from) / 2.0);
                let [before, after] = [from, at].map(|finger| f64::from(finger.distance(other).max(8.0)));
                self.zoom((before / after).ln(), at.midpoint(other));
            }
            None if pans => self.pan(at - from),
            None if is_dragging => self.orbit(at - from),
            None => {}
        }
    }

    fn key(&mut self, code: &str, shift: bool) -> Gesture {
        let centre = self.viewport.clear_centre();
        let mut nudge =
            |direction: Vec2| (if shift { Self::pan } else { Self::orbit })(self, direction * PIXELS_PER_KEY);
        match code {
            "ArrowLeft" => nudge(Vec2::X),
            "ArrowRight" => nudge(Vec2::NEG_X),
            "ArrowUp" => nudge(Vec2::Y),
            "ArrowDown" => nudge(Vec2::NEG_Y),
            "Equal" | "NumpadAdd" => self.zoom(-ZOOM_PER_KEY, centre),
            "Minus" | "NumpadSubtract" => self.zoom(ZOOM_PER_KEY, centre),
            "Enter" => return Gesture::Tapped(centre),
            _ => return Gesture::None,
        }
        Gesture::Moved
    }

    /// Input takes over from a flight where the flight has got to.
    fn take_over(&mut self) {
        if std::mem::replace(&mut self.rate, FOLLOWING_RATE) == FLYING_RATE {
            self.wanted = Pose { target: self.wanted.target, ..self.shown };
        }
    }

    fn orbit(&mut self, pixels: Vec2) {
        self.take_over();
        let degrees = pixels.as_dvec2() * DEGREES_PER_PIXEL;
        self.wanted.turn -= degrees.x;
        self.wanted.elevation = (self.wanted.elevation + degrees.y).clamp(-90.0, 90.0);
    }

    fn pan(&mut self, pixels: Vec2) {
        self.take_over();
        self.shift(pixels.as_dvec2());
    }

    fn shift(&mut self, pixels: DVec2) {
        if !self.is_locked {
            let lens = Lens::new(&self.wanted, &self.viewport);
            self.wanted.target -= lens.axes * (pixels * lens.pixel_length()).extend(0.0);
        }
    }

    /// Keeps whatever is under `pivot` there.
    fn zoom(&mut self, amount: f64, pivot: Vec2) {
        self.take_over();
        let span = self
            .span_at(self.zoom_of(self.wanted.span) + amount)
            .clamp(*self.spans.start(), *self.spans.end());
        self.shift((pivot - self.viewport.clear_centre()).as_dvec2() * (span / self.wanted.span - 1.0));
        self.wanted.span = span;
    }
}
