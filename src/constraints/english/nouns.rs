//! The phrases that name things: numbers, arguments and their parts, and sets of characters.
//! Words are as `tokens` leaves them: singular, and without "the", "will" or commas.

use super::meaning::{Noun, map};
use super::parser::{Parser, Readings, grammar, token};
use super::tokens::Token;
use crate::constraints::model::Operator::{self, *};
use crate::constraints::model::Term;
use crate::constraints::set::Set;
use crate::text::is_among;
use crate::value::Scalar;

grammar! {
    /// One number or character.
    term -> Noun {
        [(a: product)] => Some(a),
        ["-" (a: product)] => a.negative(),
        [(a: term) "+|plus" (b: product)] => a.apply(Add, &b),
        [(a: term) "-|minus" (b: product)] => a.apply(Subtract, &b),
        // Brackets may restate a number.
        [(a: term) "(" (b: term) ")"] => restated(a, b),
        [(a: term) "=" (b: product)] => restated(a, b),
        [(a: term) "(" (b: literal) (scale: scale) ")"] => restated(a, b.apply(Multiply, &scale)?),
        [(a: term) "( exactly )"] => Some(a),
    }

    scale -> Noun {
        ["thousand"] => Some(Noun::number(1_000)),
        ["million"] => Some(Noun::number(1_000_000)),
        ["billion"] => Some(Noun::number(1_000_000_000)),
    }

    signed -> Noun {
        [(a: literal)] => Some(a),
        ["-" (a: literal)] => a.negative(),
    }

    product -> Noun {
        [(a: power)] => Some(a),
        [(a: product) "*|time" (b: power)] => a.apply(Multiply, &b),
        [(a: product) "/" (b: power)] => a.apply(Divide, &b),
        [(a: literal) (b: name)] => a.apply(Multiply, &b),
        ["twice" (a: power)] => Noun::number(2).apply(Multiply, &a),
    }

    power -> Noun {
        [(a: atom)] => Some(a),
        [(a: atom) "^" (b: atom)] => a.apply(Power, &b),
    }

    atom -> Noun {
        [(a: literal)] => Some(a),
        [(a: thing)] => Some(a),
        [(a: index)] => Some(a),
        ["(" (a: term) ")"] => Some(a),
        ["{" (a: term) "}"] => Some(a),
        ["floor (" (a: term) ")"] => Some(a),
        ["min|minimum (|{" (a: term) (b: term) ")|}"] => a.apply(Min, &b),
        ["max|maximum (|{" (a: term) (b: term) ")|}"] => a.apply(Max, &b),
        ["minimum|less|smallest of" (a: thing) "and" (b: thing)] => a.apply(Min, &b),
        ["maximum|greater|largest of" (a: thing) "and" (b: thing)] => a.apply(Max, &b),
        ["abs (" (a: term) ")"] => a.absolute(),
        ["pipe" (a: term) "pipe"] => a.length().or(a.absolute()),
        ["length|len (" (a: thing) ")"] => a.length(),
        ["sum (" (a: thing) ")"] => a.total(Add),
        ["gcd (" (a: term) (b: term) ")"] => a.apply(Gcd, &b),
        ["absolute difference between|of" (a: thing) "and" (b: thing)] => a.apply(Subtract, &b)?.absolute(),
        [(f: measure) (a: thing)] => f(&a),
        ["total number of character in" (a: things)] => map(&a, Noun::character_count)?.into_iter().map(Some).reduce(|sum, b| sum?.apply(Add, &b?))?,
        ["total? number of" (set: counted) "in" (a: thing)] => a.count(&super::meaning::it(move |c| c.is_in(&set))?),
        [(op: total) "of" (a: things)] => a.get(1).and(a[1..].iter().try_fold(a[0].clone(), |sum, b| sum.apply(op, b))),
    }

    /// What a string or an array is measured by.
    measure -> Measure {
        ["length of"] => Some(|a| a.length()),
        ["absolute value of"] => Some(|a| a.absolute()),
        ["number of element|integer|string in|of"] => Some(|a| a.array()?.length()),
        ["number of character in|of"] => Some(|a| a.character_count()),
        ["total length of each? element of|in"] => Some(|a| a.character_count()),
        ["total? sum of each? of? element_of|element_in|value_in|number_in|integer_in?"] => Some(|a| a.total(Add)),
        ["product of each? element|number of|in"] => Some(|a| a.total(Multiply)),
        ["largest|maximum|greatest element|value of|in"] => Some(|a| a.total(Max)),
        ["smallest|minimum element|value of|in"] => Some(|a| a.total(Min)),
    }

    total -> Operator {
        ["sum"] => Some(Add),
        ["product"] => Some(Multiply),
    }

    /// An argument, or one part of it.
    thing -> Noun {
        [(a: name)] => Some(a),
        [(a: indexed)] => Some(a),
        [(f: part) (a: thing)] => f(&a),
        [(i: corresponding) "element of|in" (a: name)] => a.array()?.item(&i),
        [(i: corresponding) "character of|in" (a: name)] => a.string()?.item(&i),
    }

    indexed -> Noun {
        [(a: name) "[" (i: term) "]"] => a.item(&i),
        [(a: indexed) "[" (i: term) "]"] => a.item(&i),
    }

    /// "The first element of", and the like. A bare number is not taken: it may count from 1.
    part -> Part {
        [(i: ordinal) "element of|in"] => part_of(move |a| a.array()?.item(&i)),
        [(i: ordinal) "character of|in"] => part_of(move |a| a.string()?.item(&i)),
        ["each? element" (i: position) "of|in"] => part_of(move |a| a.array()?.item(&i)),
        ["character" (i: position) "of|in"] => part_of(move |a| a.string()?.item(&i)),
        ["last element of|in"] => part_of(|a| a.array()?.last()),
        ["last character of|in"] => part_of(|a| a.string()?.last()),
    }

    ordinal -> Noun {
        [(i: variable) "th zerobased?"] => Some(i),
        ["(" (i: variable) "+" (n: literal) ") th"] => i.apply(Add, &n),
        ["(" (i: variable) "-" (n: literal) ") th"] => i.apply(Subtract, &n),
        ["first"] => Some(Noun::number(0)),
        ["second"] => Some(Noun::number(1)),
        ["third"] => Some(Noun::number(2)),
    }

    position -> Noun {
        [(i: variable)] => Some(i),
        [(i: literal)] => Some(i).filter(|i| *i == Noun::number(0)),
    }

    /// What a sentence is about. "Each element" stands for them all.
    things -> Vec<Noun> {
        [(a: subject)] => Some(a),
        [(a: name) (b: things)] => b.get(1).map(|_| [vec![a], b.clone()].concat()),
        [(a: name) (b: name)] => Some(vec![a, b]),
        [(a: indexed) (b: things)] => b.get(1).map(|_| [vec![a], b.clone()].concat()),
        [(a: name) "and of|in" (b: name)] => Some(vec![a, b]),
        [(a: subject) "and" (b: things)] => Some([a, b].concat()),
    }

    subject -> Vec<Noun> {
        [(a: thing)] => Some(vec![a]),
        ["both|each_of" (a: things)] => a.get(1).map(|_| a.clone()),
        ["each? of? element|value|number|integer|string of|in|from" (a: things)] => map(&a, |a| a.array()?.items()),
        ["each? of? character of|in" (a: things)] => map(&a, Noun::characters),
        ["first and last character of|in" (a: thing)] => Some(vec![a.string()?.item(&Noun::number(0))?, a.last()?]),
        [(f: part) (a: things)] => map(&a, &*f).filter(|parts| parts.len() > 1 || a[0] != a[0].first()),
        [(f: measure) (a: things)] => map(&a, f).filter(|sizes| sizes.len() == 1 || f(&a[0]) == a[0].length()),
    }

    /// Such as `(x[i], y[i])`.
    tuple -> Vec<Noun> {
        ["(" (a: thing) (b: thing) ")"] => Some(vec![a, b]),
        ["(" (a: thing) (b: thing) (c: thing) ")"] => Some(vec![a, b, c]),
    }

    alphabet -> Set {
        [(a: characters)] => Some(a),
        [(a: characters) "and|or|and_/_or?" (b: alphabet)] => beside(a, b),
        ["character contained_in|from|in|of? string?" (a: text)] => (a.len() > 1).then(|| spelling(&a)),
        ["character from|in set" (a: alphabet)] => Some(a),
        ["{|(|[" (a: alphabet) "}|)|]"] => Some(a),
    }

    /// Characters that are counted together. Of "one 'A' and 'B'", that is not clear.
    counted -> Set {
        [(a: characters)] => Some(a),
        [(a: characters) "or" (b: counted)] => beside(a, b),
    }

    characters -> Set {
        ["a? character?" (a: listed) "character|letter|s?"] => Some(a),
        ["a? lowercase" (a: listed) "character|letter|s?"] => within(a, &Set::characters("az")),
        ["a? uppercase" (a: listed) "character|letter|s?"] => within(a, &Set::characters("AZ")),
        ["a?" (a: class) "character?"] => Some(a),
        ["lowercase (" (a: spelt) ") letter|character?"] => within(a, &Set::characters("az")),
        ["uppercase (" (a: spelt) ") letter|character?"] => within(a, &Set::characters("AZ")),
        // Brackets may spell a class out, or say which of it are meant.
        ["a?" (a: class) "character? (" (b: spelt) ") character|letter?"] => within(b, &a),
        ["a?" (a: class) "character?" (b: listed)] => within(b, &a),
        ["a?" (a: listed) "character? (" (words: gloss) ") character?"] => words.then_some(a),
        ["a?" (words: mark) "(" (a: listed) ") character?"] => Some(a).filter(|a| words && a.count() == 1),
        ["following? punctuation mark|marks|character" (a: spelt)] => Some(a),
        ["a? hexadecimal digit (" (a: spelt) ")"] => Some(a),
        ["ascii character" (a: code) "-|to" (b: code)] => Some(Set::range(a, b)),
        ["character? with|contain ascii value|code|codes between" (a: code) "and" (b: code)] => Some(Set::range(a, b)),
    }

    spelt -> Set {
        [(a: listed)] => Some(a),
        [(a: listed) "and|or?" (b: spelt)] => Some(a.union(&b)),
    }

    listed -> Set {
        [(a: character)] => Some(Set::one(a)),
        ["from?" (a: character) "-|to|through|;_;|;_;_;" (b: character)] => (a <= b).then(|| Set::range(a, b)),
        ["between" (a: character) "and" (b: character)] => (a <= b).then(|| Set::range(a, b)),
    }

    class -> Set {
        ["lowercase english|latin|alphabetic? letter|character"] => Some(Set::characters("az")),
        ["uppercase english|latin|alphabetic? letter|character"] => Some(Set::characters("AZ")),
        ["lowercase_and_uppercase|uppercase_and_lowercase|lowercase_or_uppercase|uppercase_or_lowercase? english|latin? letter"] => Some(Set::characters("AZaz")),
        ["lowercase_and_uppercase|uppercase_and_lowercase character"] => Some(Set::characters("AZaz")),
        ["asterisk|asterisks"] => Some(Set::one(b'*')),
        ["decimal|numeric? digit"] => Some(Set::characters("09")),
        ["nonzero digit"] => Some(Set::characters("19")),
        ["space"] => Some(Set::one(b' ')),
    }
}

