//! A scene's way to its solver on the CPU, wherever that runs.

mod cadence;
#[cfg(not(target_arch = "wasm32"))]
mod lagging;
mod remote;

pub use self::cadence::Cadence;
pub use self::remote::Remote;
