use super::{ScrabFortune, solution::get_min};
use crate::problems::Size;
use crate::problems::tests::cases;

fn by_trying_every_subset(case: &ScrabFortune) -> String {
    let (pool, board): (Vec<char>, _) = (case.pool.chars().collect(), case.board.concat());
    let subsets = (0..1 << pool.len()).map(|mask| {
        let mut picks: Vec<char> =
            (0..pool.len()).filter(|i| mask >> i & 1 == 1).map(|i| pool[i]).collect();
        picks.sort();
        String::from_iter(picks)
    });
    let hidden = |picks: &String| board.chars().filter(|&c| !picks.contains(c)).count() as i32;
    let winning = subsets.filter(|picks| hidden(picks) <= case.threshold);
    winning.min_by_key(|picks| (picks.len(), picks.clone())).unwrap_or("IMPOSSIBLE".into())
}

#[test]
fn agrees_with_brute_force_in_either_case() {
    let larger = cases(Size::Contest, 1500).filter(|case: &ScrabFortune| case.pool.len() <= 9);
    for case in cases(Size::Small, 5000).chain(larger) {
        let wanted = by_trying_every_subset(&case);
        assert_eq!(get_min(&case.pool, &case.board, case.threshold), wanted, "{case:?}");
        let upper: Vec<String> = case.board.iter().map(|word| word.to_uppercase()).collect();
        assert_eq!(get_min(&case.pool.to_uppercase(), &upper, case.threshold), wanted, "{case:?}");
    }
}
