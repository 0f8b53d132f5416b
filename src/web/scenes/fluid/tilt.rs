//! Lets gravity follow the device. It uses orientation, because browsers disagree on the sign of acceleration.

use freefall_model::scenes::fluid::{Command, gravity_on_screen};
use glam::Vec2;
use gloo_timers::future::TimeoutFuture;
use js_sys::{Function, Promise, Reflect};
use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;

use super::send;
use crate::web::stage::Stage;

/// A sensor that has said nothing by now is not there.
const PATIENCE_MS: u32 = 2000;

thread_local! {
    /// Whether Tilt is on. The toolbox and the panel's dial share it.
    static IS_ON: ArcRwSignal<bool> = ArcRwSignal::new(false);
    /// The direction that gravity has from the device, in whole degrees from straight down towards the right.
    static ANGLE: ArcRwSignal<Option<f64>> = ArcRwSignal::new(None);
}

pub fn sensed_angle() -> Option<f64> {
    ANGLE.with(Get::get)
}

pub fn turn_off() {
    IS_ON.with(|is_on| is_on.set(false));
    ANGLE.with(|angle| angle.set(None));
}

#[derive(Clone, Copy)]
pub struct Sensor {
    stage: Stage,
    is_on: RwSignal<bool>,
    latest: StoredValue<Option<Vec2>>,
}

impl Sensor {
    pub fn new(stage: Stage) -> Self {
        let sensor = Self { stage, is_on: IS_ON.with(Clone::clone).into(), latest: StoredValue::new(None) };
        let listener = window_event_listener(ev::deviceorientation, move |event| {
            if let (Some(beta), Some(gamma)) = (event.beta(), event.gamma()) {
                sensor.latest.set_value(Some(gravity_on_screen(beta as f32, gamma as f32, screen_angle())));
            }
        });
        on_cleanup(move || {
            listener.remove();
            turn_off();
        });
        // On every frame, so that a scene that has just restarted hears of it too.
        stage.on_frame(move || {
            let gravity = sensor.latest.get_value().filter(|_| sensor.is_on.get_untracked());
            send(stage, Command::SenseGravity(gravity));
            // Adding zero turns −0 into 0.
            let degrees = gravity.map(|down| f64::from(down.x.atan2(-down.y).to_degrees().round() + 0.0));
            ANGLE.with(|angle| angle.maybe_update(|angle| std::mem::replace(angle, degrees) != degrees));
        });
        sensor
    }

    pub fn is_on(self) -> bool {
        self.is_on.get()
    }

    /// Must be called from a tap, or iOS will not ask.
    pub fn toggle(self) {
        self.is_on.update(|is_on| *is_on = !*is_on);
        if !self.is_on.get_untracked() {
            return;
        }
        let asking = ask_permission();
        spawn_local(async move {
            let is_refused = match asking {
                Some(asking) => !JsFuture::from(asking).await.is_ok_and(|answer| answer == "granted"),
                None => false,
            };
            if is_refused {
                return self.give_up("The browser did not allow the use of motion sensors.");
            }
            TimeoutFuture::new(PATIENCE_MS).await;
            if self.latest.try_get_value() == Some(None) {
                self.give_up("This device reports no tilt.");
            }
        });
    }

    fn give_up(self, cause: &str) {
        self.is_on.try_set(false);
        self.stage.notify(format!("{cause} The dial in the settings turns gravity too."));
    }
}

/// Degrees from the position that the sensors count from. WebKit counts an iPad's `screen.orientation`
/// from landscape instead, so the older property comes first.
fn screen_angle() -> f32 {
    let older = Reflect::get(&window(), &"orientation".into()).ok().and_then(|angle| angle.as_f64());
    let standard = || window().screen().and_then(|screen| screen.orientation().angle()).unwrap_or(0).into();
    older.unwrap_or_else(standard) as f32
}

/// `None` where the browser needs no permission.
fn ask_permission() -> Option<Promise> {
    let class = Reflect::get(&window(), &"DeviceOrientationEvent".into()).ok()?;
    let ask: Function = Reflect::get(&class, &"requestPermission".into()).ok()?.dyn_into().ok()?;
    ask.call0(&class).ok()?.dyn_into().ok()
}
