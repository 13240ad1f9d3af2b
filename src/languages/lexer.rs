//! Just enough of the languages with braces to find a declaration.

use crate::format::Cursor;

/// A name or a mark, outside of comments and literals.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    pub at: usize,
    /// How many braces are open around it.
    pub depth: usize,
}

pub fn tokens(source: &str) -> Vec<Token<'_>> {
    const SKIPPED: [(&str, &str); 6] = [
        ("//", "\n"),
        ("/*", "*/"),
        ("\"\"\"", "\"\"\""),
        ("r#\"", "\"#"),
        ("@\"", "\""),
        ("\"", "\""),
    ];
    let (mut cursor, mut tokens, mut depth) = (Cursor::new(source, 0), Vec::new(), 0_usize);
    loop {
        cursor.skip_space();
        let (at, rest) = (cursor.at, cursor.rest());
        // A lone quote starts a lifetime in Rust.
        let is_char =
            rest.starts_with("'\\") || rest.starts_with('\'') && rest.chars().nth(2) == Some('\'');
        let mut skipped = SKIPPED.into_iter().chain(is_char.then_some(("'", "'")));
        if let Some((opener, closer)) = skipped.find(|(opener, _)| cursor.eat_str(opener)) {
            while !cursor.eat_str(closer) && !cursor.is_at_end() {
                if cursor.next_char() == Some('\\') && opener == closer {
                    cursor.next_char();
                }
            }
            continue;
        }
        if cursor.take_while(|c| c.is_alphanumeric() || c == '_' || c == '$').is_empty()
            && cursor.next_char().is_none()
        {
            return tokens;
        }
        let text = &source[at..cursor.at];
        depth = depth.saturating_sub(usize::from(text == "}"));
        tokens.push(Token { text, at, depth });
        depth += usize::from(text == "{");
    }
}

/// Where two tokens stand side by side.
pub fn find_pair(tokens: &[Token], first: &str, second: &str) -> Option<usize> {
    tokens.windows(2).position(|pair| pair[0].text == first && pair[1].text == second)
}

/// The source, with each token that `replacement` gives a text for replaced.
pub fn replaced<'a>(
    source: &str,
    tokens: &[Token],
    replacement: impl Fn(usize) -> Option<&'a str>,
) -> String {
    let (mut text, mut copied) = (String::new(), 0);
    for (index, token) in tokens.iter().enumerate() {
        if let Some(new) = replacement(index) {
            text.extend([&source[copied..token.at], new]);
            copied = token.at + token.text.len();
        }
    }
    text + &source[copied..]
}
