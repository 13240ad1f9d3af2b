use crate::problems::limits::*;

pub const WORD: Argument = argument("hidden", word(5, 5, UPPERCASE), word(1, MILLION, LETTERS));
