//! Asks rustc what a bundle does not use, cuts that, and asks again until nothing changes.
//!
//! The crates are private modules of one program by then, so `dead_code` sees all that is unused. A cut
//! may leave an import or an `impl` of something that is gone, and rustc's errors point at those. Any
//! other error means that an item was needed after all, and it is put back.

use super::MODULE;
use super::items::{Item, Role};
use super::print::words;
use super::reach::{Reach, is_type, last_of};
use super::search::{Marks, kept};
use crate::languages::Build;
use crate::languages::rust::cargo::show_progress;
use crate::languages::rust::messages::{Diagnostic, Span};
use crate::languages::rust::rustc::{self, Rustc};
use crate::text::{grouped, is_among};
use anyhow::Result;
use std::collections::BTreeSet;
use std::ops::Range;

const MAX_ROUNDS: usize = 40;
const FILE: &str = "bundle.rs";
/// rustc's codes for a name that it cannot find.
const UNRESOLVED: &str = "E0404 E0405 E0412 E0422 E0425 E0432 E0433";
/// They find code that would drop its values at another time before edition 2024.
const LINTS_OF_2024: [&str; 2] = ["if_let_rescope", "tail_expr_drop_order"];

pub struct Pruner<'a> {
    build: &'a Build,
    reach: &'a Reach<'a>,
    own_edition: &'a str,
    children: Vec<Vec<usize>>,
    marks: Marks,
    /// Lints that are errors by default. Cargo lets a dependency off them.
    allowed: BTreeSet<String>,
    first_errors: Option<String>,
}

/// A bundle, with where each item stands in it, in order.
#[derive(Default)]
struct Layout {
    text: String,
    places: Vec<(Range<usize>, usize)>,
}

impl<'a> Pruner<'a> {
    pub fn new(build: &'a Build, reach: &'a Reach<'a>, own_edition: &'a str) -> Self {
        let mut children = vec![Vec::new(); reach.items.all.len()];
        for (index, item) in reach.items.all.iter().enumerate() {
            item.parent.inspect(|&parent| children[parent].push(index));
        }
        Pruner {
            build,
            reach,
            own_edition,
            children,
            marks: Marks::default(),
            allowed: BTreeSet::new(),
            first_errors: None,
        }
    }

    /// The errors that stopped the first edition that was tried.
    pub fn first_errors(&self) -> &str {
        self.first_errors.as_deref().unwrap_or_default()
    }

    pub fn text_of(&self, is_kept: &[bool]) -> String {
        self.layout(is_kept, "allow(warnings").text
    }

    /// The smallest bundle that is found to compile by this edition, and to mean the same by it.
    pub fn prune(&mut self, rustc: &Rustc) -> Result<Option<String>> {
        self.marks = Marks::default();
        let mut best = None;
        let mut last = String::new();
        for _ in 0..MAX_ROUNDS {
            let is_kept = kept(self.reach, &self.marks);
            // With the solution's own dead code allowed, rustc takes all that it names as alive.
            let layout = self.layout(
                &is_kept,
                "warn(warnings, dead_code, unused_imports)]#[allow(unknown_lints",
            );
            if layout.text == last {
                break;
            }
            if !layout.places.is_empty() {
                show_progress(&format!("     Cutting {} bytes", grouped(layout.text.len() as i64)));
            }
            let output = self.check(&layout.text, rustc)?;
            if output.is_ok {
                best = Some(self.text_of(&is_kept))
                    .filter(|_| !self.means_otherwise(&output.diagnostics, &layout));
                self.mark_dead(&output.diagnostics, &layout);
            } else if !self.mend(&output.diagnostics, &layout, &is_kept) {
                self.first_errors.get_or_insert(output.log);
                break;
            }
            last = layout.text;
        }
        Ok(best)
    }

