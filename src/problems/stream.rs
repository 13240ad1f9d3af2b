use super::{ALL, Problem, Tier, position, suggestion};
use crate::constraints::Constraints;
use crate::format::{Cursor, ParseError, Reader};
use crate::text::counted;
use crate::value::{Signature, Value};
use anyhow::{Result, bail};

/// Cases of our problems, each within its accepted limits.
pub struct CaseStream<'a> {
    reader: Reader<'a>,
    /// The problem of every case, where they need no IDs. Problems go by their place in the list.
    fixed: Option<usize>,
    last: Option<usize>,
    /// Made for a problem when its first case comes.
    accepted: Vec<Option<(Signature, Constraints)>>,
    arguments: Vec<Value>,
    has_begun: bool,
}

impl<'a> CaseStream<'a> {
    pub fn new(reader: Reader<'a>, fixed: Option<&Problem>) -> Self {
        CaseStream {
            reader: reader.with_ids(|word| position(word).is_some()),
            fixed: fixed.and_then(|problem| position(problem.id)),
            last: None,
            accepted: vec![None; ALL.len()],
            arguments: Vec::new(),
            has_begun: false,
        }
    }

    /// The next case. Having none at all is an error.
    #[inline]
    pub fn next_case(&mut self) -> Result<Option<(&'static Problem, &[Value])>> {
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        let found = self.reader.next_case(|reader| {
            let index = match (self.fixed, self.last) {
                (None, Some(last)) if reader.eat_id(ALL[last].id) => last,
                (Some(index), _) => {
                    reader.skip_id(|word| word == ALL[index].id);
                    index
                }
                (None, _) => {
                    let id = |word: &str, at: &Cursor| match position(word) {
                        None => Err(no_id(at, word, self.last.map(|last| ALL[last]))),
                        known => Ok(known),
                    };
                    reader.id(id)?.unwrap_or_default()
                }
            };
            let problem = ALL[index];
            let (signature, constraints) = self.accepted[index].get_or_insert_with(|| {
                (problem.signature(Tier::Accepted), problem.constraints(Tier::Accepted))
            });
            reader.arguments(signature, &mut self.arguments)?;
            self.last = Some(index);
            constraints.check_read(reader, signature, &self.arguments).map(|()| problem)
        })?;
        if is_first && found.is_none() {
            let wanted = match self.fixed {
                Some(index) => format!("the arguments of {}", ALL[index].signature(Tier::Accepted)),
                None => "a problem ID and its arguments, as `tcrun --help` shows".to_string(),
            };
            bail!("the input holds no case; expected {wanted}");
        }
        Ok(found.map(|problem| (problem, &self.arguments[..])))
    }

    /// After an error, gives up the rest of what has arrived.
    pub fn recover(&mut self) {
        self.reader.recover();
        self.last = None;
    }
}

#[cold]
fn no_id(start: &Cursor, word: &str, last: Option<&Problem>) -> ParseError {
    let error = start.expected("a problem ID");
    let looks_like_one = word.starts_with(char::is_alphabetic);
    match last {
        Some(last) => {
            let arguments = counted(last.arguments.len(), "argument");
            let error = error.hint(&format!("the {} before it takes only {arguments}", last.id));
            if looks_like_one { error.hint(&suggestion(word)) } else { error }
        }
        None if looks_like_one => error.hint(&suggestion(word)),
        None => error.hint("start with the ID, or name it on the command line"),
    }
}
