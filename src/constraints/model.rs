//! Rules about terms. Everything is a number: a character is its code, a string or an array is
//! its length, and a `double` is in units of `1 / SCALE`.

use super::Violation;
use super::set::{INFINITY, Interval, Set};
use crate::value::Value;

/// Even, so that a `double` that lies between two bounds can have an odd number of its own.
pub const SCALE: i128 = 2_000_000;

/// An index that a clause ranges over. 0 and 1 are for "each element" and "each character".
pub type Variable = usize;
pub const MAX_VARIABLES: usize = 5;

/// An argument, or something within it, such as `grid[i][0]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub argument: usize,
    pub indices: Vec<Term>,
}

/// All the places that have `depth` indices into one argument.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Level {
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

#[derive(Clone, Debug)]
pub enum Rule {
    /// `In`, for a whole level at once. Errors call what it counts or allows by the name.
    Limit(Level, Set, &'static str),
    In(Term, Set),
    Compare(Term, Relation, Term),
    Prime(Term),
    All(Vec<Rule>),
    Any(Vec<Rule>),
    /// No two tuples are equal. Each list of arguments gives one for each index.
    Distinct {
        tuples: Vec<Vec<usize>>,
        is_ordered: bool,
    },
    /// What the model cannot say. It can be checked, but not generated for.
    Custom(fn(&[Value]) -> Result<(), Violation>),
}

/// A rule that holds for every index of each of some places, the outermost first.
#[derive(Clone, Debug)]
pub struct Clause {
    pub each: Vec<(Variable, Place)>,
    pub rule: Rule,
}

impl Place {
    pub fn of(argument: usize) -> Self {
        Place { argument, indices: Vec::new() }
    }

    pub fn item(mut self, index: Term) -> Self {
        self.indices.push(index);
        self
    }

    /// Each item, or each character.
    pub fn each(self) -> Self {
        let variable = self.indices.len();
        self.item(Term::Index(variable))
    }

    pub fn level(&self) -> Level {
        Level { argument: self.argument, depth: self.indices.len() }
    }

    /// Whether it stands for every place of its level.
    pub fn is_whole_level(&self) -> bool {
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
    pub fn apply(self, operator: Operator, other: Term) -> Term {
        if let (&Term::Number(a), &Term::Number(b)) = (&self, &other)
            && let Some(number) = operator.apply(Interval::point(a), Interval::point(b)).exact()
        {
            return Term::Number(number);
        }
        Term::Apply(operator, Box::new([self, other]))
    }

    pub fn place(&self) -> Option<&Place> {
        match self {
            Term::At(place) | Term::Total(_, place) | Term::Count(place, _) => Some(place),
            _ => None,
        }
    }

    /// This term, and all within it.
    pub fn parts(&self) -> Vec<&Term> {
        let inner: &[Term] = match self {
            Term::Apply(_, operands) => &operands[..],
            _ => self.place().map_or(&[], |place| &place.indices),
        };
        [self].into_iter().chain(inner.iter().flat_map(Term::parts)).collect()
    }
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

impl Rule {
    pub fn compare(left: impl Into<Term>, relation: Relation, right: impl Into<Term>) -> Rule {
        match (left.into(), right.into()) {
            (left, Term::Number(right)) => Rule::In(left, relation.to(Interval::point(right))),
            (left @ Term::Number(_), right) => Rule::compare(right, relation.flipped(), left),
            (left, right) => Rule::Compare(left, relation, right),
        }
    }

    pub fn and(self, other: Rule) -> Rule {
        match (self, other) {
            (Rule::In(a, one), Rule::In(b, other)) if a == b => {
                Rule::In(a, one.intersection(&other))
            }
            (one, other) => Rule::All(vec![one, other]),
        }
    }

    pub fn or(self, other: Rule) -> Rule {
        match (self, other) {
            (Rule::In(a, one), Rule::In(b, other)) if a == b => Rule::In(a, one.union(&other)),
            (one, other) => Rule::Any(vec![one, other]),
        }
    }

    /// The opposite for each index, if the model can say it.
    pub fn negated(&self) -> Option<Rule> {
        let each = |rules: &[Rule]| rules.iter().map(Rule::negated).collect::<Option<Vec<_>>>();
        match self.clone() {
            Rule::In(term, set) => Some(Rule::In(term, set.complement())),
            Rule::Compare(a, relation, b) => Some(Rule::Compare(a, relation.negated(), b)),
            Rule::All(rules) => each(&rules)?.into_iter().reduce(Rule::or),
            Rule::Any(rules) => each(&rules)?.into_iter().reduce(Rule::and),
            _ => None,
        }
    }

    /// Every term, at any depth.
    pub fn terms(&self) -> Vec<&Term> {
        match self {
            Rule::In(term, _) | Rule::Prime(term) => term.parts(),
            Rule::Compare(left, _, right) => [left.parts(), right.parts()].concat(),
            Rule::All(rules) | Rule::Any(rules) => rules.iter().flat_map(Rule::terms).collect(),
            Rule::Limit(..) | Rule::Distinct { .. } | Rule::Custom(_) => Vec::new(),
        }
    }
}

impl Clause {
    /// Splits a rule at its `and`s. Each variable ranges over the first place that it indexes.
    pub fn split(rule: Rule) -> Option<Vec<Clause>> {
        let rule = match rule {
            Rule::All(rules) => {
                return Some(
                    rules.into_iter().map(Clause::split).collect::<Option<Vec<_>>>()?.concat(),
                );
            }
            Rule::Compare(left, Relation::Equal, right) if left == right => return Some(Vec::new()),
            Rule::In(Term::At(place), set) if place.is_whole_level() => {
                Rule::Limit(place.level(), set, "")
            }
            rule => rule,
        };
        let (terms, mut each) = (rule.terms(), Vec::<(Variable, Place)>::new());
        for Place { argument, indices } in terms.iter().filter_map(|term| term.place()) {
            for (depth, index) in indices.iter().enumerate() {
                if let Term::Index(variable) = *index
                    && each.iter().all(|(other, _)| *other != variable)
                {
                    let indices = indices[..depth].to_vec();
                    each.push((variable, Place { argument: *argument, indices }));
                }
            }
        }
        let is_bound = |term: &&Term| match term {
            Term::Index(variable) => each.iter().any(|(other, _)| other == variable),
            _ => true,
        };
        terms.iter().all(is_bound).then(|| vec![Clause { each, rule: rule.clone() }])
    }
}
