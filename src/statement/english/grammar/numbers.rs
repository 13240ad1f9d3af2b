//! What a number may be: ranges, relations, divisors and lists of values.

use super::*;

grammar! {
    /// What is said of a number or a character.
    number_predicate -> Predicate {
        "n will be even." means "n%2 = 0"
        ["be each|both?" (p: properties)] => each(move |a| p(a)),

        "n will not be even." means "n%2 = 1"
        ["not_be|be_not" (p: choice_of_properties)] => each(move |a| a.lacks(&p)),

        "n will equal m." means "n = m"
        ["equal" (b: term)] => each(move |a| a.compare(Equal, &b)),

        "n will not equal m." means "n != m"
        ["not equal" (b: term)] => each(move |a| a.compare(Unequal, &b)),

        "n will not exceed m." means "n <= m"
        ["not exceed" (b: term)] => each(move |a| a.compare(AtMost, &b)),

        "n will divide m." means "m%n = 0"
        ["divide" (b: term)] => each(move |a| b.leaves_remainder(a, 0)),

        "The elements of a will sum to 10." means "sum(a) = 10"
        ["sum|add up? to" (n: amount)] => they(move |nouns| n(&sum_of_items(nouns)?)),

        "a[0] will have a value between 1 and 9." means "1 <= a[0] <= 9"
        ["contain a value" (n: amount)] => each(move |a| n(a)),

        "s will represent an integer between 1 and 250, with no leading zeros."
        means "1 <= len(s) <= 3; s[i] in {'0'..'9'}; s[0] in {'1'..'9'}; len(s) <= 2 or \
            s[0] in {'0'..'1'} or (s[0] = '2' and (s[1] in {'0'..'4'} or \
            (s[1] = '5' and s[2] = '0')))"
        ["be|represent a? positive|nonnegative|natural? integer|number? between" (low: literal) "and"
            (high: term) "with_no|without extra? leading zeros"]
            => each(move |a| {
                spells_between(a, &low, &high).or(a.between(&low, &high)).filter(|_| !a.is_field())
            }),

        "s will represent a positive integer without leading zeros."
        means "len(s) >= 1; s[i] in {'0'..'9'}; s[0] in {'1'..'9'}"
        ["be|represent a? positive integer|number with_no|without extra? leading zeros"]
            => each(|a| spells_from(a, 1)),

        "s will represent a non-negative integer with no extra leading zeroes."
        means "len(s) >= 1; s[i] in {'0'..'9'}; s[0] in {'1'..'9'} or len(s) = 1"
        ["be|represent a? nonnegative integer|number with_no|without extra? leading zeros"]
            => each(|a| spells_from(a, 0)),

        "Each character of s will have an ASCII code between 32 and 126." means "s[i] in {' '..'~'}"
        ["contain a? ascii value|code|codes" (n: codes)] => each(move |a| a.is_in(&n)),

        "n, m and a[0] will sum up to 100." means "n+m+a[0] = 100"
        ["sum|add up? to" (n: amount)] => they(move |nouns| n(&combined(Operator::Add, nouns)?)),

        "n will be neither 0 nor 9." means "n not in {0, 9}"
        ["be neither" (p: property) "nor" (q: property)]
            => each(move |a| all([a.lacks(&p), a.lacks(&q)])),

        "n will either be 0 or between 5 and 9." means "n in {0, 5..9}"
        ["either be" (p: properties)] => each(move |a| p(a)),

        "n will be between 1 and 9, or will be -1." means "n in {-1, 1..9}"
        ["either? be" (p: property) "or be" (q: properties)]
            => each(move |a| Some(p(a)?.or(q(a)?)).filter(|_| a.length().is_none())),

        "n will lie between 1 and 9." means "1 <= n <= 9"
        ["lie|range|fall" (n: amount)] => each(move |a| n(a)),

        "n and m will differ by at most 9." means "abs(n-m) <= 9"
        ["differ by" (n: amount)] => they(move |nouns| n(&distance(nouns)?)),

        "n and m will have the same parity." means "abs(n-m)%2 = 0"
        ["contain same parity"] => they(|nouns| distance(nouns)?.leaves_remainder(&Noun::number(2), 0)),

        "n will have at most 9 digits." means "digits(n) <= 9"
        ["contain" (n: amount) "digit"] => each(move |a| n(&a.digit_count()?).filter(|_| !a.is_field())),

        "n and m will have the same number of digits." means "digits(m) = digits(n)"
        ["contain same number of digit"] => they(|nouns| are_equal(&map(nouns, Noun::digit_count)?)),

        "n will appear in a." means "exists i: n = a[i]"
        ["occur_in|be_contained_in|be_equal_to_a_element_of|be_equal_to_one_of_element_of|be_equal_to_some_element_of"
            (b: name)] => each(move |a| is_element_of(a, &b)),

        "n will be exactly one less than m." means "n = m-1"
        ["be exactly?" (n: literal) "less than" (b: term)]
            => each(move |a| a.compare(Equal, &b.apply(Subtract, &n)?)),

        "n will be exactly one more than m." means "n = m+1"
        ["be exactly?" (n: literal) "greater than" (b: term)]
            => each(move |a| a.compare(Equal, &b.apply(Add, &n)?)),
    }

    properties -> Property {
        "n will be positive." means "n >= 1"
        ["either?" (p: property)] => Some(p),

        "n will be -1 or between 1 and 9." means "n in {-1, 1..9}"
        ["either?" (p: property) (_or: another_property) (q: properties)]
            => it(move |a| Some(p(a)?.or(q(a)?)).filter(|_| a.length().is_none())),

        "n will be odd and between 1 and 9." means "n%2 = 1; 1 <= n <= 9"
        [(p: property) "and|but" (q: properties)]
            => it(move |a| {
                all([p(a), q(a).filter(|formula| !a.is(Scalar::Char) && !is_equation(formula))])
            }),

        "n will be between 1 and 9, except 5." means "n in {1..4, 6..9}"
        [(p: property) "except" (b: literal)] => it(move |a| all([p(a), a.compare(Unequal, &b)])),
    }

    /// What may follow "not". Of "not odd and small", it is not clear how far the "not" reaches.
    choice_of_properties -> Property {
        "n will not be 5." means "n != 5"
        ["either?" (p: property)] => Some(p),

        "n will not be odd or negative." means "n%2 = 0; n >= 0"
        ["either?" (p: property) (_or: another_property) (q: choice_of_properties)]
            => it(move |a| Some(p(a)?.or(q(a)?)).filter(|_| a.length().is_none())),
    }

    /// What follows "will be".
    property -> Property {
        "n will be at most 9." means "n <= 9"
        [(n: amount)] => Some(n),

        "n will be an integer." means "anything"
        [(p: kind)] => Some(p),

        "n will be an odd integer between 1 and 9." means "n%2 = 1; 1 <= n <= 9"
        [(p: kind) (n: amount)] => it(move |a| all([p(a), n(a)])),

        "Each character of s will be a digit or a space." means "s[i] in {' ', '0'..'9'}"
        ["either? one_of|from|in|among|from_set|in_set? following|these? character?" (set: alphabet)]
            => it(move |a| a.is_in(&set)),

        r#"s will be either "up" or "down"."# means r#"s in {"up", "down"}"#
        ["either? one_of? following? {|(?" (words: words) "}|)?"]
            => it(move |a| a.string()?.is_one_of(&words)),

        "n will be 2, 3 or 10." means "n in {2..3, 10}"
        ["either? one_of? following? {|(?" (a: signed) (rest: numbers) "}|)?"]
            => it(move |n| is_any_of(n, &a, &rest)),

        r#"Each character of s will be one of "NSEW"."# means "s[i] in {'E', 'N', 'S', 'W'}"
        ["one_of character?" (letters: text)]
            => it(move |a| {
                a.is_in(&spelling(&letters))
                    .filter(|_| letters.bytes().all(|byte| byte.is_ascii_alphanumeric()))
            }),

        "n will be at most 9 in absolute value." means "abs(n) <= 9"
        [(n: amount) "in absolute value"] => it(move |a| n(&a.absolute()?)),

        "n will be a power of two."
        means "n in {1..2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, …, 4611686018427387904}"
        ["a power of" (base: literal)] => it(move |a| is_power(a, &base)),

        "n will be coprime to m." means "gcd(n, m) = 1"
        ["coprime to|with" (b: term)] => it(move |a| are_coprime(a, &b)),

        "n will be divisible by m." means "n%m = 0"
        ["evenly? divisible by" (b: term)] => it(move |a| a.leaves_remainder(&b, 0)),

        "n will be a multiple of m." means "n%m = 0"
        ["a multiple of" (b: term)] => it(move |a| a.leaves_remainder(&b, 0)),

        "n will be a divisor of m." means "m%n = 0"
        ["a divisor|factor of" (b: term)] => it(move |a| b.leaves_remainder(a, 0)),

        "s[0] will be different from '0'." means "s[0] != '0'"
        ["distinct from|than" (set: counted)] => it(move |a| a.is_in(&set.complement())),

        "n will be different from m." means "n != m"
        ["distinct from|than" (b: term)] => it(move |a| a.compare(Unequal, &b)),

        "n will be the same as m." means "n = m"
        ["same as" (b: term)] => it(move |a| a.compare(Equal, &b)),

        "s[0] will be equal to '0'." means "s[0] = '0'"
        ["equal_to|same_as" (set: alphabet)] => it(move |a| a.is_in(&set)),

        "The first character of s will be a zero." means "s[0] = '0'"
        ["a? digit? zero"] => it(|a| a.is_in(&Set::one(b'0')).filter(|_| a.is(Scalar::Char))),

        "Each character of s will be L or R." means "s[i] in {'L', 'R'}"
        [(one: bare_letter) "or" (other: bare_letter)]
            => it(move |a| a.is_in(&Set::one(one).union(&Set::one(other)))),

        "Each character of s will be a digit between 0 and n-1."
        means "s[i] in {'0'..'9'}; s[i] < '0'+n"
        ["a digit between" (low: term) "and" (high: term)]
            => it(move |a| is_digit_between(a, &low, &high)),

        "n will be an element of a." means "exists i: n = a[i]"
        ["a_element_of|one_of_element_of|one_of_element_in|present_in" (b: name)]
            => it(move |a| is_element_of(a, &b)),

        "Each character of s will be one of the first n uppercase letters."
        means "s[i] in {'A'..'Z'}; s[i] < 'A'+n"
        ["one_of|among" (p: first_letters)] => Some(p),

        "n will be a multiple of 5 between 5 and 50." means "n%5 = 0; 5 <= n <= 50"
        ["a multiple of" (b: literal) (n: range)] => it(move |a| all([a.leaves_remainder(&b, 0), n(a)])),

        "n will be a power of 2 between 1 and 64." means "n in {1..2, 4, 8, 16, 32, 64}"
        ["a power of" (base: literal) (n: range)] => it(move |a| all([is_power(a, &base), n(a)])),

        "n will be at most both m and a[0]." means "n <= m; n <= a[0]"
        [(r: relation) "both" (b: term) "and" (c: term)] => it(move |a| all([a.compare(r, &b), a.compare(r, &c)])),

        "Each element of a will be greater than the previous one." means "a[i] < a[i+1]"
        [(r: relation) "previous|preceding element|one"] => it(move |a| a.owner()?.is_sorted(r.flipped())),

        "Each element of a will be greater than the element before it." means "a[i] < a[i+1]"
        [(r: relation) "element|one before|preceding it"] => it(move |a| a.owner()?.is_sorted(r.flipped())),

        "Each element of a will be less than the next one." means "a[i] < a[i+1]"
        [(r: relation) "next|following element|one"] => it(move |a| a.owner()?.is_sorted(r)),
    }

    /// Such as "an odd integer".
    kind -> Property {
        "n will be an integer between 1 and 9." means "1 <= n <= 9"
        ["a? integer|int|value|number|long"] => it(|a| a.is(Scalar::Long).then_some(Formula::TRUE)),

        "n will be a positive integer." means "n >= 1"
        ["a?" (p: adjective) "integer|number?"] => Some(p),

        "p will be a real number between 0 and 1." means "0 <= p <= 1"
        ["a double|real_number"] => it(|a| a.is(Scalar::Double).then_some(Formula::TRUE)),
    }

    adjective -> Property {
        "m will be even." means "m%2 = 0"
        ["even"] => it(|a| a.leaves_remainder(&Noun::number(2), 0)),

        "m will be odd." means "m%2 = 1"
        ["odd"] => it(|a| a.leaves_remainder(&Noun::number(2), 1)),

        "n will be a prime." means "prime(n)"
        ["prime"] => it(|a| a.is(Scalar::Long).then(|| Formula::Prime(a.term.clone()))),

        "m will be positive." means "m >= 1"
        ["positive"] => it(|a| a.is_positive()),

        "n will be non-negative." means "n >= 0"
        ["nonnegative"] => it(|a| a.compare(AtLeast, &Noun::number(0))),

        "n will be non-zero." means "n != 0"
        ["nonzero"] => it(|a| a.compare(Unequal, &Noun::number(0))),

        "n will be negative." means "n <= -1"
        ["negative"] => it(|a| a.compare(Less, &Noun::number(0))),
    }

    range -> Property {
        "n will be between 1 and 9, inclusive." means "1 <= n <= 9"
        ["between" (low: term) "inclusive? and" (high: term) "inclusive?"]
            => it(move |a| a.between(&low, &high)),

        "n will be between 0 and one less than m." means "n >= 0; n < m"
        ["between" (low: term) "and" (less: literal) "less than" (high: term)]
            => it(move |a| a.between(&low, &high.apply(Subtract, &less)?)),
    }

    interval -> Property {
        "n will be in [1, 9]." means "1 <= n <= 9"
        ["in range|interval? [" (low: term) "," (high: term) "]"] => it(move |a| a.between(&low, &high)),
    }

    amount -> Property {
        "m will be between 1 and 9." means "1 <= m <= 9"
        [(n: range)] => Some(n),

        "n will be in the range 1 to 9." means "1 <= n <= 9"
        ["from|between|in_range|in_range_from|in_range_of" (low: term) "to|through" (high: term)]
            => it(move |a| a.between(&low, &high)),

        "n will be between 0 and 5, exclusive." means "1 <= n <= 4"
        ["between" (low: term) "exclusive? and" (high: term) "exclusive"]
            => it(move |a| all([a.compare(Greater, &low), a.compare(Less, &high)])),

        "n will be strictly between 0 and 5." means "1 <= n <= 4"
        ["strictly between" (low: term) "and" (high: term)]
            => it(move |a| all([a.compare(Greater, &low), a.compare(Less, &high)])),

        "n will be between 0, inclusive, and 5, exclusive." means "0 <= n <= 4"
        ["between" (low: term) "inclusive and" (high: term) "exclusive"]
            => it(move |a| all([a.compare(AtLeast, &low), a.compare(Less, &high)])),

        "n will be between 0, exclusive, and 5, inclusive." means "1 <= n <= 5"
        ["between" (low: term) "exclusive and" (high: term) "inclusive"]
            => it(move |a| all([a.compare(Greater, &low), a.compare(AtMost, &high)])),

        "n will be exactly 5." means "n = 5"
        ["exactly|equal_to|exactly_equal_to?" (b: term)] => it(move |a| a.compare(Equal, &b)),

        "a will contain exactly 1, 2 or 4 elements." means "len(a) in {1..2, 4}"
        ["exactly" (a: literal) (rest: numbers)] => it(move |n| is_any_of(n, &a, &rest)),

        "n will be less than m." means "n < m"
        [(r: relation) (b: term)] => it(move |a| a.compare(r, &b)),

        "a will contain at least 1 and at most 9 elements." means "1 <= len(a) <= 9"
        [(r: relation) (b: term) "and|but" (s: relation) (c: term)]
            => it(move |a| all([a.compare(r, &b), a.compare(s, &c)])),

        "a will contain an odd number of elements." means "len(a)%2 = 1"
        ["a?" (p: adjective) "number of"] => Some(p),

        "n will be in the range [1, 9]." means "1 <= n <= 9"
        [(n: interval)] => Some(n),

        "n will be in the range between 1 and 9." means "1 <= n <= 9"
        ["in range" (n: range)] => Some(n),

        "a will contain 1 to 9 elements." means "1 <= len(a) <= 9"
        [(low: literal) "to" (high: literal)] => it(move |a| a.between(&low, &high)),
    }

    relation -> Relation {
        "n will be strictly less than m." means "n < m"
        ["strictly? less than"] => Some(Less),

        "n will be greater than m." means "m < n"
        ["strictly? greater than"] => Some(Greater),

        "n will be at most m." means "n <= m"
        ["at_most|no_greater_than|not_greater_than|less_than_or_equal_to|less_or_equal_to|up_to"]
            => Some(AtMost),

        "n will be at least m." means "m <= n"
        ["at_least|no_less_than|not_less_than|greater_than_or_equal_to|greater_or_equal_to"]
            => Some(AtLeast),

        "n will be <= m." means "n <= m"
        [(r: sign)] => Some(r),
    }

    sign -> Relation {
        "m < n." means "m < n"
        ["<"] => Some(Less),

        "m <= n." means "m <= n"
        ["< ="] => Some(AtMost),

        "m = n." means "n = m"
        ["= =?"] => Some(Equal),

        "m != n." means "n != m"
        ["! ="] => Some(Unequal),

        "m >= n." means "n <= m"
        ["> ="] => Some(AtLeast),

        "m > n." means "n < m"
        [">"] => Some(Greater),
    }

    numbers -> Vec<Noun> {
        "a will contain exactly 1 or 2 elements." means "1 <= len(a) <= 2"
        ["or?" (a: signed)] => Some(vec![a]),

        "n will be 1, 2, 4 or 8." means "n in {1..2, 4, 8}"
        ["or?" (a: signed) (rest: numbers)] => Some([vec![a], rest].concat()),
    }
}

