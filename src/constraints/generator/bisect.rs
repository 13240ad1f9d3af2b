//! Finds a number that the clauses allow, where they can be asked about whole intervals.

use crate::constraints::Interval;

/// Bisection takes two probes for each bit, unless it has to walk to a prime or a divisor.
const MAX_PROBES: usize = 2000;

/// The first allowed number on the way from `from` to `to`, which may be up or down.
pub fn first_allowed(from: i128, to: i128, allows: impl FnMut(Interval) -> bool) -> Option<i128> {
    Bisection { allows, probes_left: MAX_PROBES }.search(from, to)
}

struct Bisection<F> {
    allows: F,
    probes_left: usize,
}

impl<F: FnMut(Interval) -> bool> Bisection<F> {
    fn search(&mut self, from: i128, to: i128) -> Option<i128> {
        self.probes_left = self.probes_left.checked_sub(1)?;
        if !(self.allows)(Interval::new(from.min(to), from.max(to))) {
            return None;
        }
        if from == to {
            return Some(from);
        }
        let middle = from + (to - from) / 2;
        self.search(from, middle).or_else(|| self.search(middle + (to - from).signum(), to))
    }
}
