//! Reads system tests that were copied from a TopCoder results page. Each row has the arguments,
//! the answer and a status such as `Passed`, with tabs between them.

use crate::cases::format::unescaped::{Next, arguments_before, value_before};
use crate::cases::format::{Cursor, ParseError};
use crate::cases::value::{Case, Signature};
use crate::statement::Found;

/// Whether a text is in this layout.
pub fn fits(text: &str) -> bool {
    text.lines().any(|line| is_header(line) || ends_row(line))
}

fn is_header(line: &str) -> bool {
    Cursor::new(line, 0).eat_phrase("Test Arguments Expected Results")
}

/// Whether a line is the last of a row, which a status in its third or a later cell shows.
fn ends_row(line: &str) -> bool {
    line.split('\t').filter(|cell| !cell.is_empty()).skip(2).any(|cell| is_status(cell.trim()))
}

fn is_status(text: &str) -> bool {
    text.starts_with("Passed") || text.starts_with("FAILED")
}

pub fn read(text: &str, signature: &Signature) -> Result<Found, ParseError> {
    let mut cursor = Cursor::new(text, 0);
    let last_row =
        cursor.lines().filter(|line| ends_row(line.peek_line())).last().map(|line| line.at);
    // The page's own text may stand before the header and after the last row, and is skipped.
    let first =
        cursor.lines().find(|line| is_header(line.peek_line()) || ends_row(line.peek_line()));
    if let Some(line) = first
        && is_header(line.peek_line())
    {
        cursor = line;
    }
    let mut cases = Found::default();
    while !cursor.is_at_end() {
        let line = cursor.peek_line().trim();
        // The footer starts with a word, which no value does.
        let is_footer = last_row.is_some_and(|last| last < cursor.at)
            && line.starts_with(char::is_alphabetic)
            && line.chars().nth(1).is_some_and(char::is_alphabetic);
        if is_footer {
            ensure_no_row_follows(cursor, signature)?;
            break;
        } else if line.is_empty() || is_header(line) {
            cursor.take_line();
        } else {
            let start = cursor.at;
            let case = row(&mut cursor, signature)?;
            cases.push(start..cursor.at, case)?;
        }
    }
    Ok(cases)
}

/// Fails if the footer holds a row with some other status, since that test would be lost in silence.
fn ensure_no_row_follows(footer: Cursor, signature: &Signature) -> Result<(), ParseError> {
    for mut line in footer.lines() {
        line.take_while(|c| c == '\t');
        let mut lookahead = line;
        let has_arguments = arguments_before(Next::Cell, &mut lookahead, signature).is_ok();
        if has_arguments && !line.is_at_line_end() {
            return Err(
                line.error("this looks like a row, but it does not end in `Passed` or `FAILED`")
            );
        }
    }
    Ok(())
}

fn row(cursor: &mut Cursor, signature: &Signature) -> Result<Case, ParseError> {
    let class = &signature.class;
    cursor.take_while(|c| c == '\t');
    let arguments = arguments_before(Next::Cell, cursor, signature)?;
    let answer = value_before(Next::Cell, cursor, signature.returns);
    let answer = answer.map_err(|error| error.in_answer(class))?;
    if !is_status(cursor.peek_line().trim_start()) {
        return Err(cursor.expected("`Passed` or `FAILED`"));
    }
    cursor.take_line();
    Ok(Case::answered(arguments, answer))
}
