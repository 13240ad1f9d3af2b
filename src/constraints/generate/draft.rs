//! A case in the making. What is not chosen yet is an interval.

use super::domains::Domains;
use crate::constraints::evaluate::Numbers;
use crate::constraints::model::{Level, SCALE};
use crate::constraints::set::Interval;
use crate::value::{Scalar, Signature, Type, Value};
use std::cell::Cell;

/// One number of a case: a value, a character or a length.
#[derive(Clone, Copy)]
pub struct Slot {
    pub level: Level,
    indices: [usize; 2],
}

impl Slot {
    pub fn of(argument: usize) -> Self {
        Slot { level: Level { argument, depth: 0 }, indices: [0; 2] }
    }

    pub fn item(mut self, index: usize) -> Self {
        self.indices[self.level.depth] = index;
        self.level.depth += 1;
        self
    }

    pub fn indices(&self) -> &[usize] {
        &self.indices[..self.level.depth]
    }
}

#[derive(Clone)]
struct Node {
    number: Interval,
    items: Vec<Node>,
}

pub struct Draft<'a> {
    domains: &'a Domains,
    arguments: Vec<Node>,
    /// Numbers looked up or set so far. Unlike a clock, it is the same on every machine.
    work: &'a Cell<usize>,
}

impl<'a> Draft<'a> {
    pub fn new(domains: &'a Domains, work: &'a Cell<usize>) -> Self {
        let tops = domains.levels().filter(|level| level.depth == 0);
        let open = |level| Node { number: domains.hull(level), items: Vec::new() };
        Draft { domains, arguments: tops.map(open).collect(), work }
    }

    fn node(&mut self, slot: Slot) -> &mut Node {
        let top = &mut self.arguments[slot.level.argument];
        slot.indices().iter().fold(top, |node, &index| &mut node.items[index])
    }

    pub fn get(&mut self, slot: Slot) -> i128 {
        self.node(slot).number.low
    }

    /// Sets a number for trial, and forgets what was within it.
    pub fn suppose(&mut self, slot: Slot, number: Interval) {
        self.work.set(self.work.get() + 1);
        *self.node(slot) = Node { number, items: Vec::new() };
    }

    /// Sets a number for good. A length makes room for its items.
    pub fn choose(&mut self, slot: Slot, number: i128) {
        self.suppose(slot, Interval::point(number));
        if !self.is_leaf(slot) {
            let open = Node { number: self.domains.hull(slot.item(0).level), items: Vec::new() };
            self.work.set(self.work.get() + number as usize);
            self.node(slot).items = vec![open; number as usize];
        }
    }

    pub fn is_leaf(&self, slot: Slot) -> bool {
        slot.level.depth == self.depth(slot.level.argument)
    }

    pub fn length(&mut self, slot: Slot) -> usize {
        self.node(slot).items.len()
    }

    /// The integers or characters at or within a slot.
    pub fn leaves(&mut self, slot: Slot) -> Vec<Slot> {
        match self.is_leaf(slot) {
            true => vec![slot],
            false => {
                (0..self.length(slot)).flat_map(|index| self.leaves(slot.item(index))).collect()
            }
        }
    }

    pub fn values(&self, signature: &Signature) -> Vec<Value> {
        self.arguments.iter().zip(signature.types()).map(|(node, ty)| node.value(ty)).collect()
    }
}

impl Node {
    fn value(&self, ty: Type) -> Value {
        let character = |node: &Node| char::from(node.number.low as u8);
        match ty.scalar {
            scalar if ty.is_array => {
                Value::Array(self.items.iter().map(|item| item.value(scalar.single())).collect())
            }
            Scalar::Int | Scalar::Long => Value::Integer(self.number.low as i64),
            Scalar::Double => Value::Double(self.number.low as f64 / SCALE as f64),
            Scalar::Char => Value::Char(character(self)),
            Scalar::String => Value::String(self.items.iter().map(character).collect()),
        }
    }
}

impl Numbers for Draft<'_> {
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
                None => return Some(self.domains.hull(Level { argument, depth: indices.len() })),
            }
        }
        Some(node.number)
    }

    fn depth(&self, argument: usize) -> usize {
        self.domains.depth(argument)
    }
}
