//! Bytes to text, and text to short quotations.

use anyhow::{Context, Result};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub const MAX_BYTES: u64 = 64 << 20;

/// Zeroing a larger buffer is a tenth of the time of a tiny case.
const CHUNK_BYTES: usize = 1 << 14;

/// Text as it arrives. Its lines end in `\n`, and it has no byte-order mark.
pub struct Decoder<R> {
    source: R,
    decoder: encoding_rs::Decoder,
    bytes: Vec<u8>,
    chunk: String,
    /// The last chunk ended in CR, which may be half of a CRLF.
    after_return: bool,
}

impl<R: Read> Decoder<R> {
    pub fn new(source: R) -> Self {
        let (decoder, bytes) = (encoding_rs::UTF_8.new_decoder(), vec![0; CHUNK_BYTES]);
        Decoder { source, decoder, bytes, chunk: String::new(), after_return: false }
    }

    /// Appends what one read gives. Says whether there may be more; if not, do not call again.
    pub fn append_to(&mut self, text: &mut String) -> io::Result<bool> {
        let length = self.source.read(&mut self.bytes)?;
        self.chunk.clear();
        self.chunk.reserve(self.decoder.max_utf8_buffer_length(length).unwrap_or_default());
        _ = self.decoder.decode_to_string(&self.bytes[..length], &mut self.chunk, length == 0);

        let chunk = &self.chunk[usize::from(self.after_return && self.chunk.starts_with('\n'))..];
        // Files joined by `cat` keep their marks.
        if chunk.contains('\r') || chunk.contains('\u{feff}') {
            *text += &chunk.replace("\r\n", "\n").replace('\r', "\n").replace('\u{feff}', "");
        } else {
            *text += chunk;
        }
        if !self.chunk.is_empty() {
            self.after_return = self.chunk.ends_with('\r');
        }
        Ok(length > 0)
    }
}

pub fn too_large() -> io::Error {
    let message = format!("larger than the limit of {} MiB", MAX_BYTES >> 20);
    io::Error::new(io::ErrorKind::FileTooLarge, message)
}

/// Decodes to the end.
pub fn read(source: impl Read) -> io::Result<String> {
    let mut decoder = Decoder::new(source.take(MAX_BYTES + 1));
    let mut text = String::new();
    while decoder.append_to(&mut text)? {}
    if decoder.source.limit() == 0 { Err(too_large()) } else { Ok(text) }
}

pub fn read_file(path: &Path) -> Result<String> {
    File::open(path).and_then(read).with_context(|| format!("cannot read {}", path.display()))
}

pub fn is_too_large(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::FileTooLarge)
}

/// The start of `text`, safe to show on one line of a terminal.
pub fn clip(text: &str, most_chars: usize) -> String {
    let mut chars = text.chars();
    let mut shown: String = chars.by_ref().take(most_chars).map(printable).collect();
    if chars.next().is_some() {
        shown.push('…');
    }
    shown
}

pub fn printable(c: char) -> char {
    match c {
        _ if c.is_whitespace() => ' ',
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    }
}

/// With each control character spelt out, but for line breaks and tabs.
pub fn escaped(text: &str) -> String {
    let mut shown = String::new();
    for c in text.chars() {
        if c.is_control() && !matches!(c, '\n' | '\t') {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: impl Into<i128>) -> String {
    let number = number.into();
    let mut digits = number.to_string();
    let first = usize::from(number < 0);
    for at in (first + 1..=digits.len().saturating_sub(3)).rev().step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

/// `getXORSum` as `get_xor_sum`.
pub fn snake_case(name: &str) -> String {
    let bytes = name.as_bytes();
    let mut snake = String::new();
    for (at, c) in name.char_indices() {
        let starts_word = c.is_ascii_uppercase()
            && at > 0
            && bytes[at - 1] != b'_'
            && (!bytes[at - 1].is_ascii_uppercase()
                || bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase));
        if starts_word {
            snake.push('_');
        }
        snake.push(c.to_ascii_lowercase());
    }
    snake
}

/// Whether a word is in a list that white space parts.
pub fn is_among(words: &str, word: &str) -> bool {
    words.split_whitespace().any(|other| other == word)
}

/// `1 case`, `2 cases`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count as i64), if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_digits_in_threes() {
        let numbers = [0, 999, -999, 1000, -100_000, 1_234_567].map(grouped);
        assert_eq!(numbers, ["0", "999", "-999", "1,000", "-100,000", "1,234,567"]);
    }

    #[test]
    fn chunks_may_end_anywhere() {
        let bytes = "\u{feff}é\r\n\r\rb\r\n".as_bytes();
        for cut in 1..bytes.len() {
            assert_eq!(read(bytes[..cut].chain(&bytes[cut..])).unwrap(), "é\n\n\nb\n");
        }
    }

    #[test]
    fn clipping_hides_escape_sequences() {
        assert_eq!(clip("\x1b[2Jé\tand more", 6), "\u{fffd}[2Jé …");
    }
}
