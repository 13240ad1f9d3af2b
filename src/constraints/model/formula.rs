//! What a constraint says of its terms.

use super::{Demand, Graph, Place, Quantity, Term, Variable};
use crate::cases::value::Value;
use crate::constraints::set::{INFINITY, Interval, Set};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

/// A variable that takes each index of an array or a string.
#[derive(Clone, Debug)]
pub struct Quantifier {
    pub variable: Variable,
    pub over: Place,
}

#[derive(Clone, Debug)]
pub enum Formula {
    In(Term, Set),
    Compare(Term, Relation, Term),
    Prime(Term),
    All(Vec<Formula>),
    Any(Vec<Formula>),
    ForAll(Quantifier, Box<Formula>),
    Exists(Quantifier, Box<Formula>),

    // Those below speak of whole arguments, so each is a clause of its own.
    /// Bounds every number of a quantity. The string is the noun that errors use, such as
    /// `letters`, and may be empty.
    Bounded(Quantity, Set, &'static str),
    /// No two tuples are equal. `[[x, y]]` has the tuples `(x[i], y[i])`, and `[[a], [b]]` pools
    /// the elements of two arrays.
    Distinct {
        tuples: Vec<Vec<usize>>,
        order: Order,
    },
    Graph(Graph, Demand),
    /// The source of the view with this index has its format.
    Formatted(usize),
    /// The numerals of this field have no leading zeros.
    Unpadded(usize),
    /// The stricter of two senses. Generated cases keep it, but a case that breaks it may be valid.
    ToBeSafe(Box<Formula>),
    /// What follows from the rest of its bullet, and is spelt out for the generator's sake.
    Implied(Box<Formula>),
    /// What the model cannot say, after its meaning for people. It can be checked, but not generated for.
    Custom(&'static str, fn(&[Value]) -> Result<(), Violation>),
}

/// Whether `(1, 2)` and `(2, 1)` are two tuples, or one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Ordered,
    Unordered,
}

/// What is wrong, and the argument or item to blame.
#[derive(Debug)]
pub struct Violation {
    pub argument: usize,
    pub item: Option<usize>,
    pub message: String,
}

impl Relation {
    /// The same, with its sides swapped.
    pub fn flipped(self) -> Self {
        match self {
            Relation::Less => Relation::Greater,
            Relation::AtMost => Relation::AtLeast,
            Relation::AtLeast => Relation::AtMost,
            Relation::Greater => Relation::Less,
            symmetric => symmetric,
        }
    }

    fn negated(self) -> Self {
        match self {
            Relation::Less => Relation::AtLeast,
            Relation::AtMost => Relation::Greater,
            Relation::Equal => Relation::Unequal,
            Relation::Unequal => Relation::Equal,
            Relation::AtLeast => Relation::Less,
            Relation::Greater => Relation::AtMost,
        }
    }

    /// The numbers that stand in this relation to something in `other`.
    pub fn to(self, other: Interval) -> Set {
        match self {
            Relation::Less => Set::range(-INFINITY, other.high - 1),
            Relation::AtMost => Set::range(-INFINITY, other.high),
            Relation::Equal => Set::range(other.low, other.high),
            Relation::Unequal => other.exact().map(Set::one).unwrap_or_default().complement(),
            Relation::AtLeast => Set::range(other.low, INFINITY),
            Relation::Greater => Set::range(other.low + 1, INFINITY),
        }
    }
}

impl Formula {
    pub const TRUE: Formula = Formula::All(Vec::new());

    /// A comparison with a constant becomes a set, which `and` and `or` can merge.
    pub fn compare(left: impl Into<Term>, relation: Relation, right: impl Into<Term>) -> Formula {
        match (left.into(), right.into()) {
            (left, Term::Number(right)) => Formula::In(left, relation.to(Interval::point(right))),
            (left @ Term::Number(_), right) => Formula::compare(right, relation.flipped(), left),
            (left, right) => Formula::Compare(left, relation, right),
        }
    }

    pub fn implied(self) -> Formula {
        Formula::Implied(self.into())
    }

    pub fn for_safety(self) -> Formula {
        Formula::ToBeSafe(self.into())
    }

