//! Reads the narrow English of TopCoder's constraints: exactly, or not at all.
//!
//! A bullet counts as read if the grammar takes it to its last word, in just one sense, and no
//! example breaks that sense. `sentences` and `nouns` are the grammar.

mod meaning;
mod names;
mod nouns;
mod parser;
mod sentences;
mod tokens;

use super::{Bullet, Clause, Constraints};
use crate::value::{Signature, Value};
use meaning::Noun;
use names::Definition;
use parser::Parser;
use std::collections::BTreeSet;
use tokens::{Token, unflattened};

/// No real statement comes near these, and they bound the time that reading takes.
const MAX_BULLETS: usize = 100;
const MAX_TOKENS: usize = 120;

/// Whether 10^9 could have become 109 on the way here.
#[derive(Clone, Copy, PartialEq)]
pub enum Powers {
    Intact,
    MaybeFlattened,
}

struct Reader<'a> {
    signature: &'a Signature,
    examples: &'a [&'a [Value]],
    arguments: Vec<Definition>,
    sizes: Vec<Definition>,
}

pub fn read(
    texts: &[String],
    signature: &Signature,
    powers: Powers,
    examples: &[&[Value]],
) -> Constraints {
    let params = signature.params.iter().enumerate();
    let arguments =
        params.map(|(index, param)| (param.name.clone(), Noun::argument(index, param.ty)));
    let mut reader =
        Reader { signature, examples, arguments: arguments.collect(), sizes: Vec::new() };
    let is_name = |word: &str| signature.params.iter().any(|param| param.name == word);
    let lexed = |(index, text): (usize, &String)| {
        let text = Some(text).filter(|text| index < MAX_BULLETS && text.len() < 20 * MAX_TOKENS)?;
        tokens::tokens(text, is_name).filter(|tokens| tokens.len() <= MAX_TOKENS)
    };
    let lexed: Vec<_> = texts.iter().enumerate().map(lexed).collect();

    for find in [names::stated_in, names::implied_in] {
        for tokens in lexed.iter().flatten() {
            let names = [&reader.arguments[..], &reader.sizes].concat();
            reader.sizes.extend(find(&Parser::new(tokens, &names)));
        }
    }
    let bullet = |(text, tokens): (&String, &Option<Vec<Token>>)| {
        let reading = tokens.as_ref().ok_or_else(unknown).and_then(|tokens| match powers {
            Powers::Intact => reader.read(tokens),
            Powers::MaybeFlattened => reader.read_either_way(tokens),
        });
        Bullet { text: text.clone(), reading, assumption: None }
    };
    Constraints::declared(signature, texts.iter().zip(&lexed).map(bullet).collect())
}

fn unknown() -> String {
    "its form is not one that tcrun knows".to_string()
}

impl Reader<'_> {
    /// Takes numbers such as 109 as they stand and as powers, and keeps the one sense that works.
    fn read_either_way(&self, tokens: &[Token]) -> Result<Vec<Clause>, String> {
        let (mut raised, mut doubtful) = (tokens.to_vec(), None);
        let parser = Parser::new(tokens, &[]);
        for (at, token) in raised.iter_mut().enumerate() {
            if let Token::Integer(number) = *token
                && let Some((base, exponent)) = unflattened(number)
                && parser.words("( exactly )", at + 1).is_empty()
            {
                *token = Token::Integer(base.pow(exponent));
                doubtful = Some(format!(
                    "{number} may be a power that was flattened; \
                     write `{base}^{exponent}` or `{number} (exactly)`"
                ));
            }
        }
        let Some(doubt) = doubtful else { return self.read(tokens) };
        match (self.read(tokens), self.read(&raised)) {
            (Ok(_), Ok(_)) => Err(doubt),
            (plain, raised) => raised.or(plain),
        }
    }

    fn read(&self, tokens: &[Token]) -> Result<Vec<Clause>, String> {
        // A bullet's own "where N is…" outranks another's.
        let own = names::stated_in(&Parser::new(tokens, &self.arguments));
        let names = [&self.arguments[..], &own, &self.sizes].concat();
        let parser = Parser::new(tokens, &names);
        let readings = sentences::bullet(&parser, 0);
        let whole = readings.iter().filter(|(_, end)| *end == tokens.len() && !parser.is_tangled());
        let mut senses = whole.filter_map(|(rule, _)| Clause::split(rule.clone()));
        let clauses = senses.next().ok_or_else(unknown)?;
        let gist =
            |clauses: &[Clause]| clauses.iter().map(|c| format!("{c:?}")).collect::<BTreeSet<_>>();
        if senses.any(|other| gist(&other) != gist(&clauses)) {
            return Err("it can be taken in more than one way".to_string());
        }
        let bullet = Bullet { text: String::new(), reading: Ok(clauses), assumption: None };
        let constraints = Constraints::declared(self.signature, vec![bullet.clone()]);
        for (index, example) in self.examples.iter().enumerate() {
            if let Err((_, violation)) = constraints.check(example) {
                let why = constraints.describe(&violation);
                return Err(format!("as tcrun takes it, example {index} breaks it: {why}"));
            }
        }
        bullet.reading
    }
}
