//! How a bullet is put together: its sentences, their conditions, and their subjects and predicates.

use super::*;

grammar! {
    bullet -> Formula {
        "n will be 1." means "n = 1"
        [(a: sentence)] => Some(a),

        "n will be 1 and m will be 2." means "n = 1; m = 2"
        [(a: sentence) ";|and|where|but" (b: bullet)] => Some(a.and(b)),

        "Let N be the length of s. N will be 3." means "len(s) = 3"
        ["let" (a: sentence) ";" (b: bullet)] => Some(a.and(b)),

        "n <= 100, m <= 1000." means "n <= 100; m <= 1000"
        [(a: sentence) "," (b: bullet)] => Some(a.and(b)),
    }

    sentence -> Formula {
        "m will be 1." means "m = 1"
        [(a: statement)] => Some(a),

        "For each i, a[i] will be less than b[i]." means "a[i] < b[i]"
        [(indices: for_each) (a: statement)] => indices(a),

        "a[i] will be less than b[i] for each i." means "a[i] < b[i]"
        [(a: statement) (indices: for_each)] => indices(a),

        "Either n will be 0 or m will be 0." means "n = 0 or m = 0"
        ["either" (a: statement) "or" (b: statement)] => provided(&a.negated()?, b),

        "If n is 0, then m will be 0." means "n != 0 or m = 0"
        ["if" (condition: statement) (a: statement)] => provided(&condition, a),

        "For each i, if a[i] is 0, then b[i] will be 0." means "a[i] != 0 or b[i] = 0"
        [(indices: for_each) "if" (condition: statement) (a: statement)]
            => indices(provided(&condition, a)?),

        "n will be 0 if and only if m is 0." means "n != 0 or m = 0; m != 0 or n = 0"
        [(a: condition)] => Some(a),

        "For each i, a[i] will be 0 if and only if b[i] is 0."
        means "a[i] != 0 or b[i] = 0; b[i] != 0 or a[i] = 0"
        [(indices: for_each) (a: condition)] => indices(a),

        "Element i of a will be between 0 and i-1, except for the first, which will be -1."
        means "a[0] = -1; a[i] >= 0 for i >= 1; a[i] < i for i >= 1"
        [(a: statement) "except for? first element|character|one? which be" (p: properties)
            (c: context)]
            => Some(p(&c.first_item(&a)?)?.and(after_the_first(a)?)),

        "Each element of a will be positive, except the first." means "a[i] >= 1 for i >= 1"
        [(a: statement) "except for? first element|character|one?"] => after_the_first(a),

        "Each character of s, except the first, will be a digit."
        means "s[i] in {'0'..'9'} for i >= 1"
        [(nouns: things) "except_for|except|after|other_than first element|character|one?"
            (says: predicates)]
            => after_the_first(says(&nouns)?),

        "It is guaranteed that n is odd." means "n%2 = 1"
        ["it be guaranteed that" (a: sentence)] => Some(a),

        "If m is 0, then n will be 0 and p will be 0." means "unread"
        ["if" (condition: statement) (a: statements)] => provided(&condition, a),

        "For each i > 0, a[i] will be 0 and b[i] will be 0." means "unread"
        [(indices: for_each) (a: statements)] => indices(a),

        "The i-th element of a will be at most i (0-based index)." means "a[i] <= i"
        [(a: statement) "zerobased"] => Some(a),

        "In g, the i-th character of element i will be 'N'." means "g[i][i] = 'N'"
        ["in" (array: name) "," (a: statement)] => is_only_about(&a, &array).then_some(a),

        "For every element of g, each character will be a digit." means "g[i][j] in {'0'..'9'}"
        ["in|for each element of" (array: name) "each character" (says: predicates)]
            => says(&[array.array()?.characters()?]),

        "For each i, a[i] != b[i] or x[i] != y[i]." means "a[i] != b[i] or x[i] != y[i]"
        [(indices: for_each) "either?" (a: chain) "or" (b: chain)] => indices(provided(&a.0.negated()?, b.0)?),

        "For each i, either a[i] will be 0 or b[i] will be 0." means "a[i] = 0 or b[i] = 0"
        [(indices: for_each) "either" (a: statement) "or" (b: statement)]
            => indices(provided(&a.negated()?, b)?),
    }

    /// A condition before these may reach over all of them, or over the first alone.
    statements -> Formula {
        "If n is 0, then m will be 0 and p will be 0." means "unread"
        [(a: statement) "and|," (b: one_or_more_statements)] => Some(a.and(b)),
    }

    /// Two statements, the second of which is a condition.
    condition -> Formula {
        "m will be 0 if and only if n is 0." means "n != 0 or m = 0; m != 0 or n = 0"
        [(a: statement) "if_and_only_if|iff" (b: statement)]
            => Some(provided(&a, b.clone())?.and(provided(&b, a)?)),

        "m will be 0 whenever n is 0." means "n != 0 or m = 0"
        [(a: statement) "if|when|whenever" (b: statement)] => provided(&b, a),
    }

    /// The indices that a statement is about, as what that makes of its formula.
    for_each -> ForEach {
        "For each i and j, g[i][j] will be equal to g[j][i]." means "g[i][j] = g[j][i]"
        ["for each|any valid|possible? index|value_of|pair|pair_of|pair_of_index? (?" (_i: variable)
            "and?" (_j: variable) ")?"]
            => for_each_of(Some),

        "For each valid i, a[i] will be positive." means "a[i] >= 1"
        ["for each|any valid|possible? index|value_of?" (_i: variable)] => for_each_of(Some),

        "For each interval, a[i] < b[i]." means "a[i] < b[i]"
        ["for each rectangle|segment|interval|edge|road|query"] => for_each_of(Some),

        "For all distinct i and j, g[i][j] will be 'Y'." means "g[i][j] = 'Y' for i != j"
        ["for each|any valid? pair_of? distinct index?" (i: variable) "and?" (j: variable)]
            => only_if(i.compare(Unequal, &j)?),

        "For each i between 1 and 3, a[i] will be 0." means "a[i] = 0 for 1 <= i <= 3"
        ["for each|any index?" (i: variable) "between|from" (low: term) "and|to" (high: term)]
            => only_if(i.between(&low, &high)?),

        "For each i > 0, a[i] will be 0." means "a[i] = 0 for i >= 1"
        ["for each|any valid? index?" (a: chain)]
            => only_if(a.0.clone())
                .filter(|_| a.0.terms().iter().any(|term| matches!(term, Term::Index(_)))),

        "For each i such that a[i] is 0, b[i] will be 0." means "a[i] != 0 or b[i] = 0"
        [(indices: for_each) "such_that|with|where" (condition: statement)]
            => for_each_of(move |formula| indices(provided(&condition, formula)?)),

        "For each i, j between 0 and 3, g[i][j] will be 'Y'."
        means "g[i][j] = 'Y' for i <= 3 and j <= 3"
        ["for each|any" (i: variable) "and?" (j: variable) "between" (low: term) "and" (high: term)]
            => only_if(i.between(&low, &high)?.and(j.between(&low, &high)?)),

        "For each i (0 <= i < n), a[i] will be 0." means "a[i] = 0 for i < n"
        ["for each|any valid? index?" (i: variable) "(?" (low: term) (r: sign) (same: variable) (s: sign)
            (high: term) ")?"]
            => only_if(all([low.compare(r, &i), i.compare(s, &high)])?).filter(|_| i == same),

        "For each i in the range [1, 3], a[i] will be 0." means "a[i] = 0 for 1 <= i <= 3"
        ["for each|any index?" (i: variable) (p: interval)] => only_if(p(&i)?),
    }

    /// A subject, and what is said of it.
    plain_statement -> Formula {
        "n and m will be positive." means "n >= 1; m >= 1"
        [(nouns: things) "each|both?" (says: predicates)] => says(&nouns),

        "a and b will contain 3 elements each." means "len(a) = 3; len(b) = 3"
        [(nouns: things) (says: predicates) "each"] => says(&nouns).filter(|_| nouns.len() > 1),

        "At least one of n or m will be positive." means "n >= 1 or m >= 1"
        ["at least one of" (nouns: choices) "be" (p: properties)]
            => nouns
                .iter()
                .map(|noun| p(noun).filter(|_| noun.length().is_none()))
                .reduce(|any, other| Some(any?.or(other?)))?,

        "Only digits will be allowed in s." means "s[i] in {'0'..'9'}"
        ["only" (set: alphabet) "be allowed in" (a: things)] => only(&a, &set),

        "The only characters allowed in s are digits." means "s[i] in {'0'..'9'}"
        ["only character allowed in" (a: things) "be" (set: alphabet)] => only(&a, &set),

        "The only allowed characters in s are digits." means "s[i] in {'0'..'9'}"
        ["only allowed character in" (a: things) "be" (set: alphabet)] => only(&a, &set),

        "n*m will not exceed 12." means "n*m <= 12"
        [(a: term) (says: predicates)] => (!matches!(a.term, Term::Number(_))).then(|| says(&[a]))?,

        "0 <= n < m." means "n >= 0; n < m"
        [(a: chain)] => Some(a.0),

        "For each i, g[i][i] = a digit." means "g[i][i] in {'0'..'9'}"
        [(a: thing) "= =?" (set: alphabet)] => a.is_in(&set),

        "For each i, g[i][i] != a digit." means "g[i][i] not in {'0'..'9'}"
        [(a: thing) "! =" (set: alphabet)] => a.is_in(&set.complement()),

        "The elements of a will satisfy a[0] < a[1]." means "a[0] < a[1]"
        ["element of" (_a: name) "satisfy" (b: chain)] => Some(b.0),

        "The length of s will be between 1 and 9 characters." means "1 <= len(s) <= 9"
        ["length of" (a: things) "be" (n: amount) "character"]
            => all(a.iter().map(|a| n(&a.string()?.length()?))),

        "For all distinct i and j, exactly one of g[i][j] and g[j][i] will be 'Y'."
        means "g[i][j] = 'Y' or g[j][i] = 'Y' for i != j; g[i][j] != 'Y' or g[j][i] != 'Y' for i != j"
        ["exactly one of" (a: thing) "and" (b: thing) "be" (p: property)] => {
            let either = p(&a).filter(|_| a.length().is_none())?.or(p(&b)?);
            Some(either.and(a.lacks(&p)?.or(b.lacks(&p)?)))
        },
    }

    /// Such as `0 <= a < b <= 9`, with its last term.
    chain -> (Formula, Noun) {
        "n < m." means "n < m"
        [(a: term) (r: sign) (b: term)]
            => Some((a.compare(r, &b).or(b.compare(r.flipped(), &a))?, b)),

        "0 <= n <= m <= 9." means "n >= 0; n <= m; m <= 9"
        [(a: chain) (r: sign) (b: term)] => Some((a.0.and(a.1.compare(r, &b)?), b)),
    }

    choices -> Vec<Noun> {
        "At least one of n and m will be odd." means "n%2 = 1 or m%2 = 1"
        [(a: thing) "or|and" (b: thing)] => Some(vec![a, b]),

        "At least one of n, m or p will be positive." means "n >= 1 or m >= 1 or p > 0"
        [(a: thing) (rest: choices)] => Some([vec![a], rest].concat()),
    }

    predicates -> Predicate {
        "n will be odd." means "n%2 = 1"
        [(a: predicate)] => Some(a),

        "n will be odd and will be at most 9." means "n%2 = 1; n <= 9"
        [(a: predicate) "and|and_each|and_both|but?" (b: predicates)]
            => they(move |nouns| all([a(nouns), b(nouns)])),

        "a will contain 3 elements, all distinct." means "len(a) = 3; distinct(a)"
        [(a: predicate) "each distinct from_each_other?"]
            => they(move |nouns| all([a(nouns), all(nouns.iter().map(Noun::has_no_repeats))])),

        "a will contain 3 elements, each between 1 and 9." means "len(a) = 3; 1 <= a[i] <= 9"
        [(a: predicate) "each of_which? be?" (p: properties)]
            => they(move |nouns| all([a(nouns), all(nouns.iter().map(|noun| p(&noun.items()?)))])),

        "a will be sorted in ascending order, with no duplicates."
        means "a[i] <= a[i+1]; to be safe: a[i] < a[i+1]; distinct(a)"
        [(a: predicate) "with_no|without|without_any" (p: all_lacked)]
            => they(move |nouns| all([a(nouns), all(nouns.iter().map(|a| p(a).filter(|_| !a.is_field())))])),

        "g will contain 3 elements, each containing 3 characters." means "len(g) = 3; len(g[i]) = 3"
        [(a: predicate) ", each of_which|of_them?" (b: length_predicate)]
            => they(move |nouns| all([a(nouns), b(&map(nouns, |a| a.array()?.items())?)])),
    }
}

