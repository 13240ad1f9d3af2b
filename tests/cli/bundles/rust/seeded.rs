//! Bundles of made-up libraries whose names clash, against cargo, in a release build and a debug
//! one. `TCRUN_SEEDS=500` tries more of them.

use super::output_of;
use crate::support::*;

/// The items of a module, and a call of them. `@N` is a number, `@M` the module, and `@L` the
/// library. Every part has an `f`, an `S` or an `m!`, and so has the module whose glob it imports.
const PARTS: &[(&str, &str)] = &[
    ("pub fn f() -> u64 { @N }", "@L::@M::f()"),
    ("pub fn own() -> u64 { f() + K + @N }", "@L::@M::own()"),
    ("const K: u64 = @N; pub fn f() -> u64 { match 5 { K => 1, _ => K } }", "@L::@M::f()"),
    (
        "pub fn f() -> u64 { if cfg!(feature = \"on\") && !cfg!(feature = \"off\") { @N } else { 0 } }",
        "@L::@M::f()",
    ),
    (
        "#[cfg(debug_assertions)] fn g() -> u64 { S.get() } #[cfg(not(debug_assertions))] fn g() -> u64 { h() } fn h() -> u64 { @N } pub fn f() -> u64 { g() }",
        "@L::@M::f()",
    ),
    (
        "pub struct S<'a>(pub &'a mut u64); mod away { impl<'a> Drop for super::S<'a> { fn drop(&mut self) { *self.0 += @N } } }",
        "{ let mut x = 1; drop(@L::@M::S(&mut x)); x }",
    ),
    (
        "pub struct S<'a>(pub &'a mut u64); macro_rules! m { ($t:ident) => { impl<'a> Drop for $t<'a> { fn drop(&mut self) { *self.0 = @N } } } } macro_rules! via { ($m:ident) => { $m!(S); } } via!(m);",
        "{ let mut x = 0; drop(@L::@M::S(&mut x)); x }",
    ),
    (
        "pub trait T { fn get(&self) -> u64 { 0 } fn twice(&self) -> u64 { T::get(self) * 2 } } impl T for S { fn get(&self) -> u64 { @N } }",
        "{ use @L::@M::T as _; @L::base::S.twice() }",
    ),
    (
        "pub struct S; impl Iterator for S { type Item = u64; fn next(&mut self) -> Option<u64> { None } fn count(self) -> usize { @N } }",
        "@L::@M::S.count() as u64",
    ),
    (
        "pub struct W; mod away { impl super::W { pub fn get(&self) -> u64 { @N } } } impl ::std::ops::Deref for W { type Target = S; fn deref(&self) -> &S { &S } }",
        "@L::@M::W.get()",
    ),
    (
        "pub struct W; impl W { pub(crate) fn get(&self) -> u64 { 0 } } impl ::std::ops::Deref for W { type Target = S; fn deref(&self) -> &S { &S } }",
        "@L::@M::W.get()",
    ),
    (
        "pub fn f() -> u64 { @N } mod away { #[macro_export] macro_rules! @M_call { () => { $crate::@M::f() + 2 } } }",
        "@L::@M_call!()",
    ),
    (
        "pub fn own() -> u64 { let first = m!(); macro_rules! m { () => { @N } } first + 2 * m!() }",
        "@L::@M::own()",
    ),
    (
        "pub trait Z { fn z(self) -> u64; } macro_rules! m { ($($t:ty),*) => { $(impl Z for $t { fn z(self) -> u64 { ::std::mem::size_of::<$t>() as u64 + @N } })* } } m!(u8); m!(i32); m!(u64);",
        "{ use @L::@M::*; Z::z(3) }",
    ),
    (
        "macro_rules! m { ($n:ident) => { pub struct $n(pub u64); impl ::std::ops::Add for $n { type Output = u64; fn add(self, o: $n) -> u64 { self.0 + o.0 + @N } } } } m!(S); m!(B);",
        "@L::@M::S(1) + @L::@M::S(3)",
    ),
    (
        "macro_rules! m { ($a:ident) => { const $a: u64 = @N; type U = u8; } } m!(K); pub fn own() -> u64 { K + ::std::mem::size_of::<U>() as u64 }",
        "@L::@M::own()",
    ),
    (
        "mod inner { pub const K: u64 = @N; pub enum E { X, Y } } pub use self::inner::{E::*, K as Q}; pub fn f() -> u64 { match Y { X => 0, _ => Q } }",
        "@L::@M::f()",
    ),
    (
        "pub trait C { const K: u64 = 1; } impl C for S { const K: u64 = @N; } impl C for u8 {} pub fn own<A: C>() -> u64 { A::K }",
        "@L::@M::own::<@L::base::S>() + @L::@M::own::<u8>()",
    ),
    (
        "pub trait D { fn a(&self) -> u64; fn b(&self) -> u64 { 0 } } impl D for S { fn a(&self) -> u64 { @N } } pub fn own() -> Box<dyn D> { Box::new(S) }",
        "@L::@M::own().a()",
    ),
    (
        "#[derive(Clone)] pub struct S; pub trait Any { fn kind(&self) -> u64 { 1 } } impl<'a> Any for &'a S {} pub trait One { fn kind(&self) -> u64 { @N } } impl One for S {}",
        "{ use @L::@M::{Any, One}; (&@L::@M::S).kind() }",
    ),
    (
        "pub struct S<'a>(&'a mut u64); impl<'a> Drop for S<'a> { fn drop(&mut self) { *self.0 += @N } } pub fn f() -> u64 { let mut x = 0; if cfg!(debug_assertions) { S(&mut x); } x }",
        "@L::@M::f()",
    ),
    (
        "struct S; impl Iterator for S { type Item = u64; fn next(&mut self) -> Option<u64> { None } fn count(self) -> usize { @N } } const ON: bool = cfg!(debug_assertions); pub fn f() -> u64 { if ON { 1 } else { S.count() as u64 } }",
        "@L::@M::f()",
    ),
    (
        "struct S<'a>(&'a mut u64); impl<'a> Drop for S<'a> { fn drop(&mut self) { *self.0 += @N } } pub fn f() -> u64 { let mut x = 0; debug_assert!({ S(&mut x); true }); x }",
        "@L::@M::f()",
    ),
    ("pub use far;", "@L::@M::far::f() + @L::@M::far::call!()"),
    ("pub extern crate far as renamed;", "@L::@M::renamed::S.get()"),
    (
        "macro_rules! @M_all { ($($c:ident),*) => { $(pub use $c::{self, *};)* } } @M_all!(far); pub fn f() -> u64 { self::far::f() + ONLY_FAR }",
        "@L::@M::f() + @L::@M::ONLY_FAR + @L::@M::far::f()",
    ),
    (
        "macro_rules! @M_make { ($n:ident, $v:expr) => { #[macro_export] macro_rules! $n { () => { 2 * $v + $crate::base::K } } } } @M_make!(@M_made, @N + 1);",
        "@L::@M_made!()",
    ),
];

