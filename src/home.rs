//! The library and the practice folder that a command works in.
//!
//! A command makes one of these, and passes it down. Each part is read when it is first asked for, so a
//! case of one of our own problems waits for neither.

use crate::library::Library;
use crate::practice::Folder;
use anyhow::Result;
use std::cell::OnceCell;

#[derive(Default)]
pub struct Home {
    practice: OnceCell<Option<Folder>>,
    library: OnceCell<Library>,
}

impl Home {
    /// The one that the current folder lies in.
    pub fn practice(&self) -> Result<Option<&Folder>> {
        if let Some(folder) = self.practice.get() {
            return Ok(folder.as_ref());
        }
        let folder = Folder::find()?;
        Ok(self.practice.get_or_init(|| folder).as_ref())
    }

    pub fn library(&self) -> Result<&Library> {
        if let Some(library) = self.library.get() {
            return Ok(library);
        }
        let list = std::env::var_os("TCRUN_PATH").unwrap_or_default();
        // An empty entry must not make code in the current folder run.
        let mut roots: Vec<_> =
            std::env::split_paths(&list).filter(|root| !root.as_os_str().is_empty()).collect();
        roots.extend(self.practice()?.iter().flat_map(|folder| folder.roots()));
        Ok(self.library.get_or_init(|| {
            if roots.is_empty() { Library::default() } else { Library::under(&roots) }
        }))
    }
}
