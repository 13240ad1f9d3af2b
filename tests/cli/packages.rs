//! Rust in a Cargo package is built as cargo would build it, and a bundle answers as it does.

use crate::judge::{assert_holds, assert_verdict, judge, with_twice};
use crate::rust::answer_of;
use crate::support::*;

fn package(edition: u32, manifest: &str, files: &[(&str, &str)]) -> Folder {
    let manifest = format!("[package]\nname = \"mine\"\nedition = \"{edition}\"\n{manifest}");
    with_twice(&[&[("Cargo.toml", &manifest[..])], files].concat())
}

#[test]
fn a_verdict_is_never_that_of_an_older_library() {
    let folder = package(
        2021,
        "",
        &[
            ("old.rs", "pub fn two() -> i32 { 3 }"),
            ("src/lib.rs", "pub fn two() -> i32 { 2 }"),
            ("src/a.rs", "fn f(n: i32) -> i32 { ::mine::two() * n }"),
        ],
    );
    folder.shell("touch -t 200101010000 old.rs", "").ok();
    judge(&folder, "twice src/a.rs", "AC");
    folder.shell("mv old.rs src/lib.rs", "").ok();
    judge(&folder, "twice src/a.rs", "WA");
}

#[test]
#[ignore = "slow"]
fn a_file_that_names_no_crate_has_its_packages_edition() {
    let source = "fn f(n: i32) -> i32 { let m = std::cell::RefCell::new(Vec::<i32>::new());\n\
        let k = if let Some(&x) = m.borrow().first() { x } else { m.borrow_mut().push(n); n }; 2 * k }";
    let folder = package(2024, "", &[("src/lib.rs", ""), ("src/a.rs", source)]);
    judge(&folder, "twice src/a.rs", "AC");
    assert_holds(&folder.tcrun("bundle twice src/a.rs").stderr, &["2024"]);

    let source =
        "fn f(n: i32) -> i32 { let mut s = 0; for x in [n, n].into_iter() { s += *x; } s }";
    let folder = package(2018, "", &[("src/lib.rs", ""), ("src/a.rs", source)]);
    let outcome = folder.tcrun("bundle twice src/a.rs");
    assert_holds(&outcome.stderr, &["2018"]);
    outcome.ok();
}

#[test]
#[ignore = "slow"]
fn features_build_scripts_and_settings_count() {
    let crate_of = |name| format!("[package]\nname = \"{name}\"\n[features]\nx = []\n");
    let manifest = "[features]\ndefault = [\"own\"]\nown = []\n[dependencies]\ndep = { path = \"dep\", features = [\"x\"] }\n\
        [dev-dependencies]\ndev = { path = \"dev\" }\n";
    let script = "fn main() { std::fs::write(std::env::var(\"OUT_DIR\").unwrap() + \"/one.rs\", \"1\").unwrap() }";
    let source = "#[cfg(feature = \"own\")]\nfn f(n: i32) -> i32 { dep::two() * dev::ONE * include!(concat!(env!(\"OUT_DIR\"), \"/one.rs\")) * n }";
    let folder = package(
        2021,
        manifest,
        &[
            ("dep/Cargo.toml", &crate_of("dep")),
            ("dep/src/lib.rs", "#[cfg(feature = \"x\")] pub fn two() -> i32 { 2 }"),
            ("dev/Cargo.toml", &crate_of("dev")),
            ("dev/src/lib.rs", "pub const ONE: i32 = 1;"),
            (".cargo/config.toml", "[build]\nrustflags = [\"-Cpanic=abort\"]"),
            ("build.rs", script),
            ("src/lib.rs", ""),
            ("src/a.rs", source),
        ],
    );
    judge(&folder, "twice src/a.rs", "AC");
}

#[test]
fn a_packages_toolchain_counts_from_anywhere() {
    if !has("rustup") {
        return;
    }
    let folder = with_twice(&[
        ("p/Cargo.toml", "[package]\nname = \"mine\"\n"),
        ("p/rust-toolchain.toml", "[toolchain]\npath = \"/no/such/toolchain\""),
        ("p/src/main.rs", "fn f(n: i32) -> i32 { 2 * n }"),
    ]);
    let mut command = folder.command("judge twice p/src/main.rs");
    run(command.env_remove("RUSTUP_TOOLCHAIN"), "").fails(2, "/no/such/toolchain");
}