pub fn is_any_of(number: &Noun, first: &Noun, rest: &[Noun]) -> Option<Formula> {
    let first = number.compare(Equal, first)?;
    rest.iter().try_fold(first, |any, other| Some(any.or(number.compare(Equal, other)?)))
}

pub fn are_coprime(a: &Noun, b: &Noun) -> Option<Formula> {
    a.apply(Operator::Gcd, b)?.compare(Equal, &Noun::number(1))
}

pub fn is_power(number: &Noun, base: &Noun) -> Option<Formula> {
    let Term::Number(base @ 2..100) = base.term else { return None };
    let powers = (0..).map(|exponent| base.pow(exponent)).take_while(|power| power >> 63 == 0);
    let powers = powers.map(Set::one).collect();
    number.is(Scalar::Long).then(|| Formula::In(number.term.clone(), powers))
}

pub fn is_equation(formula: &Formula) -> bool {
    matches!(formula, Formula::Compare(_, Equal, _))
        || matches!(formula, Formula::In(Term::At(_), set) if set.count() == 1)
}

/// An "or" that stands between two properties, as in "odd or negative".
pub fn another_property(parser: &Parser, at: usize) -> Parses<()> {
    let parts_them = parser.word(at) == Some("or")
        && !is_within_a_list(parser, at)
        && !gives_another_bound(parser, at);
    token(at, parts_them.then_some(()))
}

