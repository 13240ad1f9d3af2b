//! What a call of a macro among a crate's items may define, told without expanding it.

use super::items::{Item, Role};
use super::reach::Reach;
use crate::languages::rust::tokens::{self, group, inside, is, lex};
use crate::text::is_among;
use proc_macro2::{Delimiter, TokenTree};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

/// A call, and the macros that it leads to.
pub fn expansion_of<'a>(call: &'a Item, reach: &Reach<'a>) -> Vec<&'a Item> {
    let parts = follow(call, reach, |part, word| part.text.contains(&format!("{word}!")));
    if parts.iter().any(|part| calls_a_variable(part)) {
        return follow(call, reach, |_, _| true);
    }
    parts
}

fn follow<'a>(
    call: &'a Item,
    reach: &Reach<'a>,
    is_called: fn(&Item, &str) -> bool,
) -> Vec<&'a Item> {
    let is_import = |item: &Item| matches!(item.role, Role::Import { .. });
    let mut parts = vec![call];
    let mut seen = FxHashSet::default();
    let mut at = 0;
    while let Some(&part) = parts.get(at) {
        let words = part.mentions.iter().filter(|word| is_import(part) || is_called(part, word));
        for (index, item) in words.flat_map(|word| reach.named(word)) {
            if (is_import(item) || matches!(item.role, Role::Macro)) && seen.insert(index) {
                parts.push(item);
            }
        }
        at += 1;
    }
    parts.retain(|part| !is_import(part));
    parts
}

/// With `$callback!(…)`, any word that is passed along may be a macro's name.
fn calls_a_variable(part: &Item) -> bool {
    part.mentions.iter().any(|word| part.text.contains(&format!("${word}!")))
}

/// The names of the items that a call may define, and perhaps some more. `*` stands for any.
pub fn names_given_by<'a>(call: &'a Item, reach: &Reach<'a>) -> BTreeSet<String> {
    let mut given = BTreeSet::new();
    for part in expansion_of(call, reach) {
        let tokens = lex(&part.text).unwrap_or_default();
        if !matches!(part.role, Role::Macro) {
            add_declared(&tokens, &mut given);
            continue;
        }
        // A rule's pattern declares nothing.
        let rules = group(tokens.last(), Delimiter::Brace).map(inside).unwrap_or_default();
        for rule in rules.split(|token| is(Some(token), ";")) {
            add_declared(&rule[rule.len().min(1)..], &mut given);
        }
    }
    if given.remove("$") {
        given.extend(call.mentions.iter().filter(|word| *word != "Self").cloned());
    }
    given
}

/// The name after each keyword that starts an item, or `$` for a variable. A body has none that count.
fn add_declared(tokens: &[TokenTree], names: &mut BTreeSet<String>) {
    let mut is_in_header = false;
    for (at, token) in tokens.iter().enumerate() {
        let word = tokens::name(Some(token))
            .filter(|_| !is(tokens::before(tokens, at, 1), "$"))
            .unwrap_or_default();
        if is_in_header {
            is_in_header = !is(Some(token), ";") && group(Some(token), Delimiter::Brace).is_none();
        } else if let TokenTree::Group(within) = token {
            add_declared(&inside(within), names);
        } else if word == "use" {
            names.insert("*".into());
        } else if is_among(
            "const enum fn macro_rules mod mut ref static struct trait type union",
            &word,
        ) {
            let at = at + usize::from(word == "macro_rules" && is(tokens.get(at + 2), "$"));
            let name =
                tokens::name(tokens.get(at + 1)).filter(|name| !is_among("fn mut ref", name));
            names.extend(name.or(is(tokens.get(at + 1), "$").then(|| "$".into())));
        }
        is_in_header |= is_among("impl fn trait", &word);
    }
}
