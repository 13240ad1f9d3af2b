use crate::problems::limits::*;

pub const CELL: Argument = argument("r1", int(0, 50), int(-INT_MAX - 1, INT_MAX));
pub const STEPS: Argument = argument("s", int(0, 200), int(0, 10 * MILLION));
