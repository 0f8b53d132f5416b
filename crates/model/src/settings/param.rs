//! A parameter is declared once. The panel, links, presets, the command line and the docs follow.

use super::Settings;
use super::number::parse_number;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    /// A choice's key, or a document such as a camera pose.
    Text(String),
}

impl std::fmt::Display for Value {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Value::Number(number) => number.fmt(out),
            Value::Text(text) => text.fmt(out),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Range {
    pub slider: [f64; 2],
    /// A link may go past the slider, as far as this.
    pub limit: [f64; 2],
    pub logarithmic: bool,
    pub whole: bool,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Number(Range),
    /// Pairs of key and label.
    Choice(&'static [(&'static str, &'static str)]),
    Switch,
    /// State that is not a scalar. The function says why a text is not acceptable.
    Document(fn(&str) -> Result<(), String>),
}

/// Where the panel puts a parameter.
#[derive(Clone, Copy, PartialEq)]
pub enum Tier {
    Main,
    Advanced,
    /// In links only, or behind a control of its own.
    Hidden,
}

#[derive(Clone, Copy)]
pub struct Param {
    pub key: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub kind: Kind,
    /// Written as in a link.
    pub default: &'static str,
    pub unit: fn(&Settings) -> &'static str,
    /// A live parameter changes the running scene. Any other restarts it.
    pub live: bool,
    /// Whether it is only a way to watch or handle the run, which a rewind leaves as it is.
    pub is_for_viewing: bool,
    pub tier: Tier,
    /// Whether the parameter has any effect under the other settings.
    pub applies: fn(&Settings) -> bool,
    /// Whether a live parameter also goes into the starting state. See [`super::start`].
    pub shapes_start: fn(&Settings) -> bool,
}

/// A value that could not be taken as written.
#[derive(Debug)]
pub struct Rejected {
    pub reason: String,
    /// The nearest limit, if the value was merely out of range.
    pub nearest: Option<Value>,
}

impl From<String> for Rejected {
    fn from(reason: String) -> Self {
        Self { reason, nearest: None }
    }
}

impl Param {
    pub const fn new(key: &'static str, label: &'static str, kind: Kind, default: &'static str) -> Self {
        Self {
            key,
            label,
            help: "",
            kind,
            default,
            unit: |_| "",
            live: false,
            is_for_viewing: false,
            tier: Tier::Advanced,
            applies: |_| true,
            shapes_start: |_| false,
        }
    }

    pub const fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    pub const fn unit(self, unit: fn(&Settings) -> &'static str) -> Self {
        Self { unit, ..self }
    }

    pub const fn live(self) -> Self {
        Self { live: true, ..self }
    }

    /// It is live too.
    pub const fn for_viewing(self) -> Self {
        Self { live: true, is_for_viewing: true, ..self }
    }

    pub const fn tier(self, tier: Tier) -> Self {
        Self { tier, ..self }
    }

    pub const fn only_if(self, applies: fn(&Settings) -> bool) -> Self {
        Self { applies, ..self }
    }

    pub const fn shapes_start_if(self, shapes_start: fn(&Settings) -> bool) -> Self {
        Self { shapes_start, ..self }
    }

    /// Reads a value as a person would type it.
    pub fn parse(&self, text: &str) -> Result<Value, Rejected> {
        let text = text.trim();
        match self.kind {
            Kind::Number(range) => range.parse(text),
            Kind::Choice(choices) => match choices.iter().find(|(key, _)| key.eq_ignore_ascii_case(text)) {
                Some((key, _)) => Ok(Value::Text(key.to_string())),
                None => {
                    let keys: Vec<_> = choices.iter().map(|(key, _)| *key).collect();
                    Err(format!("{} is not one of {}", quoted(text), keys.join(", ")).into())
                }
            },
            Kind::Switch => match text.to_ascii_lowercase().as_str() {
                "1" | "true" | "on" | "yes" => Ok(Value::Number(1.0)),
                "0" | "false" | "off" | "no" => Ok(Value::Number(0.0)),
                _ => Err(format!("{} is neither 0 nor 1", quoted(text)).into()),
            },
            Kind::Document(check) => Ok(check(text).map(|()| Value::Text(text.into()))?),
        }
    }
}

impl Range {
    pub const fn linear(low: f64, high: f64) -> Self {
        Self { slider: [low, high], limit: [low, high], logarithmic: false, whole: false }
    }

    pub const fn log(low: f64, high: f64) -> Self {
        Self { logarithmic: true, ..Self::linear(low, high) }
    }

    pub const fn limit(self, low: f64, high: f64) -> Self {
        Self { limit: [low, high], ..self }
    }

    pub const fn whole(self) -> Self {
        Self { whole: true, ..self }
    }

    fn parse(&self, text: &str) -> Result<Value, Rejected> {
        let number = parse_number(text, self.whole).map_err(|cause| format!("{} {cause}", quoted(text)))?;
        let [low, high] = self.limit;
        let nearest = if self.whole { number.round() } else { number }.clamp(low, high);
        if nearest == number {
            return Ok(Value::Number(number));
        }
        let cause = if (low..=high).contains(&number) {
            "is not a whole number".into()
        } else {
            format!("is outside the limits, {low} to {high}")
        };
        Err(Rejected { reason: format!("{} {cause}", quoted(text)), nearest: Some(Value::Number(nearest)) })
    }

    /// Where `value` sits on the slider, from 0 to 1.
    pub fn position(&self, value: f64) -> f64 {
        let [low, high] = self.slider;
        let value = value.clamp(low, high);
        if self.logarithmic { (value / low).ln() / (high / low).ln() } else { (value - low) / (high - low) }
    }

    /// The value at a slider position, rounded to a figure that reads well in a link.
    pub fn value_at(&self, position: f64) -> f64 {
        let [low, high] = self.slider;
        if position <= 0.0 || position >= 1.0 {
            return if position <= 0.0 { low } else { high };
        }
        let exact =
            if self.logarithmic { low * (high / low).powf(position) } else { low + (high - low) * position };
        let resolution = if self.logarithmic { exact / 10.0 } else { (high - low) / 50.0 };
        let decimals = -resolution.log10().floor() as i32;
        let scale = 10f64.powi(decimals.abs());
        let rounded =
            if decimals > 0 { (exact * scale).round() / scale } else { (exact / scale).round() * scale };
        if self.whole { rounded.round() } else { rounded }.clamp(low, high)
    }
}

/// A user's text as it appears in a message: on one line, and short.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let shown: String = text.chars().take(LONGEST).map(|c| if c.is_control() { ' ' } else { c }).collect();
    format!("\"{shown}{}\"", if text.chars().nth(LONGEST).is_some() { "…" } else { "" })
}
