//! Makes a package's library a module of a bundle.

use super::modules;
use crate::languages::Source;
use crate::languages::lexer::{self, Token};
use anyhow::Result;

/// The solution, and then the library if the solution names it.
pub fn put_in(solution: &str, name: &str, library: &Source) -> Result<String> {
    let tokens = lexer::tokens(solution);
    let starts_path = |at: usize| {
        tokens[at].text == name
            && text(&tokens, at + 1) == ":"
            && !follows_colons(&tokens, at)
            && text(&tokens, at + 2) == ":"
    };
    let declaration = lexer::find_pair(&tokens, "crate", name).and_then(|at| at.checked_sub(1));
    let is_own_module = lexer::find_pair(&tokens, "mod", name).is_some();
    if is_own_module || declaration.is_none() && !(0..tokens.len()).any(starts_path) {
        return Ok(solution.to_string());
    }
    let (library, macros) = as_a_module(&modules::inline(library)?.text, name);
    let solution = lexer::replaced(solution, &tokens, |at| match declaration {
        // `extern crate name;` may have been there to bring in the macros.
        Some(start) if at == start || at == start + 1 => Some(String::new()),
        Some(start) if at == start + 2 => {
            let has_macro_use = start >= 2 && text(&tokens, start - 2) == "macro_use";
            let names = if has_macro_use { macros.join(", ") } else { String::new() };
            Some(format!("use crate::{name}::{{{names}}}"))
        }
        _ => starts_path(at).then(|| format!("crate::{name}")),
    });
    Ok(format!("{solution}\n#[allow(unused)]\npub mod {name} {{\n{library}\n}}\n"))
}

/// Its text, and the macros that it exports. Those land in the root of the bundle, so they get
/// other names there, and their own in the module.
fn as_a_module(library: &str, name: &str) -> (String, Vec<String>) {
    let tokens = lexer::tokens(library);
    let mut macros = Vec::new();
    for export in (0..tokens.len()).filter(|&at| tokens[at].text == "macro_export") {
        let rules = (export..tokens.len()).find(|&at| tokens[at].text == "macro_rules");
        macros.extend(rules.map(|at| text(&tokens, at + 2).to_string()));
    }
    macros.sort();
    macros.dedup();
    let mut module = lexer::replaced(library, &tokens, |at| {
        let word = tokens[at].text;
        if matches!(word, "crate" | "$crate") && text(&tokens, at + 1) == ":" {
            return Some(format!("{word}::{name}"));
        }
        if !macros.iter().any(|own| own == word) {
            return None;
        }
        let is_defined = at >= 2 && tokens[at - 2].text == "macro_rules";
        let is_called = text(&tokens, at + 1) == "!" && text(&tokens, at + 2) != "=";
        if is_defined {
            Some(format!("tcrun_{word}"))
        } else {
            (is_called && !follows_colons(&tokens, at)).then(|| format!("crate::tcrun_{word}"))
        }
    });
    module.extend(macros.iter().map(|own| format!("\npub use crate::tcrun_{own} as {own};")));
    (module, macros)
}

fn text<'a>(tokens: &[Token<'a>], at: usize) -> &'a str {
    tokens.get(at).map_or("", |token| token.text)
}

fn follows_colons(tokens: &[Token], at: usize) -> bool {
    at >= 2 && tokens[at - 1].text == ":" && tokens[at - 2].text == ":"
}
