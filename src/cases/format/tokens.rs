//! Compares two texts as AtCoder, Codeforces and Kattis do: token by token, as bytes.

use crate::cases::value::Value;
use crate::support::text::clip;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// The default asks for the very same tokens.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TokenRules {
    /// A number is right if it is within either.
    pub absolute_error: f64,
    pub relative_error: f64,
    pub ignores_case: bool,
    /// Whether each run of spaces and line breaks is a token too, as Kattis may ask.
    pub compares_spaces: bool,
}

/// The first tokens that differ. Each is a slice of its text, and is empty where that has ended.
pub struct Difference<'a> {
    pub found: InputToken<'a>,
    pub wanted: InputToken<'a>,
}

#[derive(Clone, Copy)]
pub struct InputToken<'a> {
    bytes: &'a [u8],
    /// All of the text before it.
    pub before: &'a [u8],
}

impl TokenRules {
    pub fn with_tolerance(self, tolerance: f64) -> Self {
        TokenRules { absolute_error: tolerance, relative_error: tolerance, ..self }
    }

    pub fn tolerance(self) -> f64 {
        self.absolute_error.max(self.relative_error)
    }

    pub fn difference<'a>(self, received: &'a [u8], expected: &'a [u8]) -> Option<Difference<'a>> {
        if received == expected {
            return None;
        }
        let both =
            tokens(received, self.compares_spaces).zip(tokens(expected, self.compares_spaces));
        let mut both =
            both.take_while(|(found, wanted)| !found.bytes.is_empty() || !wanted.bytes.is_empty());
        let (found, wanted) =
            both.find(|(found, wanted)| !self.accepts(found.bytes, wanted.bytes))?;
        Some(Difference { found, wanted })
    }

    fn accepts(self, found: &[u8], wanted: &[u8]) -> bool {
        found == wanted
            || self.ignores_case && found.eq_ignore_ascii_case(wanted)
            || self.is_close(found, wanted)
    }

    /// Two integers are never close, but for `-0` and `0`: past 2^53 a double cannot tell them apart.
    fn is_close(self, found: &[u8], wanted: &[u8]) -> bool {
        let number = |token| {
            str::from_utf8(token).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
        };
        let is_fraction = |token: &[u8]| token.iter().any(|byte| b".eE".contains(byte));
        let Some((got, want)) =
            number(found).zip(number(wanted)).filter(|_| self.tolerance() > 0.0)
        else {
            return false;
        };
        let bound = self.absolute_error.max(self.relative_error * want.abs());
        let is_within =
            Value::Double(got).matches(&Value::Double(want), bound / want.abs().max(1.0));
        is_within && (is_fraction(found) || is_fraction(wanted) || got == 0.0 && want == 0.0)
    }
}

/// Splits a text into tokens. After the last come empty ones, without end.
fn tokens(text: &[u8], keeps_spaces: bool) -> impl Iterator<Item = InputToken<'_>> {
    let data = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
    let runs = data.chunk_by(|one, next| one.is_ascii_whitespace() == next.is_ascii_whitespace());
    let words = runs.filter(move |run| keeps_spaces || !run[0].is_ascii_whitespace());
    let words = words.map(move |bytes| InputToken {
        bytes,
        before: &text[..bytes.as_ptr().addr() - text.as_ptr().addr()],
    });
    words.chain(std::iter::repeat(InputToken { bytes: &[], before: text.trim_ascii_end() }))
}

impl InputToken<'_> {
    /// From 1.
    pub fn line(self) -> usize {
        self.before.iter().filter(|&&byte| byte == b'\n').count() + 1
    }

    fn place(self) -> String {
        let on_its_line = self.before.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        let earlier =
            tokens(on_its_line, false).take_while(|token| !token.bytes.is_empty()).count();
        format!("line {}, token {}", self.line(), earlier + 1)
    }

    /// Bytes that are no UTF-8 are spelt out, so that two of them can be told apart.
    fn shown(self) -> String {
        let start = &self.bytes[..self.bytes.len().min(300)];
        if start.trim_ascii().is_empty() {
            return clip(&start.escape_ascii().to_string(), 60);
        }
        let spelt = |chunk: std::str::Utf8Chunk| {
            format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii())
        };
        clip(&start.utf8_chunks().map(spelt).collect::<String>(), 60)
    }
}

