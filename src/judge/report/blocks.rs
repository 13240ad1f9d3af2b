//! The pieces of a report: a title, with some lines of a text under it.

use crate::cases::format::InputToken;
use crate::support::text::{clip, printable};
use console::style;
use std::io::{self, Write};

/// In an answer shorter than this, the eye finds the difference without a mark.
const LONG_ANSWER: usize = 16;
/// A line of this many characters fits a terminal, with its indent.
pub const SCREEN_CHARS: usize = 76;
const LINE_CHARS: usize = 600;

/// Which lines of a long text to show.
#[derive(Clone, Copy)]
pub enum Keep {
    First(usize),
    Last(usize),
    // The two short forms also cut each line to fit a screen.
    FirstShort(usize),
    LastShort(usize),
    All,
}

/// Writes a title and a text, and returns whether any of the text was cut.
pub fn block(out: &mut impl Write, title: &str, text: &str, keep: Keep) -> io::Result<bool> {
    let count = text.trim_end().lines().count();
    let shown = match keep {
        Keep::First(most) | Keep::FirstShort(most) => 0..most.min(count),
        Keep::Last(most) | Keep::LastShort(most) => count.saturating_sub(most)..count,
        Keep::All => 0..count,
    };
    let width = match keep {
        Keep::First(_) | Keep::Last(_) => LINE_CHARS,
        // A few lines may be long, since together they take no more room.
        Keep::FirstShort(most) | Keep::LastShort(most) => {
            SCREEN_CHARS * (most / shown.len().max(1)).max(1)
        }
        Keep::All => usize::MAX,
    };
    writeln!(out, "{}", style(title).bold())?;
    let mut is_cut = shown.len() < count;
    for line in text.lines().take(shown.end).skip(shown.start) {
        is_cut |= line.chars().nth(width).is_some();
        writeln!(out, "  {}", clip(line, width))?;
    }
    match count {
        0 => writeln!(out, "  (nothing)")?,
        _ if shown.end < count => writeln!(out, "  …")?,
        _ => (),
    }
    Ok(is_cut)
}

/// Writes the line of a token and `around` more on each side, with their numbers. A long line is shown near the token.
pub fn numbered_block(
    out: &mut impl Write,
    title: &str,
    text: &[u8],
    token: InputToken,
    around: usize,
) -> io::Result<()> {
    writeln!(out, "{}", style(title).bold())?;
    if text.trim_ascii().is_empty() {
        return writeln!(out, "  (nothing)");
    }
    let column = token.before.rsplit(|&byte| byte == b'\n').next().map_or(0, <[u8]>::len);
    let skipped = if column > 60 { column - 30 } else { 0 };
    let (first, last) = (token.line().saturating_sub(around).max(1), token.line() + around);
    let width = last.to_string().len();
    for (number, line) in
        (1..).zip(text.trim_ascii_end().split(|&byte| byte == b'\n')).skip(first - 1)
    {
        if number > last {
            return writeln!(out, "  …");
        }
        let (mark, start) =
            if number == token.line() { ('>', skipped.min(line.len())) } else { (' ', 0) };
        let shown = String::from_utf8_lossy(&line[start..line.len().min(start + 400)]);
        writeln!(
            out,
            "{mark} {number:>width$} | {}{}",
            if start > 0 { "…" } else { "" },
            clip(shown.trim_end(), 70)
        )?;
    }
    Ok(())
}

pub fn hint(out: &mut impl Write, hint: Option<String>) -> io::Result<()> {
    hint.map_or(Ok(()), |hint| writeln!(out, "\n{hint}"))
}

/// Finds the character to mark, if two answers of one line are long and there is colour to mark it with.
pub fn first_difference(one: &str, other: &str) -> Option<usize> {
    let is_long = one.len().max(other.len()) > LONG_ANSWER;
    let are_lines = one.lines().count() == 1 && other.lines().count() == 1;
    let at = one.chars().zip(other.chars()).position(|(one, other)| one != other)?;
    (is_long && are_lines && console::colors_enabled()).then_some(at)
}

/// Writes the part of a line around a character, and marks that character.
pub fn marked_block(out: &mut impl Write, title: &str, line: &str, at: usize) -> io::Result<()> {
    let skipped = if at > 120 { at - 40 } else { 0 };
    let mut characters = line.chars().skip(skipped).map(printable);
    let before: String = characters.by_ref().take(at - skipped).collect();
    let marked = style(characters.next().unwrap_or(' ')).red().reverse();
    let after = clip(characters.collect::<String>().trim_end(), 100);
    let gap = if skipped > 0 { "…" } else { "" };
    writeln!(out, "{}\n  {gap}{before}{marked}{after}", style(title).bold())
}
