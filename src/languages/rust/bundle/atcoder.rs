//! How AtCoder builds Rust, and which crates it has.

use super::crates::Crate;

pub const EDITION: &str = "2024";
/// AtCoder sets this `cfg`, and does not set `ONLINE_JUDGE`.
pub const CFG: &str = "atcoder";

/// Each line has a package and its version, by a contestant's copy of the manifest for rustc 1.89.
const PACKAGES: &str = include_str!("atcoder-crates.txt");

fn packages() -> impl Iterator<Item = (&'static str, &'static str)> {
    PACKAGES.lines().filter_map(|line| line.split_once(' '))
}

/// Whether AtCoder has a crate that a source calls by this name.
pub fn has_name(name: &str) -> bool {
    // The package `ac-library-rs` names its library without the suffix.
    packages().any(|(package, _)| package.trim_end_matches("-rs").replace('-', "_") == name)
}

/// Whether AtCoder has this crate. A crate of the user's own is never AtCoder's, whatever its name.
pub fn has(wanted: &Crate) -> bool {
    has_name(&wanted.name) && !wanted.is_local()
}

/// Returns a note if code for the package's version of a crate may not build with AtCoder's.
pub fn note_of_version(used: &Crate) -> Option<String> {
    let member = used.member.as_ref()?;
    let (name, theirs) = packages().find(|(package, _)| *package == member.name)?;
    let (ours, theirs_parsed) = (numbers(&member.version), numbers(theirs));
    // Cargo takes versions to be compatible if they agree up to the first number that is not 0.
    let series = theirs_parsed.iter().take_while(|number| **number == 0).count() + 1;
    if ours.get(..series) == theirs_parsed.get(..series) {
        return None;
    }
    Some(format!("AtCoder has {name} {theirs}, and this package has {}", member.version))
}

fn numbers(version: &str) -> Vec<u64> {
    version.split('.').map_while(|number| number.parse().ok()).collect()
}
