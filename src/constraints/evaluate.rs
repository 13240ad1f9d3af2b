//! Evaluates terms and formulas on intervals.
//!
//! In a partial case, a number that is not chosen yet is an interval, and the answer is "may hold".
//! In a whole case, every interval is a point, and the same code gives the exact answer.

use super::arithmetic::is_prime;
use super::model::{
    Clause, Formula, MAX_VARIABLES, Operator, Order, Place, Quantifier, Relation, Term,
};
use super::set::{INFINITY, Interval, Set};

/// A case's arguments, as far as they are known.
pub trait Numbers {
    /// The number at a place, unless an index is out of range.
    fn at(&self, argument: usize, indices: &[Interval]) -> Option<Interval>;
    /// How many indices reach the argument's integers or characters.
    fn depth(&self, argument: usize) -> usize;

    /// An element's number, and then its characters if it has any.
    fn spell(&self, argument: usize, index: usize) -> Option<Vec<i128>> {
        let index = Interval::point(index as i128);
        let characters = (0..).map_while(|at| self.at(argument, &[index, Interval::point(at)]));
        Some([self.at(argument, &[index])?].into_iter().chain(characters).map(|n| n.low).collect())
    }

    /// What `Formula::Distinct` compares at one index.
    fn tuple(&self, arguments: &[usize], index: usize, order: Order) -> Option<Vec<Vec<i128>>> {
        let items = arguments.iter().map(|&argument| self.spell(argument, index));
        let mut tuple: Vec<_> = items.collect::<Option<_>>()?;
        if order == Order::Unordered {
            tuple.sort();
        }
        Some(tuple)
    }
}

pub type Bindings = [Option<Interval>; MAX_VARIABLES];

/// A term names a place that does not exist, or divides by zero.
pub struct Absent {
    /// `a[i] < a[i + 1]` does not mean to speak of the last `i`, so it holds there.
    /// `a[a[i]]` has no such excuse.
    is_excused: bool,
}

/// The numbers of a case, and the values that the variables have at present.
pub struct Scope<'a, N> {
    pub numbers: &'a N,
    pub bindings: Bindings,
    /// A term whose value is only supposed.
    pub supposed: Option<(&'a Term, Interval)>,
}

impl<'a, N: Numbers> Scope<'a, N> {
    pub fn new(numbers: &'a N) -> Self {
        Scope { numbers, bindings: Bindings::default(), supposed: None }
    }

    /// Whether a clause may hold for all the values of its unbound variables.
    /// If not, the bindings are left as those that break it.
    pub fn allows(&mut self, clause: &Clause) -> bool {
        self.allows_from(clause, 0)
    }

    fn allows_from(&mut self, clause: &Clause, next: usize) -> bool {
        let Some(&Quantifier { variable, ref over }) = clause.for_all.get(next) else {
            return self.may_hold(&clause.formula);
        };
        let Ok(length) = self.at(over) else { return true };
        if let Some(index) = self.bindings[variable] {
            return index.low < 0 || index.low >= length.low || self.allows_from(clause, next + 1);
        }
        // While the length is open, so are the items, and the first stands for them all.
        let count = length.exact().unwrap_or(length.low.min(1));
        for index in 0..count {
            self.bindings[variable] = Some(Interval::point(index));
            if !self.allows_from(clause, next + 1) {
                return false;
            }
        }
        self.bindings[variable] = None;
        true
    }

    pub fn may_hold(&self, formula: &Formula) -> bool {
        let verdict = match formula {
            Formula::In(term, set) => self.value(term).map(|value| set.meets(value)),
            Formula::Prime(term) => {
                self.value(term).map(|value| value.exact().is_none_or(is_prime))
            }
            Formula::Compare(left, relation, right) => {
                self.value(left).and_then(|left| Ok(relation.may_hold(left, self.value(right)?)))
            }
            Formula::All(formulas) => Ok(formulas.iter().all(|formula| self.may_hold(formula))),
            Formula::Any(formulas) => Ok(formulas.iter().any(|formula| self.may_hold(formula))),
            Formula::ForAll(each, body) => self.at(&each.over).map(|length| {
                (0..length.low).all(|index| self.binding(each, index).may_hold(body))
            }),
            Formula::Exists(each, body) => self.at(&each.over).map(|length| {
                length.exact().is_none()
                    || (0..length.low).any(|index| self.binding(each, index).may_hold(body))
            }),
            // The others are whole clauses, which the checker has its own ways for.
            _ => Ok(true),
        };
        verdict.unwrap_or_else(|absent| absent.is_excused)
    }

