//! The forms of a bullet. To read a new one, add a line here and a row to the tests.

use super::meaning::*;
use super::nouns::{
    alphabet, code, counted, literal, name, signed, spelling, term, text, thing, things, tuple,
    variable,
};
use super::parser::{Parser, Readings, grammar};
use crate::constraints::model::Relation::{self, *};
use crate::constraints::model::{Formula, Operator, Term};
use crate::constraints::set::Set;
use crate::value::Scalar;

grammar! {
    bullet -> Formula {
        [(a: sentence)] => Some(a),
        [(a: sentence) ";|and|where|but" (b: bullet)] => Some(a.and(b)),
        ["let" (a: sentence) ";" (b: bullet)] => Some(a.and(b)),
    }

    sentence -> Formula {
        [(a: statement)] => Some(a),
        [(indices: for_each) (a: statement)] => indices(a),
        [(a: statement) (indices: for_each)] => indices(a),
        ["either" (a: statement) "or" (b: statement)] => provided(&a.negated()?, b),
        ["if" (condition: statement) (a: statement)] => provided(&condition, a),
        [(indices: for_each) "if" (condition: statement) (a: statement)] => indices(provided(&condition, a)?),
    }

    /// The indices that a statement is about, as what that makes of its rule.
    for_each -> Quantifier {
        ["for each|any valid|possible? index|value_of|pair|pair_of|pair_of_index? (?" (_i: variable) "and?" (_j: variable) ")?"] => quantifier(Some),
        ["for each|any valid|possible? index|value_of?" (_i: variable)] => quantifier(Some),
        ["for each rectangle|segment|interval|edge|road|query"] => quantifier(Some),
        ["for each|any valid? pair_of? distinct index?" (i: variable) "and?" (j: variable)] => only_if(i.compare(Unequal, &j)?),
        ["for each|any index?" (i: variable) "between|from" (low: term) "and|to" (high: term)] => only_if(i.between(&low, &high)?),
        ["for each|any valid? index?" (a: chain)] => only_if(a.0.clone()).filter(|_| a.0.terms().iter().any(|term| matches!(term, Term::Index(_)))),
        [(indices: for_each) "such_that|with|where" (condition: statement)] => quantifier(move |rule| indices(provided(&condition, rule)?)),
    }

    statement -> Formula {
        [(nouns: things) "each|both?" (says: predicates)] => says(&nouns),
        [(nouns: things) (says: predicates) "each"] => says(&nouns).filter(|_| nouns.len() > 1),
        ["at least one of" (nouns: choices) "be" (p: properties)] => nouns.iter().map(|noun| p(noun).filter(|_| noun.length().is_none())).reduce(|any, other| Some(any?.or(other?)))?,
        ["only" (set: alphabet) "be allowed in" (a: things)] => only(&a, &set),
        ["only character allowed in" (a: things) "be" (set: alphabet)] => only(&a, &set),
        ["only allowed character in" (a: things) "be" (set: alphabet)] => only(&a, &set),
        [(a: term) (says: predicates)] => (!matches!(a.term, Term::Number(_))).then(|| says(&[a]))?,
        [(a: chain)] => Some(a.0),
        [(a: thing) "= =?" (set: alphabet)] => a.is_in(&set),
        [(a: thing) "! =" (set: alphabet)] => a.is_in(&set.complement()),
        ["element of" (_a: name) "satisfy" (b: chain)] => Some(b.0),

        ["no element of|in" (a: things) "be" (p: properties)] => all(a.iter().map(|a| p(&a.array()?.items()?)?.negated())),
        ["no element of|in" (a: name) "start with" (set: alphabet)] => a.array()?.items()?.item(&Noun::number(0))?.is_in(&set.complement()),
        ["at least one element of|in" (a: name) "contain" (set: counted)] => count(a.array()?, &set)?.compare(Greater, &Noun::number(0)),
        ["no character of|in" (a: things) "be" (p: properties)] => all(a.iter().map(|a| p(&a.characters()?)?.negated())),
        [(n: amount) "of? element of|in" (a: thing) "be" (p: properties)] => a.array()?.items()?.length().is_none().then(|| n(&a.count(&p)?))?,
        [(n: amount) "of? character of|in" (a: thing) "be" (p: properties)] => n(&a.characters().and(a.count(&p))?),
        ["there be" (n: amount) "occurrence_of?" (set: counted) "in|among|in_element_of|among_element_of|among_each_element_of" (a: name)] => n(&count(&a, &set)?),
        ["there be" (p: counts) "in" (a: name)] => p(&a),
        ["there be" (n: amount) "character in each element of" (a: name)] => n(&a.array()?.items()?.length()?),
        ["there be" (n: amount) "element in|of" (a: name)] => n(&a.array()?.length()?),
        ["there be" (n: amount) "element in|of" (a: name) "equal to" (b: literal)] => n(&a.array()?.count(&is_equal_to(b)?)?),
        ["each integer|number between|from" (low: term) "and|to" (high: term) "occur in" (a: name) "exactly once"] => permutation(&a, &low, &high).filter(|_| low == Noun::number(1) && a.length() == Some(high)),
        ["character" (j: variable) "of|in element" (i: variable) "of|in" (a: name) "be same_as|equal_to character" (k: variable) "of|in element" (l: variable)] => a.item(&i)?.item(&j)?.compare(Equal, &a.item(&l)?.item(&k)?),
        [(j: variable) "th character of|in" (i: variable) "th element of|in" (a: name) "be same_as|equal_to" (k: variable) "th character of|in" (l: variable) "th element"] => a.item(&i)?.item(&j)?.compare(Equal, &a.item(&l)?.item(&k)?),
        [(set: alphabet) "occur" (n: frequency) "in" (a: name)] => n(&count(&a, &set)?).filter(|_| set.count() == 1),
        [(set: alphabet) "occur in" (a: name) (n: frequency)] => n(&count(&a, &set)?).filter(|_| set.count() == 1),

        ["no two element|value|number|string of|in" (a: name) "be equal|same"] => a.array()?.has_no_repeats(),
        ["no two character of|in" (a: name) "be equal|same"] => a.string()?.has_no_repeats(),
        ["no two consecutive|adjacent element|character of|in" (a: name) "be equal|same"] => a.is_sorted(Unequal),
        ["there be no duplicate character|letter in" (a: name)] => a.string()?.has_no_repeats(),
        ["there be no duplicate element|value? in" (a: name)] => a.array()?.has_no_repeats(),
        ["no element|value|number|integer occur greater than one_time|once in" (a: name)] => a.array()?.has_no_repeats(),
        ["each? element of|in" (a: name) "and" (b: name) "together be distinct"] => distinct_tuples(&[vec![a.items()?], vec![b.items()?]], true),
        ["each? of? ordered? pair|point|cell?" (a: tuple) "each? be each? pairwise? distinct"] => distinct_tuples(&[a], true),
        ["each pair" (x: thing) (y: thing) "be distinct"] => distinct_tuples(&[vec![x, y]], true),
        ["each? of? unordered pair" (a: tuple) "be pairwise? distinct"] => distinct_tuples(&[a], false),
        ["each? of? unordered pair {" (x: thing) (y: thing) "} be pairwise? distinct"] => distinct_tuples(&[vec![x, y]], false),
        ["no two pair|point|cell" (a: tuple) "be_equal|be_same|coincide"] => distinct_tuples(&[a], true),
        ["each? point described|represented|defined|given by" (x: name) "and" (y: name) "be distinct"] => distinct_tuples(&[vec![x.items()?, y.items()?]], true),
        ["no two point described|represented|defined|given by" (x: name) "and" (y: name) "be equal|same"] => distinct_tuples(&[vec![x.items()?, y.items()?]], true),
        ["point|pair|cell?" (a: tuple) "and" (b: tuple) "be_distinct|represent_distinct|not_be_equal|not_be_same point|cell?"] => differ(&a, &b),
        ["point|pair|cell?" (a: tuple) "be_distinct_from|not_be_equal_to|not_be|not_equal" (b: tuple)] => differ(&a, &b),
    }

    /// Such as `0 <= a < b <= 9`, with its last term.
    chain -> (Formula, Noun) {
        [(a: term) (r: sign) (b: term)] => Some((a.compare(r, &b).or(b.compare(r.flipped(), &a))?, b)),
        [(a: chain) (r: sign) (b: term)] => Some((a.0.and(a.1.compare(r, &b)?), b)),
    }

    choices -> Vec<Noun> {
        [(a: name) "or|and" (b: name)] => Some(vec![a, b]),
        [(a: name) (rest: choices)] => Some([vec![a], rest].concat()),
    }

    predicates -> Predicate {
        [(a: predicate)] => Some(a),
        [(a: predicate) "and|and_each|and_both?" (b: predicates)] => they(move |nouns| all([a(nouns), b(nouns)])),
        [(a: predicate) "each distinct from_each_other?"] => they(move |nouns| all([a(nouns), all(nouns.iter().map(Noun::has_no_repeats))])),
        [(a: predicate) "each of_which? be?" (p: properties)] => they(move |nouns| all([a(nouns), all(nouns.iter().map(|noun| p(&noun.items()?)))])),
    }

    predicate -> Predicate {
        ["be each|both?" (p: properties)] => each(move |a| p(a)),
        ["not_be|be_not" (p: properties)] => each(move |a| p(a)?.negated()),
        ["equal" (b: term)] => each(move |a| a.compare(Equal, &b)),
        ["not equal" (b: term)] => each(move |a| a.compare(Unequal, &b)),
        ["not exceed" (b: term)] => each(move |a| a.compare(AtMost, &b)),
        ["divide" (b: term)] => each(move |a| b.leaves_remainder(a, 0)),
        ["sum|add up? to" (n: amount)] => each(move |a| n(&a.total(Operator::Add).or_else(|| a.owner()?.total(Operator::Add))?)),
        ["contain a value" (n: amount)] => each(move |a| n(a)),
        ["be|represent a? positive|nonnegative|natural? integer|number? between" (low: literal) "and" (high: term) "with_no|without extra? leading zeros"] => each(move |a| numeral(a, &low, &high).or(a.between(&low, &high))),
        ["be|represent a positive integer|number with_no|without extra? leading zeros"] => each(|a| digits(a, false)),
        ["be|represent a nonnegative integer|number with_no|without extra? leading zeros"] => each(|a| digits(a, true)),
        ["contain a? ascii value|code|codes" (n: codes)] => each(move |a| a.is_in(&n)),

        // Lengths.
        [(_v: holds) (n: amount) "element|string"] => each(move |a| n(&a.array()?.length()?)),
        [(_v: holds) (n: amount) "integer|number"] => each(move |a| n(&a.total(Operator::Add).and(a.length())?)),
        [(_v: holds) (n: range) "distinct element|integer"] => each(move |a| all([n(&a.array()?.length()?), a.has_no_repeats()])),
        [(_v: holds) (parity: amount) "element|character" (n: range)] => each(move |a| all([parity(&a.length()?), n(&a.length()?)])),
        [(_v: holds) (n: amount) "character long?"] => each(move |a| n(&a.string()?.length()?)),
        [(_v: holds) (n: amount) "character in total"] => each(move |a| n(&a.character_count()?)),
        ["be" (n: amount) "character long|in_length"] => each(move |a| n(&a.string()?.length()?)),
        ["contain|be_of a? length of?" (n: amount) "character?"] => each(move |a| n(&a.length()?)),
        ["not be empty"] => each(|a| a.length()?.compare(Greater, &Noun::number(0))),
        ["be nonempty"] => each(|a| a.length()?.compare(Greater, &Noun::number(0))),
        ["contain|be_of|be exactly? a? same|equal" (f: size)] => they(move |nouns| are_equal(&map(nouns, f)?)),
        ["contain exactly? same" (f: size) "a_number|which_be|and_this_length_be|and_this_number_be|(?" (n: amount) "character|element|)?"] => they(move |nouns| all([are_equal(&map(nouns, f)?), n(&f(&nouns[0])?)])),
        ["be equally long"] => they(|nouns| are_equal(&map(nouns, Noun::length)?)),
        ["be exactly? as long as" (b: other)] => each(move |a| a.length()?.compare(Equal, &b.length()?)),
        ["contain|be_of|be exactly? same|a_equal" (f: size) "as" (b: other)] => each(move |a| f(a)?.compare(Equal, &b.length()?)),
        ["not_contain|contain_no greater element|character than" (b: other)] => each(move |a| a.length()?.compare(AtMost, &b.length()?)),
        ["contain exactly? as many element|character as" (b: other)] => each(move |a| a.length()?.compare(Equal, &b.length()?)),

        // Alphabets, and counts of characters.
        ["only_contain|contain_only|only_consist_of|consist_only_of|consist_of_only|consist_entirely_of|consist_solely_of|be_consist_of_only|be_consist_only_of following? character?" (set: alphabet)] => each(move |a| a.characters().unwrap_or(a.clone()).is_in(&set)),
        [(_v: holds) "character?" (set: alphabet) "only?"] => each(move |a| a.characters()?.is_in(&set).filter(|_| set.count() > 1)),
        [(_v: holds) (class: alphabet) "only (" (set: alphabet) ")"] => each(move |a| a.characters()?.is_in(&set).filter(|_| set == class)),
        ["be a string of|consist_of" (set: alphabet)] => each(move |a| a.string()?.items()?.is_in(&set)),
        ["not_contain|contain_no any?" (set: alphabet)] => each(move |a| a.characters()?.is_in(&set.complement())),
        [(_v: holds) (n: amount) (set: alphabet)] => each(move |a| all([n(&a.length()?), a.items()?.is_in(&set)]).filter(|_| is_all_it_holds(a, &n, &set))),
        [(_v: holds) (n: amount) (set: counted)] => each(move |a| n(&count(a, &set)?).filter(|_| !is_all_it_holds(a, &n, &set))),
        [(_v: holds) (n: amount) "occurrence of" (set: counted)] => each(move |a| n(&count(a, &set)?)),
        [(_v: holds) (n: amount) "character that be not|distinct_from|other_than" (set: counted)] => each(move |a| n(&count(a, &set.complement())?)),
        ["contain" (b: term) (n: frequency)] => each(move |a| n(&a.array()?.count(&is_equal_to(b.clone())?)?)),
        [(_v: holds) (n: amount) (set: alphabet) "and?" (rest: counts)] => each(move |a| all([n(&count(a, &set)?), rest(a)]).filter(|_| set.count() == 1)),
        ["contain" (set: alphabet) (n: frequency)] => each(move |a| n(&count(a, &set)?).filter(|_| set.count() == 1)),
        ["start with" (set: alphabet)] => each(move |a| a.string()?.item(&Noun::number(0))?.is_in(&set)),
        ["end with" (set: alphabet)] => each(move |a| a.string()?.last()?.is_in(&set)),
        ["not start with" (set: alphabet)] => each(move |a| a.string()?.item(&Noun::number(0))?.is_in(&set.complement())),
        ["not_contain|contain_no any? leading or|and trailing space"] => each(|a| all([a.string()?.item(&Noun::number(0)), a.last()].map(|c| is_no_space(&c?)))),
        ["not_contain|contain_no any|two? consecutive|adjacent space"] => each(|a| Some(is_no_space(&a.string()?.items()?)?.or(is_no_space(&a.next_items()?)?))),
        ["only_contain|contain_only|contain value|integer|number|element" (p: properties)] => each(move |a| p(&a.array()?.items()?)),

        // Shapes.
        ["each? be each? pairwise? distinct"] => they(are_distinct),
        ["not be equal|same"] => they(|nouns| are_distinct(nouns).filter(|_| nouns.len() == 2)),
        ["not_be_both|not_both_be" (b: literal)] => they(move |nouns| differ(nouns, &[b.clone(), b.clone()])),
        ["be coprime"] => they(|nouns| are_coprime(nouns.first()?, nouns.get(1)?).filter(|_| nouns.len() == 2 && nouns[0] == nouns[0].first())),
        ["be equal|same"] => they(|nouns| are_equal(nouns).filter(|_| nouns.len() > 1)),
        ["not_contain|contain_no any? duplicate element|value|integer|number|string?"] => each(|a| a.array()?.has_no_repeats()),
        ["not_contain|contain_no any? duplicate character|letter"] => each(|a| a.string()?.has_no_repeats()),
        ["contain only? distinct element|value|integer|number"] => each(|a| a.array()?.has_no_repeats()),
        ["contain at least two distinct value|integer|number"] => each(|a| a.total(Operator::Min)?.compare(Less, &a.total(Operator::Max)?)),
        ["be sorted|given|listed? in? a?" (r: order) "order?"] => each(move |a| a.owner().as_ref().unwrap_or(a).is_sorted(r)),
        ["form|be a" (r: order) "sequence"] => each(move |a| a.owner().as_ref().unwrap_or(a).is_sorted(r)),
        ["be distinct and be? sorted|given? in ascending order"] => each(|a| a.owner()?.is_sorted(Less)),
        ["be distinct integer" (n: amount)] => they(move |nouns| all([are_distinct(nouns), all(nouns.iter().map(|a| n(a)))])),
        ["be symmetric"] => each(Noun::is_symmetric),
        ["be|contain a permutation of integer|number? between|from?" (low: term) "and|to|through|;_;|;_;_;" (high: term)] => each(move |a| permutation(a, &low, &high)),
        ["be|contain a permutation of integer|number? {|(?" (low: literal) (next: literal) "; ; ;" (high: term) "}|)?"] => (next == low.apply(Operator::Add, &Noun::number(1))?).then(|| each(move |a| permutation(a, &low, &high)))?,
        ["contain exactly one occurrence of each integer|number between|from" (low: term) "and|to" (high: term)] => each(move |a| permutation(a, &low, &high)),
        ["contain each of? integer|number between|from?" (low: term) "and|to|through" (high: term) "exactly once"] => each(move |a| permutation(a, &low, &high)),
    }

    holds -> () {
        ["contain|consist_of|be_consist_of"] => Some(()),
    }

    /// More characters, each with its own count.
    counts -> Property {
        [(n: amount) (set: alphabet)] => it(move |a| n(&count(a, &set)?).filter(|_| set.count() == 1)),
        [(n: amount) (set: alphabet) "and?" (rest: counts)] => it(move |a| all([n(&count(a, &set)?), rest(a)]).filter(|_| set.count() == 1)),
    }

    size -> fn(&Noun) -> Option<Noun> {
        ["length"] => Some(|a| a.length()),
        ["number of element"] => Some(|a| a.array()?.length()),
        ["number of character"] => Some(|a| a.string()?.length()),
    }

    /// What a length is compared with.
    other -> Noun {
        [(a: thing)] => Some(a),
        [(a: thing) "contain element|character?"] => Some(a),
        ["number of element in" (a: thing)] => a.array().cloned(),
        ["number of character in" (a: thing)] => a.string().cloned(),
        ["there be element in" (a: thing)] => a.array().cloned(),
        ["each other? element of|in" (a: name)] => a.array()?.item(&Noun::number(0)),
    }

    properties -> Property {
        ["either?" (p: property)] => Some(p),
        ["either?" (p: property) "or" (q: properties)] => it(move |a| Some(p(a)?.or(q(a)?)).filter(|_| a.length().is_none())),
        // In "one of 'a' and 'b'", and in "less than x and y will…", "and" joins no properties.
        [(p: property) "and|but" (q: properties)] => it(move |a| all([p(a), q(a).filter(|rule| !a.is(Scalar::Char) && !is_equation(rule))])),
        [(p: property) "except" (b: literal)] => it(move |a| all([p(a), a.compare(Unequal, &b)])),
    }

    /// What follows "will be".
    property -> Property {
        [(n: amount)] => Some(n),
        [(p: kind)] => Some(p),
        [(p: kind) (n: amount)] => it(move |a| all([p(a), n(a)])),
        ["either? one_of|from|in|among|from_set|in_set? following? character?" (set: alphabet)] => it(move |a| a.is_in(&set)),
        ["either? one_of? following? {|(?" (words: words) "}|)?"] => it(move |a| a.string()?.is_one_of(&words)),
        ["either? one_of? following? {|(?" (a: signed) (rest: numbers) "}|)?"] => it(move |n| is_any_of(n, &a, &rest)),
        ["one_of character?" (letters: text)] => it(move |a| a.is_in(&spelling(&letters)).filter(|_| letters.bytes().all(|byte| byte.is_ascii_alphanumeric()))),
        [(n: amount) "in absolute value"] => it(move |a| n(&a.absolute()?)),
        ["a power of" (base: literal)] => it(move |a| is_power(a, &base)),
        ["coprime to|with" (b: term)] => it(move |a| are_coprime(a, &b)),
        ["one_of|among first" (n: term) "uppercase english? letter"] => it(move |a| among_first(a, b'A', &n)),
        ["one_of|among first" (n: term) "lowercase english? letter"] => it(move |a| among_first(a, b'a', &n)),
        ["evenly? divisible by" (b: term)] => it(move |a| a.leaves_remainder(&b, 0)),
        ["a multiple of" (b: term)] => it(move |a| a.leaves_remainder(&b, 0)),
        ["a divisor|factor of" (b: term)] => it(move |a| b.leaves_remainder(a, 0)),
        ["distinct from|than" (set: counted)] => it(move |a| a.is_in(&set.complement())),
        ["distinct from|than" (b: term)] => it(move |a| a.compare(Unequal, &b)),
        ["same as" (b: term)] => it(move |a| a.compare(Equal, &b)),
        ["equal_to|same_as" (set: alphabet)] => it(move |a| a.is_in(&set)),
    }

    /// Such as "an odd integer".
    kind -> Property {
        ["a? integer|int|value"] => it(|a| a.is(Scalar::Long).then(|| Formula::All(Vec::new()))),
        ["a?" (p: adjective) "integer|number?"] => Some(p),
    }

    adjective -> Property {
        ["even"] => it(|a| a.leaves_remainder(&Noun::number(2), 0)),
        ["odd"] => it(|a| a.leaves_remainder(&Noun::number(2), 1)),
        ["prime"] => it(|a| a.is(Scalar::Long).then(|| Formula::Prime(a.term.clone()))),
        ["positive"] => it(|a| a.compare(Greater, &Noun::number(0))),
        ["nonnegative"] => it(|a| a.compare(AtLeast, &Noun::number(0))),
        ["nonzero"] => it(|a| a.compare(Unequal, &Noun::number(0))),
    }

    range -> Property {
        ["between" (low: term) "inclusive? and" (high: term) "inclusive?"] => it(move |a| a.between(&low, &high)),
    }

    amount -> Property {
        [(n: range)] => Some(n),
        ["from|in_range|in_range_from|in_range_of" (low: term) "to|through" (high: term)] => it(move |a| a.between(&low, &high)),
        ["between" (low: term) "exclusive? and" (high: term) "exclusive"] => it(move |a| all([a.compare(Greater, &low), a.compare(Less, &high)])),
        ["strictly between" (low: term) "and" (high: term)] => it(move |a| all([a.compare(Greater, &low), a.compare(Less, &high)])),
        ["between" (low: term) "inclusive and" (high: term) "exclusive"] => it(move |a| all([a.compare(AtLeast, &low), a.compare(Less, &high)])),
        ["between" (low: term) "exclusive and" (high: term) "inclusive"] => it(move |a| all([a.compare(Greater, &low), a.compare(AtMost, &high)])),
        ["exactly|equal_to|exactly_equal_to?" (b: term)] => it(move |a| a.compare(Equal, &b)),
        ["exactly" (a: literal) (rest: numbers)] => it(move |n| is_any_of(n, &a, &rest)),
        [(r: relation) (b: term)] => it(move |a| a.compare(r, &b)),
        [(r: relation) (b: term) "and|but" (s: relation) (c: term)] => it(move |a| all([a.compare(r, &b), a.compare(s, &c)])),
        ["a?" (p: adjective) "number of"] => Some(p),
    }

    frequency -> Property {
        ["exactly? once"] => it(|a| a.compare(Equal, &Noun::number(1))),
        [(r: relation) "once"] => it(move |a| a.compare(r, &Noun::number(1))),
        [(n: amount) "time"] => Some(n),
    }

    relation -> Relation {
        ["strictly? less than"] => Some(Less),
        ["strictly? greater than"] => Some(Greater),
        ["at_most|no_greater_than|not_greater_than|less_than_or_equal_to|less_or_equal_to|up_to"] => Some(AtMost),
        ["at_least|no_less_than|not_less_than|greater_than_or_equal_to|greater_or_equal_to"] => Some(AtLeast),
        [(r: sign)] => Some(r),
    }

    sign -> Relation {
        ["<"] => Some(Less),
        ["< ="] => Some(AtMost),
        ["= =?"] => Some(Equal),
        ["! ="] => Some(Unequal),
        ["> ="] => Some(AtLeast),
        [">"] => Some(Greater),
    }

    /// "Ascending" alone may or may not allow equal neighbours, so it is not here.
    order -> Relation {
        ["strictly ascending"] => Some(Less),
        ["strictly descending"] => Some(Greater),
        ["nondecreasing|nondescending"] => Some(AtMost),
        ["nonincreasing|nonascending"] => Some(AtLeast),
    }

    codes -> Set {
        ["between" (low: code) "and" (high: code)] => Some(Set::range(low, high)),
    }

    words -> Vec<String> {
        [(a: text)] => Some(vec![a]),
        [(a: text) "or|and?" (rest: words)] => Some([vec![a], rest].concat()),
    }

    numbers -> Vec<Noun> {
        ["or?" (a: signed)] => Some(vec![a]),
        [(a: signed) (rest: numbers)] => Some([vec![a], rest].concat()),
    }
}

