//! A Web Worker, which is replaced if it dies.

use std::cell::RefCell;
use std::rc::Rc;

use freefall_model::worker::{Job, Worker};
use js_sys::{Array, Uint8Array, Uint32Array};
use wasm_bindgen::prelude::*;
use web_sys::{Event, MessageEvent, WorkerOptions, WorkerType};

use crate::web::stage::Stage;
use crate::web::{dom, shell};

/// A killed worker says nothing, so silence for this long counts as death. Seconds.
const LONGEST_SILENCE: f64 = 8.0;
/// After this many deaths in a row, the page does the jobs itself.
const MOST_DEATHS: u32 = 3;

enum Message {
    Ready,
    Answer(Vec<u32>),
    Failed,
}

/// One life of the worker.
struct Thread {
    worker: web_sys::Worker,
    inbox: Rc<RefCell<Option<Message>>>,
    is_ready: bool,
    _listener: Closure<dyn FnMut(Event)>,
}

impl Thread {
    fn spawn(name: &str) -> Option<Self> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        options.set_name(name);
        let worker = web_sys::Worker::new_with_options(&shell::asset_url("worker.js"), &options).ok()?;
        let inbox = Rc::new(RefCell::new(None));
        let delivery = inbox.clone();
        let listener = Closure::<dyn FnMut(Event)>::new(move |event: Event| {
            let data = event.dyn_ref::<MessageEvent>().map(MessageEvent::data).unwrap_or_default();
            delivery.replace(Some(match data.dyn_ref::<Uint32Array>() {
                Some(answer) => Message::Answer(answer.to_vec()),
                None if data == "ready" => Message::Ready,
                None => Message::Failed,
            }));
        });
        worker.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        worker.set_onerror(Some(listener.as_ref().unchecked_ref()));
        Some(Self { worker, inbox, is_ready: false, _listener: listener })
    }

    fn send(&self, job: &Job) {
        let input = Uint8Array::from(job.input.as_slice());
        let message = Array::of2(&input, &job.argument.into());
        self.worker
            .post_message_with_transfer(&message, &Array::of1(&input.buffer()))
            .expect("a new buffer can be transferred");
    }
}

impl Drop for Thread {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}

pub struct WebWorker {
    stage: Stage,
    name: &'static str,
    thread: Option<Thread>,
    /// The job in hand and when it was given. It is kept so that it can be given again.
    job: Option<(Job, f64)>,
    deaths: u32,
}

impl WebWorker {
    pub fn new(stage: Stage, name: &'static str) -> Self {
        Self { stage, name, thread: Thread::spawn(name), job: None, deaths: 0 }
    }

    fn replace_thread(&mut self) {
        self.deaths += 1;
        self.thread = (self.deaths < MOST_DEATHS).then(|| Thread::spawn(self.name)).flatten();
        self.stage.notify(match self.thread {
            Some(_) => "The background worker stopped, and a new one has taken over.",
            None => "The background worker cannot run here. The page does its job, and may stutter.",
        });
    }
}

impl Worker for WebWorker {
    fn start(&mut self, job: Job) {
        if let Some(thread) = self.thread.as_ref().filter(|thread| thread.is_ready) {
            thread.send(&job);
        }
        self.job = Some((job, dom::now()));
    }

    fn finish(&mut self) -> Option<Vec<u32>> {
        let Some(thread) = &mut self.thread else { return self.job.take().map(|(job, _)| job.run()) };
        let (job, since) = self.job.as_mut()?;
        match thread.inbox.take() {
            None if dom::now() - *since < LONGEST_SILENCE => {}
            Some(Message::Ready) => {
                thread.is_ready = true;
                thread.send(job);
                *since = dom::now();
            }
            Some(Message::Answer(answer)) => {
                (self.job, self.deaths) = (None, 0);
                return Some(answer);
            }
            None | Some(Message::Failed) => {
                *since = dom::now();
                self.replace_thread();
            }
        }
        None
    }
}