#[test]
fn a_package_of_another_user_is_not_built() {
    let folder = package(
        2021,
        "",
        &[
            ("build.rs", "fn main() { panic!() }"),
            ("src/lib.rs", ""),
            (
                "below/a.rs",
                "mod m { use rustc_hash::FxHashSet; pub fn two() -> i32 { FxHashSet::from_iter([1, 2]).len() as i32 } }\nfn f(n: i32) -> i32 { m::two() * n }",
            ),
        ],
    );
    // Only root can give a file away.
    if folder.shell("chown 54321 Cargo.toml", "").code != Some(0) {
        std::fs::remove_file(folder.path("Cargo.toml")).unwrap();
    }
    judge(&folder, "twice below/a.rs", "AC");
    assert!(!folder.path("target").exists());
}

#[test]
#[ignore = "slow"]
fn nothing_of_ours_is_guessed_from_a_rust_source() {
    let source = "fn f(n: i32) -> i32 { 2 * n }\nfn main() { println!(\"{}\", f(1)); }\n#[cfg(test)] mod tests {}";
    let folder = with_twice(&[("a.rs", source)]);
    judge(&folder, "twice a.rs", "AC");
    let strict =
        folder.tcrun_with("RUSTFLAGS", "-Dunsafe_code", "judge twice a.rs --time-limit 60");
    assert_verdict(strict, "AC");
}

#[test]
#[ignore = "fetches crates"]
fn a_bundle_holds_proconio_and_rustc_hash() {
    let library = "#[macro_use] extern crate proconio;\nuse rustc_hash::FxHashSet;\n\
        pub fn read() -> i32 { input! { n: i32 } n }\n\
        pub fn two() -> i32 { if cfg!(feature = \"wide\") { FxHashSet::from_iter([1, 2]).len() as i32 } else { 0 } }";
    let source = "fn main() { let _ = rustc_hash::FxBuildHasher; println!(\"{}\", mine::two() * mine::read()); }";
    let manifest = "[features]\ndefault = [\"wide\"]\nwide = []\n[dependencies]\nrustc-hash = \"2\"\n\
        proconio = { version = \"0.5\", features = [\"derive\"] }\n";
    let folder = package(
        2021,
        manifest,
        &[
            ("src/lib.rs", library),
            ("src/a.rs", source),
            (
                "src/fast.rs",
                "#[proconio::fastout]\nfn main() { proconio::input! { n: i32 } println!(\"{}\", 2 * n); }",
            ),
            ("src/keyword.rs", "fn main() { let gen = 1; println!(\"{gen}\"); }"),
        ],
    );
    let bundle = folder.tcrun("bundle src/a.rs").ok();
    assert!(bundle.len() <= 24_000, "{} bytes", bundle.len());
    assert_holds(&bundle, &["// proconio 0.5", "MIT"]);
    assert_eq!(answer_of(bundle), "42\n");

    let bundle = folder.tcrun("bundle src/a.rs --crates").ok();
    assert!(!bundle.contains("mod proconio"), "{bundle}");
    folder.write("src/pasted.rs", bundle);
    judge(&folder, "twice src/pasted.rs", "AC");

    judge(&folder, "twice src/fast.rs", "AC");
    folder.tcrun("bundle src/fast.rs").fails(2, "proconio-derive").fails(2, "--crates");
    folder.tcrun("bundle src/keyword.rs --crates").fails(2, "gen");
}

/// A module of a made-up library, a call of it, and that call's value when `N` is n.
type Part = (&'static str, &'static str, fn(u64) -> u64);

