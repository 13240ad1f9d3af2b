//! Arithmetic on intervals.

use super::model::Operator;
use super::set::{INFINITY, Interval};

impl Operator {
    /// An interval that holds every result. It is a point if both operands are, but for a
    /// division by zero and the like.
    pub fn apply(self, a: Interval, b: Interval) -> Interval {
        let corners = |result: fn(i128, i128) -> i128| {
            let all = [(a.low, b.low), (a.low, b.high), (a.high, b.low), (a.high, b.high)];
            let [p, q, r, s] = all.map(|(a, b)| result(a, b));
            Interval::new(p.min(q).min(r).min(s), p.max(q).max(r).max(s))
        };
        match self {
            Operator::Add => Interval::new(a.low + b.low, a.high + b.high),
            Operator::Subtract => Interval::new(a.low - b.high, a.high - b.low),
            Operator::Multiply => corners(i128::saturating_mul),
            Operator::Min => corners(i128::min),
            Operator::Max => corners(i128::max),
            Operator::Divide if b.low > 0 => {
                corners(|a, b| if a.abs() == INFINITY { a } else { a.div_euclid(b) })
            }
            Operator::Divide if b.high < 0 => {
                let negative = |n: Interval| Interval::new(-n.high, -n.low);
                self.apply(negative(a), negative(b))
            }
            Operator::Remainder if b.high < 0 => self.apply(a, Interval::new(-b.high, -b.low)),
            Operator::Remainder if b.low > 0 => match b.exact() {
                Some(b) if a.low.div_euclid(b) == a.high.div_euclid(b) => {
                    Interval::new(a.low.rem_euclid(b), a.high.rem_euclid(b))
                }
                _ if a.low > 0 && a.high < b.low => a,
                _ => Interval::new(0, b.high - 1),
            },
            Operator::Power if b.low >= 0 && (a.low >= 0 || a.exact().and(b.exact()).is_some()) => {
                corners(|a, b| a.saturating_pow(b.min(200 + b % 2) as u32))
            }
            Operator::Gcd => match a.exact().zip(b.exact()) {
                Some((a, b)) => Interval::point(gcd(a, b)),
                None => Interval::new(0, INFINITY),
            },
            Operator::Digits if b.low > 1 => {
                let digits = |a: i128, base| i128::from(a.abs().max(1).ilog(base)) + 1;
                let nearest_to_zero = a.low.max(a.high.min(0));
                Interval::new(digits(nearest_to_zero, b.high), digits(a.high.max(-a.low), b.low))
            }
            _ => Interval::ALL,
        }
    }
}

fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

/// Miller-Rabin, with the bases that make it exact for every `long`.
pub fn is_prime(number: i128) -> bool {
    const BASES: [u128; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    let Ok(n @ 2..) = u64::try_from(number).map(u128::from) else { return false };
    let twos = (n - 1).trailing_zeros();
    BASES.iter().filter(|&&base| base % n != 0).all(|&base| {
        let odd_power = power_modulo(base, (n - 1) >> twos, n);
        let squares = std::iter::successors(Some(odd_power), |x| Some(x * x % n));
        odd_power == 1 || squares.take(twos as usize).any(|x| x == n - 1)
    })
}

fn power_modulo(mut base: u128, mut exponent: u128, modulus: u128) -> u128 {
    let mut power = 1;
    while exponent > 0 {
        if exponent % 2 == 1 {
            power = power * base % modulus;
        }
        base = base * base % modulus;
        exponent /= 2;
    }
    power
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn primes_are_those_of_trial_division() {
        for n in -5..5000_i128 {
            assert_eq!(is_prime(n), n > 1 && (2..n).all(|d| n % d != 0), "{n}");
        }
        // A Mersenne prime, and the least strong pseudoprime to the first nine prime bases.
        assert!(is_prime((1 << 61) - 1) && !is_prime(3_825_123_056_546_413_051));
    }

    #[test]
    fn an_interval_holds_every_result() {
        use Operator::*;
        let intervals = || (-3..4).flat_map(|low| (low..5).map(move |high| Interval { low, high }));
        for operator in [Add, Subtract, Multiply, Divide, Remainder, Power, Min, Max, Gcd, Digits] {
            for (a, b) in intervals().flat_map(|a| intervals().map(move |b| (a, b))) {
                let all = operator.apply(a, b);
                for (x, y) in (a.low..=a.high).flat_map(|x| (b.low..=b.high).map(move |y| (x, y))) {
                    let result = match operator {
                        Add => x + y,
                        Subtract => x - y,
                        Multiply => x * y,
                        Divide if y > 0 => x.div_euclid(y),
                        Remainder if y != 0 => x.rem_euclid(y),
                        Power if y >= 0 => x.pow(y as u32),
                        Min => x.min(y),
                        Max => x.max(y),
                        Gcd if x == 0 && y == 0 => 0,
                        Gcd => (1..5).rfind(|d| x % d == 0 && y % d == 0).unwrap(),
                        Digits if y > 1 => (1..).find(|&n| y.pow(n) > x.abs()).unwrap().into(),
                        _ => continue,
                    };
                    assert!((all.low..=all.high).contains(&result), "{a:?} {operator:?} {b:?}");
                    let point = operator.apply(Interval::point(x), Interval::point(y));
                    assert_eq!(point.exact(), Some(result));
                }
            }
        }
    }
}
