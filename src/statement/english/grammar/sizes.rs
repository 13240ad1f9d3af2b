//! The sizes that bullets give names to, as in "exactly N elements, where N is between…".

use super::*;

grammar! {
    /// A name that is said to be something.
    stated -> DefinedName {
        "n will be at most N, where N is the length of s." means "n <= len(s)"
        ["where|let|and" (name: unknown) "be|equal|denotes|=|be_equal_to" (value: term)]
            => Some((name, value)),
    }

    /// A name that a length is said to be.
    implied -> DefinedName {
        "a will contain exactly N elements. | N will be at most 9." means "len(a) <= 9"
        [(a: sized) (name: unknown) "element|character|letter|digit|lowercase|uppercase"]
            => Some((name, a)),

        "a will contain exactly N-1 elements. | N will be at most 9." means "len(a) <= 8"
        [(a: sized) "(?" (name: unknown) "-" (n: literal) ")? element|character"]
            => Some((name, a.apply(Add, &n)?)),

        "a will contain exactly N+1 elements. | N will be at most 9." means "len(a) <= 10"
        [(a: sized) "(?" (name: unknown) "+" (n: literal) ")? element|character"]
            => Some((name, a.apply(Subtract, &n)?)),

        "s will be N characters long. | N will be at most 9." means "len(s) <= 9"
        [(nouns: things) "be exactly?" (name: unknown) "character long|in_length"]
            => Some((name, nouns[0].first().length()?)),

        "s will have length N. | N will be at most 9." means "len(s) <= 9"
        [(nouns: things) "contain|be_of a? length of? exactly?" (name: unknown) (_end: clause_end)]
            => Some((name, nouns[0].first().length()?)),

        "a will contain exactly 2*N elements. | N will be at most 9." means "floor(len(a)/2) <= 9"
        [(a: sized) (n: literal) "*?" (name: unknown) "element|character"]
            => Some((name, a.apply(Divide, &n)?)),
    }

    sized -> Noun {
        "s will contain exactly N characters. | N will be at most 9." means "len(s) <= 9"
        [(nouns: things) "each|both? contain exactly?"] => nouns[0].first().length(),
    }
}

/// A short word that names nothing yet, and is not English.
pub fn unknown(parser: &Parser, at: usize) -> Parses<String> {
    let is_name = |word: &&str| {
        word.len() == 1 && word.starts_with(char::is_alphabetic) && !"aij".contains(word)
            || word.len() == 2
                && word.starts_with(char::is_uppercase)
                && !word.ends_with(char::is_lowercase)
    };
    token(
        at,
        parser.written(at).filter(is_name).filter(|_| parser.named(at).is_none()).map(String::from),
    )
}

/// Takes no tokens.
fn clause_end(parser: &Parser, at: usize) -> Parses<()> {
    here(at, (at == parser.tokens.len() || !parser.words("where|;", at).is_empty()).then_some(()))
}

/// The names that a bullet defines in so many words. Each is the whole of its clause.
pub fn stated_in(parser: &Parser) -> Vec<DefinedName> {
    let ends_clause =
        |end: usize| end == parser.tokens.len() || !parser.words("and|;", end).is_empty();
    let longest = |at| {
        let readings = stated(parser, at);
        readings.iter().filter(|(_, end)| ends_clause(*end)).max_by_key(|(_, end)| *end).cloned()
    };
    (0..parser.tokens.len()).filter_map(longest).map(|(definition, _)| definition).collect()
}

/// The name that a bullet opens by giving to a length.
pub fn implied_in(parser: &Parser) -> Vec<DefinedName> {
    implied(parser, 0).first().map(|(definition, _)| definition.clone()).into_iter().collect()
}
