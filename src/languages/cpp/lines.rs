//! Splits C++ text into lines as the preprocessor sees them.
//!
//! Such a line goes on past a backslash, and through a block comment or a raw string. So a `#` at
//! its start is always a directive, and never a part of a comment or a literal.

/// A logical line is what the preprocessor takes as one line. It may cover several lines of the file.
pub struct LogicalLine<'a> {
    /// The line as it was written, with its line break.
    pub text: &'a str,
    /// The line without comments, indentation or line break. Each gap in it is one space.
    pub code: String,
    pub comments: Vec<&'a str>,
}

/// A line that starts with `#`. In `#include <set>`, the name is `include` and the operand `<set>`.
#[derive(Clone, Copy)]
pub struct Directive<'a> {
    pub name: &'a str,
    pub operand: &'a str,
}

/// The header that an `#include` or a `__has_include` names.
#[derive(Clone, Copy)]
pub struct HeaderName<'a> {
    pub name: &'a str,
    /// Whether the name stands in quotes, and not in angle brackets.
    pub is_quoted: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Lexeme {
    LineBreak,
    /// A backslash at the end of a line, which joins the next line to this one.
    Splice,
    Space,
    Comment,
    /// A name, a number, a literal or one mark.
    Token,
}

pub fn logical_lines(text: &str) -> Vec<LogicalLine<'_>> {
    let mut lines = Vec::new();
    let mut rest = text;
    while !rest.is_empty() {
        let line = first_line(rest);
        rest = &rest[line.text.len()..];
        lines.push(line);
    }
    lines
}

/// The names, numbers, literals and marks of a text. Each is a slice of that text.
pub fn tokens(text: &str) -> impl Iterator<Item = &str> {
    lexemes(text).filter(|(lexeme, _)| *lexeme == Lexeme::Token).map(|(_, token)| token)
}

impl LogicalLine<'_> {
    pub fn directive(&self) -> Option<Directive<'_>> {
        let rest = self.code.strip_prefix('#')?.trim_start();
        let (name, operand) = rest.split_at(length_of_word(rest));
        Some(Directive { name, operand: operand.trim_start() })
    }

    /// The header that this line includes, unless a macro gives its name.
    pub fn included_header(&self) -> Option<HeaderName<'_>> {
        match self.directive()? {
            Directive { name: "include", operand } => HeaderName::parse(operand),
            _ => None,
        }
    }
}

impl<'a> HeaderName<'a> {
    /// Reads `<set>` or `"lib.h"` from the start of the text.
    pub fn parse(text: &'a str) -> Option<Self> {
        let is_quoted = text.starts_with('"');
        let closer = if is_quoted { '"' } else { '>' };
        let (name, _) = text.strip_prefix(['"', '<'])?.split_once(closer)?;
        Some(HeaderName { name, is_quoted })
    }
}

fn first_line(text: &str) -> LogicalLine<'_> {
    let mut code = String::new();
    let mut comments = Vec::new();
    let mut length = 0;
    let mut follows_gap = false;
    for (lexeme, piece) in lexemes(text) {
        length += piece.len();
        match lexeme {
            Lexeme::LineBreak => break,
            Lexeme::Splice => (),
            Lexeme::Space => follows_gap = true,
            Lexeme::Comment => {
                comments.push(piece);
                follows_gap = true;
            }
            Lexeme::Token => {
                if follows_gap && !code.is_empty() {
                    code.push(' ');
                }
                code += piece;
                follows_gap = false;
            }
        }
    }
    LogicalLine { text: &text[..length], code, comments }
}

fn lexemes(mut text: &str) -> impl Iterator<Item = (Lexeme, &str)> {
    std::iter::from_fn(move || {
        let (lexeme, length) = first_lexeme(text)?;
        let (piece, rest) = text.split_at(length);
        text = rest;
        Some((lexeme, piece))
    })
}

