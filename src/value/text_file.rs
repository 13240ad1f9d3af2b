//! The text of a text problem's pair. A folder of them may be far larger than memory.

use super::Value;
use crate::cache::Stamp;
use crate::text::{self, MAX_BYTES};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::fs::File;
use std::path::{Path, PathBuf};

/// Room for the ID's line, beside a case of the largest size.
const ID_LINE_BYTES: u64 = 128;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TextFile {
    pub path: PathBuf,
    pub bytes: u64,
    /// With this, a value that was cached for the file is never taken for a later text of it.
    stamp: Option<Stamp>,
    /// An ID that its first line may hold, which is then no part of the text. It may be empty.
    id: String,
}

impl Value {
    /// Refuses a file that is too large at once, before any case has run.
    pub fn of_file(path: &Path, id: &str) -> Result<Self> {
        let bytes = path.metadata().and_then(|file| match file.len() {
            bytes if bytes > MAX_BYTES + ID_LINE_BYTES => Err(text::too_large()),
            bytes => Ok(bytes),
        });
        let bytes = bytes.with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Value::File(Box::new(TextFile {
            path: path.into(),
            bytes,
            stamp: Stamp::of(path),
            id: id.into(),
        })))
    }

    /// A text problem's case or answer. One from a file has every line ended, as a judge's has.
    pub fn whole_text(&self) -> Result<Cow<'_, str>> {
        let Value::File(file) = self else { return Ok(self.text().into()) };
        let TextFile { path, id, .. } = &**file;
        let text =
            File::open(path).and_then(|file| text::read_up_to(file, MAX_BYTES + ID_LINE_BYTES));
        let mut text = text.with_context(|| format!("cannot read {}", path.display()))?;
        text.drain(..text.len() - without_id_line(text.as_bytes(), id).len());
        if !text.is_empty() && !text.ends_with('\n') {
            text.push('\n');
        }
        Ok(text.into())
    }
}

pub fn without_id_line<'a>(input: &'a [u8], id: &str) -> &'a [u8] {
    let line = input.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
    let is_id = !id.is_empty() && line.trim_ascii() == id.as_bytes();
    if is_id { &input[line.len()..] } else { input }
}
