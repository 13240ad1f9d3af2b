use super::{PROBLEM, solution::get_min};
use crate::constraints::generator::Size;
use crate::problems::tests::cases;

fn by_trying_every_subset(pool: &str, board: &[String], threshold: i32) -> String {
    let (pool, board): (Vec<char>, _) = (pool.chars().collect(), board.concat());
    let subsets = (0..1 << pool.len()).map(|mask| {
        let mut picks: Vec<char> =
            (0..pool.len()).filter(|i| mask >> i & 1 == 1).map(|i| pool[i]).collect();
        picks.sort();
        String::from_iter(picks)
    });
    let hidden = |picks: &String| board.chars().filter(|&c| !picks.contains(c)).count() as i32;
    let winning = subsets.filter(|picks| hidden(picks) <= threshold);
    winning.min_by_key(|picks| (picks.len(), picks.clone())).unwrap_or("IMPOSSIBLE".into())
}

#[test]
fn agrees_with_brute_force_in_either_case() {
    let larger = cases(&PROBLEM, Size::Contest, 1500).filter(|case| case[0].text().len() <= 9);
    for case in cases(&PROBLEM, Size::Small, 5000).chain(larger) {
        let pool = case[0].text();
        let board = case[1].texts();
        let threshold = case[2].int();
        let wanted = by_trying_every_subset(pool, &board, threshold);
        assert_eq!(get_min(pool, &board, threshold), wanted, "{case:?}");
        let upper: Vec<String> = board.iter().map(|word| word.to_uppercase()).collect();
        assert_eq!(get_min(&pool.to_uppercase(), &upper, threshold), wanted, "{case:?}");
    }
}
