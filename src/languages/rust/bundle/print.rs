//! Prints tokens as compact text, without what a judge has no use for.

use crate::languages::rust::tokens::{self, Attribute, before, inside, is, name};
use crate::support::text::is_among;
use proc_macro2::{Delimiter, Spacing, TokenTree};

/// Each of these pairs of marks would be read as one operator, or as a comment, with no space
/// between them.
const GLUED: &str =
    ":: -> => <- == <= >= != && || << >> += -= *= /= %= ^= &= |= .. .= // /* ## #\"";
/// These attributes are dropped: documentation, lints and the settings of tools. A lint that is
/// allowed would hide dead code.
const DROPPED: &str =
    "doc allow warn deny forbid expect must_use deprecated rustfmt clippy rustfmt_skip path";

#[derive(Default)]
struct Printer {
    text: String,
    /// Whether the last mark is the first half of an operator, or of a lifetime.
    is_joint: bool,
}

pub fn print(tokens: &[TokenTree]) -> String {
    let mut printer = Printer::default();
    printer.add(tokens);
    printer.text
}

/// Whether an attribute is dropped. One that a macro fills in stays, since the macro's pattern has
/// to keep its shape.
fn is_dropped(within: &[TokenTree]) -> bool {
    let mut has_variable = false;
    tokens::walk(within, &mut |beside, at| has_variable |= is(beside.get(at), "$"));
    name(within.first()).is_some_and(|kind| is_among(DROPPED, &kind)) && !has_variable
}

impl Printer {
    fn add(&mut self, tokens: &[TokenTree]) {
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            if tokens.len() > 2
                && Attribute::at(tokens, at).is_some_and(|attribute| is_dropped(&attribute.within))
            {
                at += 2;
                continue;
            }
            match token {
                // The spaces in what `stringify!` gets are a part of its value.
                TokenTree::Group(group) if is(before(tokens, at, 2), "stringify") => {
                    self.push(&group.span().source_text().unwrap_or(group.to_string()));
                }
                TokenTree::Group(group) => {
                    let [open, close] = brackets(group.delimiter());
                    self.push(open);
                    self.add(&inside(group));
                    self.push(close);
                }
                TokenTree::Ident(word) => self.push(&word.to_string()),
                TokenTree::Punct(mark) => {
                    self.push(mark.as_char().encode_utf8(&mut [0; 4]));
                    // syn prints the `>>` of two generics as two marks, though the source had no
                    // gap.
                    let here = mark.span().byte_range();
                    let touches = |next: &TokenTree| {
                        matches!(next, TokenTree::Punct(_))
                            && here.end == next.span().byte_range().start
                            && !here.is_empty()
                    };
                    self.is_joint =
                        mark.spacing() == Spacing::Joint || tokens.get(at + 1).is_some_and(touches);
                }
                TokenTree::Literal(literal) => {
                    self.push(&literal.to_string());
                    // Otherwise `1. ..` and `1.0 .max` would be read as other numbers.
                    if self.text.ends_with('.') {
                        self.text.push(' ');
                    }
                }
            }
            at += 1;
        }
    }

    /// Adds a token's text, after a space if it would otherwise run into the last one.
    fn push(&mut self, piece: &str) {
        let is_wordlike = |c: char| c.is_alphanumeric() || "_\"'".contains(c) || !c.is_ascii();
        if let (Some(last), Some(next)) = (self.text.chars().next_back(), piece.chars().next()) {
            let joins_words = is_wordlike(last) && (is_wordlike(next) || next == '#');
            let joins_marks = next.is_ascii_punctuation()
                && GLUED.split(' ').any(|pair| pair.chars().eq([last, next]));
            if (joins_words || joins_marks) && !self.is_joint {
                self.text.push(' ');
            }
        }
        self.text += piece;
        self.is_joint = false;
    }
}

pub fn brackets(delimiter: Delimiter) -> [&'static str; 2] {
    match delimiter {
        Delimiter::Parenthesis => ["(", ")"],
        Delimiter::Brace => ["{", "}"],
        Delimiter::Bracket => ["[", "]"],
        Delimiter::None => ["", ""],
    }
}

#[test]
fn only_the_spaces_that_matter_stay() {
    let text = "/// Doc.\nfn f<'a>(x: &'a u8) { a < -b; c & &d; 1. ..2.; stringify!(e  + f) }";
    assert_eq!(
        print(&tokens::lex(text).unwrap()),
        "fn f<'a>(x:&'a u8){a< -b;c& &d;1. ..2. ;stringify!(e  + f)}"
    );
}
