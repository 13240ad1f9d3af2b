//! The numbers that a constraint speaks of.

use crate::constraints::set::{Interval, Set};

/// Even, so that a `double` that lies between two bounds can have an odd number of its own.
pub const SCALE: i128 = 2_000_000;

/// An index that a quantifier ranges over. 0 and 1 stand for "each element" and "each character".
pub type Variable = usize;
/// Those that a bullet calls `i`, `j` and `k`.
pub const NAMED_VARIABLES: [Variable; 3] = [2, 3, 4];
/// The second index, where items are compared with each other.
pub const OTHER_ITEM: Variable = 5;
/// The index at which two strings are compared.
pub const OFFSET: Variable = 6;
pub const MAX_VARIABLES: usize = 7;

/// An argument, or something within it, such as `grid[i][0]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub argument: usize,
    pub indices: Vec<Term>,
}

/// All the numbers at one depth of one argument. A `String[] g` has three quantities: its length
/// at depth 0, the lengths of its elements at depth 1, and their characters at depth 2.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quantity {
    pub argument: usize,
    pub depth: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounds down.
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Gcd,
    /// How many digits the first has, in the base of the second.
    Digits,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Number(i128),
    Index(Variable),
    At(Place),
    Apply(Operator, Box<[Term; 2]>),
    /// The sum, product, least or greatest of the numbers directly within a place.
    Total(Operator, Place),
    /// How many of the integers or characters within a place are in a set.
    Count(Place, Set),
}

impl Place {
    pub fn of(argument: usize) -> Self {
        Place { argument, indices: Vec::new() }
    }

    pub fn item(mut self, index: Term) -> Self {
        self.indices.push(index);
        self
    }

    /// Each element, or each character.
    pub fn each(self) -> Self {
        let variable = self.indices.len();
        self.item(Term::Index(variable))
    }

    pub fn quantity(&self) -> Quantity {
        Quantity { argument: self.argument, depth: self.indices.len() }
    }

    /// Whether it stands for every number of its quantity, as `g[i][j]` does and `g[i][i]` does not.
    pub fn is_whole_quantity(&self) -> bool {
        self.indices.iter().all(|index| matches!(index, Term::Index(_)))
            && self.indices.windows(2).all(|pair| pair[0] != pair[1])
    }
}

impl From<Place> for Term {
    fn from(place: Place) -> Self {
        Term::At(place)
    }
}

impl Term {
    /// Two constants are worked out at once.
    pub fn apply(self, operator: Operator, other: Term) -> Term {
        if let (&Term::Number(a), &Term::Number(b)) = (&self, &other)
            && let Some(number) = operator.apply(Interval::point(a), Interval::point(b)).exact()
        {
            return Term::Number(number);
        }
        Term::Apply(operator, Box::new([self, other]))
    }

    /// `n + 2 - 3` as `n` and -1.
    pub fn split_constant(&self) -> (Term, i128) {
        let Term::Apply(operator @ (Operator::Add | Operator::Subtract), pair) = self else {
            return (self.clone(), 0);
        };
        let Term::Number(number) = pair[1] else { return (self.clone(), 0) };
        let (rest, offset) = pair[0].split_constant();
        (rest, if *operator == Operator::Add { offset + number } else { offset - number })
    }

    pub fn place(&self) -> Option<&Place> {
        match self {
            Term::At(place) | Term::Total(_, place) | Term::Count(place, _) => Some(place),
            _ => None,
        }
    }

    /// Whether it stands for every number of `quantity`.
    pub fn is_whole(&self, quantity: Quantity) -> bool {
        let Term::At(place) = self else { return false };
        place.quantity() == quantity && place.is_whole_quantity()
    }

    /// This term, and all the terms within it.
    pub fn parts(&self) -> Vec<&Term> {
        let inner: &[Term] = match self {
            Term::Apply(_, operands) => &operands[..],
            _ => self.place().map_or(&[], |place| &place.indices),
        };
        let mut parts = vec![self];
        parts.extend(inner.iter().flat_map(Term::parts));
        parts
    }
}
