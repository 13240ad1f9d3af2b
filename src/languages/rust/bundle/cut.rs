//! Cuts what a program does not use, and has the compiler prove that the cut changed nothing.
//!
//! 1. The uncut program is compiled once. That tells which items have code.
//! 2. The search keeps those, and what they name. rustc then calls some of it dead, or misses more.
//! 3. When it has nothing more to say, the cut program is compiled. If its code differs, less is cut.

use super::compiler::{Compiler, Findings, Program, mending};
use super::items::{Items, ROOT, Role};
use super::scope::Scopes;
use super::search::{Mark, Search, Width};
use crate::languages::progress::show_progress;
use crate::languages::rust::messages::Diagnostic;
use crate::languages::rust::tokens::words_of_text;
use crate::support::digest::Digest;
use anyhow::Result;
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// For each width and build. So the number of times that rustc runs has a bound, whatever the program.
const MAX_ROUNDS: usize = 16;

pub const UNCHECKED: &str = "the compiler could not check this bundle, so only whole modules that nothing reaches are left out";
const PARTLY_CHECKED: &str = "a module that nothing reaches does not compile as a part of one file, so leaving such modules out was not checked";

pub struct Cut {
    pub is_kept: Vec<bool>,
    pub note: Option<&'static str>,
}

struct Cutter<'a> {
    program: &'a Program<'a>,
    scopes: &'a Scopes<'a>,
    /// Each way that a judge may build the program, with the uncut one's code. A release build comes first.
    builds: Vec<(Compiler<'a>, Digest)>,
}

/// `editions` are those to try the uncut program by.
pub fn cut(
    program: &mut Program,
    marks: &[Mark],
    compiler: &Compiler,
    editions: &[&str],
) -> Result<Cut> {
    let mut is_kept = Vec::new();
    for width in [Width::Everything, Width::Modules] {
        is_kept = Search::run(&program.items, &Scopes::new(&program.items), marks, width).is_kept;
        for edition in editions {
            show_progress("    Checking the uncut program");
            let release = compiler.by_edition(edition);
            let findings = mending(program, |program| release.compile(program, &is_kept))?;
            if findings.code.is_none() {
                continue;
            }
            let scopes = &Scopes::new(&program.items);
            let mut cutter = Cutter { program, scopes, builds: Vec::new() };
            let mut marks = marks.to_vec();
            cutter.add_build(release.clone(), &findings, &mut marks);
            if Search::run(&program.items, scopes, &marks, Width::Needed).differs_between_judges() {
                let debug = Compiler { is_release: false, ..release };
                cutter.add_build(debug.clone(), &debug.compile(program, &is_kept)?, &mut marks);
            }
            let is_kept = cutter.narrowest(&marks)?.unwrap_or(is_kept);
            return Ok(Cut { is_kept, note: (width == Width::Modules).then_some(PARTLY_CHECKED) });
        }
    }
    Ok(Cut { is_kept, note: Some(UNCHECKED) })
}

impl<'a> Cutter<'a> {
    /// `uncut` is what it finds in the uncut program. If that does not build, no cut has to.
    fn add_build(&mut self, compiler: Compiler<'a>, uncut: &Findings, marks: &mut [Mark]) {
        let Some(code) = &uncut.code else { return };
        for index in code
            .functions
            .iter()
            .filter_map(|function| self.maker(uncut.item_on(function.line)?, &function.name))
        {
            marks[index] = Mark::Compiled;
        }
        self.builds.push((compiler, code.digest));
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

    fn narrowest(&self, marks: &[Mark]) -> Result<Option<Vec<bool>>> {
        'widths: for width in [Width::Needed, Width::Named, Width::Modules] {
            let (mut marks, mut is_kept) = (marks.to_vec(), Vec::new());
            for (compiler, _) in &self.builds {
                let Some(settled) = self.settle(&mut marks, width, compiler)? else {
                    continue 'widths;
                };
                is_kept = settled;
            }
            for (compiler, uncut) in &self.builds {
                if compiler
                    .compile(self.program, &is_kept)?
                    .code
                    .is_none_or(|code| code.digest != *uncut)
                {
                    continue 'widths;
                }
            }
            return Ok(Some(is_kept));
        }
        Ok(None)
    }

    /// The smallest cut that builds, before rustc has nothing more to say. Only a release build calls anything dead.
    fn settle(
        &self,
        marks: &mut [Mark],
        width: Width,
        compiler: &Compiler,
    ) -> Result<Option<Vec<bool>>> {
        let (mut best, mut last) = (None::<Vec<bool>>, Vec::new());
        for round in 1..=MAX_ROUNDS {
            let known = marks.to_vec();
            let search = Search::run(&self.program.items, self.scopes, &known, width);
            if search.is_kept == last {
                break;
            }
            show_progress(&format!("     Cutting, round {round}"));
            let findings = compiler.check(self.program, &search.is_kept)?;
            if !findings.output.is_ok {
                for index in findings
                    .errors()
                    .flat_map(|error| self.missed_by(error, &findings, &search, &known))
                {
                    marks[index] =
                        if known[index] == Mark::Dead { Mark::Needed } else { Mark::Missed };
                }
            } else if compiler.is_release && width < Width::Modules {
                mark_dead(&self.program.items, &findings, marks);
            }
            let size = |is_kept: &Vec<bool>| self.program.text(is_kept, "").len();
            best = best
                .into_iter()
                .chain(findings.output.is_ok.then(|| search.is_kept.clone()))
                .min_by_key(size);
            last = search.is_kept;
        }
        Ok(best)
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
fn mark_dead(items: &Items, findings: &Findings, marks: &mut [Mark]) {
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
            if is_dead && matches!(marks[index], Mark::Unknown | Mark::Missed) {
                marks[index] = Mark::Dead;
            }
        }
    }
}
