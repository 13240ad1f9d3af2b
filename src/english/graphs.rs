//! Finds which arguments make "the graph", and turns what is said of it into formulas.
//!
//! A bullet about the graph is read only if exactly one reading of the arguments fits the other
//! bullets and the examples.

use super::context::{Context, bounds};
use super::meaning::{Noun, all};
use crate::constraints::Operator::{Add, Divide, Multiply, Subtract};
use crate::constraints::{
    Clause, Demand, Encoding, Formula, Graph, INFINITY, Order, Place, Quantity, Relation, Set,
    Term, WholeCase,
};
use crate::value::{Scalar, Value};

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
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

/// The letters of a matrix that mean no edge, and an edge.
const MATRIX_LETTERS: [(u8, u8); 4] = [(b'N', b'Y'), (b'0', b'1'), (b'n', b'y'), (b'F', b'T')];

/// What the bullets say of an array that may hold vertices.
struct Names {
    array: usize,
    least: Option<i128>,
    /// A term and a constant: `n` and -1 for "at most n-1".
    most: Option<(Term, i128)>,
}

impl Context {
    /// The graph that these arguments make, or with none, that any of them do.
    pub fn graph(&self, named: &[Noun]) -> Option<Graph> {
        let clauses = self.clauses.as_deref()?;
        let mut operands = Vec::new();
        for noun in named {
            let argument = noun.place().filter(|place| place.indices.is_empty())?.argument;
            match self.schema.views.iter().find(|view| view.source == argument) {
                Some(view) => operands.extend(view.fields()),
                None => operands.push(argument),
            }
        }
        if named.is_empty() {
            operands.extend(0..self.schema.operands.len());
        }
        let is_integers = |&&index: &&usize| {
            let operand = &self.schema.operands[index];
            operand.arrays == 1 && matches!(operand.scalar, Scalar::Int | Scalar::Long)
        };
        let arrays: Vec<_> =
            operands.iter().filter(is_integers).map(|&array| Names::of(array, clauses)).collect();

        let mut graphs: Vec<_> =
            operands.iter().filter_map(|&operand| self.matrix(operand, clauses)).collect();
        graphs.extend(self.ends(&arrays, named.len() == 2));
        if graphs.is_empty() && named.len() <= 1 {
            graphs.extend(arrays.iter().flat_map(|names| self.parents(names.array)));
        }
        graphs.pop().filter(|_| graphs.is_empty())
    }

    /// Two arrays whose bounds are the vertices. Unless they are named, no third may look like them.
    fn ends(&self, arrays: &[Names], are_named: bool) -> Option<Graph> {
        let is_bounded_by_a_size = |names: &&Names| {
            are_named
                || names.most.as_ref().is_some_and(|(term, _)| !matches!(term, Term::Number(_)))
        };
        let [from, to] = arrays.iter().filter(is_bounded_by_a_size).collect::<Vec<_>>()[..] else {
            return None;
        };
        let first =
            from.least.into_iter().chain(to.least).min().filter(|first| (0..=1).contains(first))?;
        let mut mosts = from.most.iter().chain(&to.most);
        let (size, offset) = mosts.clone().max_by_key(|(_, offset)| *offset)?;
        let are_paired =
            self.examples.iter().all(|case| case[from.array].length() == case[to.array].length());
        if !are_paired || mosts.any(|(other, _)| other != size) || matches!(size, Term::Number(_)) {
            return None;
        }
        let vertices = size.clone().apply(Add, Term::Number(offset + 1 - first));
        Some(Graph { edges: Encoding::Ends { from: from.array, to: to.array }, vertices, first })
    }

    /// The ways to take an array as parents under which every example is a tree.
    fn parents(&self, array: usize) -> Vec<Graph> {
        let graph = |(first, skipped)| Graph {
            edges: Encoding::Parents { array, skipped },
            vertices: Term::from(Place::of(array)).apply(Add, Term::Number(skipped)),
            first,
        };
        let is_tree = |graph: &Graph, values: &[Value]| {
            WholeCase { schema: &self.schema, values, padded: &[] }
                .check_graph(graph, Demand::Tree)
                .is_ok()
        };
        let graphs = [(0, 0), (0, 1), (1, 0), (1, 1)].map(graph).into_iter();
        graphs
            .filter(|graph| {
                !self.examples.is_empty() && self.examples.iter().all(|case| is_tree(graph, case))
            })
            .collect()
    }

