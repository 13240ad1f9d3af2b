//! Reads the solution and the crates that are to be put in, and makes one uncut program of them.

use super::compiler::Program;
use super::crates::{Crates, SOLUTION};
use super::flatten::{ExportedMacro, Flattening, MODULE};
use super::items::{Items, ROOT, Role};
use super::search::Mark;

use crate::languages::rust::function::functions;
use crate::languages::rust::messages::TargetKind;
use crate::languages::rust::paths;
use crate::languages::rust::tokens::{self, Attribute, is, lex, macro_name};
use anyhow::{Context, Result};
use proc_macro2::TokenTree;
use std::collections::{BTreeMap, BTreeSet};

pub struct Assembly {
    pub program: Program,
    /// The linked crates whose macros some crate wants in every module.
    pub macro_uses: BTreeSet<usize>,
    /// The crates that may have macros for a `#[macro_use]`, which only their text can tell.
    pub wanted_for_macros: BTreeSet<usize>,
    pub exported_macros: Vec<ExportedMacro>,
}

/// `texts` has the solution, and each crate that is to be put in.
pub fn assemble(crates: &Crates, texts: &BTreeMap<usize, String>) -> Result<Assembly> {
    let unreadable = |index: usize| {
        format!(
            "the crate `{}` cannot be read as Rust; `cargo check` says why",
            crates.all[index].name
        )
    };
    // A solution that is no Rust is left for rustc to refuse.
    let read = |(&index, text): (&usize, &String)| {
        Ok((
            index,
            lex(text).or((index == SOLUTION).then(Vec::new)).with_context(|| unreadable(index))?,
        ))
    };
    let files: BTreeMap<_, _> = texts.iter().map(read).collect::<Result<_>>()?;
    let mut flattening = Flattening {
        crates,
        exports: BTreeMap::new(),
        called: called_by_solution(&files),
        macro_uses: BTreeSet::new(),
        reexported: BTreeMap::new(),
        wanted_for_macros: BTreeSet::new(),
        exported_macros: Vec::new(),
        views: String::new(),
    };
    let mut items = Items::new();
    for own in &crates.all {
        let built_in = ["", "std", "core", "alloc"].map(String::from);
        items.crate_names.push(own.dependencies.keys().cloned().chain(built_in).collect());
    }
    let holder = items.push(Role::Module, MODULE, ROOT, &[], format!("mod {MODULE}"));
    let mut solution = String::new();
    while let Some(index) = next_to_flatten(crates, texts, &flattening) {
        let text =
            flattening.flatten(index, &format!("{}\n", texts[&index].trim_end()), &files[&index]);
        if index == SOLUTION {
            solution = text;
            continue;
        }
        let name = &crates.all[index].name;
        let module = items.push(Role::Module, name, holder, &[], format!("pub mod {name}"));
        items.all[module].owner = index;
        items.add_module(
            &syn::parse_str::<syn::File>(&text).with_context(|| unreadable(index))?.items,
            module,
        );
    }
    items.add_module(&syn::parse_str::<syn::File>(&flattening.views)?.items, holder);
    let file = lex(&solution).unwrap_or_default();
    // Our driver follows a function's source, and its `cfg`s reach nothing of the user's.
    let driver = functions(&file, "tcrun_call").next().unwrap_or(file.len());
    items.push(Role::Root, "", ROOT, &file[..driver], String::new());
    let driver = items.push(Role::Root, "", ROOT, &file[driver..], String::new());
    items.all[driver].settings.clear();

    // A macro of the solution's would take the place of any other of its name, in all that follows it.
    let mut hides_macro = false;
    tokens::walk(&file, &mut |beside, at| {
        let is_mentioned = |name: String| {
            items
                .all
                .iter()
                .any(|item| item.owner != SOLUTION && item.text.contains(&format!("{name}!")))
        };
        hides_macro |=
            is(beside.get(at), "macro_rules") && macro_name(beside, at).is_none_or(is_mentioned);
    });
    let first_item = file.chunks(3).find(|three| !is(three.first(), "#") || !is(three.get(1), "!"));
    let place = first_item
        .filter(|_| hides_macro)
        .map_or(solution.len(), |three| three[0].span().byte_range().start);
    let around = [&solution[..place], &solution[place..]].map(String::from);
    let Flattening { macro_uses, wanted_for_macros, exported_macros, .. } = flattening;
    Ok(Assembly {
        program: Program { items, around, allowed: BTreeSet::new() },
        macro_uses,
        wanted_for_macros,
        exported_macros,
    })
}

