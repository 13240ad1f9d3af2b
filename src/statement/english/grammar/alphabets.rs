//! Sets of characters.

use super::*;

grammar! {
    alphabet -> Set {
        "t will contain only digits." means "t[i] in {'0'..'9'}"
        [(a: characters)] => Some(a),

        "s will contain only digits and spaces." means "s[i] in {' ', '0'..'9'}"
        [(a: characters) "and|or|and_/_or?" (b: alphabet)] => beside(a, b),

        r#"s will contain only characters from the string "+-*/"."#
        means "s[i] in {'*'..'+', '-', '/'}"
        ["character contained_in|from|in|of? string?" (a: text)]
            => (a.len() > 1).then(|| spelling(&a)),

        "s will contain only characters from the set {'a', 'b'}." means "s[i] in {'a'..'b'}"
        ["character from|in set" (a: alphabet)] => Some(a),

        "Each character of s will be in {'a', 'b'}." means "s[i] in {'a'..'b'}"
        ["{|(|[" (a: alphabet) "}|)|]"] => Some(a),
    }

    /// Characters that are counted together. Of "one 'A' and 'B'", that is not clear.
    counted -> Set {
        "s will contain at least one digit." means "count(s, {'0'..'9'}) >= 1"
        [(a: characters)] => Some(a),

        "g will contain at least one 'A' or 'B'." means "count(g, {'A'..'B'}) >= 1"
        [(a: characters) "or" (b: counted)] => beside(a, b),
    }

    characters -> Set {
        "s will contain only 'a'-'c'." means "s[i] in {'a'..'c'}"
        ["a? character?" (a: listed) "character|letter|s?"] => Some(a),

        "s will contain only lowercase 'a'-'c'." means "s[i] in {'a'..'c'}"
        ["a? lowercase" (a: listed) "character|letter|s?"] => within(a, &Set::characters("az")),

        "s will contain only uppercase 'A'-'C'." means "s[i] in {'A'..'C'}"
        ["a? uppercase" (a: listed) "character|letter|s?"] => within(a, &Set::characters("AZ")),

        "s will contain only letters." means "s[i] in {'A'..'Z', 'a'..'z'}"
        ["a?" (a: class) "character?"] => Some(a),

        "s will contain only lowercase ('a'-'z') letters." means "s[i] in {'a'..'z'}"
        ["lowercase (" (a: spelt) ") letter|character?"] => within(a, &Set::characters("az")),

        "s will contain only uppercase ('A'-'Z') letters." means "s[i] in {'A'..'Z'}"
        ["uppercase (" (a: spelt) ") letter|character?"] => within(a, &Set::characters("AZ")),

        "s will contain only digits ('0'-'9')." means "s[i] in {'0'..'9'}"
        ["a?" (a: class) "character? (" (b: spelt) ") character|letter?"] => within(b, &a),

        "s will contain only the digits '0'-'3'." means "s[i] in {'0'..'3'}"
        ["a?" (a: class) "character?" (b: listed)] => within(b, &a),

        "Each character of s will be '.' (empty cell) or '#' (wall)." means "s[i] in {'#', '.'}"
        ["a?" (a: listed) "character? (" (words: gloss) ") character?"]
            => Some(a).filter(|a| words && a.count() == 1),

        "Each character of s will be a digit or a dollar sign ('$')."
        means "s[i] in {'$', '0'..'9'}"
        ["a?" (words: mark) "(" (a: listed) ") character?"]
            => Some(a).filter(|a| words && a.count() == 1),

        "s will contain only letters and the punctuation marks ',' and '.'."
        means "s[i] in {',', '.', 'A'..'Z', 'a'..'z'}"
        ["following? punctuation mark|marks|character" (a: spelt)] => Some(a),

        "s will contain only hexadecimal digits ('0'-'9', 'A'-'F')."
        means "s[i] in {'0'..'9', 'A'..'F'}"
        ["a? hexadecimal digit (" (a: spelt) ")"] => Some(a),

        "s will contain only ASCII characters 32-126." means "s[i] in {' '..'~'}"
        ["ascii character" (a: code) "-|to" (b: code)] => Some(Set::range(a, b)),

        "s will contain only characters with ASCII codes between 32 and 126."
        means "s[i] in {' '..'~'}"
        ["character? with|contain ascii value|code|codes between" (a: code) "and" (b: code)]
            => Some(Set::range(a, b)),

        "s will contain only the digits 0-7." means "s[i] in {'0'..'7'}"
        ["digit" (a: code) "-|to|through" (b: code)] => digit_range(a, b),

        "s will contain only letters and parentheses ('(' and ')')."
        means "s[i] in {'('..')', 'A'..'Z', 'a'..'z'}"
        ["a?" (_kind: kind_of_marks) "(" (a: spelt) ")"] => Some(a),

        "Each character of s will be a parenthesis, i.e., '(' or ')'." means "s[i] in {'('..')'}"
        ["a?" (_kind: kind_of_marks) "i ; e ;" (a: spelt)] => Some(a),

        "Each character of s will be '.', representing an empty cell, or '#'."
        means "s[i] in {'#', '.'}"
        [(a: character) "representing|denoting|indicating|meaning" (_words: gloss)] => Some(Set::one(a)),
    }

    kind_of_marks -> () {
        "s will contain only digits and arithmetic operators ('+', '-')."
        means "s[i] in {'+', '-', '0'..'9'}"
        ["binary|arithmetic? operator|operators"] => Some(()),

        "s will contain only brackets ('[', ']')." means "s[i] in {'[', ']'}"
        ["opening_or_closing|opening_and_closing|left_or_right|left_and_right|square|round?"
            "parenthesis|parentheses|bracket|brackets"]
            => Some(()),

        "s will contain only vowels ('a', 'e')." means "s[i] in {'a', 'e'}"
        ["lowercase|uppercase? vowel|vowels"] => Some(()),
    }

    spelt -> Set {
        "s will contain only letters ('a'-'z')." means "s[i] in {'a'..'z'}"
        [(a: listed)] => Some(a),

        "s will contain only letters ('a'-'z', 'A'-'Z')." means "s[i] in {'A'..'Z', 'a'..'z'}"
        [(a: listed) "and|or?" (b: spelt)] => Some(a.union(&b)),
    }

    listed -> Set {
        "s[0] will be 'A'." means "s[0] = 'A'"
        [(a: character)] => Some(Set::one(a)),

        "s[0] will be 'A'-'F'." means "s[0] in {'A'..'F'}"
        ["from?" (a: character) "-|to|through|;_;|;_;_;" (b: character)]
            => (a <= b).then(|| Set::range(a, b)),

        "s will contain only characters between 'A' and 'F'." means "s[i] in {'A'..'F'}"
        ["between" (a: character) "and" (b: character)] => (a <= b).then(|| Set::range(a, b)),
    }

    class -> Set {
        "s will contain only lowercase letters." means "s[i] in {'a'..'z'}"
        ["lowercase english|latin|alphabetic? letter|character"] => Some(Set::characters("az")),

        "s will contain only uppercase letters." means "s[i] in {'A'..'Z'}"
        ["uppercase english|latin|alphabetic? letter|character"] => Some(Set::characters("AZ")),

        "s will contain only English letters." means "s[i] in {'A'..'Z', 'a'..'z'}"
        ["lowercase_and_uppercase|uppercase_and_lowercase|lowercase_or_uppercase|uppercase_or_lowercase?"
            "english|latin? letter"]
            => Some(Set::characters("AZaz")),

        "s will contain only lowercase and uppercase characters."
        means "s[i] in {'A'..'Z', 'a'..'z'}"
        ["lowercase_and_uppercase|uppercase_and_lowercase character"]
            => Some(Set::characters("AZaz")),

        "s will contain only decimal digits." means "s[i] in {'0'..'9'}"
        ["decimal|numeric? digit"] => Some(Set::characters("09")),

        "s will contain only non-zero digits." means "s[i] in {'1'..'9'}"
        ["nonzero digit"] => Some(Set::characters("19")),

        "s will contain only letters and spaces." means "s[i] in {' ', 'A'..'Z', 'a'..'z'}"
        ["space|blank_space"] => Some(Set::one(b' ')),

        "s will contain only digits and commas." means "s[i] in {',', '0'..'9'}"
        [(mark: named_mark)] => Some(Set::one(mark)),

        "s will contain only alphanumeric characters."
        means "s[i] in {'0'..'9', 'A'..'Z', 'a'..'z'}"
        ["alphanumeric character"] => Some(Set::characters("09AZaz")),

        "s will contain only alphabetic characters." means "s[i] in {'A'..'Z', 'a'..'z'}"
        ["alphabetic|alphabetical character|letter"] => Some(Set::characters("AZaz")),

        "s will contain only letters (both uppercase and lowercase)."
        means "s[i] in {'A'..'Z', 'a'..'z'}"
        ["letter ( both|either?"
            "uppercase_and_lowercase|lowercase_and_uppercase|uppercase_or_lowercase|lowercase_or_uppercase )"]
            => Some(Set::characters("AZaz")),

        "s will contain only lowercase letters of the English alphabet." means "s[i] in {'a'..'z'}"
        [(a: class) "of|from english|latin alphabet"] => within(a, &Set::characters("AZaz")),

        "s will contain only printable ASCII characters." means "s[i] in {' '..'~'}"
        ["printable ascii character"] => Some(Set::characters(" ~")),
    }
}