pub fn statement(parser: &Parser, at: usize) -> Parses<Formula> {
    let kinds = [
        plain_statement,
        count_statement,
        distinct_statement,
        point_statement,
        graph_statement,
        format_statement,
        denying_statement,
        grid_statement,
        word_statement,
    ];
    parser.any_of("statement", &kinds, at)
}

fn one_or_more_statements(parser: &Parser, at: usize) -> Parses<Formula> {
    parser.any_of("one_or_more_statements", &[statement, statements], at)
}

pub fn predicate(parser: &Parser, at: usize) -> Parses<Predicate> {
    let kinds = [
        number_predicate,
        length_predicate,
        alphabet_predicate,
        order_predicate,
        format_predicate,
        denying_predicate,
        pattern_predicate,
    ];
    parser.any_of("predicate", &kinds, at)
}

pub type ForEach = std::rc::Rc<dyn Fn(Formula) -> Option<Formula>>;

pub fn for_each_of(wrap: impl Fn(Formula) -> Option<Formula> + 'static) -> Option<ForEach> {
    Some(std::rc::Rc::new(wrap))
}

pub fn only_if(condition: Formula) -> Option<ForEach> {
    for_each_of(move |formula| provided(&condition, formula))
}

pub fn only(strings: &[Noun], set: &Set) -> Option<Formula> {
    all(strings.iter().map(|a| a.characters()?.is_in(set)))
}

/// The formula for every index but 0 of the one array or string that it ranges over.
fn after_the_first(formula: Formula) -> Option<Formula> {
    let [each] = &formula.free_variables()[..] else { return None };
    Formula::compare(Term::Index(each.variable), Greater, Term::Number(0)).implies(formula.clone())
}

fn is_only_about(formula: &Formula, argument: &Noun) -> bool {
    let own = argument.place().map(|place| place.argument);
    formula.terms().into_iter().filter_map(Term::place).all(|place| Some(place.argument) == own)
}
