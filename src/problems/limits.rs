//! The limits on one argument, as data.

use crate::text::grouped;
use crate::value::{Span, Value};
use std::fmt::{self, Display, Formatter};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tier {
    /// What a contest solution has to handle.
    Contest,
    /// What our solvers handle.
    Accepted,
}

#[derive(Clone, Copy)]
pub struct Limit {
    /// How many items, if the argument is an array.
    pub items: Option<Span>,
    /// Each integer's value, or each string's length.
    pub span: Span,
    alphabet: Option<Alphabet>,
}

#[derive(Clone, Copy)]
pub struct Alphabet {
    name: &'static str,
    ascii_set: u128,
}

/// A broken limit or rule, and the argument or item to blame.
#[derive(Debug)]
pub struct Violation {
    pub param: String,
    pub item: Option<usize>,
    pub message: String,
}

pub const INT_MAX: i64 = Span::INT.max;
pub const MILLION: i64 = 1_000_000;

pub const UPPERCASE: Alphabet = Alphabet::named("uppercase letters").with(b'A', b'Z');
pub const LOWERCASE: Alphabet = Alphabet::named("lowercase letters").with(b'a', b'z');
pub const LETTERS: Alphabet = Alphabet::named("letters").with(b'A', b'Z').with(b'a', b'z');

pub const fn number(min: i64, max: i64) -> Limit {
    Limit { items: None, span: Span { min, max }, alphabet: None }
}

pub const fn word(min: i64, max: i64, alphabet: Alphabet) -> Limit {
    Limit { alphabet: Some(alphabet), ..number(min, max) }
}

pub const fn array(min: i64, max: i64, each: Limit) -> Limit {
    Limit { items: Some(Span { min, max }), ..each }
}

impl Alphabet {
    pub const fn named(name: &'static str) -> Self {
        Alphabet { name, ascii_set: 0 }
    }

    pub const fn with(mut self, first: u8, last: u8) -> Self {
        self.ascii_set |= (2 << last) - (1 << first);
        self
    }

    fn has(&self, c: char) -> bool {
        c.is_ascii() && self.ascii_set >> u32::from(c) & 1 == 1
    }
}

impl Limit {
    /// How many items the argument may have, where a scalar counts as one.
    pub fn count(&self) -> Span {
        self.items.unwrap_or(Span { min: 1, max: 1 })
    }

    pub fn check(&self, param: &str, argument: &Value) -> Result<(), Violation> {
        let (scalars, count) = (argument.scalars(), self.count());
        if !count.contains(scalars.len() as i64) {
            let found = grouped(scalars.len() as i64);
            return Err(Violation::new(param, format!("expected {count} items, found {found}")));
        }
        for (index, scalar) in scalars.iter().enumerate() {
            self.check_scalar(scalar).map_err(|message| Violation {
                item: self.items.map(|_| index),
                ..Violation::new(param, message)
            })?;
        }
        Ok(())
    }

    fn check_scalar(&self, scalar: &Value) -> Result<(), String> {
        let span = self.span;
        match (scalar, &self.alphabet) {
            (&Value::Integer(number), _) if !span.contains(number) => {
                Err(format!("expected {span}, found {}", grouped(number)))
            }
            (Value::String(text), Some(alphabet @ Alphabet { name, .. })) => {
                if let Some((index, c)) = text.char_indices().find(|&(_, c)| !alphabet.has(c)) {
                    Err(format!("expected only {name}, found {c:?} at index {index}"))
                } else if !span.contains(text.len() as i64) {
                    Err(format!("expected {span} {name}, found {}", grouped(text.len() as i64)))
                } else {
                    Ok(())
                }
            }
            _ => Ok(()),
        }
    }
}

impl Display for Limit {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if let Some(items) = self.items {
            write!(f, "{items} items, each ")?;
        }
        write!(f, "{}", self.span)?;
        self.alphabet.map_or(Ok(()), |alphabet| write!(f, " {}", alphabet.name))
    }
}

impl Violation {
    pub fn new(param: &str, message: String) -> Self {
        Violation { param: param.to_string(), item: None, message }
    }

    pub fn in_item(param: &str, item: usize, message: String) -> Self {
        Violation { item: Some(item), ..Violation::new(param, message) }
    }
}

impl std::error::Error for Violation {}

impl Display for Violation {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "`{}`: {}", self.param, self.message)
    }
}

/// Demands that one argument be as long as another. Each is a name and a length.
pub fn same_length(param: (&str, usize), other: (&str, usize)) -> Result<(), Violation> {
    if param.1 == other.1 {
        return Ok(());
    }
    let [found, wanted] = [param.1, other.1].map(|length| grouped(length as i64));
    let message = format!("expected length {wanted} to match `{}`, found length {found}", other.0);
    Err(Violation::new(param.0, message))
}

/// Demands that a total over several arguments or items stay within `most`.
pub fn total_at_most(param: &str, what: &str, total: i64, most: i64) -> Result<(), Violation> {
    if total <= most {
        return Ok(());
    }
    let message = format!("expected at most {} {what}, found {}", grouped(most), grouped(total));
    Err(Violation::new(param, message))
}
