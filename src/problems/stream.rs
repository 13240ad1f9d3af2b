//! Cases one after another, each routed by its ID.

use super::{ALL, Problem, Tier, position, suggestion};
use crate::cases::format::{Cursor, ParseError, Reader};
use crate::cases::value::{Signature, Value};
use crate::constraints::Constraints;
use crate::support::text::counted;
use anyhow::{Result, bail};

/// Finds the signature for an ID that is not ours. An error says why there is none.
pub type FindOther<'a> = &'a dyn Fn(&str) -> Result<Option<Signature>>;

/// The problem that a case is of.
pub struct Owner {
    /// One of ours holds its cases to the accepted limits.
    pub problem: Option<&'static Problem>,
    pub signature: Signature,
    accepted: Constraints,
}

pub struct CaseStream<'a> {
    reader: Reader<'a>,
    find_other: FindOther<'a>,
    /// The problems met so far, and which of them the last case was of.
    owners: Vec<Owner>,
    last: Option<usize>,
    /// Whether every case is of the first problem, and so needs no ID.
    is_fixed: bool,
    arguments: Vec<Value>,
    has_begun: bool,
}

impl Owner {
    pub fn ours(problem: &'static Problem) -> Self {
        let signature = problem.signature(Tier::Accepted);
        Owner { problem: Some(problem), signature, accepted: problem.constraints(Tier::Accepted) }
    }

    /// A solution of the user's own to one of ours gets only cases within the same limits.
    pub fn with_limits(signature: Signature, accepted: Constraints) -> Self {
        Owner { problem: None, signature, accepted }
    }

    pub fn other(signature: Signature) -> Self {
        Owner::with_limits(signature, Constraints::default())
    }
}

impl<'a> CaseStream<'a> {
    pub fn new(reader: Reader<'a>, fixed: Option<Owner>, find_other: FindOther<'a>) -> Self {
        CaseStream {
            reader: reader.with_ids(|word| position(word).is_some()),
            find_other,
            is_fixed: fixed.is_some(),
            owners: fixed.into_iter().collect(),
            last: None,
            arguments: Vec::new(),
            has_begun: false,
        }
    }

    /// The next case. Having none at all is an error.
    pub fn next_case(&mut self) -> Result<Option<(&Owner, &mut [Value])>> {
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        let found = self.reader.next_case(|reader| {
            let index = match self.last {
                _ if self.is_fixed => {
                    reader.skip_id(|word| word == self.owners[0].signature.class);
                    0
                }
                Some(last) if reader.eat_id(&self.owners[last].signature.class) => last,
                last => read_id(reader, &mut self.owners, last, self.find_other)?,
            };
            let Owner { signature, accepted, .. } = &self.owners[index];
            reader.arguments(signature, &mut self.arguments)?;
            self.last = Some(index);
            accepted.check_read(reader, signature, &self.arguments).map(|()| index)
        })?;
        if is_first && found.is_none() {
            let wanted = match self.owners.first() {
                Some(fixed) => format!("the arguments of {}", fixed.signature),
                None => "a problem ID and its arguments, as `tcrun --help` shows".to_string(),
            };
            bail!("the input holds no case; expected {wanted}");
        }
        Ok(found.map(|index| (&self.owners[index], &mut self.arguments[..])))
    }

    /// After an error, gives up the rest of what has arrived.
    pub fn recover(&mut self) {
        self.reader.recover();
        self.last = None;
    }
}

enum Named {
    Met(usize),
    New(Box<Owner>),
}

/// Returns where in `owners` the ID's problem is, and adds it if it is new.
fn read_id(
    reader: &mut Reader,
    owners: &mut Vec<Owner>,
    last: Option<usize>,
    find_other: FindOther,
) -> Result<usize, ParseError> {
    let named = reader.id(|word, at| {
        if let Some(index) = owners.iter().position(|owner| owner.signature.is_named(word)) {
            return Ok(Some(Named::Met(index)));
        }
        if let Some(index) = position(word) {
            return Ok(Some(Named::New(Owner::ours(ALL[index]).into())));
        }
        let looks_like_one = word.starts_with(char::is_alphabetic);
        let advice = match looks_like_one.then(|| find_other(word)) {
            Some(Ok(Some(signature))) => {
                return Ok(Some(Named::New(Owner::other(signature).into())));
            }
            Some(Ok(None)) => Some(suggestion(word)),
            Some(Err(error)) => Some(format!("{error:#}")),
            None => None,
        };
        Err(no_id(at, advice, last.map(|last| &owners[last].signature)))
    })?;
    if let Some(Named::Met(index)) = named {
        return Ok(index);
    }
    if let Some(Named::New(owner)) = named {
        owners.push(*owner);
    }
    Ok(owners.len() - 1)
}

#[cold]
fn no_id(start: &Cursor, advice: Option<String>, last: Option<&Signature>) -> ParseError {
    let mut error = start.expected("a problem ID");
    if let Some(last) = last {
        let arguments = counted(last.params.len(), "argument");
        error = error.hint(&format!("the {} before it takes only {arguments}", last.class));
    }
    match advice {
        Some(advice) => error.hint(&advice),
        None if last.is_none() => error.hint("start with the ID, or name it on the command line"),
        None => error,
    }
}