/// A crate comes after those that it uses, and so the solution comes last.
fn next_to_flatten(
    crates: &Crates,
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

/// The exported macros that the solution calls, or that those do.
fn called_by_solution(files: &BTreeMap<usize, Vec<TokenTree>>) -> BTreeSet<String> {
    let mut bodies: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for file in files.values() {
        tokens::walk(file, &mut |beside, at| {
            let is_exported = || {
                Attribute::all_before(beside, at)
                    .iter()
                    .any(|attribute| attribute.is("macro_export"))
            };
            if let Some(name) = macro_name(beside, at).filter(|_| is_exported()) {
                bodies.entry(name).or_default().extend(called_names(&beside[at + 3..at + 4]));
            }
        });
    }
    let mut called = BTreeSet::new();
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

/// The words that a `!` follows, and those that are passed to a macro alone, which may call them.
fn called_names(tokens: &[TokenTree]) -> Vec<String> {
    let mut names = Vec::new();
    tokens::walk(tokens, &mut |beside, at| {
        if let (true, Some(TokenTree::Group(arguments))) =
            (is(beside.get(at + 1), "!"), beside.get(at + 2))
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
    /// The crates that an item names, whether or not they are put in.
    fn named_by(&self, index: usize, crates: &Crates) -> Vec<usize> {
        let item = &self.program.items.all[index];
        let own = if let Role::Import(path) = &item.role { Some(path) } else { None };
        let starts = item
            .paths
            .iter()
            .filter(|path| path.len() > 1)
            .chain(own)
            .filter_map(|path| path.iter().find(|word| !word.is_empty()));
        let extern_crates =
            item.words.iter().filter(|_| item.role == Role::Root && item.words.contains("extern"));
        // An exported macro names the crates of its caller, and a view has a crate by its own name.
        let named = |word: &String| {
            let by_module = || {
                crates
                    .all
                    .iter()
                    .position(|other| other.name == *word)
                    .filter(|_| own.is_some_and(|path| path[0].is_empty()))
            };
            let users =
                [item.owner].into_iter().chain((item.role == Role::Macro).then_some(SOLUTION));
            users
                .filter_map(|user| crates.all[user].dependencies.get(word).copied())
                .next()
                .or_else(by_module)
        };
        starts.chain(extern_crates).filter_map(named).collect()
    }

    /// The crates that these items name.
    pub fn named_crates(&self, is_kept: &[bool], crates: &Crates) -> BTreeSet<usize> {
        let kept = (0..is_kept.len()).filter(|&index| is_kept[index]);
        let mut named: BTreeSet<_> =
            kept.clone().flat_map(|index| self.named_by(index, crates)).collect();
        for owner in
            kept.map(|index| self.program.items.all[index].owner).filter(|&owner| owner != SOLUTION)
        {
            named.extend(
                crates.all[owner]
                    .dependencies
                    .values()
                    .filter(|used| self.macro_uses.contains(used)),
            );
        }
        named
    }

    /// Marks the re-exports of crates that are not put in, so that none of those is built in vain.
    /// A procedural macro, such as the one that proconio re-exports, is never of use.
    pub fn first_marks(&self, crates: &Crates, is_put_in: impl Fn(usize) -> bool) -> Vec<Mark> {
        let mut marks = vec![Mark::Unknown; self.program.items.all.len()];
        for (index, item) in self.program.items.all.iter().enumerate() {
            let Role::Import(path) = &item.role else { continue };
            if !item.is_reexport {
                continue;
            }
            // Any other re-export may be of a trait, which is used without being named.
            let is_whole =
                item.name == "*" || path.iter().filter(|word| !word.is_empty()).count() == 1;
            for used in self.named_by(index, crates) {
                if crates.all[used].has(TargetKind::ProcMacro) {
                    marks[index] = Mark::Absent;
                } else if is_whole && !is_put_in(used) {
                    marks[index] = Mark::Optional;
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
