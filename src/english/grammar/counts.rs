//! How many times something occurs.

use super::*;

grammar! {
    /// How many of something there are.
    count_statement -> Formula {
        "No element of a will be 7."
        ["no|none_of element of|in" (a: things) "be" (p: properties)]
            => all(a.iter().map(|a| a.array()?.items()?.lacks(&p))),

        "At least one element of g will contain a letter."
        ["at least one element of|in" (a: name) "contain" (set: counted)]
            => count(a.array()?, &set)?.is_positive(),

        "No character of s will be 'x'."
        ["no|none_of character of|in" (a: things) "be" (p: properties)]
            => all(a.iter().map(|a| p(&a.characters()?)?.negated())),

        "Exactly one element of a will be -1."
        [(n: amount) "of? element of|in" (a: thing) "be" (p: properties)]
            => a.array()?.items()?.length().is_none().then(|| n(&a.count(&p)?))?,

        "At most 3 characters of s will be '?'."
        [(n: amount) "of? character of|in" (a: thing) "be" (p: properties)]
            => n(&a.characters().and(a.count(&p))?),

        "There will be at most 2 digits among the elements of g."
        ["there be" (n: amount) "occurrence_of?" (set: counted) (a: counted_in)]
            => n(&count(&a, &set)?),

        "There will be exactly one 'S' and exactly two 'T' in g."
        ["there be" (p: counts) (a: counted_in)] => p(&a),

        "There will be exactly 5 characters in each element of g."
        ["there be" (n: amount) "character in each element of" (a: name)]
            => n(&a.array()?.items()?.length()?),

        "There will be between 1 and 9 elements in a."
        ["there be" (n: amount) "element in|of" (a: name)] => n(&a.array()?.length()?),

        "There will be at most 2 elements in a equal to 0."
        ["there be" (n: amount) "element in|of" (a: name) "equal to" (b: literal)]
            => n(&a.array()?.count(&is_equal_to(b)?)?),

        "'S' will occur exactly once in g."
        [(set: alphabet) "occur" (n: frequency) "in" (a: name)]
            => n(&count(&a, &set)?).filter(|_| set.count() == 1),

        "'S' will occur in g exactly once."
        [(set: alphabet) "occur in" (a: name) (n: frequency)]
            => n(&count(&a, &set)?).filter(|_| set.count() == 1),

        "'S' and 'T' will each occur exactly once in g."
        ["each_of? character?" (bytes: each_counted) "each? occur" (n: frequency) "in" (a: name)]
            => each_occurs(&a, &bytes, &n),

        "The characters 'S' and 'T' will each occur in g exactly once."
        ["each_of? character?" (bytes: each_counted) "each? occur in" (a: name) (n: frequency)]
            => each_occurs(&a, &bytes, &n),

        "Not all elements of a will be 0."
        ["not each element|character of|in" (a: name) "be" (p: property)]
            => a.count(&it(move |item| item.lacks(&p))?)?
                .is_positive()
                .filter(|_| a.items() == a.leaves()),

        "There will be at least one positive element in a."
        ["there be" (n: amount) (p: counted_numbers) "in" (a: name)] => n(&a.array()?.count(&p)?),
    }

    /// Where characters are counted.
    counted_in -> Noun {
        "There will be at most 3 '#' in g."
        ["in|among|in_element_of|among_element_of|among_each_element_of" (a: name)] => Some(a),

        "g will not be empty. There will be at most 3 '#' in the grid."
        ["in_grid|in_board|on_board|in_map|on_map|in_maze|in_input|in_total?"
            (a: implied_whole_text)]
            => Some(a),
    }

    /// Characters that are each counted alone.
    each_counted -> Vec<u8> {
        "g will contain exactly one each of 'S' and 'T'."
        [(a: character) "and" (b: character)] => Some(vec![a, b]),

        "g will contain exactly one each of 'S', 'T' and 'U'."
        [(a: character) (rest: each_counted)] => Some([vec![a], rest].concat()),
    }

    /// More characters, each with its own count.
    counts -> Property {
        "There will be exactly two 'S' and exactly one 'T' in g."
        [(n: amount) (set: alphabet)]
            => it(move |a| n(&count(a, &set)?).filter(|_| set.count() == 1)),

        "g will contain exactly one 'A', exactly one 'B' and exactly one 'C'."
        [(n: amount) (set: alphabet) "and?" (rest: counts)]
            => it(move |a| all([n(&count(a, &set)?), rest(a)]).filter(|_| set.count() == 1)),
    }

    counted_numbers -> Property {
        "a will contain at least one positive element."
        [(p: adjective) "element|value|integer|number"] => Some(p),

        "a will contain at least one element that is greater than 5."
        ["element|value|integer|number that_be|which_be" (p: property)] => Some(p),

        "a will contain at most one -1."
        ["occurrence_of?" (b: signed)] => is_equal_to(b),
    }

    frequency -> Property {
        "s will contain 'S' exactly once."
        ["exactly? once"] => it(|a| a.compare(Equal, &Noun::number(1))),

        "s will contain 'S' at most once."
        [(r: relation) "once"] => it(move |a| a.compare(r, &Noun::number(1))),

        "s will contain 'S' at most 3 times."
        [(n: amount) "time"] => Some(n),

        "s will contain 'S' exactly twice."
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
