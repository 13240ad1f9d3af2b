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

/// Counts of numbers: those of the form 4k + 1, then those of the form 4k + 3.
type Counts = [i64; 2];

struct Sieve {
    n: i64,
    /// The odd primes up to √n.
    primes: Vec<i64>,
    /// `small[v]` counts the primes up to v, for v up to √n.
    small: Vec<Counts>,
    /// `large[i]` counts the primes up to n/i, for i up to √n.
    large: Vec<Counts>,
}

impl Sieve {
    fn new(n: i64) -> Self {
        let root = (n as f64).sqrt() as i64;
        let odd_from_three = |v: i64| [(v - 1) / 4, (v + 1) / 4];
        let mut small: Vec<Counts> = (0..=root).map(odd_from_three).collect();
        let mut large: Vec<Counts> = (0..=root).map(|i| odd_from_three(n / i.max(1))).collect();
        let mut primes = Vec::new();
        for p in (3..=root).step_by(2) {
            let smaller = small[p as usize - 1];
            if small[p as usize] == smaller {
                continue;
            }
            primes.push(p);
            // Strike out p × m for each survivor m ≥ p. If p is 4k + 3, the
            // product has the other form than m.
            let flip = usize::from(p % 4 == 3);
            let strike = |counts: &mut Counts, cofactors: Counts| {
                counts[flip] -= cofactors[0] - smaller[0];
                counts[1 - flip] -= cofactors[1] - smaller[1];
            };
            for i in 1..=root.min(n / (p * p)) {
                let cofactors = if i * p <= root {
                    large[(i * p) as usize]
                } else {
                    small[divide(n, i * p) as usize]
                };
                strike(&mut large[i as usize], cofactors);
            }
            for m in (p..=root / p).rev() {
                let cofactors = small[m as usize];
                for counts in small[(m * p) as usize..].iter_mut().take(p as usize) {
                    strike(counts, cofactors);
                }
            }
        }
        Sieve { n, primes, small, large }
    }

    /// The number of primes 4k + 1 up to a quotient of n.
    fn usable_primes(&self, limit: i64) -> i64 {
        match self.small.get(limit as usize) {
            Some(counts) => counts[0],
            None => self.large[divide(self.n, limit) as usize][0],
        }
    }

    /// The sums of two squares from 2 to `limit` made of `primes[first..]` and
    /// larger primes. `limit` is at least the prime before those.
    fn products(&self, limit: i64, first: usize) -> i64 {
        let passed = first.checked_sub(1).map_or(0, |last| self.primes[last]);
        let mut count = self.usable_primes(limit) - self.usable_primes(passed);
        for (index, &p) in self.primes.iter().enumerate().skip(first) {
            if p * p > limit {
                break;
            }
            let factor = if p % 4 == 1 { p } else { p * p };
            // p alone is in the bulk count already.
            count -= i64::from(factor == p);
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
