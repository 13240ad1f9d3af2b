//! Checks that a whole case's graph is a tree, or connected, or acyclic.

use super::Violation;
use super::evaluate::Scope;
use super::model::{Demand, Encoding, Graph};
use super::whole_case::WholeCase;
use crate::cases::value::Value;
use crate::support::text::{counted, grouped};

type Edge = (usize, usize);

impl WholeCase<'_> {
    pub fn check_graph(&self, graph: &Graph, demand: Demand) -> Result<(), Violation> {
        let vertices = Scope::new(self).value(&graph.vertices).map_or(0, |count| count.low);
        let checked = self.edges(graph, vertices).and_then(|edges| check(vertices, &edges, demand));
        checked.map_err(|message| Violation { argument: graph.operands()[0], item: None, message })
    }

    /// With the vertices numbered from 0.
    fn edges(&self, graph: &Graph, vertices: i128) -> Result<Vec<Edge>, String> {
        let vertex = |name: i128| match usize::try_from(name - graph.first) {
            Ok(index) if name - graph.first < vertices => Ok(index),
            _ => Err(format!("{} is not a vertex", grouped(name))),
        };
        let names = |operand: usize| {
            self.values[operand].scalars().iter().map(|name| i128::from(name.long()))
        };
        match graph.edges {
            Encoding::Ends { from, to }
                if self.values[from].length() != self.values[to].length() =>
            {
                Err("an edge lacks one of its ends".into())
            }
            Encoding::Ends { from, to } => names(from)
                .zip(names(to))
                .map(|(from, to)| Ok((vertex(from)?, vertex(to)?)))
                .collect(),
            Encoding::Parents { array, skipped } => {
                let children = (skipped as usize..).zip(names(array));
                let others =
                    children.filter(|(_, parent)| skipped > 0 || *parent != graph.first - 1);
                others.map(|(child, parent)| Ok((vertex(parent)?, child))).collect()
            }
            Encoding::Matrix { argument, absent, is_symmetric, .. } => {
                let mut edges = Vec::new();
                for (from, row) in
                    self.values[argument].scalars().iter().map(Value::text).enumerate()
                {
                    for (to, _) in row
                        .bytes()
                        .enumerate()
                        .filter(|&(to, letter)| letter != absent && (!is_symmetric || from <= to))
                    {
                        edges.push((from, vertex(to as i128)?));
                    }
                }
                Ok(edges)
            }
        }
    }
}

fn check(vertices: i128, edges: &[Edge], demand: Demand) -> Result<(), String> {
    // There may be 10^9 vertices, so only those that have an edge are given room.
    let mut used: Vec<_> = edges.iter().flat_map(|&(from, to)| [from, to]).collect();
    used.sort_unstable();
    used.dedup();
    let rank = |vertex: usize| used.partition_point(|&other| other < vertex);
    let forward: Vec<_> = edges.iter().map(|&(from, to)| (rank(from), rank(to))).collect();
    let backward: Vec<_> = forward.iter().map(|&(from, to)| (to, from)).collect();

    let merges = merges(used.len(), &forward);
    let components = vertices - merges as i128;
    match demand {
        Demand::Tree | Demand::Connected | Demand::StronglyConnected if components > 1 => {
            Err(format!(
                "the graph is not connected: it has {}",
                counted(components as usize, "component")
            ))
        }
        Demand::Tree | Demand::Forest if merges < edges.len() => {
            Err("the graph has a cycle".into())
        }
        Demand::StronglyConnected
            if !(reaches_all(used.len(), &forward) && reaches_all(used.len(), &backward)) =>
        {
            Err("the graph is not strongly connected".into())
        }
        Demand::Acyclic if !has_topological_order(used.len(), &forward) => {
            Err("the graph has a directed cycle".into())
        }
        _ => Ok(()),
    }
}

/// How many edges join two components, by union-find.
fn merges(vertices: usize, edges: &[Edge]) -> usize {
    let mut leaders: Vec<_> = (0..vertices).collect();
    let mut count = 0;
    for &(from, to) in edges {
        let [from, to] = [from, to].map(|mut vertex| {
            while leaders[vertex] != vertex {
                leaders[vertex] = leaders[leaders[vertex]];
                vertex = leaders[vertex];
            }
            vertex
        });
        count += usize::from(from != to);
        leaders[from] = to;
    }
    count
}

fn neighbours(vertices: usize, edges: &[Edge]) -> Vec<Vec<usize>> {
    let mut neighbours = vec![Vec::new(); vertices];
    edges.iter().for_each(|&(from, to)| neighbours[from].push(to));
    neighbours
}

/// Whether a search from vertex 0 does.
fn reaches_all(vertices: usize, edges: &[Edge]) -> bool {
    let neighbours = neighbours(vertices, edges);
    let mut is_reached = vec![false; vertices];
    let mut stack: Vec<_> = (0..vertices).take(1).collect();
    while let Some(vertex) = stack.pop() {
        if !std::mem::replace(&mut is_reached[vertex], true) {
            stack.extend(&neighbours[vertex]);
        }
    }
    is_reached.iter().all(|&is_reached| is_reached)
}

/// Kahn's algorithm.
fn has_topological_order(vertices: usize, edges: &[Edge]) -> bool {
    let neighbours = neighbours(vertices, edges);
    let mut incoming = vec![0; vertices];
    edges.iter().for_each(|&(_, to)| incoming[to] += 1);
    let mut ready: Vec<_> = (0..vertices).filter(|&vertex| incoming[vertex] == 0).collect();
    let mut placed = 0;
    while let Some(vertex) = ready.pop() {
        placed += 1;
        for &next in &neighbours[vertex] {
            incoming[next] -= 1;
            ready.extend((incoming[next] == 0).then_some(next));
        }
    }
    placed == vertices
}
