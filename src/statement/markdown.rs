//! gettc's `NAME.md`. gettc escapes nothing that it writes there, so a Markdown parser would damage
//! each `*`, `\` and `<` of a literal or a bullet. Its lines are taken as gettc laid them out.

use super::Found;
use crate::cases::format::{Copied, Cursor, ParseError};
use crate::cases::value::{Case, Signature};

pub fn fits(file: &str) -> bool {
    file.lines().any(|line| line.starts_with("- *Class*:"))
}

/// Each line as a text statement has it, up to the examples.
pub fn to_text(file: &str) -> String {
    let mut text = String::new();
    for line in file.lines().take_while(|line| !line.starts_with("### Example")) {
        let field = line.strip_prefix("- *").and_then(|rest| rest.split_once("*: `"));
        text += &match (field, line.strip_prefix("## ").map(str::trim)) {
            (Some((label, value)), _) => {
                format!("{label}: {}", value.trim_end().trim_end_matches('`'))
            }
            (_, Some("Statement")) => "Problem Statement".to_string(),
            (_, Some("Definitions")) => "Definition".to_string(),
            (_, Some(heading)) => heading.to_string(),
            _ => without_emphasis(line),
        };
        text.push('\n');
    }
    text
}

/// gettc puts names between asterisks. Those of `2*n*m` and `'*'` stay.
fn without_emphasis(line: &str) -> String {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
    let mut cursor = Cursor::new(line, 0);
    let mut text = String::new();
    while let Some(c) = cursor.next_char() {
        let mut ahead = cursor;
        let name =
            if c == '*' && !text.ends_with(is_in_name) { ahead.take_while(is_in_name) } else { "" };
        if !name.is_empty() && ahead.eat('*') {
            text += name;
            cursor = ahead;
        } else {
            text.push(c);
        }
    }
    text
}

pub fn examples(file: &str, signature: &Signature) -> Result<Found, ParseError> {
    let mut found = Found::default();
    let mut lines = Cursor::new(file, 0).lines().filter(|line| !line.is_at_line_end());
    let starts_example = |line: &Cursor| {
        ["### Example", "#### Input", "#### Output"]
            .iter()
            .any(|heading| line.rest().starts_with(heading))
    };
    while let Some(heading) = lines.find(starts_example) {
        let mut literals = |title: &str| {
            let end = Cursor::new(file, file.len());
            let above = lines.next().unwrap_or(end);
            let line = lines.next().unwrap_or(end);
            if above.peek_line().trim_end() != title {
                return Err(above.expected(format_args!("`{title}`")));
            }
            let inside = line
                .peek_line()
                .trim_end()
                .strip_prefix("<c>")
                .and_then(|rest| rest.strip_suffix("</c>"));
            let inside =
                inside.ok_or_else(|| line.error("expected values between `<c>` and `</c>`"))?;
            Ok((line.at + "<c>".len(), with_line_breaks(inside)))
        };
        let (input_at, input) = literals("#### Input")?;
        let (output_at, output) = literals("#### Output")?;
        let arguments = Copied::Example
            .arguments(Cursor::new(&input, 0), signature)
            .map_err(|error| error.moved_to(input_at))?;
        let answer = Copied::Example
            .answer(Cursor::new(&output, 0), signature)
            .map_err(|error| error.moved_to(output_at))?;
        found.push(heading.at..output_at, Case::answered(arguments, answer))?;
    }
    Ok(found)
}

/// TopCoder breaks lines only after a comma, so any other `<br />` is a string's own.
fn with_line_breaks(literals: &str) -> String {
    literals.trim_start_matches("<br />").replace(",<br />", ",\n").replace(", <br />", ", \n")
}
