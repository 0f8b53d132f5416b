//! `--series`: a row of readouts at a time, each written out at once so that a killed run keeps them.

use std::fs::File;
use std::io::Write;

use freefall_model::engine::Readout;
use serde_json::{Value, json};

use super::output::Output;

pub struct Series {
    output: Output,
    /// With the columns, which the first row settles.
    file: Option<(File, Vec<&'static str>)>,
}

/// With the digits that the final report prints. What is no number is left empty.
fn cell(readout: Option<Readout>) -> String {
    match json!(readout) {
        Value::Null => String::new(),
        Value::String(word) => word,
        figure => figure.to_string(),
    }
}

impl Series {
    pub fn new(output: Output) -> Self {
        Self { output, file: None }
    }

    pub fn add(&mut self, readouts: &[(&'static str, Readout)]) -> Result<(), String> {
        self.write_row(readouts).map_err(|error| format!("{}: {error}", self.output.name.display()))
    }

    fn write_row(&mut self, readouts: &[(&'static str, Readout)]) -> std::io::Result<()> {
        let mut text = String::new();
        let (file, columns) = match &mut self.file {
            Some(started) => started,
            none => {
                let columns: Vec<_> = readouts.iter().map(|(key, _)| *key).collect();
                text = columns.join(",") + "\n";
                none.insert((File::create(&self.output.name)?, columns))
            }
        };
        let figure = |column| readouts.iter().find(|(key, _)| key == column).map(|(_, readout)| *readout);
        text += &(columns.iter().map(figure).map(cell).collect::<Vec<_>>().join(",") + "\n");
        file.write_all(text.as_bytes())
    }
}
