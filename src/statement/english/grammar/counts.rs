//! How many times something occurs.

use super::*;

grammar! {
    /// How many of something there are.
    count_statement -> Formula {
        "No element of a will be 7." means "a[i] != 7"
        ["no|none_of element of|in" (a: things) "be" (p: properties)]
            => all(a.iter().map(|a| a.array()?.items()?.lacks(&p))),

        "At least one element of g will contain a letter."
        means "count(g, {'A'..'Z', 'a'..'z'}) >= 1"
        ["at least one element of|in" (a: name) "contain" (set: counted)]
            => count(a.array()?, &set)?.is_positive(),

        "No character of s will be 'x'." means "s[i] != 'x'"
        ["no|none_of character of|in" (a: things) "be" (p: properties)]
            => all(a.iter().map(|a| p(&a.characters()?)?.negated())),

        "Exactly one element of a will be -1." means "count(a, -1) = 1"
        [(n: amount) "of? element of|in" (a: thing) "be" (p: properties)]
            => a.array()?.items()?.length().is_none().then(|| n(&a.count(&p)?))?,

        "At most 3 characters of s will be '?'." means "count(s, '?') <= 3"
        [(n: amount) "of? character of|in" (a: thing) "be" (p: properties)]
            => n(&a.characters().and(a.count(&p))?),

        "There will be at most 2 digits among the elements of g." means "count(g, {'0'..'9'}) <= 2"
        ["there be" (n: amount) "occurrence_of?" (set: counted) (a: counted_in)]
            => n(&count(&a, &set)?),

        "There will be exactly one 'S' and exactly two 'T' in g."
        means "count(g, 'S') = 1; count(g, 'T') = 2"
        ["there be" (p: counts) (a: counted_in)] => p(&a),

        "There will be exactly 5 characters in each element of g." means "len(g[i]) = 5"
        ["there be" (n: amount) "character in each element of" (a: name)]
            => n(&a.array()?.items()?.length()?),

        "There will be between 1 and 9 elements in a." means "1 <= len(a) <= 9"
        ["there be" (n: amount) "element in|of" (a: name)] => n(&a.array()?.length()?),

        "There will be at most 2 elements in a equal to 0." means "count(a, 0) <= 2"
        ["there be" (n: amount) "element in|of" (a: name) "equal to" (b: literal)]
            => n(&a.array()?.count(&is_equal_to(b)?)?),

        "'S' will occur exactly once in g." means "count(g, 'S') = 1"
        [(set: alphabet) "occur" (n: frequency) "in" (a: name)]
            => n(&count(&a, &set)?).filter(|_| set.count() == 1),

        "'S' will occur in g exactly once." means "count(g, 'S') = 1"
        [(set: alphabet) "occur in" (a: name) (n: frequency)]
            => n(&count(&a, &set)?).filter(|_| set.count() == 1),

        "'S' and 'T' will each occur exactly once in g."
        means "count(g, 'S') = 1; count(g, 'T') = 1"
        ["each_of? character?" (bytes: each_counted) "each? occur" (n: frequency) "in" (a: name)]
            => each_occurs(&a, &bytes, &n),

        "The characters 'S' and 'T' will each occur in g exactly once."
        means "count(g, 'S') = 1; count(g, 'T') = 1"
        ["each_of? character?" (bytes: each_counted) "each? occur in" (a: name) (n: frequency)]
            => each_occurs(&a, &bytes, &n),

        "Not all elements of a will be 0." means "count(a, {..-1, 1..}) >= 1"
        ["not each element|character of|in" (a: name) "be" (p: property)]
            => a.count(&it(move |item| item.lacks(&p))?)?
                .is_positive()
                .filter(|_| a.items() == a.leaves()),

        "There will be at least one positive element in a." means "count(a, {1..}) >= 1"
        ["there be" (n: amount) (p: counted_numbers) "in" (a: name)] => n(&a.array()?.count(&p)?),
    }

    /// Where characters are counted.
    counted_in -> Noun {
        "There will be at most 3 '#' in g." means "count(g, '#') <= 3"
        ["in|among|in_element_of|among_element_of|among_each_element_of" (a: name)] => Some(a),

        "g will not be empty. There will be at most 3 '#' in the grid."
        means "len(g) >= 1; count(g, '#') <= 3"
        ["in_grid|in_board|on_board|in_map|on_map|in_maze|in_input|in_total?"
            (a: implied_whole_text)]
            => Some(a),
    }

    /// Characters that are each counted alone.
    each_counted -> Vec<u8> {
        "g will contain exactly one each of 'S' and 'T'."
        means "count(g, 'S') = 1; count(g, 'T') = 1"
        [(a: character) "and" (b: character)] => Some(vec![a, b]),

        "g will contain exactly one each of 'S', 'T' and 'U'."
        means "count(g, 'S') = 1; count(g, 'T') = 1; count(g, 'U') = 1"
        [(a: character) (rest: each_counted)] => Some([vec![a], rest].concat()),
    }

    /// More characters, each with its own count.
    counts -> Property {
        "There will be exactly two 'S' and exactly one 'T' in g."
        means "count(g, 'S') = 2; count(g, 'T') = 1"
        [(n: amount) (set: alphabet)]
            => it(move |a| n(&count(a, &set)?).filter(|_| set.count() == 1)),

        "g will contain exactly one 'A', exactly one 'B' and exactly one 'C'."
        means "count(g, 'A') = 1; count(g, 'B') = 1; count(g, 'C') = 1"
        [(n: amount) (set: alphabet) "and?" (rest: counts)]
            => it(move |a| all([n(&count(a, &set)?), rest(a)]).filter(|_| set.count() == 1)),
    }

    counted_numbers -> Property {
        "a will contain at least one positive element." means "count(a, {1..}) >= 1"
        [(p: adjective) "element|value|integer|number"] => Some(p),

        "a will contain at least one element that is greater than 5." means "count(a, {6..}) >= 1"
        ["element|value|integer|number that_be|which_be" (p: property)] => Some(p),

        "a will contain at most one -1." means "count(a, -1) <= 1"
        ["occurrence_of?" (b: signed)] => is_equal_to(b),
    }

    frequency -> Property {
        "s will contain 'S' exactly once." means "count(s, 'S') = 1"
        ["exactly? once"] => it(|a| a.compare(Equal, &Noun::number(1))),

        "s will contain 'S' at most once." means "count(s, 'S') <= 1"
        [(r: relation) "once"] => it(move |a| a.compare(r, &Noun::number(1))),

        "s will contain 'S' at most 3 times." means "count(s, 'S') <= 3"
        [(n: amount) "time"] => Some(n),

        "s will contain 'S' exactly twice." means "count(s, 'S') = 2"
        ["exactly? twice"] => it(|a| a.compare(Equal, &Noun::number(2))),
    }
}

pub fn count(noun: &Noun, set: &Set) -> Option<Noun> {
    let set = set.clone();
    noun.count(&it(move |character| character.is_in(&set))?)
}

pub fn is_equal_to(number: Noun) -> Option<Property> {
    it(move |a| a.compare(Equal, &number))
}

pub fn each_occurs(text: &Noun, bytes: &[u8], amount: &Property) -> Option<Formula> {
    all(bytes.iter().map(|&byte| amount(&count(text, &Set::one(byte))?)))
}