/// A crate that the library re-exports. Its names clash with those of `BASE`.
const FAR: &str = "pub fn f() -> u64 { 5 } pub const ONLY_FAR: u64 = 6; pub struct S; impl S { pub fn get(&self) -> u64 { 7 } }\n\
    #[macro_export] macro_rules! call { () => { $crate::f() + 8 } } pub fn never_called() {}";

const BASE: &str = "#[macro_use] pub mod base { pub fn f() -> u64 { 1 } pub const K: u64 = 2; pub type U = u64; pub struct S;\n\
    impl S { pub fn get(&self) -> u64 { 3 } } macro_rules! m { () => { 4 } } }\n";

#[test]
fn a_bundle_prints_what_cargo_does() {
    let more = std::env::var("TCRUN_SEEDS").ok().and_then(|count| count.parse().ok());
    (0..more.unwrap_or(1)).for_each(compare);
}

#[test]
#[ignore = "slow"]
fn a_bundle_prints_what_cargo_does_in_each_edition() {
    (1..8).for_each(compare);
}

fn compare(seed: u64) {
    let mut state = seed + 1;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % bound
    };
    let (mut library, mut calls) = (format!("pub extern crate far;\n{BASE}"), String::new());
    for at in 0..24 {
        let (items, call) = PARTS[below(PARTS.len())];
        let (name, number) = (format!("m{at}"), below(1000).to_string());
        let filled =
            |text: &str| text.replace("@N", &number).replace("@M", &name).replace("@L", "parts");
        library += &format!(
            "pub mod {name} {{ use super::base::*; {}\npub fn never_called() {{}} }}\n",
            filled(items)
        );
        if below(2) == 0 {
            calls += &format!("println!(\"{{}}\", {});\n", filled(call));
        }
    }
    let edition = [2021, 2015, 2018, 2024][seed as usize % 4];
    let folder = Folder::with(&[
        (
            "Cargo.toml",
            "[package]\nname = \"mine\"\nedition = \"2021\"\n[dependencies]\nparts = { path = \"parts\" }",
        ),
        (
            "parts/Cargo.toml",
            &format!(
                "[package]\nname = \"parts\"\nedition = \"{edition}\"\n[features]\ndefault = [\"on\"]\non = []\noff = []\n[dependencies]\nfar = {{ path = \"../far\" }}\n"
            ),
        ),
        ("parts/src/lib.rs", &library),
        ("far/Cargo.toml", "[package]\nname = \"far\"\nedition = \"2021\""),
        ("far/src/lib.rs", FAR),
        ("src/main.rs", &format!("fn main() {{\n{calls}}}")),
    ]);

    let outcome = folder.tcrun("bundle src/main.rs");
    assert!(!outcome.stderr.contains("check"), "seed {seed}: {}", outcome.stderr);
    let bundle = outcome.ok();
    assert!(!bundle.contains("never_called"), "seed {seed}:\n{bundle}");
    for (cargo_flags, rustc_flags) in [("--release", "-O"), ("", "")] {
        let wanted = folder.shell(&format!("cargo run --quiet {cargo_flags}"), "").ok();
        let printed = output_of(&bundle, &format!("{rustc_flags} --edition 2021"));
        assert_eq!(printed, wanted, "seed {seed}, flags {rustc_flags:?}:\n{bundle}");
    }
}
