use super::solution::get_sums;
use crate::constraints::generator::{Random, Size};

/// `counts[n]` is how many integers below n are hit by some pair of squares.
fn by_marking(end: usize) -> Vec<i64> {
    let mut hit = vec![0; end];
    for x in (0..).take_while(|x| x * x < end) {
        (x..).map(|y| x * x + y * y).take_while(|&sum| sum < end).for_each(|sum| hit[sum] = 1);
    }
    let mut counts = vec![0];
    hit.iter().enumerate().for_each(|(n, hit)| counts.push(counts[n] + hit));
    counts
}

#[test]
fn agrees_on_every_prefix_and_on_random_ranges() {
    let counts = by_marking(3_000_001);
    let mut random = Random::new(17, 0, Size::Small);
    let ranges = (0..3000).map(|_| {
        let high = random.between(0, 3_000_000);
        (random.between(0, high), high)
    });
    for (low, high) in (0..20_000).map(|high| (0, high)).chain(ranges) {
        let wanted = counts[high as usize + 1] - counts[low as usize];
        assert_eq!(get_sums(low, high), wanted, "{low} to {high}");
    }
}

#[test]
fn agrees_with_oeis_a164775() {
    let published =
        [7, 43, 330, 2749, 24028, 216341, 1985459, 18457847, 173229058, 1637624156, 15570512744];
    for (power, count) in (1..).zip(published) {
        assert_eq!(get_sums(1, 10_i64.pow(power)), count, "up to 10^{power}");
    }
}

#[test]
fn agrees_on_single_large_numbers() {
    for n in (9_999_800_001..9_999_800_012).chain([99_991 * 99_991, 99_989 * 99_991]) {
        let is_sum = (0..=i64::isqrt(n)).any(|x| (n - x * x).isqrt().pow(2) == n - x * x);
        assert_eq!(get_sums(n, n), i64::from(is_sum), "{n}");
    }
}