type Measure = fn(&Noun) -> Option<Noun>;
type Part = std::rc::Rc<dyn Fn(&Noun) -> Option<Noun>>;

fn part_of(part: impl Fn(&Noun) -> Option<Noun> + 'static) -> Option<Part> {
    Some(std::rc::Rc::new(part))
}

fn restated(a: Noun, b: Noun) -> Option<Noun> {
    (a == b && matches!(a.term, Term::Number(_))).then_some(a)
}

/// Sets in a list do not overlap. In "the digits '0' and '1'", the class is no item of its own.
fn beside(one: Set, other: Set) -> Option<Set> {
    (one.intersection(&other).count() == 0).then(|| one.union(&other))
}

/// The index of "the corresponding element": the bullet's `i`, or else that of "each element".
fn corresponding(parser: &Parser, at: usize) -> Readings<Noun> {
    let named = (0..parser.tokens.len()).find_map(|at| parser.variable(at));
    let index = Noun::integer(Term::Index(named.unwrap_or(0)));
    token(at, Some(index).filter(|_| parser.word(at) == Some("corresponding")))
}

/// The characters that a text holds.
pub fn spelling(text: &str) -> Set {
    text.bytes().map(Set::one).collect()
}

fn within(part: Set, whole: &Set) -> Option<Set> {
    (part.union(whole) == *whole).then_some(part)
}

