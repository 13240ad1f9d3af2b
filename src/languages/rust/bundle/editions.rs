//! Finds the editions under which a bundle builds, and those under which it may act otherwise.

use super::compiler::{Compiler, Findings, Program, mending};
use super::crates::{Crates, SOLUTION};
use crate::support::text::clip;
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};

/// Those that judges have.
const JUDGES: [&str; 2] = ["2021", "2024"];

/// An edition, and rustc's lints for code whose meaning changes after it.
const CHANGES: [(&str, &[&str]); 2] = [
    ("2018", &["rust_2021_incompatible_closure_captures", "array_into_iter"]),
    (
        "2021",
        &[
            "if_let_rescope",
            "tail_expr_drop_order",
            "boxed_slice_into_iter",
            "dependency_on_unit_never_type_fallback",
        ],
    ),
];

pub struct Editions {
    /// The best that it builds under.
    pub chosen: Option<String>,
    /// The errors under the one that was wanted.
    pub log: String,
    pub notes: Vec<String>,
}

/// The package's own edition serves if it can. AtCoder has only one.
pub fn try_editions(
    program: &mut Program,
    is_kept: &[bool],
    crates: &Crates,
    compiler: &Compiler,
    is_for_atcoder: bool,
) -> Result<Editions> {
    let own = &crates.all[SOLUTION].edition[..];
    let told =
        if is_for_atcoder { vec![super::atcoder::EDITION] } else { [&[own][..], &JUDGES].concat() };
    let mut found = BTreeMap::new();
    let mut chosen = None;
    for edition in told.iter().copied().chain((!is_for_atcoder).then_some("2018")) {
        if !found.contains_key(edition) && (told.contains(&edition) || chosen.is_none()) {
            let findings = mending(program, |program| check(program, is_kept, compiler, edition))?;
            chosen = chosen.or(findings.output.is_ok.then_some(edition));
            found.insert(edition, findings);
        }
    }
    let log = found[told[0]].output.log.clone();
    let Some(chosen) = chosen else { return Ok(Editions { chosen: None, log, notes: Vec::new() }) };

    let mut notes = BTreeMap::new();
    for (edition, findings) in
        found.iter().filter(|(edition, findings)| told.contains(edition) && !findings.output.is_ok)
    {
        let why = findings
            .errors()
            .next()
            .map_or(String::new(), |error| format!(": {}", clip(&error.message, 100)));
        notes.insert(
            *edition,
            format!("it builds with --edition={chosen}, and not under edition {edition}{why}"),
        );
    }
    let kept = program.items.all.iter().zip(is_kept).filter(|(_, is_kept)| **is_kept);
    let written: BTreeSet<_> =
        kept.map(|(item, _)| &crates.all[item.owner].edition[..]).chain([own]).collect();
    for (older, lints) in CHANGES {
        let crosses = |one: &str, other: &str| (one <= older) != (other <= older);
        if !told.iter().any(|edition| written.iter().any(|written| crosses(edition, written))) {
            continue;
        }
        let mut findings =
            found.remove(older).map_or_else(|| check(program, is_kept, compiler, older), Ok)?;
        let is_whole = findings.output.is_ok;
        // The solution may need a later edition than its crates do.
        if !is_whole && written.len() > 1 {
            let around =
                std::mem::replace(&mut program.around, ["fn main() {}".into(), String::new()]);
            findings = check(program, is_kept, compiler, older)?;
            program.around = around;
        }
        // The lints miss some changes that the code shows. But by 2018's `panic!`, nearly all code differs.
        let newer = found
            .get("2024")
            .filter(|_| older == "2021" && is_whole)
            .and_then(|newer| newer.code.as_ref());
        let lines: Vec<_> = match findings.code.as_ref().zip(newer) {
            Some((code, newer)) => {
                code.functions.difference(&newer.functions).map(|function| function.line).collect()
            }
            _ => findings
                .output
                .diagnostics
                .iter()
                .filter(|lint| lints.contains(&lint.code()))
                .flat_map(|lint| lint.primary_spans())
                .map(|span| span.line_start)
                .collect(),
        };
        for line in lines {
            let owner =
                findings.item_on(line).map_or(SOLUTION, |index| program.items.all[index].owner);
            let (name, written) = (&crates.all[owner].name, &crates.all[owner].edition);
            let place = if owner == SOLUTION {
                format!("the code from line {line}")
            } else {
                format!("the crate `{name}`")
            };
            for edition in told.iter().filter(|edition| crosses(edition, written)) {
                notes.entry(edition).or_insert(format!(
                    "it may act otherwise under edition {edition}: {place} is written for {written}"
                ));
            }
        }
    }
    Ok(Editions { chosen: Some(chosen.into()), log, notes: notes.into_values().collect() })
}

fn check(
    program: &Program,
    is_kept: &[bool],
    compiler: &Compiler,
    edition: &str,
) -> Result<Findings> {
    let lints = CHANGES.iter().filter(|(older, _)| *older == edition).flat_map(|(_, lints)| *lints);
    let flags: Vec<_> = lints.map(|lint| format!("--force-warn={lint}")).collect();
    compiler.by_edition(edition).compile_with(
        program,
        is_kept,
        &flags.iter().map(String::as_str).collect::<Vec<_>>(),
    )
}