impl Difference<'_> {
    pub fn reason(&self) -> String {
        let (found, wanted) = (self.found, self.wanted);
        let (received, expected) = (found.shown(), wanted.shown());
        if wanted.bytes.is_empty() {
            return format!(
                "{}: expected the end of the output, found `{received}`",
                found.place()
            );
        } else if found.bytes.is_empty() && found.before.is_empty() {
            return format!("it printed nothing; expected `{expected}`");
        } else if found.bytes.is_empty() {
            return format!(
                "{}: expected `{expected}`, found the end of the output",
                wanted.place()
            );
        }
        let same = found.bytes.iter().zip(wanted.bytes).take_while(|(a, b)| a == b).count();
        let within =
            if same < 60 { String::new() } else { format!("; they first differ at index {same}") };
        format!("{}: expected `{expected}`, found `{received}`{within}", found.place())
    }
}

#[cfg(test)]
mod tests {
    use super::TokenRules;
    use crate::cases::format::tests::seeded;
    use proptest::prelude::*;

    fn token_difference(received: &str, expected: &str, tolerance: f64) -> Option<String> {
        let rules = TokenRules::default().with_tolerance(tolerance);
        Some(rules.difference(received.as_bytes(), expected.as_bytes())?.reason())
    }

    #[test]
    fn each_kind_of_error_has_its_own_bound() {
        let accepts = |rules: TokenRules, found: &str, wanted: &str| {
            rules.accepts(found.as_bytes(), wanted.as_bytes())
        };
        let absolute = TokenRules { absolute_error: 1e-3, ..TokenRules::default() };
        let relative = TokenRules { relative_error: 1e-3, ..TokenRules::default() };
        assert!(accepts(absolute, "0.0011", "0.001") && !accepts(relative, "0.0011", "0.001"));
        assert!(accepts(relative, "1000.5", "1000") && !accepts(absolute, "1000.5", "1000"));
        assert!(accepts(absolute, "-0", "0") && !accepts(TokenRules::default(), "-0", "0"));
    }

    #[test]
    fn names_the_first_token_that_differs() {
        for (received, tolerance, wanted) in [
            ("Yes 1000000007\t0.5\n\n", 0.0, ""),
            ("yes\n1000000007 0.5", 0.0, "line 1, token 1: expected `Yes`, found `yes`"),
            ("Yes\n1000000007 0.50", 0.0, "line 2, token 2: expected `0.5`, found `0.50`"),
            ("Yes\n1000000007 5.000009e-1", 1e-6, ""),
            ("Yes\n1000000007 0.500002", 1e-6, "line 2, token 2: expected `0.5`, found `0.500002`"),
            ("Yes\n1000000007 nan", 1e-6, "line 2, token 2: expected `0.5`, found `nan`"),
            (
                "Yes\n1000000008 0.5",
                1e-6,
                "line 2, token 1: expected `1000000007`, found `1000000008`",
            ),
            (
                "Yes\n1000000007",
                0.0,
                "line 2, token 2: expected `0.5`, found the end of the output",
            ),
            (
                "Yes\n1000000007 0.5\n7",
                0.0,
                "line 3, token 1: expected the end of the output, found `7`",
            ),
            ("\n", 0.0, "it printed nothing; expected `Yes`"),
        ] {
            let difference = token_difference(received, "Yes\n1000000007 0.5\n", tolerance);
            assert_eq!(difference.unwrap_or_default(), wanted);
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn only_the_tokens_count(one in "[ab \n]{0,6}", other in "[ab \n]{0,6}") {
            let tokens = |text: &str| text.split([' ', '\n']).filter(|token| !token.is_empty()).map(String::from).collect::<Vec<_>>();
            prop_assert_eq!(token_difference(&one, &other, 0.0).is_none(), tokens(&one) == tokens(&other));
        }
    }
}
