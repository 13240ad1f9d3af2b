//! Items that are distinct, sorted or a permutation.

use super::*;

grammar! {
    /// What does not repeat.
    distinct_statement -> Formula {
        "No two elements of a will be equal."
        ["no two element|value|number|string of|in" (a: name) "be equal|same"]
            => a.array()?.has_no_repeats(),

        "No two characters of s will be equal."
        ["no two character of|in" (a: name) "be equal|same"] => a.string()?.has_no_repeats(),

        "No two consecutive elements of a will be equal."
        ["no two consecutive|adjacent element|character of|in" (a: name) "be equal|same"]
            => a.is_sorted(Unequal),

        "There will be no duplicate letters in s."
        ["there be no duplicate character|letter in" (a: name)] => a.string()?.has_no_repeats(),

        "There will be no duplicates in a."
        ["there be no duplicate element|value? in" (a: name)] => a.array()?.has_no_repeats(),

        "No value will occur more than once in a."
        ["no element|value|number|integer occur greater than one_time|once in" (a: name)]
            => a.array()?.has_no_repeats(),

        "The elements of a and b together will be distinct."
        ["each? element of|in" (a: name) "and" (b: name) "together be distinct"]
            => distinct_tuples(&[vec![a.items()?], vec![b.items()?]], true),

        "All pairs (a[i], b[i]) will be distinct."
        ["each? of? ordered? pair|point|cell?" (a: tuple) "each? be each? pairwise? distinct"]
            => distinct_tuples(&[a], true),

        "All pairs a[i], b[i] will be distinct."
        ["each pair" (x: thing) (y: thing) "be distinct"] => distinct_tuples(&[vec![x, y]], true),

        "All unordered pairs (a[i], b[i]) will be distinct."
        ["each? of? unordered pair" (a: tuple) "each? be pairwise? distinct"]
            => distinct_tuples(&[a], false),

        "All unordered pairs {a[i], b[i]} will be distinct."
        ["each? of? unordered pair {" (x: thing) (y: thing) "} each? be pairwise? distinct"]
            => distinct_tuples(&[vec![x, y]], false),

        "No two points (a[i], b[i]) will coincide."
        ["no two pair|point|cell" (a: tuple) "be_equal|be_same|coincide"]
            => distinct_tuples(&[a], true),

        "The points described by a and b will be distinct."
        ["each? point described|represented|defined|given by" (x: name) "and" (y: name) "be distinct"]
            => distinct_tuples(&[vec![x.items()?, y.items()?]], true),

        "No two points described by a and b will be the same."
        ["no two point described|represented|defined|given by" (x: name) "and" (y: name)
            "be equal|same"]
            => distinct_tuples(&[vec![x.items()?, y.items()?]], true),

        "The points (a[0], b[0]) and (n, m) will be distinct."
        ["point|pair|cell?" (a: tuple) "and" (b: tuple)
            "be_distinct|represent_distinct|not_be_equal|not_be_same point|cell?"]
            => differ(&a, &b),

        "(n, m) will not be equal to (a[0], b[0])."
        ["point|pair|cell?" (a: tuple) "be_distinct_from|not_be_equal_to|not_be|not_equal" (b: tuple)]
            => differ(&a, &b),

        "No value in a will occur more than once."
        ["no element|value|number|integer of|in" (a: name) "occur greater than once"]
            => a.array()?.has_no_repeats(),

        "No letter will appear more than once in s."
        ["no character|letter occur greater than once in" (a: name)] => letters_do_not_repeat(&a),

        "No element of a will be equal to an element of b."
        ["no element of|in" (a: name) "equal|be_equal_to a|any element of|in" (b: name)]
            => are_disjoint(&a, &b),

        "a and b will have no elements in common."
        [(a: name) "and" (b: name) "contain no element|value in common"] => are_disjoint(&a, &b),

        "No two towers will stand at the same point."
        ["no two" (_things: points)
            "be|stand|lie|occupy|share|contain|be_located|be_placed at|in|on? exact? same point|cell|coordinates|place|square"
            (c: context)]
            => c.distinct_points(),

        "No two points will coincide."
        ["no two|two_of|pair_of given|described? point in_input? be_equal|be_same|coincide" (c: context)]
            => c.distinct_points(),

        "All the given points will be distinct."
        ["each? given|described|represented|input? point each? be pairwise? distinct" (c: context)]
            => c.distinct_points(),

        "All towers will have distinct locations."
        ["each?" (_things: points)
            "be_at|be_in|contain|occupy|be_located_at|stand_at pairwise? distinct point|cell|coordinates"
            (c: context)]
            => c.distinct_points(),

        "The locations of all towers will be distinct."
        ["cell|coordinates of each?" (_things: points) "be pairwise? distinct" (c: context)]
            => c.distinct_points(),

        "All tower locations (a[i], b[i]) will be distinct."
        ["each?" (_things: points) "cell|coordinates|point" (a: tuple) "be pairwise? distinct"]
            => distinct_tuples(&[a], true),

        "All n points will be distinct."
        ["each" (_count: name) "point be pairwise? distinct" (c: context)] => c.distinct_points(),

        "For all distinct i and j, (a[i], b[i]) != (a[j], b[j])."
        [(a: tuple) "! =" (b: tuple)] => differ(&a, &b),

        "No three points will be collinear."
        ["no three of? given|described? point be_collinear|be_colinear|lie_on_same_line|lie_on_a_common_line|lie_on_a_line"
            (c: context)]
            => none_are_collinear(&c.coordinates()?),
    }

    /// How items stand to each other.
    order_predicate -> Predicate {
        "All elements of a will be distinct."
        ["each? be each? pairwise? distinct"] => they(are_distinct),

        "a[0] and n will not be equal."
        ["not be equal|same"] => they(|nouns| are_distinct(nouns).filter(|_| nouns.len() == 2)),

        "n and m will not both be zero."
        ["not_be_both|not_both_be" (b: literal)]
            => they(move |nouns| differ(nouns, &[b.clone(), b.clone()])),

        "n and m will be relatively prime."
        ["be coprime"]
            => they(|nouns| {
                are_coprime(nouns.first()?, nouns.get(1)?)
                    .filter(|_| nouns.len() == 2 && nouns[0] == nouns[0].first())
            }),

        "n and m will be equal."
        ["be equal|same"] => they(|nouns| are_equal(nouns).filter(|_| nouns.len() > 1)),

        "a will contain no duplicates."
        ["not_contain|contain_no any? duplicate element|value|integer|number|string?"]
            => each(|a| a.array()?.has_no_repeats()),

        "s will contain no duplicate letters."
        ["not_contain|contain_no any? duplicate character|letter"]
            => each(|a| a.string()?.has_no_repeats()),

        "a will contain distinct values."
        ["contain only? distinct element|value|integer|number"]
            => each(|a| a.array()?.has_no_repeats()),

        "a will contain at least two distinct values."
        ["contain at least" (n: literal) "distinct value|integer|number|element"]
            => each(move |a| {
                a.total(Operator::Min)?
                    .compare(Less, &a.total(Operator::Max)?)
                    .filter(|_| n == Noun::number(2))
            }),

        "a will be sorted in strictly ascending order."
        ["be sorted|given|listed? in? a?" (r: order) "order?"]
            => each(move |a| a.owner().as_ref().unwrap_or(a).is_sorted(r)),

        "The elements of a will form a strictly increasing sequence."
        ["form|be a" (r: order) "sequence"]
            => each(move |a| a.owner().as_ref().unwrap_or(a).is_sorted(r)),

        "The elements of a will be distinct and sorted in ascending order."
        ["be distinct and be? sorted|given? in ascending order"]
            => each(|a| a.owner()?.is_sorted(Less)),

        "The elements of a will be distinct integers between 1 and 9."
        ["be distinct integer" (n: amount)]
            => they(move |nouns| all([are_distinct(nouns), all(nouns.iter().map(|a| n(a)))])),

        "g will be symmetric."
        ["be symmetric"] => each(Noun::is_symmetric),

        "a will be a permutation of 1 through n."
        ["be|contain a permutation of integer|number? between|from?" (low: term)
            "and|to|through|;_;|;_;_;" (high: term)]
            => each(move |a| permutation(a, &low, &high)),

        "a will be a permutation of {0, 1, ..., n-1}."
        ["be|contain a permutation of integer|number? {|(?" (low: literal) (next: literal) "; ; ;"
            (high: term) "}|)?"]
            => (next == low.apply(Operator::Add, &Noun::number(1))?)
                .then(|| each(move |a| permutation(a, &low, &high)))?,

        "a will contain exactly one occurrence of each integer between 1 and n."
        ["contain exactly one occurrence of each integer|number between|from" (low: term) "and|to"
            (high: term)]
            => each(move |a| permutation(a, &low, &high)),

        "a will contain each integer between 1 and n exactly once."
        ["contain each of? integer|number between|from?" (low: term) "and|to|through" (high: term)
            "exactly once"]
            => each(move |a| permutation(a, &low, &high)),

        "a will be sorted in ascending order."
        ["be sorted|given|listed? in ascending order"]
            => each(|a| sorted_either_way(a, AtMost, Less)),

        "a will be sorted in descending order."
        ["be sorted|given|listed? in descending order"]
            => each(|a| sorted_either_way(a, AtLeast, Greater)),

        "All elements of a and b will be distinct."
        ["each? be each? pairwise? distinct"] => they(are_distinct_across),

        "For each i, a[i] and b[i] will differ."
        ["differ"] => they(|nouns| are_distinct(nouns).filter(|_| nouns.len() == 2)),

        "s and t will be different."
        ["each? be each? pairwise? distinct"] => they(strings_differ),

        "s and t will not be equal."
        ["not be equal|same"] => they(|nouns| strings_differ(nouns).filter(|_| nouns.len() == 2)),
    }

    /// "Ascending" alone may or may not allow equal neighbours, so it is not here.
    order -> Relation {
        "a will be in strictly increasing order."
        ["strictly ascending"] => Some(Less),

        "a will be in strictly decreasing order."
        ["strictly descending"] => Some(Greater),

        "a will be in non-decreasing order."
        ["nondecreasing|nondescending"] => Some(AtMost),

        "a will be in non-increasing order."
        ["nonincreasing|nonascending"] => Some(AtLeast),
    }

    /// Such as `(x[i], y[i])`.
    tuple -> Vec<Noun> {
        "All points (a[i], b[i]) will be distinct."
        ["(" (a: thing) (b: thing) ")"] => Some(vec![a, b]),

        "All points (a[i], b[i], c[i]) will be distinct."
        ["(" (a: thing) (b: thing) (c: thing) ")"] => Some(vec![a, b, c]),
    }
}

