//! Evaluates `cfg` predicates, as far as that is possible before a judge builds the code.

use super::tokens::{self, Attribute, group, inside, is, name, string};
use crate::support::text::is_among;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

/// Whether a predicate holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Truth {
    Yes,
    No,
    /// The judge decides it, as it decides `debug_assertions` and the target.
    Open,
}

/// What is known about a build.
#[derive(Clone, Copy, Default)]
pub struct Config<'a> {
    /// The features that are on. All others are off.
    pub features: &'a [String],
    /// The settings whose values are known, such as `("debug_assertions", true)`.
    pub settings: &'a [(String, bool)],
}

impl Config<'_> {
    /// Evaluates the tokens between the parentheses of a `cfg`.
    pub fn truth(self, predicate: &[TokenTree]) -> Truth {
        let predicate = match predicate {
            [rest @ .., last] if is(Some(last), ",") => rest,
            _ => predicate,
        };
        let known = |holds| if holds { Truth::Yes } else { Truth::No };
        if let Some(feature) = feature(predicate) {
            return known(self.features.contains(&feature));
        }
        let within =
            group(predicate.get(1), Delimiter::Parenthesis).map(inside).unwrap_or_default();
        let truths: Vec<_> = parts(&within).map(|part| self.truth(part)).collect();
        match (&name(predicate.first()).unwrap_or_default()[..], predicate.len()) {
            (
                "test" | "doc" | "doctest" | "docsrs" | "clippy" | "miri" | "rustfmt" | "false",
                1,
            ) => Truth::No,
            ("true", 1) => Truth::Yes,
            ("all", 2) if truths.contains(&Truth::No) => Truth::No,
            ("any", 2) if truths.contains(&Truth::Yes) => Truth::Yes,
            _ if truths.contains(&Truth::Open) => Truth::Open,
            ("all", 2) => Truth::Yes,
            ("any", 2) => Truth::No,
            ("not", 2) => known(truths == [Truth::No]),
            // A macro has yet to fill this predicate in.
            _ if predicate.iter().any(|token| is(Some(token), "$")) => Truth::Open,
            _ => {
                let setting: String = predicate.iter().map(TokenTree::to_string).collect();
                match self.settings.iter().find(|(name, _)| *name == setting) {
                    Some((_, is_on)) => known(*is_on),
                    None => Truth::Open,
                }
            }
        }
    }

    /// Whether an item with this attribute is built. Only `cfg`, `test` and `bench` can prevent
    /// that.
    pub fn truth_of(self, attribute: &Attribute) -> Truth {
        if attribute.is("test") || attribute.is("bench") {
            Truth::No
        } else if attribute.is("cfg") {
            self.truth(&attribute.arguments())
        } else {
            Truth::Yes
        }
    }

    /// Whether an item with these attributes is never built.
    pub fn rules_out(self, attributes: &[Attribute]) -> bool {
        attributes.iter().any(|attribute| self.truth_of(attribute) == Truth::No)
    }

    /// Rewrites a predicate without its features: one that is on becomes `all()`, and one that is
    /// off `any()`.
    pub fn settled(self, predicate: &[TokenTree]) -> String {
        let settle = |part: &[TokenTree]| match (feature(part), part) {
            (Some(feature), _) if self.features.contains(&feature) => "all()".into(),
            (Some(_), _) => "any()".into(),
            (_, [word, TokenTree::Group(within)])
                if within.delimiter() == Delimiter::Parenthesis =>
            {
                format!("{word}({})", self.settled(&inside(within)))
            }
            _ => TokenStream::from_iter(part.iter().cloned()).to_string(),
        };
        parts(predicate).map(settle).collect::<Vec<_>>().join(",")
    }

    /// Returns the tokens that may be built. Where the end of an item is in doubt, too much is
    /// kept, so the result serves to find names and is never printed.
    pub fn built(self, tokens: &[TokenTree]) -> Vec<TokenTree> {
        let mut built = Vec::new();
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            if Attribute::at(tokens, at).is_some_and(|attribute| self.rules_out(&[attribute])) {
                at += length_of_item(&tokens[at..]);
                continue;
            }
            built.push(match token {
                TokenTree::Group(group) => {
                    let within = self.built(&inside(group));
                    Group::new(group.delimiter(), within.into_iter().collect()).into()
                }
                other => other.clone(),
            });
            at += 1;
        }
        built
    }
}

/// Counts the tokens of the item, statement, field or match arm that `tokens` starts with.
fn length_of_item(tokens: &[TokenTree]) -> usize {
    let mut is_item = false;
    for (at, token) in tokens.iter().enumerate() {
        is_item |= name(Some(token))
            .is_some_and(|word| is_among("fn impl struct enum trait type const static let", &word));
        let is_body = group(Some(token), Delimiter::Brace).is_some();
        if is_body || is(Some(token), ";") || !is_item && is(Some(token), ",") {
            return at + 1;
        }
    }
    tokens.len()
}

/// Returns the name in `feature = "name"`, if the tokens are just that.
pub fn feature(tokens: &[TokenTree]) -> Option<String> {
    match tokens {
        [key, equals, value] if is(Some(key), "feature") && is(Some(equals), "=") => {
            string(Some(value))
        }
        _ => None,
    }
}

/// Lists the features that the tokens name, at any depth.
pub fn features_in(tokens: &[TokenTree]) -> Vec<String> {
    let mut features = Vec::new();
    tokens::walk(tokens, &mut |beside, at| {
        features.extend(beside.get(at..at + 3).and_then(feature))
    });
    features
}

/// Splits tokens at their commas.
pub fn parts(tokens: &[TokenTree]) -> impl Iterator<Item = &[TokenTree]> {
    tokens.split(|token| is(Some(token), ",")).filter(|part| !part.is_empty())
}

#[test]
fn only_the_judges_own_settings_are_open() {
    let (features, settings) = (["on".to_string()], [("unix".to_string(), true)]);
    let config = Config { features: &features, settings: &[] };
    for (predicate, anywhere, here) in [
        (r#"all(feature = "on", not(feature = "off"),)"#, Truth::Yes, Truth::Yes),
        (r#"any(test, feature = "off")"#, Truth::No, Truth::No),
        (r#"all(unix, feature = "on")"#, Truth::Open, Truth::Yes),
        ("not(unix)", Truth::Open, Truth::No),
    ] {
        let tokens = tokens::lex(predicate).unwrap();
        let truths =
            [config, Config { settings: &settings, ..config }].map(|config| config.truth(&tokens));
        assert_eq!(truths, [anywhere, here], "{predicate}");
    }
}