type Quantifier = std::rc::Rc<dyn Fn(Formula) -> Option<Formula>>;

fn quantifier(wrap: impl Fn(Formula) -> Option<Formula> + 'static) -> Option<Quantifier> {
    Some(std::rc::Rc::new(wrap))
}

fn only_if(condition: Formula) -> Option<Quantifier> {
    quantifier(move |rule| provided(&condition, rule))
}

fn count(noun: &Noun, set: &Set) -> Option<Noun> {
    let set = set.clone();
    noun.count(&it(move |character| character.is_in(&set))?)
}

/// "Between 1 and 50 letters" is all that a string holds. "Exactly one 'S'" and "at least one
/// digit" are among other things.
fn is_all_it_holds(noun: &Noun, amount: &Property, set: &Set) -> bool {
    let is_a_length = match amount(&Noun::integer(Term::Index(0))) {
        Some(Formula::In(_, numbers)) => {
            numbers.hull().is_some_and(|n| n.low >= 0 && (2..1 << 32).contains(&n.high))
        }
        Some(Formula::Compare(_, relation, _)) => relation == Equal,
        _ => true,
    };
    is_a_length && noun.string().is_some() && set.count() > 1
}

fn is_equal_to(number: Noun) -> Option<Property> {
    it(move |a| a.compare(Equal, &number))
}

