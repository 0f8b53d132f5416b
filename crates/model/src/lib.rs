//! Freefall without a GPU: settings and links, starting states, files, Dash's rules, and the traits that
//! a simulation is run through. Nothing here names wgpu, Leptos, the DOM or a wall clock.
//!
//! The supported interfaces are links and the command line. This crate is internal.
#![doc(hidden)]

pub mod appearance;
pub mod camera;
pub mod checkpoint;
pub mod clock;
pub mod curriculum;
pub mod engine;
pub mod fitness;
pub mod governor;
pub mod input;
pub mod layout;
pub mod lessons;
pub mod measure;
pub mod probe;
pub mod scenes;
pub mod settings;
pub mod vertex;
pub mod worker;
