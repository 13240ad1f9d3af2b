//! The rules that a source may have been written for.

use crate::languages::lexer;
use crate::support::text::is_among;

#[derive(Clone, Copy, PartialEq)]
pub struct Dialect {
    pub flags: &'static [&'static str],
    /// Whether the headers are there that old ones used to bring along.
    pub has_old_headers: bool,
}

pub const TODAY: Dialect = Dialect { flags: &["-std=gnu++17"], has_old_headers: false };
const NEWER: Dialect = Dialect { flags: &["-std=gnu++20"], ..TODAY };
const ARENA: Dialect = Dialect { flags: &["-std=gnu++11", "-fpermissive"], ..TODAY };
const OLDEST: Dialect = Dialect { flags: &["-std=gnu++98", "-fpermissive"], ..TODAY };

const NEWER_WORDS: &str = "ranges views concept requires consteval span ssize erase_if contains \
    starts_with ends_with popcount bit_width bit_ceil countr_zero countl_zero midpoint numbers";

/// The dialects to try, the likeliest first, on a source that today's has refused with `log`.
pub fn fallbacks(source: &str, log: &str) -> Vec<Dialect> {
    let mut dialects = Vec::new();
    let has_newer_word =
        lexer::tokens(source).iter().any(|token| is_among(NEWER_WORDS, token.text));
    if has_newer_word || source.contains("<=>") || log.to_lowercase().contains("c++20") {
        dialects.push(NEWER);
    }
    // No older rule excuses a mistake of syntax.
    let (_, error) = log.split_once("error: ").unwrap_or_default();
    if !error.starts_with("expected") {
        let with_headers = |dialect| Dialect { has_old_headers: true, ..dialect };
        dialects.extend([
            with_headers(TODAY),
            ARENA,
            with_headers(ARENA),
            OLDEST,
            with_headers(OLDEST),
        ]);
    }
    dialects
}

impl Dialect {
    pub fn prelude(&self) -> String {
        let prelude = include_str!("prelude.h").to_string();
        match (self.has_old_headers, self.flags == TODAY.flags) {
            (false, _) => prelude,
            // This one also serves a source that calls the C library's `index`.
            (true, true) => {
                "#include <cstring>\n".to_string() + &prelude + include_str!("old_headers.h")
            }
            (true, false) => prelude + include_str!("old_headers.h"),
        }
    }

    pub fn note(&self) -> Option<String> {
        let age = if *self == NEWER { "newer" } else { "older" };
        let headers = if self.has_old_headers {
            ", with the headers that old ones brought along"
        } else {
            ""
        };
        (*self != TODAY)
            .then(|| format!("it builds only by {age} rules: {}{headers}", self.flags.join(" ")))
    }
}
