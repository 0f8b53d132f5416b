//! Stands in for a page's worker in native tests: all goes through bytes, and answers come a poll late.

use std::cell::RefCell;
use std::collections::VecDeque;

use freefall_cpu::{Solver, wire};
use freefall_model::worker::{Answer, Batch, Line};

pub struct Lagging<S> {
    solver: RefCell<S>,
    open: RefCell<Batch>,
    sent: RefCell<VecDeque<Batch>>,
}

impl<S: Solver> Lagging<S> {
    pub fn new(state: &[u8]) -> Self {
        Self { solver: RefCell::new(wire::decode(state)), open: RefCell::default(), sent: RefCell::default() }
    }
}

impl<S: Solver> Line for Lagging<S> {
    fn order(&self, order: &[u8]) {
        self.open.borrow_mut().push(order);
    }

    fn end_batch(&self) {
        self.sent.borrow_mut().extend(Some(self.open.take()).filter(|batch| batch.orders > 0));
    }

    fn answers(&self) -> Vec<Answer> {
        let due = self.sent.borrow_mut().pop_front();
        self.end_batch();
        let answer = |batch: Batch| Answer {
            orders: batch.orders,
            state: wire::serve(&mut *self.solver.borrow_mut(), &batch.bytes),
        };
        due.map(answer).into_iter().collect()
    }
}
