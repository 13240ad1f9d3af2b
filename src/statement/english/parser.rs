//! Finds every way in which a grammar can read some tokens.

use super::context::Context;
use super::meaning::Noun;
use super::tokens::{Lexed, Token};
use crate::constraints::{NAMED_VARIABLES, Variable};
use rustc_hash::FxHashMap;
use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// Past this many steps, a bullet is too tangled to trust. A step is one reading of one part of a
/// form, so this bounds both time and memory.
const MAX_STEPS: usize = 150_000;

/// Meanings of the tokens from one place on, each with where it ends.
pub type Parses<T> = Rc<Vec<(T, usize)>>;
type Phrase<T> = fn(&Parser, usize) -> Parses<T>;
/// It is `dyn` so that the memo's code is compiled once for each `T`, and not for each phrase.
type Forms<'a, T> = &'a dyn Fn(&mut Vec<(T, usize)>);
type PhraseAt = (&'static str, usize);

pub struct Parser<'a> {
    pub tokens: &'a [Token],
    /// The tokens that a comma stood before.
    commas: &'a [usize],
    pub context: &'a Rc<Context>,
    known: RefCell<FxHashMap<PhraseAt, Rc<dyn Any>>>,
    steps: Cell<usize>,
    /// How many tokens the longest attempt has taken.
    reached: Cell<usize>,
}

#[cfg(test)]
thread_local! {
    /// The sample of a form that a test has switched off.
    pub static SWITCHED_OFF: Cell<&'static str> = const { Cell::new("") };
}

