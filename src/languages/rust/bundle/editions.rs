//! Finds the editions under which a bundle builds, and those under which it may act otherwise.
//!
//! Each crate is written for an edition of its own, but a bundle is one file, and has the judge's.

use super::assemble::Assembly;
use super::atcoder;
use super::compiler::{BundleCompiler, RustcFindings, with_fixes};
use super::crates::{CrateGraph, SOLUTION};
use super::layout::UncutProgram;
use crate::support::text::clip;
use anyhow::Result;
use std::collections::BTreeMap;

/// The editions that judges have.
const JUDGES: [&str; 2] = ["2021", "2024"];

/// Each edition after which the meaning of some code changes, with rustc's lints for such code.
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

pub enum Editions {
    /// The bundle builds under `best`, which is its package's edition if that serves.
    Builds { best: String, notes: Vec<String> },
    /// The bundle builds under none. These are its errors under the edition that was wanted.
    Fails(Box<RustcFindings>),
}

/// A build of the cut program by `compile_with_lints`, which `try_editions` need not make again.
pub struct ProvedBuild {
    pub edition: String,
    pub switches: std::collections::BTreeSet<String>,
    pub findings: RustcFindings,
}

/// The builds of one bundle under several editions.
struct Survey<'a> {
    program: &'a mut UncutProgram,
    is_kept: &'a [bool],
    compiler: BundleCompiler<'a>,
    builds: BTreeMap<String, RustcFindings>,
}

/// Tries the package's own edition and those of judges, or for AtCoder only the one that it has.
pub fn try_editions(
    assembly: &mut Assembly,
    is_kept: &[bool],
    crates: &CrateGraph,
    compiler: &BundleCompiler,
    proof: Option<ProvedBuild>,
) -> Result<Editions> {
    let owners = assembly.owners(is_kept);
    let mut survey = Survey {
        program: &mut assembly.program,
        is_kept,
        compiler: compiler.clone(),
        builds: BTreeMap::new(),
    };
    if let Some(ProvedBuild { edition, switches, findings }) = proof {
        survey.compiler.switches = switches;
        survey.builds.insert(edition, findings);
    }
    let is_for_atcoder = compiler.build.leaves_crates;
    let own = &crates.all[SOLUTION].edition[..];
    let wanted =
        if is_for_atcoder { vec![atcoder::EDITION] } else { [&[own][..], &JUDGES].concat() };

    let mut best = None;
    for &edition in &wanted {
        if survey.build(edition)?.output.is_ok {
            best = best.or(Some(edition));
        }
    }
    if best.is_none() && !is_for_atcoder && survey.build("2018")?.output.is_ok {
        best = Some("2018");
    }
    let Some(best) = best else {
        let failed = survey.builds.remove(wanted[0]).expect("each wanted edition was tried");
        return Ok(Editions::Fails(Box::new(failed)));
    };

    // Each edition gets one note at most.
    let mut notes = BTreeMap::new();
    for &edition in &wanted {
        let findings = &survey.builds[edition];
        if !findings.output.is_ok {
            let mut note =
                format!("it builds with --edition={best}, and not under edition {edition}");
            if let Some(error) = findings.errors().next() {
                note += &format!(": {}", clip(&error.message, 100));
            }
            notes.insert(edition, note);
        }
    }
    let written: Vec<_> = owners.iter().map(|&owner| &crates.all[owner].edition[..]).collect();
    let has_several_editions = written.iter().any(|edition| *edition != own);
    for (older, lints) in CHANGES {
        let are_apart = |one: &str, other: &str| (one <= older) != (other <= older);
        if !wanted.iter().any(|edition| written.iter().any(|written| are_apart(edition, written))) {
            continue;
        }
        for (line, owner) in survey.changed_after(older, lints, has_several_editions)? {
            let (name, written) = (&crates.all[owner].name, &crates.all[owner].edition);
            let place = if owner == SOLUTION {
                format!("the code from line {line}")
            } else {
                format!("the crate `{name}`")
            };
            for &edition in wanted.iter().filter(|edition| are_apart(edition, written)) {
                let note = format!(
                    "it may act otherwise under edition {edition}: {place} is written for {written}"
                );
                notes.entry(edition).or_insert(note);
            }
        }
    }
    Ok(Editions::Builds { best: best.into(), notes: notes.into_values().collect() })
}

impl Survey<'_> {
    /// Builds the bundle under an edition, unless that has been done.
    fn build(&mut self, edition: &str) -> Result<&RustcFindings> {
        if !self.builds.contains_key(edition) {
            let compiler = self.compiler.by_edition(edition);
            let findings = with_fixes(self.program, |program| {
                compile_with_lints(&compiler, program, self.is_kept)
            })?;
            self.builds.insert(edition.into(), findings);
        }
        Ok(&self.builds[edition])
    }

    /// Lists the lines whose meaning changes after the `older` edition, each with its crate.
    fn changed_after(
        &mut self,
        older: &str,
        lints: &[&str],
        has_several_editions: bool,
    ) -> Result<Vec<(usize, usize)>> {
        let compiler = self.compiler.by_edition(older);
        let mut findings = match self.builds.remove(older) {
            Some(findings) => findings,
            None => compile_with_lints(&compiler, self.program, self.is_kept)?,
        };
        let mut lines = Vec::new();
        // The lints miss some changes that the code shows. But 2018's `panic!` makes nearly all
        // code differ.
        if older == "2021"
            && let Some(code) = &findings.code
            && let Some(newer) = self.builds.get("2024").and_then(|newer| newer.code.as_ref())
        {
            lines.extend(code.functions.difference(&newer.functions).map(|function| function.line));
        } else {
            // The solution may need a later edition than its crates do, so they are tried without
            // it.
            if !findings.output.is_ok && has_several_editions {
                let empty = ["fn main() {}".into(), String::new()];
                let solution = std::mem::replace(&mut self.program.around, empty);
                findings = compile_with_lints(&compiler, self.program, self.is_kept)?;
                self.program.around = solution;
            }
            let warnings =
                findings.output.diagnostics.iter().filter(|lint| lints.contains(&lint.code()));
            lines
                .extend(warnings.flat_map(|lint| lint.primary_spans()).map(|span| span.line_start));
        }
        Ok(lines
            .into_iter()
            .map(|line| (line, findings.owner_on(line, &self.program.items)))
            .collect())
    }
}

/// Compiles a program as a judge does, with warnings for the code whose meaning the next edition
/// changes.
pub fn compile_with_lints(
    compiler: &BundleCompiler,
    program: &UncutProgram,
    is_kept: &[bool],
) -> Result<RustcFindings> {
    let lints = CHANGES
        .iter()
        .filter(|(older, _)| *older == compiler.edition)
        .flat_map(|(_, lints)| *lints);
    let flags: Vec<_> = lints.map(|lint| format!("--force-warn={lint}")).collect();
    compiler.compile_with(program, is_kept, &Vec::from_iter(flags.iter().map(String::as_str)))
}
