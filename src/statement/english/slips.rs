//! Second tries at a bullet that was not read. Each says what it assumes, which `show` prints.

use super::tokens::{Lexed, Token};
use crate::cases::value::{Param, Signature, Type};
use crate::support::text::is_among;
use std::collections::BTreeSet;

/// The tokens as they were meant, and the words that say so.
pub type Repair = (Lexed, String);

/// Every repair that may apply, the surest first.
pub fn repairs(tokens: &Lexed, signature: &Signature, bullets: &[String]) -> Vec<Repair> {
    let repairs = [
        without_doubled_words(tokens),
        with_names_mended(tokens, signature, bullets),
        with_between(tokens),
    ];
    repairs.into_iter().flatten().collect()
}

fn word(written: &str) -> Token {
    Token::Word(written.to_string(), written.to_lowercase())
}

fn without_doubled_words(tokens: &Lexed) -> Option<Repair> {
    let is_doubled = |pair: &[Token]| matches!(pair, [Token::Word(one, word), Token::Word(other, _)] if one == other && word.len() > 1);
    let mut mended = tokens.clone();
    let mut assumption = None;
    while let Some(at) = mended.all.windows(2).position(is_doubled) {
        let Token::Word(written, _) = mended.all.remove(at) else { return None };
        mended.commas.iter_mut().filter(|comma| **comma > at).for_each(|comma| *comma -= 1);
        assumption = Some(format!("`{written}` is there twice by mistake"));
    }
    Some((mended, assumption?))
}

/// "n will be 1 and 50, inclusive."
fn with_between(tokens: &Lexed) -> Option<Repair> {
    let [
        head @ ..,
        Token::Word(_, verb),
        Token::Integer(low),
        Token::Word(_, and),
        Token::Integer(high),
    ] = &tokens.all[..]
    else {
        return None;
    };
    let mut mended = tokens.clone();
    mended.all.insert(head.len() + 1, word("between"));
    let is_range =
        tokens.says_inclusive && is_among("be contain", verb) && and == "and" && low < high;
    is_range.then(|| (mended, "`between` was left out".into()))
}

fn with_names_mended(tokens: &Lexed, signature: &Signature, bullets: &[String]) -> Option<Repair> {
    let unnamed = unnamed(signature, bullets);
    let mut mended = tokens.clone();
    let mut assumptions = Vec::new();
    for token in &mut mended.all {
        if let Token::Word(written, word) = token
            && written.to_lowercase() == *word
            && signature.params.iter().all(|param| param.name != *written)
            && let Some(name) = misspelt_name(written, signature).or(former_name(written, &unnamed))
        {
            assumptions.push(format!("`{written}` means `{name}`"));
            *token = self::word(name);
        }
    }
    assumptions.dedup();
    (!assumptions.is_empty()).then(|| (mended, assumptions.join(", and ")))
}

/// The one argument that no bullet names, and whose name is much like a word: `dist` for
/// `distances`, or `gnomesAvailable` for `availableGnomes`.
fn former_name<'a>(word: &str, unnamed: &[&'a Param]) -> Option<&'a str> {
    let is_alike = |name: &&str| {
        let (one, other) = (name.to_lowercase(), word.to_lowercase());
        let is_shortened =
            one.len().min(other.len()) >= 4 && (one.starts_with(&other) || other.starts_with(&one));
        let parts = parts_of(name);
        is_shortened || parts.len() > 1 && parts == parts_of(word)
    };
    let mut alike = unnamed.iter().map(|param| param.name.as_str()).filter(is_alike);
    alike.next().filter(|_| alike.next().is_none())
}

