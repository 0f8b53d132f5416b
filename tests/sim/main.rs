//! Native tests, in one binary so that they link once. Those marked `#[ignore]` are the long
//! physics runs of scripts/validate.
#![cfg(not(target_arch = "wasm32"))]

mod dash;
mod fluid;
mod layouts;
mod support;
