//! Runs cargo with no time limit, and shows its progress.

use crate::languages::build::MissingTool;
use crate::languages::progress::show_progress;
use crate::support::process::{Launch, Resources, Runner, Stream};
use crate::support::text::{self, clip};
use anyhow::{Result, anyhow};
use std::cell::Cell;
use std::path::Path;
use std::time::Duration;

const LIMITS: Resources = Resources { time: Duration::from_secs(86_400), memory_bytes: 1 << 40 };
/// The words that start cargo's lines of progress.
const STEPS: [&str; 5] = ["Blocking", "Updating", "Downloading", "Downloaded", "Compiling"];

pub struct CargoOutput {
    pub stdout: String,
    /// The reason why cargo failed, if it did.
    pub error: Option<anyhow::Error>,
}

impl CargoOutput {
    /// Returns what cargo printed, or its error if it failed.
    pub fn into_stdout(self) -> Result<String> {
        match self.error {
            Some(error) => Err(error),
            None => Ok(self.stdout),
        }
    }
}

/// Runs a command of cargo's in `folder`. A failure of cargo's own is a part of the output.
pub fn run(command: Launch, folder: &Path) -> Result<CargoOutput> {
    let command =
        command.env("CARGO_TERM_COLOR", Some("never")).in_folder(folder).in_plain_locale();
    let mut runner = Runner::new(&command, LIMITS)?;
    let log = runner.path_of(Stream::Stderr);
    let shown = Cell::new(0);
    // The runner asks this again and again whether to give up, which is our chance to show
    // progress.
    let show_news = || {
        let text = text::read_file(&log).unwrap_or_default();
        let whole_lines = &text[..text.rfind('\n').unwrap_or(0)];
        for line in whole_lines.lines().filter(|line| is_step(line)).skip(shown.get()) {
            show_progress(line);
            shown.set(shown.get() + 1);
        }
        false
    };
    let need = "a Rust solution that lies in a package needs cargo";
    let exit = runner.run("", &show_news).map_err(|error| MissingTool::blamed(error, need))?;
    show_news();

    let stdout = text::read(runner.open(Stream::Stdout)?)?;
    if exit.status.success() {
        return Ok(CargoOutput { stdout, error: None });
    }
    let log = runner.log(Stream::Stderr)?;
    let reason = log.lines().skip_while(|line| !line.starts_with("error")).take(14);
    let reason: String = reason.map(|line| format!("\n  {}", clip(line, 200))).collect();
    let error = anyhow!("cargo cannot get the crates of {}:{reason}", folder.display());
    Ok(CargoOutput { stdout, error: Some(error) })
}

/// Whether a line tells of progress. The user's own crates, whose lines have a path, are built at
/// every save, which is no news.
fn is_step(line: &str) -> bool {
    line.split_whitespace().next().is_some_and(|word| STEPS.contains(&word))
        && !line.contains(" (/")
}
