//! The form in which the checker and the generator take a formula.

use super::{Formula, Quantifier, Quantity, Relation, Term};

/// A formula that is no `and`, with its "for all"s in front, the outermost first.
#[derive(Clone, Debug)]
pub struct Clause {
    pub for_all: Vec<Quantifier>,
    pub formula: Formula,
    /// It binds the cases that we make, and not those that we are given.
    pub is_to_be_safe: bool,
}

impl Clause {
    /// Splits a formula at its `and`s. There are no clauses if a variable ranges over nothing.
    pub fn split(formula: Formula) -> Option<Vec<Clause>> {
        let formula = match formula {
            Formula::All(parts) => {
                let clauses: Option<Vec<_>> = parts.into_iter().map(Clause::split).collect();
                return Some(clauses?.concat());
            }
            Formula::ToBeSafe(formula) => {
                let clauses = Clause::split(*formula)?.into_iter();
                return Some(
                    clauses.map(|clause| Clause { is_to_be_safe: true, ..clause }).collect(),
                );
            }
            formula if formula.nests_a_whole() => return None,
            Formula::Compare(left, Relation::Equal, right) if left == right => {
                return Some(Vec::new());
            }
            Formula::In(Term::At(place), set) if place.is_whole_quantity() => {
                Formula::Bounded(place.quantity(), set, "")
            }
            formula => formula,
        };
        let clause = Clause { for_all: formula.free_variables(), formula, is_to_be_safe: false };
        let is_closed = clause.formula.terms().into_iter().all(|term| clause.gives_a_value(term));
        is_closed.then(|| vec![clause])
    }

    fn gives_a_value(&self, term: &Term) -> bool {
        let Term::Index(variable) = *term else { return true };
        self.formula.binds(variable) || self.for_all.iter().any(|each| each.variable == variable)
    }

    /// The quantities that it speaks of.
    pub fn quantities(&self) -> Vec<Quantity> {
        let elements = |&argument: &usize| Quantity { argument, depth: 1 };
        match &self.formula {
            Formula::Bounded(quantity, ..) => vec![*quantity],
            Formula::Distinct { tuples, .. } => tuples.iter().flatten().map(elements).collect(),
            Formula::Graph(graph, _) => graph.operands().iter().map(elements).collect(),
            formula => {
                let places = formula.terms().into_iter().filter_map(Term::place);
                places.map(|place| place.quantity()).collect()
            }
        }
    }
}
