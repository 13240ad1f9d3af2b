//! Has rustc compile a bundle, and tells which items its diagnostics are about.

use super::code::{self, CompiledCode};
use super::conditions::DEBUG;
use super::items::{Items, ROOT};
use super::layout::{BundleText, ItemPlace, UncutProgram};
use crate::languages::build::Build;
use crate::languages::rust::messages::{Diagnostic, Span, log_of};
use crate::languages::rust::rustc::{self, Rustc};
use anyhow::Result;
use std::collections::BTreeSet;
use std::path::PathBuf;

const FILE: &str = "tcrun_bundle.rs";
/// A fix may bring out more errors. After so many rounds of fixes, the errors stand.
const MAX_FIXES: usize = 4;

/// One way to call rustc on a bundle.
#[derive(Clone)]
pub struct BundleCompiler<'a> {
    pub build: &'a Build,
    pub folder: Option<PathBuf>,
    pub edition: String,
    pub flags: Vec<String>,
    /// The text that has to stand at the root for the linked crates.
    pub preamble: String,
    /// The `cfg`s that are on, such as `debug_assertions` and `ONLINE_JUDGE`.
    pub switches: BTreeSet<String>,
}

/// What one run of rustc has found.
pub struct RustcFindings {
    pub output: rustc::RustcOutput,
    /// The program's code, if that was asked for and the program compiles.
    pub code: Option<CompiledCode>,
    text: String,
    /// The places of the items that were kept, in order.
    places: Vec<ItemPlace>,
}

impl BundleCompiler<'_> {
    pub fn by_edition(&self, edition: &str) -> Self {
        BundleCompiler { edition: edition.into(), ..self.clone() }
    }

    /// Returns the same build, with a switch turned the other way.
    pub fn with_flipped(&self, switch: &str) -> Self {
        let mut flipped = self.clone();
        if !flipped.switches.remove(switch) {
            flipped.switches.insert(switch.into());
        }
        flipped
    }

    /// Finds errors and dead code, without making any code. A lint stops nothing.
    pub fn check(&self, program: &UncutProgram, is_kept: &[bool]) -> Result<RustcFindings> {
        self.run(program, is_kept, &["--emit=metadata", "--cap-lints=warn"])
    }

    /// Makes the program's code. A lint stops nothing.
    pub fn compile(&self, program: &UncutProgram, is_kept: &[bool]) -> Result<RustcFindings> {
        self.compile_with(program, is_kept, &["--cap-lints=allow"])
    }

    /// Makes the program's code, with these flags too.
    pub fn compile_with(
        &self,
        program: &UncutProgram,
        is_kept: &[bool],
        flags: &[&str],
    ) -> Result<RustcFindings> {
        let mut findings = self.run(program, is_kept, &[&code::FLAGS, flags].concat())?;
        let ir_file = self.build.path("checked").join(FILE).with_extension("ll");
        if findings.output.is_ok
            && let Ok(ir) = std::fs::read_to_string(ir_file)
        {
            findings.code = CompiledCode::of(&ir, FILE);
        }
        Ok(findings)
    }

    fn run(
        &self,
        program: &UncutProgram,
        is_kept: &[bool],
        flags: &[&str],
    ) -> Result<RustcFindings> {
        let BundleText { text, places, .. } = program.text_to_check(is_kept, &self.preamble);
        let file = self.build.write(FILE, &text)?;
        let command = Rustc::new(&self.flags, self.folder.clone()).command().args(flags);
        let cfgs = self.switches.iter().filter(|switch| *switch != DEBUG);
        let command = command
            .args(cfgs.map(|switch| format!("--cfg={switch}")))
            .arg(format!("-Cdebug-assertions={}", self.switches.contains(DEBUG)))
            .arg("-Coverflow-checks=false");
        let command = command
            .args(["-Adead_code", "--edition", &self.edition, "--out-dir"])
            .arg(self.build.path("checked"));
        let output = rustc::run(self.build, &command.arg(file))?;
        Ok(RustcFindings { output, code: None, text, places })
    }
}

/// Calls `compile` until the program builds, and between the calls fixes the crates as rustc
/// suggests.
pub fn with_fixes(
    program: &mut UncutProgram,
    compile: impl Fn(&UncutProgram) -> Result<RustcFindings>,
) -> Result<RustcFindings> {
    let mut findings = compile(program)?;
    for _ in 0..MAX_FIXES {
        if findings.output.is_ok || !findings.fix(program) {
            break;
        }
        findings = compile(program)?;
    }
    Ok(findings)
}

