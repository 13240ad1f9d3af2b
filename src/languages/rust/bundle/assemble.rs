//! Joins the solution and the crates that are put in into one uncut program, and tells which crates
//! its items name.

use super::crates::{CrateGraph, SOLUTION};
use super::flatten::{ExportedMacro, Flattening, MODULE};
use super::items::{ItemKind, Items, ROOT};
use super::layout::UncutProgram;
use super::search::ItemMark;

use crate::languages::rust::function::functions;
use crate::languages::rust::messages::TargetKind;
use crate::languages::rust::paths;
use crate::languages::rust::tokens::{self, Attribute, is, lex, macro_name};
use anyhow::{Context, Result};
use proc_macro2::TokenTree;
use std::collections::{BTreeMap, BTreeSet};

/// The uncut program, with what was learnt in making it.
pub struct Assembly {
    pub program: UncutProgram,
    /// The linked crates whose macros some crate wants in every module.
    pub macro_uses: BTreeSet<usize>,
    /// The crates that may have macros for a `#[macro_use]`, which only their text can tell.
    pub wanted_for_macros: BTreeSet<usize>,
    pub exported_macros: Vec<ExportedMacro>,
}

/// Makes the uncut program. `texts` has the solution, and each crate that is to be put in.
pub fn assemble(crates: &CrateGraph, texts: &BTreeMap<usize, String>) -> Result<Assembly> {
    let unreadable = |index: usize| {
        format!(
            "the crate `{}` cannot be read as Rust; `cargo check` says why",
            crates.all[index].name
        )
    };
    let mut files = BTreeMap::new();
    for (&index, text) in texts {
        // A solution that is not Rust is left for rustc to refuse.
        let file = if index == SOLUTION {
            lex(text).unwrap_or_default()
        } else {
            lex(text).with_context(|| unreadable(index))?
        };
        files.insert(index, file);
    }
    let mut flattening = Flattening {
        crates,
        exports: BTreeMap::new(),
        called: called_by_solution(&files),
        macro_uses: BTreeSet::new(),
        reexported: BTreeMap::new(),
        wanted_for_macros: BTreeSet::new(),
        exported_macros: Vec::new(),
        preludes: String::new(),
    };
    let mut items = Items::new();
    for own in &crates.all {
        let built_in = ["", "std", "core", "alloc"].map(String::from);
        items.crate_names.push(own.dependencies.keys().cloned().chain(built_in).collect());
    }
    let holder = items.push(ItemKind::Module, MODULE, ROOT, &[], format!("mod {MODULE}"));
    let mut solution = String::new();
    while let Some(index) = next_to_flatten(crates, texts, &flattening) {
        let text =
            flattening.flatten(index, &format!("{}\n", texts[&index].trim_end()), &files[&index]);
        if index == SOLUTION {
            solution = text;
            continue;
        }
        let name = &crates.all[index].name;
        let module = items.push(ItemKind::Module, name, holder, &[], format!("pub mod {name}"));
        items.all[module].owner = index;
        items.add_module(
            &syn::parse_str::<syn::File>(&text).with_context(|| unreadable(index))?.items,
            module,
        );
    }
    items.add_module(&syn::parse_str::<syn::File>(&flattening.preludes)?.items, holder);
    let file = lex(&solution).unwrap_or_default();
    // Our driver follows a function's source, and its `cfg`s reach nothing of the user's.
    let driver = functions(&file, "tcrun_call").next().unwrap_or(file.len());
    items.push(ItemKind::Root, "", ROOT, &file[..driver], String::new());
    let driver = items.push(ItemKind::Root, "", ROOT, &file[driver..], String::new());
    items.all[driver].settings.clear();

    let place = place_for_crates(&file, &items).unwrap_or(solution.len());
    let around = [&solution[..place], &solution[place..]].map(String::from);
    let Flattening { macro_uses, wanted_for_macros, exported_macros, .. } = flattening;
    Ok(Assembly {
        program: UncutProgram { items, around, allowed: BTreeSet::new() },
        macro_uses,
        wanted_for_macros,
        exported_macros,
    })
}

/// The crates go after the solution, which thus keeps its line numbers. But a macro of the
/// solution's takes the place of any other of its name in all that follows. If the crates call such
/// a name, this returns the place before the solution's first item.
fn place_for_crates(solution: &[TokenTree], items: &Items) -> Option<usize> {
    let crates_call = |name: String| {
        let call = format!("{name}!");
        items.all.iter().any(|item| item.owner != SOLUTION && item.text.contains(&call))
    };
    let mut hides_macro = false;
    tokens::walk(solution, &mut |beside, at| {
        // A macro whose name is not written out could have any name.
        hides_macro |=
            is(beside.get(at), "macro_rules") && macro_name(beside, at).is_none_or(crates_call);
    });
    if !hides_macro {
        return None;
    }
    let is_inner_attribute = |three: &&[TokenTree]| is(three.first(), "#") && is(three.get(1), "!");
    let first_item = solution.chunks(3).find(|three| !is_inner_attribute(three))?;
    Some(first_item[0].span().byte_range().start)
}

/// Chooses the next crate to flatten. A crate comes after those that it uses, and so the solution
/// comes last.
fn next_to_flatten(
    crates: &CrateGraph,
    texts: &BTreeMap<usize, String>,
    flattening: &Flattening,
) -> Option<usize> {
    let is_waiting =
        |index: &usize| texts.contains_key(index) && !flattening.exports.contains_key(index);
    texts
        .keys()
        .copied()
        .rev()
        .filter(is_waiting)
        .find(|&index| !crates.all[index].dependencies.values().any(is_waiting))
}

