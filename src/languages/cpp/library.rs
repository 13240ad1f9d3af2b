//! The headers that a judge has: the standard library's, and on AtCoder the AtCoder Library's.

use crate::support::text::is_among;

/// GCC's header that includes all the standard ones.
pub const EVERYTHING: &str = "bits/stdc++.h";

/// The text that stands in for that header where the library lacks it, as libc++ does.
pub const STAND_IN: &str = concat!(include_str!("old_headers.h"), include_str!("everything.h"));

const ATCODER_HEADERS: &str = "all convolution dsu fenwicktree lazysegtree math maxflow \
    mincostflow modint scc segtree string twosat internal_bit internal_csr internal_math \
    internal_queue internal_scc internal_type_traits";

/// Whether this is one of the usual standard headers. A rare one may get a false no.
pub fn is_standard(header: &str) -> bool {
    let cpp_name = match header.strip_suffix(".h") {
        Some(stem) => format!("c{stem}"),
        None => header.to_string(),
    };
    header == EVERYTHING || STAND_IN.contains(&format!("#include <{cpp_name}>"))
}

/// Whether this header is a part of the AtCoder Library. The folder's name alone does not tell,
/// since people keep headers of their own in a folder called `atcoder`.
pub fn is_atcoders(header: &str) -> bool {
    let Some(name) = header.strip_prefix("atcoder/") else { return false };
    is_among(ATCODER_HEADERS, name.strip_suffix(".hpp").unwrap_or(name))
}
