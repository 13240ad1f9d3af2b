//! The arguments, and their parts.

use super::*;

grammar! {
    /// What a sentence is about. "Each element" stands for them all.
    things -> Vec<Noun> {
        "Each element of a will be 1." means "a[i] = 1"
        [(a: subject)] => Some(a),

        "n, m and p will be positive." means "n >= 1; m >= 1; p > 0"
        [(a: name) (b: things)] => b.get(1).map(|_| [vec![a], b.clone()].concat()),

        "n, m will be positive." means "n >= 1; m >= 1"
        [(a: name) (b: name)] => Some(vec![a, b]),

        "a[0], a[1] and n will be positive." means "a[0] >= 1; a[1] >= 1; n >= 1"
        [(a: indexed) (b: things)] => b.get(1).map(|_| [vec![a], b.clone()].concat()),

        "Each element of a and of b will be positive." means "a[i] >= 1; b[i] >= 1"
        [(a: name) "and of|in" (b: name)] => Some(vec![a, b]),

        "n and each element of a will be positive." means "n >= 1; a[i] >= 1"
        [(a: subject) "and" (b: things)] => Some([a, b].concat()),
    }

    subject -> Vec<Noun> {
        "n and m will be odd." means "n%2 = 1; m%2 = 1"
        [(a: thing)] => Some(vec![a]),

        "Both n and m will be positive." means "n >= 1; m >= 1"
        ["both|each_of" (a: things)] => a.get(1).map(|_| a.clone()),

        "Each element of a will be positive." means "a[i] >= 1"
        ["each? of? element|value|number|integer|string of|in|from" (a: things)]
            => map(&a, |a| a.array()?.items()),

        "Each character of s will be a digit." means "s[i] in {'0'..'9'}"
        ["each? of? character of|in" (a: things)] => map(&a, Noun::characters),

        "The first and last characters of s will be '#'." means "s[0] = '#'; s[len(s)-1] = '#'"
        ["first and last character of|in" (a: thing)] => ends(a.string()?),

        "The first character of each element of g will be '#'." means "g[i][0] = '#'"
        [(f: part) (a: things)]
            => map(&a, &*f).filter(|parts| parts.len() > 1 || a[0] != a[0].first()),

        "The length of each element of g will be 3." means "len(g[i]) = 3"
        [(f: measure) (a: things)]
            => map(&a, f).filter(|sizes| sizes.len() == 1 || f(&a[0]) == a[0].length()),

        "FIELDS | Each B will be between 1 and 9." means "1 <= B[i] <= 9"
        [(a: format_subject)] => Some(a),

        "a will contain 3 elements, and each element will be positive."
        means "len(a) = 3; a[i] >= 1"
        ["each element" (a: implied_array)] => Some(vec![a.items()?]),

        "s will contain 3 characters, and each character will be a digit."
        means "len(s) = 3; s[i] in {'0'..'9'}"
        ["each character" (a: implied_text)] => Some(vec![a.characters()?]),

        "The first and last characters of each element of g will be '#'."
        means "g[i][0] = '#'; g[i][len(g[i])-1] = '#'"
        ["first and last character of|in each element of|in" (a: name)] => ends(&a.array()?.items()?),

        "The first and last elements of a will be 0." means "a[0] = 0; a[len(a)-1] = 0"
        ["first element? and last element of|in" (a: name)] => ends(a.array()?),

        "The first character and the last character of s will be '#'."
        means "s[0] = '#'; s[len(s)-1] = '#'"
        ["first character and last character of|in" (a: thing)] => ends(a.string()?),
    }

    /// An argument, or one part of it.
    thing -> Noun {
        "n will be 11." means "n = 11"
        [(a: name)] => Some(a),

        "a[0] will be 0." means "a[0] = 0"
        [(a: indexed)] => Some(a),

        "n will be the first element of a." means "n = a[0]"
        [(f: part) (a: thing)] => f(&a),

        "Each element of a will be less than the corresponding element of b." means "a[i] < b[i]"
        [(i: corresponding) "element of|in" (a: name)] => a.array()?.item(&i),

        "Each character of s will be less than the corresponding character of t."
        means "s[i] < t[i]"
        [(i: corresponding) "character of|in" (a: name)] => a.string()?.item(&i),

        "The i-th element of a (0-based) will be at most i." means "a[i] <= i"
        [(f: part) (a: name) "zerobased"] => f(&a),

        "The j-th character of the i-th element of g will be the i-th character of the j-th element."
        means "g[i][j] = g[j][i]"
        [(i: ordinal) "element" (a: implied_array)] => a.item(&i),

        "Character j of element i of g will be the same as character i of element j."
        means "g[i][j] = g[j][i]"
        ["element" (i: position) (a: implied_array)] => a.item(&i),

        "The first element of a will be 0, and the last element will be n."
        means "a[0] = 0; n = a[len(a)-1]"
        ["last element" (a: implied_array)] => a.last(),

        "s will contain 2 characters, where the first character is a digit."
        means "len(s) = 2; s[0] in {'0'..'9'}"
        [(i: ordinal_word) "character" (a: implied_string)] => a.item(&i),

        "s will contain 2 characters, and the last character will be a digit."
        means "len(s) = 2; s[len(s)-1] in {'0'..'9'}"
        ["last character" (a: implied_string)] => a.last(),
    }

    indexed -> Noun {
        "a[1] will be 0." means "a[1] = 0"
        [(a: name) "[" (i: term) "]"] => a.item(&i),

        "g[0][0] will be '.'." means "g[0][0] = '.'"
        [(a: indexed) "[" (i: term) "]"] => a.item(&i),

        "LIST | The i-th integer of the i-th element of g will be 0." means "ints(g[i])[i] = 0"
        [(i: ordinal) "integer of|in" (a: thing) (c: context)] => c.list_in(&a)?.item(&i),
    }

    /// "The first element of", and the like. A bare number is not taken: it may count from 1.
    part -> Part {
        "The first element of a will be 0." means "a[0] = 0"
        [(i: ordinal) "element zerobased? of|in"] => part_of(move |a| a.array()?.item(&i)),

        "The first character of s will be 'A'." means "s[0] = 'A'"
        [(i: ordinal) "character of|in"] => part_of(move |a| a.string()?.item(&i)),

        "Element 0 of a will be 0." means "a[0] = 0"
        ["each? element" (i: position) "of|in"] => part_of(move |a| a.array()?.item(&i)),

        "Character 0 of s will be 'A'." means "s[0] = 'A'"
        ["character" (i: position) "of|in"] => part_of(move |a| a.string()?.item(&i)),

        "The last element of a will be 0." means "a[len(a)-1] = 0"
        ["last element of|in"] => part_of(|a| a.array()?.last()),

        "The last character of s will be 'A'." means "s[len(s)-1] = 'A'"
        ["last character of|in"] => part_of(|a| a.string()?.last()),

        "Element i (0-based) of a will be at most i." means "a[i] <= i"
        ["element" (i: variable) "zerobased of|in"] => part_of(move |a| a.array()?.item(&i)),
    }

    ordinal -> Noun {
        "The i-th element of a will be less than the i-th element of b." means "a[i] < b[i]"
        [(i: variable) "th zerobased?"] => Some(i),

        "The i-th element of a will be less than the (i+1)-th element of a." means "a[i] < a[i+1]"
        ["(" (i: variable) "+" (n: literal) ") th"] => i.apply(Add, &n),

        "The i-th element of a will be greater than the (i-1)-th element of a."
        means "a[i-1] < a[i]"
        ["(" (i: variable) "-" (n: literal) ") th"] => i.apply(Subtract, &n),

        "The first element of b will be 0." means "b[0] = 0"
        [(i: ordinal_word)] => Some(i),

        "The 0-th element of a will be 0." means "a[0] = 0"
        [(i: literal) "th"] => Some(i).filter(|i| *i == Noun::number(0)),
    }

    position -> Noun {
        "Element i of a will be less than element i of b." means "a[i] < b[i]"
        [(i: variable)] => Some(i),

        "Element 0 of b will be 0." means "b[0] = 0"
        [(i: literal)] => Some(i).filter(|i| *i == Noun::number(0)),
    }
}

