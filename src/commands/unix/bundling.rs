//! Bundles the user's own solution, as `bundle` does ours.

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

/// Makes one file of the user's solution, and returns it once it has passed its trial.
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
