//! What terms come to, and whether rules may hold. On intervals, so that one evaluator serves a
//! whole case, where the answer is exact, and one that is still being generated.

use super::model::{Clause, MAX_VARIABLES, Operator, Place, Relation, Rule, Term};
use super::set::{INFINITY, Interval, Set};

/// A case's arguments, as far as they are known.
pub trait Numbers {
    /// The number at a place, unless an index is out of range.
    fn at(&self, argument: usize, indices: &[Interval]) -> Option<Interval>;
    /// How many indices reach the argument's integers or characters.
    fn depth(&self, argument: usize) -> usize;

    /// An item, spelt out to its last character.
    fn spell(&self, argument: usize, index: usize) -> Option<Vec<i128>> {
        let index = Interval::point(index as i128);
        let characters = (0..).map_while(|at| self.at(argument, &[index, Interval::point(at)]));
        Some([self.at(argument, &[index])?].into_iter().chain(characters).map(|n| n.low).collect())
    }

    /// What `Rule::Distinct` compares at one index.
    fn tuple(&self, arguments: &[usize], index: usize, is_ordered: bool) -> Option<Vec<Vec<i128>>> {
        let items = arguments.iter().map(|&argument| self.spell(argument, index));
        let mut tuple: Vec<_> = items.collect::<Option<_>>()?;
        if !is_ordered {
            tuple.sort();
        }
        Some(tuple)
    }
}

pub type Bindings = [Option<Interval>; MAX_VARIABLES];

/// A term names a place that does not exist.
pub struct Absent {
    /// As `a[i + 1]` does for the last `i`, which a rule does not mean to speak of.
    is_excused: bool,
}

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
        let Some(&(variable, ref place)) = clause.each.get(next) else {
            return self.may_hold(&clause.rule);
        };
        let Ok(length) = self.at(place) else { return true };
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

    pub fn may_hold(&self, rule: &Rule) -> bool {
        let verdict = match rule {
            Rule::In(term, set) => self.value(term).map(|value| set.meets(value)),
            Rule::Prime(term) => self.value(term).map(|value| value.exact().is_none_or(is_prime)),
            Rule::Compare(left, relation, right) => {
                self.value(left).and_then(|left| Ok(relation.may_hold(left, self.value(right)?)))
            }
            Rule::All(rules) => Ok(rules.iter().all(|rule| self.may_hold(rule))),
            Rule::Any(rules) => Ok(rules.iter().any(|rule| self.may_hold(rule))),
            // These are only ever whole clauses, which the checker has its own ways for.
            Rule::Limit(..) | Rule::Distinct { .. } | Rule::Custom(_) => Ok(true),
        };
        verdict.unwrap_or_else(|absent| absent.is_excused)
    }

    #[inline]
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
                Ok(operator.apply(self.value(&pair[0])?, self.value(&pair[1])?))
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
            let mut parts = place.indices.iter().flat_map(Term::parts);
            Absent { is_excused: parts.any(|part| matches!(part, Term::Index(_))) }
        })
    }

    fn total(&self, operator: Operator, place: &Place) -> Result<Interval, Absent> {
        let (length, depth, outer) = (self.at(place)?, place.indices.len(), self.indices(place)?);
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
    #[inline]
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

impl Operator {
    /// An interval that holds every result. It is a point if both operands are, but for a
    /// division by zero and the like.
    pub fn apply(self, a: Interval, b: Interval) -> Interval {
        let corners = |result: fn(i128, i128) -> i128| {
            let all = [(a.low, b.low), (a.low, b.high), (a.high, b.low), (a.high, b.high)];
            let [p, q, r, s] = all.map(|(a, b)| result(a, b));
            Interval::new(p.min(q).min(r).min(s), p.max(q).max(r).max(s))
        };
        match self {
            Operator::Add => Interval::new(a.low + b.low, a.high + b.high),
            Operator::Subtract => Interval::new(a.low - b.high, a.high - b.low),
            Operator::Multiply => corners(i128::saturating_mul),
            Operator::Min => corners(i128::min),
            Operator::Max => corners(i128::max),
            Operator::Divide if b.low > 0 => {
                corners(|a, b| if a.abs() == INFINITY { a } else { a.div_euclid(b) })
            }
            Operator::Remainder if b.low > 0 => match b.exact() {
                Some(b) if a.low.div_euclid(b) == a.high.div_euclid(b) => {
                    Interval::new(a.low.rem_euclid(b), a.high.rem_euclid(b))
                }
                _ if a.low > 0 && a.high < b.low => a,
                _ => Interval::new(0, b.high - 1),
            },
            Operator::Power if b.low >= 0 && (a.low >= 0 || a.exact().and(b.exact()).is_some()) => {
                corners(|a, b| a.saturating_pow(b.min(200 + b % 2) as u32))
            }
            Operator::Gcd => match a.exact().zip(b.exact()) {
                Some((a, b)) => Interval::point(gcd(a, b)),
                None => Interval::new(0, INFINITY),
            },
            _ => Interval::ALL,
        }
    }
}

fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

/// Miller-Rabin, with the bases that make it exact for every `long`.
fn is_prime(number: i128) -> bool {
    const BASES: [u128; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    let Ok(n @ 2..) = u64::try_from(number).map(u128::from) else { return false };
    let twos = (n - 1).trailing_zeros();
    BASES.iter().filter(|&&base| base % n != 0).all(|&base| {
        let bits = (twos..64).rev().map(|bit| (n - 1) >> bit & 1 == 1);
        let odd_power = bits.fold(1, |x, bit| x * x % n * if bit { base } else { 1 } % n);
        let squares = std::iter::successors(Some(odd_power), |x| Some(x * x % n));
        odd_power == 1 || squares.take(twos as usize).any(|x| x == n - 1)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn primes_are_those_of_trial_division() {
        for n in -5..5000_i128 {
            assert_eq!(is_prime(n), n > 1 && (2..n).all(|d| n % d != 0), "{n}");
        }
        // A Mersenne prime, and the least strong pseudoprime to the first nine prime bases.
        assert!(is_prime((1 << 61) - 1) && !is_prime(3_825_123_056_546_413_051));
    }

    #[test]
    fn an_interval_holds_every_result() {
        use Operator::*;
        let intervals = || (-3..4).flat_map(|low| (low..5).map(move |high| Interval { low, high }));
        for operator in [Add, Subtract, Multiply, Divide, Remainder, Power, Min, Max, Gcd] {
            for (a, b) in intervals().flat_map(|a| intervals().map(move |b| (a, b))) {
                let all = operator.apply(a, b);
                for (x, y) in (a.low..=a.high).flat_map(|x| (b.low..=b.high).map(move |y| (x, y))) {
                    let result = match operator {
                        Add => x + y,
                        Subtract => x - y,
                        Multiply => x * y,
                        Divide if y > 0 => x.div_euclid(y),
                        Remainder if y > 0 => x.rem_euclid(y),
                        Power if y >= 0 => x.pow(y as u32),
                        Min => x.min(y),
                        Max => x.max(y),
                        Gcd if x == 0 && y == 0 => 0,
                        Gcd => (1..5).rfind(|d| x % d == 0 && y % d == 0).unwrap(),
                        _ => continue,
                    };
                    assert!((all.low..=all.high).contains(&result), "{a:?} {operator:?} {b:?}");
                    let point = operator.apply(Interval::point(x), Interval::point(y));
                    assert_eq!(point.exact(), Some(result));
                }
            }
        }
    }
}
