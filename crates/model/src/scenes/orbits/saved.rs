//! A run as a checkpoint's sections, and a user's own system as a checkpoint at its start.

use glam::DVec3;

use super::primary::Orbit;
use super::run::{Ledger, Rules, Run};
use super::system::System;
use super::units::Units;
use super::{INFO, code, params, presets};
use crate::checkpoint::{Checkpoint, Tag, require};
use crate::settings::Settings;
use crate::settings::number::round_step;

const SYSTEM: Tag = *b"SYST";
const LEDGER: Tag = *b"LDGR";
const INTEGRATOR: Tag = *b"RADA";
/// How long the middling orbit of a user's system takes on the screen. Seconds.
const ORBIT_TIME: f64 = 10.0;

pub fn sections(run: &Run) -> Vec<(Tag, Vec<u8>)> {
    vec![
        (SYSTEM, code::write(&run.system).into_bytes()),
        (LEDGER, bytemuck::bytes_of(&run.ledger).into()),
        (INTEGRATOR, bytemuck::cast_slice(&run.state()).into()),
    ]
}

pub fn read(checkpoint: &Checkpoint) -> Result<Run, String> {
    let text = String::from_utf8_lossy(checkpoint.section::<u8>(SYSTEM, None)?);
    let system = code::read(&text).ok().flatten().filter(|system| system.time == checkpoint.time);
    require(system.is_some(), SYSTEM)?;
    let (ledger, state) = (checkpoint.value::<Ledger>(LEDGER)?, checkpoint.array::<DVec3>(INTEGRATOR)?);
    require(ledger.merger_count.max(ledger.integrator_steps) < 1 << 53, LEDGER)?;
    let run = Run::restore(system.unwrap_or_default(), Rules::of(&checkpoint.settings), ledger, &state);
    require(run.is_some(), INTEGRATOR).map(|()| run.expect("it was checked"))
}

/// Its link holds the bodies, unless they are too many. `adjust` may change the settings that were fitted to them.
pub fn start_of(system: System, units: Units, adjust: impl FnOnce(Settings) -> Settings) -> Checkpoint {
    let text = code::write(&system);
    let fits = text.len() <= code::MOST_BYTES;
    let mut settings = Settings::new(&INFO, presets::ALL.last().filter(|_| fits));
    settings.set(params::UNITS, units);
    settings.set(params::SYSTEM, if fits { text } else { String::new() });
    settings.set(params::FOLLOW, params::CENTRE_OF_MASS.into());
    settings.set(params::CAMERA, presets::overview(&system).to_string());
    settings.set(params::PACE, fitted_pace(&system, units));
    let settings = adjust(settings);
    Checkpoint {
        steps: 0,
        time: system.time,
        sections: sections(&Run::new(system, Rules::of(&settings))),
        settings,
    }
}

fn fitted_pace(system: &System, units: Units) -> f64 {
    let orbits = system
        .bodies
        .iter()
        .take(64)
        .filter_map(|body| Orbit::of(system, body, units.big_g()))
        .filter(|orbit| orbit.offset.length() > 1e-30);
    let circular_period =
        |orbit: &Orbit| std::f64::consts::TAU * orbit.offset.length() / orbit.circular_speed();
    let mut periods: Vec<_> = orbits.map(|orbit| orbit.period().unwrap_or(circular_period(&orbit))).collect();
    let middle = periods.len().saturating_sub(1) / 2;
    let period = if periods.is_empty() {
        ORBIT_TIME
    } else {
        *periods.select_nth_unstable_by(middle, f64::total_cmp).1
    };
    round_step(period / ORBIT_TIME).clamp(1e-12, 1e12)
}
