//! A case in the making. What is not chosen yet is an interval.

use super::domains::Domains;
use crate::cases::value::{Scalar, Value};
use crate::constraints::{Interval, Numbers, Operand, Quantity, SCALE, Set};
use std::cell::Cell;

/// Where one number of a case is: a value, a character or a length.
#[derive(Clone, Copy)]
pub struct ValuePosition {
    pub quantity: Quantity,
    indices: [usize; 2],
}

impl ValuePosition {
    pub fn of(argument: usize) -> Self {
        ValuePosition { quantity: Quantity { argument, depth: 0 }, indices: [0; 2] }
    }

    pub fn item(mut self, index: usize) -> Self {
        self.indices[self.quantity.depth] = index;
        self.quantity.depth += 1;
        self
    }

    pub fn indices(&self) -> &[usize] {
        &self.indices[..self.quantity.depth]
    }
}

/// A number. If it is a length that has been chosen, it has that many items.
#[derive(Clone)]
struct Node {
    number: Interval,
    items: Vec<Node>,
}

pub struct PartialCase<'a> {
    domains: &'a Domains,
    arguments: Vec<Node>,
    /// Numbers looked up or set so far. Unlike a clock, it is the same on every machine.
    work: &'a Cell<usize>,
}

impl<'a> PartialCase<'a> {
    pub fn new(domains: &'a Domains, work: &'a Cell<usize>) -> Self {
        let tops = domains.quantities().filter(|quantity| quantity.depth == 0);
        let open = |quantity| Node { number: domains.hull(quantity), items: Vec::new() };
        PartialCase { domains, arguments: tops.map(open).collect(), work }
    }

    fn node(&mut self, position: ValuePosition) -> &mut Node {
        let top = &mut self.arguments[position.quantity.argument];
        position.indices().iter().fold(top, |node, &index| &mut node.items[index])
    }

    pub fn get(&mut self, position: ValuePosition) -> i128 {
        self.node(position).number.low
    }

    /// Tries a number out, and forgets any items that it had.
    pub fn suppose(&mut self, position: ValuePosition, number: Interval) {
        self.work.set(self.work.get() + 1);
        *self.node(position) = Node { number, items: Vec::new() };
    }

    /// Sets a number for good. A length makes room for its items.
    pub fn choose(&mut self, position: ValuePosition, number: i128) {
        self.suppose(position, Interval::point(number));
        if !self.is_leaf(position) {
            let open =
                Node { number: self.domains.hull(position.item(0).quantity), items: Vec::new() };
            self.work.set(self.work.get() + number as usize);
            self.node(position).items = vec![open; number as usize];
        }
    }

    pub fn is_leaf(&self, position: ValuePosition) -> bool {
        position.quantity.depth == self.depth(position.quantity.argument)
    }

    pub fn length(&mut self, position: ValuePosition) -> usize {
        self.node(position).items.len()
    }

    /// The integers or characters at or within a position.
    pub fn leaves(&mut self, position: ValuePosition) -> Vec<ValuePosition> {
        match self.is_leaf(position) {
            true => vec![position],
            false => (0..self.length(position))
                .flat_map(|index| self.leaves(position.item(index)))
                .collect(),
        }
    }

    /// Whether every number of a quantity may be in the set.
    pub fn all_are_in(&self, quantity: Quantity, set: &Set) -> bool {
        let mut nodes = vec![&self.arguments[quantity.argument]];
        for _ in 0..quantity.depth {
            nodes = nodes.iter().flat_map(|node| &node.items).collect();
        }
        nodes.iter().all(|node| set.meets(node.number))
    }

    pub fn values(&self, operands: &[Operand]) -> Vec<Value> {
        let nodes = self.arguments.iter().zip(operands);
        nodes.map(|(node, operand)| node.value(operand.scalar, operand.arrays)).collect()
    }
}

impl Node {
    fn value(&self, scalar: Scalar, arrays: usize) -> Value {
        let character = |node: &Node| char::from(node.number.low as u8);
        match scalar {
            _ if arrays > 0 => {
                Value::Array(self.items.iter().map(|item| item.value(scalar, arrays - 1)).collect())
            }
            Scalar::Int | Scalar::Long => Value::Integer(self.number.low as i64),
            Scalar::Double => Value::Double(self.number.low as f64 / SCALE as f64),
            Scalar::Char => Value::Char(character(self)),
            Scalar::String => Value::String(self.items.iter().map(character).collect()),
        }
    }
}

impl Numbers for PartialCase<'_> {
    fn at(&self, argument: usize, indices: &[Interval]) -> Option<Interval> {
        self.work.set(self.work.get() + 1);
        if indices.len() > self.depth(argument) {
            return None;
        }
        let mut node = &self.arguments[argument];
        for index in indices {
            if index.high < 0 || index.low >= node.number.high {
                return None;
            }
            match index.exact().and_then(|index| node.items.get(index as usize)) {
                Some(item) => node = item,
                None => {
                    return Some(self.domains.hull(Quantity { argument, depth: indices.len() }));
                }
            }
        }
        Some(node.number)
    }

    fn depth(&self, argument: usize) -> usize {
        self.domains.depth(argument)
    }
}
