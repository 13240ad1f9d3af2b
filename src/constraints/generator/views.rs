//! The generator fills a view's fields, and the strings are printed from those.
//!
//! So a source becomes a placeholder that has only its count of elements. What the bullets say of
//! its characters is left to the last check.

use crate::cases::value::{Scalar, Value};
use crate::constraints::{
    Clause, Constraints, Formula, Operand, Order, Place, Quantity, Relation, Set, View, ViewLayout,
};

/// Rewrites the operands and the clauses for one view.
pub fn replace_source(
    view: &View,
    constraints: &Constraints,
    operands: &mut [Operand],
    clauses: &mut Vec<Clause>,
) {
    let source = view.source;
    let arrays = if view.is_joined() { 0 } else { operands[source].arrays };
    let mut added =
        vec![Formula::Bounded(Quantity { argument: source, depth: arrays }, Set::one(0), "")];
    if arrays > 0 {
        added.extend(
            view.fields().map(|field| {
                Formula::compare(Place::of(field), Relation::Equal, Place::of(source))
            }),
        );
    }
    if let Some(room) = room(view, constraints) {
        // Each integer takes a digit and a separator.
        let lengths = Quantity { argument: view.first_field, depth: arrays };
        added.push(Formula::Bounded(lengths, Set::range(0, room.div_ceil(2) as i128), ""));
    }
    if let ViewLayout::List { .. } = view.layout {
        let lengths = Quantity { argument: view.first_field, depth: arrays };
        added.push(Formula::Bounded(lengths, Set::one(0).complement(), ""));
    }
    for clause in clauses.iter() {
        if let Formula::Distinct { tuples, .. } = &clause.formula
            && *tuples == [[source]]
            && let ViewLayout::Template(_) = view.layout
        {
            added.push(Formula::Distinct {
                tuples: vec![view.fields().collect()],
                order: Order::Ordered,
            });
        }
    }
    let is_of_characters =
        |quantity: &Quantity| quantity.argument == source && quantity.depth >= arrays;
    clauses.retain(|clause| {
        !clause.quantities().iter().any(is_of_characters) && !counts_in(clause, source)
    });
    clauses.extend(added.into_iter().filter_map(Clause::split).flatten());
    operands[source] = Operand { name: operands[source].name.clone(), scalar: Scalar::Int, arrays };
}

fn counts_in(clause: &Clause, source: usize) -> bool {
    use crate::constraints::Term::{Count, Total};
    clause
        .formula
        .terms()
        .iter()
        .any(|term| matches!(term, Count(place, _) | Total(_, place) if place.argument == source))
}

/// How many characters one list may take, if the bullets say.
fn room(view: &View, constraints: &Constraints) -> Option<usize> {
    let ViewLayout::List { is_joined, .. } = view.layout else { return None };
    let most = |depth| constraints.most(Quantity { argument: view.source, depth });
    let of_a_string = most(constraints.schema.operands[view.source].arrays)?;
    Some(if is_joined { of_a_string.saturating_mul(most(0)?) } else { of_a_string })
}

/// Drops the integers that would make a list too long for its string.
pub fn trim_lists(constraints: &Constraints, operands: &mut [Value]) {
    for view in &constraints.schema.views {
        let Some(room) = room(view, constraints) else { continue };
        let field = &mut operands[view.first_field];
        let lists = if constraints.schema.operands[view.first_field].arrays > 1 {
            field.scalars_mut()
        } else {
            std::slice::from_mut(field)
        };
        for list in lists {
            let Value::Array(items) = list else { continue };
            let mut used = 0;
            items.retain(|item| {
                used += item.to_string().len() + 1;
                used <= room + 1
            });
        }
    }
}
