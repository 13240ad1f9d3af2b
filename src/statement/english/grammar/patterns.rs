//! Strings whose format needs no view: runs of characters, and words between spaces.

use super::*;

grammar! {
    pattern_predicate -> Predicate {
        "s will be a lowercase letter followed by a digit."
        means "s[i] in {'0'..'9', 'a'..'z'}; s[i] in {'a'..'z'} for i = 0; \
            s[i] in {'0'..'9'} for i = 1; len(s) = 2"
        ["be|consist_of|be_formatted_as" (first: run) "followed by" (rest: runs)]
            => each(move |a| is_made_of(a, &[vec![first.clone()], rest.clone()].concat())),

        r##"s will be formatted as "0.##", where each '#' represents a digit."##
        means "s[i] in {'.', '0'..'9'}; s[i] = '0' for i = 0; s[i] = '.' for i = 1; \
            s[i] in {'0'..'9'} for i = 2; s[i] in {'0'..'9'} for i = 3; len(s) = 4"
        [(_v: has_format) (mask: text) "where each" (mark: wildcard) "be|represent|denotes" (set: alphabet)]
            => each(move |a| is_made_of(a, &runs_of_mask(&mask, mark, &set)?)),

        "s will be a space-separated list of words."
        means "len(s) = 0 or s[0] != ' '; len(s) = 0 or s[len(s)-1] != ' '; s[i] != ' ' or \
            s[i+1] != ' '; to be safe: len(s) >= 1"
        ["be|contain|consist_of" (p: word_list)] => each(move |a| p(a.string()?)),
    }

    runs -> Vec<CharacterRun> {
        "s will be a digit followed by a letter."
        means "s[i] in {'0'..'9', 'A'..'Z', 'a'..'z'}; s[i] in {'0'..'9'} for i = 0; \
            s[i] in {'A'..'Z', 'a'..'z'} for i = 1; len(s) = 2"
        [(a: run)] => Some(vec![a]),

        "s will be a digit, followed by a period ('.'), followed by a digit."
        means "s[i] in {'.', '0'..'9'}; s[i] in {'0'..'9'} for i = 0; s[i] = '.' for i = 1; \
            s[i] in {'0'..'9'} for i = 2; len(s) = 3"
        [(a: run) "and? followed by" (rest: runs)] => Some([vec![a], rest].concat()),
    }

    run -> CharacterRun {
        "s will be a letter followed by '!'."
        means "s[i] in {'!', 'A'..'Z', 'a'..'z'}; s[i] in {'A'..'Z', 'a'..'z'} for i = 0; \
            s[i] = '!' for i = 1; len(s) = 2"
        [(_is: singular) (set: counted)] => Some(CharacterRun { set, length: Some(1) }),

        "s will be a letter followed by a single space."
        means "s[i] in {' ', 'A'..'Z', 'a'..'z'}; s[i] in {'A'..'Z', 'a'..'z'} for i = 0; \
            s[i] = ' ' for i = 1; len(s) = 2"
        ["a single" (set: counted)] => Some(CharacterRun { set, length: Some(1) }),

        "s will be a letter followed by exactly six digits."
        means "s[i] in {'0'..'9', 'A'..'Z', 'a'..'z'}; s[i] in {'A'..'Z', 'a'..'z'} for i = 0; \
            s[i] in {'0'..'9'} for 1 <= i <= 6; len(s) = 7"
        ["exactly?" (n: literal) (set: counted)] => match n.term {
            Term::Number(length @ 1..) if n.is(Scalar::Long) => Some(CharacterRun { set, length: Some(length) }),
            _ => None,
        },

        "s will be a letter followed by one or more digits."
        means "s[i] in {'0'..'9', 'A'..'Z', 'a'..'z'}; s[i] in {'A'..'Z', 'a'..'z'} for i = 0; \
            s[i] in {'0'..'9'} for i >= 1; len(s) >= 2"
        ["one or greater" (set: counted)] => Some(CharacterRun { set, length: None }),
    }

    wildcard -> u8 {
        r##"s will be formatted as "#:#", where each '#' is a digit."##
        means "s[i] in {'0'..':'}; s[i] in {'0'..'9'} for i = 0; s[i] = ':' for i = 1; \
            s[i] in {'0'..'9'} for i = 2; len(s) = 3"
        [(mark: character)] => Some(mark),

        r#"s will be of the form "XX/XX", where each X is a digit."#
        means "s[i] in {'/'..'9'}; s[i] in {'0'..'9'} for i = 0; s[i] in {'0'..'9'} for i = 1; \
            s[i] = '/' for i = 2; s[i] in {'0'..'9'} for i = 3; \
            s[i] in {'0'..'9'} for i = 4; len(s) = 5"
        [(mark: bare_letter)] => Some(mark),
    }

    word_list -> Property {
        "s will be a single space separated list of words."
        means "len(s) = 0 or s[0] != ' '; len(s) = 0 or s[len(s)-1] != ' '; s[i] != ' ' or \
            s[i+1] != ' '; to be safe: len(s) >= 1"
        ["a single? -? space -? separated|delimited list|sequence of one_or_greater?" (_w: words_noun)]
            => it(is_word_list),

        "s will be a list of words separated by single spaces."
        means "len(s) = 0 or s[0] != ' '; len(s) = 0 or s[len(s)-1] != ' '; s[i] != ' ' or \
            s[i+1] != ' '; to be safe: len(s) >= 1"
        ["a_list_of|a_sequence_of? one_or_greater?" (_w: words_noun)
            "separated by a|exactly_one? single? space character?"]
            => it(is_word_list),

        "s will be a space-separated list of words, where each word is one or more letters."
        means "len(s) = 0 or s[0] != ' '; len(s) = 0 or s[len(s)-1] != ' '; s[i] != ' ' or \
            s[i+1] != ' '; to be safe: len(s) >= 1; s[i] in {' ', 'A'..'Z', 'a'..'z'}"
        [(list: word_list) "where|and|; each" (_w: words_noun) (p: word_property)]
            => it(move |a| all([list(a), p(a)])),

        "s will be a space-separated list of words, with no leading or trailing spaces."
        means "len(s) = 0 or s[0] != ' '; len(s) = 0 or s[len(s)-1] != ' '; s[i] != ' ' or \
            s[i+1] != ' '; to be safe: len(s) >= 1"
        [(list: word_list) "with_no|without any?" (_implied: spacing)] => Some(list),
    }

    word_statement -> Formula {
        "Each word in s will contain between 1 and 9 letters."
        means "s[i] = ' ' or s[i+1] = ' ' or s[i+2] = ' ' or s[i+3] = ' ' or s[i+4] = ' ' or \
            s[i+5] = ' ' or s[i+6] = ' ' or s[i+7] = ' ' or s[i+8] = ' ' or s[i+9] = ' '; \
            s[i] in {' ', 'A'..'Z', 'a'..'z'}"
        ["each" (_w: words_noun) "in|of" (a: things) (p: word_property)]
            => all(a.iter().map(|a| p(a.string()?))),

        "Each space in s will be between two letters."
        means "len(s) = 0 or s[0] != ' '; len(s) = 0 or s[len(s)-1] != ' '; s[i] != ' ' or \
            s[i-1] in {'A'..'Z', 'a'..'z'}; s[i] != ' ' or s[i+1] in {'A'..'Z', 'a'..'z'}"
        ["each" (inner: characters) "in|of" (a: things) "be between|surrounded_by two" (outer: characters)]
            => all(a.iter().map(|a| is_flanked(a.string()?, &inner, &outer))),
    }

    /// What is said of each word, as a property of the whole string.
    word_property -> Property {
        "Each word in s will consist of lowercase letters." means "s[i] in {' ', 'a'..'z'}"
        ["be|consist_of|contain_only|consist_only_of one_or_greater?" (set: alphabet) "only?"]
            => it(move |a| a.items()?.is_in(&set.union(&Set::one(b' ')))),

        "Each word in s will be at most 9 characters long."
        means "s[i] = ' ' or s[i+1] = ' ' or s[i+2] = ' ' or s[i+3] = ' ' or s[i+4] = ' ' or \
            s[i+5] = ' ' or s[i+6] = ' ' or s[i+7] = ' ' or s[i+8] = ' ' or s[i+9] = ' '"
        ["be|contain" (n: amount) "character|character_long|character_in_length|letter_long|letter_in_length"]
            => it(move |a| has_short_words(a, &n)),

        "Each word in s will contain 1 to 2 letters."
        means "s[i] = ' ' or s[i+1] = ' ' or s[i+2] = ' '; s[i] in {' ', 'A'..'Z', 'a'..'z'}"
        ["be|contain" (n: amount) "letter"]
            => it(move |a| all([has_short_words(a, &n), a.items()?.is_in(&Set::characters("  AZaz"))])),
    }
}

