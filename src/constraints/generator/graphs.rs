//! Puts a whole graph into a partial case, once its numbers of vertices and edges are chosen.
//!
//! Other bullets may ask for `a[i] < b[i]`, or for each parent to come before its child. So the
//! first try is shuffled in every way, and each later one keeps some of the order that was built.

use super::Random;
use super::attempt::{Attempt, Stuck};
use super::partial::ValuePosition;
use super::shapes::{self, Edge, Repeats};
use crate::constraints::{Demand, Encoding, Formula, Graph, Scope};

const TRIES: usize = 12;

/// How much of the built order a try gives up.
#[derive(Clone, Copy)]
struct Disorder {
    renumbers: bool,
    direction: Direction,
    shuffles: bool,
    is_simple: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Any,
    AsBuilt,
    Reversed,
    LowFirst,
    HighFirst,
}

impl Disorder {
    fn for_try(number: usize, random: &mut Random) -> Self {
        use Direction::*;
        let (renumbers, direction) = match number {
            // Real tests often keep their vertices in order.
            0 => (random.chance(80), random.pick(&[Any, Any, Any, AsBuilt])),
            1 => (true, LowFirst),
            2 => (true, HighFirst),
            3 => (true, AsBuilt),
            4 => (true, Reversed),
            _ => (false, [AsBuilt, Reversed][number % 2]),
        };
        Disorder {
            renumbers,
            direction,
            shuffles: number < 7 && random.chance(85),
            is_simple: number > 0 || random.chance(70),
        }
    }
}

