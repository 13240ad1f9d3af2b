//! Writes the files of a new practice folder.

use super::SETTINGS;
use super::progress::{self, HEADER};
use crate::library::testfiles::write_whole;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};

const SCRIPT: &str = "run_tests.sh";
const LIB_RS: &str = "//! Code that your solutions share, as `practice::…`. A bundle puts it in.\n";

/// Makes the folder, for solutions with the extension `language`. No file is overwritten, and
/// those that were already there are returned.
pub fn init(
    folder: &Path,
    language: &str,
    library: &[PathBuf],
    references: &[PathBuf],
) -> Result<Vec<PathBuf>> {
    let settings = folder.join(SETTINGS);
    ensure!(
        settings.symlink_metadata().is_err(),
        "{} already exists, and nothing is overwritten",
        settings.display()
    );
    for (option, paths) in [("--library", library), ("--references", references)] {
        for path in paths {
            ensure!(path.is_dir(), "{option}: there is no folder `{}`", path.display());
        }
    }
    progress::ensure_is_ours(&folder.join("progress.csv"))?;
    for name in ["src", "testdata"] {
        fs::create_dir_all(folder.join(name))
            .with_context(|| format!("cannot make {}", folder.join(name).display()))?;
    }
    let mut settings = format!(
        "# Folders of statements and tests, from this file's folder.\nlibrary = {}\nlanguage = {}\n",
        toml_paths(folder, library)?,
        toml_edit::Value::from(language)
    );
    if !references.is_empty() {
        settings += &format!(
            "# Other people's solutions, which `submit` and `judge` build and run as references.\nreferences = {}\n",
            toml_paths(folder, references)?
        );
    }
    let mut files = vec![(SCRIPT, include_str!("../../../run_tests.sh")), ("progress.csv", HEADER)];
    if language == "rs" {
        files.extend([
            ("Cargo.toml", include_str!("Cargo.toml.in")),
            ("src/lib.rs", LIB_RS),
            (".gitignore", "/target\n"),
        ]);
    }
    files.push((SETTINGS, &settings));

    let mut kept = Vec::new();
    for (name, text) in files {
        let path = folder.join(name);
        if path.symlink_metadata().is_ok() {
            kept.push(path);
            continue;
        }
        write_whole(&[(&path, text)])?;
        #[cfg(unix)]
        if name == SCRIPT {
            fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        }
    }
    Ok(kept)
}

/// Lists paths for the settings, where a relative path starts from the practice folder.
fn toml_paths(folder: &Path, others: &[PathBuf]) -> Result<toml_edit::Array> {
    let mut paths = toml_edit::Array::new();
    for path in others {
        let path = if path.is_absolute() { path.clone() } else { relative_path(folder, path)? };
        paths.push(
            path.to_str()
                .with_context(|| format!("{} is not UTF-8, as TOML must be", path.display()))?,
        );
    }
    Ok(paths)
}

/// Returns the relative path that leads from `folder` to `path`.
fn relative_path(folder: &Path, path: &Path) -> Result<PathBuf> {
    let (folder, path) = (folder.canonicalize()?, path.canonicalize()?);
    let shared =
        folder.components().zip(path.components()).take_while(|(one, other)| one == other).count();
    let up: PathBuf = folder.components().skip(shared).map(|_| "..").collect();
    let relative = up.join(path.components().skip(shared).collect::<PathBuf>());
    // Collecting the components drops the slash that joining an empty path leaves.
    Ok(if relative.as_os_str().is_empty() { ".".into() } else { relative.components().collect() })
}