/// Characters of one set in a row. Without a length, it is one or more.
#[derive(Clone)]
pub struct CharacterRun {
    set: Set,
    length: Option<i128>,
}

/// Takes no tokens. It sees that one character is meant, and not "digits".
fn singular(parser: &Parser, at: usize) -> Parses<()> {
    let is_one = parser.word(at) == Some("a") || !character(parser, at).is_empty();
    here(at, is_one.then_some(()))
}

/// "Word" or "words". The grammar's own spelling does not tell those from "strings".
fn words_noun(parser: &Parser, at: usize) -> Parses<()> {
    token(at, matches!(parser.written(at), Some("word" | "words")).then_some(()))
}

fn runs_of_mask(mask: &str, mark: u8, set: &Set) -> Option<Vec<CharacterRun>> {
    // Another letter may be a wildcard that another bullet explains.
    let is_plain = mask.bytes().all(|byte| byte == mark || !byte.is_ascii_alphabetic());
    let run = |byte| CharacterRun {
        set: if byte == mark { set.clone() } else { Set::one(byte) },
        length: Some(1),
    };
    (is_plain && !mask.contains("..") && mask.len() <= 50).then(|| mask.bytes().map(run).collect())
}

/// Only the last run may lack a length.
fn is_made_of(string: &Noun, runs: &[CharacterRun]) -> Option<Formula> {
    let character = string.string()?.items()?;
    let index = character.place()?.indices.pop()?;
    let mut formulas = vec![character.is_in(&runs.iter().map(|run| run.set.clone()).collect())];
    let mut start = 0;
    for (number, run) in (1..).zip(runs) {
        let end = run.length.map(|length| start + length);
        let elsewhere = Set::range(start, end.map_or(INFINITY, |end| end - 1)).complement();
        formulas.push(Some(Formula::In(index.clone(), elsewhere).or(character.is_in(&run.set)?)));
        if number < runs.len() {
            start = end?;
            continue;
        }
        let lengths = end.map_or(Set::range(start + 1, INFINITY), Set::one);
        formulas.push(Some(Formula::In(string.length()?.term, lengths)));
    }
    all(formulas)
}

