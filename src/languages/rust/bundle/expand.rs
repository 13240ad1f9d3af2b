//! Replaces some calls of macros in a library by the items that they make.
//!
//! To make a crate a module, `flatten` has to edit its imports, its exported macros and its
//! features. A macro can make any of those out of its arguments, where no edit can reach them:
//!
//! ```text
//! macro_rules! reexport { ($($name:ident),*) => { $(pub use $name::{self, *};)* } }
//! reexport!(gcd, modint);
//! ```
//!
//! Only the calls of such macros are expanded. Any other macro stays as it is written.

use super::macro_rules::MacroCall;
use crate::languages::rust::cfg::Config;
use crate::languages::rust::modules::with_attributes_on_each_item;
use crate::languages::rust::tokens::{
    self, Attribute, Edits, before, inside, is, lex, macro_name, name,
};
use crate::support::text::MAX_BYTES;
use proc_macro2::TokenTree;
use std::collections::{BTreeMap, BTreeSet};

/// An expansion may hold more calls. Those that are left after so many passes stay calls.
const MAX_PASSES: usize = 32;

/// The macros that a crate can call, by their names.
#[derive(Clone, Default)]
pub struct Macros(BTreeMap<String, Vec<Definition>>);

#[derive(Clone)]
struct Definition {
    rules: Vec<TokenTree>,
    /// The text that stands for `$crate` in the calling crate.
    own_crate: String,
    /// Whether the macros that it calls are looked up in its own crate, which no text can say.
    has_local_inner_macros: bool,
}

impl Macros {
    /// Adds the macros that a dependency exports. `name` is the caller's name for that crate.
    pub fn add_exported(&mut self, name: &str, text: &str, config: Config) {
        self.add(&lex(text).unwrap_or_default(), Some(name), config);
    }

    fn add(&mut self, tokens: &[TokenTree], dependency: Option<&str>, config: Config) {
        for (at, token) in tokens.iter().enumerate() {
            let TokenTree::Group(body) = token else { continue };
            if is(before(tokens, at, 2), "mod")
                && !config.rules_out(&Attribute::all_before(tokens, at - 2))
            {
                self.add(&inside(body), dependency, config);
            }
            let Some(name) = at.checked_sub(3).and_then(|start| macro_name(tokens, start)) else {
                continue;
            };
            let attributes = Attribute::all_before(tokens, at - 3);
            let export = attributes.iter().find(|attribute| attribute.is("macro_export"));
            if config.rules_out(&attributes) || dependency.is_some() && export.is_none() {
                continue;
            }
            self.0.entry(name).or_default().push(Definition {
                rules: inside(body),
                own_crate: dependency.map_or("$crate".into(), |name| format!("::{name}")),
                has_local_inner_macros: export.is_some_and(|export| !export.arguments().is_empty()),
            });
        }
    }

    /// Finds the macros that make what `flatten` has to edit, and those that call them.
    fn hiding_edits(&self) -> BTreeSet<&str> {
        let mut found = BTreeSet::new();
        loop {
            let count = found.len();
            for (name, definitions) in &self.0 {
                let bodies = definitions
                    .iter()
                    .flat_map(|definition| definition.rules.iter().skip(3).step_by(5));
                if bodies.into_iter().any(|body| hides_edit(body, &found)) {
                    found.insert(&name[..]);
                }
            }
            if found.len() == count {
                return found;
            }
        }
    }

    /// Expands a call, unless several macros have its name, so that only rustc knows which is
    /// meant.
    fn expansion(&self, name: &str, arguments: &[TokenTree]) -> Option<String> {
        let [Definition { rules, own_crate, has_local_inner_macros }] = &self.0.get(name)?[..]
        else {
            return None;
        };
        let mut forwards = false;
        tokens::walk(rules, &mut |beside, at| {
            let is_known =
                tokens::name(beside.get(at)).is_some_and(|name| self.0.contains_key(&name));
            forwards |= is_known && is(beside.get(at + 1), "!");
        });
        if *has_local_inner_macros && forwards {
            return None;
        }
        MacroCall { rules, arguments, own_crate, forwards }.expansion()
    }
}