/// Defines a function for each kind of phrase, from its forms. One form is:
///
/// ```text
/// "n will be at most twice m." means "n <= 2*m"                    a sample that needs it
/// ["twice" (a: power)] => Noun::number(2).apply(Multiply, &a),     its parts, and its meaning
/// ```
///
/// A part is `"words"`, or `(name: phrase)`. The meaning is `None` where the parts make no sense.
/// A form may start with its own kind of phrase, but not with another that starts with it.
///
/// | Among the words | Is |
/// |---|---|
/// | `a\|b` | Either word |
/// | `a_b` | Two words |
/// | `a?` | A word that may be left out |
/// | `,` and `~` | A place that had a comma, and one that had none |
macro_rules! grammar {
    ($($(#[$doc:meta])* $phrase:ident -> $meaning:ty {
        $($sample:literal means $notation:literal [$($part:tt)+] => $value:expr,)+
    })+) => {
        // One string, since each pointer in a table would slow every start of the program.
        pub(super) const SAMPLES: &str = concat!($($($sample, "\t", $notation, "\n",)+)+);

        $($(#[$doc])*
        pub fn $phrase(parser: &Parser, at: usize) -> Parses<$meaning> {
            parser.remembered(stringify!($phrase), at, &|found| {
                $(if parser.is_switched_on($sample) {
                    grammar!(@form parser, at, found, $meaning, $value, [] $($part)+);
                })+
            })
        })+
    };
    (@form $parser:ident, $at:ident, $found:ident, $meaning:ty, $value:expr, [$($name:ident)*]) => {{
        $(let $name = $name.clone();)*
        let meaning = move || -> Option<$meaning> { $value };
        $found.extend(meaning().map(|meaning| (meaning, $at)));
    }};
    (@form $parser:ident, $at:ident, $found:ident, $meaning:ty, $value:expr, [$($names:ident)*]
        $words:literal $($rest:tt)*) => {
        for at in $parser.take_words($words, $at) {
            grammar!(@form $parser, at, $found, $meaning, $value, [$($names)*] $($rest)*);
        }
    };
    (@form $parser:ident, $at:ident, $found:ident, $meaning:ty, $value:expr, [$($names:ident)*]
        ($name:ident: $phrase:ident) $($rest:tt)*) => {
        for &(ref $name, at) in $parser.steps(&$phrase($parser, $at)) {
            grammar!(@form $parser, at, $found, $meaning, $value, [$($names)* $name] $($rest)*);
        }
    };
}

pub(super) use grammar;

impl<'a> Parser<'a> {
    pub fn new(tokens: &'a Lexed, context: &'a Rc<Context>) -> Self {
        Parser {
            tokens: &tokens.all,
            commas: &tokens.commas,
            context,
            known: RefCell::default(),
            steps: Cell::new(0),
            reached: Cell::new(0),
        }
    }

    #[cfg(test)]
    pub fn is_switched_on(&self, sample: &str) -> bool {
        SWITCHED_OFF.get() != sample
    }

    #[cfg(not(test))]
    pub fn is_switched_on(&self, _sample: &str) -> bool {
        true
    }

    /// Those of the readings that there is room for.
    pub fn steps<'b, T>(&'b self, readings: &'b [T]) -> impl Iterator<Item = &'b T> {
        readings.iter().take_while(|_| self.step())
    }

    /// Says whether there is room for another.
    pub fn step(&self) -> bool {
        self.steps.set(self.steps.get() + 1);
        !self.is_tangled()
    }

    pub fn is_tangled(&self) -> bool {
        self.steps.get() > MAX_STEPS
    }

    /// A phrase that is any of several kinds.
    pub fn any_of<T: Clone + 'static>(
        &self,
        phrase: &'static str,
        kinds: &[Phrase<T>],
        at: usize,
    ) -> Parses<T> {
        self.remembered(phrase, at, &|found| {
            kinds.iter().for_each(|kind| found.extend_from_slice(&kind(self, at)))
        })
    }

    /// Reads a phrase once for each place. A form that starts with its own kind of phrase sees
    /// the readings so far, and is tried again while they grow.
    pub fn remembered<T: 'static>(
        &self,
        phrase: &'static str,
        at: usize,
        read: Forms<T>,
    ) -> Parses<T> {
        let known = self.known.borrow().get(&(phrase, at)).cloned();
        if let Some(Ok(readings)) = known.map(Rc::downcast) {
            return readings;
        }
        let mut readings: Parses<T> = Rc::default();
        loop {
            self.known.borrow_mut().insert((phrase, at), readings.clone());
            let mut found = Vec::new();
            if !self.is_tangled() {
                read(&mut found);
            }
            if found.len() <= readings.len() {
                return readings;
            }
            // Readings take far more memory than steps that come to nothing.
            self.steps.set(self.steps.get() + 10 * found.len());
            found.iter().for_each(|&(_, end)| self.reach(end));
            readings = Rc::new(found);
        }
    }

    fn reach(&self, at: usize) {
        self.reached.set(self.reached.get().max(at));
    }

    pub fn reached(&self) -> usize {
        self.reached.get()
    }

    /// Where a pattern of words can end.
    pub fn words(&self, pattern: &str, at: usize) -> Vec<usize> {
        self.ends_of(pattern, at, |_| ())
    }

    /// The same for a form, which has read as far as it gets into the pattern.
    pub fn take_words(&self, pattern: &str, at: usize) -> Vec<usize> {
        self.ends_of(pattern, at, |end| self.reach(end))
    }

    fn ends_of(&self, pattern: &str, at: usize, passed: impl Fn(usize)) -> Vec<usize> {
        let mut ends = vec![at];
        for part in pattern.split(' ') {
            let choices = part.strip_suffix('?').unwrap_or(part);
            let mut next = if choices == part { Vec::new() } else { ends.clone() };
            for &start in &ends {
                next.extend(choices.split('|').filter_map(|choice| {
                    choice.split('_').try_fold(start, |at, word| self.after(word, at))
                }));
            }
            next.sort_unstable();
            next.dedup();
            ends = next;
            let Some(&last) = ends.last() else { break };
            if last > at {
                passed(last);
            }
        }
        ends
    }

    fn after(&self, word: &str, at: usize) -> Option<usize> {
        match word {
            "," | "~" => (self.commas.contains(&at) == (word == ",")).then_some(at),
            _ => (self.word(at)? == word).then_some(at + 1),
        }
    }

    pub fn word(&self, at: usize) -> Option<&'a str> {
        let Token::Word(_, word) = self.tokens.get(at)? else { return None };
        Some(word)
    }

    pub fn written(&self, at: usize) -> Option<&'a str> {
        let Token::Word(written, _) = self.tokens.get(at)? else { return None };
        Some(written)
    }

    /// What a word names. Letter case, and an array's plural, are let off only where they cannot
    /// mean another thing.
    pub fn named(&self, at: usize) -> Option<&'a Noun> {
        let written = self.written(at)?;
        let exact = self.context.names.iter().find(|(name, _)| name == written);
        let mut alike = self.context.names.iter().filter(|(name, noun)| {
            let is_plural = written.strip_suffix('s') == Some(name) && noun.array().is_some();
            is_plural || name.eq_ignore_ascii_case(written)
        });
        let loose = alike.next().filter(|_| written.len() > 2 && alike.next().is_none());
        exact.or(loose).map(|(_, noun)| noun)
    }

    /// The variable of `i`, `j` or `k`, unless that names something.
    pub fn variable(&self, at: usize) -> Option<Variable> {
        let index = ["i", "j", "k"].iter().position(|&name| self.written(at) == Some(name))?;
        self.named(at).is_none().then_some(NAMED_VARIABLES[index])
    }
}

/// The readings of a phrase that is one token long.
pub fn token<T>(at: usize, meaning: Option<T>) -> Parses<T> {
    Rc::new(meaning.map(|meaning| (meaning, at + 1)).into_iter().collect())
}

/// The readings of a phrase that takes no tokens.
pub fn here<T>(at: usize, meaning: Option<T>) -> Parses<T> {
    Rc::new(meaning.map(|meaning| (meaning, at)).into_iter().collect())
}