/// Whether the list may have no words is seldom said.
fn is_word_list(string: &Noun) -> Option<Formula> {
    let space = Set::one(b' ');
    let has_a_word = string.length()?.is_positive()?.for_safety();
    all([
        string.avoids_at_start(&space),
        string.avoids_at_end(&space),
        has_single_spaces(string),
        Some(has_a_word),
    ])
}

/// Of any characters in a row that are one too many for a word, one is a space.
fn has_short_words(string: &Noun, amount: &Property) -> Option<Formula> {
    let Formula::In(_, lengths) = amount(&Noun::index(0))? else { return None };
    let most = lengths.hull()?.high;
    if !(1..=50).contains(&most) || !(1..=most).all(|length| lengths.contains(length)) {
        return None;
    }
    let is_space = |offset| after(string, offset)?.is_in(&Set::one(b' '));
    Some(Formula::Any((0..=most).map(is_space).collect::<Option<_>>()?))
}

fn is_flanked(string: &Noun, inner: &Set, outer: &Set) -> Option<Formula> {
    let is_other = string.items()?.is_in(&inner.complement())?;
    let neighbour_fits = |offset| Some(is_other.clone().or(after(string, offset)?.is_in(outer)?));
    all([
        string.avoids_at_start(inner),
        string.avoids_at_end(inner),
        neighbour_fits(-1),
        neighbour_fits(1),
    ])
}

/// The character that is so far after each one.
pub fn after(string: &Noun, offset: i128) -> Option<Noun> {
    let index = Noun::index(string.string()?.place()?.indices.len());
    string.item(&if offset == 0 { index } else { index.apply(Add, &Noun::number(offset))? })
}