pub type Part = std::rc::Rc<dyn Fn(&Noun) -> Option<Noun>>;

pub fn part_of(part: impl Fn(&Noun) -> Option<Noun> + 'static) -> Option<Part> {
    Some(std::rc::Rc::new(part))
}

/// The index of "the corresponding element": the bullet's `i`, or else that of "each element".
pub fn corresponding(parser: &Parser, at: usize) -> Parses<Noun> {
    let named = (0..parser.tokens.len()).find_map(|at| parser.variable(at));
    let index = Noun::index(named.unwrap_or(0));
    token(at, Some(index).filter(|_| parser.word(at) == Some("corresponding")))
}

pub fn name(parser: &Parser, at: usize) -> Parses<Noun> {
    token(at, parser.named(at).cloned())
}

pub fn variable(parser: &Parser, at: usize) -> Parses<Noun> {
    token(at, parser.variable(at).map(Noun::index))
}

/// A variable as a number. "The i-th element" may count from 1, so the bullet has to tell.
pub fn index(parser: &Parser, at: usize) -> Parses<Noun> {
    let tells = |at| {
        matches!(parser.word(at), Some("[" | "zerobased"))
            || parser.word(at) == Some("element") && parser.variable(at + 1).is_some()
    };
    if (0..parser.tokens.len()).any(tells) { variable(parser, at) } else { token(at, None) }
}

