//! Help with rewording a bullet that was not read. All of it is guesswork, and none of it decides anything.

use super::grammar::samples;
use super::tokens::{self, Token};
use crate::constraints::{Schema, Stop, Unread};
use crate::support::text::{clip, is_among};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

/// What a sample means if it is there to show a doubt.
pub const UNREAD: &str = "unread";
const SAMPLE_NAMES: &str = "n m p a b c x y s t g h A B N HH MM";

/// Where reading stopped, and the nearest sample that is read.
pub fn hint(schema: &Schema, bullet: &str, unread: &Unread) -> String {
    let names: Vec<_> =
        schema.operands[..schema.arguments()].iter().map(|operand| &operand.name[..]).collect();
    let stop = match unread {
        Unread::Doubted(_) => String::new(),
        Unread::Stopped(Stop::Unknown) => {
            "it is too long, or has an open quote or an odd number; ".into()
        }
        Unread::Stopped(Stop::AtWord(word)) => format!("stopped at \"{}\"; ", clip(word, 40)),
        Unread::Stopped(Stop::AtName(word)) => format!(
            "stopped at \"{}\", which is not defined (the names are {}); ",
            clip(word, 40),
            clip(&names.join(", "), 200)
        ),
        Unread::Stopped(Stop::AtTheEnd) => {
            "its words are known, but do not fit the arguments, or rest on an unread constraint; "
                .into()
        }
        Unread::Stopped(Stop::AtTheGraph) => {
            return "cannot tell which arguments make the graph; bound the vertices, and name them as in \
                    \"The graph defined by a and b will be connected.\""
                .into();
        }
    };
    format!("{stop}this is read: \"{}\"", nearest_sample(&words(bullet, &names.join(" "))))
}

/// Such as `K`, `x1` or `maxWeight`.
pub fn looks_like_a_name(word: &str) -> bool {
    let mut letters = word.chars();
    let starts_well = letters.next().is_some_and(char::is_alphabetic);
    let is_one_letter = word.len() == 1 && !is_among("a A i j k", word);
    starts_well && (is_one_letter || letters.any(|c| !c.is_lowercase()))
}

/// The grammar's words in a bullet, with one word for all names and one for each kind of literal.
fn words(bullet: &str, names: &str) -> BTreeSet<String> {
    let lexed =
        tokens::tokens(&clip(bullet, 2000), |word| is_among(names, word)).unwrap_or_default();
    let word = |token: Token| match token {
        Token::Word(written, _) if is_among(names, &written) => "NAME".into(),
        Token::Word(_, word) => word,
        Token::Integer(_) | Token::Real(_) => "NUMBER".into(),
        Token::Char(_) => "CHARACTER".into(),
        Token::Text(_) => "TEXT".into(),
    };
    lexed.all.into_iter().map(word).collect()
}

struct Samples {
    all: Vec<(&'static str, BTreeSet<String>)>,
    /// A word counts for more, the fewer samples have it.
    weights: BTreeMap<String, f64>,
}

impl Samples {
    fn new() -> Self {
        let read = samples().filter(|(_, meaning)| *meaning != UNREAD);
        let bullets = read.filter_map(|(sample, _)| sample.rsplit(" | ").next());
        let all: Vec<_> = bullets.map(|bullet| (bullet, words(bullet, SAMPLE_NAMES))).collect();
        let mut weights = BTreeMap::new();
        for word in all.iter().flat_map(|(_, words)| words) {
            *weights.entry(word.clone()).or_default() += 1.0;
        }
        weights
            .values_mut()
            .for_each(|count: &mut f64| *count = logarithm(all.len() as f64 / *count));
        Samples { all, weights }
    }

    fn weight<'a>(&self, words: impl Iterator<Item = &'a String>) -> f64 {
        words.filter_map(|word| self.weights.get(word)).sum()
    }
}

/// In eighths of a bit. With `ln`, every start of tcrun would load the system's maths library.
fn logarithm(ratio: f64) -> f64 {
    (ratio.powi(8) as u128).checked_ilog2().unwrap_or(0).into()
}

fn nearest_sample(words: &BTreeSet<String>) -> &'static str {
    static SAMPLES: OnceLock<Samples> = OnceLock::new();
    let samples = SAMPLES.get_or_init(Samples::new);
    let likeness = |own: &BTreeSet<String>| {
        samples.weight(own.intersection(words)) / samples.weight(own.union(words))
    };
    let scored = samples.all.iter().rev().map(|(sample, words)| (likeness(words), *sample));
    scored.max_by(|one, other| one.0.total_cmp(&other.0)).map_or("", |(_, sample)| sample)
}