/// Lists the exported macros that the solution calls, directly or through other exported macros.
fn called_by_solution(files: &BTreeMap<usize, Vec<TokenTree>>) -> BTreeSet<String> {
    let mut bodies: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for file in files.values() {
        tokens::walk(file, &mut |beside, at| {
            let is_exported = || {
                Attribute::all_before(beside, at)
                    .iter()
                    .any(|attribute| attribute.is("macro_export"))
            };
            if let Some(name) = macro_name(beside, at)
                && is_exported()
            {
                bodies.entry(name).or_default().extend(called_names(&beside[at + 3..at + 4]));
            }
        });
    }
    let mut called = BTreeSet::new();
    // A macro that is imported under another name is called by that name.
    for leaf in files.values().flat_map(|file| paths::own_leaves(file)) {
        if let Some(original) =
            leaf.path.last().filter(|original| **original != leaf.name && leaf.name != "*")
        {
            bodies.entry(leaf.name.clone()).or_default().insert(original.clone());
        }
    }
    let mut waiting = called_names(&files[&SOLUTION]);
    waiting.extend(
        paths::all_leaves(&files[&SOLUTION])
            .into_iter()
            .filter(|leaf| leaf.text.contains(" as "))
            .flat_map(|leaf| leaf.path),
    );
    while let Some(name) = waiting.pop() {
        if let Some(words) = bodies.remove(&name) {
            waiting.extend(words);
            called.insert(name);
        }
    }
    called
}

/// Lists the names of the macros that some tokens may call: the words before a `!`, and the words
/// that are passed alone to a macro.
fn called_names(tokens: &[TokenTree]) -> Vec<String> {
    let mut names = Vec::new();
    tokens::walk(tokens, &mut |beside, at| {
        if is(beside.get(at + 1), "!")
            && let Some(TokenTree::Group(arguments)) = beside.get(at + 2)
        {
            let arguments = tokens::inside(arguments);
            let alone =
                crate::languages::rust::cfg::parts(&arguments).filter(|part| part.len() == 1);
            names.extend(alone.map(<[_]>::first).chain([beside.get(at)]).filter_map(tokens::name));
        }
    });
    names
}

impl Assembly {
    /// Lists the crates that an item names, whether or not they are put in.
    fn named_by(&self, index: usize, crates: &CrateGraph) -> Vec<usize> {
        let item = &self.program.items.all[index];
        let imported = item.imported_path();
        let paths = item.paths.iter().filter(|path| path.len() > 1).chain(imported);
        let mut words: Vec<_> =
            paths.filter_map(|path| path.iter().find(|word| !word.is_empty())).collect();
        // The solution is not taken apart, so any of its words may follow an `extern crate`.
        if item.kind == ItemKind::Root && item.words.contains("extern") {
            words.extend(&item.words);
        }
        let crate_named = |word: &String| {
            if let Some(&used) = crates.all[item.owner].dependencies.get(word) {
                return Some(used);
            }
            // An exported macro names the crates of its caller.
            if item.kind == ItemKind::Macro {
                return crates.all[SOLUTION].dependencies.get(word).copied();
            }
            // A prelude imports a linked crate as `::name`, by the name that it has in the bundle.
            if imported.is_some_and(|path| path[0].is_empty()) {
                return crates.all.iter().position(|other| other.name == *word);
            }
            None
        };
        words.into_iter().filter_map(crate_named).collect()
    }

    /// Lists the crates that the kept items name.
    pub fn named_crates(&self, is_kept: &[bool], crates: &CrateGraph) -> BTreeSet<usize> {
        let kept = (0..is_kept.len()).filter(|&index| is_kept[index]);
        let mut named: BTreeSet<_> = kept.flat_map(|index| self.named_by(index, crates)).collect();
        // After `#[macro_use]`, a library may call a linked crate's macros without naming that
        // crate.
        for owner in self.owners(is_kept).into_iter().filter(|&owner| owner != SOLUTION) {
            let dependencies = crates.all[owner].dependencies.values();
            named.extend(dependencies.filter(|used| self.macro_uses.contains(used)));
        }
        named
    }

    /// Marks the re-exports of crates that are not put in, so that none of those is built in vain.
    /// A procedural macro, such as the one that proconio re-exports, is never of use.
    pub fn first_marks(
        &self,
        crates: &CrateGraph,
        is_put_in: impl Fn(usize) -> bool,
    ) -> Vec<ItemMark> {
        let mut marks = vec![ItemMark::Unknown; self.program.items.all.len()];
        for (index, item) in self.program.items.all.iter().enumerate() {
            let ItemKind::Import(path) = &item.kind else { continue };
            if !item.is_reexport {
                continue;
            }
            // Any other re-export may be of a trait, which is used without being named.
            let is_whole =
                item.name == "*" || path.iter().filter(|word| !word.is_empty()).count() == 1;
            for used in self.named_by(index, crates) {
                if crates.all[used].has(TargetKind::ProcMacro) {
                    marks[index] = ItemMark::Absent;
                } else if is_whole && !is_put_in(used) {
                    marks[index] = ItemMark::Optional;
                }
            }
        }
        marks
    }

    /// Lists the crates that these items belong to. The solution is always among them.
    pub fn owners(&self, is_kept: &[bool]) -> BTreeSet<usize> {
        let kept = self.program.items.all.iter().zip(is_kept).filter(|(_, is_kept)| **is_kept);
        kept.map(|(item, _)| item.owner).chain([SOLUTION]).collect()
    }
}
