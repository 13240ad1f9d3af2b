//! The part of `tcrun bundle` that handles the user's own solution. It builds and runs the bundle,
//! and so needs Unix.

use super::progress::{ProgressBar, show_passing_line};
use crate::bundle::{Bundle, JudgeCrates};
use crate::cases::format::Format;
use crate::commands::options;
use crate::commands::streams::note;
use crate::judge::Solution;
use crate::languages::show_progress_with;
use crate::support::process::Interrupts;
use crate::support::text::counted;
use crate::task::Task;
use anyhow::Result;
use std::path::Path;

/// Bundles a solution, tries the bundle on its tests, and returns its text.
/// If it `leaves_crates`, the libraries that AtCoder provides are left out of the bundle.
pub fn bundle(task: &Task, file: &Path, format: Format, leaves_crates: bool) -> Result<String> {
    let format = task.medium.format(format);
    task.given.ensure_carried(format)?;
    let _interrupts = Interrupts::defer();
    let solution = Solution::file(file, task, Some(format))?;
    let crates = if leaves_crates { JudgeCrates::AtCoders } else { JudgeCrates::None };
    let bar = ProgressBar::new();
    show_progress_with(show_passing_line);
    let (bundle, trial) = Bundle::tried(&solution, task, format, crates)?;
    drop(bar);
    options::notes(trial.notes);
    let (bytes, cases) = (counted(bundle.text.len(), "byte"), counted(trial.cases, "case"));
    note(format_args!("bundled {}: {bytes}, tried on {cases}", file.display()));
    Ok(bundle.text)
}
