//! Expands one call of a `macro_rules!` macro into source text.
//!
//! Text has no hygiene, and forgets that a matched fragment is one piece. A call for which either
//! could matter is not expanded, so an expansion always means what the call did.

use crate::languages::rust::paths;
use crate::languages::rust::tokens::{self, inside, lex};
use crate::support::text::is_among;
use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet};
use syn::parse::{Parse, ParseStream, Parser};

/// The operators that rustc reads as one token, and proc-macro2 as several.
const OPERATORS: &str =
    ":: -> => <- == <= >= != && || << >> += -= *= /= %= ^= &= |= .. ... ..= <<= >>=";
/// Matching keeps every way to read a repetition, so a call that has more of them is left alone.
const MAX_READINGS: usize = 1000;

/// A token as a macro sees it, which is what one `tt` matches.
#[derive(Clone, PartialEq)]
enum Token {
    Single(String),
    Group(Delimiter, Vec<Token>),
}

/// One element of a rule's pattern, or of its body.
enum Piece {
    Single(String),
    Group(Delimiter, Vec<Piece>),
    /// `$name:kind` in a pattern. In a body it is `$name`, and the kind is empty.
    Variable {
        name: String,
        kind: String,
    },
    Repetition {
        pieces: Vec<Piece>,
        separator: Option<String>,
        operator: String,
    },
}

/// What a variable has matched.
#[derive(Clone)]
enum Binding {
    Text(String),
    Repeated(Vec<Binding>),
}

type Bindings = BTreeMap<String, Binding>;

/// One way in which a pattern matches the start of some tokens.
#[derive(Clone, Default)]
struct Reading {
    length: usize,
    bindings: Bindings,
}

/// A call of a macro that is to be expanded.
pub struct MacroCall<'a> {
    /// The tokens between the braces of the `macro_rules!`.
    pub rules: &'a [TokenTree],
    pub arguments: &'a [TokenTree],
    /// The text that stands for `$crate`.
    pub own_crate: &'a str,
    /// Whether the macro's body calls a macro of the user's, to which it may pass its fragments.
    pub forwards: bool,
}

