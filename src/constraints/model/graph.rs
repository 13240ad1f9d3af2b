//! A graph that some operands make.

use super::Term;

#[derive(Clone, Debug, PartialEq)]
pub struct Graph {
    pub edges: Encoding,
    /// How many vertices there are, and the number of the first.
    pub vertices: Term,
    pub first: i128,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Encoding {
    /// Edge `i` goes from `from[i]` to `to[i]`.
    Ends { from: usize, to: usize },
    /// Item `i` is the parent of the vertex that has `i + skipped` others before it. If no vertex
    /// is skipped, the root's item is the number below the first vertex's.
    Parents { array: usize, skipped: i128 },
    /// Character `j` of element `i` says whether an edge goes from `i` to `j`.
    Matrix { argument: usize, absent: u8, present: u8, is_symmetric: bool },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Demand {
    Tree,
    Forest,
    Connected,
    // Only these two heed the direction of an edge.
    StronglyConnected,
    Acyclic,
}

impl Graph {
    pub fn operands(&self) -> Vec<usize> {
        match self.edges {
            Encoding::Ends { from, to } => vec![from, to],
            Encoding::Parents { array: operand, .. }
            | Encoding::Matrix { argument: operand, .. } => {
                vec![operand]
            }
        }
    }
}
