//! The text of a solution: a user's file without its cut blocks, or a file that we have made.

use crate::statement::{CutLines, without_cut_blocks};
use crate::support::text::{self, MAX_BYTES};
use anyhow::{Context, Result, bail};
use std::io::Read;
use std::path::{Path, PathBuf};

/// Decoding puts this in the place of bytes that are not UTF-8.
const REPLACEMENT: &str = "\u{fffd}";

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
        let (bytes, text) = read_bytes_and_text(path)?;
        if is_lossy(&bytes) {
            // C++ is compiled from its own bytes, but its bundle is text. A Python bundle can quote any bytes.
            let keeps_its_bytes = match CommentSyntax::of(path) {
                CommentSyntax::Cpp => matches!(cut_lines, CutLines::Blanked),
                CommentSyntax::Python => declares_encoding(&text),
                CommentSyntax::JavaOrCSharp | CommentSyntax::Rust => false,
            };
            if !keeps_its_bytes {
                ensure_code_is_utf8(path, &without_cut_blocks(&bytes, CutLines::Blanked))?;
            }
        }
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

    /// Encodes the source's text, or an edit of it, with the file's own bytes where those were not UTF-8.
    pub(super) fn with_own_bytes(&self, text: &str) -> Vec<u8> {
        if !is_lossy(&self.bytes) {
            return text.into();
        }
        let mut originals = self.bytes.utf8_chunks().flat_map(|chunk| {
            let written_so = chunk.valid().matches(REPLACEMENT).map(str::as_bytes);
            written_so.chain([chunk.invalid()]).filter(|bytes| !bytes.is_empty())
        });
        let mut pieces = text.split(REPLACEMENT);
        let mut bytes = Vec::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            bytes.extend(originals.next().unwrap_or(REPLACEMENT.as_bytes()));
            bytes.extend(piece.bytes());
        }
        bytes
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

/// Reads a header, a module or a class for a bundle. Only its comments may be other than UTF-8.
pub(super) fn read_code(path: &Path) -> Result<String> {
    let (bytes, text) = read_bytes_and_text(path)?;
    if is_lossy(&bytes) {
        ensure_code_is_utf8(path, &bytes)?;
    }
    Ok(text)
}

fn read_bytes_and_text(path: &Path) -> Result<(Vec<u8>, String)> {
    let mut bytes = Vec::new();
    let text = std::fs::File::open(path)
        .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .and_then(|_| text::read(&bytes[..]))
        .with_context(|| format!("cannot read {}", path.display()))?;
    Ok((bytes, text))
}

/// Whether decoding loses some of these bytes, since they are neither UTF-8 nor marked as UTF-16.
fn is_lossy(bytes: &[u8]) -> bool {
    let is_utf16 = bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff");
    !is_utf16 && str::from_utf8(bytes).is_err()
}

/// Whether a Python source names an encoding other than UTF-8, as in `# coding: gbk`.
pub(super) fn declares_encoding(text: &str) -> bool {
    text.lines().take(2).any(|line| {
        line.trim_start().starts_with('#')
            && (line.contains("coding:") || line.contains("coding="))
            && !line.to_lowercase().contains("utf")
    })
}

fn ensure_code_is_utf8(path: &Path, bytes: &[u8]) -> Result<()> {
    // A replacement character that the user wrote is no loss, so it is masked.
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text += &chunk.valid().replace(REPLACEMENT, "?");
        if !chunk.invalid().is_empty() {
            text += REPLACEMENT;
        }
    }
    let text = text::read(text.as_bytes())?;
    let code = CommentSyntax::of(path).with_ascii_comments(&text);
    if let Some(index) = code.lines().position(|line| line.contains(REPLACEMENT)) {
        bail!(
            "{}: line {} has bytes that are not UTF-8 outside a comment; save the file as UTF-8",
            path.display(),
            index + 1
        );
    }
    Ok(())
}

/// The rules by which a file's comments are told from its literals.
#[derive(Clone, Copy, PartialEq)]
enum CommentSyntax {
    Cpp,
    JavaOrCSharp,
    Python,
    Rust,
}

impl CommentSyntax {
    fn of(path: &Path) -> Self {
        match &path.extension().unwrap_or_default().to_string_lossy().to_lowercase()[..] {
            "py" => CommentSyntax::Python,
            "rs" => CommentSyntax::Rust,
            "java" | "cs" => CommentSyntax::JavaOrCSharp,
            // A header may have any extension.
            _ => CommentSyntax::Cpp,
        }
    }

    /// Puts `?` in the place of each character of a comment that is not ASCII.
    fn with_ascii_comments(self, mut rest: &str) -> String {
        let mut text = String::new();
        while let Some(first) = rest.chars().next() {
            let comment = self.length_of_comment(rest);
            let length = comment.or_else(|| self.length_of_literal(rest));
            let (piece, after) = rest.split_at(length.unwrap_or(first.len_utf8()));
            text.extend(
                piece.chars().map(|c| if comment.is_some() && !c.is_ascii() { '?' } else { c }),
            );
            rest = after;
        }
        text
    }

    fn length_of_comment(self, text: &str) -> Option<usize> {
        if self == CommentSyntax::Python {
            return length_between(text, "#", "\n");
        }
        length_between(text, "//", "\n").or_else(|| length_between(text, "/*", "*/"))
    }

    fn length_of_literal(self, text: &str) -> Option<usize> {
        let raw: &[_] = match self {
            CommentSyntax::Cpp => &[("R\"(", ")\"")],
            CommentSyntax::JavaOrCSharp => &[("@\"", "\"")],
            CommentSyntax::Python => &[],
            CommentSyntax::Rust => &[("r#\"", "\"#"), ("r\"", "\"")],
        };
        if let Some(length) =
            raw.iter().find_map(|(opener, closer)| length_between(text, opener, closer))
        {
            return Some(length);
        }
        let quote =
            ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quote| text.starts_with(quote))?;
        // A lone quote starts a lifetime in Rust, and separates digits in C++.
        let is_char = text.starts_with("'\\") || text.chars().nth(2) == Some('\'');
        if quote == "'" && self != CommentSyntax::Python && !is_char {
            return None;
        }
        let mut body = text[quote.len()..].chars();
        while !body.as_str().starts_with(quote) {
            match body.next() {
                Some('\\') => _ = body.next(),
                Some(_) => (),
                None => return Some(text.len()),
            }
        }
        Some(text.len() - body.as_str().len() + quote.len())
    }
}

/// Measures the text up to the end of `closer`, if it starts with `opener`.
fn length_between(text: &str, opener: &str, closer: &str) -> Option<usize> {
    let after = text.strip_prefix(opener)?.split_once(closer).map_or("", |(_, after)| after);
    Some(text.len() - after.len())
}
