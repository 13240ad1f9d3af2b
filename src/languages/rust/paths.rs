//! Finds the paths that some tokens name, such as `a::b::C`, and what their `use` items import.

use super::cfg::Config;
use super::package::CargoPackage;
use super::tokens::{self, before, follows_colons, inside, is, is_colons, is_leading_colons, name};
use crate::support::text::is_among;
use proc_macro2::TokenTree;
use std::collections::BTreeSet;

pub const PRIMITIVES: &str =
    "bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize";

/// The words of a path. The first is empty if the path starts with `::`.
pub type ItemPath = Vec<String>;

/// One name that a `use` brings in, or one glob.
#[derive(Debug)]
pub struct Leaf {
    pub path: ItemPath,
    /// The name that is imported, which is `*` for a glob.
    pub name: String,
    /// The text after `use`, as it would be if this were the item's only import.
    pub text: String,
}

/// Lists the paths at any depth, outside of `use` items. A lone word is a path too.
pub fn paths(tokens: &[TokenTree]) -> BTreeSet<ItemPath> {
    let mut found = BTreeSet::new();
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        if let Some(tree) = use_tree(tokens, at) {
            at += tree.len();
        } else if let TokenTree::Group(group) = token {
            found.extend(paths(&inside(group)));
        } else if let TokenTree::Literal(_) = token {
            found.extend(tokens::captured(token).into_iter().map(|word| vec![word]));
        } else if starts_path(tokens, at) {
            found.insert(path_at(tokens, at));
        }
        at += 1;
    }
    found
}

/// Reads the path whose first word is at that token.
fn path_at(tokens: &[TokenTree], mut at: usize) -> ItemPath {
    let mut path = ItemPath::new();
    if follows_colons(tokens, at) {
        path.push(String::new());
    }
    while let Some(word) = name(tokens.get(at)) {
        path.push(word);
        if !is_colons(tokens, at + 1) {
            break;
        }
        at += 3;
    }
    path
}

/// Whether a path starts at that token, which is then no field, method, lifetime or macro variable.
fn starts_path(tokens: &[TokenTree], at: usize) -> bool {
    let follows = |mark, places| is(before(tokens, at, places), mark);
    let is_member = follows(".", 1) && !follows(".", 2);
    let goes_on = follows_colons(tokens, at) && !is_leading_colons(tokens, at - 2);
    let is_declared = follows("fn", 1) || follows("mod", 1);
    matches!(tokens[at], TokenTree::Ident(_))
        && !(is_member || goes_on || is_declared || follows("'", 1) || follows("$", 1))
}

/// Returns what follows a `use` at that token, up to its semicolon. `use<'a>` is a bound, and no
/// import.
pub fn use_tree(tokens: &[TokenTree], at: usize) -> Option<&[TokenTree]> {
    if !is(tokens.get(at), "use") || is(tokens.get(at + 1), "<") {
        return None;
    }
    tokens[at + 1..].split(|token| is(Some(token), ";")).next()
}

/// Lists the imports among these tokens, without those that stand in brackets.
pub fn own_leaves(tokens: &[TokenTree]) -> Vec<Leaf> {
    (0..tokens.len())
        .filter_map(|at| use_tree(tokens, at))
        .flat_map(|tree| leaves(tree, &[]))
        .collect()
}

/// Lists the imports among these tokens, at any depth.
pub fn all_leaves(tokens: &[TokenTree]) -> Vec<Leaf> {
    let mut found = Vec::new();
    tokens::walk(tokens, &mut |beside, at| {
        found.extend(use_tree(beside, at).into_iter().flat_map(|tree| leaves(tree, &[])))
    });
    found
}

