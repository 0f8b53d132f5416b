//! A solver gives the same answers in place as it does behind a line, as in a page.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use freefall::cpu::Remote;
use freefall::host::{Host, Solvers};
use freefall_cpu::Solver;
use freefall_model::engine::Processor;
use serde::{Deserialize, Serialize};

use crate::support::host_on;

#[derive(Serialize, Deserialize)]
struct Log(Vec<u32>);

impl Solver for Log {
    type Order = u32;

    fn obey(&mut self, order: &u32) {
        self.0.push(*order);
    }
}

fn remote(solvers: Solvers) -> Remote<Log> {
    Remote::new(&Host { solvers, ..host_on(Processor::Cpu) }, "log", Log(Vec::new()))
}

#[test]
fn readers_and_late_orders_keep_their_places_among_the_orders() {
    for solvers in [Solvers::InPlace, Solvers::Lagging] {
        let mut remote = remote(solvers);
        let (sum, seen) = (Rc::new(Cell::new(0)), Rc::new(RefCell::new(Vec::new())));
        let (written_sum, written_log) = (sum.clone(), seen.clone());
        remote.order(1);
        remote.order(2);
        remote.then(move |log| written_sum.set(log.0.iter().sum()));
        remote.order(7);
        remote.order_late(move || 100 * sum.get());
        remote.order(8);
        remote.then(move |log| written_log.borrow_mut().clone_from(&log.0));
        remote.order(9);
        for _ in 0..8 {
            remote.poll();
        }
        assert_eq!(*seen.borrow(), [1, 2, 7, 300, 8]);
        assert_eq!((remote.pending(), &remote.state().0[..]), (0, &[1, 2, 7, 300, 8, 9][..]));
    }
}

#[test]
fn a_solver_that_lags_runs_out_of_room_until_it_answers() {
    let mut remote = remote(Solvers::Lagging);
    (0..remote.room()).for_each(|order| remote.order(order));
    assert_eq!((remote.room(), remote.state().0.len()), (0, 0));
    let given = remote.pending();
    assert_eq!([remote.poll(), remote.poll(), remote.poll()], [false, true, false]);
    assert!(remote.room() >= 2 && remote.state().0.len() == given);
}
