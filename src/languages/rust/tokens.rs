//! Reads Rust source as tokens, each of which knows where it stands in the text.

use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};
use std::collections::BTreeSet;
use std::ops::Range;

/// No person nests brackets this deep. The limit is needed because all that reads tokens recurses
/// into them.
const MAX_DEPTH: usize = 200;
/// syn recurses on a long chain of operators too.
const STACK_BYTES: usize = 1 << 30;

/// Splits a text into tokens. Returns `None` if the text is not Rust, which rustc then explains
/// better than we could.
pub fn lex(text: &str) -> Option<Vec<TokenTree>> {
    let stream: TokenStream = text.parse().ok()?;
    let mut open = vec![(0, stream.clone())];
    while let Some((depth, stream)) = open.pop() {
        for token in stream {
            match token {
                TokenTree::Group(_) if depth == MAX_DEPTH => return None,
                TokenTree::Group(group) => open.push((depth + 1, group.stream())),
                _ => (),
            }
        }
    }
    Some(stream.into_iter().collect())
}

/// Runs `work` on a stack that is large enough for syn.
pub fn on_a_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> anyhow::Result<T> {
    std::thread::scope(|scope| {
        let thread =
            std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
        thread.join().map_err(|_| anyhow::anyhow!("a job has failed"))
    })
}

/// Returns the tokens between a group's brackets.
pub fn inside(group: &Group) -> Vec<TokenTree> {
    group.stream().into_iter().collect()
}

/// Whether the token is that word or that mark.
pub fn is(token: Option<&TokenTree>, text: &str) -> bool {
    match token {
        Some(TokenTree::Ident(word)) => word == text,
        Some(TokenTree::Punct(mark)) => text.chars().eq([mark.as_char()]),
        _ => false,
    }
}

/// Returns the token that stands so many `places` before the one `at`.
pub fn before(tokens: &[TokenTree], at: usize, places: usize) -> Option<&TokenTree> {
    tokens.get(at.checked_sub(places)?)
}

/// Returns the token's text if it is a word, without any `r#`.
pub fn name(token: Option<&TokenTree>) -> Option<String> {
    let TokenTree::Ident(word) = token? else { return None };
    Some(word.to_string().trim_start_matches("r#").into())
}

/// Returns the name of the macro whose `macro_rules` is at that token.
pub fn macro_name(tokens: &[TokenTree], at: usize) -> Option<String> {
    let has_body = matches!(tokens.get(at + 3), Some(TokenTree::Group(_)));
    if is(tokens.get(at), "macro_rules") && has_body { name(tokens.get(at + 2)) } else { None }
}

/// Returns the token as a group, if it has these brackets.
pub fn group(token: Option<&TokenTree>, delimiter: Delimiter) -> Option<&Group> {
    let TokenTree::Group(group) = token? else { return None };
    if group.delimiter() == delimiter { Some(group) } else { None }
}

/// Returns the value of a string literal.
pub fn string(token: Option<&TokenTree>) -> Option<String> {
    let TokenTree::Literal(literal) = token? else { return None };
    let syn::Lit::Str(text) = syn::Lit::new(literal.clone()) else { return None };
    Some(text.value())
}

/// Whether a `::` starts at that token.
pub fn is_colons(tokens: &[TokenTree], at: usize) -> bool {
    let is_joint =
        matches!(tokens.get(at), Some(TokenTree::Punct(mark)) if mark.spacing() == Spacing::Joint);
    is_joint && is(tokens.get(at), ":") && is(tokens.get(at + 1), ":")
}

pub fn follows_colons(tokens: &[TokenTree], at: usize) -> bool {
    at >= 2 && is_colons(tokens, at - 2)
}

