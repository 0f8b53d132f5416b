//! `freefall run`, `bench` and `solve`. Each prints one JSON object, or one line on what went wrong.

mod bench;
mod dash;
mod engine;
mod output;
mod picture;
mod plan;
mod recording;
mod resume;
mod run;
mod series;
mod session;
mod until;

use std::io::{ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use freefall_model::settings::number::parse_number;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::Value as Json;

/// Runs Freefall's scenes without a browser, on the same simulation code.
#[derive(Parser)]
#[command(name = "freefall", version)]
enum Command {
    /// Run a scene and print its readouts
    Run(run::Options),
    /// Time a scene's steps
    Bench(bench::Options),
    /// Find out whether a Dash level can be won
    Solve(plan::Source),
}

enum Failure {
    /// The user can mend it. Exit status 2.
    Input(String),
    /// The machine cannot do it. Exit status 1.
    Machine(String),
    /// By Ctrl-C. Exit status 130, as a shell would give.
    Interrupted(String),
}

impl From<String> for Failure {
    fn from(cause: String) -> Self {
        Failure::Input(cause)
    }
}

impl From<freefall::gpu::OpenError> for Failure {
    fn from(error: freefall::gpu::OpenError) -> Self {
        Failure::Machine(error.to_string())
    }
}

pub fn main() -> ExitCode {
    let (cause, status) = match parse_arguments().and_then(execute) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Input(cause)) => (cause, 2),
        Err(Failure::Machine(cause)) => (cause, 1),
        Err(Failure::Interrupted(cause)) => (cause, 130),
    };
    say(&cause);
    ExitCode::from(status)
}

/// On standard error. If that is closed, there is nobody to tell.
fn say(text: &str) {
    let _ = writeln!(std::io::stderr(), "freefall: {text}");
}

/// A reader that has closed the pipe, as `head` does, has all that it wants.
fn print(report: &Json) -> Result<(), Failure> {
    match writeln!(std::io::stdout(), "{report}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::Machine(format!("standard output: {error}")))
        }
        _ => Ok(()),
    }
}

fn parse_arguments() -> Result<Command, Failure> {
    use clap::error::ErrorKind::{DisplayHelp, DisplayHelpOnMissingArgumentOrSubcommand, DisplayVersion};
    Command::try_parse().map_err(|error| {
        if matches!(error.kind(), DisplayHelp | DisplayVersion | DisplayHelpOnMissingArgumentOrSubcommand) {
            error.exit();
        }
        let text = error.to_string();
        let first_paragraph: Vec<_> =
            text.lines().take_while(|line| !line.is_empty()).map(str::trim).collect();
        Failure::Input(first_paragraph.join(" ").replacen("error: ", "", 1))
    })
}

fn execute(command: Command) -> Result<(), Failure> {
    match command {
        Command::Run(options) => run::run(&options),
        Command::Bench(options) => print(&bench::bench(&options)?),
        Command::Solve(source) => print(&dash::solve(&source)?),
    }
}

/// Takes a count as a link would: `1000`, `1e3` or `1k`.
fn parse_count<const LEAST: u32>(text: &str) -> Result<u32, String> {
    let count = parse_number(text, true).map_err(|cause| format!("it {cause}"))?;
    if count.fract() != 0.0 || !(f64::from(LEAST)..=u32::MAX.into()).contains(&count) {
        return Err(format!("expected a whole number from {LEAST} to {}", u32::MAX));
    }
    Ok(count as u32)
}

fn has_extension(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case(ending))
}

/// Drawn on standard error, and only on a terminal.
fn progress_bar(doing: &'static str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}, {eta} left")
        .expect("the template is valid");
    ProgressBar::new(length).with_style(style).with_message(doing)
}
