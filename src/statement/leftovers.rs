//! The one rule that keeps cases from being lost: what is left unread must not look like one.

use super::lines::content;
use crate::cases::format::{Cursor, ParseError};
use crate::cases::value::{Case, MAX_CASES};
use crate::support::text::{clip, grouped};
use anyhow::{Result, bail};
use std::ops::Range;

/// The cases of a text, each after the bytes that it was read from.
#[derive(Default)]
pub struct Found(Vec<(Range<usize>, Case)>);

impl Found {
    pub fn push(&mut self, bytes: Range<usize>, case: Case) -> Result<(), ParseError> {
        if self.0.len() == MAX_CASES {
            let message = format!("a file may hold at most {} cases", grouped(MAX_CASES as i64));
            return Err(ParseError::new(bytes.start, message));
        }
        self.0.push((bytes, case));
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Names the cases, unless `file` has another. They were read from `text`, which has its lines.
    pub fn into_tests(self, stem: &str, source: &str, text: &str, file: &str) -> Result<Vec<Case>> {
        let mut line = 0;
        let mut counted = 0;
        let mut line_of = |at: usize| {
            line += text.as_bytes()[counted..at].iter().filter(|&&byte| byte == b'\n').count();
            counted = at;
            line
        };
        let mut tests = Vec::new();
        let mut read = Vec::new();
        for (index, (bytes, case)) in self.0.into_iter().enumerate() {
            let first = line_of(bytes.start);
            read.push(first..=line_of(bytes.end - 1));
            let origin = format!("{source}: line {}", first + 1);
            tests.push(Case { name: format!("{stem}-{index}"), origin, ..case });
        }
        let is_unread = |line: &usize| {
            let next = read.get(read.partition_point(|lines| lines.end() < line));
            !next.is_some_and(|lines| lines.contains(line))
        };
        let others = file
            .lines()
            .enumerate()
            .filter(|(index, line)| is_unread(index) && (is_row(line) || is_greed_header(line)));
        let Some(lost) =
            others.map(|(index, _)| index).chain(answer_lines(file).filter(is_unread)).min()
        else {
            return Ok(tests);
        };
        bail!(
            "{source}: line {}: this looks like a case, but is not laid out as the others are; \
             mend it, or move it to a file of its own\n  {}",
            lost + 1,
            clip(file.lines().nth(lost).unwrap_or_default().trim(), 80)
        )
    }
}

/// The indices of the lines where some spelling of `Returns:` stands between literals.
pub fn answer_lines(file: &str) -> impl Iterator<Item = usize> {
    let lines = || file.lines().map(content).enumerate().filter(|(_, line)| !line.is_empty());
    let texts = || lines().map(|(_, line)| line);
    let around = [""].into_iter().chain(texts()).zip(texts().skip(1).chain([""]));
    lines().zip(around).filter_map(|((index, line), (previous, next))| {
        let at =
            line.as_bytes().windows(6).position(|word| word.eq_ignore_ascii_case(b"return"))?;
        let (before, word) = line.split_at(at);
        let after = word[6..].trim_start_matches(['s', 'S']).trim_start();
        let is_answer = match after.strip_prefix([':', '：']).map(str::trim) {
            Some(after) => if after.is_empty() { next } else { after }
                .starts_with(|c: char| c.is_ascii_digit() || "{[\"'-".contains(c)),
            None => word[6..].starts_with(['s', 'S']) && literals(after).is_some(),
        };
        let before = if before.is_empty() { previous } else { before };
        (is_answer && literals(before).is_some()).then_some(index)
    })
}

/// The last line of a system test, whatever has become of its tabs.
fn is_row(line: &str) -> bool {
    let Some((cells, _)) = line.rsplit_once("Passed").or_else(|| line.split_once("FAILED")) else {
        return false;
    };
    let has_cells = cells.split('\t').filter(|cell| !cell.trim().is_empty()).count() >= 2
        && cells.ends_with('\t');
    has_cells
        || cells.ends_with(char::is_whitespace)
            && literals(content(cells)).is_some_and(|count| count >= 2)
}

fn is_greed_header(line: &str) -> bool {
    let mut cursor = Cursor::new(line, 0);
    cursor.eat_phrase("-- Example")
        && cursor.rest().trim().trim_end_matches('-').trim().parse::<u32>().is_ok()
}

/// How many scalars and arrays start in a text, if it has some and no words.
fn literals(text: &str) -> Option<usize> {
    let is_docstring = ["\"\"\"", "'''"].contains(&text.trim());
    let mut cursor = Cursor::new(if is_docstring { "" } else { text }, 0);
    let mut count = 0;
    let is_gap = |c: char| c.is_whitespace() || ",}])\u{fffd}".contains(c);
    loop {
        cursor.take_while(is_gap);
        let rest = cursor.rest();
        match cursor.next_char() {
            None => return (count > 0).then_some(count),
            Some('{' | '[') => (),
            // Quotes within a string may be unescaped, so it runs to one that a gap follows.
            Some(quote @ ('"' | '\'' | '“')) => {
                let closer = if quote == '“' { '”' } else { quote };
                while cursor.next_char()? != closer || !cursor.peek().is_none_or(is_gap) {}
            }
            Some(first) => {
                let token = &rest[..first.len_utf8() + cursor.take_while(|c| !is_gap(c)).len()];
                token.trim_end_matches('L').parse::<f64>().ok()?;
            }
        }
        count += 1;
    }
}
