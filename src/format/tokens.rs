//! Compares two texts as AtCoder, Codeforces and Kattis do: token by token, with letter case.

use crate::text::clip;
use crate::value::Value;

/// Says where `received` first differs, if it does. A `tolerance` of 0 asks for the very same tokens.
pub fn token_difference(received: &str, expected: &str, tolerance: f64) -> Option<String> {
    if received == expected {
        return None;
    }
    let mut found = received.split_ascii_whitespace();
    for wanted in expected.split_ascii_whitespace() {
        let shown = || clip(wanted, 60);
        match found.next() {
            Some(token) if token == wanted || is_close(token, wanted, tolerance) => (),
            Some(token) => {
                let (place, found) = (place(token, received), clip(token, 60));
                let same = token.chars().zip(wanted.chars()).take_while(|(a, b)| a == b).count();
                let within = if same < 60 {
                    String::new()
                } else {
                    format!("; they first differ at index {same}")
                };
                return Some(format!("{place}: expected `{}`, found `{found}`{within}", shown()));
            }
            None if received.trim_ascii().is_empty() => {
                return Some(format!("it printed nothing; expected `{}`", shown()));
            }
            None => {
                let place = place(wanted, expected);
                return Some(format!(
                    "{place}: expected `{}`, found the end of the output",
                    shown()
                ));
            }
        }
    }
    let extra = found.next()?;
    Some(format!(
        "{}: expected the end of the output, found `{}`",
        place(extra, received),
        clip(extra, 60)
    ))
}

/// Two integers are never close: past 2^53 a double cannot tell them apart.
fn is_close(token: &str, wanted: &str, tolerance: f64) -> bool {
    let is_fraction = |token: &str| token.contains(['.', 'e', 'E']);
    let number = |token: &str| {
        token.parse().ok().filter(|number: &f64| number.is_finite()).map(Value::Double)
    };
    tolerance > 0.0
        && (is_fraction(token) || is_fraction(wanted))
        && number(token)
            .zip(number(wanted))
            .is_some_and(|(got, want)| got.matches(&want, tolerance))
}

/// Where a token stands in the text that it is a slice of.
fn place(token: &str, text: &str) -> String {
    let before = &text[..token.as_ptr().addr() - text.as_ptr().addr()];
    let line = before.bytes().filter(|&byte| byte == b'\n').count() + 1;
    let on_its_line = before.rsplit('\n').next().unwrap_or_default();
    format!("line {line}, token {}", on_its_line.split_ascii_whitespace().count() + 1)
}

#[cfg(test)]
mod tests {
    use super::token_difference;
    use crate::format::tests::seeded;
    use proptest::prelude::*;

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