const PARTS: &[Part] = &[
    ("pub fn f() -> u64 { N }", "L::M::f()", |n| n),
    (
        "pub fn f() -> u64 { if cfg!(feature = \"on\") && !cfg!(feature = \"off\") { N } else { 0 } }",
        "L::M::f()",
        |n| n,
    ),
    (
        "#[cfg(debug_assertions)] fn g() -> u64 { N } #[cfg(not(debug_assertions))] fn g() -> u64 { h() } #[allow(dead_code)] fn h() -> u64 { N + 1 } pub fn f() -> u64 { g() }",
        "L::M::f()",
        |n| n + 1,
    ),
    (
        "pub struct G<'a>(pub &'a mut u64); impl<'a> Drop for G<'a> { fn drop(&mut self) { *self.0 += N } }",
        "{ let mut x = 1; drop(L::M::G(&mut x)); x }",
        |n| n + 1,
    ),
    (
        "pub struct G<'a>(pub &'a mut u64); macro_rules! d { ($t:ident) => { impl<'a> Drop for $t<'a> { fn drop(&mut self) { *self.0 = N } } } } macro_rules! via { ($m:ident) => { $m!(G); } } via!(d);",
        "{ let mut x = 0; drop(L::M::G(&mut x)); x }",
        |n| n,
    ),
    (
        "pub trait T { fn a(&self) -> u64 { 0 } fn b(&self) -> u64 { self.a() * 2 } } pub struct S; impl T for S { fn a(&self) -> u64 { N } }",
        "{ use L::M::*; S.b() }",
        |n| 2 * n,
    ),
    (
        "pub struct I; impl Iterator for I { type Item = u64; fn next(&mut self) -> Option<u64> { None } fn count(self) -> usize { N } }",
        "L::M::I.count() as u64",
        |n| n,
    ),
    (
        "pub struct W; pub struct V; impl V { pub fn get(&self) -> u64 { 0 } } impl W { pub fn get(&self) -> u64 { N } } impl ::std::ops::Deref for W { type Target = V; fn deref(&self) -> &V { &V } }",
        "L::M::W.get()",
        |n| n,
    ),
    (
        "pub fn helper() -> u64 { N } #[macro_export] macro_rules! M_call { () => { $crate::M::helper() + 2 } }",
        "L::M_call!()",
        |n| n + 2,
    ),
    (
        "pub trait Z { fn z(self) -> u64; } macro_rules! z { ($($t:ty),*) => { $(impl Z for $t { fn z(self) -> u64 { self as u64 + N } })* } } z!(u8, i32);",
        "{ use L::M::Z as _; 3u8.z() }",
        |n| n + 3,
    ),
    (
        "macro_rules! make { ($n:ident) => { pub struct $n(pub u64); impl ::std::ops::Add for $n { type Output = u64; fn add(self, o: $n) -> u64 { self.0 + o.0 + N } } } } make!(A); make!(B);",
        "L::M::A(1) + L::M::A(3)",
        |n| n + 4,
    ),
    (
        "mod inner { pub const K: u64 = N; pub enum E { X } } pub use self::inner::{E::X, K as Q}; pub fn f() -> u64 { match X { X => Q } }",
        "L::M::f()",
        |n| n,
    ),
];

/// Each seed makes a library of some of the parts, and a program that calls some of those.
#[test]
#[ignore = "slow"]
fn a_bundle_of_a_made_up_crate_answers_as_its_parts_say() {
    for seed in 0..12_u64 {
        let mut state = seed + 1;
        let mut below = |bound: u64| {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            (state >> 33) % bound
        };
        let (mut library, mut calls, mut wanted) = (String::new(), String::new(), String::new());
        for at in 0..10 {
            let index = if at == 0 { seed } else { below(PARTS.len() as u64) };
            let (module, call, value) = PARTS[index as usize];
            let (name, n) = (format!("m{at}"), below(1000));
            let module =
                module.replace("None", "none").replace('N', &n.to_string()).replace("none", "None");
            library += &format!(
                "pub mod {name} {{ {}\npub fn never_called() {{}}\n#[cfg(test)] mod tests {{ fn never_called() {{}} }} }}\n",
                module.replace('M', &name)
            );
            if at == 0 || below(2) == 0 {
                calls += &format!(
                    "println!(\"{{}}\", {});\n",
                    call.replace('M', &name).replace('L', "parts")
                );
                wanted += &format!("{}\n", value(n));
            }
        }
        let edition = [2015, 2018, 2021, 2024][seed as usize % 4];
        let manifest = format!(
            "[package]\nname = \"parts\"\nedition = \"{edition}\"\n[features]\ndefault = [\"on\"]\non = []\noff = []\n"
        );
        let folder = package(
            2021,
            "[dependencies]\nparts = { path = \"parts\" }",
            &[
                ("parts/Cargo.toml", &manifest),
                ("parts/src/lib.rs", &library),
                ("src/main.rs", &format!("fn main() {{\n{calls}}}")),
            ],
        );
        assert_eq!(folder.shell("cargo run --quiet --release", "").ok(), wanted, "seed {seed}");
        let bundle = folder.tcrun("bundle src/main.rs").ok();
        assert!(!bundle.contains("never_called"), "seed {seed}:\n{bundle}");
        folder.write("pasted.rs", &bundle);
        let answers = folder.shell("rustc -O --edition 2021 pasted.rs && ./pasted", "").ok();
        assert_eq!(answers, wanted, "seed {seed}:\n{bundle}");
    }
}
