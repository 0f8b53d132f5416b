//! One life of a Web Worker.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{Event, MessageEvent, WorkerOptions, WorkerType};

use crate::web::shell;

/// A killed worker says nothing, so silence for this long counts as death. Seconds.
pub const LONGEST_SILENCE: f64 = 8.0;
/// After this many deaths in a row, no further worker is tried.
pub const MOST_DEATHS: u32 = 3;
pub const WORKER_REPLACED: &str = "The background worker stopped, and a new one has taken over.";

pub struct Thread {
    worker: web_sys::Worker,
    inbox: Rc<RefCell<Vec<JsValue>>>,
    _listener: Closure<dyn FnMut(Event)>,
}

impl Thread {
    /// `script` loads the wasm called `name`.
    pub fn spawn(script: &str, name: &str) -> Option<Self> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        options.set_name(name);
        let worker = web_sys::Worker::new_with_options(&shell::asset_url(script), &options).ok()?;
        let inbox = Rc::<RefCell<Vec<_>>>::default();
        let delivery = inbox.clone();
        let listener = Closure::<dyn FnMut(Event)>::new(move |event: Event| {
            delivery
                .borrow_mut()
                .push(event.dyn_ref::<MessageEvent>().map(MessageEvent::data).unwrap_or_default());
        });
        worker.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        worker.set_onerror(Some(listener.as_ref().unchecked_ref()));
        Some(Self { worker, inbox, _listener: listener })
    }

    /// Gives `input` away.
    pub fn send(&self, input: Uint8Array, argument: u32) {
        self.worker
            .post_message_with_transfer(&Array::of2(&input, &argument.into()), &Array::of1(&input.buffer()))
            .expect("a new buffer can be transferred");
    }

    /// Oldest first. An error is `undefined`.
    pub fn take_messages(&self) -> Vec<JsValue> {
        self.inbox.take()
    }
}

impl Drop for Thread {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}
