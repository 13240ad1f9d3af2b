//! How many times something occurs.

use super::*;

grammar! {
    /// How many of something there are.
    count_statement -> Formula {
        "No element of a will be 7."
        ["no element of|in" (a: things) "be" (p: properties)]
            => all(a.iter().map(|a| a.array()?.items()?.lacks(&p))),

        "No element of g will start with '0'."
        ["no element of|in" (a: name) "start with" (set: alphabet)]
            => a.array()?.items()?.avoids_at_start(&set),

        "At least one element of g will contain a letter."
        ["at least one element of|in" (a: name) "contain" (set: counted)]
            => count(a.array()?, &set)?.compare(Greater, &Noun::number(0)),

        "No character of s will be 'x'."
        ["no character of|in" (a: things) "be" (p: properties)]
            => all(a.iter().map(|a| p(&a.characters()?)?.negated())),

        "Exactly one element of a will be -1."
        [(n: amount) "of? element of|in" (a: thing) "be" (p: properties)]
            => a.array()?.items()?.length().is_none().then(|| n(&a.count(&p)?))?,

        "At most 3 characters of s will be '?'."
        [(n: amount) "of? character of|in" (a: thing) "be" (p: properties)]
            => n(&a.characters().and(a.count(&p))?),

        "There will be exactly 2 '#' characters among the elements of g."
        ["there be" (n: amount) "occurrence_of?" (set: counted)
            "in|among|in_element_of|among_element_of|among_each_element_of" (a: name)]
            => n(&count(&a, &set)?),

        "There will be exactly one 'S' and exactly two 'T' in g."
        ["there be" (p: counts) "in" (a: name)] => p(&a),

        "There will be exactly 5 characters in each element of g."
        ["there be" (n: amount) "character in each element of" (a: name)]
            => n(&a.array()?.items()?.length()?),

        "There will be between 1 and 9 elements in a."
        ["there be" (n: amount) "element in|of" (a: name)] => n(&a.array()?.length()?),

        "There will be at most 2 elements in a equal to 0."
        ["there be" (n: amount) "element in|of" (a: name) "equal to" (b: literal)]
            => n(&a.array()?.count(&is_equal_to(b)?)?),

        "Each integer between 1 and the length of a will occur in a exactly once."
        ["each integer|number between|from" (low: term) "and|to" (high: term) "occur in" (a: name)
            "exactly once"]
            => permutation(&a, &low, &high)
                .filter(|_| low == Noun::number(1) && a.length() == Some(high)),

        "Character j of element i of g will be the same as character i of element j."
        ["character" (j: variable) "of|in element" (i: variable) "of|in" (a: name)
            "be same_as|equal_to character" (k: variable) "of|in element" (l: variable)]
            => a.item(&i)?.item(&j)?.compare(Equal, &a.item(&l)?.item(&k)?),

        "The j-th character of the i-th element of g will be equal to the i-th character of the j-th element."
        [(j: variable) "th character of|in" (i: variable) "th element of|in" (a: name)
            "be same_as|equal_to" (k: variable) "th character of|in" (l: variable) "th element"]
            => a.item(&i)?.item(&j)?.compare(Equal, &a.item(&l)?.item(&k)?),

        "'S' will occur exactly once in g."
        [(set: alphabet) "occur" (n: frequency) "in" (a: name)]
            => n(&count(&a, &set)?).filter(|_| set.count() == 1),

        "'S' will occur in g exactly once."
        [(set: alphabet) "occur in" (a: name) (n: frequency)]
            => n(&count(&a, &set)?).filter(|_| set.count() == 1),

        "The j-th character of element i of g will equal the i-th character of element j."
        [(j: variable) "th character of|in element" (i: variable) "of|in" (a: name)
            "equal|be_same_as|be_equal_to" (k: variable) "th character of|in element" (l: variable)]
            => a.item(&i)?.item(&j)?.compare(Equal, &a.item(&l)?.item(&k)?),

        "The main diagonal of g will contain only 'N'."
        ["main? diagonal of" (a: name) "contain_only|only_contain|consist_only_of" (set: alphabet)]
            => a.array()?.items()?.item(&Noun::integer(Term::Index(0)))?.is_in(&set),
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

    frequency -> Property {
        "s will contain 'S' exactly once."
        ["exactly? once"] => it(|a| a.compare(Equal, &Noun::number(1))),

        "s will contain 'S' at most once."
        [(r: relation) "once"] => it(move |a| a.compare(r, &Noun::number(1))),

        "s will contain 'S' at most 3 times."
        [(n: amount) "time"] => Some(n),
    }
}

pub fn count(noun: &Noun, set: &Set) -> Option<Noun> {
    let set = set.clone();
    noun.count(&it(move |character| character.is_in(&set))?)
}

pub fn is_equal_to(number: Noun) -> Option<Property> {
    it(move |a| a.compare(Equal, &number))
}
