//! What is ruled out, in all the ways to say "no".

use super::*;

grammar! {
    denying_predicate -> Predicate {
        "s will not be empty." means "len(s) >= 1"
        ["not" (p: denied)] => each(move |a| p(a)),

        "s will have no leading spaces." means "len(s) = 0 or s[0] != ' '"
        ["contain no" (p: all_lacked)] => each(move |a| p(a)),
    }

    denying_statement -> Formula {
        "No element of g will start with '0'." means "len(g[i]) = 0 or g[i][0] != '0'"
        ["no|none_of element|string of|in" (a: things) (p: denied)]
            => all(a.iter().map(|a| p(&a.array()?.items()?))),

        "Neither s nor t will be empty." means "len(s) >= 1; len(t) >= 1"
        ["neither" (a: thing) "nor" (b: thing) (p: denied)] => all([p(&a), p(&b)]),

        "Neither n nor m will be 0." means "n != 0; m != 0"
        ["neither" (a: thing) "nor" (b: thing) "be" (p: choice_of_properties)]
            => all([a.lacks(&p), b.lacks(&p)]),

        "There will be no duplicates in a." means "distinct(a)"
        ["there be_no|not_be|not_be_any" (p: all_lacked) "in" (a: things)] => p(one(&a)?),

        "FIELDS | None of the integers will have leading zeros."
        means "no_leading_zeros(A); no_leading_zeros(B)"
        ["none_of|no integer|number contain any? extra|unnecessary? leading zeros" (c: context)]
            => all(c.all_integers()?.iter().map(Noun::is_unpadded)),

        "FIELDS | There will be no leading zeros." means "no_leading_zeros(A); no_leading_zeros(B)"
        ["there be no extra|unnecessary? leading zeros" (c: context)]
            => all(c.all_integers()?.iter().map(Noun::is_unpadded)),

        "s will contain 3 characters. There will be no leading or trailing spaces."
        means "len(s) = 3; len(s) = 0 or s[0] != ' '; len(s) = 0 or s[len(s)-1] != ' '"
        ["there be no" (p: spacing) (a: implied_text)] => in_each_string(&a, &p),
    }

    /// What follows "not" or "no element", with the meaning that they have together.
    denied -> Property {
        "No element of g will be empty." means "len(g[i]) >= 1"
        ["be empty"] => it(|a| a.length()?.is_positive()),

        "s will not contain any spaces." means "s[i] != ' '"
        ["contain any?" (p: all_lacked)] => Some(p),

        "s will not start with '0'." means "len(s) = 0 or s[0] != '0'"
        ["start with" (set: alphabet)] => it(move |a| a.avoids_at_start(&set)),

        "s will not end with a space." means "len(s) = 0 or s[len(s)-1] != ' '"
        ["end with" (set: alphabet)] => it(move |a| a.avoids_at_end(&set)),

        "s will not start or end with a space."
        means "len(s) = 0 or s[0] != ' '; len(s) = 0 or s[len(s)-1] != ' '"
        ["start or|nor end with" (set: alphabet)]
            => it(move |a| all([a.avoids_at_start(&set), a.avoids_at_end(&set)])),

        "s will not contain '0' as its first character." means "len(s) = 0 or s[0] != '0'"
        ["contain" (set: alphabet) "as its first character|digit"]
            => it(move |a| a.avoids_at_start(&set)),

        "n will not appear in a." means "n != a[i]"
        ["occur_in|be_contained_in|be_in" (b: name)]
            => it(move |a| is_absent_from(a, &b)),

        "No element of g will be a prefix of another element of g."
        means "len(g[i]) < len(g[j]) or (exists k: g[j][k] != g[i][k]) for j != i"
        ["be a prefix of another|any_other|a_distinct element|string of|in" (b: name)]
            => it(move |a| is_no_prefix(a, &b)),

        "No element of g will be a prefix of another."
        means "len(g[i]) < len(g[j]) or (exists k: g[j][k] != g[i][k]) for j != i"
        ["be a prefix of another|any_other|a_distinct element|string?"]
            => it(|a| is_no_prefix(a, &a.owner()?)),
    }

    all_lacked -> Property {
        "s will contain no digits." means "s[i] not in {'0'..'9'}"
        [(p: lacked)] => Some(p),

        "s will contain no leading spaces and no duplicate letters."
        means "len(s) = 0 or s[0] != ' '; s[i] not in {'A'..'Z', 'a'..'z'} or \
            s[i] != s[j] for j < i; to be safe: distinct(s)"
        [(p: lacked) "and_no|nor|,_no" (q: all_lacked)] => it(move |a| all([p(a), q(a)])),
    }

    /// What follows "contain no", with the meaning that they have together.
    lacked -> Property {
        "s will contain no spaces." means "s[i] != ' '"
        [(set: alphabet)] => it(move |a| a.characters()?.is_in(&set.complement())),

        "s will have no leading or trailing spaces."
        means "len(s) = 0 or s[0] != ' '; len(s) = 0 or s[len(s)-1] != ' '"
        [(p: spacing)] => it(move |a| in_each_string(a, &p)),

        r#"s will not contain "LOL" as a substring."#
        means "s[i] != 'L' or s[i+1] != 'O' or s[i+2] != 'L'"
        [(word: text) "as a substring"] => it(move |a| lacks_substring(a, &word)),

        r#"s will not contain the substring "LOL"."#
        means "s[i] != 'L' or s[i+1] != 'O' or s[i+2] != 'L'"
        ["substring" (word: text)] => it(move |a| lacks_substring(a, &word)),

        "a will contain no duplicates." means "distinct(a)"
        ["duplicate element|value|integer|number|string?"] => it(|a| a.array()?.has_no_repeats()),

        "a will not contain the same number twice." means "distinct(a)"
        ["same element|value|integer|number|string twice|greater_than_once"]
            => it(|a| a.array()?.has_no_repeats()),

        "a will not contain two equal elements." means "distinct(a)"
        ["two equal element|value|integer|number|string"] => it(|a| a.array()?.has_no_repeats()),

        "s will contain no duplicate letters."
        means "s[i] not in {'A'..'Z', 'a'..'z'} or s[i] != s[j] for j < i; to be safe: distinct(s)"
        ["duplicate letter"] => it(letters_do_not_repeat),

        "s will contain no duplicate characters." means "distinct(s)"
        ["duplicate character"] => it(|a| a.string()?.has_no_repeats()),

        "s will not contain the same character twice." means "distinct(s)"
        ["same character twice|greater_than_once"] => it(|a| a.string()?.has_no_repeats()),

        "s will not contain the same letter twice."
        means "s[i] not in {'A'..'Z', 'a'..'z'} or s[i] != s[j] for j < i; to be safe: distinct(s)"
        ["same letter twice|greater_than_once"] => it(letters_do_not_repeat),

        "LIST | No element of g will contain the same integer twice." means "distinct(ints(g[i]))"
        ["same value|integer|number twice|greater_than_once" (c: context)]
            => it(move |a| c.list_in(a.string()?)?.has_no_repeats()),

        "LIST | Each element of g will contain no duplicate integers." means "distinct(ints(g[i]))"
        ["duplicate value|integer|number?" (c: context)]
            => it(move |a| c.list_in(a.string()?)?.has_no_repeats()),

        "a will not contain n." means "n != a[i]"
        ["value|number|integer?" (b: term)] => it(move |a| is_absent_from(&b, a.array()?)),

        "a will not contain any zeros." means "a[i] != 0"
        ["zeros"] => it(|a| is_absent_from(&Noun::number(0), a.array()?)),

        "LIST | Element i of g will not contain i." means "ints(g[i])[j] != i"
        ["value|number|integer?" (b: term) (c: context)]
            => it(move |a| c.list_in(a.string()?)?.items()?.compare(Unequal, &b)),

        "n will not contain the digit zero." means "NO_ZERO_DIGIT"
        ["digit_zero|zero_digit|a_zero_digit" (_base: in_decimal)] => it(has_no_zero_digit),

        "FIELDS | A will not have leading zeros." means "no_leading_zeros(A)"
        ["extra|unnecessary|extraneous? leading zeros" (c: context)]
            => it(move |a| a.is_unpadded().or_else(|| spells_unpadded(a, &c))),
    }

    in_decimal -> () {
        "n will not contain a zero digit in its decimal representation." means "NO_ZERO_DIGIT"
        ["in_its_decimal_representation|in_decimal_representation?"] => Some(()),

        "n will not contain a zero digit in base 10." means "NO_ZERO_DIGIT"
        ["in its? base -?" (base: literal) "representation?"] => (base == Noun::number(10)).then_some(()),
    }

    /// Spaces in the wrong places.
    spacing -> Property {
        "t will have no leading spaces." means "len(t) = 0 or t[0] != ' '"
        [(p: misplaced) "space character?"] => Some(p),

        "s will have no leading, trailing or double spaces."
        means "len(s) = 0 or s[0] != ' '; len(s) = 0 or s[len(s)-1] != ' '; s[i] != ' ' or s[i+1] != ' '"
        [(p: misplaced) "space? or|and|nor|/?" (q: spacing)] => it(move |a| all([p(a), q(a)])),
    }

    misplaced -> Property {
        "s will contain no leading spaces." means "len(s) = 0 or s[0] != ' '"
        ["leading"] => it(|a| a.avoids_at_start(&Set::one(b' '))),

        "s will contain no trailing spaces." means "len(s) = 0 or s[len(s)-1] != ' '"
        ["trailing"] => it(|a| a.avoids_at_end(&Set::one(b' '))),

        "s will not contain two consecutive spaces." means "s[i] != ' ' or s[i+1] != ' '"
        ["two? consecutive|adjacent|double"] => it(has_single_spaces),
    }
}

