//! Makes each Rust solution a target of the folder's `Cargo.toml`, for `cargo check` and editors.
//!
//! A solution is a test target, since those need no `main`. Judging does not depend on this.

use super::Folder;
use crate::text::{read_file, snake_case};
use anyhow::{Context, Result};
use std::io::Write;
use std::path::PathBuf;
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, value};

impl Folder {
    /// Lists those of `solutions` that lie in `src`, and drops the targets there whose files are gone.
    pub fn list_in_manifest(&self, solutions: &[PathBuf]) -> Result<()> {
        let path = self.root.join("Cargo.toml");
        if !path.is_file() {
            return Ok(());
        }
        let old = read_file(&path)?;
        let mut manifest: DocumentMut = old.parse().with_context(|| path.display().to_string())?;
        let tests = manifest.entry("test").or_insert(Item::ArrayOfTables(ArrayOfTables::new()));
        let Some(tests) = tests.as_array_of_tables_mut() else { return Ok(()) };
        let file_of =
            |test: &Table| test.get("path").and_then(Item::as_str).unwrap_or_default().to_string();
        tests.retain(|test| {
            !file_of(test).starts_with("src/") || self.root.join(file_of(test)).exists()
        });

        for solution in solutions.iter().filter(|file| file.parent() == Some(&self.solutions())) {
            let Some(stem) = solution.file_stem().and_then(|stem| stem.to_str()) else { continue };
            let file = format!("src/{stem}.rs");
            if self.root.join(&file).exists() && tests.iter().all(|test| file_of(test) != file) {
                tests.push(Table::from_iter([
                    ("name", value(snake_case(stem))),
                    ("path", value(file)),
                ]));
            }
        }
        let new = manifest.to_string();
        if new != old {
            let mut draft = tempfile::NamedTempFile::new_in(self.solutions())?;
            draft.write_all(new.as_bytes())?;
            draft.as_file().set_permissions(path.metadata()?.permissions())?;
            draft.persist(path.canonicalize()?)?;
        }
        Ok(())
    }
}
