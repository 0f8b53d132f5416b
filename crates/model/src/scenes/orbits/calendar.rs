//! Gregorian dates, as days from J2000: noon on 1 January 2000. All are in TDB, which has no leap seconds.

use crate::settings::number::float;
use crate::settings::quoted;

pub const JULIAN_DATE_OF_J2000: f64 = 2_451_545.0;
/// At the start of 1970.
pub const UNIX_EPOCH: f64 = -10_957.5;

/// The midnight that begins a day. A month past 12 lies in the next year.
fn midnight(year: i64, month: i64, day: i64) -> f64 {
    // Years are counted from March, so that a leap day comes last.
    let (year, month) = (year + (month - 3).div_euclid(12), (month - 3).rem_euclid(12));
    let leap_days = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
    (365 * year + leap_days + (153 * month + 2) / 5 + day) as f64 - 730_426.5
}

/// Reads `2027-08-02`, with or without `T10:08` or `T10:08:30.5`.
pub fn parse(text: &str) -> Option<f64> {
    let (date, clock) = text.split_once(['T', 't', ' ']).unwrap_or((text, "0:0"));
    let mut parts = date.split(['-', '/']).map(|part| part.parse::<u16>().ok().map(i64::from));
    let (year, month, day) = (parts.next()??, parts.next()??, parts.next()??);
    let mut days = midnight(year, month, day);
    let mut is_real =
        year >= 1000 && (1..=12).contains(&month) && day > 0 && days < midnight(year, month + 1, 1);
    let mut scales = [(24.0, 24.0), (60.0, 1440.0), (60.0, 86_400.0)].into_iter();
    for part in clock.split(':') {
        let ((limit, per_day), figure) = (scales.next()?, float(part.trim())?);
        is_real &= (0.0..limit).contains(&figure);
        days += figure / per_day;
    }
    (is_real && parts.next().is_none()).then_some(days)
}

/// An empty text names no date.
pub fn parse_start(text: &str) -> Result<Option<f64>, String> {
    let cause = match parse(text) {
        _ if text.is_empty() => return Ok(None),
        Some(days) if (midnight(1900, 1, 1)..midnight(2101, 1, 1)).contains(&days) => return Ok(Some(days)),
        Some(_) => "is outside the limits, 1900 to 2100",
        None => "is not a date such as 2027-08-02 or 2027-08-02T10:08, with no time zone",
    };
    Err(format!("{} {cause}", quoted(text)))
}

/// The date, and the time of day to the minute.
pub fn written(days: f64) -> [String; 2] {
    let minutes = ((days.clamp(-1e15, 1e15) + 0.5) * 1440.0 + 1e-6).floor();
    let (start, minute) = ((minutes / 1440.0).floor() - 0.5, minutes.rem_euclid(1440.0) as u32);
    let guess = 2001 + (start / 365.2425).floor() as i64;
    let year = (guess - 3..=guess).rfind(|year| midnight(*year, 1, 1) <= start).unwrap_or(guess);
    let month = (1..=12).rfind(|month| midnight(year, *month, 1) <= start).unwrap_or(1);
    let day = (start - midnight(year, month, 0)) as u32;
    [format!("{year:04}-{month:02}-{day:02}"), format!("{:02}:{:02}", minute / 60, minute % 60)]
}
