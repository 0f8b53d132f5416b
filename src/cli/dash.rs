//! The command line's side of Dash.

use freefall::runner::Runner;
use freefall::settings::Settings;

pub fn solve(_settings: &Settings) -> Result<serde_json::Value, String> {
    unimplemented!("the dash scene")
}

/// Plays `presses` for `steps` ticks, or until the run ends.
pub fn play(_runner: &mut Runner, _presses: &str, _steps: Option<u64>) -> Result<(), String> {
    unimplemented!("the dash scene")
}
