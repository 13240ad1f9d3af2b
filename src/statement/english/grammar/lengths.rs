//! The lengths of arrays and strings.

use super::*;

grammar! {
    /// What is said of a length.
    length_predicate -> Predicate {
        "a will contain between 1 and 3 elements." means "1 <= len(a) <= 3"
        [(_v: holds) (n: amount) "element|string"] => each(move |a| n(&a.array()?.length()?)),

        "a will contain between 1 and 3 integers." means "1 <= len(a) <= 3"
        [(_v: holds) (n: amount) "integer|number"]
            => each(move |a| n(&a.total(Operator::Add).and(a.length())?)),

        "a will contain between 1 and 3 distinct elements." means "1 <= len(a) <= 3; distinct(a)"
        [(_v: holds) (n: range) "distinct element|integer"]
            => each(move |a| all([n(&a.array()?.length()?), a.has_no_repeats()])),

        "s will contain an even number of characters between 2 and 8."
        means "len(s)%2 = 0; 2 <= len(s) <= 8"
        [(_v: holds) (parity: amount) "element|character" (n: range)]
            => each(move |a| all([parity(&a.length()?), n(&a.length()?)])),

        "s will contain between 1 and 3 characters." means "1 <= len(s) <= 3"
        [(_v: holds) (n: amount) "character long?"] => each(move |a| n(&a.string()?.length()?)),

        "g will contain at most 9 characters in total." means "total_len(g) <= 9"
        [(_v: holds) (n: amount) "character in total"]
            => they(move |nouns| n(&one_whole(nouns)?.character_count()?)),

        "s will be at most 5 characters long." means "len(s) <= 5"
        ["be" (n: amount) "character long|in_length"] => each(move |a| n(&a.string()?.length()?)),

        "s will have a length of at most 5." means "len(s) <= 5"
        ["contain|be_of a? length of?" (n: amount) "character?"] => each(move |a| n(&a.length()?)),

        "s will be non-empty." means "len(s) >= 1"
        ["be nonempty"] => each(|a| a.length()?.is_positive()),

        "a and b will contain the same number of elements." means "len(a) = len(b)"
        ["contain|be_of|be exactly? a? same|equal" (f: size)]
            => they(move |nouns| are_equal(&map(nouns, f)?)),

        "a and b will contain the same number of elements (between 1 and 9)."
        means "len(a) = len(b); 1 <= len(a) <= 9"
        ["contain exactly? same" (f: size) "a_number|which_be|and_this_length_be|and_this_number_be|(?"
            (n: amount) "character|element|)?"]
            => they(move |nouns| all([are_equal(&map(nouns, f)?), n(&f(&nouns[0])?)])),

        "a and b will be equally long." means "len(a) = len(b)"
        ["be equally long"] => they(|nouns| are_equal(&map(nouns, Noun::length)?)),

        "s will be as long as t." means "len(s) = len(t)"
        ["be exactly? as long as" (b: other)]
            => each(move |a| a.length()?.compare(Equal, &b.length()?)),

        "a will contain the same number of elements as b." means "len(a) = len(b)"
        ["contain|be_of|be exactly? same|a_equal" (f: size) "as" (b: other)]
            => each(move |a| f(a)?.compare(Equal, &b.length()?)),

        "a will not contain more elements than b." means "len(a) <= len(b)"
        ["not_contain|contain_no greater element|character than" (b: other)]
            => each(move |a| a.length()?.compare(AtMost, &b.length()?)),

        "a will contain as many elements as b." means "len(a) = len(b)"
        ["contain exactly? as many element|character as" (b: other)]
            => each(move |a| a.length()?.compare(Equal, &b.length()?)),

        "s will be between 1 and 9 characters." means "1 <= len(s) <= 9"
        ["be" (n: range) "character"] => each(move |a| n(&a.string()?.length()?)),

        "s and t will be each between 1 and 9 characters long."
        means "1 <= len(s) <= 9; 1 <= len(t) <= 9"
        ["be each" (n: amount) "character long|in_length"]
            => each(move |a| n(&a.string()?.length()?)),

        "s will contain between 1 and 9 elements." means "1 <= len(s) <= 9"
        [(_v: holds) (n: range) "element" (c: context)]
            => each(move |a| n(&a.string()?.length()?).filter(|_| c.is_one_word(a))),

        "a will contain 2 or more elements." means "len(a) >= 2"
        [(_v: holds) (n: literal) "or greater element|character"] => each(move |a| a.length()?.compare(AtLeast, &n)),

        "b will contain one more element than a." means "len(b) = len(a)+1"
        ["contain exactly?" (n: surplus) "than" (b: other)]
            => each(move |a| a.length()?.compare(Equal, &b.length()?.apply(Add, &n)?)),

        "b will contain at most as many elements as a." means "len(b) <= len(a)"
        ["contain" (r: relation) "as many element|character as" (b: other)]
            => each(move |a| a.length()?.compare(r, &b.length()?)),

        "b will contain twice as many elements as a." means "len(b) = 2*len(a)"
        ["contain exactly? twice as many element|character as" (b: other)]
            => each(move |a| a.length()?.compare(Equal, &Noun::number(2).apply(Multiply, &b.length()?)?)),

        "s will be no longer than t." means "len(s) <= len(t)"
        [(r: longer) (b: other)] => each(move |a| a.length()?.compare(r, &b.length()?)),

        "s will be a string of length n." means "n = len(s)"
        ["be a string of length" (n: amount)] => each(move |a| n(&a.string()?.length()?)),

        "a and b together will contain at most 9 elements." means "len(a)+len(b) <= 9"
        ["together contain" (n: amount) "element"] => they(move |nouns| n(&total_length(nouns)?)),

        "Each element of g will have the same length as all other elements."
        means "len(g[i]) = len(g[0])"
        ["contain|be_of|be same" (f: size) "as each other|others element?"]
            => they(move |nouns| are_equal(&map(nouns, f)?).filter(|_| nouns.len() == 1)),
    }

    /// How many more, which is negative for fewer.
    surplus -> Noun {
        "b will contain one element more than a." means "len(b) = len(a)+1"
        [(n: literal) "greater_element|element_greater|greater_character|character_greater"] => Some(n),

        "b will contain one element fewer than a." means "len(b) = len(a)-1"
        [(n: literal) "less_element|element_less|less_character|character_less"] => n.negative(),
    }

    longer -> Relation {
        "s will not be longer than t." means "len(s) <= len(t)"
        ["be_no_longer_than|not_be_longer_than|be_at_most_as_long_as"] => Some(AtMost),

        "s will be at least as long as t." means "len(t) <= len(s)"
        ["be_no_shorter_than|not_be_shorter_than|be_at_least_as_long_as"] => Some(AtLeast),

        "s will be longer than t." means "len(t) < len(s)"
        ["be strictly? longer than"] => Some(Greater),

        "s will be shorter than t." means "len(s) < len(t)"
        ["be strictly? shorter than"] => Some(Less),
    }

    /// Whether the verb rules out anything else.
    holds -> bool {
        "a will contain 3 elements." means "len(a) = 3"
        ["contain"] => Some(false),

        "a will consist of 3 elements." means "len(a) = 3"
        ["consist_of|be_consist_of"] => Some(true),
    }

    size -> fn(&Noun) -> Option<Noun> {
        "s and t will have the same length." means "len(s) = len(t)"
        ["length"] => Some(|a| a.length()),

        "g and h will have the same number of elements." means "len(g) = len(h)"
        ["number of element"] => Some(|a| a.array()?.length()),

        "s and t will have the same number of characters." means "len(s) = len(t)"
        ["number of character"] => Some(|a| a.string()?.length()),
    }

    /// What a length is compared with.
    other -> Noun {
        "s will have the same length as t." means "len(s) = len(t)"
        [(a: thing)] => Some(a),

        "a will have the same number of elements as b has." means "len(a) = len(b)"
        [(a: thing) "contain element|character?"] => Some(a),

        "s will have as many characters as the number of elements in a." means "len(a) = len(s)"
        ["number of element in" (a: thing)] => a.array().cloned(),

        "a will have as many elements as the number of characters in s." means "len(a) = len(s)"
        ["number of character in" (a: thing)] => a.string().cloned(),

        "s will have as many characters as there are elements in a." means "len(a) = len(s)"
        ["there be element in" (a: thing)] => a.array().cloned(),

        "Each element of g will have the same length as every other element of g."
        means "len(g[i]) = len(g[0])"
        ["each other? element of|in" (a: name)] => a.array()?.item(&Noun::number(0)),

        "s will contain the same number of characters as elements in a." means "len(a) = len(s)"
        ["element in" (a: thing)] => a.array().cloned(),

        "a will contain as many elements as there are characters in s." means "len(a) = len(s)"
        ["there_be? character in" (a: thing)] => a.string().cloned(),
    }
}

/// "In total" could sum over several nouns, or over each element, so it is taken only of one whole.
fn one_whole(nouns: &[Noun]) -> Option<&Noun> {
    let [noun] = nouns else { return None };
    (*noun == noun.first()).then_some(noun)
}
