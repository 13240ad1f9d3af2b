//! Seeded inputs.

#[path = "../../src/problems/wordle_colors/solution.rs"]
mod wordle_colors;

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

pub type Board = Vec<Vec<u8>>;

/// Cases of one shape, at any size up to an accepted limit.
pub struct Family {
    pub name: &'static str,
    pub limit: usize,
    /// The cost that the solution states.
    pub cost: fn(f64) -> f64,
    pub case: fn(&mut Inputs, usize) -> String,
}

const LINEAR: fn(f64) -> f64 = |n| n;
const N_LOG_N: fn(f64) -> f64 = |n| n * n.ln();

pub const FAMILIES: &[Family] = &[
    Family {
        name: "WordleColors, 10^6 letters",
        limit: 1_000_000,
        cost: LINEAR,
        case: |inputs, n| format!("WordleColors {:?} {:?}", inputs.word(n), inputs.word(n)),
    },
    Family {
        name: "GoThereExactly, 10^7 steps",
        limit: 10_000_000,
        cost: LINEAR,
        case: |_, n| format!("GoThereExactly 0 0 1000 1000 {n}"),
    },
    Family {
        name: "MatchingPatterns, 10^7 letters",
        limit: 10_000_000,
        cost: N_LOG_N,
        case: |_, n| {
            format!("MatchingPatterns 2 {{{}, {}}} {{ABx, BxA}}", n / 5 + 6, n * 3 / 10 - 7)
        },
    },
    Family {
        name: "ItsWhomYouKnow, 2 × 10^6 rounds, C = N / 2",
        limit: 2_000_000,
        cost: N_LOG_N,
        case: |inputs, n| inputs.waiting_room(n, n / 2),
    },
    Family {
        name: "ItsWhomYouKnow, 2 × 10^6 rounds, C = 2^31 − 1",
        limit: 2_000_000,
        cost: N_LOG_N,
        case: |inputs, n| inputs.waiting_room(n, i32::MAX as usize),
    },
    Family {
        name: "WordleBack, 10^6 letters",
        limit: 1_000_000,
        cost: LINEAR,
        case: Inputs::wordle_back,
    },
    Family {
        name: "BisquareSums, near 10^12",
        limit: 1_000_000_000_000,
        cost: |n| n.powf(0.75) / n.ln(),
        case: |_, n| format!("BisquareSums {} {n}", n - 1000),
    },
    Family {
        name: "ScrabFortune, 10^6 words of 9 letters",
        limit: 1_000_000,
        cost: LINEAR,
        case: |inputs, n| {
            let board: Vec<String> = (0..n).map(|_| inputs.word(9)).collect();
            format!("ScrabFortune {:?} {board:?} {n}", inputs.word(n))
        },
    },
    Family {
        name: "MinePut, 50 rows of a lattice",
        limit: 50,
        cost: LINEAR,
        case: |inputs, rows| {
            let digit = |row: usize, column: usize| (row + column).is_multiple_of(3);
            mine_put(&inputs.board(rows, |inputs, r, c| digit(r, c).then(|| 2 + inputs.below(3))))
        },
    },
];

pub struct Inputs(Pcg64);

impl Inputs {
    pub fn new() -> Self {
        Inputs(Pcg64::new(834, 17))
    }

    pub fn below(&mut self, end: usize) -> usize {
        (self.0.next_u64() % end as u64) as usize
    }

    fn word(&mut self, length: usize) -> String {
        (0..length).map(|_| char::from(b'A' + self.below(26) as u8)).collect()
    }

    pub fn wordle_stream(&mut self, cases: usize) -> String {
        (0..cases)
            .map(|_| format!("WordleColors {:?}, {:?}\n", self.word(5), self.word(5)))
            .collect()
    }

    /// A random guess, with the colours that a random word gives it.
    pub fn wordle_back(&mut self, length: usize) -> String {
        let hidden = self.word(length);
        let guess = self.word(length);
        format!("WordleBack {guess:?} {:?}", wordle_colors::color(&hidden, &guess))
    }

    fn waiting_room(&mut self, rounds: usize, clans: usize) -> String {
        let mut initial = |end| (0..rounds / 2).map(|_| self.below(end)).collect::<Vec<_>>();
        let powers = 1_000_000_000;
        format!(
            "ItsWhomYouKnow {rounds} {clans} {powers} {:?} {:?} 47",
            initial(clans),
            initial(powers)
        )
    }

    /// A board 16 wide, with a digit where `digit` gives one.
    pub fn board(
        &mut self,
        rows: usize,
        mut digit: impl FnMut(&mut Self, usize, usize) -> Option<usize>,
    ) -> Board {
        let mut mark =
            |row, column| digit(self, row, column).map_or(b'.', |digit| b'0' + digit as u8);
        (0..rows).map(|row| (0..16).map(|column| mark(row, column)).collect()).collect()
    }

    /// Boards of 50 rows: games with Expert's share of mines, and random digits.
    pub fn long_boards(&mut self) -> Vec<(String, String)> {
        let mut boards = Vec::new();
        for (name, percent) in [("game-early", 30), ("game-late", 60)] {
            let mines = self.board(50, |inputs, _, _| (inputs.below(480) < 99).then_some(0));
            let is_mine = |row: usize, column: usize| {
                mines.get(row).and_then(|marks| marks.get(column)) == Some(&b'0')
            };
            let board = self.board(50, |inputs, row, column| {
                let near = (0..9).filter(|i| {
                    is_mine((row + i / 3).wrapping_sub(1), (column + i % 3).wrapping_sub(1))
                });
                (!is_mine(row, column) && inputs.below(100) < percent).then(|| near.count())
            });
            boards.push((name, board));
        }
        for (name, percent) in [("random-sparse", 20), ("random-dense", 35)] {
            let board = self.board(50, |inputs, _, _| {
                (inputs.below(100) < percent).then(|| 1 + inputs.below(4))
            });
            boards.push((name, board));
        }
        boards.iter().map(|(name, board)| (format!("{name}, 50 rows"), mine_put(board))).collect()
    }
}

pub fn mine_put(board: &Board) -> String {
    let rows: Vec<_> =
        board.iter().map(|row| format!("{:?}", String::from_utf8_lossy(row))).collect();
    format!("MinePut\n{{{}}}\n", rows.join(",\n "))
}
