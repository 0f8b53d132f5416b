//! Waiting for the screen. A promise for each refresh would cost a twentieth of a frame of Dash.

use std::cell::Cell;
use std::rc::Rc;
use std::task::{Poll, Waker};

use leptos::prelude::window;
use wasm_bindgen::prelude::*;

#[derive(Default)]
struct Awaited {
    milliseconds: Cell<Option<f64>>,
    waker: Cell<Option<Waker>>,
}

pub struct Refreshes {
    awaited: Rc<Awaited>,
    callback: Closure<dyn FnMut(f64)>,
}

impl Refreshes {
    pub fn new() -> Self {
        let awaited = Rc::<Awaited>::default();
        let arrived = awaited.clone();
        let callback = Closure::new(move |milliseconds| {
            arrived.milliseconds.set(Some(milliseconds));
            arrived.waker.take().into_iter().for_each(Waker::wake);
        });
        Self { awaited, callback }
    }

    /// Resolves at the next refresh, with its time in seconds. A hidden tab has none.
    pub async fn next(&self) -> f64 {
        window()
            .request_animation_frame(self.callback.as_ref().unchecked_ref())
            .expect("a frame can be requested");
        std::future::poll_fn(|context| {
            self.awaited.waker.set(Some(context.waker().clone()));
            self.awaited.milliseconds.take().map_or(Poll::Pending, |time| Poll::Ready(time / 1000.0))
        })
        .await
    }
}