impl RustcFindings {
    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.output.diagnostics.iter().filter(|diagnostic| diagnostic.is_error())
    }

    /// Returns the item of a crate that stands on that line.
    pub fn item_on(&self, line: usize) -> Option<usize> {
        self.place_on(line).map(|place| place.index)
    }

    fn place_on(&self, line: usize) -> Option<&ItemPlace> {
        let place = self.places.get(self.places.partition_point(|place| place.last_line < line))?;
        if place.first_line <= line { Some(place) } else { None }
    }

    /// Returns the item of a crate that a span lies in. A span in the solution lies in none.
    pub fn item_at(&self, span: &Span) -> Option<usize> {
        if span.file_name.ends_with(FILE) { self.item_on(span.line_start) } else { None }
    }

    /// Returns the index of the crate that a line belongs to.
    pub fn owner_on(&self, line: usize, items: &Items) -> usize {
        items.all[self.item_on(line).unwrap_or(ROOT)].owner
    }

    /// Returns the index of the crate that has an error.
    pub fn owner_at(&self, error: &Diagnostic, items: &Items) -> usize {
        let item = error.primary_spans().find_map(|span| self.item_at(span));
        items.all[item.unwrap_or(ROOT)].owner
    }

    /// Returns the line on which a span starts.
    pub fn line_at(&self, span: &Span) -> &str {
        self.text.lines().nth(span.line_start.saturating_sub(1)).unwrap_or_default()
    }

    /// Returns an error as rustc prints it, without the line that names our temporary file.
    pub fn as_printed(&self, error: &Diagnostic) -> String {
        log_of([error]).split_inclusive('\n').filter(|line| !line.contains(FILE)).collect()
    }

    /// Returns the text of a span, which is empty for a span in another file.
    pub fn text_at(&self, span: &Span) -> &str {
        if !span.file_name.ends_with(FILE) {
            return "";
        }
        self.text.get(span.byte_start..span.byte_end).unwrap_or_default()
    }

    /// Allows the lints that the crates trip, and rewrites the syntax that this edition refuses,
    /// such as `extern` without `unsafe`. Returns whether anything has changed.
    fn fix(&self, program: &mut UncutProgram) -> bool {
        let mut has_changed = false;
        let mut fixes = BTreeSet::new();
        for error in self.errors() {
            if !error.primary_spans().any(|span| self.item_at(span).is_some()) {
                continue;
            }
            if error.is_lint() {
                has_changed |= program.allowed.insert(error.code().into());
            } else if error.code().is_empty() {
                fixes.extend(self.fixes_for_syntax(error));
            }
        }
        // The fixes are made from the end, so that none moves the text of another.
        let mut limit = usize::MAX;
        for Fix { start, end, line, replacement } in fixes.into_iter().rev() {
            let Some(place) = self.place_on(line) else { continue };
            let text = &mut program.items.all[place.index].text;
            let range = start - place.start..end - place.start;
            if end <= limit && text.get(range.clone()).is_some() {
                // Compact text may have left no space where a word now comes.
                text.replace_range(range, &format!(" {replacement} "));
                has_changed = true;
                limit = start;
            }
        }
        has_changed
    }

    fn fixes_for_syntax<'a>(&self, error: &'a Diagnostic) -> Vec<Fix<'a>> {
        // rustc suggests nothing for this error.
        if let Some(block) =
            error.primary_spans().find(|span| self.text_at(span).starts_with("extern"))
        {
            let start = block.byte_start;
            return vec![Fix { start, end: start, line: block.line_start, replacement: "unsafe" }];
        }
        let has_sure_fix =
            |help: &&Diagnostic| help.spans.iter().any(|span| span.sure_fix().is_some());
        let Some(help) = error.children.iter().find(has_sure_fix) else { return Vec::new() };
        let fix = |span: &'a Span| {
            let replacement = span.sure_fix()?;
            Some(Fix {
                start: span.byte_start,
                end: span.byte_end,
                line: span.line_start,
                replacement,
            })
        };
        help.spans.iter().filter(|span| self.item_at(span).is_some()).filter_map(fix).collect()
    }
}

/// A replacement for a range of the text that rustc has compiled.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fix<'a> {
    start: usize,
    end: usize,
    line: usize,
    replacement: &'a str,
}
