//! The practice folder's `Cargo.toml`.

use crate::commands::options;
use crate::library::home::Home;
use crate::task::programs;
use anyhow::Result;
use std::path::PathBuf;

/// Keeps `cargo check` working after a solution is added, renamed or deleted. It stops no command.
/// `more` are solutions that the library may not know of yet.
pub fn update_manifest(more: Vec<PathBuf>, home: &Home) -> Result<()> {
    if let Some(folder) = home.practice()? {
        let updated = folder.list_in_manifest(&[programs::all_solutions(home)?, more].concat());
        options::notes(
            updated.err().map(|error| format!("Cargo.toml is left as it is: {error:#}")),
        );
    }
    Ok(())
}