fn is_any_of(number: &Noun, first: &Noun, rest: &[Noun]) -> Option<Formula> {
    let first = number.compare(Equal, first)?;
    rest.iter().try_fold(first, |any, other| Some(any.or(number.compare(Equal, other)?)))
}

fn are_coprime(a: &Noun, b: &Noun) -> Option<Formula> {
    a.apply(Operator::Gcd, b)?.compare(Equal, &Noun::number(1))
}

fn is_power(number: &Noun, base: &Noun) -> Option<Formula> {
    let Term::Number(base @ 2..100) = base.term else { return None };
    let powers = (0..).map(|exponent| base.pow(exponent)).take_while(|power| power >> 63 == 0);
    let powers = powers.map(Set::one).collect();
    number.is(Scalar::Long).then(|| Formula::In(number.term.clone(), powers))
}

fn is_no_space(character: &Noun) -> Option<Formula> {
    character.is_in(&Set::one(b' ').complement())
}

/// A character that is one of the first so many letters from `a` or `A`.
fn among_first(character: &Noun, first: u8, count: &Noun) -> Option<Formula> {
    let end = count.apply(Operator::Add, &Noun::number(first.into()))?;
    let is_early = Formula::compare(character.term.clone(), Less, end.term);
    Some(character.is_in(&Set::range(first, first + 25))?.and(is_early))
}

