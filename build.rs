//! Links tcrun at a fixed address on Linux.
//!
//! Otherwise the loader patches thousands of pointers at every start, and that is most of what a
//! tiny case costs beyond an empty program.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let linux = env::var("TARGET").is_ok_and(|target| target.ends_with("-linux-gnu"));
    // A static build links with `-static-pie`, which `-no-pie` would cancel.
    let is_static = env::var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|on| on.contains("crt-static"));
    if linux && !is_static {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
