//! The solution's own text, with the few edits that let it find its crates among the modules.

use super::cfg;
use super::crates::Fate;
use super::imports::{Scope, has_glob, leaves};
use super::items::{Items, has_attribute, path_starts};
use super::print::words;
use crate::languages::rust::tokens::{self, before, group, inside, is, lex};
use anyhow::Result;
use proc_macro2::{Delimiter, TokenTree};
use quote::ToTokens;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use syn::spanned::Spanned;

#[derive(Default)]
pub struct Solution {
    text: String,
    /// The words of each item, after whether some of it is compiled only on some judges.
    pub mentions: Vec<(bool, BTreeSet<String>)>,
    /// The words of its imports, if any of them is a glob.
    pub globbed: BTreeSet<String>,
    /// The macros that it defines outside of all brackets, each after whether it is conditional.
    pub macros: Vec<(bool, String)>,
    /// Where its first item starts, after any inner attributes.
    pub start: usize,
}

/// What each module of the solution has to be told.
#[derive(Default)]
struct Edits {
    /// The path of each crate that it names, and of each macro that `#[macro_use]` brings in.
    crates: BTreeMap<String, String>,
    macros: BTreeMap<String, String>,
    all: Vec<(Range<usize>, String)>,
}

impl Solution {
    /// Has `items` read the crates that it names. Text that is no Rust is left for rustc to refuse.
    pub fn read(text: &str, items: &mut Items) -> Result<Self> {
        let own = &items.crates.0[0];
        let tokens = lex(text).unwrap_or_default();
        let file = syn::parse2::<syn::File>(tokens.iter().cloned().collect());
        let Some(file) = file.ok().filter(|file| !file.items.is_empty()) else {
            return Ok(Solution { text: text.into(), ..Solution::default() });
        };
        let mut edits = Edits::default();
        for name in path_starts(&tokens) {
            if let Some(&dependency) = own.dependencies.get(&name) {
                items.load(dependency)?;
                let path = items.crates.0[dependency].path();
                if path != format!("::{name}")
                    && !matches!(items.crates.0[dependency].fate, Fate::Refused(_))
                {
                    edits.crates.insert(name, path);
                }
            }
        }
        for item in &file.items {
            let syn::Item::ExternCrate(item) = item else { continue };
            let name = item.ident.to_string();
            let Some(path) = edits.crates.get(&name).cloned() else { continue };
            edits
                .crates
                .extend(item.rename.iter().map(|(_, rename)| (rename.to_string(), path.clone())));
            if has_attribute(&item.attrs, "macro_use") {
                edits.macros.extend(items.macro_use(own.dependencies[&name]));
            }
        }
        let is_redefined = |name: &String| {
            let names = file.items.iter().filter_map(|item| {
                if let syn::Item::Macro(item) = item { item.ident.as_ref() } else { None }
            });
            names.into_iter().any(|own| own == name)
        };
        edits.macros.retain(|name, _| !is_redefined(name));
        edits.add_module(&file.items, text.len(), "\n");
        tokens::walk(&tokens, &mut |beside, at| edits.add_token(beside, at, &own.features));

        let mut solution =
            Solution { start: file.items[0].span().byte_range().start, ..Solution::default() };
        solution.mentions.push((false, edits.all.iter().flat_map(|(_, new)| words(new)).collect()));
        for item in &file.items {
            let tokens = Vec::from_iter(item.to_token_stream());
            let is_conditional = cfg::depends_on_the_judge(&tokens, &own.features);
            solution.mentions.push((is_conditional, words(&item.to_token_stream().to_string())));
            if let syn::Item::Macro(syn::ItemMacro { ident: Some(name), .. }) = item {
                solution.macros.push((is_conditional, name.to_string()));
            }
        }
        if has_glob(text) {
            tokens::walk(&tokens, &mut |beside, at| {
                if is(beside.get(at), "use") || is(beside.get(at), "extern") {
                    let import = beside[at..].iter().take_while(|token| !is(Some(token), ";"));
                    solution.globbed.extend(import.flat_map(|token| words(&token.to_string())));
                }
            });
            solution.globbed.extend(solution.mentions[0].1.iter().cloned());
        }
        solution.text = tokens::edited(text, edits.all);
        Ok(solution)
    }

