//! Settles the `cfg`s that the package decides, and drops the attributes that a judge has no use for.
//!
//! What is true becomes `all()` and what is false `any()`, which is right wherever a `cfg` may stand,
//! even within a macro. A `cfg` that the judge decides, such as `debug_assertions`, stays.

use crate::languages::rust::tokens::{self, before, group, inside, is, name, string};
use crate::text::is_among;
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};

/// Documentation, lints and the settings of tools. A lint that is allowed would hide dead code.
const DROPPED: &str =
    "doc allow warn deny forbid expect must_use deprecated rustfmt clippy rustfmt_skip";

#[derive(Clone, Copy, PartialEq)]
pub enum Truth {
    Yes,
    No,
    /// The judge decides.
    Open,
}

pub fn settle(tokens: &[TokenTree], features: &[String]) -> Vec<TokenTree> {
    let mut settled = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        let brackets = at + 1 + usize::from(is(tokens.get(at + 1), "!"));
        if let Some(attribute) =
            group(tokens.get(brackets), Delimiter::Bracket).filter(|_| is(tokens.get(at), "#"))
        {
            // A macro's pattern has to keep its shape.
            let is_repeated = tokens.len() == brackets + 1 && at == 0;
            for attribute in attributes(inside(attribute), features, is_repeated) {
                settled.extend_from_slice(&tokens[at..brackets]);
                settled.push(grouped(Delimiter::Bracket, attribute));
            }
            at = brackets + 1;
            continue;
        }
        settled.push(match &tokens[at] {
            TokenTree::Group(group) => {
                let within = inside(group);
                let is_cfg_call =
                    is(before(tokens, at, 1), "!") && is(before(tokens, at, 2), "cfg");
                let is_condition = is_cfg_call || within.len() == 3 && feature(&within).is_some();
                let within = if is_condition {
                    condition(&within, features)
                } else {
                    settle(&within, features)
                };
                grouped(group.delimiter(), within)
            }
            other => other.clone(),
        });
        at += 1;
    }
    settled
}

/// What takes the place of one attribute.
fn attributes(
    attribute: Vec<TokenTree>,
    features: &[String],
    is_needed: bool,
) -> Vec<Vec<TokenTree>> {
    let kind = name(attribute.first()).unwrap_or_default();
    let arguments = group(attribute.get(1), Delimiter::Parenthesis).map(inside).unwrap_or_default();
    let with =
        |arguments| vec![vec![attribute[0].clone(), grouped(Delimiter::Parenthesis, arguments)]];
    match &kind[..] {
        _ if is_among(DROPPED, &kind) && !is_needed && !has_variable(&attribute) => Vec::new(),
        "cfg" if !arguments.is_empty() => with(condition(&arguments, features)),
        "cfg_attr" if !has_variable(&arguments) => {
            let mut parts = parts(&arguments);
            let first = parts.next().unwrap_or_default();
            let others: Vec<_> =
                parts.flat_map(|part| attributes(part.to_vec(), features, false)).collect();
            match truth(first, features) {
                Truth::Yes => others,
                Truth::Open if !others.is_empty() => {
                    with([condition(first, features), arguments[first.len()..].to_vec()].concat())
                }
                _ => Vec::new(),
            }
        }
        _ => vec![attribute],
    }
}

fn condition(predicate: &[TokenTree], features: &[String]) -> Vec<TokenTree> {
    let call = |name: &str, within| {
        vec![Ident::new(name, Span::call_site()).into(), grouped(Delimiter::Parenthesis, within)]
    };
    match (truth(predicate, features), predicate) {
        (Truth::Yes, _) => call("all", Vec::new()),
        (Truth::No, _) => call("any", Vec::new()),
        (_, [TokenTree::Ident(name), TokenTree::Group(within)]) => {
            let within = inside(within);
            let settled = within.split_inclusive(|token| is(Some(token), ",")).flat_map(|part| {
                let (predicate, comma) =
                    part.split_at(part.len() - usize::from(is(part.last(), ",")));
                [condition(predicate, features), comma.to_vec()].concat()
            });
            call(&name.to_string(), settled.collect())
        }
        _ => predicate.to_vec(),
    }
}

pub fn truth(predicate: &[TokenTree], features: &[String]) -> Truth {
    let predicate = &predicate[..predicate.len() - usize::from(is(predicate.last(), ","))];
    if let Some(feature) = feature(predicate) {
        return if features.contains(&feature) { Truth::Yes } else { Truth::No };
    }
    let within = group(predicate.get(1), Delimiter::Parenthesis).map(inside).unwrap_or_default();
    let truths: Vec<_> = parts(&within).map(|part| truth(part, features)).collect();
    match (&name(predicate.first()).unwrap_or_default()[..], predicate.len()) {
        ("test" | "doc" | "doctest" | "docsrs" | "clippy" | "miri" | "rustfmt" | "false", 1) => {
            Truth::No
        }
        ("all", 2) if truths.contains(&Truth::No) => Truth::No,
        ("any", 2) if truths.contains(&Truth::Yes) => Truth::Yes,
        _ if truths.contains(&Truth::Open) => Truth::Open,
        ("all", 2) => Truth::Yes,
        ("any", 2) => Truth::No,
        ("not", 2) if truths == [Truth::Yes] => Truth::No,
        ("not", 2) if truths == [Truth::No] => Truth::Yes,
        _ => Truth::Open,
    }
}

/// Whether some of these tokens are compiled on one judge and not on another.
pub fn depends_on_the_judge(tokens: &[TokenTree], features: &[String]) -> bool {
    let mut depends = false;
    tokens::walk(tokens, &mut |beside, at| {
        let is_attribute = at == 0 && (is(beside.first(), "cfg") || is(beside.first(), "cfg_attr"));
        if let Some(arguments) =
            group(beside.get(1), Delimiter::Parenthesis).filter(|_| is_attribute)
        {
            depends |= parts(&inside(arguments))
                .next()
                .is_some_and(|first| truth(first, features) == Truth::Open);
        }
    });
    depends
}

/// The name in `feature = "name"`, if these tokens are that.
pub fn feature(tokens: &[TokenTree]) -> Option<String> {
    string(tokens.get(2))
        .filter(|_| tokens.len() == 3 && is(tokens.first(), "feature") && is(tokens.get(1), "="))
}

fn parts(tokens: &[TokenTree]) -> impl Iterator<Item = &[TokenTree]> {
    tokens.split(|token| is(Some(token), ",")).filter(|part| !part.is_empty())
}

fn has_variable(tokens: &[TokenTree]) -> bool {
    let mut has_one = false;
    tokens::walk(tokens, &mut |beside, at| has_one |= is(beside.get(at), "$"));
    has_one
}

fn grouped(delimiter: Delimiter, within: Vec<TokenTree>) -> TokenTree {
    Group::new(delimiter, TokenStream::from_iter(within)).into()
}
