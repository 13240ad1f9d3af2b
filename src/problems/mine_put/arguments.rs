use crate::problems::limits::*;

const MARKS: Alphabet = ["dots or digits", "..09"];
pub const CONTEST_CELLS: i64 = 22;
pub const SHORTER_SIDE: i64 = 16;

pub const BOARD: Argument = argument(
    "partialBoard",
    array(1, CONTEST_CELLS, word(1, CONTEST_CELLS, MARKS)),
    array(1, 50, word(1, 50, MARKS)),
);
