//! A waiting room that always calls from the most powerful clan.
//!
//! Each clan's queue is a linked ring in one flat array. A waiting clan has a
//! *rank*: its power and number, packed into one integer. When its power grows
//! it is simply ranked again. The old rank is lower, so it comes up only once
//! the clan has emptied, and is then thrown away.
//!
//! Two people come for each one called, so many ranks never come up. To spend
//! little on those, the queue has two tiers. The 16 highest ranks, the
//! *leaders*, are a sorted array, and most calls go no further. The others are
//! dealt into buckets by size, and a bucket is made a heap only while it is the
//! highest.
//!
//! Sample: persons 0 and 1 wait, in clans 2 and 0, both of power 7. Round 1
//! brings 2 and 3 to clan 0, which wins the tie and sends person 1. In round 2
//! it still leads, and sends person 2. The sum is 1·1 + 2·2 = 5.
//!
//! O(n log n) time and O(n) memory for n people, however many clans there are.

use rustc_hash::FxHashMap;
use std::collections::BinaryHeap;

pub fn simulate(n: i32, c: i32, p: i32, clans: &[i32], powers: &[i32], seed: i32) -> i64 {
    let (c, p) = (c as u32, p as u32);
    let mut room = Room::new(c, p, clans.len() + 2 * n as usize);
    for (&clan, &power) in clans.iter().zip(powers) {
        room.admit((clan as u32, power as u32));
    }
    let mut state = seed as u32;
    let mut sum = 0;
    for round in 1..=i64::from(n) {
        let mut draw = || (advance(&mut state) / 10 % c, advance(&mut state) % p);
        let (one, other) = (draw(), draw());
        room.prefetch(other.0);
        room.admit(one);
        room.admit(other);
        let person = room.call();
        sum += round * i64::from(person);
        state += person;
    }
    sum
}

fn advance(state: &mut u32) -> u32 {
    *state = state.wrapping_mul(1_103_515_245).wrapping_add(12_345) % (1 << 31);
    *state
}

const NOBODY: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Clan {
    power: u32,
    /// The newest in its queue.
    last: u32,
}

struct Room {
    /// Where each clan is, if there are too many to go by number.
    slots: Option<FxHashMap<u32, u32>>,
    clans: Vec<Clan>,
    /// For each person, the next in the same queue. The first is next after the last.
    next: Vec<u32>,
    ranks: Ranks,
}

impl Room {
    fn new(clans: u32, powers: u32, people: usize) -> Self {
        let sparse = clans as usize > 2 * people;
        let slots = if sparse { people } else { clans as usize };
        Room {
            slots: sparse.then(FxHashMap::default),
            clans: vec![Clan { power: 0, last: NOBODY }; slots],
            next: Vec::with_capacity(people),
            ranks: Ranks::new(clans, powers),
        }
    }

    fn slot(&mut self, clan: u32) -> usize {
        self.slots.as_mut().map_or(clan, |slots| {
            let unused = slots.len() as u32;
            *slots.entry(clan).or_insert(unused)
        }) as usize
    }

    /// Starts a clan's cache miss early, so that it overlaps the one before.
    fn prefetch(&mut self, number: u32) {
        let slot = self.slot(number);
        std::hint::black_box(self.clans[slot].last);
    }

    fn admit(&mut self, (number, power): (u32, u32)) {
        let (slot, person) = (self.slot(number), self.next.len() as u32);
        let clan = &mut self.clans[slot];
        if clan.last == NOBODY || power > clan.power {
            clan.power = clan.power.max(power);
            self.ranks.push(clan.power, number);
        }
        // A ring of one, spliced into the clan's.
        self.next.push(person);
        if clan.last != NOBODY {
            self.next.swap(clan.last as usize, person as usize);
        }
        clan.last = person;
    }

    fn call(&mut self) -> u32 {
        loop {
            let number = self.ranks.top_clan();
            let slot = self.slot(number);
            let last = &mut self.clans[slot].last;
            if *last == NOBODY {
                self.ranks.pop();
                continue;
            }
            let first = self.next[*last as usize];
            if first == *last {
                *last = NOBODY;
                self.ranks.pop();
            } else {
                self.next[*last as usize] = self.next[first as usize];
            }
            return first;
        }
    }
}

const LEADERS: usize = 16;
const BUCKETS: usize = 128;

#[derive(Clone, Default)]
struct Bucket {
    heap: BinaryHeap<u64>,
    unsorted: Vec<u64>,
}

/// A priority queue of clans.
struct Ranks {
    /// The few highest ranks, in rising order. Most are called without seeing a bucket.
    leaders: Vec<u64>,
    buckets: Vec<Bucket>,
    /// A bit for each bucket that holds a rank.
    filled: u128,
    clan_bits: u32,
    /// The bits of a rank above these name its bucket.
    bucket_shift: u32,
}

impl Ranks {
    fn new(clans: u32, powers: u32) -> Self {
        let clan_bits = clans.next_power_of_two().ilog2();
        let rank_bits = clan_bits + powers.next_power_of_two().ilog2();
        let bucket_shift = rank_bits.saturating_sub(BUCKETS.ilog2());
        let buckets = vec![Bucket::default(); BUCKETS];
        Ranks { leaders: Vec::new(), buckets, filled: 0, clan_bits, bucket_shift }
    }

    /// Puts low clan numbers high. It is its own inverse, and ignores higher bits.
    fn reversed(&self, clan: u32) -> u32 {
        !clan & ((1 << self.clan_bits) - 1)
    }

    fn push(&mut self, power: u32, clan: u32) {
        let mut rank = u64::from(power) << self.clan_bits | u64::from(self.reversed(clan));
        if self.leaders.first().is_some_and(|&lowest| rank > lowest) {
            let place = self.leaders.partition_point(|&leader| leader < rank);
            self.leaders.insert(place, rank);
            if self.leaders.len() <= LEADERS {
                return;
            }
            rank = self.leaders.remove(0);
        }
        let index = (rank >> self.bucket_shift).min(BUCKETS as u64 - 1);
        self.buckets[index as usize].unsorted.push(rank);
        self.filled |= 1 << index;
    }

    /// Someone must be waiting.
    fn top_clan(&mut self) -> u32 {
        if self.leaders.is_empty() {
            let index = self.filled.ilog2();
            let Bucket { heap, unsorted } = &mut self.buckets[index as usize];
            heap.extend(unsorted.drain(..));
            self.leaders.extend(heap.pop());
            self.filled ^= u128::from(heap.is_empty()) << index;
        }
        self.reversed(self.leaders[self.leaders.len() - 1] as u32)
    }

    /// Drops the rank that `top_clan` has just seen.
    fn pop(&mut self) {
        self.leaders.pop();
    }
}
