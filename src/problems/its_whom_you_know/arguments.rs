use crate::problems::limits::*;

// At most 5,000,000 people keep the sum inside a `long`.
pub const N: Argument = argument("N", int(1, 100_000), int(0, 2 * MILLION));
pub const C: Argument = argument("C", int(1, MILLION), int(1, INT_MAX));
pub const P: Argument = argument("P", int(1, 1000 * MILLION), int(1, INT_MAX));
pub const CLANS: Argument = argument(
    "initialClans",
    array(0, 50, int(0, MILLION - 1)),
    array(0, MILLION, int(0, INT_MAX - 1)),
);
pub const POWERS: Argument = argument(
    "initialPowers",
    array(0, 50, int(0, 1000 * MILLION - 1)),
    array(0, MILLION, int(0, INT_MAX)),
);
pub const SEED: Argument = argument("seed", int(0, INT_MAX), int(0, INT_MAX));