/// A property of a string, or of each string in an array.
fn in_each_string(noun: &Noun, property: &Property) -> Option<Formula> {
    property(&noun.array().map_or(Some(noun.clone()), Noun::items)?)
}

pub fn has_single_spaces(string: &Noun) -> Option<Formula> {
    let others = Set::one(b' ').complement();
    Some(string.string()?.items()?.is_in(&others)?.or(string.next_items()?.is_in(&others)?))
}

pub fn is_absent_from(noun: &Noun, array: &Noun) -> Option<Formula> {
    if noun.owner().as_ref() == Some(array) {
        return None;
    }
    noun.differs_from(&array.array()?.item(&Noun::index(OTHER_ITEM))?)
}

fn is_no_prefix(element: &Noun, array: &Noun) -> Option<Formula> {
    let other = array.array()?.item(&Noun::index(OTHER_ITEM))?;
    let is_itself = Noun::index(0).compare(Equal, &Noun::index(OTHER_ITEM))?;
    let is_longer = element.string()?.length()?.compare(Greater, &other.length()?)?;
    let differs = element.differs_somewhere_from(&other)?;
    (*element == array.items()?).then(|| is_itself.or(is_longer).or(differs))
}

fn has_no_zero_digit(number: &Noun) -> Option<Formula> {
    let zero = Noun::number(0);
    let digit_is_fine = |place: u32| {
        let head = number.absolute()?.apply(Divide, &Noun::number(10_i128.pow(place)))?;
        let is_nonzero = head.apply(Remainder, &Noun::number(10))?.compare(Unequal, &zero)?;
        Some(if place == 0 { is_nonzero } else { head.compare(Equal, &zero)?.or(is_nonzero) })
    };
    all((0..19).map(digit_is_fine))
}

/// The numerals in a string have no leading zeros: those of its format, or the one that it is.
fn spells_unpadded(string: &Noun, context: &Context) -> Option<Formula> {
    let argument = context.operand(string.characters()?.place()?.argument);
    if let Some(integers) = context.integers_in(&[argument]) {
        return all(integers.iter().map(Noun::is_unpadded));
    }
    let digits = Set::characters("09");
    within(context.alphabet(string)?, &digits)?;
    let is_unpadded = it(|numeral| {
        let is_short = numeral.length()?.compare(AtMost, &Noun::number(1))?;
        let starts_well = numeral.avoids_at_start(&Set::one(b'0'))?;
        // Whether "0" has a leading zero is seldom said.
        Some(is_short.or(starts_well.clone()).and(starts_well.for_safety()))
    });
    in_each_string(string, &is_unpadded?)
}

fn lacks_substring(string: &Noun, word: &str) -> Option<Formula> {
    let mut differences = Vec::new();
    for (offset, byte) in (0..).zip(word.bytes()) {
        differences.push(after(string, offset)?.is_in(&Set::one(byte).complement())?);
    }
    differences.into_iter().reduce(Formula::or)
}
