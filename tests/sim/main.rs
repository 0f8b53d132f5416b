//! Native tests, in one binary so that they link once. Those marked `#[ignore]` are the long
//! physics runs of scripts/validate.
#![cfg(not(target_arch = "wasm32"))]

mod any_settings;
mod checkpoints;
mod cli;
mod commands;
mod dash;
mod devices;
mod fluid;
mod galaxy;
mod imports;
mod layouts;
mod lessons;
mod links;
mod orbits;
mod pacing;
mod probe;
mod released;
mod remote;
mod support;
