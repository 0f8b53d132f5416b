//! A solver of the CPU engine in a Web Worker. Batches of orders queue up in the worker, so it never waits for
//! a frame. If it dies, a new one starts from the last answer and gets the unanswered batches again.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use freefall_model::worker::{Answer, Batch, Line};
use js_sys::Uint8Array;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;

use super::thread::{LONGEST_SILENCE, MOST_DEATHS, Thread, WORKER_REPLACED};
use crate::web::dom;
use crate::web::outage::Outage;
use crate::web::stage::Stage;

pub struct WorkerLine(Rc<RefCell<Connection>>);

struct Connection {
    stage: Stage,
    name: &'static str,
    thread: Option<Thread>,
    /// After the last batch that was answered.
    state: Uint8Array,
    open: Batch,
    unanswered: VecDeque<Batch>,
    /// When the worker was last heard from, or had nothing to do.
    heard: f64,
    deaths: u32,
}

impl WorkerLine {
    pub fn open(stage: Stage, name: &'static str, state: Vec<u8>) -> Self {
        let (state, open, unanswered) = (state.as_slice().into(), Batch::default(), VecDeque::new());
        let mut connection =
            Connection { stage, name, thread: None, state, open, unanswered, heard: 0.0, deaths: 0 };
        connection.start();
        Self(Rc::new(RefCell::new(connection)))
    }
}

impl Connection {
    fn start(&mut self) {
        self.heard = dom::now();
        self.thread = Thread::spawn("solver.js", self.name);
        if let Some(thread) = &self.thread {
            // A copy, since sending gives it away.
            thread.send(Uint8Array::new(&self.state), 0);
            self.unanswered.iter().for_each(|batch| thread.send(batch.bytes.as_slice().into(), 0));
        }
    }

    fn end_batch(&mut self) {
        let batch = std::mem::take(&mut self.open);
        if batch.orders == 0 {
            return;
        }
        if let Some(thread) = &self.thread {
            thread.send(batch.bytes.as_slice().into(), 0);
        }
        if self.unanswered.is_empty() {
            self.heard = dom::now();
        }
        self.unanswered.push_back(batch);
    }

    fn replace_thread(&mut self) {
        self.deaths += 1;
        if self.deaths < MOST_DEATHS {
            self.start();
            self.stage.notify(WORKER_REPLACED);
        } else {
            self.thread = None;
            self.stage.refusal.set(Some(Outage::new(
                "This browser cannot compute the scene",
                "Without WebGPU it takes a background worker with WebAssembly SIMD, as in Safari 16.4, Chrome 91 and Firefox 114. If the browser is newer, check the connection and reload.",
                format!("the worker {} stopped {MOST_DEATHS} times", self.name),
            )));
        }
    }
}

impl Line for WorkerLine {
    fn order(&self, order: &[u8]) {
        let open = &mut self.0.borrow_mut().open;
        if open.orders == 0 {
            // This runs as soon as the present frame has given all its orders.
            let connection = self.0.clone();
            spawn_local(async move { connection.borrow_mut().end_batch() });
        }
        open.push(order);
    }

    fn end_batch(&self) {
        self.0.borrow_mut().end_batch();
    }

    fn answers(&self) -> Vec<Answer> {
        let (connection, mut answers) = (&mut *self.0.borrow_mut(), Vec::new());
        let mut has_failed = connection.thread.is_none();
        for message in connection.thread.as_ref().map(Thread::take_messages).unwrap_or_default() {
            let Ok(state) = message.dyn_into::<Uint8Array>() else {
                has_failed = true;
                break;
            };
            let batch = connection.unanswered.pop_front().expect("each answer has its batch");
            answers.push(Answer { orders: batch.orders, state: state.to_vec() });
            (connection.state, connection.heard, connection.deaths) = (state, dom::now(), 0);
        }
        let is_silent = !connection.unanswered.is_empty() && dom::now() - connection.heard > LONGEST_SILENCE;
        if (has_failed || is_silent) && connection.deaths < MOST_DEATHS {
            connection.replace_thread();
        }
        answers
    }
}
