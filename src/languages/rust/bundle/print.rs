//! A crate's tokens as compact text, with each path led to where the crate lies in the bundle.

use super::crates::Crate;
use crate::languages::rust::tokens::{
    self, before, follows_colons, inside, is, is_colons, is_leading_colons,
};
use crate::text::is_among;
use proc_macro2::{Delimiter, Spacing, TokenTree};
use quote::ToTokens;
use std::collections::{BTreeMap, BTreeSet};

/// Two marks that would be read as one, or as a comment, with no space between them.
const GLUED: &str =
    ":: -> => <- == <= >= != && || << >> += -= *= /= %= ^= &= |= .. .= // /* ## #\"";

/// What the paths of one crate become.
pub struct Printer<'a> {
    pub own: &'a Crate,
    /// The path of each crate that it names, `std` too.
    pub externs: BTreeMap<String, String>,
    /// Its `#[macro_export]` macros. Those land in the root of the bundle, so they get longer names.
    pub exported: BTreeSet<String>,
}

#[derive(Default)]
struct Text {
    text: String,
    /// The last mark is the first half of an operator, or of a lifetime.
    is_joint: bool,
}

impl Printer<'_> {
    pub fn print(&self, syntax: &impl ToTokens) -> String {
        let mut text = Text::default();
        self.add(&Vec::from_iter(syntax.to_token_stream()), &mut text);
        text.text
    }

    pub fn exported_name(&self, name: &str) -> String {
        format!("tcrun_{}_{name}", self.own.name)
    }

    fn add(&self, tokens: &[TokenTree], text: &mut Text) {
        let mut at = 0;
        while at < tokens.len() {
            if let Some(name) =
                tokens::name(tokens.get(at + 2)).filter(|_| is_leading_colons(tokens, at))
            {
                text.push(&self.absolute_path(&name));
                at += 3;
                continue;
            }
            match &tokens[at] {
                TokenTree::Group(group) => {
                    let within = inside(group);
                    let [open, close] = brackets(group.delimiter());
                    text.push(open);
                    if is(before(tokens, at, 1), "pub")
                        && within.len() == 1
                        && is(within.first(), "crate")
                    {
                        text.push("in");
                    }
                    self.add(&within, text);
                    text.push(close);
                }
                TokenTree::Ident(word) => text.push(&self.word(word.to_string(), tokens, at)),
                TokenTree::Punct(mark) => {
                    text.push(mark.as_char().encode_utf8(&mut [0; 4]));
                    // syn prints the `>>` of two generics, or the `||` of a closure, as two marks, though the source had no gap.
                    let touches = |next: &TokenTree| {
                        matches!(next, TokenTree::Punct(_))
                            && mark.span().byte_range().end == next.span().byte_range().start
                            && !mark.span().byte_range().is_empty()
                    };
                    text.is_joint =
                        mark.spacing() == Spacing::Joint || tokens.get(at + 1).is_some_and(touches);
                }
                TokenTree::Literal(literal) => {
                    text.push(&literal.to_string());
                    // Otherwise `1. ..` and `1.0 .max` would be read as other numbers.
                    text.text.extend(text.text.ends_with('.').then_some(' '));
                }
            }
            at += 1;
        }
    }

    /// What `::name` becomes. Before edition 2018, that starts from the crate's own root.
    pub fn absolute_path(&self, name: &str) -> String {
        match self.externs.get(name) {
            Some(path) => path.clone(),
            None if self.own.edition == "2015" => format!("{}::{name}", self.own.path()),
            None => format!("::{name}"),
        }
    }

    fn word(&self, word: String, tokens: &[TokenTree], at: usize) -> String {
        let follows = |text| is(before(tokens, at, 1), text);
        if word == "crate" && !follows("extern") {
            return self.own.path();
        }
        if follows("$") || follows("'") {
            return word;
        }
        let is_called =
            is(tokens.get(at + 1), "!") && matches!(tokens.get(at + 2), Some(TokenTree::Group(_)));
        let is_defined = follows("!") && is(before(tokens, at, 2), "macro_rules");
        let starts_import =
            follows("use") && is_colons(tokens, at + 1) && !is_among("self super", &word);
        match &word[..] {
            _ if self.exported.contains(&word) && is_defined => self.exported_name(&word),
            _ if self.exported.contains(&word) && is_called && !follows_colons(tokens, at) => {
                format!("crate::{}", self.exported_name(&word))
            }
            _ if starts_import && self.own.edition == "2015" => self.absolute_path(&word),
            "core" if starts_import => "std".into(),
            // It is a keyword from edition 2024 on.
            "gen" => "r#gen".into(),
            _ => word,
        }
    }
}

impl Text {
    fn push(&mut self, piece: &str) {
        let is_wordlike = |c: char| c.is_alphanumeric() || "_\"'".contains(c) || !c.is_ascii();
        if let (Some(last), Some(next)) = (self.text.chars().last(), piece.chars().next()) {
            let joins_words = is_wordlike(last) && (is_wordlike(next) || next == '#');
            let joins_marks =
                next.is_ascii_punctuation() && is_among(GLUED, &format!("{last}{next}"));
            let is_meant = self.is_joint && !piece.starts_with("::");
            if (joins_words || joins_marks) && !is_meant {
                self.text.push(' ');
            }
        }
        self.text += piece;
        self.is_joint = false;
    }
}

fn brackets(delimiter: Delimiter) -> [&'static str; 2] {
    match delimiter {
        Delimiter::Parenthesis => ["(", ")"],
        Delimiter::Brace => ["{", "}"],
        Delimiter::Bracket => ["[", "]"],
        Delimiter::None => ["", ""],
    }
}

/// Every word of a text. Those in its strings count too, since `"{LIMIT}"` may name an item.
pub fn words(text: &str) -> BTreeSet<String> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_' && c.is_ascii());
    words
        .filter(|word| !word.is_empty() && !word.starts_with(char::is_numeric))
        .map(String::from)
        .collect()
}