pub fn permutation(array: &Noun, low: &Noun, high: &Noun) -> Option<Formula> {
    let count = high.apply(Operator::Subtract, low)?.apply(Operator::Add, &Noun::number(1))?;
    let length = array.array()?.length()?.compare(Equal, &count);
    all([length, array.items()?.between(low, high), array.has_no_repeats()])
}

/// "Ascending" may or may not allow equal neighbours.
fn sorted_either_way(noun: &Noun, loose: Relation, strict: Relation) -> Option<Formula> {
    let whole = noun.owner().unwrap_or(noun.clone());
    Some(whole.is_sorted(loose)?.and(whole.is_sorted(strict)?.for_safety()))
}

/// Of "all elements of a and b", it is not clear whether the two may share a value.
fn are_distinct_across(nouns: &[Noun]) -> Option<Formula> {
    let (arrays, scalars): (Vec<_>, Vec<_>) =
        nouns.iter().cloned().partition(|noun| *noun != noun.first());
    let mut formulas: Vec<_> = arrays.iter().map(|items| items.owner()?.has_no_repeats()).collect();
    match (&arrays[..], &scalars[..]) {
        ([_, _, ..], []) if !arrays[0].is_named_field() => {
            let pool: Vec<_> = arrays.iter().map(|items| vec![items.clone()]).collect();
            formulas.push(Some(distinct_tuples(&pool, true)?.for_safety()));
        }
        // Two fields differ within each element.
        ([one, other], []) => return one.compare(Unequal, other),
        ([items], [_, ..]) => {
            formulas.extend(scalars.iter().map(|scalar| items.compare(Unequal, scalar)));
            formulas.extend(scalars.get(1).map(|_| are_distinct(&scalars)));
        }
        _ => return None,
    }
    all(formulas)
}

