//! The verdict where any of several strings is right, and a fixed one says that none is.

/// `verify` judges any answer but `none`. Only that claim needs a `right` answer to go by.
pub fn check(
    answer: &str,
    none: &str,
    verify: impl FnOnce(&str) -> Result<(), String>,
    right: impl FnOnce() -> String,
) -> Result<(), String> {
    if answer != none {
        return verify(answer);
    }
    let right = right();
    if right == none {
        return Ok(());
    }
    let more = if right.len() > 58 { "…" } else { "\"" };
    Err(format!("{none:?} claims that there is no answer, but \"{right:.58}{more} is one"))
}
