//! `--until` and `--from`: a time to run to.

use freefall_model::scenes::galaxy::params;
use freefall_model::scenes::orbits::calendar;
use freefall_model::scenes::orbits::units::Units;
use freefall_model::scenes::{galaxy, orbits};
use freefall_model::settings::number::{parse_number, trimmed};
use freefall_model::settings::{Settings, quoted};

/// Julian.
const YEAR: f64 = 365.25 * 86_400.0;
/// In seconds.
const UNITS: [(&str, f64); 9] = [
    ("Gyr", 1e9 * YEAR),
    ("Myr", 1e6 * YEAR),
    ("kyr", 1e3 * YEAR),
    ("yr", YEAR),
    ("d", 86_400.0),
    ("h", 3600.0),
    ("min", 60.0),
    ("ms", 1e-3),
    ("s", 1.0),
];

/// The length of a step in the scene's unit, and that unit in seconds if it has one.
fn clock_of(settings: &Settings) -> (f64, Option<f64>) {
    if settings.scene.key == galaxy::INFO.key {
        (settings.get(params::DT), settings.get(params::UNITS).pick(Some(1e6 * YEAR), None))
    } else if settings.scene.key == orbits::INFO.key {
        let day = (orbits::params::units(settings) == Units::Solar).then_some(86_400.0);
        (settings.get(orbits::params::PACE) / orbits::STEPS_PER_SECOND, day)
    } else {
        (settings.scene.steps_per_second.recip(), Some(1.0))
    }
}

/// The time that `text` names, in the scene's unit.
pub fn time_of(flag: &str, text: &str, settings: &Settings) -> Result<f64, String> {
    let (_, own_unit) = clock_of(settings);
    if let Some(date) = calendar::parse(text.trim()) {
        let epoch =
            (settings.scene.key == orbits::INFO.key).then(|| orbits::params::epoch(settings)).flatten();
        return Ok(date - epoch.ok_or(format!("{flag}: only scene=orbits&preset=solar-system has dates"))?);
    }
    let lower = text.trim().to_lowercase();
    let with_unit =
        |(name, seconds): &(&str, f64)| Some((lower.strip_suffix(&name.to_lowercase())?, *seconds));
    let (figure, scale) = match UNITS.iter().find_map(with_unit) {
        Some((figure, seconds)) => (
            figure,
            seconds / own_unit.ok_or(format!("{flag}: with G = 1, time has no unit; give a bare number"))?,
        ),
        None => (text, 1.0),
    };
    let names = UNITS.map(|(name, _)| name).join(", ");
    let figure = parse_number(figure.trim(), false).map_err(|_| {
        format!(
            "{flag}: {} is not a time; give a number, bare or with one of {names}, or in Orbits a date",
            quoted(text)
        )
    })?;
    Ok(scale * figure)
}

/// The fewest steps that take a run from time `now` to the time that `text` names. Only Orbits can go back.
pub fn steps_until(flag: &str, text: &str, settings: &Settings, now: f64) -> Result<u32, String> {
    let ((step, _), time) = (clock_of(settings), time_of(flag, text, settings)?);
    let is_reversible = settings.scene.key == orbits::INFO.key;
    // A time that rounding puts just past a step is reached by that step.
    let steps = ((time - now).abs() / step - 1e-6).ceil().max(f64::from(is_reversible && time != now));
    if time < now - 1e-6 * step && !is_reversible {
        Err(format!("{flag}: the run is already at {}", trimmed(now)))
    } else if steps > u32::MAX.into() {
        Err(format!("{flag}: {} is more than {} steps away", quoted(text), u32::MAX))
    } else {
        Ok(steps as u32)
    }
}
