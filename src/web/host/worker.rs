//! Jobs in a Web Worker, which is replaced if it dies. If that keeps happening, the page does them itself.

use freefall_model::worker::{Job, Worker};
use js_sys::Uint32Array;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use super::thread::{LONGEST_SILENCE, MOST_DEATHS, Thread, WORKER_REPLACED};
use crate::web::dom;
use crate::web::stage::Stage;

const SCRIPT: &str = "worker.js";
const TREE_BUILDER: &str = "tree";

pub struct WebWorker {
    stage: Stage,
    name: &'static str,
    thread: Option<Thread>,
    is_ready: bool,
    /// The job in hand and when it was given. It is kept so that it can be given again.
    job: Option<(Job, f64)>,
    deaths: u32,
}

impl WebWorker {
    pub fn new(stage: Stage, name: &'static str) -> Self {
        Self { stage, name, thread: None, is_ready: false, job: None, deaths: 0 }
    }

    /// The page builds that itself, so that no first picture waits for a worker to download.
    fn is_for_first_shape(&self) -> bool {
        self.name == TREE_BUILDER && self.stage.pictured.get_untracked().is_none()
    }

    fn replace_thread(&mut self) {
        self.deaths += 1;
        self.is_ready = false;
        self.thread = (self.deaths < MOST_DEATHS).then(|| Thread::spawn(SCRIPT, self.name)).flatten();
        self.stage.notify(match self.thread {
            Some(_) => WORKER_REPLACED,
            None => "The background worker cannot run here. The page does its job, and may stutter.",
        });
    }
}

impl Worker for WebWorker {
    fn start(&mut self, job: Job) {
        if self.thread.is_none() && self.deaths == 0 && !self.is_for_first_shape() {
            self.thread = Thread::spawn(SCRIPT, self.name);
        }
        if let Some(thread) = self.thread.as_ref().filter(|_| self.is_ready) {
            thread.send(job.input.as_slice().into(), job.argument);
        }
        self.job = Some((job, dom::now()));
    }

    fn finish(&mut self) -> Option<Vec<u32>> {
        let Some(thread) = &self.thread else { return self.job.take().map(|(job, _)| job.run()) };
        let (job, since) = self.job.as_mut()?;
        match thread.take_messages().pop() {
            None if dom::now() - *since < LONGEST_SILENCE => {}
            Some(message) if message == "ready" => {
                self.is_ready = true;
                thread.send(job.input.as_slice().into(), job.argument);
                *since = dom::now();
            }
            Some(answer) if answer.is_instance_of::<Uint32Array>() => {
                (self.job, self.deaths) = (None, 0);
                return Some(answer.unchecked_into::<Uint32Array>().to_vec());
            }
            _ => {
                *since = dom::now();
                self.replace_thread();
            }
        }
        None
    }
}