pub fn name(parser: &Parser, at: usize) -> Readings<Noun> {
    token(at, parser.named(at).cloned())
}

pub fn variable(parser: &Parser, at: usize) -> Readings<Noun> {
    token(at, parser.variable(at).map(|variable| Noun::integer(Term::Index(variable))))
}

/// A variable as a number. "The i-th element" may count from 1, so the bullet has to tell.
fn index(parser: &Parser, at: usize) -> Readings<Noun> {
    let tells = |at| matches!(parser.word(at), Some("[" | "zerobased"));
    if (0..parser.tokens.len()).any(tells) { variable(parser, at) } else { token(at, None) }
}

pub fn literal(parser: &Parser, at: usize) -> Readings<Noun> {
    const WORDS: &str = "zero one two three four five six seven eight nine ten";
    let noun = match parser.tokens.get(at) {
        Some(&Token::Integer(number)) => Some(Noun::number(number)),
        Some(&Token::Real(number)) => Some(Noun::constant(number, Scalar::Double)),
        Some(Token::Word(_, word)) => {
            (0..).zip(WORDS.split(' ')).find(|(_, name)| name == word).map(|(n, _)| Noun::number(n))
        }
        _ => None,
    };
    token(at, noun)
}

pub fn code(parser: &Parser, at: usize) -> Readings<i128> {
    token(
        at,
        parser.tokens.get(at).and_then(|token| match *token {
            Token::Integer(code @ 0..128) => Some(code),
            _ => None,
        }),
    )
}

