//! The most mines that fit when each digit allows at most that many around it.
//!
//! This is dynamic programming over a broken profile. Decide the free cells one
//! by one along a sweep. The past matters only through the *allowance* of each
//! digit that the sweep line crosses: how many more mines it can take, capped
//! at its undecided cells. So keep, for each vector of allowances, the most
//! mines that reach it. Three things keep those states few.
//!
//! - Components. Cells that share no digit are independent. Each group is swept
//!   alone, in the one of four directions that a rough count gives the fewest
//!   states.
//! - Lagrangian relaxation. Put any price on each digit, charged for a mine
//!   beside it. What is still to come is at most the price of all allowances,
//!   plus the profit of each cell that costs less than the mine it earns. A
//!   state that cannot beat the best placement known is dropped. Narrow sweeps
//!   (beam search) keep only the most promising states, and find that
//!   placement; the first sweep that never has to narrow proves it the best.
//! - Dominance. One more allowance is worth no less than nothing and no more
//!   than a mine, so of two states that differ by just that, one is never
//!   needed.
//!
//! Sample: on the row `.1.1.`, a mine in the first cell leaves the first digit
//! no allowance, and none leaves it one. Only the second state may mine the
//! middle, which uses up both digits. The first goes on to mine the last: 2.
//!
//! Time is O(cells × states): linear in the longer side, and at worst
//! exponential in the shorter one, which must be at most 16.

use rustc_hash::FxHashMap;

/// The worth of one mine. Prices are whole numbers, so that bounds are exact.
const MINE: i32 = 1 << 16;

/// Four bits for each digit that the sweep line crosses.
type Allowances = u128;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    mines: i32,
    /// No way to finish is worth more than this in all.
    bound: i32,
}

struct Cell {
    row: i32,
    column: i32,
    /// Indices into the group's `digits`.
    digits: Vec<usize>,
}

/// A digit that has more free cells around it than it allows mines.
#[derive(Clone, Copy)]
struct Digit {
    limit: i32,
    cells: i32,
}

#[derive(Default)]
struct Group {
    cells: Vec<Cell>,
    digits: Vec<Digit>,
}

/// What deciding one cell means for one digit beside it.
struct Touch {
    digit: usize,
    /// Where the digit's allowance is kept.
    shift: u32,
    /// The digit's limit if this is its first cell, else 0.
    granted: i32,
    cells_left: i32,
}

/// The touches of each cell, in the order of a sweep.
type Steps = Vec<Vec<Touch>>;

pub fn get_mines(board: &[String]) -> i32 {
    groups(board).into_iter().map(Group::most_mines).sum()
}

/// Splits the cells that can hold a mine into groups linked by digits.
fn groups(board: &[String]) -> Vec<Group> {
    let (height, width) = (board.len(), board[0].len());
    let marks = board.concat().into_bytes();
    let around = |at: usize| {
        let near = |x: usize, end: usize| x.saturating_sub(1)..end.min(x + 2);
        let columns = near(at % width, width);
        near(at / width, height).flat_map(move |r| columns.clone().map(move |c| r * width + c))
    };
    let free: Vec<bool> = (0..marks.len())
        .map(|at| marks[at] == b'.' && around(at).all(|near| marks[near] != b'0'))
        .collect();
    let digit = |at: usize| {
        let limit = char::from(marks[at]).to_digit(10)? as i32;
        let cells = around(at).filter(|&near| free[near]).count() as i32;
        (limit < cells).then_some(Digit { limit, cells })
    };
    let digits: Vec<Option<Digit>> = (0..marks.len()).map(digit).collect();

    let mut unseen = free;
    let mut index_of = vec![None; marks.len()];
    let mut groups = Vec::new();
    for start in 0..marks.len() {
        let mut group = Group::default();
        let mut stack = vec![start];
        while let Some(at) = stack.pop() {
            if !std::mem::take(&mut unseen[at]) {
                continue;
            }
            let (row, column) = ((at / width) as i32, (at % width) as i32);
            let mut cell = Cell { row, column, digits: Vec::new() };
            for near in around(at) {
                let Some(digit) = digits[near] else { continue };
                cell.digits.push(*index_of[near].get_or_insert_with(|| {
                    stack.extend(around(near));
                    group.digits.push(digit);
                    group.digits.len() - 1
                }));
            }
            group.cells.push(cell);
        }
        if !group.cells.is_empty() {
            groups.push(group);
        }
    }
    groups
}

impl Group {
    fn most_mines(mut self) -> i32 {
        if self.digits.is_empty() {
            return 1;
        }
        let plans = [(1, 0), (0, 1), (1, 1), (1, -1)].map(|direction| self.plan(direction));
        let cheapest = Vec::from(plans).into_iter().flatten().min_by(|a, b| a.0.total_cmp(&b.0));
        let (_, steps) = cheapest.expect("a line of 16 cells crosses fewer than 32 digits");
        let (mut best, mut width) = (0, 16);
        while !sweep(&steps, &self.prices(1000.min(4 * width)), width, &mut best) {
            width *= 6;
        }
        best
    }

