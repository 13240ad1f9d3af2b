//! Guesses which system tests of a harness are damaged.
//!
//! The harnesses were made from web pages, where each run of spaces had collapsed into one space.
//! A right solution may fail such a test. The guess never causes a failure: it only excuses one,
//! and the report counts the tests that were excused.

use super::Validity;
use crate::cases::value::{Case, Damage, Value};

/// A constraint with one of these words probably says where spaces may stand, as in "separated by single spaces".
const LAYOUT_WORDS: [&str; 9] = [
    "form",
    "separat",
    "delimit",
    "list",
    "single",
    "one space",
    "consecutive",
    "adjacent",
    "leading",
];

/// What a problem's examples and constraints say about runs of spaces.
pub struct Spaces<'a> {
    validity: &'a Validity,
    examples_have_runs: bool,
    /// Whether a run of spaces seems possible, as far as the constraints that were not read can tell.
    unread_allow_runs: bool,
}

impl<'a> Spaces<'a> {
    pub fn new(examples: &[Case], validity: &'a Validity) -> Self {
        let mentions = |text: &str, words: &[&str]| words.iter().any(|word| text.contains(word));
        // A constraint such as "only letters and spaces" makes the space a character like any other.
        let allows_space_anywhere =
            |text: &str| mentions(text, &["space", "' '"]) && !mentions(text, &LAYOUT_WORDS);
        let constraints = &validity.constraints;
        let are_ordinary =
            constraints.bullets.iter().any(|bullet| allows_space_anywhere(&bullet.text));
        let has_run = |test: &Case| strings(test).any(|text| text.contains("  "));
        Spaces {
            validity,
            examples_have_runs: examples.iter().any(has_run),
            unread_allow_runs: constraints
                .unread()
                .all(|(text, _)| are_ordinary && !mentions(text, &LAYOUT_WORDS)),
        }
    }

    /// Says how likely it is that a test has lost spaces.
    pub fn damage(&self, pair: &Case) -> Damage {
        let holds = |spaces: &str| strings(pair).any(|text| text.contains(spaces));
        // A test without spaces had none to lose, and one that still has a run has not collapsed.
        if !holds(" ") || holds("  ") {
            return Damage::None;
        }
        // A space at either end of a string separates nothing, so spaces are data in this test.
        let has_outer_space =
            strings(pair).any(|text| text.starts_with(' ') || text.ends_with(' '));
        let may_be_data = self.unread_allow_runs || has_outer_space;
        if self.examples_have_runs || (may_be_data && self.stays_valid_with_run(&pair.arguments)) {
            Damage::Likely
        } else {
            Damage::Unlikely
        }
    }

    /// Whether the case still satisfies the constraints after one of its spaces is doubled. In each
    /// argument the shortest string is tried, since it is the least likely to pass a limit on length.
    fn stays_valid_with_run(&self, arguments: &[Value]) -> bool {
        (0..arguments.len()).any(|argument| {
            let items = arguments[argument].scalars().iter().enumerate();
            let spaced =
                items.filter(|(_, item)| matches!(item, Value::String(text) if text.contains(' ')));
            let Some((item, text)) = spaced.min_by_key(|(_, item)| item.length()) else {
                return false;
            };
            let mut stretched = arguments.to_vec();
            stretched[argument].scalars_mut()[item] = text.text().replacen(' ', "  ", 1).into();
            self.validity.meets_constraints(&stretched)
        })
    }
}

/// Whether `received` equals `expected` once each of its runs of spaces has collapsed.
pub fn collapses_to(received: &Value, expected: &Value) -> bool {
    let mut collapsed = received.clone();
    for scalar in collapsed.scalars_mut() {
        if let Value::String(text) = scalar {
            let mut letters: Vec<_> = text.chars().collect();
            letters.dedup_by(|one, other| *one == ' ' && *other == ' ');
            *text = letters.into_iter().collect();
        }
    }
    collapsed == *expected
}

/// Returns every string of a case's arguments and answer.
fn strings(pair: &Case) -> impl Iterator<Item = &str> {
    let scalars = pair.arguments.iter().chain(&pair.answer).flat_map(Value::scalars);
    scalars.filter(|scalar| matches!(scalar, Value::String(_))).map(Value::text)
}
