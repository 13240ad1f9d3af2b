//! A user's file, with its cut blocks blanked.

use super::{Language, classes, lexer};
use crate::statement::without_cut_blocks;
use crate::text::{self, MAX_BYTES};
use crate::value::Signature;
use anyhow::{Context, Result};
use std::io::Read;
use std::path::{Path, PathBuf};

pub struct Source {
    pub path: PathBuf,
    pub language: &'static Language,
    pub(super) text: String,
    /// The same before decoding, for a language whose files may declare another encoding.
    pub(super) bytes: Vec<u8>,
    /// Where its own headers and modules are. A source that we made has none.
    pub(super) folder: Option<PathBuf>,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self> {
        let language = Language::of(path)?;
        let mut bytes = Vec::new();
        let text = std::fs::File::open(path)
            .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
            .and_then(|_| text::read(&bytes[..]))
            .with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Source {
            path: path.into(),
            language,
            text: String::from_utf8(without_cut_blocks(text.as_bytes()))?,
            bytes: without_cut_blocks(&bytes),
            folder: Some(std::path::absolute(path)?.with_file_name("")),
        })
    }

    /// One that stands alone, such as a bundle.
    pub fn made(stem: &str, language: &'static Language, text: String) -> Self {
        let path = format!("{stem}.{}", language.extensions[0]).into();
        Source { path, language, bytes: text.clone().into(), text, folder: None }
    }

    /// The words for a class whose name is not the problem's, if that is what it has.
    pub fn misnamed_class(&self, signature: &Signature) -> Option<String> {
        let own = classes::nearest(&lexer::tokens(&self.text), &signature.class)?;
        Some(format!("The class must be named `{}`, not `{own}`.", signature.class))
    }
}
