//! Splits a source into tokens, knowing just enough of each language to find a declaration.

use crate::cases::format::Cursor;
use crate::support::text::is_among;

/// A name or a mark, outside of comments and literals.
#[derive(Clone, Copy)]
pub struct SourceToken<'a> {
    pub text: &'a str,
    /// The byte of the source at which the token starts.
    pub at: usize,
    /// The number of braces that are open around the token.
    pub depth: usize,
}

/// A kind of comment or literal.
struct Skipped {
    opener: &'static str,
    closer: &'static str,
    has_escapes: bool,
}

const fn raw(opener: &'static str, closer: &'static str) -> Skipped {
    Skipped { opener, closer, has_escapes: false }
}

const fn quoted(quote: &'static str) -> Skipped {
    Skipped { opener: quote, closer: quote, has_escapes: true }
}

const WITH_BRACES: &[Skipped] = &[
    raw("//", "\n"),
    raw("/*", "*/"),
    raw("r##\"", "\"##"),
    raw("r#\"", "\"#"),
    raw("br#\"", "\"#"),
    raw("r\"", "\""),
    raw("br\"", "\""),
    raw("R\"(", ")\""),
    raw("@\"", "\""),
    quoted("\"\"\""),
    quoted("\""),
];
const PYTHON: &[Skipped] =
    &[raw("#", "\n"), quoted("\"\"\""), quoted("'''"), quoted("\""), quoted("'")];

/// Splits a source in C++, Java, C# or Rust.
pub fn tokens(source: &str) -> Vec<SourceToken<'_>> {
    tokens_outside(WITH_BRACES, source)
}

pub fn python_tokens(source: &str) -> Vec<SourceToken<'_>> {
    tokens_outside(PYTHON, source)
}

fn tokens_outside<'a>(skipped: &[Skipped], source: &'a str) -> Vec<SourceToken<'a>> {
    let mut cursor = Cursor::new(source, 0);
    let mut tokens = Vec::new();
    let mut depth = 0_usize;
    loop {
        cursor.skip_space();
        let at = cursor.at;
        let rest = cursor.rest();
        // A lone quote starts a lifetime in Rust.
        let is_char =
            rest.starts_with("'\\") || rest.starts_with('\'') && rest.chars().nth(2) == Some('\'');
        let character = if is_char { Some(quoted("'")) } else { None };
        if let Some(kind) =
            skipped.iter().chain(&character).find(|kind| cursor.eat_str(kind.opener))
        {
            while !cursor.eat_str(kind.closer) && !cursor.is_at_end() {
                if cursor.next_char() == Some('\\') && kind.has_escapes {
                    cursor.next_char();
                }
            }
            continue;
        }
        // A token is a name, or else one character.
        let name = cursor.take_while(|c| c.is_alphanumeric() || c == '_' || c == '$');
        if name.is_empty() && cursor.next_char().is_none() {
            return tokens;
        }
        let text = &source[at..cursor.at];
        depth = depth.saturating_sub(usize::from(text == "}"));
        tokens.push(SourceToken { text, at, depth });
        depth += usize::from(text == "{");
    }
}

/// Returns the first index at which these two tokens stand side by side.
pub fn find_pair(tokens: &[SourceToken], first: &str, second: &str) -> Option<usize> {
    tokens.windows(2).position(|pair| pair[0].text == first && pair[1].text == second)
}

/// Rewrites the source. `replacement` is given each token's index, and returns any new text for it.
pub fn replaced<T: AsRef<str>>(
    source: &str,
    tokens: &[SourceToken],
    replacement: impl Fn(usize) -> Option<T>,
) -> String {
    let mut text = String::new();
    let mut copied = 0;
    for (index, token) in tokens.iter().enumerate() {
        if let Some(new) = replacement(index) {
            text.extend([&source[copied..token.at], new.as_ref()]);
            copied = token.at + token.text.len();
        }
    }
    text + &source[copied..]
}

/// Whether any token is among these words.
pub fn mentions(tokens: &[SourceToken], words: &str) -> bool {
    tokens.iter().any(|token| is_among(words, token.text))
}
