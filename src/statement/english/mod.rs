//! Reads the narrow English of TopCoder's constraints: exactly, or not at all.
//!
//! A bullet counts as read if the `grammar` takes it to its last word, in just one sense that no
//! example breaks. There are three rounds, and each sees only the bullets that are still unread:
//!
//! 1. Each bullet alone, with the sizes that any of them names.
//! 2. With a view for each format that they declare.
//! 3. With the graph that the bullets so far settle.

#[cfg(test)]
pub mod case_tests;
mod context;
mod formats;
mod grammar;
mod graphs;
mod hints;
mod meaning;
#[cfg(test)]
mod near_misses;
mod parser;
mod slips;
#[cfg(test)]
mod tests;
mod tokens;
mod which_graph;

use crate::cases::value::{Signature, Value};
use crate::constraints::{
    Bullet, Clause, Constraints, Formula, Operand, Schema, Stop, Unread, meaning_of,
};
use crate::support::text::is_among;
pub use hints::hint;

use context::Context;
use meaning::Noun;
use parser::Parser;
use std::cell::Cell;
use std::collections::BTreeSet;
use std::rc::Rc;
use tokens::{Lexed, Token, unflattened};

/// No real statement comes near these, and they bound the time that reading takes.
const MAX_BULLETS: usize = 100;
const MAX_TOKENS: usize = 120;
const MAX_SENSES: usize = 8;

/// Whether 10^9 could have become 109 on the way here.
#[derive(Clone, Copy, PartialEq)]
pub enum Powers {
    Intact,
    MaybeFlattened,
}

type Reading = Result<Vec<Clause>, Unread>;

struct Reader<'a> {
    signature: &'a Signature,
    powers: Powers,
    examples: &'a [&'a [Value]],
    /// The bullets, with each `<name>` as one word.
    texts: Vec<String>,
    bullets: Vec<Bullet>,
    context: Context,
    /// For each view, the bullet that declares it.
    declarers: Vec<usize>,
    /// How far into its tokens the latest parse got, and the best of each bullet's own so far.
    last_reach: Cell<usize>,
    reaches: Vec<Cell<usize>>,
}

/// `examples` are known to be valid.
pub fn read(
    texts: &[String],
    signature: &Signature,
    powers: Powers,
    examples: &[&[Value]],
) -> Constraints {
    let params = signature.params.iter().enumerate();
    let names = params
        .map(|(index, param)| (param.name.clone(), Noun::argument(index, param.ty)))
        .collect();
    let unread = |text: &String| Bullet {
        text: text.clone(),
        reading: Err(Unread::default()),
        assumption: None,
    };
    let is_short =
        |(index, text): (usize, &String)| index < MAX_BULLETS && text.len() < 20 * MAX_TOKENS;
    let short: Vec<_> = texts
        .iter()
        .enumerate()
        .map(|both| if is_short(both) { both.1.clone() } else { String::new() })
        .collect();
    let mut reader = Reader {
        signature,
        powers,
        examples,
        texts: formats::with_placeholders_as_words(&short),
        bullets: texts.iter().map(unread).collect(),
        context: Context { names, schema: Schema::of(signature), ..Context::default() },
        declarers: Vec::new(),
        last_reach: Cell::new(0),
        reaches: vec![Cell::new(0); texts.len()],
    };
    reader.name_sizes();
    reader.read_the_unread();
    reader.read_with_views();
    reader.read_with_graph();
    for index in reader.unread() {
        if matches!(reader.bullets[index].reading, Err(Unread::Stopped(_))) {
            reader.bullets[index].reading = Err(Unread::Stopped(reader.stop(index)));
        }
    }
    let clauses: Vec<_> = reader.bullets.iter().flat_map(Bullet::clauses).collect();
    formats::loosen_unconfirmed_fields(&mut reader.context.schema, &clauses, examples);
    Constraints { schema: reader.context.schema, bullets: reader.bullets }
}

