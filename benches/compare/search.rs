//! Looks for the slowest accepted MinePut board.

use crate::inputs::{Board, Inputs, mine_put};
use crate::timing::{Bench, TCRUN};
use anyhow::Result;
use std::process::Command;
use std::time::Instant;

/// Tries repeating patterns for half of the time, then small changes to the slowest.
pub fn slowest_board(bench: &Bench, seconds: u64) -> Result<()> {
    let mut inputs = Inputs::new();
    let mut record = 0.0;
    let mut slowest = tiled(&mut inputs);
    let start = Instant::now();
    while start.elapsed().as_secs() < seconds {
        let is_early = start.elapsed().as_secs() < seconds / 2;
        let board = if is_early { tiled(&mut inputs) } else { mutated(&slowest, &mut inputs) };
        bench.load(&mine_put(&board))?;
        // One slow run may be noise, so a record is timed again.
        if bench.once(&mut Command::new(TCRUN))? > record {
            let time = bench.once(&mut Command::new(TCRUN))?;
            if time > record {
                eprintln!("{time:.3} s");
                (record, slowest) = (time, board);
            }
        }
    }
    print!("{}", mine_put(&slowest));
    Ok(())
}

fn tiled(inputs: &mut Inputs) -> Board {
    let height = 1 + inputs.below(6);
    let width = 2 + inputs.below(8);
    let shift = inputs.below(8);
    let least = 1 + inputs.below(4);
    let spread = 1 + inputs.below(2);
    let percent = 20 + inputs.below(30);
    let digit = |_| (inputs.below(100) < percent).then(|| least + inputs.below(spread));
    let tile: Vec<_> = (0..height * width).map(digit).collect();
    inputs.board(50, |_, row, column| {
        tile[row % height * width + (column + row / height * shift) % width]
    })
}

fn mutated(board: &Board, inputs: &mut Inputs) -> Board {
    let mut board = board.clone();
    for _ in 0..=inputs.below(4) {
        board[inputs.below(50)][inputs.below(16)] = b"....2345"[inputs.below(8)];
    }
    board
}
