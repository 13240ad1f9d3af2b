//! Keeps the practice folder's `Cargo.toml` in step with its solutions, so that `cargo check` and
//! editors still work after a solution is added, renamed or deleted.

use crate::commands::options;
use crate::library::home::Home;
use crate::task::programs;
use anyhow::Result;
use std::path::PathBuf;

/// Updates the manifest. `just_written` are solutions that the library has not seen yet.
/// A manifest that cannot be updated only causes a note, since judging does not depend on it.
pub fn update_manifest(just_written: Vec<PathBuf>, home: &Home) -> Result<()> {
    let Some(folder) = home.practice()? else { return Ok(()) };
    let solutions = [programs::all_solutions(home)?, just_written].concat();
    if let Err(error) = folder.list_in_manifest(&solutions) {
        options::notes([format!("Cargo.toml is left as it is: {error:#}")]);
    }
    Ok(())
}
