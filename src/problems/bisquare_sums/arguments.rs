use crate::problems::limits::*;

pub const LOW: Argument = argument("low", int(1, 100), long(0, MILLION * MILLION));