fn is_equation(rule: &Formula) -> bool {
    matches!(rule, Formula::Compare(_, Equal, _))
        || matches!(rule, Formula::In(Term::At(_), set) if set.count() == 1)
}

fn only(strings: &[Noun], set: &Set) -> Option<Formula> {
    all(strings.iter().map(|a| a.characters()?.is_in(set)))
}

/// A string that spells a number from 0 or 1 up to a constant.
fn numeral(string: &Noun, low: &Noun, high: &Noun) -> Option<Formula> {
    let (Term::Number(low @ (0 | 1)), Term::Number(high @ 1..)) = (&low.term, &high.term) else {
        return None;
    };
    let (length, highest) = (string.string()?.length()?, high.to_string());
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
    all([length.compare(AtMost, &most), digits(string, *low == 0), Some(is_small)])
}

/// A string that spells a number, without a leading zero.
fn digits(string: &Noun, may_be_zero: bool) -> Option<Formula> {
    let (length, one) = (string.string()?.length()?, Noun::number(1));
    let starts_well = string.item(&Noun::number(0))?.is_in(&Set::characters("19"))?;
    let starts_well =
        if may_be_zero { starts_well.or(length.compare(Equal, &one)?) } else { starts_well };
    all([
        length.compare(AtLeast, &one),
        string.items()?.is_in(&Set::characters("09")),
        Some(starts_well),
    ])
}

fn permutation(array: &Noun, low: &Noun, high: &Noun) -> Option<Formula> {
    let count = high.apply(Operator::Subtract, low)?.apply(Operator::Add, &Noun::number(1))?;
    let length = array.array()?.length()?.compare(Equal, &count);
    all([length, array.items()?.between(low, high), array.has_no_repeats()])
}
