use crate::problems::limits::*;

pub const MAX_LETTERS: i64 = 10 * MILLION;

pub const POOL: Argument = argument("pool", word(1, 50, LOWERCASE), word(1, MAX_LETTERS, LETTERS));
pub const BOARD: Argument = argument(
    "board",
    array(1, 50, word(1, 50, LOWERCASE)),
    array(1, MILLION, word(1, MAX_LETTERS, LETTERS)),
);
