//! Builds graphs in the shapes that break solutions. Drawing edges at random would almost never
//! give a tree, and never a path or a star.

use super::Random;
use crate::constraints::Demand;
use rustc_hash::FxHashSet;

pub type Edge = (usize, usize);

/// Each edge goes from a parent to a child, and every parent has a lower number.
pub fn tree(vertices: usize, random: &mut Random) -> Vec<Edge> {
    let shape = random.index(8);
    let spine = vertices.div_ceil(2);
    let parent = |child: usize| match shape {
        // A path, a star, a caterpillar, a binary tree, a deep random tree and a shallow one.
        0 => child - 1,
        1 => 0,
        2 if child < spine => child - 1,
        2 => random.index(spine),
        3 => (child - 1) / 2,
        4 | 5 => child - 1 - random.index(child.min(3)),
        _ => random.index(child),
    };
    (1..vertices).map(parent).zip(1..).collect()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Repeats {
    Allowed,
    /// An edge is repeated only once no other is left.
    Avoided,
}

/// `count` edges that meet the demands. Unless they must be strongly connected, each goes from a
/// lower number to a higher.
pub fn graph(
    vertices: usize,
    count: usize,
    demands: &[Demand],
    repeats: Repeats,
    random: &mut Random,
) -> Vec<Edge> {
    let is_simple = repeats == Repeats::Avoided;
    let is_strong = demands.contains(&Demand::StronglyConnected);
    let needs_tree = demands.iter().any(|&demand| demand != Demand::Acyclic);
    let mut edges = match vertices {
        0 | 1 => return vec![(0, 0); count],
        _ if is_strong => (0..vertices).map(|from| (from, (from + 1) % vertices)).collect(),
        _ if needs_tree || random.chance(50) => tree(vertices, random),
        _ => Vec::new(),
    };
    if edges.len() > count {
        random.shuffle(&mut edges);
        edges.truncate(count);
    }
    let mut used: FxHashSet<_> =
        edges.iter().map(|&(from, to)| (from.min(to), from.max(to))).collect();
    let pairs = vertices * (vertices - 1) / 2;
    // Most draws would be repeats in a dense graph, so its edges are dealt from a deck.
    let is_dense = is_simple && pairs <= 4 * count;
    let mut deck: Vec<_> = (0..if is_dense { vertices } else { 0 })
        .flat_map(|to| (0..to).map(move |from| (from, to)))
        .collect();
    random.shuffle(&mut deck);
    while edges.len() < count {
        let edge = deck.pop().unwrap_or_else(|| {
            let to = 1 + random.index(vertices - 1);
            (random.index(to), to)
        });
        if !is_simple || used.len() == pairs || used.insert(edge) {
            edges.push(if is_strong && random.chance(50) { (edge.1, edge.0) } else { edge });
        }
    }
    edges
}
