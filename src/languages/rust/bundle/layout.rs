//! Writes out the kept items of a bundle, and remembers where in the text each one stands.

use super::flatten::MODULE;
use super::items::{Items, ROOT};
use std::collections::BTreeSet;

/// The bundle, before anything is cut.
pub struct UncutProgram {
    pub items: Items,
    /// The solution's text before the crates, and after them.
    pub around: [String; 2],
    /// The lints that are errors by default, and that a crate's own attributes had allowed.
    pub allowed: BTreeSet<String>,
}

/// The place of one item in the text.
pub struct ItemPlace {
    pub index: usize,
    /// The offset of its first byte.
    pub start: usize,
    pub first_line: usize,
    pub last_line: usize,
}

/// The text of a bundle.
#[derive(Default)]
pub struct BundleText {
    pub text: String,
    /// The places of the kept items, in order.
    pub places: Vec<ItemPlace>,
    /// The line on which the text ends so far.
    line: usize,
    /// Whether a cut item leaves blank lines, so that all else compiles as if the item were there.
    keeps_lines: bool,
}

impl UncutProgram {
    /// Returns the bundle as its user gets it. `head` is what stands before the crates.
    pub fn text(&self, is_kept: &[bool], head: &str) -> String {
        self.lay_out(is_kept, head, "allow(warnings", false).text
    }

    /// Returns the bundle as rustc checks it. Dead code is reported in the crates only: with the
    /// solution's allowed, rustc takes all that the solution names as alive.
    pub fn text_to_check(&self, is_kept: &[bool], head: &str) -> BundleText {
        let lints =
            "warn(warnings, dead_code, unused_imports, unused_macros)]#[allow(unknown_lints";
        self.lay_out(is_kept, head, lints, true)
    }

    /// `lints` starts the attribute of the module that holds the crates, and ends in an open
    /// `allow(`.
    fn lay_out(&self, is_kept: &[bool], head: &str, lints: &str, keeps_lines: bool) -> BundleText {
        let mut bundle = BundleText { keeps_lines, line: 1, ..BundleText::default() };
        bundle.push(&self.around[0]);
        for &module in &self.items.all[ROOT].children {
            if self.items.all[module].name == MODULE && is_kept[module] {
                let allowed: String = self.allowed.iter().map(|lint| format!(", {lint}")).collect();
                bundle.push(&format!("\n{head}#[{lints}{allowed})]\n"));
                bundle.add(&self.items, module, is_kept);
            }
        }
        bundle.push(&self.around[1]);
        bundle
    }
}

impl BundleText {
    fn push(&mut self, text: &str) {
        self.text += text;
        self.line += text.matches('\n').count();
    }

    /// Adds an item with its children.
    fn add(&mut self, items: &Items, index: usize, is_kept: &[bool]) {
        let item = &items.all[index];
        let is_shown = is_kept[index] && !item.text.is_empty();
        if is_shown {
            let last_line = self.line + item.text.matches('\n').count();
            self.places.push(ItemPlace {
                index,
                start: self.text.len(),
                first_line: self.line,
                last_line,
            });
        }
        if !item.has_body() {
            return self.add_line(&item.text, is_shown);
        }
        self.add_line(&format!("{}{{", item.text), is_shown);
        for &child in &item.children {
            self.add(items, child, is_kept);
        }
        self.add_line("}", is_shown);
    }

    fn add_line(&mut self, text: &str, is_shown: bool) {
        if is_shown {
            self.push(&format!("{text}\n"));
        } else if self.keeps_lines {
            self.push(&"\n".repeat(text.matches('\n').count() + 1));
        }
    }
}
