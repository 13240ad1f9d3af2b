//! Cuts what a program does not use, and has the compiler prove that the cut changed nothing.
//!
//! 1. The uncut program is compiled once. That tells which items have code.
//! 2. The search keeps those, and what they name. rustc then calls some of it dead, or misses more.
//! 3. When it has nothing more to say, the cut program is compiled. If its code differs, less is cut.

use super::compiler::{Compiler, Findings, Program, mending};
use super::conditions::{DEBUG, is_switch, unchecked_items};
use super::items::{Items, ROOT, Role};
use super::scope::Scopes;
use super::search::{Mark, Search, Width};
use crate::languages::progress::show_progress;
use crate::languages::rust::cfg::Config;
use crate::languages::rust::messages::Diagnostic;
use crate::languages::rust::tokens::words_of_text;
use crate::support::digest::Digest;
use anyhow::Result;
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// For each width and build. So the number of times that rustc runs has a bound, whatever the program.
const MAX_ROUNDS: usize = 16;

/// Three switches are turned every way. Code that tests a fourth is kept with all that it could call.
const MAX_BUILDS: usize = 8;

pub const UNCHECKED: &str = "the compiler could not check this bundle, so only whole modules that nothing reaches are left out";
const PARTLY_CHECKED: &str = "a module that nothing reaches does not compile as a part of one file, so leaving such modules out was not checked";

pub struct Cut {
    pub is_kept: Vec<bool>,
    pub note: Option<&'static str>,
}

struct Cutter<'a> {
    program: &'a Program,
    scopes: &'a Scopes<'a>,
    /// Each way that a judge may build the program, with the digest of the uncut program's code.
    builds: Vec<(Compiler<'a>, Digest)>,
    /// The switches that those builds turn both ways.
    checked: BTreeSet<String>,
    /// Whether each item depends on any other setting.
    is_unchecked: Vec<bool>,
}

/// `editions` are those to try the uncut program by.
pub fn cut(
    program: &mut Program,
    marks: &[Mark],
    release: &Compiler,
    editions: &[&str],
) -> Result<Cut> {
    // A debug build has all the code of a release build, unless some `cfg` tells them apart.
    let mut compilers = vec![release.with_flipped(DEBUG)];
    if program.items.all.iter().any(|item| item.settings.contains(DEBUG)) {
        compilers.push(release.clone());
    }
    let mut is_kept = Vec::new();
    for width in [Width::Everything, Width::Modules] {
        is_kept = Search::run(&Scopes::new(&program.items), marks, width).is_kept;
        for compiler in &compilers {
            for edition in editions {
                show_progress("    Checking the uncut program");
                let compiler = compiler.by_edition(edition);
                let uncut = mending(program, |program| compiler.compile(program, &is_kept))?;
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
                let is_kept = cutter.narrowest(&marks)?.unwrap_or(is_kept);
                return Ok(Cut {
                    is_kept,
                    note: (width == Width::Modules).then_some(PARTLY_CHECKED),
                });
            }
        }
    }
    Ok(Cut { is_kept, note: Some(UNCHECKED) })
}

