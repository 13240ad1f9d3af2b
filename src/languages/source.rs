//! The text of a solution: a user's file without its cut blocks, or a file that we have made.

use crate::statement::{CutLines, without_cut_blocks};
use crate::support::text::{self, MAX_BYTES};
use anyhow::{Context, Result};
use std::io::Read;
use std::path::{Path, PathBuf};

pub struct Source {
    pub path: PathBuf,
    pub text: String,
    /// The text before decoding, for a language whose files may declare another encoding.
    pub(super) bytes: Vec<u8>,
    /// The folder that holds the source's own headers and modules. A source that we made has none.
    pub(super) folder: Option<PathBuf>,
    /// The flags by which a judge would build a bundle, such as its edition.
    pub(super) judges_flags: Vec<String>,
    /// The folder in which a bundle's compiler runs, since rustup chooses a toolchain by it.
    pub(super) home: Option<PathBuf>,
}

impl Source {
    pub(super) fn read_with(path: &Path, cut_lines: CutLines) -> Result<Self> {
        let mut bytes = Vec::new();
        let text = std::fs::File::open(path)
            .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
            .and_then(|_| text::read(&bytes[..]))
            .with_context(|| format!("cannot read {}", path.display()))?;
        let cut = |bytes: &[u8]| without_cut_blocks(bytes, cut_lines);
        Ok(Source {
            path: path.into(),
            text: String::from_utf8(cut(text.as_bytes()))?,
            bytes: cut(&bytes),
            folder: Some(std::path::absolute(path)?.with_file_name("")),
            judges_flags: Vec::new(),
            home: None,
        })
    }

    pub(super) fn extension(&self) -> String {
        self.path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
    }

    pub fn append(&mut self, text: &str) {
        self.text += text;
        self.bytes.extend(text.bytes());
    }

    /// Makes a source that is in no file and has no neighbours, such as a bundle.
    pub fn made(stem: &str, extension: &str, text: String) -> Self {
        let path = format!("{stem}.{extension}").into();
        Source {
            path,
            bytes: text.clone().into(),
            text,
            folder: None,
            judges_flags: Vec::new(),
            home: None,
        }
    }
}
