//! Makes each Rust solution a target of the folder's `Cargo.toml`, for `cargo check` and editors.
//!
//! Each solution is listed as a test target, since those need no `main`. Judging does not use the list.

use super::Folder;
use crate::support::text::{read_file, snake_case};
use anyhow::{Context, Result};
use rustc_hash::FxHashSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, value};

impl Folder {
    /// Adds a target for each of the `solutions` in `src`. A target that tcrun added is removed once its file is gone.
    pub fn list_in_manifest(&self, solutions: &[PathBuf]) -> Result<()> {
        let path = self.root.join("Cargo.toml");
        if !path.is_file() {
            return Ok(());
        }
        let old = read_file(&path)?;
        let mut manifest: DocumentMut = old.parse().with_context(|| path.display().to_string())?;
        // The manifest of a bare workspace can have no targets.
        if !manifest.contains_key("package") {
            return Ok(());
        }
        let tests = manifest.entry("test").or_insert(Item::ArrayOfTables(ArrayOfTables::new()));
        let Some(tests) = tests.as_array_of_tables_mut() else { return Ok(()) };
        let is_gone = |test: &Table| !self.root.join(text_of(test, "path")).exists();
        tests.retain(|test| !is_written_by_tcrun(test) || !is_gone(test));

        let mut names: FxHashSet<_> =
            tests.iter().map(|test| text_of(test, "name").to_string()).collect();
        let mut files: FxHashSet<_> =
            tests.iter().map(|test| text_of(test, "path").to_string()).collect();
        for solution in solutions.iter().filter(|file| file.parent() == Some(&self.solutions())) {
            let Some(stem) = solution.file_stem().and_then(|stem| stem.to_str()) else { continue };
            let file = format!("src/{stem}.rs");
            if !self.root.join(&file).exists() || !files.insert(file.clone()) {
                continue;
            }
            let mut name = snake_case(stem);
            while !names.insert(name.clone()) {
                name.push('_');
            }
            tests.push(Table::from_iter([("name", value(name)), ("path", value(file))]));
        }
        let new = manifest.to_string();
        if new != old {
            replace_text(&path, new)?;
        }
        Ok(())
    }
}

/// Replaces a file in one step, so that a failure cannot leave half of it. The file keeps its line
/// endings and its permissions, and a link stays a link.
fn replace_text(path: &Path, text: String) -> Result<()> {
    let has_crlf = std::fs::read(path)?.contains(&b'\r');
    let text = if has_crlf { text.replace('\n', "\r\n") } else { text };
    let path = path.canonicalize()?;
    let mut draft = tempfile::NamedTempFile::new_in(path.with_file_name(""))?;
    draft.write_all(text.as_bytes())?;
    draft.as_file().set_permissions(path.metadata()?.permissions())?;
    draft.persist(path)?;
    Ok(())
}

fn text_of<'a>(test: &'a Table, key: &str) -> &'a str {
    test.get(key).and_then(Item::as_str).unwrap_or_default()
}

/// Whether a target is exactly as tcrun writes one. With a comment or another key, it is the user's.
fn is_written_by_tcrun(test: &Table) -> bool {
    let stem = text_of(test, "path").strip_prefix("src/").and_then(|file| file.strip_suffix(".rs"));
    let around = [test.decor().prefix(), test.decor().suffix()].into_iter().flatten();
    let text: String =
        around.filter_map(|text| text.as_str()).chain([&test.to_string()[..]]).collect();
    let has_comment = text.contains('#');
    let has_usual_name =
        stem.is_some_and(|stem| text_of(test, "name").trim_end_matches('_') == snake_case(stem));
    test.len() == 2 && !has_comment && has_usual_name
}