impl MacroCall<'_> {
    /// Returns the text that the call stands for, or `None` if no text is sure to mean the same.
    pub fn expansion(&self) -> Option<String> {
        let may_capture =
            !variable_like_words(self.rules).is_disjoint(&variable_like_words(self.arguments));
        // `stringify!` would show the spaces that an expansion puts between tokens.
        let shows_spaces = [self.rules, self.arguments]
            .iter()
            .any(|part| tokens::words(part).contains("stringify"));
        if may_capture || shows_spaces {
            return None;
        }
        let arguments = glued(self.arguments);
        for rule in glued(self.rules).chunks(4) {
            let [Token::Group(_, pattern), _arrow, Token::Group(_, body), ..] = rule else {
                return None;
            };
            let pattern = pieces(pattern, true)?;
            let readings = self.readings(&pattern, &arguments)?;
            if let Some(whole) =
                readings.into_iter().find(|reading| reading.length == arguments.len())
            {
                let mut bindings = whole.bindings;
                bindings.insert("crate".into(), Binding::Text(self.own_crate.into()));
                return transcribe(&pieces(body, false)?, &bindings);
            }
        }
        None
    }

    /// Lists every way in which `pattern` matches the start of `input`. `None` gives the call up.
    fn readings(&self, pattern: &[Piece], input: &[Token]) -> Option<Vec<Reading>> {
        let mut readings = vec![Reading::default()];
        for piece in pattern {
            let mut longer = Vec::new();
            for reading in &readings {
                for mut next in self.readings_of_piece(piece, &input[reading.length..])? {
                    next.length += reading.length;
                    next.bindings.extend(reading.bindings.clone());
                    longer.push(next);
                }
                if longer.len() > MAX_READINGS {
                    return None;
                }
            }
            readings = longer;
        }
        Some(readings)
    }

    fn readings_of_piece(&self, piece: &Piece, input: &[Token]) -> Option<Vec<Reading>> {
        match (piece, input.first()) {
            (Piece::Single(wanted), Some(Token::Single(found))) if wanted == found => {
                Some(vec![Reading { length: 1, ..Reading::default() }])
            }
            (Piece::Group(wanted, pattern), Some(Token::Group(found, within)))
                if wanted == found =>
            {
                let mut readings = self.readings(pattern, within)?;
                readings.retain(|reading| reading.length == within.len());
                Some(readings.into_iter().map(|reading| Reading { length: 1, ..reading }).collect())
            }
            (Piece::Variable { name, kind }, _) => self.readings_of_variable(name, kind, input),
            (Piece::Repetition { pieces, separator, operator }, _) => {
                self.readings_of_repetition(pieces, separator.as_deref(), operator, input)
            }
            _ => Some(Vec::new()),
        }
    }

    fn readings_of_variable(
        &self,
        name: &str,
        kind: &str,
        input: &[Token],
    ) -> Option<Vec<Reading>> {
        // Another macro cannot look into a fragment of any other kind, though it can into its text.
        if self.forwards && !is_among("tt ident lifetime", kind) {
            return None;
        }
        let length = match (kind, input.first()) {
            ("tt", Some(_)) => Some(1),
            ("ident", Some(Token::Single(word))) if is_identifier(word) => Some(1),
            ("tt" | "ident", _) => None,
            ("lifetime", _) => length_of::<syn::Lifetime>(input),
            ("vis", _) => length_of::<syn::Visibility>(input),
            ("literal", _) => length_of::<syn::Lit>(input),
            ("expr", _) => length_of::<syn::Expr>(input),
            ("ty", _) => length_of::<syn::Type>(input),
            ("path", _) => length_of::<syn::Path>(input),
            ("meta", _) => length_of::<syn::Meta>(input),
            ("item", _) => length_of::<syn::Item>(input),
            ("block", _) => length_of::<syn::Block>(input),
            _ => return None,
        };
        let Some(length) = length else { return Some(Vec::new()) };
        let mut text = text_of(&input[..length]);
        match kind {
            "expr" | "literal" if length > 1 => text = format!("({text})"),
            // `$t::new()` is valid for any type, and `Vec<u8>::new()` is not.
            "ty" | "path" if text.contains(['<', '&', '[', '(', '+', '*']) => return None,
            _ => (),
        }
        Some(vec![Reading { length, bindings: [(name.into(), Binding::Text(text))].into() }])
    }

    fn readings_of_repetition(
        &self,
        pattern: &[Piece],
        separator: Option<&str>,
        operator: &str,
        input: &[Token],
    ) -> Option<Vec<Reading>> {
        let empty = |name: &str| (name.to_string(), Binding::Repeated(Vec::new()));
        let no_turns =
            Reading { length: 0, bindings: variables(pattern).into_iter().map(empty).collect() };
        let mut readings = vec![no_turns];
        // Each reading is extended by one more turn, and the longer ones join the queue.
        for at in 0..MAX_READINGS {
            let Some(so_far) = readings.get(at).cloned() else {
                return Some(readings.split_off(usize::from(operator == "+")));
            };
            let mut start = so_far.length;
            if at > 0 && operator == "?" {
                continue;
            }
            if let Some(separator) = separator
                && at > 0
            {
                if input.get(start) != Some(&Token::Single(separator.into())) {
                    continue;
                }
                start += 1;
            }
            for turn in self.readings(pattern, &input[start..])? {
                let mut longer = Reading { length: start + turn.length, ..so_far.clone() };
                for (name, binding) in turn.bindings {
                    if let Some(Binding::Repeated(turns)) = longer.bindings.get_mut(&name) {
                        turns.push(binding);
                    }
                }
                readings.push(longer);
            }
        }
        None
    }
}