/// "No letter" says nothing of other characters, but it is safe to keep those from repeating too.
fn letters_do_not_repeat(string: &Noun) -> Option<Formula> {
    let formula = string.string()?.has_no_repeats()?;
    let letters = string.items()?.is_in(&Set::characters("AZaz").complement())?;
    Some(letters.or(string.repeats_nowhere()?).and(formula.for_safety()))
}

fn are_disjoint(one: &Noun, other: &Noun) -> Option<Formula> {
    let other_index = Noun::integer(Term::Index(MAX_VARIABLES - 1));
    one.array()?
        .items()?
        .compare(Unequal, &other.array()?.item(&other_index)?)
        .filter(|_| one != other)
}

/// A word for the things that stand at the points: any that names no larger shape.
pub fn points(parser: &Parser, at: usize) -> Parses<()> {
    const LARGER: &str =
        "edge element character line lines segments rectangles circles polygons intervals each two";
    let fits = |word: &&str| word.starts_with(char::is_alphabetic) && !is_among(LARGER, word);
    token(at, parser.word(at).filter(fits).map(|_| ()))
}

/// For all `i < j < k`, the cross product of the vectors from point `i` to the others is not 0.
fn none_are_collinear(coordinates: &[Noun]) -> Option<Formula> {
    let [x, y] = coordinates else { return None };
    let [i, j, k] = [3, 2, 1].map(|back| Noun::integer(Term::Index(MAX_VARIABLES - back)));
    let offset = |axis: &Noun, to: &Noun| axis.item(to)?.apply(Subtract, &axis.item(&i)?);
    let one_way = offset(x, &j)?.apply(Multiply, &offset(y, &k)?)?;
    let other_way = offset(x, &k)?.apply(Multiply, &offset(y, &j)?)?;
    i.compare(Less, &j)?.and(j.compare(Less, &k)?).implies(one_way.compare(Unequal, &other_way)?)
}