/// The words of a name in camel case.
fn parts_of(name: &str) -> BTreeSet<String> {
    let spaced: String =
        name.chars().flat_map(|c| c.is_uppercase().then_some(' ').into_iter().chain([c])).collect();
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

/// The arguments that no bullet names.
fn unnamed<'a>(signature: &'a Signature, bullets: &[String]) -> Vec<&'a Param> {
    let words: Vec<_> = bullets
        .iter()
        .flat_map(|bullet| bullet.split(|c: char| !c.is_alphanumeric() && c != '_'))
        .collect();
    let is_unnamed = |param: &&Param| {
        !words.iter().any(|word| word.eq_ignore_ascii_case(&param.name) && *word != "a")
    };
    signature.params.iter().filter(is_unnamed).collect()
}

/// The one argument whose name is a single slip from a word. Short names are too much alike to tell.
fn misspelt_name<'a>(word: &str, signature: &'a Signature) -> Option<&'a str> {
    let names = signature.params.iter().map(|param| param.name.as_str());
    let slips = |name: &str| strsim::osa_distance(&name.to_lowercase(), &word.to_lowercase());
    let near: Vec<_> = names.filter(|name| slips(name) <= 2).collect();
    let [name] = near[..] else { return None };
    let has_same_digits =
        name.chars().filter(char::is_ascii_digit).eq(word.chars().filter(char::is_ascii_digit));
    (name.len().min(word.len()) >= 5 && slips(name) == 1 && has_same_digits).then_some(name)
}

/// The ways to put an array that no bullet names in the place of a word, as when a writer has
/// renamed `scores` to `a` everywhere but in the bullets.
pub fn renamings(tokens: &Lexed, signature: &Signature, bullets: &[String]) -> Vec<Repair> {
    const NO_ARGUMENT: &str =
        "answer result return returned output solution input array sequence list it";
    let [Param { name, ty: Type { is_array: true, .. }, .. }] = unnamed(signature, bullets)[..]
    else {
        return Vec::new();
    };

    let is_stranger = |written: &str| {
        written.len() > 3
            && !is_among(NO_ARGUMENT, &written.to_lowercase())
            && signature.params.iter().all(|param| param.name != written)
    };
    let mut renamings = Vec::new();
    for (at, token) in tokens.all.iter().enumerate().take(4) {
        if let Token::Word(written, _) = token
            && is_stranger(written)
        {
            let mut renamed = tokens.clone();
            renamed.all[at] = word(name);
            renamings.push((renamed, format!("`{written}` means `{name}`")));
        }
    }
    renamings
}

/// A bullet without a last few words such as "as described in the problem statement".
pub fn before_a_reference(bullet: &str) -> Option<(&str, String)> {
    const OPENINGS: [&str; 3] = ["as explained in", "as described in", "as defined in"];
    const TARGETS: [&str; 3] = ["the problem statement", "the statement", "the notes"];
    let lower = bullet.to_ascii_lowercase();
    let (at, opening) =
        OPENINGS.iter().find_map(|opening| Some((lower.find(opening)?, opening)))?;
    let target = lower[at + opening.len()..].trim_matches([' ', ')', '.']);
    let head = bullet[..at].trim_end_matches([' ', ',', '(']);
    TARGETS.contains(&target).then(|| (head, format!("the words from `{opening}` on add nothing")))
}

/// The two sides of an "i.e.". Either may say more than the other, so both have to be read.
pub fn restatement(bullet: &str) -> Option<[&str; 2]> {
    const OPENINGS: [&str; 6] =
        ["i.e.", "that is,", "in other words", "formally", "more precisely", "this means that"];
    let lower = bullet.to_ascii_lowercase();
    let (at, opening) =
        OPENINGS.iter().filter_map(|opening| Some((lower.find(opening)?, opening))).min()?;
    let head = bullet[..at].trim_end_matches([' ', ',', '(', '.', ';']);
    let mut tail =
        bullet[at + opening.len()..].trim_start_matches([' ', ',', ':']).trim_end_matches('.');
    if bullet[..at].ends_with('(') {
        tail = tail.strip_suffix(')')?;
    }
    Some([head, tail])
}