impl Attempt<'_> {
    /// Returns the operands that it has filled.
    pub(super) fn build_graphs(&mut self) -> Result<Vec<usize>, Stuck> {
        let all = self.goal.clauses.iter().filter_map(|clause| match &clause.formula {
            Formula::Graph(graph, demand) => Some((graph, *demand)),
            _ => None,
        });
        let all: Vec<_> = all.collect();
        let mut filled = Vec::new();
        for &(graph, _) in &all {
            if !filled.contains(&graph.operands()[0]) {
                let demands: Vec<_> = all
                    .iter()
                    .filter(|(other, _)| *other == graph)
                    .map(|(_, demand)| *demand)
                    .collect();
                self.build_graph(graph, &demands)?;
                filled.extend(graph.operands());
            }
        }
        Ok(filled)
    }

    fn build_graph(&mut self, graph: &Graph, demands: &[Demand]) -> Result<(), Stuck> {
        let stuck = || Stuck { argument: graph.operands()[0] };
        let count =
            Scope::new(&self.case).value(&graph.vertices).ok().and_then(|count| count.exact());
        let vertices = count.and_then(|count| usize::try_from(count).ok()).ok_or_else(stuck)?;
        let forbids_repeats = self
            .goal
            .clauses
            .iter()
            .any(|clause| matches!(clause.formula, Formula::Distinct { .. }));
        // A large graph is much work, but that must not look like a search that is failing.
        let work = self.work.get();
        for number in 0..TRIES {
            let mut disorder = Disorder::for_try(number, self.random);
            disorder.is_simple |= forbids_repeats;
            match graph.edges {
                Encoding::Ends { from, to } => {
                    self.fill_ends([from, to], graph.first, vertices, demands, disorder)
                }
                Encoding::Parents { array, skipped } => {
                    self.fill_parents(array, skipped as usize, graph.first, vertices, disorder)
                }
                Encoding::Matrix { .. } => {
                    self.fill_matrix(graph.edges, vertices, demands, disorder)
                }
            }
            if self.clauses_allow(&graph.operands()) {
                self.work.set(work + 1);
                return Ok(());
            }
        }
        Err(stuck())
    }

    fn clauses_allow(&self, operands: &[usize]) -> bool {
        self.goal.clauses.iter().all(|clause| {
            let is_about_them =
                clause.quantities().iter().any(|quantity| operands.contains(&quantity.argument));
            match &clause.formula {
                _ if !is_about_them => true,
                Formula::Bounded(quantity, set, _) => self.case.all_are_in(*quantity, set),
                _ => Scope::new(&self.case).allows(clause),
            }
        })
    }

    fn fill_ends(
        &mut self,
        arrays: [usize; 2],
        first: i128,
        vertices: usize,
        demands: &[Demand],
        disorder: Disorder,
    ) {
        let [from, to] = arrays.map(ValuePosition::of);
        let count = self.case.length(from).min(self.case.length(to));
        // A graph that need not be connected may have far more vertices than its edges can touch.
        let touched = vertices.min(2 * count + 1);
        let names = names(touched, vertices, disorder, self.random);
        let repeats = if disorder.is_simple { Repeats::Avoided } else { Repeats::Allowed };
        let mut edges = shapes::graph(touched, count, demands, repeats, self.random);
        if disorder.shuffles {
            self.random.shuffle(&mut edges);
        }
        for (index, edge) in edges.into_iter().enumerate() {
            let (one, other) = directed(renamed(edge, &names), demands, disorder, self.random);
            self.case.choose(from.item(index), first + one as i128);
            self.case.choose(to.item(index), first + other as i128);
        }
    }

    fn fill_parents(
        &mut self,
        array: usize,
        skipped: usize,
        first: i128,
        vertices: usize,
        disorder: Disorder,
    ) {
        let mut names = names(vertices, vertices, disorder, self.random);
        // The skipped vertex is the root. Without one, the first vertex often has to be.
        if let Some(at) = names.iter().position(|&name| name == 0)
            && (skipped > 0 || disorder.direction != Direction::Any)
        {
            names.swap(0, at);
        }
        let array = ValuePosition::of(array);
        if let Some(&root) = names.first().filter(|_| skipped == 0) {
            self.case.choose(array.item(root), first - 1);
        }
        for edge in shapes::tree(vertices, self.random) {
            let (parent, child) = renamed(edge, &names);
            self.case.choose(array.item(child - skipped), first + parent as i128);
        }
    }

    fn fill_matrix(
        &mut self,
        edges: Encoding,
        vertices: usize,
        demands: &[Demand],
        disorder: Disorder,
    ) {
        let Encoding::Matrix { argument, absent, present, is_symmetric } = edges else { return };
        let of_a_tree = vertices.saturating_sub(1);
        let pairs = vertices * of_a_tree / 2;
        let least = match demands {
            _ if demands.contains(&Demand::StronglyConnected) && vertices > 1 => vertices,
            _ if demands.contains(&Demand::Tree) || demands.contains(&Demand::Connected) => {
                of_a_tree
            }
            _ => 0,
        };
        let is_forest = demands.contains(&Demand::Tree) || demands.contains(&Demand::Forest);
        let most = least.max(if is_forest { of_a_tree } else { pairs });
        let sparse = least + self.random.index((most - least).min(2 * vertices) + 1);
        let any = least + self.random.index(most - least + 1);
        let count = self.random.pick(&[sparse, sparse, any, any, most]);

        let names = names(vertices, vertices, disorder, self.random);
        let matrix = ValuePosition::of(argument);
        for row in (0..vertices).map(|row| matrix.item(row)) {
            self.case.choose(row, vertices as i128);
            (0..vertices).for_each(|column| self.case.choose(row.item(column), absent.into()));
        }
        for edge in shapes::graph(vertices, count, demands, Repeats::Avoided, self.random) {
            let (from, to) = directed(renamed(edge, &names), demands, disorder, self.random);
            self.case.choose(matrix.item(from).item(to), present.into());
            if is_symmetric {
                self.case.choose(matrix.item(to).item(from), present.into());
            }
        }
    }
}

/// `count` different numbers below `vertices`, each from a slice of its own.
fn names(count: usize, vertices: usize, disorder: Disorder, random: &mut Random) -> Vec<usize> {
    let start = |index: usize| (index as u128 * vertices as u128 / count as u128) as usize;
    let mut names: Vec<_> = (0..count)
        .map(|index| start(index) + random.index(start(index + 1) - start(index)))
        .collect();
    if disorder.renumbers {
        random.shuffle(&mut names);
    }
    names
}

fn renamed((from, to): Edge, names: &[usize]) -> Edge {
    let name = |vertex: usize| names.get(vertex).copied().unwrap_or(0);
    (name(from), name(to))
}

fn directed((from, to): Edge, demands: &[Demand], disorder: Disorder, random: &mut Random) -> Edge {
    let heeds_direction =
        demands.contains(&Demand::Acyclic) || demands.contains(&Demand::StronglyConnected);
    let flips = match disorder.direction {
        Direction::Any => !heeds_direction && random.chance(50),
        Direction::AsBuilt => false,
        Direction::Reversed => true,
        Direction::LowFirst => from > to,
        Direction::HighFirst => from < to,
    };
    if flips { (to, from) } else { (from, to) }
}
