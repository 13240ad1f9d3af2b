//! A statement's examples: `0)`, the arguments, `Returns:` and the answer, then any prose.
//!
//! Prose can look like labels and literals, so each example is found from its `Returns:`.

use super::Found;
use super::statement::{Statement, is_heading};
use crate::format::{Cursor, Fault, Literals};
use crate::value::{Case, Signature, Type, Value};

#[derive(Clone, Copy)]
struct Label<'a> {
    number: u64,
    start: Cursor<'a>,
    end: Cursor<'a>,
}

pub fn read(statement: &Statement, signature: &Signature) -> Found {
    let heading = statement.lines().find(|line| is_heading(line.peek_line(), "Examples"));
    let mut done = heading.map_or_else(|| super::definition::end(statement), |heading| heading.at);
    let mut cases = Vec::new();
    let mut previous: Option<Label> = None;
    // The lines since the last answer, and the labels among them.
    let (mut lines, mut labels) = (Vec::new(), Vec::new());
    // Whether an example has been announced, or there are no labels to go by.
    let mut is_due = true;

    for line in statement.lines() {
        if line.at < done {
            continue;
        }
        let mut cursor = line;
        if !cursor.eat_str("Returns") {
            lines.push(line);
            if let Some(label) = label(line) {
                is_due |=
                    !label.is_prose() || previous.is_some_and(|last| label.follows(last.number));
                labels.extend((!label.is_prose()).then_some(label));
            }
            continue;
        }
        let has_colon = cursor.eat(':');
        let answer = answer(&mut cursor, signature);
        // Prose may start with that word too.
        if answer.is_err() && !(has_colon && is_due) {
            lines.push(line);
            continue;
        }
        let (start, arguments) = match labels.pop() {
            Some(own) => {
                if let Some(lost) = lost(&labels, previous).filter(|lost| lost.number < own.number)
                {
                    return Err(unfinished(lost));
                }
                previous = Some(own);
                (own.start.at, arguments(own.end, line, signature)?)
            }
            None => unlabelled(&lines, line, signature)?,
        };
        cases.push((start, Case { arguments, answer: answer? }));
        done = cursor.at;
        lines.clear();
        labels.clear();
        is_due = previous.is_none();
    }
    match lost(&labels, previous) {
        Some(lost) if previous.is_some() || cases.is_empty() => Err(unfinished(lost)),
        _ => Ok(cases),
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

fn unfinished(label: Label) -> Fault {
    label
        .start
        .fault(format!("example {} has no line with `Returns:` and its answer", label.number))
}

/// The arguments are the literals directly before `Returns:`.
fn unlabelled(
    lines: &[Cursor],
    returns: Cursor,
    signature: &Signature,
) -> Result<(usize, Vec<Value>), Fault> {
    let from = |&line: &Cursor| Some((line.at, arguments(line, returns, signature).ok()?));
    lines.iter().rev().find_map(from).ok_or_else(|| {
        returns.fault(format!("expected the arguments of {signature} directly before this line"))
    })
}

fn arguments(
    mut cursor: Cursor,
    returns: Cursor,
    signature: &Signature,
) -> Result<Vec<Value>, Fault> {
    let mut arguments = Vec::new();
    for param in &signature.params {
        let argument = literal(&mut cursor, param.ty);
        arguments.push(argument.map_err(|fault| fault.in_param(&signature.class, param))?);
        Literals::Strict.skip_separator(&mut cursor);
    }
    if cursor.at != returns.at {
        return Err(cursor.expected("`Returns:` after the last argument").within(&signature.class));
    }
    Ok(arguments)
}

fn answer(cursor: &mut Cursor, signature: &Signature) -> Result<Value, Fault> {
    let answer = literal(cursor, signature.returns).and_then(|answer| match cursor.ends_line() {
        true => Ok(answer),
        false => Err(cursor.expected("the end of the line")),
    });
    answer.map_err(|fault| fault.in_answer(&signature.class))
}

fn literal(cursor: &mut Cursor, ty: Type) -> Result<Value, Fault> {
    cursor.skip_space();
    let value = Literals::Strict.value(cursor, ty, |_| ())?;
    // A few real statements have a stray character after an array.
    let mut ahead = *cursor;
    if ty.is_array
        && ahead.next_char().is_some_and(|c| c.is_ascii_punctuation())
        && ahead.ends_line()
    {
        *cursor = ahead;
    }
    Ok(value)
}
