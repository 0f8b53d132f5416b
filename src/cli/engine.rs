//! Which engine a command runs on.

use freefall::gpu::Gpu;
use freefall::native;
use freefall_model::scenes::needs_gpu;
use freefall_model::settings::Settings;
use freefall_model::settings::common::EngineChoice;

use super::{Failure, say};

/// `None` stands for the CPU. `timed` is for a benchmark.
pub fn open(settings: &Settings, choice: EngineChoice, timed: bool) -> Result<Option<Gpu>, Failure> {
    let why = match choice {
        EngineChoice::Cpu if needs_gpu(settings) => {
            return Err("engine: mode=liquid-3d runs only on the GPU. mode=liquid runs on the CPU too"
                .to_string()
                .into());
        }
        EngineChoice::Cpu => return Ok(None),
        EngineChoice::Auto if needs_gpu(settings) => return Ok(Some(native::open_gpu(timed)?)),
        EngineChoice::Gpu => return Ok(Some(native::open_gpu(timed)?)),
        EngineChoice::Auto => match native::open_gpu(timed) {
            // Both would use every core. A timed race could go either way, and a call must repeat its result.
            Ok(gpu) if gpu.is_software() => format!("the only GPU adapter, {}, is slower", gpu.info.name),
            Ok(gpu) => return Ok(Some(gpu)),
            Err(freefall::gpu::OpenError::NoAdapter(_)) => "there is no GPU adapter".into(),
            Err(error) => error.to_string(),
        },
    };
    say(&format!("Running on the CPU, as {why}"));
    Ok(None)
}
