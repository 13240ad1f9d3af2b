//! Guesses from an error of rustc's which cut items the program needs after all.
//!
//! The narrowest search keeps only the items that have code, and what those name. But a program
//! also needs items just to pass the type checker, such as an `impl` that satisfies a bound, or a
//! method that a trait requires. No path names those. Their absence shows as an error:
//!
//! ```text
//! error[E0277]: the trait bound `&T: Writable` is not satisfied
//! ```
//!
//! Each cut item gets a score for how well it fits the words that the error quotes, and those with
//! the best score are put back. A wrong guess costs only a round of rustc, or a few bytes: the
//! finished cut is proved to compile to the same code, and if it does not, a wider search takes
//! over. That one keeps every `impl` of every kept type, which makes a bundle on a library full of
//! traits much larger.

use super::compiler::RustcFindings;
use super::items::{ItemKind, ROOT};
use super::scope::Scopes;
use super::search::ItemSearch;
use crate::languages::rust::messages::Diagnostic;
use crate::languages::rust::tokens::words_of_text;
use std::collections::BTreeSet;

// The scores matter only by their order. The surer a sign is, the higher is its score.

/// A path in the error leads through the item, so the item is all but sure to be the missing one.
const ON_A_PATH: usize = 100;
/// The error names a method or a constant. This outweighs an `impl` that fits a word or two.
const NAMED_MEMBER: usize = 10;
/// A word of the error's message counts this many times as much as a word of its notes, which often
/// list the `impl`s that do not fit.
const MESSAGE_WEIGHT: usize = 3;
/// A whole `impl` counts each word of its header twice, as it has no name to be found by.
const IMPL_WEIGHT: usize = 2;

/// What an error says about the items that it misses.
struct Clues<'a> {
    scopes: &'a Scopes<'a>,
    search: &'a ItemSearch<'a>,
    /// The words that the message and its label quote.
    quoted: BTreeSet<String>,
    /// The words that its notes and hints quote.
    quoted_aside: BTreeSet<String>,
    /// The words of the code that it underlines.
    underlined: Vec<String>,
    /// The item that has the error, unless it is in the solution.
    place: Option<usize>,
    /// The items that those words lead through, if they are read as paths.
    on_paths: BTreeSet<usize>,
}

/// Lists the cut items that fit an error best. `findings` are those of the cut that `search` made.
pub fn missed_by(
    error: &Diagnostic,
    findings: &RustcFindings,
    scopes: &Scopes,
    search: &ItemSearch,
) -> Vec<usize> {
    let labels = error.primary_spans().filter_map(|span| span.label.as_deref());
    let quoted: BTreeSet<_> = labels.chain([&error.message[..]]).flat_map(quoted_words).collect();
    let quoted_aside =
        error.children.iter().flat_map(|child| quoted_words(&child.message)).collect();
    let underlined: Vec<_> =
        error.primary_spans().flat_map(|span| words_of_text(findings.text_at(span))).collect();
    let place = error.primary_spans().find_map(|span| findings.item_at(span.outermost()));
    let module = scopes.items.module_of(place.unwrap_or(ROOT));
    let paths = quoted.iter().map(std::slice::from_ref).chain([&underlined[..]]);
    let on_paths = paths.flat_map(|path| scopes.route(module, path).passed).collect();
    let clues = Clues { scopes, search, quoted, quoted_aside, underlined, place, on_paths };

    let scores: Vec<_> = search.cut_items().map(|index| (index, clues.score(index))).collect();
    let best = scores.iter().map(|(_, score)| *score).max().unwrap_or(0);
    scores
        .into_iter()
        .filter(|(_, score)| *score == best && best > 0)
        .map(|(index, _)| index)
        .collect()
}

impl Clues<'_> {
    fn score(&self, index: usize) -> usize {
        if self.on_paths.contains(&index) {
            return ON_A_PATH;
        }
        let items = &self.scopes.items.all;
        let item = &items[index];
        let mut names = self.scopes.declared[index].iter().copied().chain([&item.name[..]]);
        let is_named = names.any(|name| self.quoted.contains(name));
        let is_member = items[item.parent].kind != ItemKind::Module;
        if is_member && is_named && self.search.could_apply(item.parent) {
            // An `impl` that lacks a method is itself the place of the error, which breaks a tie.
            let is_at_the_error = self.place == Some(item.parent);
            return NAMED_MEMBER
                + self.fit_of_header(item.parent, index)
                + usize::from(is_at_the_error);
        }
        let implements_trait = matches!(item.kind, ItemKind::Impl(Some(_)) | ItemKind::Call);
        if !is_member && implements_trait && self.search.could_apply(index) {
            return IMPL_WEIGHT * self.fit_of_header(index, index);
        }
        // The last resort is any item of the underlined name.
        usize::from(is_named && self.underlined.last() == Some(&item.name))
    }

    /// Weighs the quoted words in the header of an `impl`, and in the headers that a macro's `call`
    /// makes.
    fn fit_of_header(&self, header: usize, call: usize) -> usize {
        let words = self.scopes.items.all[header].words.iter().map(String::as_str);
        let weight = |word: &str| {
            MESSAGE_WEIGHT * usize::from(self.quoted.contains(word))
                + usize::from(self.quoted_aside.contains(word))
        };
        words.chain(self.scopes.implemented[call].iter().copied()).map(weight).sum()
    }
}

/// Lists the words between backticks. A single letter in a longer quote is a type parameter, and is
/// skipped.
fn quoted_words(message: &str) -> impl Iterator<Item = String> {
    let quotes = message.split('`').skip(1).step_by(2);
    quotes
        .flat_map(|quote| words_of_text(quote).filter(move |word| word.len() > 1 || word == quote))
}
