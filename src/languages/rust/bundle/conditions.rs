//! Finds the code that depends on how a judge builds the bundle, so that the cut keeps what it
//! needs.
//!
//! A `cfg` tests settings of two kinds. A switch, such as `debug_assertions` or `ONLINE_JUDGE`, can
//! be turned on and off here, so the cut is checked both ways. Any other setting, such as
//! `target_arch`, cannot. Code that depends on one of those keeps everything that it could possibly
//! call.

use super::items::{Item, ItemKind};
use super::scope::Scopes;
use crate::languages::rust::cfg::{self, Config, Truth};
use crate::languages::rust::tokens::{self, group, inside, is, name};
use crate::support::text::is_among;
use proc_macro2::{Delimiter, TokenTree};
use std::collections::BTreeSet;

pub const DEBUG: &str = "debug_assertions";
/// Stands for a setting whose name a macro fills in, or for a variable that is read at compile
/// time.
pub const UNKNOWN: &str = "?";

/// Whether a flag of rustc turns this setting on and off.
pub fn is_switch(setting: &str) -> bool {
    !setting.contains('=') && !["unix", "windows", UNKNOWN].contains(&setting)
}

/// Lists the settings that some tokens test, and that a judge decides.
///
/// The cut is checked in a debug build, so what only adds code to such a build is not listed. That
/// is `debug_assert!`, and `#[cfg(debug_assertions)]` on a print.
pub fn tested_in(tokens: &[TokenTree]) -> BTreeSet<String> {
    let mut settings = BTreeSet::new();
    tokens::walk(tokens, &mut |beside, at| {
        if let Some(attribute) = tokens::Attribute::at(beside, at) {
            let arguments = attribute.arguments();
            let is_debug_print = attribute.is("cfg")
                && matches!(&arguments[..], [only] if is(Some(only), DEBUG))
                && name(beside.get(at + 2))
                    .is_some_and(|word| is_among("print println eprint eprintln", &word))
                && is(beside.get(at + 3), "!");
            if !is_debug_print {
                add_tested_by_attribute(&attribute.within, &mut settings);
            }
        } else if is(beside.get(at), "#") && is(beside.get(at + 1), "!") {
            let within = group(beside.get(at + 2), Delimiter::Bracket).map(inside);
            add_tested_by_attribute(&within.unwrap_or_default(), &mut settings);
        } else if let Some([TokenTree::Ident(called), mark, TokenTree::Group(arguments)]) =
            beside.get(at..at + 3)
            && is(Some(mark), "!")
        {
            let arguments = inside(arguments);
            match &called.to_string()[..] {
                "cfg" => add_tested_by_predicate(&arguments, &mut settings),
                "option_env" | "cfg_select" => _ = settings.insert(UNKNOWN.into()),
                // A debug build has no code for what follows this.
                "debug_assert" if is(arguments.first(), "false") => {
                    _ = settings.insert(DEBUG.into())
                }
                _ => (),
            }
        }
    });
    settings
}

fn add_tested_by_attribute(within: &[TokenTree], settings: &mut BTreeSet<String>) {
    if let [kind, TokenTree::Group(arguments)] = within
        && (is(Some(kind), "cfg") || is(Some(kind), "cfg_attr"))
        && let Some(predicate) = cfg::parts(&inside(arguments)).next()
    {
        add_tested_by_predicate(predicate, settings);
    }
}

fn add_tested_by_predicate(predicate: &[TokenTree], settings: &mut BTreeSet<String>) {
    for part in cfg::parts(predicate).filter(|part| Config::default().truth(part) == Truth::Open) {
        match part {
            _ if part.iter().any(|token| is(Some(token), "$")) => {
                _ = settings.insert(UNKNOWN.into())
            }
            [_, TokenTree::Group(operands)] => add_tested_by_predicate(&inside(operands), settings),
            _ => _ = settings.insert(part.iter().map(TokenTree::to_string).collect()),
        }
    }
}

/// Tells for each item whether it may compile otherwise on a judge than in any build that was made
/// here. `checked` has the switches that those builds turn both ways.
pub fn unchecked_items(
    scopes: &Scopes,
    checked: &BTreeSet<String>,
    is_reachable: &[bool],
) -> Vec<bool> {
    let all = &scopes.items.all;
    let mut is_unchecked: Vec<_> =
        all.iter().map(|item| !item.settings.is_subset(checked)).collect();
    let mut waiting: Vec<_> = (0..all.len()).filter(|&index| is_unchecked[index]).collect();
    waiting.retain(|&index| is_reachable[index] && affects_its_users(&all[index]));
    if waiting.is_empty() {
        return is_unchecked;
    }
    let users = scopes.users();
    while let Some(index) = waiting.pop() {
        for &user in &users[index] {
            if !is_unchecked[user] {
                is_unchecked[user] = true;
                if is_reachable[user] && affects_its_users(&all[user]) {
                    waiting.push(user);
                }
            }
        }
    }
    is_unchecked
}

/// A constant decides its user's branches, and a type decides which `impl`s its user calls. A
/// function changes nothing for its callers, unless a judge has another one in its place.
fn affects_its_users(item: &Item) -> bool {
    match item.kind {
        ItemKind::Function | ItemKind::Module => !item.cfgs.is_empty(),
        ItemKind::Impl(_) | ItemKind::Root => false,
        _ => true,
    }
}

#[test]
fn a_setting_counts_unless_it_is_settled_or_only_adds_a_print() {
    let tested = |text: &str| Vec::from_iter(tested_in(&tokens::lex(text).unwrap())).join(" ");
    assert_eq!(
        tested(
            "#[cfg(debug_assertions)] eprintln!(); debug_assert!(x); #[cfg(all(test, unix))] f();"
        ),
        ""
    );
    assert_eq!(tested("if cfg!(not(debug_assertions)) {}"), "debug_assertions");
    assert_eq!(
        tested("#[cfg_attr(any(A, target_os = \"x\"), inline)] #[cfg($c)] fn f() {}"),
        "? A target_os=\"x\""
    );
}
