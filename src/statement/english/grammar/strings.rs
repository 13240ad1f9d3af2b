//! What a string holds: its alphabet, its ends, and the numerals that it spells.

use super::*;

grammar! {
    /// Which characters a string holds, and how many of each.
    alphabet_predicate -> Predicate {
        "s will contain only digits." means "s[i] in {'0'..'9'}"
        ["only_contain|contain_only|only_consist_of|consist_only_of|consist_of_only|consist_entirely_of|\
            consist_solely_of|be_consist_of_only|be_consist_only_of following? character?"
            (set: alphabet)]
            => each(move |a| {
                // A field was taken for one character only because the examples have no more.
                let is_a_guess = a.is_named_field() && a.is(Scalar::Char);
                a.characters().unwrap_or(a.clone()).is_in(&set).filter(|_| !is_a_guess)
            }),

        "s will contain lowercase letters only." means "s[i] in {'a'..'z'}"
        [(_v: holds) "character?" (set: alphabet) "only?"]
            => each(move |a| a.characters()?.is_in(&set).filter(|_| set.count() > 1)),

        "s will contain lowercase letters only (a-z)." means "s[i] in {'a'..'z'}"
        [(_v: holds) (class: alphabet) "only (" (set: alphabet) ")"]
            => each(move |a| a.characters()?.is_in(&set).filter(|_| set == class)),

        "s will be a string of digits." means "s[i] in {'0'..'9'}"
        ["be a string of|consist_of" (set: alphabet)]
            => each(move |a| a.string()?.items()?.is_in(&set)),

        "s will contain between 1 and 5 digits." means "1 <= len(s) <= 5; s[i] in {'0'..'9'}"
        [(is_all: holds) (n: amount) (set: alphabet)]
            => each(move |a| {
                all([n(&a.length()?), a.items()?.is_in(&set)])
                    .filter(|_| is_all_it_holds(a, &n, &set, is_all))
            }),

        "g will contain exactly one 'S'." means "count(g, 'S') = 1"
        [(is_all: holds) (n: amount) (set: counted)]
            => each(move |a| n(&count(a, &set)?).filter(|_| !is_all_it_holds(a, &n, &set, is_all))),

        "g will contain at most 2 occurrences of 'S'." means "count(g, 'S') <= 2"
        [(_v: holds) (n: amount) "occurrence of" (set: counted)]
            => each(move |a| n(&count(a, &set)?)),

        "s will contain at least one character that is not '0'."
        means "count(s, {..'/', '1'..}) >= 1"
        [(_v: holds) (n: amount) "character that be not|distinct_from|other_than" (set: counted)]
            => each(move |a| n(&count(a, &set.complement())?)),

        "a will contain -1 exactly once." means "count(a, -1) = 1"
        ["contain" (b: term) (n: frequency)]
            => each(move |a| n(&a.array()?.count(&is_equal_to(b.clone())?)?)),

        "g will contain exactly one 'S' and exactly two 'T'."
        means "count(g, 'S') = 1; count(g, 'T') = 2"
        [(_v: holds) (n: amount) (set: alphabet) "and?" (rest: counts)]
            => each(move |a| all([n(&count(a, &set)?), rest(a)]).filter(|_| set.count() == 1)),

        "g will contain 'S' exactly once." means "count(g, 'S') = 1"
        ["contain" (set: alphabet) (n: frequency)]
            => each(move |a| n(&count(a, &set)?).filter(|_| set.count() == 1)),

        "s will start with a letter." means "s[0] in {'A'..'Z', 'a'..'z'}"
        ["start with" (set: alphabet)]
            => each(move |a| a.string()?.item(&Noun::number(0))?.is_in(&set)),

        "s will end with a digit." means "s[len(s)-1] in {'0'..'9'}"
        ["end with" (set: alphabet)] => each(move |a| a.string()?.last()?.is_in(&set)),

        "a will contain only values between 1 and 9." means "1 <= a[i] <= 9"
        ["only_contain|contain_only|contain value|integer|number|element" (p: properties)]
            => each(move |a| p(&a.array()?.items()?)),

        "s will contain a '#'." means "count(s, '#') >= 1"
        ["contain" (sets: one_of_each)]
            => each(move |a| all(sets.iter().map(|set| count(a, set)?.is_positive()))),

        "s will be a non-empty string of digits." means "len(s) >= 1; s[i] in {'0'..'9'}"
        ["be a nonempty string of|consist_of|contain_only" (set: alphabet)]
            => each(move |a| all([a.string()?.length()?.is_positive(), a.items()?.is_in(&set)])),

        "s will be a string of between 1 and 9 digits." means "1 <= len(s) <= 9; s[i] in {'0'..'9'}"
        ["be a? string of|contain|consist_of" (n: range) (set: alphabet)]
            => each(move |a| all([n(&a.string()?.length()?), a.items()?.is_in(&set)])),

        "s will be a non-empty string of at most 9 digits."
        means "1 <= len(s) <= 9; s[i] in {'0'..'9'}"
        ["be a nonempty string of" (n: amount) (set: alphabet)]
            => each(move |a| {
                let length = a.string()?.length()?;
                all([length.is_positive(), n(&length), a.items()?.is_in(&set)])
            }),

        "g will contain exactly two each of 'S' and 'T'."
        means "count(g, 'S') = 2; count(g, 'T') = 2"
        ["contain" (n: amount) "each_of|of_each_of character?" (bytes: each_counted)]
            => each(move |a| each_occurs(a, &bytes, &n)),

        "a will contain at least one negative element." means "count(a, {..-1}) >= 1"
        ["contain" (r: relation) (n: literal) (p: counted_numbers)]
            => each(move |a| a.array()?.count(&p)?.compare(r, &n)),

        "a will contain exactly one 0." means "count(a, 0) = 1"
        ["contain exactly" (n: literal) "~" (p: counted_numbers)]
            => each(move |a| a.array()?.count(&p)?.compare(Equal, &n).filter(|_| n == Noun::number(1))),

        "s will contain the same number of 'A's and 'B's." means "count(s, 'A') = count(s, 'B')"
        ["contain same|a_equal number of" (one: characters) "and|as" (other: characters)]
            => each(move |a| count(a, &one)?.compare(Equal, &count(a, &other)?)),

        "s will start and end with a letter."
        means "len(s) >= 1; s[0] in {'A'..'Z', 'a'..'z'}; s[len(s)-1] in {'A'..'Z', 'a'..'z'}"
        ["start and end with" (set: alphabet)] => each(move |a| {
            let has_ends = a.string()?.length()?.is_positive();
            all([has_ends, a.item(&Noun::number(0))?.is_in(&set), a.last()?.is_in(&set)])
        }),

        "s will contain only the first n lowercase letters."
        means "s[i] in {'a'..'z'}; s[i] < 'a'+n"
        ["only_contain|contain_only|consist_only_of|consist_of" (p: first_letters)]
            => each(move |a| p(&a.characters()?)),

        "s will be a single letter 'Y' or 'N'." means "len(s) = 1; s[i] in {'N', 'Y'}"
        ["be_a_single|consist_of_a_single|contain_a_single_letter letter|character?" (set: counted)]
            => each(move |a| {
                all([a.string()?.length()?.compare(Equal, &Noun::number(1)), a.items()?.is_in(&set)])
                    .filter(|_| set.count() > 1)
            }),
    }

    /// "Will contain a digit" may be a demand, and not the whole alphabet. Where both senses fit,
    /// the examples decide.
    one_of_each -> Vec<Set> {
        "s will contain a '?'." means "count(s, '?') >= 1"
        ["a" (set: counted)] => Some(vec![set]),

        "s will contain '?'." means "count(s, '?') >= 1"
        [(c: character)] => Some(vec![Set::one(c)]),

        "s will contain 'A' and 'B'." means "unread"
        [(c: character) "and?" (rest: one_of_each)] => Some([vec![Set::one(c)], rest].concat()),

        "s will contain 'A' or 'B'." means "unread"
        [(c: character) "or" (set: counted)] => Some(vec![set.union(&Set::one(c))]),

        "s will contain a '?' and a '!'." means "unread"
        ["a" (set: counted) "and" (rest: one_of_each)] => Some([vec![set], rest].concat()),
    }

    first_letters -> Property {
        "Each character of s will be one of the first n lowercase letters."
        means "s[i] in {'a'..'z'}; s[i] < 'a'+n"
        ["first" (n: term) "lowercase english? letter of_english_alphabet|of_alphabet?"]
            => it(move |a| among_first(a, b'a', &n)),

        "Each character of s will be among the first n uppercase letters."
        means "s[i] in {'A'..'Z'}; s[i] < 'A'+n"
        ["first" (n: term) "uppercase english? letter of_english_alphabet|of_alphabet?"]
            => it(move |a| among_first(a, b'A', &n)),

        "Each character of s will be one of the first n uppercase letters ('A'-'Z')."
        means "s[i] in {'A'..'Z'}; s[i] < 'A'+n"
        [(p: first_letters) "(" (set: listed) ")"] => Some(p).filter(|_| set.count() == 26),

        "s will contain only the first n uppercase letters ('A', 'B', ...)."
        means "s[i] in {'A'..'Z'}; s[i] < 'A'+n"
        [(p: first_letters) "(" (_first: spelt) "; ; ; )"] => Some(p),
    }

    codes -> Set {
        "Each character of s will have an ASCII value between 33 and 126."
        means "s[i] in {'!'..'~'}"
        ["between" (low: code) "and" (high: code)] => Some(Set::range(low, high)),
    }

    words -> Vec<String> {
        r#"s will be "up"."# means r#"s = "up""#
        [(a: text)] => Some(vec![a]),

        r#"s will be "up", "down" or "left"."# means r#"s in {"up", "down", "left"}"#
        [(a: text) "or|and?" (rest: words)] => Some([vec![a], rest].concat()),
    }
}