pub fn is_element_of(number: &Noun, array: &Noun) -> Option<Formula> {
    let variable = MAX_VARIABLES - 1;
    let is_it =
        number.compare(Equal, &array.array()?.item(&Noun::integer(Term::Index(variable)))?)?;
    let is_free = !number.term.parts().contains(&&Term::Index(variable));
    is_free.then_some(Formula::Exists(Quantifier { variable, over: array.place()? }, is_it.into()))
}

/// Each two of these arguments differ in their lengths, or at some index.
fn strings_differ(strings: &[Noun]) -> Option<Formula> {
    let variable = MAX_VARIABLES - 1;
    let index = Noun::integer(Term::Index(variable));
    let differ = |one: &Noun, other: &Noun| {
        let over = one.string()?.place().filter(|place| place.indices.is_empty())?;
        other.string()?.place().filter(|place| place.indices.is_empty())?;
        let somewhere = one.item(&index)?.compare(Unequal, &other.item(&index)?)?;
        let in_length = one.length()?.compare(Unequal, &other.length()?)?;
        Some(in_length.or(Formula::Exists(Quantifier { variable, over }, somewhere.into())))
    };
    all((1..strings.len())
        .flat_map(|later| strings[..later].iter().map(move |one| differ(one, &strings[later]))))
}
