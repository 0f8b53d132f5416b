//! A scene's way to its solver on the CPU, wherever that runs.

#[cfg(not(target_arch = "wasm32"))]
mod lagging;
mod remote;

pub use self::remote::Remote;
