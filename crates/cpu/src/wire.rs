//! States and orders as the bytes that pass between a page and its worker, which are of one build.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Solver;

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("plain data can be encoded")
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> T {
    postcard::from_bytes(bytes).expect("this build encoded it")
}

/// Obeys orders that lie end to end, and gives the state that they lead to.
pub fn serve<S: Solver>(solver: &mut S, mut orders: &[u8]) -> Vec<u8> {
    while !orders.is_empty() {
        let (order, rest) = postcard::take_from_bytes(orders).expect("this build encoded it");
        solver.obey(&order);
        orders = rest;
    }
    encode(solver)
}