/// Writes a rule's body with its variables filled in.
fn transcribe(body: &[Piece], bindings: &Bindings) -> Option<String> {
    let mut texts = Vec::new();
    for piece in body {
        texts.push(match piece {
            Piece::Single(text) => text.clone(),
            Piece::Group(delimiter, within) => enclosed(*delimiter, &transcribe(within, bindings)?),
            Piece::Variable { name, .. } => match bindings.get(name) {
                Some(Binding::Text(text)) => text.clone(),
                Some(Binding::Repeated(_)) => return None,
                // The variable belongs to a macro that this one defines.
                None => format!("${name}"),
            },
            Piece::Repetition { pieces, separator, .. } => {
                let separator = format!(" {} ", separator.as_deref().unwrap_or_default());
                transcribe_turns(pieces, bindings)?.join(&separator)
            }
        });
    }
    Some(texts.join(" "))
}

fn transcribe_turns(body: &[Piece], bindings: &Bindings) -> Option<Vec<String>> {
    let mut repeated = Vec::new();
    for name in variables(body) {
        if let Some(Binding::Repeated(turns)) = bindings.get(name) {
            repeated.push((name, turns));
        }
    }
    let count = repeated.first()?.1.len();
    let mut texts = Vec::new();
    for turn in 0..count {
        let mut bindings = bindings.clone();
        for (name, turns) in &repeated {
            bindings.insert(name.to_string(), turns.get(turn)?.clone());
        }
        texts.push(transcribe(body, &bindings)?);
    }
    Some(texts)
}

/// Joins the marks of each operator, and the two halves of each lifetime.
fn glued(trees: &[TokenTree]) -> Vec<Token> {
    let mut glued = Vec::new();
    let mut follows_joint_mark = false;
    for tree in trees {
        match (tree, glued.last_mut()) {
            (TokenTree::Group(group), _) => {
                glued.push(Token::Group(group.delimiter(), self::glued(&inside(group))));
            }
            (_, Some(Token::Single(last)))
                if follows_joint_mark
                    && (last == "'" || is_among(OPERATORS, &format!("{last}{tree}"))) =>
            {
                *last += &tree.to_string();
            }
            _ => glued.push(Token::Single(tree.to_string())),
        }
        follows_joint_mark =
            matches!(tree, TokenTree::Punct(mark) if mark.spacing() == Spacing::Joint);
    }
    glued
}

/// Parses a rule's pattern or its body. Only in a pattern does a variable have a kind.
fn pieces(mut rest: &[Token], is_pattern: bool) -> Option<Vec<Piece>> {
    use Token::{Group, Single};
    let mut parsed = Vec::new();
    while let [first, after @ ..] = rest {
        let is_dollar = *first == Single("$".into());
        let (piece, length) = match (first, after) {
            (_, [Group(Delimiter::Parenthesis, within), Single(mark), after @ ..]) if is_dollar => {
                let pieces = pieces(within, is_pattern)?;
                if is_among("* + ?", mark) {
                    (Piece::Repetition { pieces, separator: None, operator: mark.clone() }, 3)
                } else {
                    let Single(operator) = after.first()? else { return None };
                    let (separator, operator) = (Some(mark.clone()), operator.clone());
                    (Piece::Repetition { pieces, separator, operator }, 4)
                }
            }
            (_, [Single(name), _colon, Single(kind), ..]) if is_dollar && is_pattern => {
                (Piece::Variable { name: name.clone(), kind: kind.clone() }, 4)
            }
            (_, [Single(name), ..]) if is_dollar && is_identifier(name) => {
                (Piece::Variable { name: name.clone(), kind: String::new() }, 2)
            }
            (Single(text), _) => (Piece::Single(text.clone()), 1),
            (Group(delimiter, within), _) => {
                (Piece::Group(*delimiter, pieces(within, is_pattern)?), 1)
            }
        };
        parsed.push(piece);
        rest = &rest[length..];
    }
    Some(parsed)
}

