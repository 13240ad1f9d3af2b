use super::{PROBLEM, solution::get_mines};
use crate::constraints::generator::{Random, Size};
use crate::problems::tests::cases;
use std::collections::BTreeMap;

/// Tries every set of mines in each row, against the two rows above it.
fn by_rows(board: &[String]) -> i32 {
    let obeyed = |row: &str, mines: [u32; 3]| {
        row.chars().enumerate().all(|(column, mark)| {
            let near: u32 = mines.iter().map(|set| (set << 1 >> column & 7).count_ones()).sum();
            mark.to_digit(10).is_none_or(|limit| near <= limit)
        })
    };
    let mut best = BTreeMap::from([((0, 0), 0)]);
    let mut above = "";
    for row in board.iter().map(String::as_str).chain([""]) {
        let free: u32 = row.match_indices('.').map(|(column, _)| 1 << column).sum();
        let mut next = BTreeMap::new();
        for set in (0..=free).filter(|set| set & !free == 0) {
            for (&(older, old), &count) in &best {
                if obeyed(above, [older, old, set]) {
                    let most = next.entry((old, set)).or_insert(0);
                    *most = (count + set.count_ones() as i32).max(*most);
                }
            }
        }
        (best, above) = (next, row);
    }
    best.into_values().max().unwrap()
}

fn transposed(board: &[String]) -> Vec<String> {
    (0..board[0].len()).map(|c| board.iter().map(|row| &row[c..=c]).collect()).collect()
}

fn assert_agrees(board: &[String]) {
    let turned = transposed(board);
    let wanted = by_rows(if board.len() < turned.len() { &turned } else { board });
    assert_eq!([get_mines(board), get_mines(&turned)], [wanted; 2], "{board:?}");
}

#[test]
fn agrees_on_contest_boards() {
    for case in cases(&PROBLEM, Size::Small, 3000).chain(cases(&PROBLEM, Size::Contest, 3000)) {
        assert_agrees(&case[0].texts());
    }
}

/// Wide and regular enough that sweeps have to narrow, and bounds are not tight.
#[test]
fn agrees_on_long_lattices() {
    let mut random = Random::new(50, 0, Size::Small);
    for _ in 0..150 {
        let slope = random.index(4);
        let period = 2 + random.index(3);
        let digits = random.pick(&["1", "2", "3", "12", "23", "234"]).as_bytes();
        let mut mark = |row: usize, column: usize| {
            let on_lattice = (row * slope + column).is_multiple_of(period);
            if on_lattice != random.chance(5) { char::from(random.pick(digits)) } else { '.' }
        };
        let board: Vec<String> = (0..24).map(|r| (0..7).map(|c| mark(r, c)).collect()).collect();
        assert_agrees(&board);
    }
}
