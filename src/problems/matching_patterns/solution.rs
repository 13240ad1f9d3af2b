//! A word that every pattern spells, once each variable is given a word.
//!
//! The lengths are known, so a pattern is a row of single letters, some fixed
//! and some unknown. The rows must be equally long, and letters in the same
//! column equal: merge them in a union-find. Nothing else is demanded, so
//! there is a word unless two different fixed letters meet. A class without a
//! fixed letter is free, and takes `g`.
//!
//! Sample: with lengths 1 and 2, `AB` is the row A₁ B₁ B₂ and `Bx` is B₁ B₂ x.
//! The columns say A₁ = B₁, B₁ = B₂ and B₂ = x, so the word is `xxx`.
//!
//! O(n log n) time at worst, for patterns that expand to n letters in all.

use std::ops::Range;

/// Nodes below this are the letters `a` to `z`; the rest are unknowns.
const LETTERS: u32 = 26;

pub fn solve(n: i32, lengths: &[i32], patterns: &[String]) -> String {
    // Only the variables in use get nodes: an unused one may be enormous.
    let mut variables: Vec<Option<Range<u32>>> = vec![None; n as usize];
    let mut nodes = LETTERS;
    for symbol in patterns.iter().flat_map(|pattern| pattern.bytes()) {
        if symbol.is_ascii_uppercase() {
            let variable = usize::from(symbol - b'A');
            variables[variable].get_or_insert_with(|| {
                let start = nodes;
                nodes += lengths[variable] as u32;
                start..nodes
            });
        }
    }
    let expand = |symbol: u8| match symbol {
        b'a'..=b'z' => u32::from(symbol - b'a')..u32::from(symbol - b'a') + 1,
        _ => variables[usize::from(symbol - b'A')].clone().unwrap_or_default(),
    };

    let first: Vec<u32> = patterns[0].bytes().flat_map(expand).collect();
    let mut parent: Vec<u32> = (0..nodes).collect();
    for pattern in &patterns[1..] {
        if pattern.bytes().map(|symbol| expand(symbol).len()).sum::<usize>() != first.len() {
            return String::new();
        }
        for (&a, b) in first.iter().zip(pattern.bytes().flat_map(expand)) {
            let (a, b) = (root(&mut parent, a), root(&mut parent, b));
            if a != b && a.max(b) < LETTERS {
                return String::new();
            }
            // The smaller root wins, so a fixed letter is the root of its class.
            parent[a.max(b) as usize] = a.min(b);
        }
    }
    let letters = first.iter().map(|&node| match root(&mut parent, node) {
        fixed if fixed < LETTERS => char::from(b'a' + fixed as u8),
        _ => 'g',
    });
    letters.collect()
}

fn root(parent: &mut [u32], mut node: u32) -> u32 {
    while parent[node as usize] != node {
        parent[node as usize] = parent[parent[node as usize] as usize];
        node = parent[node as usize];
    }
    node
}