    fn matrix(&self, argument: usize, clauses: &[Clause]) -> Option<Graph> {
        let operand = &self.schema.operands[argument];
        if operand.scalar != Scalar::String || operand.arrays != 1 {
            return None;
        }
        let alphabet = bounds(Quantity { argument, depth: 2 }, clauses);
        let (absent, present) = MATRIX_LETTERS
            .into_iter()
            .find(|&(no, yes)| alphabet == Set::one(no).union(&Set::one(yes)))?;
        let is_square =
            |rows: &Value| rows.scalars().iter().all(|row| row.length() == rows.length());
        let is_mirror = |clause: &Clause| match &clause.formula {
            Formula::Compare(Term::At(one), Relation::Equal, Term::At(other)) => {
                [one.argument, other.argument] == [argument; 2]
                    && one.indices.len() == 2
                    && one.indices.iter().eq(other.indices.iter().rev())
            }
            _ => false,
        };
        let edges = Encoding::Matrix {
            argument,
            absent,
            present,
            is_symmetric: clauses.iter().any(is_mirror),
        };
        let graph = Graph { edges, vertices: Place::of(argument).into(), first: 0 };
        self.examples.iter().all(|case| is_square(&case[argument])).then_some(graph)
    }
}

impl Names {
    fn of(array: usize, clauses: &[Clause]) -> Self {
        let quantity = Quantity { argument: array, depth: 1 };
        let least =
            bounds(quantity, clauses).hull().map(|hull| hull.low).filter(|&low| low > -INFINITY);
        let is_a_size =
            |term: &Term| !term.parts().iter().any(|part| matches!(part, Term::Index(_)));
        let most = clauses.iter().find_map(|clause| {
            let Formula::Compare(left, relation, right) = &clause.formula else { return None };
            let (relation, bound) = if left.is_whole(quantity) {
                (*relation, right)
            } else {
                (relation.flipped(), right.is_whole(quantity).then_some(left)?)
            };
            let (size, offset) = Some(bound).filter(|bound| is_a_size(bound))?.split_constant();
            match relation {
                Relation::AtMost => Some((size, offset)),
                Relation::Less => Some((size, offset - 1)),
                _ => None,
            }
        });
        Names { array, least, most }
    }
}

impl Graph {
    pub fn is(&self, shapes: &[Shape]) -> Option<Formula> {
        if shapes.contains(&Shape::Connected) && shapes.contains(&Shape::Acyclic) {
            return self.has_shape(Shape::Tree);
        }
        all(shapes.iter().map(|&shape| self.has_shape(shape)))
    }

    /// Whether edges have a direction is seldom said, so "connected" and "acyclic" have two senses.
    fn has_shape(&self, shape: Shape) -> Option<Formula> {
        let may_be_directed = match self.edges {
            Encoding::Ends { .. } => true,
            Encoding::Matrix { is_symmetric, .. } => !is_symmetric,
            Encoding::Parents { .. } => {
                return matches!(shape, Shape::Tree | Shape::RootedTree | Shape::Connected)
                    .then(|| self.demand(Demand::Tree));
            }
        };
        let is_matrix = matches!(self.edges, Encoding::Matrix { .. });
        Some(match shape {
            Shape::Tree | Shape::Forest if is_matrix && may_be_directed => return None,
            Shape::Tree => self.demand(Demand::Tree),
            Shape::RootedTree => self.rooted_tree()?,
            Shape::Forest => self.demand(Demand::Forest),
            Shape::Connected if may_be_directed => self
                .demand(Demand::Connected)
                .and(self.demand(Demand::StronglyConnected).for_safety()),
            Shape::Connected => self.demand(Demand::Connected),
            Shape::StronglyConnected => self.demand(Demand::StronglyConnected),
            Shape::Acyclic if !may_be_directed => self.demand(Demand::Forest),
            Shape::Acyclic if !is_matrix => {
                self.demand(Demand::Acyclic).and(self.demand(Demand::Forest).for_safety())
            }
            Shape::Acyclic | Shape::DirectedAcyclic => self.demand(Demand::Acyclic),
            Shape::Without(flaw) => self.lacks_flaw(flaw)?,
            Shape::Simple => self.lacks(&[Flaw::Loop, Flaw::RepeatedEdge])?,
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
        Formula::compare(Place::of(from), relation, of_a_tree).and(formula)
    }

    pub fn lacks(&self, flaws: &[Flaw]) -> Option<Formula> {
        all(flaws.iter().map(|&flaw| self.lacks_flaw(flaw)))
    }

    fn lacks_flaw(&self, flaw: Flaw) -> Option<Formula> {
        match (flaw, self.edges) {
            (Flaw::Cycle, _) => self.has_shape(Shape::Acyclic),
            (Flaw::DirectedCycle, _) => self.has_shape(Shape::DirectedAcyclic),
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
                let has_room =
                    |room: Term| Formula::compare(Place::of(from), Relation::AtMost, room);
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
