//! Cuts what a program does not use, and has the compiler prove that the cut changed nothing.
//!
//! 1. The uncut program is compiled, which tells which items have code.
//! 2. The search keeps those items, and what they name. rustc then checks that cut. It may call some
//!    of it dead, or miss something. The search runs again with that knowledge.
//! 3. When rustc has nothing more to say, the cut program is compiled. If its code differs from the
//!    uncut program's, a wider search is tried.
//!
//! All of this is done for each build that `conditions` calls for.

use super::compiler::{BundleCompiler, RustcFindings, with_fixes};
use super::conditions::{DEBUG, is_switch, unchecked_items};
use super::editions::{ProvedBuild, compile_with_lints};
use super::items::{ItemKind, Items};
use super::layout::UncutProgram;
use super::missed::missed_by;
use super::scope::Scopes;
use super::search::{ItemMark, ItemSearch, Width};
use crate::languages::progress::show_progress;
use crate::languages::rust::cfg::Config;
use crate::languages::rust::tokens::words_of_text;
use crate::support::digest::Digest;
use anyhow::Result;
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// The most rounds of search and check for each width, which bounds how often rustc runs.
const MAX_ROUNDS: usize = 16;

/// Three switches are turned every way. Code that tests a fourth is kept with all that it could
/// call.
const MAX_BUILDS: usize = 8;

pub const UNCHECKED: &str = "the compiler could not check this bundle, so only whole modules that nothing reaches are left out";
const PARTLY_CHECKED: &str = "a module that nothing reaches does not compile as a part of one file, so leaving such modules out was not checked";

pub struct Cut {
    pub is_kept: Vec<bool>,
    pub note: Option<&'static str>,
    /// The build that showed the cut to be right.
    pub proof: Option<ProvedBuild>,
}

struct Cutter<'a> {
    program: &'a UncutProgram,
    scopes: &'a Scopes<'a>,
    /// Each way that a judge may build the program, with the digest of the uncut program's code.
    builds: Vec<(BundleCompiler<'a>, Digest)>,
    /// The switches that those builds turn both ways.
    checked: BTreeSet<String>,
    /// Whether each item depends on any other setting.
    is_unchecked: Vec<bool>,
}

/// Cuts a program. `release` is the judge's compiler, and the uncut program is tried by each of
/// `editions` in turn.
pub fn cut(
    program: &mut UncutProgram,
    marks: &[ItemMark],
    release: &BundleCompiler,
    editions: &[&str],
) -> Result<Cut> {
    // A debug build has all the code of a release build, unless some `cfg` tells them apart.
    let mut compilers = vec![release.with_flipped(DEBUG)];
    if program.items.all.iter().any(|item| item.settings.contains(DEBUG)) {
        compilers.push(release.clone());
    }
    let mut is_kept = Vec::new();
    // If the whole program does not compile, it may do so without the modules that nothing reaches.
    for width in [Width::Everything, Width::Modules] {
        is_kept = ItemSearch::run(&Scopes::new(&program.items), marks, width).is_kept;
        for compiler in &compilers {
            for edition in editions {
                show_progress("    Checking the uncut program");
                let compiler = compiler.by_edition(edition);
                let uncut = with_fixes(program, |program| compiler.compile(program, &is_kept))?;
                let Some(code) = &uncut.code else { continue };
                let mut cutter = Cutter {
                    program,
                    scopes: &Scopes::new(&program.items),
                    builds: vec![(compiler, code.digest)],
                    checked: BTreeSet::new(),
                    is_unchecked: Vec::new(),
                };
                let mut marks = marks.to_vec();
                cutter.mark_compiled(&uncut, &mut marks);
                cutter.add_other_builds(&is_kept, &mut marks)?;
                let mut cut =
                    cutter.narrowest(&marks)?.unwrap_or(Cut { is_kept, note: None, proof: None });
                if width == Width::Modules {
                    cut.note = Some(PARTLY_CHECKED);
                }
                return Ok(cut);
            }
        }
    }
    Ok(Cut { is_kept, note: Some(UNCHECKED), proof: None })
}

