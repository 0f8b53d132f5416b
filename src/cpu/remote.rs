//! A handle on a solver that behaves like a GPU's queue: orders never wait, and results come later.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::task::Poll;

use freefall_cpu::{Solver, wire};
use freefall_model::checkpoint::{Capture, Tag};
use freefall_model::worker::Line;

use crate::host::{Host, Solvers};

/// Orders in flight are what the solver does in this many polls: enough that it never idles, and few enough that
/// a pause is prompt.
const POLLS_IN_FLIGHT: f32 = 3.0;
/// The weight of the last poll in the solver's pace.
const SMOOTHING: f32 = 0.2;
const LEAST_IN_FLIGHT: usize = 2;
const MOST_IN_FLIGHT: usize = 32;

enum Place {
    #[cfg(not(target_arch = "wasm32"))]
    Here,
    Away(Box<dyn Line>),
}

type Reader<S> = Box<dyn FnOnce(&S)>;

/// What has yet to be sent.
enum Held<S: Solver> {
    Order(S::Order),
    /// Made once this many orders are done. It holds up all behind it.
    LateOrder(usize, Box<dyn FnOnce() -> S::Order>),
    EndOfBatch,
}

pub struct Remote<S: Solver> {
    state: S,
    place: Place,
    held: RefCell<VecDeque<Held<S>>>,
    given: usize,
    done: usize,
    done_at_last_poll: usize,
    /// How many orders it finishes between polls, while it has any.
    pace: f32,
    /// Each with the number of orders that it waits for.
    readers: RefCell<VecDeque<(usize, Reader<S>)>>,
}

impl<S: Solver + 'static> Remote<S> {
    /// `name` is that of the solver's binary in crates/solvers.
    pub fn new(host: &Host, name: &'static str, state: S) -> Self {
        let place = match &host.solvers {
            #[cfg(not(target_arch = "wasm32"))]
            Solvers::InPlace => Place::Here,
            #[cfg(not(target_arch = "wasm32"))]
            Solvers::Lagging => {
                Place::Away(Box::new(super::lagging::Lagging::<S>::new(&wire::encode(&state))))
            }
            Solvers::Workers(open) => Place::Away(open(name, wire::encode(&state))),
        };
        Self {
            state,
            place,
            held: RefCell::default(),
            given: 0,
            done: 0,
            done_at_last_poll: 0,
            pace: 1.0,
            readers: RefCell::default(),
        }
    }

    pub fn order(&mut self, order: S::Order) {
        self.given += 1;
        #[cfg(not(target_arch = "wasm32"))]
        if let Place::Here = self.place {
            self.done += 1;
            return self.state.obey(&order);
        }
        self.send(Some(Held::Order(order)));
    }

    /// Gives an order that depends on what an earlier [`Self::then`] reads.
    pub fn order_late(&mut self, make: impl FnOnce() -> S::Order + 'static) {
        if self.pending() == 0 {
            return self.order(make());
        }
        self.send(Some(Held::LateOrder(self.given, Box::new(make))));
        self.given += 1;
    }

    /// Puts `next` behind what is held, and sends as much as may go.
    fn send(&self, next: Option<Held<S>>) {
        let (Some(line), mut held) = (self.line(), self.held.borrow_mut()) else { return };
        held.extend(next);
        let may_go =
            |first: &mut Held<S>| !matches!(first, Held::LateOrder(orders, _) if *orders > self.done);
        while let Some(first) = held.pop_front_if(may_go) {
            match first {
                Held::Order(order) => line.order(&wire::encode(&order)),
                Held::LateOrder(_, make) => line.order(&wire::encode(&make())),
                Held::EndOfBatch => line.end_batch(),
            }
        }
    }

    fn line(&self) -> Option<&dyn Line> {
        match &self.place {
            #[cfg(not(target_arch = "wasm32"))]
            Place::Here => None,
            Place::Away(line) => Some(line.as_ref()),
        }
    }

    /// Takes in the answers that have come. Returns whether the state has changed since the last poll.
    pub fn poll(&mut self) -> bool {
        let answers = self.line().map(Line::answers).unwrap_or_default();
        let readers = self.readers.get_mut();
        for (index, answer) in answers.iter().enumerate() {
            self.done += answer.orders;
            let is_awaited = readers.front().is_some_and(|(orders, _)| *orders == self.done);
            if is_awaited || index + 1 == answers.len() {
                self.state = wire::decode(&answer.state);
            }
            while let Some((_, read)) = readers.pop_front_if(|(orders, _)| *orders == self.done) {
                read(&self.state);
            }
        }
        self.send(None);
        let news = self.done - std::mem::replace(&mut self.done_at_last_poll, self.done);
        if news + self.pending() > 0 {
            self.pace += SMOOTHING * (news as f32 - self.pace);
        }
        news > 0
    }

    /// As the finished orders left it.
    pub fn state(&self) -> &S {
        &self.state
    }

    /// How many orders are unfinished.
    pub fn pending(&self) -> usize {
        self.given - self.done
    }

    /// How many more orders are worth giving now.
    pub fn room(&self) -> u32 {
        let in_flight =
            ((POLLS_IN_FLIGHT * self.pace).ceil() as usize).clamp(LEAST_IN_FLIGHT, MOST_IN_FLIGHT);
        in_flight.saturating_sub(self.pending()) as u32
    }

    /// Calls `read` once exactly the orders given so far are done.
    pub fn then(&self, read: impl FnOnce(&S) + 'static) {
        if self.pending() == 0 {
            return read(&self.state);
        }
        self.send(Some(Held::EndOfBatch));
        self.readers.borrow_mut().push_back((self.given, Box::new(read)));
    }

    /// Adds a section to a checkpoint, of the state that the orders given so far lead to.
    pub fn capture(&self, capture: &mut Capture, tag: Tag, section: impl FnOnce(&S) -> Vec<u8> + 'static) {
        let bytes = Rc::new(Cell::new(None));
        let delivery = bytes.clone();
        self.then(move |state| delivery.set(Some(section(state))));
        // A reader is dropped unused if its scene ends first.
        let piece =
            move || if Rc::strong_count(&bytes) > 1 { Poll::Pending } else { Poll::Ready(bytes.take()) };
        capture.add_pieces(tag, 0, vec![Box::new(piece)]);
    }
}