/// Whether a path starts with a `::` at that token, as `::std::io` does.
pub fn is_leading_colons(tokens: &[TokenTree], at: usize) -> bool {
    let continues_a_path = match before(tokens, at, 1) {
        Some(TokenTree::Ident(word)) => {
            let is_a_lifetime = is(before(tokens, at, 2), "'");
            let keywords =
                "as break const dyn else for if impl in let match mut return use where while";
            !is_a_lifetime
                && (is(before(tokens, at, 2), "$")
                    || !crate::support::text::is_among(keywords, &word.to_string()))
        }
        // `Vec<T>::new` continues a path, and `-> ::std::X` does not.
        mark if is(mark, ">") => !["-", "="].iter().any(|start| is(before(tokens, at, 2), start)),
        // A macro may repeat the start of a path, as in `$($name)::+::last`.
        Some(TokenTree::Group(_)) => is(before(tokens, at, 2), "$"),
        _ => false,
    };
    is_colons(tokens, at) && !continues_a_path
}

/// Calls `visit` for each token at any depth, with the tokens of its group and its index among
/// them.
pub fn walk(tokens: &[TokenTree], visit: &mut impl FnMut(&[TokenTree], usize)) {
    for (at, token) in tokens.iter().enumerate() {
        visit(tokens, at);
        if let TokenTree::Group(group) = token {
            walk(&inside(group), visit);
        }
    }
}

/// Ranges of a text, each with its replacement.
pub type Edits = Vec<(Range<usize>, String)>;

/// Applies edits to a text. Their ranges must not overlap.
pub fn edited(text: &str, mut edits: Edits) -> String {
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    let mut new = String::new();
    let mut copied = 0;
    for (range, replacement) in edits {
        new.extend([&text[copied..range.start.max(copied)], &replacement]);
        copied = range.end.max(copied);
    }
    new + &text[copied..]
}

/// Returns the range of the text that some tokens cover. There must be at least one.
pub fn range(tokens: &[TokenTree]) -> Range<usize> {
    tokens[0].span().byte_range().start..tokens[tokens.len() - 1].span().byte_range().end
}

/// Lists the words at any depth. Those in the braces of a string count too, since `"{LIMIT}"` names
/// an item.
pub fn words(tokens: &[TokenTree]) -> BTreeSet<String> {
    let mut words = BTreeSet::new();
    walk(tokens, &mut |beside, at| {
        words.extend(name(beside.get(at)));
        words.extend(captured(&beside[at]));
    });
    words
}

/// Lists the names that a format string may capture.
pub fn captured(token: &TokenTree) -> Vec<String> {
    let TokenTree::Literal(literal) = token else { return Vec::new() };
    let text = literal.to_string();
    let fields = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    fields.flat_map(words_of_text).collect()
}

/// Lists the identifiers in a plain text.
pub fn words_of_text(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.filter(|word| word.starts_with(|c: char| !c.is_numeric())).map(String::from)
}

/// One `#[…]`.
pub struct Attribute {
    pub range: Range<usize>,
    pub within: Vec<TokenTree>,
}

impl Attribute {
    /// Returns the attribute that starts at that token, if one does.
    pub fn at(tokens: &[TokenTree], at: usize) -> Option<Self> {
        if !is(tokens.get(at), "#") {
            return None;
        }
        let brackets = group(tokens.get(at + 1), Delimiter::Bracket)?;
        Some(Attribute { range: range(&tokens[at..at + 2]), within: inside(brackets) })
    }

    /// Lists the attributes of the item whose keyword is at that token, the nearest first.
    pub fn all_before(tokens: &[TokenTree], mut at: usize) -> Vec<Self> {
        if is(before(tokens, at, 2), "pub")
            && group(before(tokens, at, 1), Delimiter::Parenthesis).is_some()
        {
            at -= 2;
        } else if is(before(tokens, at, 1), "pub") {
            at -= 1;
        }
        let starts = (0..at.saturating_sub(1)).rev().step_by(2);
        starts.map_while(|start| Attribute::at(tokens, start)).collect()
    }

    pub fn is(&self, name: &str) -> bool {
        is(self.within.first(), name)
    }

    /// Returns the tokens between the parentheses of `#[name(…)]`.
    pub fn arguments(&self) -> Vec<TokenTree> {
        group(self.within.get(1), Delimiter::Parenthesis).map(inside).unwrap_or_default()
    }
}