impl Cutter<'_> {
    /// Marks the items that have code in a build of the uncut program.
    fn mark_compiled(&self, uncut: &RustcFindings, marks: &mut [ItemMark]) {
        for function in uncut.code.iter().flat_map(|code| &code.functions) {
            if let Some(item) = uncut.item_on(function.line)
                && let Some(maker) = self.maker(item, &function.name)
            {
                marks[maker] = ItemMark::Compiled;
            }
        }
    }

    /// Doubles the builds for each switch that the program tests. A new build may reach new
    /// switches.
    fn add_other_builds(&mut self, uncut: &[bool], marks: &mut [ItemMark]) -> Result<()> {
        let items = &self.program.items.all;
        let mut tried = BTreeSet::new();
        while self.builds.len() < MAX_BUILDS {
            let is_kept = ItemSearch::run(self.scopes, marks, Width::Needed).is_kept;
            let kept = items.iter().zip(is_kept).filter(|(_, is_kept)| *is_kept);
            let mut settings = kept.flat_map(|(item, _)| &item.settings);
            let Some(switch) =
                settings.find(|setting| is_switch(setting) && tried.insert(*setting))
            else {
                break;
            };
            let mut flipped_builds = Vec::new();
            for (compiler, _) in &self.builds {
                let flipped = compiler.with_flipped(switch);
                let findings = flipped.compile(self.program, uncut)?;
                let Some(code) = &findings.code else { break };
                self.mark_compiled(&findings, marks);
                flipped_builds.push((flipped, code.digest));
            }
            if flipped_builds.len() == self.builds.len() {
                self.builds.extend(flipped_builds);
                self.checked.insert(switch.clone());
            }
        }
        let is_reachable = ItemSearch::run(self.scopes, marks, Width::Named).is_kept;
        self.is_unchecked = unchecked_items(self.scopes, &self.checked, &is_reachable);
        Ok(())
    }

    /// Finds the item that has made the function `name`, whose text lies in the item `index`. If
    /// that is a macro, this guesses the call of it that shares the most words with the name.
    fn maker(&self, index: usize, name: &str) -> Option<usize> {
        let all = &self.program.items.all;
        if all[index].kind != ItemKind::Macro {
            return Some(index);
        }
        let words: BTreeSet<_> = words_of_text(name).collect();
        let fit = |&call: &usize| {
            let around = all[all[call].parent].words.intersection(&words).count();
            (all[call].words.intersection(&words).count(), around, Reverse(all[call].words.len()))
        };
        self.scopes.callers[index].iter().copied().max_by_key(fit)
    }

    /// Finds the narrowest cut that has the same code as the uncut program, in every build.
    fn narrowest(&self, marks: &[ItemMark]) -> Result<Option<Cut>> {
        for width in [Width::Needed, Width::Named, Width::Modules] {
            if let Some(is_kept) = self.smallest_that_builds(marks.to_vec(), width)?
                && let Some(cut) = self.proved(is_kept)?
            {
                return Ok(Some(cut));
            }
        }
        Ok(None)
    }

    /// Returns the cut if it has the uncut program's code in every build.
    fn proved(&self, is_kept: Vec<bool>) -> Result<Option<Cut>> {
        // Most programs have one build. It is made as `editions` makes its own, which then needs
        // one less.
        if let [(compiler, uncut)] = &self.builds[..] {
            let findings = compile_with_lints(compiler, self.program, &is_kept)?;
            if findings.code.as_ref().is_some_and(|code| code.digest == *uncut) {
                let BundleCompiler { edition, switches, .. } = compiler.clone();
                return Ok(Some(Cut {
                    is_kept,
                    note: None,
                    proof: Some(ProvedBuild { edition, switches, findings }),
                }));
            }
            // A build that only a lint has stopped is made again below.
            if findings.output.is_ok {
                return Ok(None);
            }
        }
        for (compiler, uncut) in &self.builds {
            let code = compiler.compile(self.program, &is_kept)?.code;
            if code.is_none_or(|code| code.digest != *uncut) {
                return Ok(None);
            }
        }
        Ok(Some(Cut { is_kept, note: None, proof: None }))
    }

    /// Searches and asks rustc in turns, until rustc has nothing more to say.
    fn smallest_that_builds(
        &self,
        mut marks: Vec<ItemMark>,
        width: Width,
    ) -> Result<Option<Vec<bool>>> {
        let mut building = Vec::new();
        let mut last = Vec::new();
        for round in 1..=MAX_ROUNDS {
            let known = marks.clone();
            let search =
                ItemSearch::for_every_judge(self.scopes, &known, width, &self.is_unchecked);
            if search.is_kept == last {
                break;
            }
            show_progress(&format!("     Cutting, round {round}"));
            match self.dead_items(&search.is_kept)? {
                Ok(dead) => {
                    building.push(search.is_kept.clone());
                    for index in dead {
                        if width < Width::Modules
                            && matches!(known[index], ItemMark::Unknown | ItemMark::Missed)
                        {
                            marks[index] = ItemMark::Dead;
                        }
                    }
                }
                Err(findings) => {
                    for error in findings.errors() {
                        for index in missed_by(error, &findings, self.scopes, &search) {
                            marks[index] = if known[index] == ItemMark::Dead {
                                ItemMark::Needed
                            } else {
                                ItemMark::Missed
                            };
                        }
                    }
                }
            }
            last = search.is_kept;
        }
        Ok(building.into_iter().min_by_key(|is_kept| self.program.text(is_kept, "").len()))
    }

    /// Lists the items that are dead in every build that has them. If a build fails, returns its
    /// findings.
    fn dead_items(&self, is_kept: &[bool]) -> Result<Result<BTreeSet<usize>, RustcFindings>> {
        let items = &self.program.items;
        let mut reports = Vec::new();
        for (compiler, _) in &self.builds {
            let findings = compiler.check(self.program, is_kept)?;
            if !findings.output.is_ok {
                return Ok(Err(findings));
            }
            let value = |switch: &String| (switch.clone(), compiler.switches.contains(switch));
            let settings: Vec<_> = self.checked.iter().map(value).collect();
            reports.push((settings, called_dead(items, &findings)));
        }
        let mut dead: BTreeSet<_> = reports.iter().flat_map(|(_, dead)| dead).copied().collect();
        for (settings, dead_here) in &reports {
            let config = Config { features: &[], settings };
            dead.retain(|index| {
                dead_here.contains(index) || !items.all[*index].may_be_built(config)
            });
        }
        Ok(Ok(dead))
    }
}

/// Lists the items that rustc calls dead. A type that is never constructed may still be named, so
/// only the search cuts types.
fn called_dead(items: &Items, findings: &RustcFindings) -> BTreeSet<usize> {
    let mut dead = BTreeSet::new();
    for lint in &findings.output.diagnostics {
        for span in lint.primary_spans() {
            let Some(index) = findings.item_at(span.outermost()) else { continue };
            let item = &items.all[index];
            let is_dead = match (lint.code(), &item.kind) {
                ("unused_imports", ItemKind::Import(_)) | ("unused_macros", ItemKind::Macro) => {
                    true
                }
                ("dead_code", ItemKind::Function | ItemKind::Constant) => {
                    findings.text_at(span).trim_start_matches("r#") == item.name
                }
                _ => false,
            };
            if is_dead {
                dead.insert(index);
            }
        }
    }
    dead
}
