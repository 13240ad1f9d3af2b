//! The form in which the checker and the generator take a formula.

use super::{Formula, OTHER_ITEM, Quantifier, Quantity, Relation, Term};

/// A formula that is no `and`, with its "for all"s in front, the outermost first.
#[derive(Clone, Debug)]
pub struct Clause {
    pub for_all: Vec<Quantifier>,
    pub formula: Formula,
    /// It binds the cases that we make, and not those that we are given.
    pub is_to_be_safe: bool,
    pub is_implied: bool,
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
            Formula::Implied(formula) => {
                let clauses = Clause::split(*formula)?.into_iter();
                return Some(clauses.map(|clause| Clause { is_implied: true, ..clause }).collect());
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
        let clause = Clause {
            for_all: formula.free_variables(),
            formula,
            is_to_be_safe: false,
            is_implied: false,
        };
        let is_closed = clause.formula.terms().into_iter().all(|term| clause.gives_a_value(term));
        is_closed.then(|| vec![clause])
    }

    fn gives_a_value(&self, term: &Term) -> bool {
        let Term::Index(variable) = *term else { return true };
        self.formula.binds(variable) || self.for_all.iter().any(|each| each.variable == variable)
    }

    /// For "each element of a will be an element of b", the quantity of those members, and `b`.
    pub fn membership(&self) -> Option<(Quantity, usize)> {
        let Formula::Exists(Quantifier { variable: OTHER_ITEM, over }, body) = &self.formula else {
            return None;
        };
        // Strings are equal in their lengths first.
        let first = body.parts().first().unwrap_or(body);
        let Formula::Compare(Term::At(member), Relation::Equal, _) = first else { return None };
        let is_plain =
            member.is_whole_quantity() && member.indices.len() <= 1 && over.indices.is_empty();
        is_plain.then_some((member.quantity(), over.argument))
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