/// Sets in a list do not overlap. In "the digits '0' and '1'", the class is no item of its own.
pub fn beside(one: Set, other: Set) -> Option<Set> {
    (one.intersection(&other).count() == 0).then(|| one.union(&other))
}

/// The characters that a text holds.
pub fn spelling(text: &str) -> Set {
    text.bytes().map(Set::one).collect()
}

pub fn within(part: Set, whole: &Set) -> Option<Set> {
    (part.union(whole) == *whole).then_some(part)
}

pub fn code(parser: &Parser, at: usize) -> Parses<i128> {
    token(
        at,
        parser.tokens.get(at).and_then(|token| match *token {
            Token::Integer(code @ 0..128) => Some(code),
            _ => None,
        }),
    )
}

pub fn character(parser: &Parser, at: usize) -> Parses<u8> {
    token(
        at,
        parser.tokens.get(at).and_then(|token| match token {
            Token::Char(byte) => Some(*byte),
            Token::Text(text) if text.len() == 1 => text.bytes().next(),
            _ => None,
        }),
    )
}

pub fn text(parser: &Parser, at: usize) -> Parses<String> {
    token(
        at,
        parser.tokens.get(at).and_then(|token| match token {
            Token::Text(text) => Some(text.clone()),
            _ => None,
        }),
    )
}

