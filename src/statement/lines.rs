//! The lines of a statement, and which of them are headings.

use crate::cases::format::Cursor;

/// The first character of each line that has one.
pub fn lines(text: &str) -> impl Iterator<Item = Cursor<'_>> + Clone {
    Cursor::new(text, 0).lines().filter(|line| !line.is_at_line_end()).map(|mut line| {
        line.skip_indent();
        line
    })
}

pub fn is_heading(line: &str, name: &str) -> bool {
    let mut words = line.trim_end().trim_end_matches(':').split_whitespace();
    name.split(' ').all(|word| words.next().is_some_and(|found| found.eq_ignore_ascii_case(word)))
        && words.next().is_none()
}

pub fn is_examples_heading(line: &str) -> bool {
    is_heading(line, "Examples") || is_heading(line, "Test cases")
}

/// The line less its indent and comment marks. No literal starts with any of these.
pub fn content(line: &str) -> &str {
    // A browser's no-break spaces do not decode from a file saved as ANSI.
    line.trim_start_matches(|c: char| c.is_whitespace() || "/*#!\u{fffd}".contains(c))
}