/// Lists the names of the variables at any depth.
fn variables(pieces: &[Piece]) -> Vec<&str> {
    let mut names = Vec::new();
    for piece in pieces {
        match piece {
            Piece::Single(_) => (),
            Piece::Variable { name, .. } => names.push(&name[..]),
            Piece::Group(_, pieces) | Piece::Repetition { pieces, .. } => {
                names.extend(variables(pieces))
            }
        }
    }
    names
}

/// Counts the tokens that make a `T` at the start of `input`.
fn length_of<T: Parse>(input: &[Token]) -> Option<usize> {
    let rest_after = |stream: ParseStream| {
        stream.parse::<T>()?;
        stream.parse::<TokenStream>()
    };
    let rest = rest_after.parse2(lex(&text_of(input))?.into_iter().collect()).ok()?;
    input.len().checked_sub(glued(&Vec::from_iter(rest)).len())
}

/// Finds the words that could be local variables or labels, which hygiene keeps apart.
fn variable_like_words(trees: &[TokenTree]) -> BTreeSet<String> {
    let lone_words = paths::paths(trees).into_iter().filter(|path| path.len() == 1).flatten();
    let mut words: BTreeSet<_> =
        lone_words.filter(|word| syn::parse_str::<syn::Ident>(word).is_ok()).collect();
    // These words are the kinds of fragments, and the names of attributes.
    words.retain(|word| !is_among("ident tt expr ty path meta item doc cfg feature", word));
    tokens::walk(trees, &mut |beside, at| {
        let is_label = tokens::is(beside.get(at), "'") && tokens::is(beside.get(at + 2), ":");
        if is_label && let Some(label) = tokens::name(beside.get(at + 1)) {
            words.insert(format!("'{label}"));
        }
    });
    words
}

fn is_identifier(text: &str) -> bool {
    text != "_" && matches!(lex(text).as_deref(), Some([TokenTree::Ident(_)]))
}

fn text_of(tokens: &[Token]) -> String {
    let text = |token: &Token| match token {
        Token::Single(text) => text.clone(),
        Token::Group(delimiter, within) => enclosed(*delimiter, &text_of(within)),
    };
    tokens.iter().map(text).collect::<Vec<_>>().join(" ")
}

fn enclosed(delimiter: Delimiter, text: &str) -> String {
    let [open, close] = super::print::brackets(delimiter);
    format!("{open}{text}{close}")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expand(rules: &str, arguments: &str) -> Option<String> {
        let (rules, arguments) = (lex(rules).unwrap(), lex(arguments).unwrap());
        let call =
            MacroCall { rules: &rules, arguments: &arguments, own_crate: "::d", forwards: false };
        Some(call.expansion()?.replace(' ', ""))
    }

    #[test]
    fn a_call_takes_the_first_rule_that_matches_all_of_it() {
        let rules = "($a:ident) => { one }; ($($a:ident: $($b:tt)|*),+ $(,)?) => { $($crate::$a($($b),*);)+ }";
        assert_eq!(expand(rules, "x").unwrap(), "one");
        assert_eq!(expand(rules, "x: <= | 'a, y: [1],").unwrap(), "::d::x(<=,'a);::d::y([1]);");
        assert_eq!(expand(rules, ""), None);
        assert_eq!(
            expand("($(@)* @) => { first }; ($($t:tt)*) => { second }", "@ @").unwrap(),
            "first"
        );
    }

    #[test]
    fn an_expression_stays_one_piece() {
        assert_eq!(expand("($e:expr) => { 2 * $e }", "1 + 3").unwrap(), "2*(1+3)");
    }

    #[test]
    fn a_call_that_needs_hygiene_is_not_expanded() {
        let rules = "($v:ident) => { fn f($v: u8) -> u8 { let x = 1; $v + x } }";
        assert_eq!(expand(rules, "y").unwrap(), "fnf(y:u8)->u8{letx=1;y+x}");
        assert_eq!(expand(rules, "x"), None);
    }
}