fn character(parser: &Parser, at: usize) -> Readings<u8> {
    token(
        at,
        parser.tokens.get(at).and_then(|token| match token {
            Token::Char(byte) => Some(*byte),
            Token::Text(text) if text.len() == 1 => text.bytes().next(),
            _ => None,
        }),
    )
}

pub fn text(parser: &Parser, at: usize) -> Readings<String> {
    token(
        at,
        parser.tokens.get(at).and_then(|token| match token {
            Token::Text(text) => Some(text.clone()),
            _ => None,
        }),
    )
}

/// The name of a mark, before the mark itself: "question mark", in `question mark ('?')`.
fn mark(parser: &Parser, at: usize) -> Readings<bool> {
    const NAMES: &str = "period dot comma hyphen dash minus plus asterisk star underscore slash \
        backslash colon semicolon apostrophe question exclamation mark point sign zero one number dashes slashes \
        hash pound sharp equal parenthesis parentheses bracket brace left right opening closing \
        open close character forward dollar percent ampersand caret pipe vertical bar blank";
    run_of_words(parser, at, |word| {
        NAMES.split(' ').any(|name| word == name || word.strip_suffix('s') == Some(name))
    })
}

/// What a character stands for, after it: "empty cell", in `'.' (empty cell)`.
fn gloss(parser: &Parser, at: usize) -> Readings<bool> {
    const DEMANDS: &str = "at only not no exactly each be contain if once twice except distinct";
    run_of_words(parser, at, |word| {
        word.starts_with(char::is_alphabetic) && !is_among(DEMANDS, word)
    })
}

fn run_of_words(parser: &Parser, at: usize, fits: impl Fn(&str) -> bool) -> Readings<bool> {
    let run = (at..at + 4).take_while(|&at| parser.word(at).is_some_and(&fits));
    Readings::new(run.map(|last| (true, last + 1)).collect())
}
