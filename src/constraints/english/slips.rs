//! Second tries at a bullet that was not read. Each says what it assumes, which `show` prints.

use super::tokens::{Lexed, Token};
use crate::text::is_among;
use crate::value::{Param, Signature, Type};

/// The tokens without a slip of the pen, where only one thing can be meant.
pub fn mended(tokens: &Lexed, signature: &Signature) -> Option<(Lexed, String)> {
    let mut mended = tokens.clone();
    let is_doubled = |pair: &[Token]| matches!(pair, [Token::Word(one, word), Token::Word(other, _)] if one == other && word.len() > 1);
    if let Some(at) = tokens.all.windows(2).position(is_doubled) {
        let Token::Word(written, _) = mended.all.remove(at) else { return None };
        mended.commas.iter_mut().filter(|comma| **comma > at).for_each(|comma| *comma -= 1);
        return Some((mended, format!("`{written}` is there twice by mistake")));
    }
    let mut assumption = None;
    for token in &mut mended.all {
        if let Token::Word(written, word) = token
            && written.to_lowercase() == *word
            && let Some(name) = misspelt_name(written, signature)
        {
            assumption = Some(format!("`{written}` means `{name}`"));
            *token = Token::Word(name.to_string(), name.to_lowercase());
        }
    }
    Some((mended, assumption?))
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
pub fn renamings(
    tokens: &Lexed,
    signature: &Signature,
    bullets: &[String],
) -> Vec<(Lexed, String)> {
    const NO_ARGUMENT: &str =
        "answer result return returned output solution input array sequence list it";
    let words: Vec<_> = bullets
        .iter()
        .flat_map(|bullet| bullet.split(|c: char| !c.is_alphanumeric() && c != '_'))
        .collect();
    let is_unnamed = |param: &&Param| {
        !words.iter().any(|word| word.eq_ignore_ascii_case(&param.name) && *word != "a")
    };
    let unnamed: Vec<_> = signature.params.iter().filter(is_unnamed).collect();
    let [Param { name, ty: Type { is_array: true, .. }, .. }] = unnamed[..] else {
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
            renamed.all[at] = Token::Word(name.clone(), name.to_lowercase());
            renamings.push((renamed, format!("`{written}` means `{name}`")));
        }
    }
    renamings
}

/// The words before a remark that only explains them, such as "i.e., it has no cycles".
pub fn before_explanation(bullet: &str) -> Option<(&str, String)> {
    const OPENINGS: [&str; 7] = [
        "i.e.",
        "that is,",
        "in other words",
        "as explained in",
        "as described in",
        "as defined in",
        "this means that",
    ];
    let lower = bullet.to_ascii_lowercase();
    let (at, opening) =
        OPENINGS.iter().filter_map(|opening| Some((lower.find(opening)?, opening))).min()?;
    let head = bullet[..at].trim_end_matches([' ', ',', '(', '.', ';']);
    Some((head, format!("the words from `{}` on add nothing", opening.trim_end_matches(','))))
}
