//! Which tests of a harness may be damaged. It was made from pages whose runs of spaces had collapsed.
//!
//! This is a guess, and it accuses nobody: it only excuses a failure, and the report counts those.

use super::Validity;
use crate::cases::value::{Case, Damage, Value};

/// Words of a bullet that is likely to say where spaces may stand.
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

/// What a problem says of runs of spaces.
pub struct Spaces<'a> {
    validity: &'a Validity,
    examples_have_runs: bool,
    /// No bullet that was not read is likely to rule a run out.
    are_free: bool,
}

impl<'a> Spaces<'a> {
    pub fn new(examples: &[Case], validity: &'a Validity) -> Self {
        let mentions = |text: &str, words: &[&str]| words.iter().any(|word| text.contains(word));
        let is_a_letter =
            |text: &str| mentions(text, &["space", "' '"]) && !mentions(text, &LAYOUT_WORDS);
        let constraints = &validity.constraints;
        let are_letters = constraints.bullets.iter().any(|bullet| is_a_letter(&bullet.text));
        let has_run = |test: &Case| strings(test).any(|text| text.contains("  "));
        Spaces {
            validity,
            examples_have_runs: examples.iter().any(has_run),
            are_free: constraints
                .unread()
                .all(|(text, _)| are_letters && !mentions(text, &LAYOUT_WORDS)),
        }
    }

    pub fn damage(&self, pair: &Case) -> Damage {
        let holds = |spaces: &str| strings(pair).any(|text| text.contains(spaces));
        // A space at the end of a string parts nothing, so spaces are data there.
        let has_loose_space =
            strings(pair).any(|text| text.starts_with(' ') || text.ends_with(' '));
        if !holds(" ") || holds("  ") {
            Damage::None
        } else if self.examples_have_runs
            || (self.are_free || has_loose_space) && self.has_room(&pair.arguments)
        {
            Damage::Likely
        } else {
            Damage::Unlikely
        }
    }

    /// Whether the bullets allow one more space beside one that is there.
    fn has_room(&self, arguments: &[Value]) -> bool {
        (0..arguments.len()).any(|argument| {
            let items = arguments[argument].scalars().iter().enumerate();
            let spaced =
                items.filter(|(_, item)| matches!(item, Value::String(text) if text.contains(' ')));
            let Some((item, text)) = spaced.min_by_key(|(_, item)| item.length()) else {
                return false;
            };
            let mut stretched = arguments.to_vec();
            stretched[argument].scalars_mut()[item] = text.text().replacen(' ', "  ", 1).into();
            self.validity.keeps_bullets(&stretched)
        })
    }
}

/// Whether `expected` is what the archive would have made of `received`.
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

fn strings(pair: &Case) -> impl Iterator<Item = &str> {
    let scalars = pair.arguments.iter().chain(&pair.answer).flat_map(Value::scalars);
    scalars.filter(|scalar| matches!(scalar, Value::String(_))).map(Value::text)
}