/// Returns the kind and the length of what the text starts with.
fn first_lexeme(text: &str) -> Option<(Lexeme, usize)> {
    if let Some(length) = length_of_splice(text) {
        return Some((Lexeme::Splice, length));
    }
    if let Some(body) = text.strip_prefix("/*") {
        return Some((Lexeme::Comment, body.find("*/").map_or(text.len(), |end| end + 4)));
    }
    Some(match text.chars().next()? {
        '\n' => (Lexeme::LineBreak, 1),
        '\r' if !text.starts_with("\r\n") => (Lexeme::LineBreak, 1),
        ' ' | '\t' | '\r' | '\x0b' | '\x0c' => (Lexeme::Space, 1),
        '/' if text.starts_with("//") => (Lexeme::Comment, length_of_line_comment(text)),
        quote @ ('"' | '\'') => (Lexeme::Token, length_of_literal(text, quote)),
        '0'..='9' => (Lexeme::Token, length_of_number(text)),
        letter if is_in_word(letter) => {
            (Lexeme::Token, length_of_raw_string(text).unwrap_or(length_of_word(text)))
        }
        mark => (Lexeme::Token, mark.len_utf8()),
    })
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

fn length_of_word(text: &str) -> usize {
    text.find(|c| !is_in_word(c)).unwrap_or(text.len())
}

/// Compilers allow spaces between the backslash and the line break.
fn length_of_splice(text: &str) -> Option<usize> {
    let rest = text.strip_prefix('\\')?.trim_start_matches([' ', '\t', '\r']).strip_prefix('\n')?;
    Some(text.len() - rest.len())
}

fn length_of_line_comment(text: &str) -> usize {
    let mut rest = text;
    while let Some(at) = rest.find(['\\', '\r', '\n']) {
        rest = &rest[at..];
        if !rest.starts_with('\\') {
            return text.len() - rest.len();
        }
        rest = &rest[length_of_splice(rest).unwrap_or(1)..];
    }
    text.len()
}

/// A quote that is never closed, as in `#error don't`, reaches to the end of its line.
fn length_of_literal(text: &str, quote: char) -> usize {
    let mut rest = &text[1..];
    let mut is_escaped = false;
    while let Some(c) = rest.chars().next() {
        if let Some(length) = length_of_splice(rest) {
            rest = &rest[length..];
            continue;
        }
        if c == '\n' {
            break;
        }
        rest = &rest[c.len_utf8()..];
        if c == quote && !is_escaped {
            break;
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    text.len() - rest.len()
}

/// A quote within a number separates its digits, as in `1'000'000`.
fn length_of_number(text: &str) -> usize {
    let mut length = length_of_word(text);
    while let Some(digits) = text[length..].strip_prefix('\'')
        && digits.starts_with(is_in_word)
    {
        length += 1 + length_of_word(digits);
    }
    length
}

/// Measures a literal such as `R"end(...)end"`, if the text starts with one.
fn length_of_raw_string(text: &str) -> Option<usize> {
    const MAX_DELIMITER_BYTES: usize = 16;
    let (prefix, rest) = text.split_at(length_of_word(text));
    if !matches!(prefix, "R" | "LR" | "uR" | "UR" | "u8R") {
        return None;
    }
    let rest = rest.strip_prefix('"')?;
    let opening = rest.bytes().take(MAX_DELIMITER_BYTES + 1).position(|byte| byte == b'(')?;
    let (delimiter, body) = rest.split_at(opening);
    let after = body.split_once(&format!("){delimiter}\"")).map_or("", |(_, after)| after);
    Some(text.len() - after.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_gaps_go_but_literals_stay() {
        for (text, code) in [
            ("  int  a; // b\n", &["int a;"][..]),
            ("a/* b\n c */d\ne", &["a d", "e"]),
            ("// a \\\n b\nc", &["", "c"]),
            ("#define A(x) \\\r\n    x/**/+ \\ \n1\r\n", &["#define A(x) x + 1"]),
            ("s = \"//  \\\"/*\"; // a", &["s = \"//  \\\"/*\";"]),
            ("c = '\"'; d = '\\\\'; // a", &["c = '\"'; d = '\\\\';"]),
            ("n = 1'000; // it's", &["n = 1'000;"]),
            ("R\"x(\n  )\" // a\n)x\" // b", &["R\"x(\n  )\" // a\n)x\""]),
            ("FOR\"(\" // a", &["FOR\"(\""]),
            ("// a\r#include <b>\rc // d\r\n", &["", "#include <b>", "c"]),
            ("#error don't\n  a", &["#error don't", "a"]),
            ("é /* never closed", &["é"]),
        ] {
            let lines = logical_lines(text);
            assert_eq!(lines.iter().map(|line| &line.code).collect::<Vec<_>>(), code);
            assert_eq!(lines.iter().map(|line| line.text).collect::<String>(), text);
        }
    }
}
