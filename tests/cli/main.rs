//! The binary and the diff script, used as people use them.

#[cfg(unix)]
mod script;
mod solve;
mod support;