/// "Between 1 and 50 letters" is all that a string holds. "Exactly one 'S'" and "at least one
/// digit" are among other things.
pub fn is_all_it_holds(noun: &Noun, amount: &Property, set: &Set, verb_says_so: bool) -> bool {
    let is_a_length = match amount(&Noun::index(0)) {
        Some(Formula::In(_, numbers)) => {
            numbers.hull().is_some_and(|n| n.low >= 0 && (2..1 << 32).contains(&n.high))
        }
        Some(Formula::Compare(_, relation, _)) => relation == Equal,
        _ => true,
    };
    (is_a_length || verb_says_so) && noun.string().is_some() && set.count() > 1
}

/// A character that is one of the first so many letters from `a` or `A`.
pub fn among_first(character: &Noun, first: u8, count: &Noun) -> Option<Formula> {
    let end = count.apply(Operator::Add, &Noun::number(first.into()))?;
    let is_early = Formula::compare(character.term.clone(), Less, end.term);
    Some(character.is_in(&Set::range(first, first + 25))?.and(is_early))
}

/// A string that spells a number from 0 or 1 up to a constant.
pub fn spells_between(string: &Noun, low: &Noun, high: &Noun) -> Option<Formula> {
    let (Term::Number(low @ (0 | 1)), Term::Number(high @ 1..)) = (&low.term, &high.term) else {
        return None;
    };
    let length = string.string()?.length()?;
    let highest = high.to_string();
    let digit = |at: usize, first: u8, last: u8| {
        string.item(&Noun::number(at as i128))?.is_in(&Set::range(first, last))
    };
    // From the last digit up: it is less here, or it is no more here and the rest is no more.
    let is_at_most =
        highest.bytes().enumerate().try_rfold(Formula::All(Vec::new()), |rest, (at, most)| {
            Some(digit(at, b'0', most - 1)?.or(digit(at, most, most)?.and(rest)))
        })?;
    let most = Noun::number(highest.len() as i128);
    let is_small = length.compare(Less, &most)?.or(is_at_most);
    all([length.compare(AtMost, &most), spells_from(string, *low), Some(is_small)])
}

/// A string that spells a number from `least`, which is 0 or 1, without a leading zero.
pub fn spells_from(string: &Noun, least: i128) -> Option<Formula> {
    let length = string.string()?.length()?;
    let one = Noun::number(1);
    let starts_well = string.item(&Noun::number(0))?.is_in(&Set::characters("19"))?;
    let starts_well =
        if least == 0 { starts_well.or(length.compare(Equal, &one)?) } else { starts_well };
    all([
        length.compare(AtLeast, &one),
        string.items()?.is_in(&Set::characters("09")),
        Some(starts_well),
    ])
}

pub fn is_digit_between(digit: &Noun, low: &Noun, high: &Noun) -> Option<Formula> {
    let is_digit = digit.is_in(&Set::characters("09"))?;
    let zero = Noun::number(if digit.is(Scalar::Char) { b'0'.into() } else { 0 });
    let is_in_range = Noun::integer(digit.term.clone())
        .between(&low.apply(Add, &zero)?, &high.apply(Add, &zero)?)?;
    Some(is_digit.and(is_in_range))
}