    /// The sweep in one direction, after a rough count of its states.
    /// There is none if too many digits would be crossed at once.
    fn plan(&mut self, (down, right): (i32, i32)) -> Option<(f64, Steps)> {
        self.cells.sort_by_key(|c| (c.row * down + c.column * right, c.row, c.column));
        let mut left: Vec<i32> = self.digits.iter().map(|digit| digit.cells).collect();
        let mut shifts = vec![0; left.len()];
        let mut vacant: Vec<u32> = (0..Allowances::BITS).step_by(4).rev().collect();
        let (mut states, mut all_states) = (1.0, 0.0);
        let mut steps = Vec::new();
        for cell in &self.cells {
            let mut step = Vec::new();
            for &digit in &cell.digits {
                let Digit { limit, cells } = self.digits[digit];
                let mut granted = 0;
                if left[digit] == cells {
                    (granted, shifts[digit]) = (limit, vacant.pop()?);
                }
                left[digit] -= 1;
                let (shift, cells_left) = (shifts[digit], left[digit]);
                if cells_left == 0 {
                    vacant.push(shift);
                }
                let allowances = |left: i32| 1 + limit.min(left) - (limit + left - cells).max(0);
                states *= f64::from(allowances(cells_left)) / f64::from(allowances(cells_left + 1));
                step.push(Touch { digit, shift, granted, cells_left });
            }
            all_states += states;
            steps.push(step);
        }
        Some((all_states, steps))
    }

    /// Any prices give a true bound; these give a tight one. They approach the
    /// dual of the linear relaxation, by the Chambolle-Pock method: a cell
    /// takes a larger share of a mine while that pays, and a digit raises its
    /// price while its cells take too much.
    fn prices(&self, rounds: usize) -> Vec<i32> {
        let mut shares = vec![0.0_f32; self.cells.len()];
        let mut prices = vec![0.0_f32; self.digits.len()];
        let mut demands = prices.clone();
        for _ in 0..rounds {
            for (cell, share) in self.cells.iter().zip(&mut shares) {
                let cost: f32 = cell.digits.iter().map(|&digit| prices[digit]).sum();
                let next = (*share + (1.0 - cost) / cell.digits.len() as f32).clamp(0.0, 1.0);
                for &digit in &cell.digits {
                    demands[digit] += 2.0 * next - *share;
                }
                *share = next;
            }
            for ((digit, price), demand) in self.digits.iter().zip(&mut prices).zip(&mut demands) {
                let excess = std::mem::take(demand) - digit.limit as f32;
                *price = (*price + excess / digit.cells as f32).clamp(0.0, 1.0);
            }
        }
        prices.iter().map(|price| (price * MINE as f32) as i32).collect()
    }
}

/// Tries to raise `best`, keeping at most `width` states. Says whether that was all of them.
fn sweep(steps: &Steps, prices: &[i32], width: usize, best: &mut i32) -> bool {
    let profit = |step: &[Touch]| (MINE - step.iter().map(|t| prices[t.digit]).sum::<i32>()).max(0);
    let limits: i32 = steps.iter().flatten().map(|touch| touch.granted * prices[touch.digit]).sum();
    let bound = limits + steps.iter().map(|step| profit(step)).sum::<i32>();

    let mut states = vec![(0, Score { mines: 0, bound })];
    let mut reached = FxHashMap::default();
    let mut exhaustive = true;
    for step in steps {
        let profit = profit(step);
        for &(allowances, Score { mines, bound }) in &states {
            for mine in [0, 1] {
                let Some((after, spent)) = decide(allowances, step, mine, prices) else { continue };
                let bound = bound + mine * MINE - profit - spent;
                if bound >= (*best + 1) * MINE {
                    let score = Score { mines: mines + mine, bound };
                    let kept = reached.entry(after).or_insert(score);
                    *kept = score.max(*kept);
                }
            }
        }
        let at_least = |state, mines| reached.get(&state).is_some_and(|s: &Score| s.mines >= mines);
        let needed = |&(state, score): &(Allowances, Score)| {
            !step.iter().map(|touch| 1 << touch.shift).any(|one: Allowances| {
                at_least(state + one, score.mines)
                    || at_least(state.wrapping_sub(one), score.mines + 1)
            })
        };
        states.clear();
        states.extend(reached.iter().map(|(&state, &score)| (state, score)).filter(needed));
        reached.clear();
        if states.len() > width {
            states.select_nth_unstable_by_key(width, |(_, score)| -score.bound);
            states.truncate(width);
            exhaustive = false;
        }
    }
    if let Some((_, score)) = states.first() {
        *best = score.mines;
    }
    exhaustive
}

/// The state once a cell has taken 0 or 1 mines, and the price of the allowance that is gone.
fn decide(
    mut state: Allowances,
    step: &[Touch],
    mine: i32,
    prices: &[i32],
) -> Option<(Allowances, i32)> {
    let mut spent = 0;
    for touch in step {
        let stored = (state >> touch.shift) as i32 & 15;
        let before = stored + touch.granted;
        let after = (before - mine).min(touch.cells_left);
        if after < 0 {
            return None;
        }
        state ^= ((stored ^ after) as Allowances) << touch.shift;
        spent += (before - after) * prices[touch.digit];
    }
    Some((state, spent))
}
