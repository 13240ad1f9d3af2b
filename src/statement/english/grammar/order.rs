//! Items that are distinct, sorted or a permutation.

use super::*;

grammar! {
    /// What does not repeat.
    distinct_statement -> Formula {
        "No two elements of a will be equal." means "distinct(a)"
        ["no two element|value|number|string of|in" (a: name) "be_equal|be_same|contain_same_value"]
            => a.array()?.has_no_repeats(),

        "No two characters of s will be equal." means "distinct(s)"
        ["no two character of|in" (a: name) "be equal|same"] => a.string()?.has_no_repeats(),

        "The elements of a and b together will be distinct." means "distinct(a ++ b)"
        ["each? element of|in" (a: name) "and" (b: name) "together be distinct"]
            => distinct_tuples(&[vec![a.items()?], vec![b.items()?]], Order::Ordered),

        "No element of a will be equal to an element of b." means "a[i] != b[j]"
        ["no element of|in" (a: name) "equal|be_equal_to a|any element of|in" (b: name)]
            => is_absent_from(&a.array()?.items()?, &b),

        "a and b will have no elements in common." means "a[i] != b[j]"
        [(a: name) "and" (b: name) "contain_no|not_contain_any"
            "element_in_common|value_in_common|common_element"]
            => is_absent_from(&a.array()?.items()?, &b),

        "No value will occur more than once in a." means "distinct(a)"
        ["no" (p: unrepeated) "occur greater_than_once|greater_than_one_time|twice in" (a: things)]
            => p(one(&a)?),

        "No value will occur in a more than once." means "distinct(a)"
        ["no" (p: unrepeated) "occur in" (a: things) "greater_than_once|twice"] => p(one(&a)?),

        "No value in a will occur more than once." means "distinct(a)"
        ["no" (p: unrepeated) "of|in" (a: things) "occur greater_than_once|twice"] => p(one(&a)?),

        "Each value will occur at most once in a." means "distinct(a)"
        ["each" (p: unrepeated) "occur at most once in" (a: things)] => p(one(&a)?),

        "Each value will occur in a at most once." means "distinct(a)"
        ["each" (p: unrepeated) "occur in" (a: things) "at most once"] => p(one(&a)?),

        "No value will appear in both a and b." means "a[i] != b[j]"
        ["no element|value|number|integer|string occur in both" (a: name) "and" (b: name)]
            => is_absent_from(&a.array()?.items()?, &b),

        "No two consecutive elements of a will be equal." means "a[i] != a[i+1]"
        ["no two consecutive|adjacent element|character of|in" (a: name) "be equal|same"]
            => a.items()?.differs_from(&a.next_items()?),

        "Consecutive elements of a will be different." means "a[i] != a[i+1]"
        ["each|any? two? consecutive|adjacent element|character of|in" (a: name) "be distinct"]
            => a.items()?.differs_from(&a.next_items()?),

        "No two elements of a will differ by 1." means "abs(a[i]-a[j]) != 1 for i != j"
        ["no two element of|in" (a: name) "differ by" (n: amount)] => none_differ_by(&a, &n),

        "Corresponding elements of a and b will be different." means "a[i] != b[i]"
        ["corresponding element of|in" (a: name) "and" (b: name) "be_distinct|not_be_equal|differ"]
            => a.array()?.items()?.differs_from(&b.array()?.items()?),

        "Each integer between 1 and n will occur exactly once in a."
        means "n = len(a); a[i] >= 1; a[i] <= n; distinct(a)"
        ["each integer|number between|from" (low: term) "and|to" (high: term) "occur exactly once in" (a: name)]
            => permutation(&a, &low, &high),

        "Each integer between 1 and n will occur in a exactly once."
        means "n = len(a); a[i] >= 1; a[i] <= n; distinct(a)"
        ["each integer|number between|from" (low: term) "and|to" (high: term) "occur in" (a: name) "exactly once"]
            => permutation(&a, &low, &high),

        "s will not be empty. No character will appear more than once."
        means "len(s) >= 1; distinct(s)"
        ["no character occur greater_than_once|twice" (a: implied_text)] => a.string()?.has_no_repeats(),
    }

    /// How items stand to each other.
    order_predicate -> Predicate {
        "All elements of a will be distinct." means "distinct(a)"
        ["each? be each? pairwise? distinct from_each_other|from_one_another?"] => they(are_distinct),

        "a[0] and n will not be equal." means "n != a[0]"
        ["not be equal|same"] => they(|nouns| are_distinct(nouns).filter(|_| nouns.len() == 2)),

        "n and m will not both be zero." means "n != 0 or m != 0"
        ["not_be_both|not_both_be" (p: property)]
            => they(move |nouns| are_not_all(nouns, &p)),

        "n and m will be relatively prime." means "gcd(n, m) = 1"
        ["be coprime"]
            => they(|nouns| {
                are_coprime(nouns.first()?, nouns.get(1)?)
                    .filter(|_| nouns.len() == 2 && nouns[0] == nouns[0].first())
            }),

        "n and m will be equal." means "n = m"
        ["each? be equal|same"] => they(are_equal),

        "a will contain distinct values." means "distinct(a)"
        ["contain only? distinct element|value|integer|number"]
            => each(|a| a.array()?.has_no_repeats()),

        "a will contain at least two distinct values." means "min(a) < max(a)"
        ["contain at least" (n: literal) "distinct value|integer|number|element"]
            => each(move |a| {
                a.total(Operator::Min)?
                    .compare(Less, &a.total(Operator::Max)?)
                    .filter(|_| n == Noun::number(2))
            }),

        "a will be sorted in strictly ascending order." means "a[i] < a[i+1]"
        ["be sorted|given|listed? in? a?" (r: order) "order?"]
            => each(move |a| a.owner().as_ref().unwrap_or(a).is_sorted(r)),

        "The elements of a will form a strictly increasing sequence." means "a[i] < a[i+1]"
        ["form|be a" (r: order) "sequence"]
            => each(move |a| a.owner().as_ref().unwrap_or(a).is_sorted(r)),

        "The elements of a will be distinct and sorted in ascending order." means "a[i] < a[i+1]"
        ["be distinct and be? sorted|given? in ascending order"]
            => each(|a| a.owner()?.is_sorted(Less)),

        "The elements of a will be distinct integers between 1 and 9."
        means "distinct(a); 1 <= a[i] <= 9"
        ["be distinct integer" (n: amount)]
            => they(move |nouns| all([are_distinct(nouns), all(nouns.iter().map(|a| n(a)))])),

        "a will be a permutation of 1 through n."
        means "n = len(a); a[i] >= 1; a[i] <= n; distinct(a)"
        ["be|contain a permutation of integer|number? between|from?" (low: term)
            "and|to|through|;_;|;_;_;" (high: term)]
            => each(move |a| permutation(a, &low, &high)),

        "a will be a permutation of {0, 1, ..., n-1}."
        means "n = len(a); a[i] >= 0; a[i] < n; distinct(a)"
        ["be|contain a permutation of integer|number? {|(?" (low: literal) (next: literal) "; ; ;"
            (high: term) "}|)?"]
            => (next == low.apply(Operator::Add, &Noun::number(1))?)
                .then(|| each(move |a| permutation(a, &low, &high)))?,

        "a will contain exactly one occurrence of each integer between 1 and n."
        means "n = len(a); a[i] >= 1; a[i] <= n; distinct(a)"
        ["contain exactly one occurrence of each integer|number between|from" (low: term) "and|to"
            (high: term)]
            => each(move |a| permutation(a, &low, &high)),

        "a will contain each integer between 1 and n exactly once."
        means "n = len(a); a[i] >= 1; a[i] <= n; distinct(a)"
        ["contain each of? integer|number between|from?" (low: term) "and|to|through" (high: term)
            "exactly once"]
            => each(move |a| permutation(a, &low, &high)),

        "a will be sorted in ascending order." means "a[i] <= a[i+1]; to be safe: a[i] < a[i+1]"
        ["be sorted|given|listed? in ascending order"]
            => each(|a| sorted_either_way(a, AtMost, Less)),

        "a will be sorted in descending order." means "a[i+1] <= a[i]; to be safe: a[i+1] < a[i]"
        ["be sorted|given|listed? in descending order"]
            => each(|a| sorted_either_way(a, AtLeast, Greater)),

        "All elements of a and b will be distinct."
        means "distinct(a); distinct(b); to be safe: distinct(a ++ b)"
        ["each? be each? pairwise? distinct"] => they(are_distinct_across),

        "For each i, a[i] and b[i] will differ." means "a[i] != b[i]"
        ["differ"] => they(|nouns| are_distinct(nouns).filter(|_| nouns.len() == 2)),

        "s and t will be different." means "s != t"
        ["each? be each? pairwise? distinct"] => they(strings_differ),

        "s and t will not be equal." means "s != t"
        ["not be equal|same"] => they(|nouns| strings_differ(nouns).filter(|_| nouns.len() == 2)),

        "a will be sorted from smallest to largest."
        means "a[i] <= a[i+1]; to be safe: a[i] < a[i+1]"
        ["be sorted|ordered from smallest|least|lowest to largest|greatest|highest"]
            => each(|a| sorted_either_way(a, AtMost, Less)),

        "s will be a permutation of the lowercase letters."
        means "len(s) = 26; s[i] in {'a'..'z'}; distinct(s)"
        ["be|contain a permutation of" (set: alphabet)] => each(move |a| holds_each_once(a, &set)),

        "s will contain each lowercase letter exactly once."
        means "len(s) = 26; s[i] in {'a'..'z'}; distinct(s)"
        ["contain each of?" (set: alphabet) "exactly once"]
            => each(move |a| holds_each_once(a, &set).filter(|_| set.count() >= 10)),

        "All elements of a will be distinct, and different from n." means "distinct(a); n != a[i]"
        ["be distinct and" (p: property)]
            => they(move |nouns| all([are_distinct(nouns), all(nouns.iter().map(|a| p(a)))])),

        "n, m and a[0] will not all be zero." means "n != 0 or m != 0 or a[0] != 0"
        ["not_each_be|not_be_each" (p: property)]
            => they(move |nouns| are_not_all(nouns, &p).filter(|_| nouns.iter().all(|a| *a == a.first()))),
    }

    /// What may not repeat, as a property of what holds it.
    unrepeated -> Property {
        "No number will occur more than once in a." means "distinct(a)"
        ["element|value|number|integer|string"] => it(|a| a.array()?.has_no_repeats()),

        "No character will occur more than once in s." means "distinct(s)"
        ["character"] => it(|a| a.string()?.has_no_repeats()),

        "No letter will appear more than once in s."
        means "s[i] not in {'A'..'Z', 'a'..'z'} or s[i] != s[j] for j < i; to be safe: distinct(s)"
        ["letter"] => it(letters_do_not_repeat),
    }

    /// "Ascending" alone may or may not allow equal neighbours, so it is not here.
    order -> Relation {
        "a will be in strictly increasing order." means "a[i] < a[i+1]"
        ["strictly ascending"] => Some(Less),

        "a will be in strictly decreasing order." means "a[i+1] < a[i]"
        ["strictly descending"] => Some(Greater),

        "a will be in non-decreasing order." means "a[i] <= a[i+1]"
        ["nondecreasing|nondescending"] => Some(AtMost),

        "a will be in non-increasing order." means "a[i+1] <= a[i]"
        ["nonincreasing|nonascending"] => Some(AtLeast),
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
            formulas.push(Some(distinct_tuples(&pool, Order::Ordered)?.for_safety()));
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
pub fn letters_do_not_repeat(string: &Noun) -> Option<Formula> {
    let formula = string.string()?.has_no_repeats()?;
    let letters = string.items()?.is_in(&Set::characters("AZaz").complement())?;
    Some(letters.or(string.repeats_nowhere()?).and(formula.for_safety()))
}

/// No two of these string arguments are equal.
fn strings_differ(strings: &[Noun]) -> Option<Formula> {
    let is_argument = |noun: &Noun| noun.string().is_some() && *noun == noun.first();
    if !strings.iter().all(is_argument) {
        return None;
    }
    all((1..strings.len()).flat_map(|later| {
        strings[..later].iter().map(move |one| one.differs_from(&strings[later]))
    }))
}

/// Of "no value occurs twice in a and b", it is not clear whether the two may share one.
pub fn one(nouns: &[Noun]) -> Option<&Noun> {
    nouns.first().filter(|_| nouns.len() == 1)
}

fn are_not_all(nouns: &[Noun], property: &Property) -> Option<Formula> {
    let are_scalars = nouns.len() > 1 && nouns.iter().all(|noun| noun.length().is_none());
    let lacking: Option<Vec<_>> = nouns.iter().map(|noun| noun.lacks(property)).collect();
    lacking.filter(|_| are_scalars)?.into_iter().reduce(Formula::or)
}

fn none_differ_by(array: &Noun, amount: &Property) -> Option<Formula> {
    let other = Noun::index(OTHER_ITEM);
    let distance = array.array()?.items()?.apply(Subtract, &array.item(&other)?)?.absolute()?;
    Some(Noun::index(0).compare(Equal, &other)?.or(distance.lacks(amount)?))
}

fn holds_each_once(string: &Noun, set: &Set) -> Option<Formula> {
    let length = string.string()?.length()?.compare(Equal, &Noun::number(set.count()));
    all([length, string.items()?.is_in(set), string.has_no_repeats()])
}

pub fn is_element_of(member: &Noun, array: &Noun) -> Option<Formula> {
    let is_it = member.equals(&array.array()?.item(&Noun::index(OTHER_ITEM))?)?;
    Some(Formula::Exists(Quantifier { variable: OTHER_ITEM, over: array.place()? }, is_it.into()))
}