fn ends(whole: &Noun) -> Option<Vec<Noun>> {
    Some(vec![whole.item(&Noun::number(0))?, whole.last()?])
}

fn ordinal_word(parser: &Parser, at: usize) -> Parses<Noun> {
    const WORDS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth";
    let index = WORDS.split(' ').position(|word| parser.word(at) == Some(word));
    token(at, index.map(|index| Noun::number(index as i128)))
}

/// Takes no tokens. What a bullet leaves unsaid is the one argument that fits among those that it
/// has named so far, or else among all of them.
fn implied_argument(parser: &Parser, at: usize, fits: fn(&Noun) -> bool) -> Parses<Noun> {
    let mut named: Vec<_> = (0..at).filter_map(|at| parser.named(at)).filter(|a| fits(a)).collect();
    named.dedup();
    let argument = match named[..] {
        [] => parser.context.only_argument(fits),
        [one] => Some(one.clone()),
        _ => None,
    };
    // Before "of", the bullet goes on to say which it means.
    here(at, argument.filter(|_| parser.word(at) != Some("of")))
}

pub fn implied_array(parser: &Parser, at: usize) -> Parses<Noun> {
    implied_argument(parser, at, |a| a.array().is_some())
}

/// A string, or an array of them.
pub fn implied_text(parser: &Parser, at: usize) -> Parses<Noun> {
    implied_argument(parser, at, |a| a.characters().is_some())
}

/// The same, where no "each element" so far leaves a doubt whether it is the whole or each of those.
pub fn implied_whole_text(parser: &Parser, at: usize) -> Parses<Noun> {
    let speaks_of_each = (0..at).any(|at| !parser.words("each element", at).is_empty());
    if speaks_of_each { here(at, None) } else { implied_text(parser, at) }
}

/// A string, or each element in a bullet that opens with "each element".
fn implied_string(parser: &Parser, at: usize) -> Parses<Noun> {
    let is_of_each = !parser.words("each element", 0).is_empty();
    let string = |(text, end): &(Noun, usize)| match text.array() {
        Some(array) => array.items().filter(|_| is_of_each).map(|items| (items, *end)),
        None => Some((text.clone(), *end)),
    };
    Rc::new(implied_text(parser, at).iter().filter_map(string).collect())
}