    fn binding(&self, each: &Quantifier, index: i128) -> Self {
        let mut bindings = self.bindings;
        bindings[each.variable] = Some(Interval::point(index));
        Scope { bindings, ..*self }
    }

    pub fn value(&self, term: &Term) -> Result<Interval, Absent> {
        match term {
            Term::Number(number) => Ok(Interval::point(*number)),
            Term::Index(variable) => {
                Ok(self.bindings[*variable].unwrap_or(Interval::new(0, INFINITY)))
            }
            Term::At(place) => self.at(place),
            _ => self.compound(term),
        }
    }

    fn compound(&self, term: &Term) -> Result<Interval, Absent> {
        match (term, self.supposed) {
            (_, Some((supposed, value))) if supposed == term => Ok(value),
            (Term::Apply(operator, pair), _) => {
                let left = self.value(&pair[0])?;
                let right = self.value(&pair[1])?;
                if matches!(operator, Operator::Divide | Operator::Remainder)
                    && right.exact() == Some(0)
                {
                    return Err(Absent { is_excused: false });
                }
                Ok(operator.apply(left, right))
            }
            (Term::Total(operator, place), _) => self.total(*operator, place),
            (Term::Count(place, set), _) => {
                self.at(place)?;
                Ok(self.count(place.argument, &self.indices(place)?[..place.indices.len()], set))
            }
            _ => self.value(term),
        }
    }

    pub fn indices(&self, place: &Place) -> Result<[Interval; 2], Absent> {
        let mut indices = [Interval::ALL; 2];
        for (index, term) in indices.iter_mut().zip(&place.indices) {
            *index = self.value(term)?;
        }
        Ok(indices)
    }

    fn at(&self, place: &Place) -> Result<Interval, Absent> {
        let indices = &self.indices(place)?[..place.indices.len()];
        self.numbers.at(place.argument, indices).ok_or_else(|| {
            let parts = || place.indices.iter().flat_map(Term::parts);
            let has_variable = parts().any(|part| matches!(part, Term::Index(_)));
            let has_item = parts().filter_map(Term::place).any(|inner| !inner.indices.is_empty());
            Absent { is_excused: has_variable && !has_item }
        })
    }

    fn total(&self, operator: Operator, place: &Place) -> Result<Interval, Absent> {
        let length = self.at(place)?;
        let depth = place.indices.len();
        let outer = self.indices(place)?;
        let item = |index| {
            let mut indices = outer;
            indices[depth] = index;
            self.numbers.at(place.argument, &indices[..=depth])
        };
        let Some(length) = length.exact() else {
            let any = item(Interval::ALL).unwrap_or(Interval::ALL);
            return Ok(match operator {
                Operator::Add => Operator::Multiply.apply(length, any),
                Operator::Multiply => Interval::ALL,
                _ => any,
            });
        };
        let items = (0..length).filter_map(|index| item(Interval::point(index)));
        match (items.reduce(|total, item| operator.apply(total, item)), operator) {
            (Some(total), _) => Ok(total),
            (None, Operator::Add) => Ok(Interval::point(0)),
            (None, Operator::Multiply) => Ok(Interval::point(1)),
            (None, _) => Err(Absent { is_excused: false }),
        }
    }

    fn count(&self, argument: usize, indices: &[Interval], set: &Set) -> Interval {
        let Some(number) = self.numbers.at(argument, indices) else { return Interval::point(0) };
        if indices.len() == self.numbers.depth(argument) {
            let may = i128::from(set.meets(number));
            return Interval { low: if number.exact().is_some() { may } else { 0 }, high: may };
        }
        let within = |index| {
            let both = [indices.first().copied().unwrap_or(index), index];
            self.count(argument, &both[..=indices.len()], set)
        };
        match number.exact() {
            Some(length) => (0..length)
                .map(|index| within(Interval::point(index)))
                .fold(Interval::point(0), |sum, count| Operator::Add.apply(sum, count)),
            None => Operator::Multiply.apply(number, within(Interval::ALL)),
        }
    }
}

impl Relation {
    pub fn may_hold(self, left: Interval, right: Interval) -> bool {
        match self {
            Relation::Less => left.low < right.high,
            Relation::AtMost => left.low <= right.high,
            Relation::Equal => left.low <= right.high && right.low <= left.high,
            Relation::Unequal => left.exact().is_none() || left != right,
            Relation::AtLeast => left.high >= right.low,
            Relation::Greater => left.high > right.low,
        }
    }
}
