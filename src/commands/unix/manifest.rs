//! The practice folder's `Cargo.toml`.

use crate::commands::options;
use crate::home::Home;
use crate::lookup;
use anyhow::Result;

/// Keeps `cargo check` working after a solution is added, renamed or deleted. It stops no test.
pub fn update_manifest(home: &Home) -> Result<()> {
    if let Some(folder) = home.practice()? {
        let updated = folder.list_in_manifest(&lookup::all_solutions(home)?);
        options::notes(
            updated.err().map(|error| format!("Cargo.toml is left as it is: {error:#}")),
        );
    }
    Ok(())
}
