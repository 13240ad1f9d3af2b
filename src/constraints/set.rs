//! Sets of integers, and intervals that never overflow.

use crate::cases::value::Bounds;

/// Stands for "no bound". Far past any `long`, yet safe to add to itself.
pub const INFINITY: i128 = 1 << 120;

/// The integers from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub low: i128,
    pub high: i128,
}

impl Interval {
    pub const ALL: Interval = Interval { low: -INFINITY, high: INFINITY };

    /// Anything that is nearly infinite stays infinite, whatever is done to it.
    pub fn new(low: i128, high: i128) -> Self {
        let saturated =
            |n: i128| if n.unsigned_abs() >> 100 > 0 { INFINITY * n.signum() } else { n };
        Interval { low: saturated(low), high: saturated(high) }
    }

    pub const fn point(number: i128) -> Self {
        Interval { low: number, high: number }
    }

    pub fn exact(self) -> Option<i128> {
        (self.low == self.high).then_some(self.low)
    }
}

/// Intervals in rising order, with gaps between them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Set {
    intervals: Vec<Interval>,
    /// Its members from 0 to 127 again, as bits: every character of every case is looked up.
    ascii: [u64; 2],
}

impl Set {
    fn of(intervals: Vec<Interval>) -> Self {
        let below = |end: i128| u128::MAX.checked_shr(128 - end.clamp(0, 128) as u32).unwrap_or(0);
        let ascii = intervals
            .iter()
            .fold(0, |bits, range| bits | below(range.high + 1) & !below(range.low));
        Set { intervals, ascii: [ascii as u64, (ascii >> 64) as u64] }
    }

    pub fn range(low: impl Into<i128>, high: impl Into<i128>) -> Self {
        let interval = Interval::new(low.into(), high.into());
        Set::of(if interval.low <= interval.high { vec![interval] } else { Vec::new() })
    }

    pub fn one(number: impl Into<i128> + Copy) -> Self {
        Set::range(number, number)
    }

    /// The characters from each first to each last, as in `"AZaz"`.
    pub fn characters(pairs: &str) -> Self {
        pairs.as_bytes().chunks(2).map(|pair| Set::range(pair[0], pair[1])).collect()
    }

    pub fn union(&self, other: &Set) -> Set {
        let mut intervals = [&self.intervals[..], &other.intervals].concat();
        intervals.sort_by_key(|interval| interval.low);
        intervals.dedup_by(|next, kept| {
            let touches = next.low <= kept.high + 1;
            if touches {
                kept.high = kept.high.max(next.high);
            }
            touches
        });
        Set::of(intervals)
    }

    pub fn complement(&self) -> Set {
        let lows =
            [-INFINITY].into_iter().chain(self.intervals.iter().map(|interval| interval.high + 1));
        let highs = self.intervals.iter().map(|interval| interval.low - 1).chain([INFINITY]);
        let gaps = lows.zip(highs).filter(|(low, high)| low <= high);
        Set::of(gaps.map(|(low, high)| Interval { low, high }).collect())
    }

    pub fn intersection(&self, other: &Set) -> Set {
        self.complement().union(&other.complement()).complement()
    }

    pub fn meets(&self, other: Interval) -> bool {
        self.intervals
            .iter()
            .any(|interval| interval.low <= other.high && other.low <= interval.high)
    }

    pub fn contains(&self, number: impl Into<i128>) -> bool {
        match number.into() {
            code @ 0..128 => self.ascii[code as usize / 64] >> (code as usize % 64) & 1 == 1,
            number => self.meets(Interval::point(number)),
        }
    }

    /// From the least member to the greatest, if there are any.
    pub fn hull(&self) -> Option<Interval> {
        Some(Interval { low: self.intervals.first()?.low, high: self.intervals.last()?.high })
    }

    pub fn intervals(&self) -> &[Interval] {
        &self.intervals
    }

    pub fn count(&self) -> i128 {
        self.count_below(INFINITY + 1)
    }

    pub fn count_below(&self, end: i128) -> i128 {
        self.intervals
            .iter()
            .map(|interval| (end.min(interval.high + 1) - interval.low).max(0))
            .sum()
    }

    /// The member that has `rank` others below it.
    pub fn nth(&self, mut rank: i128) -> i128 {
        for interval in &self.intervals {
            if rank <= interval.high - interval.low {
                return interval.low + rank;
            }
            rank -= interval.high - interval.low + 1;
        }
        INFINITY
    }

    /// In words, with each end as `show` gives it.
    pub fn describe(&self, show: impl Fn(i128) -> String) -> String {
        let part = |&Interval { low, high }: &Interval| match (low == -INFINITY, high == INFINITY) {
            (true, _) => format!("at most {}", show(high)),
            (_, true) => format!("at least {}", show(low)),
            _ if low == high => show(low),
            _ => format!("{} to {}", show(low), show(high)),
        };
        match self.intervals.is_empty() {
            true => "nothing".to_string(),
            false => self.intervals.iter().map(part).collect::<Vec<_>>().join(" or "),
        }
    }
}

impl From<Bounds> for Set {
    fn from(bounds: Bounds) -> Self {
        Set::range(bounds.min, bounds.max)
    }
}

/// Their union.
impl FromIterator<Set> for Set {
    fn from_iter<I: IntoIterator<Item = Set>>(sets: I) -> Self {
        sets.into_iter().fold(Set::default(), |all, set| all.union(&set))
    }
}