    /// Whether a formula that must be a clause of its own stands within it.
    pub fn nests_a_whole(&self) -> bool {
        use Formula::*;
        let is_whole = |part: &Formula| {
            matches!(
                part,
                Bounded(..)
                    | Distinct { .. }
                    | Graph(..)
                    | Formatted(_)
                    | Unpadded(_)
                    | ToBeSafe(_)
                    | Implied(_)
                    | Custom(..)
            )
        };
        self.parts().iter().any(|part| is_whole(part) || part.nests_a_whole())
    }

    pub fn and(self, other: Formula) -> Formula {
        match (self, other) {
            (Formula::In(a, one), Formula::In(b, other)) if a == b => {
                Formula::In(a, one.intersection(&other))
            }
            (one, other) => Formula::All(vec![one, other]),
        }
    }

    pub fn or(self, other: Formula) -> Formula {
        match (self, other) {
            (Formula::In(a, one), Formula::In(b, other)) if a == b => {
                Formula::In(a, one.union(&other))
            }
            (one, other) => Formula::Any(vec![one, other]),
        }
    }

    /// `consequence` wherever this holds. Each of its `and`s gets the condition, so that each can
    /// be a clause.
    pub fn implies(&self, consequence: Formula) -> Option<Formula> {
        match consequence {
            Formula::All(parts) => {
                let parts: Option<Vec<_>> =
                    parts.into_iter().map(|part| self.implies(part)).collect();
                parts?.into_iter().reduce(Formula::and)
            }
            Formula::Distinct { .. } => None,
            consequence => Some(self.negated()?.or(consequence)),
        }
    }

    /// The opposite, if the model can say it.
    pub fn negated(&self) -> Option<Formula> {
        let each_negated =
            |parts: &[Formula]| parts.iter().map(Formula::negated).collect::<Option<Vec<_>>>();
        match self.clone() {
            Formula::In(term, set) => Some(Formula::In(term, set.complement())),
            Formula::Compare(a, relation, b) => Some(Formula::Compare(a, relation.negated(), b)),
            Formula::All(parts) => each_negated(&parts)?.into_iter().reduce(Formula::or),
            Formula::Any(parts) => each_negated(&parts)?.into_iter().reduce(Formula::and),
            Formula::ForAll(each, body) => Some(Formula::Exists(each, body.negated()?.into())),
            Formula::Exists(each, body) => Some(Formula::ForAll(each, body.negated()?.into())),
            _ => None,
        }
    }

    /// Every term, at any depth.
    pub fn terms(&self) -> Vec<&Term> {
        match self {
            Formula::In(term, _) | Formula::Prime(term) => term.parts(),
            Formula::Compare(left, _, right) => [left.parts(), right.parts()].concat(),
            _ => self.parts().iter().flat_map(Formula::terms).collect(),
        }
    }

    /// The formulas directly within it.
    pub fn parts(&self) -> &[Formula] {
        match self {
            Formula::All(parts) | Formula::Any(parts) => parts,
            Formula::ForAll(_, body) | Formula::Exists(_, body) => std::slice::from_ref(body),
            _ => &[],
        }
    }

    /// Whether a quantifier within it binds the variable.
    pub fn binds(&self, variable: Variable) -> bool {
        match self {
            Formula::ForAll(each, _) | Formula::Exists(each, _) if each.variable == variable => {
                true
            }
            _ => self.parts().iter().any(|part| part.binds(variable)),
        }
    }

    /// A quantifier for each variable that has none yet, over the first place that it indexes.
    /// English leaves these unsaid, as in "a[i] will be less than b[i]".
    pub fn free_variables(&self) -> Vec<Quantifier> {
        let mut free: Vec<Quantifier> = Vec::new();
        for place in self.terms().into_iter().filter_map(Term::place) {
            for (depth, index) in place.indices.iter().enumerate() {
                if let Term::Index(variable) = *index
                    && !self.binds(variable)
                    && free.iter().all(|other| other.variable != variable)
                {
                    let indices = place.indices[..depth].to_vec();
                    free.push(Quantifier { variable, over: Place { indices, ..*place } });
                }
            }
        }
        free
    }
}
