//! A statement's examples: `0)`, the arguments, `Returns:` and the answer, then any prose.
//!
//! Prose can look like labels and literals, so each example is found from its `Returns:`.

use super::lines::{is_examples_heading, lines};
use super::{Found, definition};
use crate::cases::format::{Cursor, Literals, ParseError};
use crate::cases::value::{Case, Signature, Type, Value};

#[derive(Clone, Copy)]
struct Label<'a> {
    number: u64,
    start: Cursor<'a>,
    end: Cursor<'a>,
}

/// The lines from the end of one example to the `Returns:` of the next.
#[derive(Default)]
struct Block<'a> {
    lines: Vec<Cursor<'a>>,
    /// Those of its labels that no words follow.
    labels: Vec<Label<'a>>,
    /// There is none in the block after the last example.
    returns: Option<Cursor<'a>>,
}

pub fn read(text: &str, signature: &Signature) -> Result<Found, ParseError> {
    let start = definition::end(text);
    let heading =
        lines(text).find(|line| line.at >= start && is_examples_heading(line.peek_line()));
    let mut rest = Cursor::new(text, heading.map_or(start, |heading| heading.at));
    let mut found = Found::default();
    let mut previous = None;
    loop {
        let mut block = Block::next(rest, previous, signature);
        let Some(returns) = block.returns else {
            return match lost(&block.labels, previous) {
                Some(lost) if previous.is_some() || found.is_empty() => Err(unfinished(lost)),
                _ => Ok(found),
            };
        };
        let (start, arguments) = match block.labels.pop() {
            Some(own) => {
                if let Some(lost) =
                    lost(&block.labels, previous).filter(|lost| lost.number < own.number)
                {
                    return Err(unfinished(lost));
                }
                previous = Some(own);
                (own.start.at, arguments(own.end, returns, signature)?)
            }
            None => unlabelled(&block.lines, returns, signature)?,
        };
        rest = returns;
        let answer = answer(&mut rest, signature)?;
        found.push(start..rest.at, Case::answered(arguments, answer))?;
    }
}

impl<'a> Block<'a> {
    fn next(rest: Cursor<'a>, previous: Option<Label>, signature: &Signature) -> Self {
        let mut block = Block::default();
        // Whether an example has been announced, or there are no labels to go by.
        let mut is_due = previous.is_none();
        for mut line in rest.lines().filter(|line| !line.is_at_line_end()) {
            line.skip_indent();
            // Prose may start with that word too.
            if is_due && line.rest().starts_with("Returns:")
                || line.rest().starts_with("Returns") && answer(&mut { line }, signature).is_ok()
            {
                return Block { returns: Some(line), ..block };
            }
            block.lines.push(line);
            match label(line) {
                Some(label) if label.is_prose() => {
                    is_due |= previous.is_some_and(|last| label.follows(last.number))
                }
                Some(label) => {
                    is_due = true;
                    block.labels.push(label);
                }
                None => (),
            }
        }
        block
    }
}

/// Reads a label such as `2)`.
fn label(start: Cursor) -> Option<Label> {
    let mut end = start;
    let number = end.take_while(|c| c.is_ascii_digit()).parse().ok()?;
    end.eat(')').then_some(Label { number, start, end })
}

impl Label<'_> {
    /// Whether words follow it, as in a numbered list.
    fn is_prose(&self) -> bool {
        let rest = self.end.peek_line().trim();
        !rest.starts_with(['{', '[', '"', '“', '\''])
            && rest.contains(|c: char| c.is_alphabetic() && !"EeL".contains(c))
    }

    fn follows(&self, number: u64) -> bool {
        self.number.checked_sub(1) == Some(number)
    }
}

/// The first label that goes on from the last example's, and not from a numbered list's.
fn lost<'a>(labels: &[Label<'a>], previous: Option<Label>) -> Option<Label<'a>> {
    let mut list = None;
    labels.iter().copied().find(|label| {
        let is_old = previous.is_some_and(|previous| label.number <= previous.number);
        let is_listed = is_old || list.is_some_and(|last| label.follows(last));
        list = is_listed.then_some(label.number);
        !is_listed
    })
}

fn unfinished(label: Label) -> ParseError {
    label
        .start
        .error(format!("example {} has no line with `Returns:` and its answer", label.number))
}

/// The arguments are the literals directly before `Returns:`.
fn unlabelled(
    lines: &[Cursor],
    returns: Cursor,
    signature: &Signature,
) -> Result<(usize, Vec<Value>), ParseError> {
    let from = |&line: &Cursor| Some((line.at, arguments(line, returns, signature).ok()?));
    lines.iter().rev().find_map(from).ok_or_else(|| {
        returns.error(format!("expected the arguments of {signature} directly before this line"))
    })
}

fn arguments(
    mut cursor: Cursor,
    returns: Cursor,
    signature: &Signature,
) -> Result<Vec<Value>, ParseError> {
    let mut arguments = Vec::new();
    for param in &signature.params {
        let argument = literal(&mut cursor, param.ty);
        arguments.push(argument.map_err(|error| error.in_param(&signature.class, param))?);
        Literals::Strict.skip_separator(&mut cursor);
    }
    if cursor.at != returns.at {
        return Err(cursor.expected("`Returns:` after the last argument").within(&signature.class));
    }
    Ok(arguments)
}

fn answer(cursor: &mut Cursor, signature: &Signature) -> Result<Value, ParseError> {
    cursor.eat_str("Returns");
    cursor.eat(':');
    let answer = literal(cursor, signature.returns).and_then(|answer| {
        cursor.skip_indent();
        if cursor.is_at_line_end() {
            Ok(answer)
        } else {
            Err(cursor.expected("the end of the line"))
        }
    });
    answer.map_err(|error| error.in_answer(&signature.class))
}

fn literal(cursor: &mut Cursor, ty: Type) -> Result<Value, ParseError> {
    cursor.skip_space();
    let value = Literals::Strict.value(cursor, ty, |_| ())?;
    // A few real statements have a stray character after an array.
    let mut ahead = *cursor;
    if ty.is_array
        && ahead.next_char().is_some_and(|c| c.is_ascii_punctuation())
        && ahead.is_at_line_end()
    {
        *cursor = ahead;
    }
    Ok(value)
}
