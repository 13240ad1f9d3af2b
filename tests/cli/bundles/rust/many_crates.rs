//! Libraries of several crates, and macros that make imports, macros or features out of their
//! arguments.

use super::{assert_prints, package};
use crate::support::*;

/// Makes a package `p` that depends on `d`, whose feature `big` is on, and on `scripted`, which no
/// bundle can hold.
fn with_dependency(library: &str, dependency: &str, solution: &str) -> Folder {
    let manifest = "[dependencies]\nd = { path = \"d\", features = [\"big\"] }\nscripted = { path = \"scripted\" }\n";
    let named = |name| {
        format!(
            "[package]\nname = \"{name}\"\nedition = \"2021\"\n[features]\nbig = []\nsmall = []\n"
        )
    };
    let files = [
        ("d/Cargo.toml", &named("d")[..]),
        ("d/src/lib.rs", dependency),
        ("scripted/Cargo.toml", &named("scripted")),
        ("scripted/build.rs", "fn main() {}"),
        ("scripted/src/lib.rs", ""),
    ];
    package(2021, manifest, library, solution, &files)
}

const SEVEN: &str = "pub fn seven() -> i32 { 7 } pub fn never_called() {}";

#[test]
fn a_reexported_crate_is_put_in_and_one_that_nothing_reaches_is_not_even_built() {
    let library = "pub use {d, scripted}; pub mod a { pub extern crate d; } pub mod b { pub use d::{self as e, *}; }
        macro_rules! reexport { ($($name:ident),*) => { $(pub use $name::*;)* } } pub mod c { reexport!(d); }";
    let solution = "use p::c::*;
        fn main() { println!(\"{}\", p::d::seven() + p::a::d::seven() + p::b::e::seven() + seven()) }";
    let folder = with_dependency(library, SEVEN, solution);
    let bundle = assert_prints(&folder, "28\n");
    assert!(!bundle.contains("never_called") && !bundle.contains("scripted"), "{bundle}");
    assert_eq!(folder.shell("find . -name 'libscripted*'", "").ok(), "");
}

#[test]
fn a_renamed_crate_is_reexported_under_its_new_name() {
    let files =
        [("d/Cargo.toml", "[package]\nname = \"d\"\nedition = \"2021\""), ("d/src/lib.rs", SEVEN)];
    let folder = package(
        2021,
        "[dependencies]\nnew = { package = \"d\", path = \"d\" }",
        "pub use ::new; pub mod a { pub use new; }",
        "fn main() { println!(\"{}\", p::new::seven() + p::a::new::seven()) }",
        &files,
    );
    assert_prints(&folder, "14\n");
}

#[test]
fn a_macro_may_define_exported_macros_and_another_crate_may_reexport_them() {
    let dependency = "mod deep { macro_rules! define { ($name:ident, $op:tt) => {
            #[macro_export] macro_rules! $name { ($a:expr, $b:expr) => { if $b $op $a { $a = $b } } }
        } } define!(chmin, <); define!(chmax, >=); }";
    let solution = "#[macro_use] extern crate p;
        fn main() { let (mut a, mut b) = (5, 5); chmin!(a, 3); p::chmax!(b, 8); println!(\"{a} {b}\") }";
    assert_prints(&with_dependency("pub use d::*;", dependency, solution), "3 8\n");
}

#[test]
fn a_feature_that_a_macro_fills_in_is_settled_or_refused() {
    let dependency = r#"
        macro_rules! modulus { ($f:literal, $on:expr, $off:expr) => {
            #[cfg(feature = $f)] pub const MOD: i32 = $on;
            #[cfg(not(feature = $f))] pub const MOD: i32 = $off;
        } }
        modulus!("big", 1000 + 7, 7);
        macro_rules! is_on { ($f:literal) => { cfg!(feature = $f) } }
        pub fn is_small() -> bool { is_on!("small") }
        pub fn is_big() -> bool { is_on!("big") }"#;
    let folder =
        with_dependency("", dependency, "fn main() { println!(\"{} {}\", d::MOD, d::is_small()) }");
    assert_prints(&folder, "1007 false\n");
    folder.write("src/main.rs", "fn main() { println!(\"{}\", d::is_big()) }");
    folder
        .tcrun("bundle src/main.rs")
        .fails(2, "the crate `d` passes its feature `big` to the macro `is_on!`");
}

#[test]
#[ignore = "slow"]
fn a_macro_that_cannot_be_expanded_is_named() {
    // The argument `x` and the macro's own `x` are two variables, which no text can say.
    let library = "macro_rules! define { ($name:ident, $v:ident) => {
            #[macro_export] macro_rules! $name { () => {{ let $v = 1; let x = 2; $v + x }} }
        } } define!(three, x);";
    let folder = package(2021, "", library, "fn main() { println!(\"{}\", p::three!()) }", &[]);
    folder
        .tcrun("bundle src/main.rs")
        .fails(2, "the macro `define!` of the crate `p` makes imports or exported macros");
}
