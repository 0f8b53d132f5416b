//! The tree builder as a Web Worker (public/js/tree-worker.js), which is replaced if it dies.

use std::cell::RefCell;
use std::rc::Rc;

use freefall_tree::{Builder, Job};
use js_sys::{Array, Float32Array, Uint32Array};
use wasm_bindgen::prelude::*;
use web_sys::{Event, MessageEvent, Worker, WorkerOptions, WorkerType};

use crate::web::stage::Stage;
use crate::web::{dom, shell};

/// A killed worker says nothing, so silence for this long counts as death. Seconds.
const LONGEST_SILENCE: f64 = 8.0;
/// After this many deaths in a row, the page builds the shapes itself.
const MOST_DEATHS: u32 = 3;

enum Message {
    Ready,
    Shape(Vec<u32>),
    Failed,
}

/// One life of the worker.
struct Thread {
    worker: Worker,
    inbox: Rc<RefCell<Option<Message>>>,
    is_ready: bool,
    _listener: Closure<dyn FnMut(Event)>,
}

impl Thread {
    fn spawn() -> Option<Self> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let worker = Worker::new_with_options(&shell::asset_url("tree-worker.js"), &options).ok()?;
        let inbox = Rc::new(RefCell::new(None));
        let delivery = inbox.clone();
        let listener = Closure::<dyn FnMut(Event)>::new(move |event: Event| {
            let data = event.dyn_ref::<MessageEvent>().map(MessageEvent::data).unwrap_or_default();
            delivery.replace(Some(match data.dyn_ref::<Uint32Array>() {
                Some(shape) => Message::Shape(shape.to_vec()),
                None if data == "ready" => Message::Ready,
                None => Message::Failed,
            }));
        });
        worker.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        worker.set_onerror(Some(listener.as_ref().unchecked_ref()));
        Some(Self { worker, inbox, is_ready: false, _listener: listener })
    }

    fn send(&self, job: &Job) {
        let sample = Float32Array::from(job.sample.as_slice());
        let message = Array::of2(&sample, &job.cells.into());
        self.worker
            .post_message_with_transfer(&message, &Array::of1(&sample.buffer()))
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

pub struct TreeWorker {
    stage: Stage,
    thread: Option<Thread>,
    /// The job in hand and when it was given. It is kept so that it can be given again.
    job: Option<(Job, f64)>,
    deaths: u32,
}

impl TreeWorker {
    pub fn new(stage: Stage) -> Self {
        Self { stage, thread: Thread::spawn(), job: None, deaths: 0 }
    }

    fn replace_thread(&mut self) {
        self.deaths += 1;
        self.thread = (self.deaths < MOST_DEATHS).then(Thread::spawn).flatten();
        self.stage.notify(match self.thread {
            Some(_) => "The background worker stopped, and a new one has taken over.",
            None => "The background worker cannot run here. The page does its job, and may stutter.",
        });
    }
}

impl Builder for TreeWorker {
    fn start(&mut self, job: Job) {
        if let Some(thread) = self.thread.as_ref().filter(|thread| thread.is_ready) {
            thread.send(&job);
        }
        self.job = Some((job, dom::now()));
    }

    fn finish(&mut self) -> Option<Vec<u32>> {
        let Some(thread) = &mut self.thread else { return self.job.take().map(|(job, _)| job.build()) };
        let (job, since) = self.job.as_mut()?;
        match thread.inbox.take() {
            None if dom::now() - *since < LONGEST_SILENCE => {}
            Some(Message::Ready) => {
                thread.is_ready = true;
                thread.send(job);
                *since = dom::now();
            }
            Some(Message::Shape(shape)) => {
                (self.job, self.deaths) = (None, 0);
                return Some(shape);
            }
            None | Some(Message::Failed) => {
                *since = dom::now();
                self.replace_thread();
            }
        }
        None
    }
}
