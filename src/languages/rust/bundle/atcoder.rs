//! The crates that AtCoder has, by contestants' copies of its manifest.

use super::crates::Crate;
use crate::support::text::is_among;

pub const EDITION: &str = "2024";
/// AtCoder sets this `cfg`, and does not set `ONLINE_JUDGE`.
pub const CFG: &str = "atcoder";

/// As a source names them.
const CRATES: &str = "ac_library alga amplify amplify_derive amplify_num argio ascii az bitset_fixed \
    bitvec bstr btreemultimap counter easy_ext either fixedbitset getrandom glidesort hashbag im_rc indexing \
    indexmap itertools itertools_num lazy_static libm maplit memoise multimap multiversion nalgebra ndarray num \
    num_bigint num_complex num_derive num_integer num_iter num_rational num_traits omniswap once_cell \
    ordered_float pathfinding permutohedron petgraph primal proconio rand rand_chacha rand_core rand_distr rand_hc \
    rand_pcg rand_xorshift rand_xoshiro recur_fn regex rpds rustc_hash smallvec static_assertions statrs \
    superslice tap text_io thiserror varisat";

/// Those whose versions we know.
const VERSIONS: [(&str, &str); 5] = [
    ("proconio", "0.5.0"),
    ("rustc_hash", "2.1.1"),
    ("ac_library", "0.2.0"),
    ("itertools", "0.14"),
    ("rand", "0.9.2"),
];

pub fn has_name(name: &str) -> bool {
    is_among(CRATES, name)
}

/// A crate of the user's own is never AtCoder's, whatever its name.
pub fn has(wanted: &Crate) -> bool {
    has_name(&wanted.name) && wanted.member.as_ref().is_some_and(|member| member.source.is_some())
}

pub fn note_of_version(used: &Crate) -> Option<String> {
    let member = used.member.as_ref()?;
    let (_, theirs) = VERSIONS.iter().find(|(name, _)| *name == used.name)?;
    let text =
        format!("AtCoder has {} {theirs}, and this package has {}", member.name, member.version);
    (series(theirs) != series(&member.version)).then_some(text)
}

/// What cargo takes two versions to be compatible by: all up to the first number that is not 0.
fn series(version: &str) -> Vec<&str> {
    let length = version.split('.').take_while(|number| *number == "0").count() + 1;
    version.split('.').take(length).collect()
}
