//! The passes for numbers that name things: the vertices of a graph, or the items of a permutation.
//! Removing such a thing leaves a gap, so the names above it have to move down.

use super::cuts::cut;
use super::step::{Proposals, Simplification, step};
use crate::cases::value::Value;

/// Longer arrays are left to the other passes until they are this short.
const MAX_LENGTH: usize = 2000;

/// Removes the name `gone`. Its uses become `kept`, and every name above it moves down by one.
#[derive(Clone, Copy)]
struct Merge {
    /// The arguments that hold names. The two may be the same.
    arrays: [usize; 2],
    /// The index of an item that is removed too, from every array of the same length.
    item: Option<usize>,
    gone: i64,
    kept: i64,
}

/// Removes one item, with one name:
///
/// - a permutation's value: `{3, 1, 4, 2}` gives `{2, 3, 1}`;
/// - an edge's end, which contracts it: `4, {0, 1, 2}, {1, 2, 3}` gives `3, {0, 1}, {1, 2}`;
/// - the vertex whose parent the item is, so that its children go to that parent.
pub fn remove_and_renumber(case: &[Value]) -> Proposals<'_> {
    let arrays = integer_arrays(case);
    let mut merges = Vec::new();
    for (argument, names) in &arrays {
        for (index, &name) in names.iter().enumerate() {
            let merge = Merge { arrays: [*argument; 2], item: Some(index), gone: name, kept: name };
            for (other, ends) in
                arrays.iter().filter(|(other, ends)| other != argument && ends.len() == names.len())
            {
                merges.push(Merge { arrays: [*argument, *other], kept: ends[index], ..merge });
            }
            merges.push(merge);
            // The first item may be that of vertex 0, 1 or 2.
            merges.extend((0..3).map(|first| Merge { gone: index as i64 + first, ..merge }));
        }
    }
    Box::new(merges.into_iter().flat_map(steps))
}

/// Removes a name that is not used, such as a vertex with no edge: `9, {0}, {8}` gives `8, {0}, {7}`.
pub fn close_gaps(case: &[Value]) -> Proposals<'_> {
    let arrays = integer_arrays(case);
    let mut merges = Vec::new();
    for (at, (one, names)) in arrays.iter().enumerate() {
        for (other, ends) in arrays[at..].iter().filter(|(_, ends)| ends.len() == names.len()) {
            let mut used = [&names[..], ends].concat();
            used.sort_unstable();
            used.dedup();
            let below = used
                .iter()
                .filter(|&&name| (1..=MAX_LENGTH as i64).contains(&name))
                .map(|name| name - 1);
            for gone in below.filter(|name| used.binary_search(name).is_err()) {
                merges.push(Merge { arrays: [*one, *other], item: None, gone, kept: gone });
            }
        }
    }
    Box::new(merges.into_iter().flat_map(steps))
}

/// Returns the arrays whose numbers are small enough to be names, each with its argument's index.
fn integer_arrays(case: &[Value]) -> Vec<(usize, Vec<i64>)> {
    let mut arrays = Vec::new();
    for (argument, value) in case.iter().enumerate() {
        if let Value::Array(items) = value
            && items.len() <= MAX_LENGTH
            && matches!(items.first(), Some(Value::Integer(_)))
        {
            let names: Vec<_> = items.iter().map(Value::long).collect();
            if names.iter().all(|name| (-1..=MAX_LENGTH as i64).contains(name)) {
                arrays.push((argument, names));
            }
        }
    }
    arrays
}

/// Makes a step for each guess, since nothing tells which other numbers are names or counts.
fn steps<'a>(merge: Merge) -> [Simplification<'a>; 3] {
    [Guess::Counts, Guess::CountsAndNames, Guess::Neither]
        .map(|scalars| step(move |case| merge.apply(case, scalars)))
}

/// What the integer arguments beside the arrays may be.
#[derive(Clone, Copy, PartialEq)]
enum Guess {
    Counts,
    CountsAndNames,
    Neither,
}

impl Merge {
    fn apply(self, case: &mut [Value], scalars: Guess) {
        let length = case[self.arrays[0]].length();
        let names = || self.arrays.iter().flat_map(|&array| case[array].scalars()).map(Value::long);
        // The names run from `first`, which is 0 or 1, to `last`.
        let first = names().chain([self.gone]).min().unwrap_or(0).clamp(0, 1);
        let last = names().chain([self.gone]).max().unwrap_or(0);
        // A parent array does not name its leaves, so there may be more things than names.
        let least_count = if self.item.is_some() && self.arrays[0] == self.arrays[1] {
            length as i64
        } else {
            last
        };
        let counts = least_count..=last.max(length as i64) + 1;

        for (argument, value) in case.iter_mut().enumerate() {
            let own_length = value.length();
            match (&mut *value, self.item) {
                (Value::Integer(count), _)
                    if scalars != Guess::Neither && counts.contains(count) =>
                {
                    *count -= 1
                }
                (Value::Integer(name), _) if scalars == Guess::CountsAndNames => {
                    *name = self.renamed(*name)
                }
                (_, Some(item)) if own_length == length => cut(value, &(item..item + 1)),
                // This argument is long enough to have an item for each vertex.
                _ if own_length != length
                    && own_length as i64 > last - first
                    && self.gone >= first =>
                {
                    let item = (self.gone - first) as usize;
                    cut(value, &(item..item + 1));
                }
                _ => (),
            }
            if self.arrays.contains(&argument) {
                for name in value.scalars_mut() {
                    *name = self.renamed(name.long()).into();
                }
            }
        }
    }

    fn renamed(self, name: i64) -> i64 {
        let name = if name == self.gone { self.kept } else { name };
        name - i64::from(name > self.gone)
    }
}