impl Cutter<'_> {
    /// Marks the items that have code in a build of the uncut program.
    fn mark_compiled(&self, uncut: &Findings, marks: &mut [Mark]) {
        for function in uncut.code.iter().flat_map(|code| &code.functions) {
            if let Some(item) = uncut.item_on(function.line)
                && let Some(maker) = self.maker(item, &function.name)
            {
                marks[maker] = Mark::Compiled;
            }
        }
    }

    /// Doubles the builds for each switch that the program tests. A new build may reach new switches.
    fn add_other_builds(&mut self, uncut: &[bool], marks: &mut [Mark]) -> Result<()> {
        let items = &self.program.items.all;
        let mut tried = BTreeSet::new();
        while self.builds.len() < MAX_BUILDS {
            let is_kept = Search::run(self.scopes, marks, Width::Needed).is_kept;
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
        self.is_unchecked = unchecked_items(self.scopes, &self.checked);
        Ok(())
    }

    /// The item that a function of that name lies in. For one in a macro, that is the call that the name fits best.
    fn maker(&self, index: usize, name: &str) -> Option<usize> {
        let all = &self.program.items.all;
        if all[index].role != Role::Macro {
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
    fn narrowest(&self, marks: &[Mark]) -> Result<Option<Vec<bool>>> {
        for width in [Width::Needed, Width::Named, Width::Modules] {
            if let Some(is_kept) = self.smallest_that_builds(marks.to_vec(), width)?
                && self.has_same_code(&is_kept)?
            {
                return Ok(Some(is_kept));
            }
        }
        Ok(None)
    }

    fn has_same_code(&self, is_kept: &[bool]) -> Result<bool> {
        for (compiler, uncut) in &self.builds {
            let code = compiler.compile(self.program, is_kept)?.code;
            if code.is_none_or(|code| code.digest != *uncut) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Searches and asks rustc in turns, until rustc has nothing more to say.
    fn smallest_that_builds(
        &self,
        mut marks: Vec<Mark>,
        width: Width,
    ) -> Result<Option<Vec<bool>>> {
        let mut building = Vec::new();
        let mut last = Vec::new();
        for round in 1..=MAX_ROUNDS {
            let known = marks.clone();
            let search = Search::for_every_judge(self.scopes, &known, width, &self.is_unchecked);
            if search.is_kept == last {
                break;
            }
            show_progress(&format!("     Cutting, round {round}"));
            match self.dead_items(&search.is_kept)? {
                Ok(dead) => {
                    building.push(search.is_kept.clone());
                    for index in dead {
                        if width < Width::Modules
                            && matches!(known[index], Mark::Unknown | Mark::Missed)
                        {
                            marks[index] = Mark::Dead;
                        }
                    }
                }
                Err(findings) => {
                    for error in findings.errors() {
                        for index in self.missed_by(error, &findings, &search, &known) {
                            marks[index] = if known[index] == Mark::Dead {
                                Mark::Needed
                            } else {
                                Mark::Missed
                            };
                        }
                    }
                }
            }
            last = search.is_kept;
        }
        Ok(building.into_iter().min_by_key(|is_kept| self.program.text(is_kept, "").len()))
    }

    /// Lists the items that are dead in every build that has them. If a build fails, returns its findings.
    fn dead_items(&self, is_kept: &[bool]) -> Result<Result<BTreeSet<usize>, Findings>> {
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
            dead.retain(|index| dead_here.contains(index) || !items.may_be_built(*index, config));
        }
        Ok(Ok(dead))
    }

    /// The cut items that an error's words fit best.
    fn missed_by(
        &self,
        error: &Diagnostic,
        findings: &Findings,
        search: &Search,
        marks: &[Mark],
    ) -> Vec<usize> {
        let items = &self.program.items;
        let labels = error.primary_spans().filter_map(|span| span.label.as_deref());
        let main: BTreeSet<_> = labels.chain([&error.message[..]]).flat_map(quoted_words).collect();
        let aside: BTreeSet<_> =
            error.children.iter().flat_map(|child| quoted_words(&child.message)).collect();
        let weight =
            |word: &str| 3 * usize::from(main.contains(word)) + usize::from(aside.contains(word));
        let place = error.primary_spans().find_map(|span| findings.item_at(span.outermost()));
        let module = place.map_or(ROOT, |place| items.module_of(place));
        // It may be that a path leads through them, or that a name is not in scope.
        let spelt: Vec<_> =
            error.primary_spans().flat_map(|span| words_of_text(findings.text_at(span))).collect();
        let paths = main.iter().map(std::slice::from_ref).chain([&spelt[..]]);
        let on_the_way: BTreeSet<_> =
            paths.flat_map(|path| self.scopes.route(module, path).passed).collect();
        let fit = |index: usize| {
            let item = &items.all[index];
            let is_member = items.all[item.parent].role != Role::Module;
            let header = if is_member { item.parent } else { index };
            let words = items.all[header].words.iter().map(String::as_str);
            let of_header: usize =
                words.chain(self.scopes.implemented[index].iter().copied()).map(weight).sum();
            let is_named = self.scopes.declared[index]
                .iter()
                .copied()
                .chain([&item.name[..]])
                .any(|name| main.contains(name));
            match item.role {
                _ if on_the_way.contains(&index) => 100,
                _ if is_member && is_named && search.could_apply(header) => {
                    10 + of_header + usize::from(place == Some(header))
                }
                Role::Impl(Some(_)) | Role::Call if !is_member && search.could_apply(index) => {
                    2 * of_header
                }
                _ => usize::from(is_named && spelt.last() == Some(&item.name)),
            }
        };
        let cut = (0..marks.len())
            .filter(|&index| !search.is_kept[index] && marks[index] != Mark::Absent);
        let fits: Vec<_> =
            cut.map(|index| (fit(index), index)).filter(|(fit, _)| *fit > 0).collect();
        let best = fits.iter().map(|(fit, _)| *fit).max();
        fits.into_iter().filter(|(fit, _)| Some(*fit) == best).map(|(_, index)| index).collect()
    }
}

/// A single letter is most often a type parameter, and tells nothing.
fn quoted_words(message: &str) -> impl Iterator<Item = String> {
    let quoted = message.split('`').skip(1).step_by(2);
    quoted.flat_map(|text| words_of_text(text).filter(move |word| word.len() > 1 || word == text))
}

/// A type that is never constructed may still be named, so only the search cuts types.
fn called_dead(items: &Items, findings: &Findings) -> BTreeSet<usize> {
    let mut dead = BTreeSet::new();
    for lint in &findings.output.diagnostics {
        for span in lint.primary_spans() {
            let Some(index) = findings.item_at(span.outermost()) else { continue };
            let item = &items.all[index];
            let is_dead = match (lint.code(), &item.role) {
                ("unused_imports", Role::Import(_)) | ("unused_macros", Role::Macro) => true,
                ("dead_code", Role::Function | Role::Constant) => {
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