/// Whether a rule's body makes an import, a module in a file, an exported macro or a feature's
/// name, or calls one of `others`.
fn hides_edit(body: &TokenTree, others: &BTreeSet<&str>) -> bool {
    let TokenTree::Group(body) = body else { return false };
    let tokens = inside(body);
    let mut names_feature = false;
    tokens::walk(&tokens, &mut |beside, at| {
        names_feature |= is(beside.get(at), "feature") && is(beside.get(at + 2), "$");
    });
    let hides_one_at = |at: usize| {
        let holds_items = is(before(&tokens, at, 1), "$")
            || (2..=3).any(|places| is(before(&tokens, at, places), "mod"));
        match name(tokens.get(at)).as_deref() {
            Some("use") => !is(tokens.get(at + 1), "<"),
            Some("extern") => is(tokens.get(at + 1), "crate"),
            Some("mod") => is(tokens.get(at + 1), "$") && is(tokens.get(at + 3), ";"),
            Some(word) => others.contains(word) && is(tokens.get(at + 1), "!"),
            None if holds_items => hides_edit(&tokens[at], others),
            None => {
                Attribute::at(&tokens, at).is_some_and(|attribute| attribute.is("macro_export"))
            }
        }
    };
    names_feature || (0..tokens.len()).any(hides_one_at)
}

/// A call of a macro that stands among a module's items.
struct ItemCall {
    name: String,
    arguments: Vec<TokenTree>,
    attributes: Vec<Attribute>,
    /// Where the call stands in the text, with its attributes and its semicolon.
    range: std::ops::Range<usize>,
}

fn item_calls(tokens: &[TokenTree], config: Config) -> Vec<ItemCall> {
    let mut calls = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else { continue };
        if is(before(tokens, at, 2), "mod")
            && !config.rules_out(&Attribute::all_before(tokens, at - 2))
        {
            calls.extend(item_calls(&inside(group), config));
        }
        let Some(name) = name(before(tokens, at, 2)) else { continue };
        if !is(before(tokens, at, 1), "!") {
            continue;
        }
        let is_in_path = |token: &&TokenTree| {
            matches!(token, TokenTree::Ident(_)) || is(Some(token), ":") || is(Some(token), "$")
        };
        let start = at - 2 - tokens[..at - 2].iter().rev().take_while(is_in_path).count();
        let previous = before(tokens, start, 1);
        let starts_item = matches!(previous, None | Some(TokenTree::Group(_))) || is(previous, ";");
        let attributes = Attribute::all_before(tokens, start);
        if starts_item && !config.rules_out(&attributes) {
            let end = at + usize::from(is(tokens.get(at + 1), ";"));
            let range = tokens::range(&tokens[start - 2 * attributes.len()..=end]);
            calls.push(ItemCall { name, arguments: inside(group), attributes, range });
        }
    }
    calls
}

/// Returns a crate's text with those calls expanded, or `None` if it has none to expand.
/// `imported` reads the macros of its dependencies, and is called only if the crate calls one.
pub fn expanded(
    text: &str,
    config: Config,
    imported: impl Fn(&[TokenTree]) -> Macros,
) -> Option<String> {
    let mut latest: Option<String> = None;
    for _ in 0..MAX_PASSES {
        let text = latest.as_deref().unwrap_or(text);
        let file = lex(text)?;
        let calls = item_calls(&file, config);
        let mut macros = Macros::default();
        macros.add(&file, None, config);
        if calls.iter().any(|call| !macros.0.contains_key(&call.name)) {
            macros = imported(&file);
            macros.add(&file, None, config);
        }
        let wanted = macros.hiding_edits();
        let mut edits = Edits::new();
        for call in calls.into_iter().filter(|call| wanted.contains(&call.name[..])) {
            let cfgs = call.attributes.iter().filter(|attribute| attribute.is("cfg"));
            let cfgs: String = cfgs.map(|attribute| &text[attribute.range.clone()]).collect();
            if let Some(items) = macros.expansion(&call.name, &call.arguments)
                && let Some(items) = with_attributes_on_each_item(&items, &cfgs)
            {
                edits.push((call.range, items));
            }
        }
        if edits.is_empty() || text.len() as u64 > MAX_BYTES / 16 {
            break;
        }
        latest = Some(tokens::edited(text, edits));
    }
    latest
}
