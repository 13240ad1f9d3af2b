use crate::problems::limits::*;

const COLORS: &str = "colours (g, y or -)";

pub const GUESS: Argument = argument("guess", word(1, 50, UPPERCASE), word(1, MILLION, LETTERS));
pub const SHOWN: Argument =
    argument("colors", word(1, 50, [COLORS, "ggyy--"]), word(1, MILLION, [COLORS, "ggyy--GGYY"]));
