//! How many integers from `low` to `high` are a sum of two squares.
//!
//! A positive integer is one exactly when each prime 4k + 3 divides it an even
//! number of times (Fermat). Doubling changes nothing, so count the odd ones
//! up to n, n/2, n/4 and so on.
//!
//! Build each odd number from its primes in increasing order. Most end in a
//! single large prime 4k + 1, and those are counted in bulk, never listed.
//! That takes the number of such primes up to each quotient n/i. There are
//! only 2√n quotients, and one sieve (Lucy's) finds all of their counts.
//!
//! In the end only those matter whose i is itself a sum of two squares. So a
//! prime 4k + 3 below n^(1/4) drops each i that holds an odd power of it. Larger
//! primes touch few quotients, and drop none.
//!
//! Sample: n = 25. The sieve starts with the odd numbers from 3, of which six
//! are 4k + 1: 5, 9, 13, 17, 21 and 25. The prime 3 strikes out 9 and 21, and 5
//! strikes out 25, which leaves three primes. With 1, 3·3 and 5·5, that makes
//! six odd sums up to 25. Up to 12 there are three (1, 5, 9), up to 6 two, and
//! up to 3 and 1 one each. So 13 numbers from 1 to 25 are sums of two squares.
//!
//! About n^(3/4) / log n steps and O(√n) memory.

pub fn get_sums(low: i64, high: i64) -> i64 {
    count_up_to(high) - count_up_to(low - 1)
}

fn count_up_to(n: i64) -> i64 {
    if n <= 0 {
        return i64::from(n == 0);
    }
    let sieve = Sieve::new(n);
    let halves = (0..=n.ilog2()).map(|twos| n >> twos);
    1 + halves.map(|limit| 1 + sieve.products(limit, 0)).sum::<i64>()
}

/// Exact below 2^53, and faster than integer division.
fn divide(a: i64, b: i64) -> i64 {
    (a as f64 / b as f64) as i64
}

struct Sieve {
    n: i64,
    root: i64,
    /// The odd primes up to √n.
    primes: Vec<i64>,
    /// `small[(v + 1) / 2]` counts the primes 4k + 1, then 4k + 3, up to any v up to √n.
    small: Vec<[i32; 2]>,
    /// `large[i]` counts them up to n/i, for each i up to √n that is still needed.
    large: Vec<[i64; 2]>,
}

impl Sieve {
    fn new(n: i64) -> Self {
        let root = (n as f64).sqrt() as i64;
        let mut needed: Vec<(usize, f64)> =
            (1..=root).map(|i| (i as usize, (n / i) as f64)).collect();
        let mut is_odd_power = vec![false; root as usize + 1];
        // At first every odd number from 3 on is taken for a prime.
        let mut small: Vec<[i32; 2]> =
            (0..=(root as i32 + 1) / 2).map(|j| [(j - 1) / 2, j / 2]).collect();
        let mut large: Vec<[i64; 2]> =
            (0..=root).map(|i| n / i.max(1)).map(|v| [(v - 1) / 4, (v + 1) / 4]).collect();
        let mut primes = Vec::new();
        for p in (3..=root as usize).step_by(2) {
            let smaller = small[p / 2];
            if small[p / 2 + 1] == smaller {
                continue;
            }
            primes.push(p as i64);
            // Strike out p × m for each survivor m ≥ p. If p is 4k + 3, the
            // product has the other form than m.
            let struck = |[ones, threes]: [i64; 2]| {
                let (ones, threes) = (ones - i64::from(smaller[0]), threes - i64::from(smaller[1]));
                if p % 4 == 1 { [ones, threes] } else { [threes, ones] }
            };
            let last = root.min(n / (p as i64).pow(2)) as usize;
            if p % 4 == 3 && last == root as usize {
                let mut power = p;
                while power <= last {
                    is_odd_power.iter_mut().step_by(power).for_each(|is_odd| *is_odd ^= true);
                    power *= p;
                }
                needed.retain(|&(i, _)| !is_odd_power[i]);
            }
            // The index of v/p is (v + p) / 2p. Half a unit more absorbs the rounding.
            let (shift, reciprocal) = (p as f64 + 0.5, 0.5 / p as f64);
            for &(i, v) in needed.iter().take_while(|&&(i, _)| i <= last) {
                let [ones, threes] = struck(match large.get(i * p) {
                    Some(&counts) => counts,
                    None => small[((v + shift) * reciprocal) as u32 as usize].map(i64::from),
                });
                large[i] = [large[i][0] - ones, large[i][1] - threes];
            }
            for j in (p / 2 + 1..=(root as usize + 1 + p) / (2 * p)).rev() {
                let [ones, threes] = struck(small[j].map(i64::from));
                for counts in small.iter_mut().skip(j * p - p / 2).take(p) {
                    *counts = [counts[0] - ones as i32, counts[1] - threes as i32];
                }
            }
        }
        Sieve { n, root, primes, small, large }
    }

    /// The number of primes 4k + 1 up to a quotient of n.
    fn usable_primes(&self, limit: i64) -> i64 {
        if limit <= self.root {
            self.small[(limit + 1) as usize / 2][0].into()
        } else {
            self.large[divide(self.n, limit) as usize][0]
        }
    }

    /// The sums of two squares from 2 to `limit` made of `primes[first..]` and
    /// larger primes. `limit` is at least the prime before those.
    fn products(&self, limit: i64, first: usize) -> i64 {
        let mut passed =
            first.checked_sub(1).map_or(0, |last| self.usable_primes(self.primes[last]));
        let mut count = self.usable_primes(limit) - passed;
        for (index, &p) in self.primes.iter().enumerate().skip(first) {
            if p * p > limit {
                break;
            }
            let is_usable = p % 4 == 1;
            passed += i64::from(is_usable);
            if p * p * p > limit {
                // Only p² fits, and p times one larger prime.
                count += 1;
                if is_usable {
                    count += self.usable_primes(divide(limit, p)) - passed;
                }
                continue;
            }
            let factor = if is_usable { p } else { p * p };
            // p alone is in the bulk count already.
            count -= i64::from(is_usable);
            let mut rest = divide(limit, factor);
            while rest > 0 {
                count += 1;
                if rest > p {
                    count += self.products(rest, index + 1);
                }
                rest = divide(rest, factor);
            }
        }
        count
    }
}
