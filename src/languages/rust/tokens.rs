//! Rust source as rustc's own tokens, each of which knows where it stands in the text.

use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};

/// Deeper brackets than any person writes. What reads tokens recurses into them.
const MAX_DEPTH: usize = 200;
/// syn recurses on a long chain of operators too.
const STACK_BYTES: usize = 1 << 30;

/// There are none if the text is no Rust, which rustc then says better than we could.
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

/// For whatever calls syn.
pub fn on_a_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> anyhow::Result<T> {
    std::thread::scope(|scope| {
        let thread =
            std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
        thread.join().map_err(|_| anyhow::anyhow!("a job has failed"))
    })
}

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

/// The token so many places before that one.
pub fn before(tokens: &[TokenTree], at: usize, places: usize) -> Option<&TokenTree> {
    tokens.get(at.checked_sub(places)?)
}

/// A word, without the `r#` that it may have.
pub fn name(token: Option<&TokenTree>) -> Option<String> {
    let TokenTree::Ident(word) = token? else { return None };
    Some(word.to_string().trim_start_matches("r#").into())
}

pub fn group(token: Option<&TokenTree>, delimiter: Delimiter) -> Option<&Group> {
    let TokenTree::Group(group) = token? else { return None };
    (group.delimiter() == delimiter).then_some(group)
}

/// The text of a string literal.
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
    let goes_on_from = match before(tokens, at, 1) {
        Some(TokenTree::Ident(word)) => {
            let is_a_lifetime = is(before(tokens, at, 2), "'");
            let keywords =
                "as break const dyn else for if impl in let match mut return use where while";
            !is_a_lifetime
                && (is(before(tokens, at, 2), "$")
                    || !crate::text::is_among(keywords, &word.to_string()))
        }
        mark if is(mark, ">") => !["-", "="].iter().any(|start| is(before(tokens, at, 2), start)),
        // A macro may repeat the start of a path, as in `$($name)::+::last`.
        Some(TokenTree::Group(_)) => is(before(tokens, at, 2), "$"),
        _ => false,
    };
    is_colons(tokens, at) && !goes_on_from
}

/// Calls `visit` on each token at any depth, with those beside it.
pub fn walk(tokens: &[TokenTree], visit: &mut impl FnMut(&[TokenTree], usize)) {
    for (at, token) in tokens.iter().enumerate() {
        visit(tokens, at);
        if let TokenTree::Group(group) = token {
            walk(&inside(group), visit);
        }
    }
}

/// The text, with each of these ranges replaced. They must not overlap.
pub fn edited(text: &str, mut edits: Vec<(std::ops::Range<usize>, String)>) -> String {
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    let mut new = String::new();
    let mut copied = 0;
    for (range, replacement) in edits {
        new.extend([&text[copied..range.start.max(copied)], &replacement]);
        copied = range.end.max(copied);
    }
    new + &text[copied..]
}