    fn check(&self, text: &str, rustc: &Rustc) -> Result<rustc::Output> {
        let file = self.build.write(FILE, text)?;
        let lints = LINTS_OF_2024
            .iter()
            .filter(|_| &rustc.edition[..] < "2024")
            .map(|lint| format!("--force-warn={lint}"));
        let command = rustc
            .command()
            .args(["--emit=metadata", "--json=diagnostic-short", "-Adead_code"])
            .args(lints);
        rustc::run(self.build, &command.arg("--out-dir").arg(self.build.path("checked")).arg(file))
    }

    /// Whether code that was written for edition 2024 would behave otherwise here.
    fn means_otherwise(&self, diagnostics: &[Diagnostic], layout: &Layout) -> bool {
        let spans = diagnostics
            .iter()
            .filter(|lint| LINTS_OF_2024.contains(&lint.code()))
            .flat_map(primary_spans);
        spans.into_iter().any(|span| {
            let owner = layout.item_at(span).map(|(index, _)| self.item(index).owner);
            owner.map_or(self.own_edition, |owner| &self.reach.items.crates.0[owner].edition)
                >= "2024"
        })
    }

    fn item(&self, index: usize) -> &'a Item {
        &self.reach.items.all[index]
    }

    fn mark_dead(&mut self, diagnostics: &[Diagnostic], layout: &Layout) {
        for diagnostic in diagnostics {
            for span in primary_spans(diagnostic) {
                let Some((index, _)) = layout.item_at(span.outermost()) else { continue };
                let item = self.item(index);
                let is_dead = match (diagnostic.code(), &item.role) {
                    ("unused_imports", Role::Import { .. })
                    | ("unused_macros", Role::Macro)
                    | ("dead_code", Role::Call) => true,
                    // An alias that only an `impl` names is called dead, though its type may live.
                    ("dead_code", Role::Type | Role::Trait { .. } | Role::Value | Role::Member) => {
                        layout.text_at(span).trim_start_matches("r#") == item.name
                    }
                    _ => false,
                };
                if is_dead && !self.marks.needed.contains(&index) {
                    self.marks.dead.insert(index);
                }
            }
        }
    }

    /// Says whether there was anything to be done about these errors.
    fn mend(&mut self, diagnostics: &[Diagnostic], layout: &Layout, was_kept: &[bool]) -> bool {
        let errors = || diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        let mut has_news = false;
        for error in errors() {
            for span in primary_spans(error) {
                let Some((index, offset)) = layout.item_at(span.outermost()) else { continue };
                if !error.code().is_empty() && !error.code().starts_with('E') {
                    has_news |= self.allowed.insert(error.code().into());
                } else if is_among(UNRESOLVED, error.code())
                    && self.is_left_over(index, offset, layout.text_at(span))
                {
                    self.marks.broken.insert(index);
                }
            }
        }
        // The other errors may lie within what has just been cut.
        if has_news || kept(self.reach, &self.marks) != was_kept {
            return true;
        }
        for span in errors().flat_map(primary_spans) {
            let module =
                layout.item_at(span.outermost()).and_then(|(index, _)| self.reach.module_of(index));
            for name in words(layout.text_at(span)) {
                has_news |= self.put_back(&name, module);
            }
        }
        has_news
    }

    /// Whether an item is of no use without the name that rustc cannot find in it, at that offset.
    fn is_left_over(&self, index: usize, offset: usize, name: &str) -> bool {
        let item = self.item(index);
        let is_a_value =
            || self.reach.named(last_of(name)).any(|(_, named)| matches!(named.role, Role::Value));
        !self.marks.needed.contains(&index)
            && match &item.role {
                Role::Import { .. } | Role::Alias | Role::Call => true,
                Role::Impl { header, .. } => header.contains(&offset) && !is_a_value(),
                _ => false,
            }
    }

    /// Puts back what has been cut under a name that code in `module` lacks. Says whether anything was.
    fn put_back(&mut self, name: &str, module: Option<usize>) -> bool {
        let is_cut =
            |index: &usize| self.marks.dead.contains(index) || self.marks.broken.contains(index);
        let gives_name = |index: &usize| match &self.item(*index).role {
            Role::Trait { members } if members.iter().any(|member| member == name) => true,
            Role::Call => {
                self.item(*index).mentions.contains(name) && self.reach.named(name).next().is_none()
            }
            _ => self.item(*index).name == name,
        };
        let mut cut: Vec<_> = (0..self.children.len()).filter(is_cut).filter(gives_name).collect();
        // An item of the module itself is the one that is meant, unless it is a method.
        let is_beside =
            |index: &usize| self.item(*index).parent == module && is_type(self.item(*index));
        if cut.iter().any(is_beside) {
            cut.retain(is_beside);
        }
        for index in &cut {
            self.marks.dead.remove(index);
            self.marks.broken.remove(index);
            self.marks.needed.insert(*index);
        }
        // What was cut for want of a type comes back with it, a `Drop` above all.
        if cut.iter().any(|&index| !matches!(self.item(index).role, Role::Member)) {
            self.marks.broken.clear();
        }
        !cut.is_empty()
    }

    /// `lints` starts the attribute of the module that holds the crates.
    fn layout(&self, is_kept: &[bool], lints: &str) -> Layout {
        let items = self.reach.items;
        let mut crates = Layout::default();
        let roots: Vec<_> = (0..is_kept.len())
            .filter(|&index| is_kept[index] && self.item(index).parent.is_none())
            .collect();
        crates.text.extend(items.macro_uses.iter().map(|name| format!("#[macro_use] #[allow(unused_imports)] extern crate {name} as tcrun_macros_of_{name};\n")));
        if !roots.is_empty() {
            crates.text += "\n// The parts of its crates that this program uses, without their comments and tests.\n";
            let credits = roots
                .iter()
                .filter_map(|&root| items.crates.0[self.item(root).owner].credit.as_ref());
            crates.text.extend(credits.map(|credit| format!("// {credit}\n")));
            let allowed: String = self.allowed.iter().map(|lint| format!(", {lint}")).collect();
            crates.text += &format!("#[{lints}{allowed})]\nmod {MODULE} {{\n");
            roots.iter().for_each(|&root| self.add(root, is_kept, &mut crates));
            crates.text += "}\n";
        }
        // A macro of the solution's would take the place of the library's in all that follows it.
        let is_used = |name: &String| {
            crates
                .places
                .iter()
                .any(|(_, index)| self.item(*index).text.contains(&format!("{name}!")))
        };
        let solution = self.reach.solution;
        let place = solution.macros.iter().any(|(_, name)| is_used(name)).then_some(solution.start);
        let (text, start) = solution.with(&crates.text, place);
        let places = crates
            .places
            .into_iter()
            .map(|(range, index)| (range.start + start..range.end + start, index));
        Layout { text, places: places.collect() }
    }

    fn add(&self, index: usize, is_kept: &[bool], layout: &mut Layout) {
        let item = self.item(index);
        let start = layout.text.len();
        layout.text += &item.text;
        layout.places.push((start..layout.text.len(), index));
        if matches!(item.role, Role::Module | Role::Impl { is_of_trait: false, .. }) {
            layout.text += "{\n";
            for &child in self.children[index].iter().filter(|&&child| is_kept[child]) {
                self.add(child, is_kept, layout);
            }
            layout.text += "}";
        }
        layout.text += "\n";
    }
}

impl Layout {
    /// The item that a span starts in, and how far into its text.
    fn item_at(&self, span: &Span) -> Option<(usize, usize)> {
        let (range, index) = self
            .places
            .get(self.places.partition_point(|(range, _)| range.end <= span.byte_start))?;
        (span.file_name.ends_with(FILE) && range.contains(&span.byte_start))
            .then(|| (*index, span.byte_start - range.start))
    }

    fn text_at(&self, span: &Span) -> &str {
        self.text
            .get(span.byte_start..span.byte_end)
            .filter(|_| span.file_name.ends_with(FILE))
            .unwrap_or_default()
    }
}

fn primary_spans(diagnostic: &Diagnostic) -> impl Iterator<Item = &Span> {
    diagnostic.spans.iter().filter(|span| span.is_primary)
}
