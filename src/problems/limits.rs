//! How a problem declares its arguments, and the formulas that span them.

use crate::cases::value::{Bounds, Scalar, Type};
use crate::constraints::generator::{Random, Size};
use crate::constraints::{Bullet, Formula, Place, Quantity, Set, Violation};
use crate::support::text::grouped;
use std::fmt::{self, Display, Formatter};

pub const INT_MAX: i64 = Bounds::INT.max;
pub const MILLION: i64 = 1_000_000;

/// A name, and then the first and last character of each range.
pub type Alphabet = [&'static str; 2];

pub const UPPERCASE: Alphabet = ["uppercase letters", "AZ"];
pub const LOWERCASE: Alphabet = ["lowercase letters", "az"];
pub const LETTERS: Alphabet = ["letters", "AZaz"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tier {
    /// What a contest solution has to handle.
    Contest,
    /// What our solvers handle.
    Accepted,
}

#[derive(Clone, Copy)]
pub struct Argument {
    pub name: &'static str,
    contest: Limit,
    accepted: Limit,
}

#[derive(Clone, Copy)]
pub struct Limit {
    pub ty: Type,
    /// How many items an array has.
    pub items: Bounds,
    /// Each integer's value, or each string's length.
    pub bounds: Bounds,
    alphabet: Option<Alphabet>,
}

/// It is given a way to name each argument.
type MakeFormula = fn(&dyn Fn(&str) -> Place) -> Formula;

/// A formula across arguments, with its words for `show`.
pub struct Also {
    pub words: &'static str,
    pub is_contest_only: bool,
    pub formula: MakeFormula,
}

pub const fn argument(name: &'static str, contest: Limit, accepted: Limit) -> Argument {
    Argument { name, contest, accepted }
}

pub const fn int(min: i64, max: i64) -> Limit {
    let items = Bounds { min: 1, max: 1 };
    let bounds = Bounds { min, max };
    Limit { ty: Scalar::Int.single(), items, bounds, alphabet: None }
}

pub const fn long(min: i64, max: i64) -> Limit {
    Limit { ty: Scalar::Long.single(), ..int(min, max) }
}

pub const fn word(min: i64, max: i64, alphabet: Alphabet) -> Limit {
    Limit { ty: Scalar::String.single(), alphabet: Some(alphabet), ..int(min, max) }
}

pub const fn array(min: i64, max: i64, each: Limit) -> Limit {
    Limit { ty: each.ty.scalar.array(), items: Bounds { min, max }, ..each }
}

pub const fn also(words: &'static str, formula: MakeFormula) -> Also {
    Also { words, is_contest_only: false, formula }
}

impl Also {
    pub const fn in_the_contest(self) -> Also {
        Also { is_contest_only: true, ..self }
    }
}

impl Argument {
    /// Another with the same limits.
    pub const fn named(self, name: &'static str) -> Argument {
        Argument { name, ..self }
    }

    pub fn limit(&self, tier: Tier) -> Limit {
        if tier == Tier::Contest { self.contest } else { self.accepted }
    }

    /// The limit for a case of the size that is being generated.
    pub fn sized(&self, random: &Random) -> Limit {
        self.limit(if random.size == Size::Max { Tier::Accepted } else { Tier::Contest })
    }

    pub fn bullet(&self, argument: usize, tier: Tier) -> Bullet {
        let limit = self.limit(tier);
        let (depth, quantity) =
            (usize::from(limit.ty.is_array), |depth| Quantity { argument, depth });
        let mut formulas = Vec::new();
        if limit.ty.is_array {
            formulas.push(Formula::Bounded(quantity(0), limit.items.into(), "items"));
        }
        if let Some([name, ranges]) = limit.alphabet {
            formulas.push(Formula::Bounded(quantity(depth + 1), Set::characters(ranges), name));
        }
        let unit = limit.alphabet.map_or("", |[name, _]| name);
        formulas.push(Formula::Bounded(quantity(depth), limit.bounds.into(), unit));
        Bullet::new(format!("{}: {limit}", self.name), Formula::All(formulas))
    }
}

impl Display for Limit {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if self.ty.is_array {
            write!(f, "{} items, each ", self.items)?;
        }
        write!(f, "{}", self.bounds)?;
        self.alphabet.map_or(Ok(()), |[name, _]| write!(f, " {name}"))
    }
}

/// For a `Formula::Custom`: demands that a total stay within `max`, or else blames an argument.
pub fn at_most(argument: usize, what: &str, total: i64, max: i64) -> Result<(), Violation> {
    if total <= max {
        return Ok(());
    }
    let message = format!("expected at most {} {what}, found {}", grouped(max), grouped(total));
    Err(Violation { argument, item: None, message })
}
