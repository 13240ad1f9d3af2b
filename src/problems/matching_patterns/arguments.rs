use crate::problems::limits::*;

pub const MAX_LETTERS: i64 = 10 * MILLION;

pub const N: Argument = argument("N", int(1, 26), int(1, 26));
pub const LENGTHS: Argument =
    argument("L", array(1, 26, int(1, 10)), array(1, 26, int(1, INT_MAX)));
pub const PATTERNS: Argument = argument(
    "patterns",
    array(1, 5, word(1, 50, LETTERS)),
    array(1, MILLION, word(1, MAX_LETTERS, LETTERS)),
);
