//! Puts a package on disk. It appears whole or not at all, and overwrites nothing.

use super::Package;
use crate::task::Task;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use tempfile::TempDir;
use zip::write::SimpleFileOptions;

#[derive(Clone, Copy, PartialEq)]
pub enum Container {
    Folder,
    Zip,
}

/// The folder or the file that a task's package gets, which must not exist yet.
pub fn destination(task: &Task, out: &Path, container: Container) -> Result<PathBuf> {
    let name = task.signature.class.to_ascii_lowercase().replace('_', "");
    let path = out.join(if name.is_empty() { "problem" } else { &name });
    let path = if container == Container::Zip { path.with_extension("zip") } else { path };
    ensure!(
        path.symlink_metadata().is_err(),
        "{} already exists, and nothing is overwritten",
        path.display()
    );
    Ok(path)
}

fn mode(text: &str) -> u32 {
    if text.starts_with("#!/bin/sh") { 0o755 } else { 0o644 }
}

fn scratch_beside(path: &Path) -> Result<TempDir> {
    let parent = path.with_file_name("");
    fs::create_dir_all(&parent)?;
    Ok(tempfile::Builder::new().prefix(".tcrun-").tempdir_in(parent.join("."))?)
}

impl Package {
    pub fn write(&self, path: &Path, container: Container) -> Result<()> {
        match container {
            Container::Folder => self.write_folder(path),
            Container::Zip => self.write_zip(path),
        }
    }

    fn write_folder(&self, folder: &Path) -> Result<()> {
        let write = || {
            let scratch = scratch_beside(folder)?;
            let draft = scratch.path().join("package");
            for (path, text) in &self.files {
                let path = draft.join(path);
                fs::create_dir_all(path.with_file_name(""))?;
                fs::write(&path, text)?;
                fs::set_permissions(&path, fs::Permissions::from_mode(mode(text)))?;
            }
            // This fails if anything but an empty folder has come to be there.
            anyhow::Ok(fs::rename(draft, folder)?)
        };
        write().with_context(|| format!("cannot write {}", folder.display()))
    }

    fn write_zip(&self, file: &Path) -> Result<()> {
        let write = || {
            let scratch = scratch_beside(file)?;
            let draft = scratch.path().join("package");
            let mut zip = zip::ZipWriter::new(fs::File::create(&draft)?);
            for (path, text) in &self.files {
                zip.start_file(path, SimpleFileOptions::default().unix_permissions(mode(text)))?;
                zip.write_all(text.as_bytes())?;
            }
            zip.finish()?;
            anyhow::Ok(tempfile::TempPath::try_from_path(draft)?.persist_noclobber(file)?)
        };
        write().with_context(|| format!("cannot write {}", file.display()))
    }
}
