//! The case or the answer of a text problem. It is bytes, and is never decoded.

use super::Value;
use crate::support::cache::Stamp;
use crate::support::text::{self, MAX_BYTES};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

/// Room for the ID's line, beside a case of the largest size.
const ID_LINE_BYTES: u64 = 128;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Text {
    Held(Vec<u8>),
    /// It is read only when its turn comes, since a folder of them may be far larger than memory.
    File {
        path: PathBuf,
        length: u64,
        /// With this, a value that was cached for the file is never taken for a later text of it.
        stamp: Option<Stamp>,
        /// An ID that its first line may hold, which is then no part of the text. It may be empty.
        id: String,
    },
}

impl Text {
    /// Refuses a file that is too large at once, before any case has run.
    pub fn of_file(path: &Path) -> Result<Self> {
        let length = path.metadata().and_then(|file| match file.len() {
            length if length > MAX_BYTES + ID_LINE_BYTES => Err(text::too_large()),
            length => Ok(length),
        });
        let length = length.with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Text::File { path: path.into(), length, stamp: Stamp::of(path), id: String::new() })
    }

    /// As an editor may have saved it.
    pub fn of_saved(bytes: impl Into<Vec<u8>>) -> Self {
        Text::Held(tidied(bytes.into()))
    }

    /// Without a first line that is this ID.
    pub fn after_id(mut self, wanted: &str) -> Self {
        if let Text::File { id, .. } = &mut self {
            *id = wanted.into();
        }
        self
    }

    pub fn path(&self) -> Option<&Path> {
        if let Text::File { path, .. } = self { Some(path) } else { None }
    }

    pub fn length(&self) -> u64 {
        match self {
            Text::Held(bytes) => bytes.len() as u64,
            Text::File { length, .. } => *length,
        }
    }

    pub fn bytes(&self) -> Result<Cow<'_, [u8]>> {
        let (path, id) = match self {
            Text::Held(bytes) => return Ok(bytes.into()),
            Text::File { path, id, .. } => (path, id),
        };
        let mut bytes = Vec::with_capacity(self.length() as usize + 1);
        let read = File::open(path)
            .and_then(|file| file.take(MAX_BYTES + ID_LINE_BYTES + 1).read_to_end(&mut bytes));
        let read = read.and_then(|length| {
            if length as u64 > MAX_BYTES + ID_LINE_BYTES { Err(text::too_large()) } else { Ok(()) }
        });
        read.with_context(|| format!("cannot read {}", path.display()))?;
        let mut bytes = tidied(bytes);
        bytes.drain(..length_of_id_line(&bytes, id));
        Ok(bytes.into())
    }

    /// For a problem that has a signature, whose values it spells.
    pub fn decoded(&self) -> Result<String> {
        match self {
            Text::Held(bytes) => Ok(text::read(&bytes[..])?),
            Text::File { path, .. } => text::read_file(path),
        }
    }
}

/// Undoes what Windows and editors do to a file: a byte-order mark, CRLF, and a missing last newline.
fn tidied(mut bytes: Vec<u8>) -> Vec<u8> {
    match encoding_rs::Encoding::for_bom(&bytes) {
        Some((encoding, mark)) if encoding == encoding_rs::UTF_8 => _ = bytes.drain(..mark),
        Some((encoding, _)) => bytes = encoding.decode(&bytes).0.into_owned().into(),
        None => (),
    }
    if bytes.contains(&b'\r') {
        let lines: Vec<_> = match bytes.contains(&b'\n') {
            true => bytes
                .split(|&byte| byte == b'\n')
                .map(|line| line.strip_suffix(b"\r").unwrap_or(line))
                .collect(),
            false => bytes.split(|&byte| byte == b'\r').collect(),
        };
        bytes = lines.join(&b'\n');
    }
    if bytes.last().is_some_and(|&last| last != b'\n') {
        bytes.push(b'\n');
    }
    bytes
}

/// It is 0 unless the first line is the ID, and data follows: a case may be that very word.
pub fn length_of_id_line(input: &[u8], id: &str) -> usize {
    let line = input.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
    let has_data = !input[line.len()..].trim_ascii().is_empty();
    if !id.is_empty() && line.trim_ascii() == id.as_bytes() && has_data { line.len() } else { 0 }
}

impl From<Text> for Value {
    fn from(text: Text) -> Self {
        Value::Text(Box::new(text))
    }
}

impl Value {
    /// Returns the text of a text problem's case or answer.
    pub fn as_text(&self) -> &Text {
        let Value::Text(text) = self else { unreachable!("read as a text") };
        text
    }

    pub fn bytes(&self) -> Result<Cow<'_, [u8]>> {
        self.as_text().bytes()
    }
}

#[test]
fn only_what_an_editor_adds_is_taken_off() {
    for (saved, wanted) in [
        (&b"\xef\xbb\xbfa\r\nb"[..], &b"a\nb\n"[..]),
        (b"\xff\xfea\0\r\0\n\0", b"a\n"),
        (b"caf\xe9 \0\ra \n\n", b"caf\xe9 \0\ra \n\n"),
        (b"a\rb\r", b"a\nb\n"),
        (b"", b""),
    ] {
        assert_eq!(tidied(saved.into()), wanted);
    }
    assert_eq!(
        ["A\n", "A\n \n", "A\nA\n", "AB\n1"].map(|input| length_of_id_line(input.as_bytes(), "A")),
        [0, 0, 2, 0]
    );
}
