//! Bytes to text, and text to short quotations.

use anyhow::{Context, Result};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub const MAX_BYTES: u64 = 64 << 20;

/// Reads to the end. Lines of the result end in `\n`, and it has no byte-order mark.
pub fn read(source: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_BYTES {
        let message = format!("larger than the limit of {} MiB", MAX_BYTES >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    let mut text = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
    drop(bytes);
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    // Files joined by `cat` keep their marks.
    if text.contains('\u{feff}') {
        text = text.replace('\u{feff}', "");
    }
    Ok(text)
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

/// `1234567` as `1,234,567`.
pub fn grouped(number: i64) -> String {
    let mut digits = number.to_string();
    let first = usize::from(number < 0);
    for at in (first + 1..=digits.len().saturating_sub(3)).rev().step_by(3) {
        digits.insert(at, ',');
    }
    digits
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
    fn clipping_hides_escape_sequences() {
        assert_eq!(clip("\x1b[2Jé\tand more", 6), "\u{fffd}[2Jé …");
    }
}