fn is_value(parser: &Parser, at: usize) -> bool {
    !matches!(parser.tokens.get(at), Some(Token::Word(..)) | None)
}

fn is_character(parser: &Parser, at: usize) -> bool {
    matches!(parser.tokens.get(at), Some(Token::Char(_)))
}

/// "1 or 2 or 3" has forms of its own. Splitting it at each "or" too would take exponential time.
fn is_within_a_list(parser: &Parser, or: usize) -> bool {
    if or < 2 || !is_value(parser, or + 1) {
        return false;
    }
    let joins_characters = is_character(parser, or - 1) && is_character(parser, or + 1);
    joins_characters || is_value(parser, or - 1) && parser.word(or - 2) == Some("or")
}

/// In "less than n or m", the `m` is a second bound, and not a value that is allowed.
fn gives_another_bound(parser: &Parser, or: usize) -> bool {
    let is_before_a_term = is_value(parser, or + 1) || !term(parser, or + 1).is_empty();
    takes_a_bound(parser, or) && is_before_a_term && !is_character(parser, or + 1)
}

/// Whether the property that ends here is one such as "less than…" or "divisible by…".
fn takes_a_bound(parser: &Parser, end: usize) -> bool {
    const TAKERS: &str = "than by of least most as from with < > =";
    let earlier = || (0..end).rev().filter_map(|at| parser.word(at));
    // These run backward, so the last of them is the property's first word.
    let own: Vec<_> = earlier().take_while(|word| !is_among("be or either and", word)).collect();
    let has_or_equal = (0..end).any(|at| !parser.words("or equal to", at).is_empty());
    if has_or_equal && own.ends_with(&["to", "equal"]) {
        return true;
    }
    // A range has both of its bounds by now, as in "between 0 and the length of s, or -1".
    let joints = earlier().filter(|word| is_among("be and between", word));
    let is_a_range = !parser.words(", or", end).is_empty() && joints.take(2).eq(["and", "between"]);
    match own.last() {
        Some(&"coprime") => true,
        Some(&"one") => false,
        _ => !is_a_range && own.iter().any(|word| is_among(TAKERS, word)),
    }
}

/// Of several arrays, it is not clear whether each sums to the amount, or all of them together.
fn sum_of_items(nouns: &[Noun]) -> Option<Noun> {
    let [noun] = nouns else { return None };
    noun.total(Add).or_else(|| noun.owner()?.total(Add))
}

fn distance(nouns: &[Noun]) -> Option<Noun> {
    let [one, other] = nouns else { return None };
    one.apply(Subtract, other)?
        .absolute()
        .filter(|_| *one == one.first() && *other == other.first())
}
