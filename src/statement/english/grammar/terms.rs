//! Arithmetic, and what arrays and strings are measured by.

use super::*;

grammar! {
    /// One number or character.
    term -> Noun {
        "n will be 7." means "n = 7"
        [(a: product)] => Some(a),

        "n will be -7." means "n = -7"
        ["-" (a: product)] => a.negative(),

        "n will be m+1." means "n = m+1"
        [(a: term) "+|plus" (b: product)] => a.apply(Add, &b),

        "n will be m-1." means "n = m-1"
        [(a: term) "~ -|minus" (b: product)] => a.apply(Subtract, &b),

        "n will be at most 1000 (10^3)." means "n <= 1000"
        [(a: term) "(" (b: term) ")"] => restated(a, b),

        "n will be at most 1000 = 10^3." means "n <= 1000"
        [(a: term) "=" (b: product)] => restated(a, b),

        "n will be at most 109 (exactly)." means "n <= 109"
        [(a: term) "( exactly )"] => Some(a),
    }

    scale -> Noun {
        "n will be at most 3000 (3 thousand)." means "n <= 3000"
        ["thousand"] => Some(Noun::number(1_000)),

        "n will be at most 3000000 (3 million)." means "n <= 3000000"
        ["million"] => Some(Noun::number(1_000_000)),

        "n will be at most 3000000000 (3 billion)." means "n <= 3000000000"
        ["billion"] => Some(Noun::number(1_000_000_000)),
    }

    signed -> Noun {
        "n will be 1, 2 or 5." means "n in {1..2, 5}"
        [(a: literal)] => Some(a),

        "n will be one of {-1, 0, 1}." means "-1 <= n <= 1"
        ["-" (a: literal)] => a.negative(),
    }

    product -> Noun {
        "n will be 8." means "n = 8"
        [(a: power)] => Some(a),

        "n will be 2*m." means "n = 2*m"
        [(a: product) "*|time|multiplied_by" (b: power)] => a.apply(Multiply, &b),

        "n will be at most m/2." means "n <= floor(m/2)"
        [(a: product) "/|divided_by" (b: power)] => a.divided(&b),

        "n will be at most 2m." means "n <= 2*m"
        [(a: literal) "~" (b: name)] => a.apply(Multiply, &b),

        "n will be at most twice m." means "n <= 2*m"
        ["twice" (a: power)] => Noun::number(2).apply(Multiply, &a),

        "n will be at most 2 thousand." means "n <= 2000"
        [(a: literal) (b: scale)] => a.apply(Multiply, &b),

        "n will be at most 1000 (a thousand)." means "n <= 1000"
        ["a" (a: scale)] => Some(a),

        "n will be at most m(m-1)." means "n <= m*(m-1)"
        [(a: name) "~ (" (b: term) ")"] => a.apply(Multiply, &b).filter(|_| b.term.parts().contains(&&a.term) && a != b),

        "n will be at most half of m." means "n <= floor(m/2)"
        ["half of?" (a: power) (_end: term_end)] => a.divided(&Noun::number(2)),
    }

    power -> Noun {
        "n will be 9." means "n = 9"
        [(a: atom)] => Some(a),

        "n will be at most 10^9." means "n <= 1000000000"
        [(a: atom) "^" (b: atom)] => a.apply(Power, &b),

        "n will be at most m squared." means "n <= m*m"
        [(a: name) "squared"] => a.apply(Multiply, &a),

        "n will be at most the square of m." means "n <= m*m"
        ["square of" (a: name) (_end: term_end)] => a.apply(Multiply, &a),
    }

    atom -> Noun {
        "n will be 10." means "n = 10"
        [(a: literal)] => Some(a),

        "n will be m." means "n = m"
        [(a: thing)] => Some(a),

        "For each i, a[i] will be at most i." means "a[i] <= i"
        [(a: index)] => Some(a),

        "n will be 2*(m+1)." means "n = 2*(m+1)"
        ["(" (a: term) ")"] => Some(a),

        "n will be at most 10^{18}." means "n <= 1000000000000000000"
        ["{" (a: term) "}"] => Some(a),

        "n will be at least floor(m/2)." means "floor(m/2) <= n"
        ["floor (" (a: term) ")"] => Some(a.floored()),

        "n will be at most min(m, 9)." means "n <= min(m, 9)"
        ["min|minimum (|{" (a: term) (b: term) ")|}"] => a.apply(Min, &b),

        "n will be at most max(m, 9)." means "n <= max(m, 9)"
        ["max|maximum (|{" (a: term) (b: term) ")|}"] => a.apply(Max, &b),

        "a[0] will be at most the minimum of n and m." means "a[0] <= min(n, m)"
        ["minimum|less|smallest of" (a: thing) "and" (b: thing)] => a.apply(Min, &b),

        "a[0] will be at most the maximum of n and m." means "a[0] <= max(n, m)"
        ["maximum|greater|largest of" (a: thing) "and" (b: thing)] => a.apply(Max, &b),

        "abs(n) <= 9." means "abs(n) <= 9"
        ["abs (" (a: term) ")"] => a.absolute(),

        "|s| <= 9." means "len(s) <= 9"
        ["pipe" (a: term) "pipe"] => a.length().or(a.absolute()),

        "len(s) <= 9." means "len(s) <= 9"
        ["length|len (" (a: thing) ")"] => a.length(),

        "sum(a) <= 9." means "sum(a) <= 9"
        ["sum (" (a: thing) ")"] => a.total(Add),

        "gcd(n, m) = 1." means "gcd(n, m) = 1"
        ["gcd (" (a: term) (b: term) ")"] => a.apply(Gcd, &b),

        "The absolute difference between n and m will be at most 9." means "abs(n-m) <= 9"
        ["absolute difference between|of" (a: thing) "and" (b: thing)]
            => a.apply(Subtract, &b)?.absolute(),

        "n will be at most the length of s." means "n <= len(s)"
        [(f: measure) (a: thing)] => f(&a),

        "The total number of characters in s and t will be at most 9." means "len(s)+len(t) <= 9"
        ["total number of character in" (a: things)]
            => map(&a, Noun::character_count)?
                .into_iter()
                .map(Some)
                .reduce(|sum, b| sum?.apply(Add, &b?))?,

        "The number of 'S' characters in g will be at most 9." means "count(g, 'S') <= 9"
        ["total? number of" (set: counted) "in" (a: thing)]
            => a.count(&it(move |c| c.is_in(&set))?),

        "The sum of n and m will be at most 9." means "n+m <= 9"
        [(op: total) "of" (a: things)] => combined(op, &a),

        "n will be at most a.length." means "n <= len(a)"
        [(a: thing) "; length (_)?"] => a.length(),

        "The total number of elements in a and b will be at most 9." means "len(a)+len(b) <= 9"
        ["total number of element in" (a: things)] => total_length(&a),

        "a will contain at most 9 elements, and the number of elements will be even."
        means "len(a) <= 9; len(a)%2 = 0"
        ["number of element" (a: implied_array)] => a.length(),

        "FIELDS | The sum of all B will be at most 99." means "sum(B) <= 99"
        ["sum of each|each_value_of" (a: name)] => a.owner().filter(|_| a.is_named_field())?.total(Add),

        "s will be an integer between 10 and 99. | n will be at most the integer that s represents."
        means "n <= int(s)"
        ["integer|number|value that?" (a: thing) "represent" (c: context)] => c.numeral_in(&a),

        "s will be an integer between 10 and 99. | n will be at most the number represented by s."
        means "n <= int(s)"
        ["integer|number|value represented by" (a: thing) (c: context)] => c.numeral_in(&a),
    }

    /// What a string or an array is measured by.
    measure -> Measure {
        "The length of s will be at most 9." means "len(s) <= 9"
        ["length of"] => Some(|a| a.length()),

        "The absolute value of n will be at most 9." means "abs(n) <= 9"
        ["absolute value of"] => Some(|a| a.absolute()),

        "The number of elements in a will be at most 9." means "len(a) <= 9"
        ["number of element|integer|string in|of"] => Some(|a| a.array()?.length()),

        "The number of characters in s will be at most 9." means "len(s) <= 9"
        ["number of character in|of"] => Some(|a| a.character_count()),

        "The total length of all elements of g will be at most 9." means "total_len(g) <= 9"
        ["total_length|sum_of_length of each? element|string of|in"] => Some(|a| a.character_count()),

        "The sum of the elements of a will be at most 9." means "sum(a) <= 9"
        ["total? sum of each? of? element_of|element_in|value_in|number_in|integer_in?"]
            => Some(|a| a.total(Add)),

        "The product of all elements of a will be at most 9." means "product(a) <= 9"
        ["product of each? element|number of|in"] => Some(|a| a.total(Multiply)),

        "The largest element of a will be 9." means "max(a) = 9"
        ["largest|maximum|greatest element|value of|in"] => Some(|a| a.total(Max)),

        "The smallest element of a will be 0." means "min(a) = 0"
        ["smallest|minimum element|value of|in"] => Some(|a| a.total(Min)),

        "The number of digits in n will be at most 9." means "digits(n) <= 9"
        ["number of digit in|of"] => Some(|a| a.digit_count()),
    }

    total -> Operator {
        "The sum of n and m will be even." means "(n+m)%2 = 0"
        ["sum"] => Some(Add),

        "The product of n and m will be even." means "(n*m)%2 = 0"
        ["product"] => Some(Multiply),
    }
}

pub type Measure = fn(&Noun) -> Option<Noun>;

/// Takes no tokens. Of "half of m+1", it is not clear whether the 1 is halved too.
fn term_end(parser: &Parser, at: usize) -> Parses<()> {
    here(at, parser.words("+|-|plus|minus", at).is_empty().then_some(()))
}

pub fn restated(a: Noun, b: Noun) -> Option<Noun> {
    (a == b && matches!(a.term, Term::Number(_))).then_some(a)
}

pub fn literal(parser: &Parser, at: usize) -> Parses<Noun> {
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

/// The sum or product of several numbers. That of "the elements of a and b" could be item by item.
pub fn combined(operator: Operator, nouns: &[Noun]) -> Option<Noun> {
    let (first, others) = nouns.split_first().filter(|(_, others)| !others.is_empty())?;
    if nouns.iter().any(|noun| *noun != noun.first() && !noun.is_named_field()) {
        return None;
    }
    others.iter().try_fold(first.clone(), |total, other| total.apply(operator, other))
}

pub fn total_length(arrays: &[Noun]) -> Option<Noun> {
    let lengths = map(arrays, |a| a.array()?.length())?;
    lengths.into_iter().map(Some).reduce(|sum, length| sum?.apply(Add, &length?))?
}
