//! Finds the `cfg`s and the variables that a bundle reads, and that are set only on this machine.

use super::conditions::{self, DEBUG};
use crate::languages::build::Build;
use crate::languages::rust::package::CargoPackage;
use crate::languages::rust::recipe::{CargoRequest, Dependencies};
use crate::languages::rust::rustc::Rustc;
use crate::languages::rust::tokens::{self, inside, is, string};
use crate::support::process::Cancelled;
use anyhow::Result;
use proc_macro2::TokenTree;
use std::collections::BTreeSet;

/// Writes a note for each such setting.
pub fn notes(
    build: &Build,
    package: Option<&CargoPackage>,
    bundle: &[TokenTree],
) -> Result<Vec<String>> {
    let mut tested = conditions::tested_in(bundle);
    tested.retain(|setting| setting != "ONLINE_JUDGE" && setting != DEBUG);
    if tested.is_empty() {
        return Ok(Vec::new());
    }
    let rustc = call_at_home(build, package)?;
    let mut notes = Vec::new();
    for setting in tested.intersection(&cfgs_of(&rustc)) {
        notes.push(format!("your flag `--cfg {setting}` is on here, and will be off on a judge"));
    }
    for name in optional_variables(bundle) {
        let is_cargos = rustc.variables.iter().any(|(set, _)| *set == *name);
        let is_users = std::env::vars_os().any(|(set, _)| set == *name);
        if is_cargos || is_users {
            notes.push(format!(
                "`option_env!` finds the variable `{name}` here, and may not on a judge"
            ));
        }
    }
    Ok(notes)
}

/// Returns the call of rustc with the user's flags and variables, which cargo knows for a package.
fn call_at_home(build: &Build, package: Option<&CargoPackage>) -> Result<Rustc> {
    if let Some(package) = package {
        let dependencies = Dependencies::None;
        match (CargoRequest { package, dependencies, settings: build.settings }).recipe() {
            Ok((recipe, _)) => return Ok(recipe.rustc),
            Err(error) if error.is::<Cancelled>() => return Err(error),
            // The answer serves only for notes, so the lack of it must not stop a bundle.
            Err(_) => (),
        }
    }
    Ok(Rustc::new(build.flags("RUSTFLAGS")?, None))
}

fn cfgs_of(rustc: &Rustc) -> BTreeSet<String> {
    let mut cfgs = BTreeSet::new();
    let mut words = rustc.words.iter().filter_map(|word| word.to_str());
    while let Some(word) = words.next() {
        let value = if word == "--cfg" { words.next() } else { word.strip_prefix("--cfg=") };
        cfgs.extend(value.map(|value| value.replace(" = ", "=")));
    }
    cfgs
}

/// Lists the variables that `option_env!` asks for.
fn optional_variables(bundle: &[TokenTree]) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    tokens::walk(bundle, &mut |beside, at| {
        if let Some([called, mark, TokenTree::Group(arguments)]) = beside.get(at..at + 3)
            && is(Some(called), "option_env")
            && is(Some(mark), "!")
        {
            names.extend(string(inside(arguments).first()));
        }
    });
    names
}
