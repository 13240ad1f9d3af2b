//! Turns what is said of a graph into formulas.

use super::meaning::all;
use crate::constraints::Operator::{Divide, Multiply, Subtract};
use crate::constraints::{Demand, Encoding, Formula, Graph, Order, Place, Relation, Set, Term};

#[derive(Clone, Copy, PartialEq)]
pub enum GraphShape {
    Tree,
    RootedTree,
    Forest,
    Connected,
    StronglyConnected,
    Acyclic,
    DirectedAcyclic,
    Simple,
    Without(Flaw),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Flaw {
    Loop,
    RepeatedEdge,
    Cycle,
    DirectedCycle,
}

impl Graph {
    pub fn is(&self, shapes: &[GraphShape]) -> Option<Formula> {
        if shapes.contains(&GraphShape::Connected) && shapes.contains(&GraphShape::Acyclic) {
            return self.has_shape(GraphShape::Tree);
        }
        all(shapes.iter().map(|&shape| self.has_shape(shape)))
    }

    /// Whether edges have a direction is seldom said, so "connected" and "acyclic" have two senses.
    fn has_shape(&self, shape: GraphShape) -> Option<Formula> {
        let may_be_directed = match self.edges {
            Encoding::Ends { .. } => true,
            Encoding::Matrix { is_symmetric, .. } => !is_symmetric,
            Encoding::Parents { .. } => {
                return matches!(
                    shape,
                    GraphShape::Tree | GraphShape::RootedTree | GraphShape::Connected
                )
                .then(|| self.demand(Demand::Tree));
            }
        };
        let is_matrix = matches!(self.edges, Encoding::Matrix { .. });
        Some(match shape {
            GraphShape::Tree | GraphShape::Forest if is_matrix && may_be_directed => return None,
            GraphShape::Tree => self.demand(Demand::Tree),
            GraphShape::RootedTree => self.rooted_tree()?,
            GraphShape::Forest => self.demand(Demand::Forest),
            GraphShape::Connected if may_be_directed => self
                .demand(Demand::Connected)
                .and(self.demand(Demand::StronglyConnected).for_safety()),
            GraphShape::Connected => self.demand(Demand::Connected),
            GraphShape::StronglyConnected => self.demand(Demand::StronglyConnected),
            GraphShape::Acyclic if !may_be_directed => self.demand(Demand::Forest),
            GraphShape::Acyclic if !is_matrix => {
                self.demand(Demand::Acyclic).and(self.demand(Demand::Forest).for_safety())
            }
            GraphShape::Acyclic | GraphShape::DirectedAcyclic => self.demand(Demand::Acyclic),
            GraphShape::Without(flaw) => self.lacks_flaw(flaw)?,
            GraphShape::Simple => self.lacks(&[Flaw::Loop, Flaw::RepeatedEdge])?,
        })
    }

    /// Either array may hold the children, so it is safe only if neither repeats, until an example tells.
    fn rooted_tree(&self) -> Option<Formula> {
        let Encoding::Ends { from, to } = self.edges else { return None };
        let holds_children = |array| {
            Formula::Distinct { tuples: vec![vec![array]], order: Order::Ordered }.for_safety()
        };
        Some(Formula::All(vec![
            self.demand(Demand::Tree),
            holds_children(from),
            holds_children(to),
        ]))
    }

    /// With what it implies for the number of edges, so that the generator picks one that can work.
    fn demand(&self, demand: Demand) -> Formula {
        let formula = Formula::Graph(self.clone(), demand);
        let Encoding::Ends { from, .. } = self.edges else { return formula };
        let relation = match demand {
            Demand::Tree => Relation::Equal,
            Demand::Forest => Relation::AtMost,
            Demand::Connected | Demand::StronglyConnected => Relation::AtLeast,
            Demand::Acyclic => return formula,
        };
        let of_a_tree = self.vertices.clone().apply(Subtract, Term::Number(1));
        Formula::compare(Place::of(from), relation, of_a_tree).implied().and(formula)
    }

    pub fn lacks(&self, flaws: &[Flaw]) -> Option<Formula> {
        all(flaws.iter().map(|&flaw| self.lacks_flaw(flaw)))
    }

    fn lacks_flaw(&self, flaw: Flaw) -> Option<Formula> {
        match (flaw, self.edges) {
            (Flaw::Cycle, _) => self.has_shape(GraphShape::Acyclic),
            (Flaw::DirectedCycle, _) => self.has_shape(GraphShape::DirectedAcyclic),
            (Flaw::Loop, Encoding::Ends { from, to }) => Some(Formula::compare(
                Place::of(from).each(),
                Relation::Unequal,
                Place::of(to).each(),
            )),
            (Flaw::Loop, Encoding::Matrix { argument, absent, .. }) => Some(Formula::In(
                Place::of(argument).each().item(Term::Index(0)).into(),
                Set::one(absent),
            )),
            // If edges have a direction, one each way may be allowed.
            (Flaw::RepeatedEdge, Encoding::Ends { from, to }) => {
                let distinct = |order| Formula::Distinct { tuples: vec![vec![from, to]], order };
                let others = self.vertices.clone().apply(Subtract, Term::Number(1));
                let pairs =
                    self.vertices.clone().apply(Multiply, others).apply(Divide, Term::Number(2));
                let squared = self.vertices.clone().apply(Multiply, self.vertices.clone());
                let has_room = |room: Term| {
                    Formula::compare(Place::of(from), Relation::AtMost, room).implied()
                };
                Some(Formula::All(vec![
                    has_room(squared),
                    distinct(Order::Ordered),
                    has_room(pairs).for_safety(),
                    distinct(Order::Unordered).for_safety(),
                ]))
            }
            _ => None,
        }
    }
}
