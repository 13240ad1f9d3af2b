//! Seeded choices for the generators. All arithmetic is on integers, so a
//! seed gives the same cases on every platform.

use crate::cases::value::Bounds;
use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Size {
    /// Short enough to work through on paper
    Small,
    /// Anywhere within the contest limits
    Contest,
    /// For an ID, near the accepted limits; for a statement, every size at its most
    Max,
}

pub struct Random {
    generator: Pcg64,
    pub size: Size,
}

impl Random {
    /// Different streams are unrelated, even with the same seed.
    pub fn new(seed: u64, stream: u64, size: Size) -> Self {
        Random { generator: Pcg64::new(seed.into(), stream.into()), size }
    }

    /// `count` is at most 2^64.
    pub fn below(&mut self, count: i128) -> i128 {
        ((u128::from(self.generator.next_u64()) * count as u128) >> 64) as i128
    }

    pub fn between(&mut self, min: i64, max: i64) -> i64 {
        min + self.below((max - min + 1).into()) as i64
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.index(last + 1));
        }
    }

    pub fn index(&mut self, length: usize) -> usize {
        self.between(0, length as i64 - 1) as usize
    }

    pub fn chance(&mut self, percent: i64) -> bool {
        self.between(1, 100) <= percent
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.index(choices.len())]
    }

    /// A number in `bounds` of any order of magnitude, or at most `small` in a small case.
    pub fn magnitude(&mut self, bounds: Bounds, small: i64) -> i64 {
        if self.size == Size::Small {
            return self.between(bounds.min, small.clamp(bounds.min, bounds.max));
        }
        let room = bounds.max - bounds.min;
        let halvings = self.between(0, room.max(1).ilog2().into());
        bounds.min + self.between(0, room >> halvings)
    }

    /// A `magnitude` that sets how large the case is: often the top of `bounds`.
    pub fn extent(&mut self, bounds: Bounds, small: i64) -> i64 {
        let size = self.size;
        match size {
            Size::Max if self.chance(50) => bounds.max,
            Size::Max => self.between(bounds.min.midpoint(bounds.max), bounds.max),
            Size::Contest if self.chance(20) => bounds.max,
            Size::Contest if self.chance(30) => self.between(bounds.min, bounds.max),
            _ => self.magnitude(bounds, small),
        }
    }

    /// `count` different letters, from the 26 that start at `first`.
    pub fn letters(&mut self, first: u8, count: usize) -> Vec<u8> {
        let mut alphabet: Vec<u8> = (first..first + 26).collect();
        (0..count).map(|_| alphabet.swap_remove(self.index(alphabet.len()))).collect()
    }

    /// Letters to make words of: usually few, so that they repeat.
    pub fn palette(&mut self, first: u8) -> Vec<u8> {
        let count = self.pick(&[2, 3, 3, 4, 5, 8, 26]);
        self.letters(first, count)
    }

    pub fn word(&mut self, length: i64, palette: &[u8]) -> String {
        (0..length).map(|_| char::from(self.pick(palette))).collect()
    }
}
