//! What is remembered of a level between visits.

use crate::scenes::dash::presses::Presses;

const VERSION: &str = "1";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    pub attempts: u64,
    /// Per cent.
    pub best: f64,
    /// Per cent, in practice.
    pub practised: f64,
    /// The run that reached `best`.
    pub ghost: Presses,
}

impl Record {
    pub fn write(&self) -> String {
        format!("{VERSION};{};{};{};{}", self.attempts, self.best, self.practised, self.ghost)
    }

    pub fn read(text: &str) -> Option<Self> {
        let mut fields = text.strip_prefix(VERSION)?.strip_prefix(';')?.split(';');
        let per_cent =
            |field: &str| crate::settings::number::float(field).filter(|value| (0.0..=100.0).contains(value));
        Some(Self {
            attempts: fields.next()?.parse::<u32>().ok()?.into(),
            best: per_cent(fields.next()?)?,
            practised: per_cent(fields.next()?)?,
            ghost: Presses::parse(fields.next()?).ok()?,
        })
    }

    /// Keeps the better of each figure, as when two tabs have played one level.
    pub fn merge(&mut self, other: Record) {
        self.attempts = self.attempts.max(other.attempts);
        self.practised = self.practised.max(other.practised);
        if other.best >= self.best {
            (self.best, self.ghost) = (other.best, other.ghost);
        }
    }
}
