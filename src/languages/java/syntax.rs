//! What a source declares at its top level.

use crate::languages::lexer::Token;
use std::path::PathBuf;

/// The tokens from `package` to its semicolon, if there are any.
pub fn package<'a>(tokens: &'a [Token<'a>]) -> &'a [Token<'a>] {
    let declaration = tokens.split_inclusive(|token| token.text == ";").next();
    declaration.filter(|declaration| declaration[0].text == "package").unwrap_or_default()
}

/// javac demands that the file be named for this type.
pub fn public_type<'a>(tokens: &[Token<'a>]) -> Option<&'a str> {
    let words = tokens.iter().filter(|token| token.depth == 0).map(|token| token.text);
    let is_kind = |word: &&str| ["class", "interface", "enum", "record"].contains(word);
    words.skip_while(|&word| word != "public").skip_while(|word| !is_kind(word)).nth(1)
}

pub fn package_folder(tokens: &[Token]) -> PathBuf {
    package(tokens)
        .iter()
        .skip(1)
        .map(|token| token.text)
        .filter(|text| ![".", ";"].contains(text))
        .collect()
}

/// The outermost class that has a `main`: the public one if it does.
pub fn main_class<'a>(tokens: &[Token<'a>]) -> Option<&'a str> {
    let mut class = None;
    let mut found = Vec::new();
    for pair in tokens.windows(2) {
        match (pair[0].text, pair[1].text, pair[0].depth) {
            ("class" | "interface" | "enum" | "record", name, 0) => class = Some(name),
            ("void", "main", 1) => found.extend(class),
            _ => (),
        }
    }
    public_type(tokens).filter(|name| found.contains(name)).or(found.first().copied())
}

/// The names of the classes, interfaces, enums and records that lie in no other.
pub fn top_level_types<'a>(tokens: &[Token<'a>]) -> Vec<&'a str> {
    let is_kind = |token: &Token| {
        token.depth == 0 && ["class", "interface", "enum", "record"].contains(&token.text)
    };
    tokens.windows(2).filter(|pair| is_kind(&pair[0])).map(|pair| pair[1].text).collect()
}
