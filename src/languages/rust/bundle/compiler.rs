//! Lays a bundle out, has rustc look at it, and tells which items rustc's words are about.

use super::code::{self, Code};
use super::conditions::DEBUG;
use super::flatten::MODULE;
use super::items::{Items, ROOT};
use crate::languages::build::Build;
use crate::languages::rust::messages::{Diagnostic, Span, log_of};
use crate::languages::rust::rustc::{self, Rustc};
use anyhow::Result;
use std::collections::BTreeSet;
use std::path::PathBuf;

const FILE: &str = "tcrun_bundle.rs";
const MAX_FIXES: usize = 4;

/// The bundle, before anything is cut.
pub struct Program {
    pub items: Items,
    /// The solution's text before the crates, and after them.
    pub around: [String; 2],
    /// Lints that are errors by default, and that a crate's own attributes had let off.
    pub allowed: BTreeSet<String>,
}

/// How a bundle is built.
#[derive(Clone)]
pub struct Compiler<'a> {
    pub build: &'a Build,
    pub folder: Option<PathBuf>,
    pub edition: String,
    pub flags: Vec<String>,
    /// What has to stand at the root for the linked crates.
    pub preamble: String,
    /// The `cfg`s that are on, such as `debug_assertions` and `ONLINE_JUDGE`.
    pub switches: BTreeSet<String>,
}

pub struct Findings {
    pub output: rustc::Output,
    pub code: Option<Code>,
    text: String,
    /// Each item that was there, in order.
    places: Vec<Place>,
}

struct Place {
    index: usize,
    start: usize,
    first_line: usize,
    last_line: usize,
}

#[derive(Default)]
struct Layout {
    text: String,
    line: usize,
    places: Vec<Place>,
    /// Whether what is cut leaves its lines behind, so that all else compiles as if it were there.
    keeps_lines: bool,
}

impl Program {
    /// The bundle as its user gets it. `head` is what stands before the crates.
    pub fn text(&self, is_kept: &[bool], head: &str) -> String {
        self.layout(is_kept, head, "allow(warnings", false).text
    }

    /// `lints` starts the attribute of the module that holds the crates.
    fn layout(&self, is_kept: &[bool], head: &str, lints: &str, keeps_lines: bool) -> Layout {
        let mut layout = Layout { keeps_lines, line: 1, ..Layout::default() };
        layout.push(&self.around[0]);
        for &module in self.items.all[ROOT]
            .children
            .iter()
            .filter(|&&index| self.items.all[index].name == MODULE)
        {
            if is_kept[module] {
                let allowed: String = self.allowed.iter().map(|lint| format!(", {lint}")).collect();
                layout.push(&format!("\n{head}#[{lints}{allowed})]\n"));
                layout.add(&self.items, module, is_kept);
            }
        }
        layout.push(&self.around[1]);
        layout
    }
}

impl Layout {
    fn push(&mut self, text: &str) {
        self.text += text;
        self.line += text.matches('\n').count();
    }

    fn add(&mut self, items: &Items, index: usize, is_kept: &[bool]) {
        let item = &items.all[index];
        let lines = item.text.matches('\n').count();
        let is_shown = is_kept[index] && !item.text.is_empty();
        let end_line = |layout: &mut Self, text: &str| match is_shown {
            true => layout.push(&format!("{text}\n")),
            false if layout.keeps_lines => {
                layout.push(&"\n".repeat(text.matches('\n').count() + 1))
            }
            false => (),
        };
        if is_shown {
            self.places.push(Place {
                index,
                start: self.text.len(),
                first_line: self.line,
                last_line: self.line + lines,
            });
        }
        end_line(self, &format!("{}{}", item.text, if item.has_body() { "{" } else { "" }));
        item.children.iter().for_each(|&child| self.add(items, child, is_kept));
        if item.has_body() {
            end_line(self, "}");
        }
    }
}

