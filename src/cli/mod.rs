//! `freefall run`, `bench` and `solve`. Each prints one JSON object, or one line on what went wrong.

mod bench;
mod dash;
mod load;
mod run;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser};
use freefall::native;
use freefall::render::Offscreen;
use freefall::runner::Runner;
use freefall::scene::Host;
use freefall::scenes;
use freefall::settings::{Settings, link, quoted};
use glam::UVec2;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::Value as Json;

/// WebGPU's default limit on a texture's side.
const LARGEST_SIDE: u32 = 8192;

/// Runs Freefall's scenes without a browser, on the same simulation code.
#[derive(Parser)]
#[command(name = "freefall", version)]
enum Command {
    /// Run a scene and print its readouts
    Run(run::Options),
    /// Time a scene's steps on the GPU
    Bench(bench::Options),
    /// Find out whether a Dash level can be won
    Solve {
        /// A whole address, or only its pairs: 'scene=dash&level=classic'
        link: String,
    },
}

/// What `run` and `bench` start from.
#[derive(Args)]
struct Start {
    /// A whole address, or only its pairs: 'preset=plummer&bodies=50000'
    link: String,
    /// Take the galaxy's bodies from a table (m x y z vx vy vz, or named columns) or a Tipsy file
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = parse_size)]
    size: UVec2,
}

type Starter = dyn FnOnce(&Host, &Settings) -> Runner;

struct Plan {
    settings: Settings,
    start: Box<Starter>,
}

enum Failure {
    /// The user can mend it. Exit status 2.
    Input(String),
    /// The machine cannot do it. Exit status 1.
    Machine(String),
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
        Ok(report) => {
            println!("{report}");
            return ExitCode::SUCCESS;
        }
        Err(Failure::Input(cause)) => (cause, 2),
        Err(Failure::Machine(cause)) => (cause, 1),
    };
    eprintln!("freefall: {cause}");
    ExitCode::from(status)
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

fn execute(command: Command) -> Result<Json, Failure> {
    match command {
        Command::Run(options) => run::run(&options),
        Command::Bench(options) => bench::bench(&options),
        Command::Solve { link } => Ok(dash::solve(&read_link(&link)?)?),
    }
}

/// Here a bad value is an error, where the page would give a notice and carry on.
fn read_link(text: &str) -> Result<Settings, String> {
    let reading = link::read(text, scenes::ALL);
    if let Some(problem) = reading.problems.into_iter().next() {
        return Err(problem.cause);
    }
    if !text.contains(['=', '/']) && !text.trim_matches(['#', '?', ' ']).is_empty() {
        return Err(format!("link: {} has no key=value pairs; try 'preset=spiral'", quoted(text)));
    }
    Ok(reading.settings)
}

fn parse_size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=LARGEST_SIDE).contains(side));
    text.split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)))
        .ok_or(format!("expected WIDTHxHEIGHT, each from 1 to {LARGEST_SIDE}"))
}

impl Start {
    /// Reads the link and the file, which needs no GPU.
    fn plan(&self) -> Result<Plan, String> {
        let settings = read_link(&self.link)?;
        match &self.load {
            Some(path) => load::plan(path, &self.link, &settings),
            None => Ok(Plan { settings, start: Box::new(Runner::start) }),
        }
    }

    /// The scene, ready for its first step.
    fn runner(&self, host: &Host, plan: Plan) -> Runner {
        let mut runner = (plan.start)(host, &plan.settings);
        runner.scene.resize(&Offscreen::viewport(self.size));
        let bar = progress_bar("preparing", 100);
        native::prepare(&mut runner, |done| bar.set_position((done * 100.0) as u64));
        bar.finish_and_clear();
        runner
    }
}

/// Drawn on standard error, and only on a terminal.
fn progress_bar(doing: &'static str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}, {eta} left")
        .expect("the template is valid");
    ProgressBar::new(length).with_style(style).with_message(doing)
}