/// The name of a mark, before the mark itself: "question mark", in `question mark ('?')`.
pub fn mark(parser: &Parser, at: usize) -> Parses<bool> {
    const NAMES: &str = "period dot comma hyphen dash minus plus asterisk star underscore slash \
        backslash colon semicolon apostrophe question exclamation mark point sign zero one number dashes slashes \
        hash pound sharp equal parenthesis parentheses bracket brace left right opening closing \
        open close character forward dollar percent ampersand caret pipe vertical bar blank";
    run_of_words(parser, at, |word| {
        NAMES.split(' ').any(|name| word == name || word.strip_suffix('s') == Some(name))
    })
}

/// What a character stands for, after it: "empty cell", in `'.' (empty cell)`.
pub fn gloss(parser: &Parser, at: usize) -> Parses<bool> {
    const DEMANDS: &str = "at only not no exactly each be contain if once twice except distinct \
        without with never leading trailing first last start end consecutive duplicate unless but sorted order \
        alternating alternately repeating balanced matching";
    run_of_words(parser, at, |word| {
        word.starts_with(char::is_alphabetic) && !is_among(DEMANDS, word)
    })
}

pub fn run_of_words(parser: &Parser, at: usize, fits: impl Fn(&str) -> bool) -> Parses<bool> {
    let run = (at..at + 4).take_while(|&at| parser.word(at).is_some_and(&fits));
    Parses::new(run.map(|last| (true, last + 1)).collect())
}

/// A capital that stands for itself, as in "L or R".
pub fn bare_letter(parser: &Parser, at: usize) -> Parses<u8> {
    let word = parser.written(at).filter(|word| word.len() == 1 && parser.named(at).is_none());
    token(at, word.and_then(|word| word.bytes().next()).filter(u8::is_ascii_uppercase))
}

/// A mark whose name leaves no doubt.
fn named_mark(parser: &Parser, at: usize) -> Parses<u8> {
    const NAMES: [(&str, u8); 9] = [
        ("asterisk|asterisks", b'*'),
        ("comma|commas", b','),
        ("period|periods|dot|dots", b'.'),
        ("hyphen|hyphens|dash|dashes|minus_sign|minus_signs", b'-'),
        ("plus_sign|plus_signs", b'+'),
        ("underscore|underscores", b'_'),
        ("colon|colons", b':'),
        ("question_mark|question_marks", b'?'),
        ("exclamation_mark|exclamation_marks", b'!'),
    ];
    let ends = |(name, mark)| parser.words(name, at).into_iter().map(move |end| (mark, end));
    Rc::new(NAMES.into_iter().flat_map(ends).collect())
}

fn digit_range(low: i128, high: i128) -> Option<Set> {
    let zero = i128::from(b'0');
    (low < high && high <= 9).then(|| Set::range(zero + low, zero + high))
}
