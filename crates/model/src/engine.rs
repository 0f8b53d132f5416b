//! x

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(untagged)]
pub enum Readout {
    Count(u64),
    Number(f64),
    Word(&'static str),
}

impl Readout {
    pub fn number(self) -> Option<f64> {
        match self {
            Readout::Count(count) => Some(count as f64),
            Readout::Number(number) => Some(number),
            Readout::Word(_) => None,
        }
    }
}

impl std::fmt::Display for Readout {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Readout::Count(count) => count.fmt(out),
            Readout::Number(number) => number.fmt(out),
            Readout::Word(word) => word.fmt(out),
        }
    }
}