    /// The whole bundle, and where `crates` starts in it. That is at `place`, or with none, at the end.
    pub fn with(&self, crates: &str, place: Option<usize>) -> (String, usize) {
        let (before, after) = self.text.split_at(place.unwrap_or(self.text.len()));
        let gap = if crates.is_empty() { "" } else { "\n" };
        ([before, gap, crates, after].concat(), before.len() + gap.len())
    }
}

impl Edits {
    /// The imports go at the module's `end`, so that every line keeps its number.
    fn add_module(&mut self, items: &[syn::Item], end: usize, gap: &str) {
        let scope = Scope::of(items);
        let mut declared = scope.types;
        for item in items {
            match item {
                syn::Item::Mod(syn::ItemMod { content: Some((braces, items)), .. }) => {
                    self.add_module(items, braces.span.close().byte_range().start, " ");
                }
                syn::Item::ExternCrate(item) => {
                    let Some(path) = self.crates.get(&item.ident.to_string()) else { continue };
                    let name = item.rename.as_ref().map_or(&item.ident, |(_, name)| name);
                    let text = format!(
                        "#[allow(unused_imports)] {} use {path} as {name};",
                        item.vis.to_token_stream()
                    );
                    self.all.push((item.span().byte_range(), text.replace("  ", " ")));
                    declared.insert(name.to_string());
                }
                syn::Item::Use(item) => {
                    // `use proconio::{self, input}` would clash with an import of ours.
                    let of_crate = leaves(&item.tree).into_iter().filter(|leaf| leaf.is_of_crate());
                    for (name, path) in
                        of_crate.filter_map(|leaf| self.crates.get_key_value(&leaf.name))
                    {
                        declared.insert(name.clone());
                        let first = item
                            .tree
                            .to_token_stream()
                            .into_iter()
                            .next()
                            .filter(|first| is(Some(first), name));
                        let rename = if matches!(item.tree, syn::UseTree::Name(_)) {
                            format!(" as {name}")
                        } else {
                            String::new()
                        };
                        self.all.extend(
                            first.filter(|_| item.leading_colon.is_none()).map(|first| {
                                (first.span().byte_range(), format!("{path}{rename}"))
                            }),
                        );
                    }
                }
                _ => (),
            }
        }
        let tokens: Vec<_> = items.iter().flat_map(ToTokens::to_token_stream).collect();
        let (starts, mut called) = (path_starts(&tokens), BTreeSet::new());
        tokens::walk(&tokens, &mut |beside, at| {
            called.extend(tokens::name(beside.get(at)).filter(|_| is(beside.get(at + 1), "!")))
        });
        let crates = self
            .crates
            .iter()
            .filter(|(name, _)| starts.contains(*name) && !declared.contains(*name));
        let macros = self
            .macros
            .iter()
            .filter(|(name, _)| called.contains(*name) && !scope.macros.contains(*name));
        for (name, path) in crates.chain(macros) {
            let rename = if path.ends_with(&format!("::{name}")) {
                String::new()
            } else {
                format!(" as {name}")
            };
            self.all.push((end..end, format!("{gap}#[allow(unused_imports)] use {path}{rename};")));
        }
    }

    /// Leads `::proconio` to the module, and settles a feature that the package has on.
    fn add_token(&mut self, tokens: &[TokenTree], at: usize, features: &[String]) {
        let path = tokens::name(tokens.get(at + 2)).and_then(|name| self.crates.get(&name));
        if let Some(path) = path.filter(|_| tokens::is_leading_colons(tokens, at)) {
            self.all.push((range_of(&tokens[at..=at + 2]), format!(" {path}")));
        }
        let Some(arguments) = group(tokens.get(at), Delimiter::Parenthesis) else { return };
        let head = before(tokens, at, if is(before(tokens, at, 1), "!") { 2 } else { 1 });
        if ["cfg", "cfg_attr", "all", "any", "not"].iter().any(|word| is(head, word)) {
            for part in inside(arguments).split(|token| is(Some(token), ",")) {
                if cfg::feature(part).is_some_and(|feature| features.contains(&feature)) {
                    self.all.push((range_of(part), "all()".into()));
                }
            }
        }
    }
}

fn range_of(tokens: &[TokenTree]) -> Range<usize> {
    tokens[0].span().byte_range().start..tokens[tokens.len() - 1].span().byte_range().end
}
