//! Finds every way in which a grammar can read some tokens.

use super::meaning::Noun;
use super::tokens::Token;
use crate::constraints::model::{MAX_VARIABLES, Variable};
use rustc_hash::FxHashMap;
use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// Past this many readings of its phrases, a bullet is too tangled to trust.
const MAX_READINGS: usize = 5000;

/// Meanings of the tokens from one place on, each with where it ends.
pub type Readings<T> = Rc<Vec<(T, usize)>>;

type PhraseAt = (&'static str, usize);

pub struct Parser<'a> {
    pub tokens: &'a [Token],
    /// The arguments, and the sizes that the bullets name.
    pub names: &'a [(String, Noun)],
    known: RefCell<FxHashMap<PhraseAt, Rc<dyn Any>>>,
    readings: Cell<usize>,
}

/// Defines a function for each kind of phrase, from its forms.
///
/// A form is a row of `"words"` and `(name: phrase)`s, and then its meaning, or `None` if it has
/// none. Among the words, `a|b` is either, `a_b` is two words, and `a?` may be left out. A form
/// may start with its own kind of phrase, but not with another that starts with it.
macro_rules! grammar {
    ($($(#[$doc:meta])* $phrase:ident -> $meaning:ty { $([$($part:tt)+] => $value:expr,)+ })+) => {$(
        $(#[$doc])*
        pub fn $phrase(parser: &Parser, at: usize) -> Readings<$meaning> {
            parser.remembered(stringify!($phrase), at, |found| {
                $(grammar!(@form parser, at, found, $meaning, $value, [] $($part)+);)+
            })
        }
    )+};
    (@form $parser:ident, $at:ident, $found:ident, $meaning:ty, $value:expr, [$($name:ident)*]) => {{
        $(let $name = $name.clone();)*
        let meaning = move || -> Option<$meaning> { $value };
        $found.extend(meaning().map(|meaning| (meaning, $at)));
    }};
    (@form $parser:ident, $at:ident, $found:ident, $meaning:ty, $value:expr, [$($names:ident)*]
        $words:literal $($rest:tt)*) => {
        for at in $parser.words($words, $at) {
            grammar!(@form $parser, at, $found, $meaning, $value, [$($names)*] $($rest)*);
        }
    };
    (@form $parser:ident, $at:ident, $found:ident, $meaning:ty, $value:expr, [$($names:ident)*]
        ($name:ident: $phrase:ident) $($rest:tt)*) => {
        for &(ref $name, at) in $phrase($parser, $at).iter() {
            grammar!(@form $parser, at, $found, $meaning, $value, [$($names)* $name] $($rest)*);
        }
    };
}

pub(super) use grammar;

impl<'a> Parser<'a> {
    pub fn new(tokens: &'a [Token], names: &'a [(String, Noun)]) -> Self {
        Parser { tokens, names, known: RefCell::default(), readings: Cell::new(0) }
    }

    pub fn is_tangled(&self) -> bool {
        self.readings.get() > MAX_READINGS
    }

    /// Reads a phrase once for each place. A form that starts with its own kind of phrase sees
    /// the readings so far, and is tried again while they grow.
    pub fn remembered<T: 'static>(
        &self,
        phrase: &'static str,
        at: usize,
        read: impl Fn(&mut Vec<(T, usize)>),
    ) -> Readings<T> {
        let known = self.known.borrow().get(&(phrase, at)).cloned();
        if let Some(Ok(readings)) = known.map(Rc::downcast) {
            return readings;
        }
        let mut readings: Readings<T> = Rc::default();
        loop {
            self.known.borrow_mut().insert((phrase, at), readings.clone());
            let mut found = Vec::new();
            if !self.is_tangled() {
                read(&mut found);
            }
            if found.len() <= readings.len() {
                return readings;
            }
            self.readings.set(self.readings.get() + found.len());
            readings = Rc::new(found);
        }
    }

    /// Where a pattern of words can end.
    pub fn words(&self, pattern: &str, at: usize) -> Vec<usize> {
        let mut ends = vec![at];
        for part in pattern.split(' ') {
            let choices = part.strip_suffix('?').unwrap_or(part);
            let mut next = if choices == part { Vec::new() } else { ends.clone() };
            for &start in &ends {
                next.extend(choices.split('|').filter_map(|choice| {
                    choice
                        .split('_')
                        .try_fold(start, |at, word| (self.word(at)? == word).then_some(at + 1))
                }));
            }
            next.sort_unstable();
            next.dedup();
            ends = next;
            if ends.is_empty() {
                break;
            }
        }
        ends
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
        let exact = self.names.iter().find(|(name, _)| name == written);
        let mut alike = self.names.iter().filter(|(name, noun)| {
            let is_plural = written.strip_suffix('s') == Some(name) && noun.array().is_some();
            is_plural || name.eq_ignore_ascii_case(written)
        });
        let loose = alike.next().filter(|_| written.len() > 2 && alike.next().is_none());
        exact.or(loose).map(|(_, noun)| noun)
    }

    /// The variable of `i`, `j` or `k`, unless that names something.
    pub fn variable(&self, at: usize) -> Option<Variable> {
        let index = ["i", "j", "k"].iter().position(|&name| self.written(at) == Some(name))?;
        self.named(at).is_none().then_some(MAX_VARIABLES - 3 + index)
    }
}

/// The readings of a phrase that is one token long.
pub fn token<T>(at: usize, meaning: Option<T>) -> Readings<T> {
    Rc::new(meaning.map(|meaning| (meaning, at + 1)).into_iter().collect())
}