/// Takes a `use` tree apart. `prefix` has the words before it, as they were written.
fn leaves(tree: &[TokenTree], prefix: &[String]) -> Vec<Leaf> {
    let mut words = prefix.to_vec();
    if is_colons(tree, 0) {
        words.push(String::new());
    }
    let mut rename = None;
    for (at, token) in tree.iter().enumerate() {
        match token {
            TokenTree::Group(group) => {
                return super::cfg::parts(&inside(group))
                    .flat_map(|part| leaves(part, &words))
                    .collect();
            }
            _ if is(before(tree, at, 1), "as") => rename = Some(token.to_string()),
            TokenTree::Ident(word) if word != "as" => words.push(word.to_string()),
            _ if is(Some(token), "*") => words.push("*".into()),
            _ => (),
        }
    }
    let Some(last) = words.pop() else { return Vec::new() };
    let renamed = match &rename {
        Some(rename) => format!(" as {rename}"),
        None => String::new(),
    };
    let start: String = words.iter().flat_map(|word| [word, "::"]).collect();
    let (text, own_name) = match &last[..] {
        "self" => (format!("{start}{{self{renamed}}}"), words.last().cloned().unwrap_or(last)),
        "*" => (format!("{start}*{renamed}"), last),
        _ => {
            words.push(last.clone());
            (format!("{start}{last}{renamed}"), last)
        }
    };
    let name = rename.unwrap_or(own_name);
    let plain = |word: &String| word.trim_start_matches("r#").to_string();
    vec![Leaf { path: words.iter().map(plain).collect(), name: plain(&name), text }]
}

/// Lists the words that could name a crate: the first of each longer path and import, and those
/// after `extern crate`.
pub fn starts(tokens: &[TokenTree]) -> BTreeSet<String> {
    let longer = paths(tokens).into_iter().filter(|path| path.len() > 1);
    let all = longer.chain(all_leaves(tokens).into_iter().map(|leaf| leaf.path));
    let mut starts: BTreeSet<_> =
        all.filter_map(|path| path.into_iter().find(|word| !word.is_empty())).collect();
    tokens::walk(tokens, &mut |beside, at| {
        if is(before(beside, at, 1), "crate") {
            starts.extend(name(beside.get(at)));
        }
    });
    starts
}

/// Lists the names in a source that only a crate could supply. If there are none, no crate has to
/// be fetched.
pub fn foreign_names(text: &str, package: &CargoPackage) -> Vec<String> {
    const BUILT_IN: &str = "std core alloc crate self super clippy rustfmt";
    let features = package.default_features();
    let file = tokens::lex(text).unwrap_or_default();
    // The source is built with its default features here, and with none on a judge.
    let files =
        [&features[..], &[]].map(|features| Config { features, settings: &[] }.built(&file));
    let file = files.concat();
    let imported =
        all_leaves(&file).into_iter().filter(|leaf| leaf.path.first() != Some(&leaf.name));
    let mut declared: BTreeSet<_> = imported.map(|leaf| leaf.name).collect();
    tokens::walk(&file, &mut |beside, at| {
        if is(before(beside, at, 1), "mod") {
            declared.extend(name(beside.get(at)));
        }
    });
    let is_foreign = |word: &String| {
        let may_be_crate = word.starts_with(char::is_lowercase)
            && !is_among(BUILT_IN, word)
            && !is_among(PRIMITIVES, word)
            && !declared.contains(word);
        may_be_crate || package.crate_names().any(|name| name == *word)
    };
    starts(&file).into_iter().filter(is_foreign).collect()
}

#[test]
fn a_use_is_taken_apart() {
    let file =
        tokens::lex("fn f() { use ::a::{self as x, b::{C, *}, r#fn}; d::E::new().g(\"{H}\") }")
            .unwrap();
    let leaves = all_leaves(&file)
        .into_iter()
        .map(|leaf| format!("{} {} {}", leaf.name, leaf.path.join("/"), leaf.text));
    assert_eq!(
        leaves.collect::<Vec<_>>(),
        ["x /a ::a::{self as x}", "C /a/b/C ::a::b::C", "* /a/b ::a::b::*", "fn /a/fn ::a::r#fn"]
    );
    assert_eq!(
        paths(&file).iter().map(|path| path.join("/")).collect::<Vec<_>>(),
        ["H", "d/E/new", "fn"]
    );
}
