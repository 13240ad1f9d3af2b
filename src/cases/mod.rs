//! What a case is made of, and how it is written down.

pub mod format;
pub mod value;