impl Compiler<'_> {
    pub fn by_edition(&self, edition: &str) -> Self {
        Compiler { edition: edition.into(), ..self.clone() }
    }

    /// Returns the same build, with a switch turned the other way.
    pub fn with_flipped(&self, switch: &str) -> Self {
        let mut flipped = self.clone();
        if !flipped.switches.remove(switch) {
            flipped.switches.insert(switch.into());
        }
        flipped
    }

    /// Finds errors and dead code. A lint stops nothing.
    pub fn check(&self, program: &Program, is_kept: &[bool]) -> Result<Findings> {
        self.run(program, is_kept, &["--emit=metadata", "--cap-lints=warn"])
    }

    /// Finds the program's code.
    pub fn compile(&self, program: &Program, is_kept: &[bool]) -> Result<Findings> {
        self.compile_with(program, is_kept, &["--cap-lints=allow"])
    }

    pub fn compile_with(
        &self,
        program: &Program,
        is_kept: &[bool],
        flags: &[&str],
    ) -> Result<Findings> {
        let mut findings = self.run(program, is_kept, &[&code::FLAGS, flags].concat())?;
        let ir =
            std::fs::read_to_string(self.build.path("checked").join(FILE).with_extension("ll"));
        findings.code =
            ir.ok().filter(|_| findings.output.is_ok).and_then(|ir| Code::of(&ir, FILE));
        Ok(findings)
    }

    fn run(&self, program: &Program, is_kept: &[bool], flags: &[&str]) -> Result<Findings> {
        // With the solution's own dead code allowed, rustc takes all that it names as alive.
        let lints =
            "warn(warnings, dead_code, unused_imports, unused_macros)]#[allow(unknown_lints";
        let Layout { text, places, .. } = program.layout(is_kept, &self.preamble, lints, true);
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
        Ok(Findings { output, code: None, text, places })
    }
}

/// Calls `ask` until what it finds builds, mending the crates as rustc says between the calls.
pub fn with_fixes(
    program: &mut Program,
    ask: impl Fn(&Program) -> Result<Findings>,
) -> Result<Findings> {
    let mut findings = ask(program)?;
    for _ in 0..MAX_FIXES {
        if findings.output.is_ok || !findings.mend(program) {
            break;
        }
        findings = ask(program)?;
    }
    Ok(findings)
}

impl Findings {
    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.output.diagnostics.iter().filter(|diagnostic| diagnostic.is_error())
    }

    pub fn item_on(&self, line: usize) -> Option<usize> {
        self.place_on(line).map(|place| place.index)
    }

    fn place_on(&self, line: usize) -> Option<&Place> {
        let place = self.places.get(self.places.partition_point(|place| place.last_line < line))?;
        (place.first_line <= line).then_some(place)
    }

    /// There is none for a span in the solution.
    pub fn item_at(&self, span: &Span) -> Option<usize> {
        self.item_on(span.line_start).filter(|_| span.file_name.ends_with(FILE))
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

    pub fn text_at(&self, span: &Span) -> &str {
        self.text
            .get(span.byte_start..span.byte_end)
            .filter(|_| span.file_name.ends_with(FILE))
            .unwrap_or_default()
    }

    /// Allows the lints that the crates trip, and rewrites the syntax that this edition refuses them, as
    /// `extern` without `unsafe`. Says whether it has changed anything.
    fn mend(&self, program: &mut Program) -> bool {
        let mut has_news = false;
        let mut fixes = BTreeSet::new();
        for error in self
            .errors()
            .filter(|error| error.primary_spans().any(|span| self.item_at(span).is_some()))
        {
            if error.is_lint() {
                has_news |= program.allowed.insert(error.code().into());
            } else if let Some(block) = error
                .primary_spans()
                .find(|span| self.text_at(span).starts_with("extern") && error.code().is_empty())
            {
                fixes.insert((block.byte_start, block.byte_start, block.line_start, "unsafe"));
            } else if error.code().is_empty() {
                let help = error
                    .children
                    .iter()
                    .find(|help| help.spans.iter().any(|span| span.sure_fix().is_some()));
                let spans = help
                    .iter()
                    .flat_map(|help| &help.spans)
                    .filter(|span| self.item_at(span).is_some());
                fixes.extend(spans.filter_map(|span| {
                    Some((span.byte_start, span.byte_end, span.line_start, span.sure_fix()?))
                }));
            }
        }
        let mut limit = usize::MAX;
        for (start, end, line, fix) in fixes.into_iter().rev() {
            let Some(place) = self.place_on(line).filter(|_| end <= limit) else { continue };
            let text = &mut program.items.all[place.index].text;
            let range = start - place.start..end - place.start;
            if text.get(range.clone()).is_some() {
                // Compact text may have left no space where a word now comes.
                text.replace_range(range, &format!(" {fix} "));
                (has_news, limit) = (true, start);
            }
        }
        has_news
    }
}
