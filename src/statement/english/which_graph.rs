//! Finds which arguments make "the graph".
//!
//! A bullet about the graph is read only if exactly one reading of the arguments fits the other
//! bullets and the examples.

use super::context::{Context, bounds};
use super::meaning::Noun;
use crate::cases::value::{Scalar, Value};
use crate::constraints::Operator::Add;
use crate::constraints::{
    Clause, Demand, Encoding, Formula, Graph, INFINITY, Place, Quantity, Relation, Scope, Set,
    Term, WholeCase,
};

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
        let operands = self.operands_of(named)?;
        let mut arrays: Vec<_> = operands
            .iter()
            .filter(|&&operand| self.is_array_of(operand, &[Scalar::Int, Scalar::Long]))
            .map(|&array| Names::of(array, clauses))
            .collect();
        let parents: Vec<_> = arrays.iter().flat_map(|names| self.parents(names.array)).collect();
        // Weights have constant bounds, and vertices are bounded by their number.
        if named.len() != 2 {
            arrays.retain(Names::is_bounded_by_a_size);
        }

        let mut graphs: Vec<_> =
            operands.iter().filter_map(|&operand| self.matrix(operand, clauses)).collect();
        // A square of two letters may as well be a floor plan.
        if named.is_empty() && graphs.iter().any(|graph| !self.is_surely_adjacency(graph, clauses))
        {
            return None;
        }
        graphs.extend(self.ends(&arrays));
        if graphs.is_empty() && named.len() <= 1 {
            graphs = parents;
        }
        let [graph] = &graphs[..] else { return None };
        let is_sure =
            !named.is_empty() && named.len() <= 2 || !self.has_rival(graph, &operands, clauses);
        is_sure.then(|| graph.clone())
    }

    /// A string with a format stands for its fields.
    fn operands_of(&self, named: &[Noun]) -> Option<Vec<usize>> {
        if named.is_empty() {
            return Some((0..self.schema.operands.len()).collect());
        }
        let mut operands = Vec::new();
        for noun in named {
            let argument = noun.place().filter(|place| place.indices.is_empty())?.argument;
            match self.schema.views.iter().find(|view| view.source == argument) {
                Some(view) => operands.extend(view.fields()),
                None => operands.push(argument),
            }
        }
        Some(operands)
    }

    fn is_array_of(&self, operand: usize, scalars: &[Scalar]) -> bool {
        let operand = &self.schema.operands[operand];
        operand.arrays == 1 && scalars.contains(&operand.scalar)
    }

    /// Whether the bullet could as well be about some of the other operands.
    fn has_rival(&self, graph: &Graph, operands: &[usize], clauses: &[Clause]) -> bool {
        let own = graph.operands();
        let is_its_source = |operand: usize| {
            self.schema
                .views
                .iter()
                .any(|view| view.source == operand && view.fields().contains(&own[0]))
        };
        let others = operands
            .iter()
            .copied()
            .filter(|&other| !own.contains(&other) && !is_its_source(other));
        let is_other_edges = |other: usize| {
            let name = self.schema.operands[other].name.to_lowercase();
            let is_named_so = self.edge_words.iter().any(|word| name.contains(word));
            self.is_array_of(other, &[Scalar::String])
                && (is_named_so || self.is_square_in_examples(other))
        };
        let vertex_arrays =
            others.clone().filter(|&other| self.may_hold_vertices(other, graph, clauses));
        // One such array can take the place of an end, but it takes two to make another graph.
        let enough = if matches!(graph.edges, Encoding::Ends { .. }) { 1 } else { 2 };
        let kinds_of_edges = self.edge_words.iter().filter(|word| *word != "edge").count();
        let marks_edges =
            |other: usize| kinds_of_edges > 0 && self.may_mark_edges(other, graph, clauses);
        kinds_of_edges > 1
            || others.clone().any(marks_edges)
            || others.clone().any(is_other_edges)
            || vertex_arrays.count() >= enough
    }

    /// Whether an operand may tell each edge's kind, so that "the roads" are only some of the edges.
    fn may_mark_edges(&self, operand: usize, graph: &Graph, clauses: &[Clause]) -> bool {
        let Encoding::Ends { from, .. } = graph.edges else { return false };
        let kinds = bounds(Quantity { argument: operand, depth: 1 }, clauses).hull();
        let is_a_mark = match self.schema.operands[operand].scalar {
            Scalar::String | Scalar::Char => true,
            _ => kinds.is_some_and(|kinds| kinds.high.saturating_sub(kinds.low) <= 2),
        };
        let is_spoken_of =
            |clause: &Clause| clause.quantities().iter().any(|part| part.argument == operand);
        is_a_mark
            && (!self.examples.is_empty() || clauses.iter().any(is_spoken_of))
            && self.examples.iter().all(|case| case[operand].length() == case[from].length())
    }

    /// The bullets speak of edges or a graph, or tie a cell to its mirror or to the diagonal.
    fn is_surely_adjacency(&self, graph: &Graph, clauses: &[Clause]) -> bool {
        let Encoding::Matrix { argument, is_symmetric, .. } = graph.edges else { return true };
        let is_on_diagonal = |term: &&Term| match term {
            Term::At(place) => {
                place.argument == argument
                    && matches!(&place.indices[..], [row, column] if row == column && matches!(row, Term::Index(_)))
            }
            _ => false,
        };
        let is_of_diagonal = |clause: &Clause| clause.formula.terms().iter().any(is_on_diagonal);
        is_symmetric
            || self.says_graph
            || !self.edge_words.is_empty()
            || clauses.iter().any(is_of_diagonal)
    }

    fn is_square_in_examples(&self, operand: usize) -> bool {
        !self.examples.is_empty() && self.examples.iter().all(|case| is_square(&case[operand]))
    }

    fn may_hold_vertices(&self, array: usize, graph: &Graph, clauses: &[Clause]) -> bool {
        let fits = |values: &Vec<Value>| {
            let case = WholeCase { schema: &self.schema, values, padded: &[] };
            let count = Scope::new(&case).value(&graph.vertices).map_or(0, |count| count.low);
            let is_a_vertex =
                |item: &Value| (0..count).contains(&(i128::from(item.long()) - graph.first));
            values[array].scalars().iter().all(is_a_vertex)
        };
        let items = Quantity { argument: array, depth: 1 };
        let ties_its_items = |clause: &Clause| {
            matches!(clause.formula, Formula::Compare(..)) && clause.quantities().contains(&items)
        };
        let is_in_question = !self.examples.is_empty() || clauses.iter().any(ties_its_items);
        self.is_array_of(array, &[Scalar::Int, Scalar::Long])
            && is_in_question
            && self.examples.iter().all(fits)
    }

    /// Two arrays whose bounds are the vertices.
    fn ends(&self, arrays: &[Names]) -> Option<Graph> {
        let [from, to] = arrays else { return None };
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

fn is_square(rows: &Value) -> bool {
    rows.scalars().iter().all(|row| row.length() == rows.length())
}

impl Names {
    fn is_bounded_by_a_size(&self) -> bool {
        self.most.as_ref().is_some_and(|(term, _)| !matches!(term, Term::Number(_)))
    }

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
