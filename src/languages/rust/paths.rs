//! The paths that some tokens name, such as `a::b::C`, and what their `use` items bring in.

use super::cfg::Config;
use super::package::Package;
use super::tokens::{self, before, follows_colons, inside, is, is_colons, is_leading_colons, name};
use crate::support::text::is_among;
use proc_macro2::TokenTree;
use std::collections::BTreeSet;

pub const PRIMITIVES: &str =
    "bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize";

/// Its words. The first is empty if it starts with `::`.
pub type Path = Vec<String>;

/// One name that a `use` brings in, or one glob.
#[derive(Debug)]
pub struct Leaf {
    pub path: Path,
    /// It is `*` for a glob.
    pub name: String,
    /// The text after `use`, as if it stood alone.
    pub text: String,
}

/// Each path at any depth, outside of `use` items. A lone word is one too.
pub fn paths(tokens: &[TokenTree]) -> BTreeSet<Path> {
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
            let is_next = |next: &usize| *next == at || is_colons(tokens, next - 2);
            let words =
                (at..).step_by(3).take_while(is_next).map_while(|next| name(tokens.get(next)));
            found.insert(
                follows_colons(tokens, at).then(String::new).into_iter().chain(words).collect(),
            );
        }
        at += 1;
    }
    found
}

fn starts_path(tokens: &[TokenTree], at: usize) -> bool {
    let follows = |mark, places| is(before(tokens, at, places), mark);
    let is_member = follows(".", 1) && !follows(".", 2);
    let goes_on = follows_colons(tokens, at) && !is_leading_colons(tokens, at - 2);
    let is_declared = follows("fn", 1) || follows("mod", 1);
    matches!(tokens[at], TokenTree::Ident(_))
        && !(is_member || goes_on || is_declared || follows("'", 1) || follows("$", 1))
}

/// What follows a `use` at that token, up to its semicolon. `use<'a>` is a bound, and no import.
pub fn use_tree(tokens: &[TokenTree], at: usize) -> Option<&[TokenTree]> {
    let rest =
        tokens.get(at + 1..).filter(|rest| is(tokens.get(at), "use") && !is(rest.first(), "<"))?;
    rest.split(|token| is(Some(token), ";")).next()
}

/// The leaves of the `use` items among these tokens, less those in brackets.
pub fn own_leaves(tokens: &[TokenTree]) -> Vec<Leaf> {
    (0..tokens.len())
        .filter_map(|at| use_tree(tokens, at))
        .flat_map(|tree| leaves(tree, &[]))
        .collect()
}

/// The same, at any depth.
pub fn all_leaves(tokens: &[TokenTree]) -> Vec<Leaf> {
    let mut found = Vec::new();
    tokens::walk(tokens, &mut |beside, at| {
        found.extend(use_tree(beside, at).into_iter().flat_map(|tree| leaves(tree, &[])))
    });
    found
}

/// `prefix` is as it was written.
fn leaves(tree: &[TokenTree], prefix: &[String]) -> Vec<Leaf> {
    let mut words = prefix.to_vec();
    words.extend(is_colons(tree, 0).then(String::new));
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
    let renamed = rename.as_ref().map_or(String::new(), |rename| format!(" as {rename}"));
    let start: String = words.iter().flat_map(|word| [word, "::"]).collect();
    let text = if last == "self" {
        format!("{start}{{self{renamed}}}")
    } else {
        format!("{start}{last}{renamed}")
    };
    words.extend((last != "self" && last != "*").then(|| last.clone()));
    let name = rename.or(words.last().cloned().filter(|_| last != "*")).unwrap_or(last);
    let plain = |word: &String| word.trim_start_matches("r#").to_string();
    vec![Leaf { path: words.iter().map(plain).collect(), name: plain(&name), text }]
}

/// The words that could name a crate: the first of each longer path and import, and those of `extern crate`.
pub fn starts(tokens: &[TokenTree]) -> BTreeSet<String> {
    let longer = paths(tokens).into_iter().filter(|path| path.len() > 1);
    let all = longer.chain(all_leaves(tokens).into_iter().map(|leaf| leaf.path));
    let mut starts: BTreeSet<_> =
        all.filter_map(|path| path.into_iter().find(|word| !word.is_empty())).collect();
    tokens::walk(tokens, &mut |beside, at| {
        starts.extend(name(beside.get(at)).filter(|_| is(before(beside, at, 1), "crate")))
    });
    starts
}

/// The names in a source that only a crate could supply. With none, no crate has to be fetched.
pub fn foreign_names(text: &str, package: &Package) -> Vec<String> {
    const BUILT_IN: &str = "std core alloc crate self super clippy rustfmt";
    let features = package.default_features();
    let file = tokens::lex(text).unwrap_or_default();
    let files =
        [&features[..], &[]].map(|features| Config { features, settings: &[] }.built(&file));
    let file = files.concat();
    let imported =
        all_leaves(&file).into_iter().filter(|leaf| leaf.path.first() != Some(&leaf.name));
    let mut declared: BTreeSet<_> = imported.map(|leaf| leaf.name).collect();
    tokens::walk(&file, &mut |beside, at| {
        declared.extend(name(beside.get(at)).filter(|_| is(before(beside, at, 1), "mod")))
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