impl Reader<'_> {
    fn lex(&self, text: &str) -> Option<Lexed> {
        let is_name =
            |word: &str| self.context.schema.operands.iter().any(|operand| operand.name == word);
        tokens::tokens(text, is_name).filter(|tokens| (1..=MAX_TOKENS).contains(&tokens.all.len()))
    }

    fn unread(&self) -> Vec<usize> {
        (0..self.bullets.len().min(MAX_BULLETS))
            .filter(|&index| self.bullets[index].reading.is_err())
            .collect()
    }

    fn name_sizes(&mut self) {
        let lexed: Vec<_> = self.texts.iter().filter_map(|text| self.lex(text)).collect();
        for find in [grammar::stated_in, grammar::implied_in] {
            for tokens in &lexed {
                let sizes = find(&Parser::new(tokens, &Rc::new(self.context.clone())));
                self.context.names.extend(sizes);
            }
        }
    }

    fn read_the_unread(&mut self) {
        for index in self.unread() {
            let (reading, assumption) = self.read_bullet(index);
            if !matches!(reading, Err(Unread::Stopped(_))) {
                self.bullets[index] =
                    Bullet { text: self.bullets[index].text.clone(), reading, assumption };
            }
        }
    }

    /// A view whose own bullet cannot be read to its end is dropped, with all that rested on it.
    fn read_with_views(&mut self) {
        let bullets = self.bullets.clone();
        let context = self.context.clone();
        let mut candidates = self.unread();
        loop {
            self.declare_views(&candidates);
            if self.declarers.is_empty() {
                return;
            }
            self.unread_numbers_taken_for_strings();
            self.read_the_unread();
            if self.declarers.iter().all(|&index| self.bullets[index].reading.is_ok()) {
                return;
            }
            candidates = self
                .declarers
                .drain(..)
                .filter(|&index| self.bullets[index].reading.is_ok())
                .collect();
            candidates.dedup();
            self.bullets.clone_from(&bullets);
            self.context.clone_from(&context);
        }
    }

    /// "Each integer in g" may have been taken for each element, before g was known to hold lists.
    fn unread_numbers_taken_for_strings(&mut self) {
        for index in 0..self.bullets.len() {
            let clauses = self.bullets[index].clauses();
            let tokens = self.lex(&self.texts[index]).unwrap_or_default();
            if self.context.takes_numbers_for_strings(&tokens, clauses) {
                self.bullets[index].reading = Err(Unread::default());
            }
        }
    }

    fn declare_views(&mut self, candidates: &[usize]) {
        let unquoted = self.texts.iter().flat_map(|text| text.split('"').step_by(2));
        let prose = unquoted.collect::<Vec<_>>().join(" ");
        for &index in candidates {
            let Some(tokens) = self.lex(&self.texts[index]) else { continue };
            let declarations =
                grammar::declaration(&Parser::new(&tokens, &Rc::new(self.context.clone())), 0);
            let mut schema = self.context.schema.clone();
            if declarations
                .first()
                .is_some_and(|(format, _)| format.add_to(&mut schema, &prose, self.examples))
            {
                self.declarers.resize(schema.views.len(), index);
                self.context.schema = schema;
            }
        }
    }

    fn read_with_graph(&mut self) {
        let clauses = self.bullets.iter().flat_map(Bullet::clauses).cloned().collect();
        let operands = |example: &&[Value]| {
            self.context.schema.take_apart(example).ok().map(|parts| parts.values)
        };
        self.context.examples = self.examples.iter().filter_map(operands).collect();
        let edge_word = |token: Token| match token {
            Token::Word(written, word) if word == "edge" => {
                Some(written.to_lowercase().trim_end_matches('s').to_string())
            }
            _ => None,
        };
        let tokens =
            self.texts.iter().filter_map(|text| self.lex(text)).flat_map(|lexed| lexed.all);
        let tokens: Vec<_> = tokens.collect();
        self.context.says_graph =
            tokens.iter().any(|token| matches!(token, Token::Word(_, word) if word == "graph"));
        self.context.edge_words = tokens.into_iter().filter_map(edge_word).collect();
        self.context.clauses = Some(clauses);
        self.read_the_unread();
    }

    /// Its reading, and what that assumes.
    fn read_bullet(&self, index: usize) -> (Reading, Option<String>) {
        let Some(tokens) = self.lex(&self.texts[index]) else {
            return (Err(Unread::default()), None);
        };
        let reading = self.read_either_way(index, &tokens);
        self.reaches[index].set(self.reaches[index].get().max(self.last_reach.get()));
        // A slip is looked for last, when nothing else can explain the bullet.
        if reading.is_ok() || self.context.clauses.is_none() {
            return (reading, None);
        }
        for (mended, assumption) in slips::repairs(&tokens, self.signature, &self.texts) {
            if let Ok(clauses) = self.read_either_way(index, &mended) {
                return (Ok(clauses), Some(assumption));
            }
        }
        // With no example to hold it to, another name would be a guess.
        for (renamed, assumption) in slips::renamings(&tokens, self.signature, &self.texts) {
            if let Ok(clauses) = self.read_either_way(index, &renamed)
                && !self.examples.is_empty()
            {
                return (Ok(clauses), Some(assumption));
            }
        }
        // Only a graph's words are ones that a statement stops to define.
        if let Some((head, assumption)) = slips::before_a_reference(&self.texts[index])
            && let Some(Ok(clauses)) = self.lex(head).map(|head| self.read_either_way(index, &head))
            && clauses.iter().any(|clause| matches!(clause.formula, Formula::Graph(..)))
        {
            return (Ok(clauses), Some(assumption));
        }
        let read_side = |side| self.read_either_way(index, &self.lex(side)?).ok();
        if let Some([head, tail]) = slips::restatement(&self.texts[index])
            && let Some(head) = read_side(head)
            && let Some(tail) = read_side(tail)
        {
            return (Ok(joined(&self.context.schema, tail, head)), None);
        }
        (reading, None)
    }

    fn stop(&self, index: usize) -> Stop {
        let Some(tokens) = self.lex(&self.texts[index]) else { return Stop::Unknown };
        let at = self.reaches[index].get();
        let is_of_a_graph = |at| matches!(tokens.word(at), Some("graph" | "edge" | "vertex"));
        let is_its_verb_or_shape = |word: &str| {
            is_among(
                "be form contain connect describe connected acyclic tree forest a not no simple",
                word,
            )
        };
        if (0..at).any(is_of_a_graph)
            && tokens.word(at).is_none_or(is_its_verb_or_shape)
            && self.context.graph(&[]).is_none()
        {
            return Stop::AtTheGraph;
        }
        let Some(token) = tokens.all.get(at) else { return Stop::AtTheEnd };
        let is_read_with = |operand: &Operand| {
            let mut renamed = tokens.clone();
            renamed.all[at] = Token::Word(operand.name.clone(), operand.name.to_lowercase());
            !matches!(self.read_either_way(index, &renamed), Err(Unread::Stopped(_)))
        };
        let operands = &self.context.schema.operands;
        match token {
            Token::Word(word, _) if operands.iter().any(|operand| operand.name == *word) => {
                Stop::AtWord(word.clone())
            }
            Token::Word(word, _) if hints::looks_like_a_name(word) => Stop::AtName(word.clone()),
            Token::Word(word, _)
                if word.len() > 2 && operands.iter().take(12).any(is_read_with) =>
            {
                Stop::AtName(word.clone())
            }
            _ => Stop::AtWord(token.to_string()),
        }
    }

    /// Takes numbers such as 109 as they stand and as powers, and keeps the one sense that works.
    fn read_either_way(&self, index: usize, tokens: &Lexed) -> Reading {
        let mut raised = tokens.clone();
        let mut doubt = None;
        for (at, token) in
            raised.all.iter_mut().enumerate().filter(|_| self.powers == Powers::MaybeFlattened)
        {
            let is_vouched_for =
                matches!(tokens.all.get(at + 2), Some(Token::Word(_, word)) if word == "exactly");
            if let Token::Integer(number) = *token
                && let Some((base, exponent)) = unflattened(number).filter(|_| !is_vouched_for)
            {
                *token = Token::Integer(base.pow(exponent));
                doubt = Some(format!(
                    "{number} may be a power that was flattened; write `{base}^{exponent}` or `{number} (exactly)`"
                ));
            }
        }
        let plain = self.read_for_each_view(index, tokens);
        let Some(doubt) = doubt else { return plain };
        match (plain, self.read_for_each_view(index, &raised)) {
            (Ok(_), Ok(_)) => Err(Unread::Doubted(doubt)),
            (plain, raised) => raised.or(plain),
        }
    }

    /// Two formats may both have an `X`. A bullet about `X` is then about both, unless it names one.
    fn read_for_each_view(&self, index: usize, tokens: &Lexed) -> Reading {
        let schema = &self.context.schema;
        let declared: Vec<_> =
            (0..self.declarers.len()).filter(|&view| self.declarers[view] == index).collect();
        let mentions = |name: &str| {
            tokens
                .all
                .iter()
                .any(|token| matches!(token, Token::Word(written, _) if written == name))
        };
        let mut views: Vec<_> = (0..schema.views.len())
            .filter(|&view| {
                self.context.fields(&schema.views[view]).iter().any(|(name, _)| mentions(name))
            })
            .collect();
        let is_named = |view: &usize| mentions(&schema.operands[schema.views[*view].source].name);
        if views.iter().any(is_named) {
            views.retain(is_named);
        }
        let mut context = Context { declared, ..self.context.clone() };
        if views.is_empty() {
            return self.read_tokens(tokens, context);
        }
        let mut clauses = Vec::new();
        for view in views {
            context.view = Some(view);
            context.names =
                [self.context.fields(&schema.views[view]), self.context.names.clone()].concat();
            clauses.extend(self.read_tokens(tokens, context.clone())?);
        }
        Ok(clauses)
    }

    fn read_tokens(&self, tokens: &Lexed, mut context: Context) -> Reading {
        // A bullet's own "where N is…" outranks another's.
        let is_given = |(name, _): &(String, Noun)| {
            context.schema.operands.iter().any(|operand| operand.name == *name)
        };
        let given: Vec<_> = context.names.iter().filter(|name| is_given(name)).cloned().collect();
        let own = grammar::stated_in(&Parser::new(
            tokens,
            &Rc::new(Context { names: given.clone(), ..Context::default() }),
        ));
        context.names.retain(|name| !given.contains(name));
        context.names = [given, own, context.names].concat();

        let context = Rc::new(context);
        let parser = Parser::new(tokens, &context);
        let readings = grammar::bullet(&parser, 0);
        self.last_reach.set(parser.reached());
        let whole =
            readings.iter().filter(|(_, end)| *end == tokens.all.len() && !parser.is_tangled());
        let mut gists = BTreeSet::new();
        let mut senses: Vec<_> =
            whole.filter_map(|(formula, _)| Clause::split(formula.clone())).collect();
        senses.retain(|clauses| !context.takes_numbers_for_strings(tokens, clauses));
        senses.retain(|clauses| {
            gists
                .insert(clauses.iter().map(|clause| format!("{clause:?}")).collect::<BTreeSet<_>>())
        });
        let ambiguous = || Err(Unread::Doubted("it can be taken in more than one way".into()));
        if senses.len() > MAX_SENSES {
            return ambiguous();
        }
        let (mut kept, broken): (Vec<_>, Vec<_>) = senses
            .into_iter()
            .map(|clauses| self.hold_to_examples(clauses))
            .partition(Result::is_ok);
        match kept.len() {
            0 => broken.into_iter().next().unwrap_or(Err(Unread::default())),
            1 => kept.remove(0),
            _ => ambiguous(),
        }
    }

    /// An example that breaks only the stricter of two senses settles that the looser is meant.
    fn hold_to_examples(&self, clauses: Vec<Clause>) -> Reading {
        let first_breach = |clause: &Clause| {
            let bullet =
                Bullet { text: String::new(), reading: Ok(vec![clause.clone()]), assumption: None };
            let constraints =
                Constraints { schema: self.context.schema.clone(), bullets: vec![bullet] };
            self.examples.iter().enumerate().find_map(|(index, example)| {
                let (_, violation) = constraints.check_strictly(example).err()?;
                Some((index, constraints.describe(&violation)))
            })
        };
        let breaches =
            clauses.iter().filter(|clause| !clause.is_to_be_safe).filter_map(first_breach);
        if let Some((index, why)) = breaches.min_by_key(|(index, _)| *index) {
            return Err(Unread::Doubted(format!(
                "as tcrun takes it, example {index} breaks it: {why}"
            )));
        }
        Ok(clauses
            .into_iter()
            .filter(|clause| !clause.is_to_be_safe || first_breach(clause).is_none())
            .collect())
    }
}

/// The clauses of both, with none twice.
fn joined(schema: &Schema, mut clauses: Vec<Clause>, others: Vec<Clause>) -> Vec<Clause> {
    let spelt = |clause: &Clause| meaning_of(schema, std::slice::from_ref(clause));
    let known: Vec<_> = clauses.iter().map(spelt).collect();
    clauses.extend(others.into_iter().filter(|other| !known.contains(&spelt(other))));
    clauses
}
