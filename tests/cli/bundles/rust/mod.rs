//! A Rust bundle is the program that cargo builds. Each expected output is what
//! `cargo run --release` prints.

mod many_crates;
mod other_judges;
mod seeded;

use crate::judge::assert_holds;
use crate::support::*;

/// Makes the package `p`, with its own library and a `src/main.rs`.
fn package(
    edition: u32,
    manifest: &str,
    library: &str,
    solution: &str,
    files: &[(&str, &str)],
) -> Folder {
    let manifest = format!("[package]\nname = \"p\"\nedition = \"{edition}\"\n{manifest}");
    Folder::with(
        &[
            &[("Cargo.toml", &manifest[..]), ("src/lib.rs", library), ("src/main.rs", solution)],
            files,
        ]
        .concat(),
    )
}

/// Builds a bundle away from its sources, and returns what it prints.
fn output_of(bundle: &str, flags: &str) -> String {
    let outcome = Folder::with(&[("main.rs", bundle)])
        .shell(&format!("rustc {flags} main.rs && ./main"), "21");
    assert_eq!(outcome.code, Some(0), "{}\n{bundle}", outcome.stderr);
    outcome.stdout
}

/// Asserts that a bundle was printed, and returns what was said about it.
#[track_caller]
fn notes_of(outcome: Outcome) -> String {
    let notes = outcome.stderr.clone();
    outcome.ok();
    notes
}

/// Asserts that the bundle comes with no note, and that its release build prints `wanted`. Returns
/// the bundle.
#[track_caller]
fn assert_prints(folder: &Folder, wanted: &str) -> String {
    let outcome = folder.tcrun("bundle src/main.rs");
    assert!(
        outcome.stderr.starts_with("bundled src/main.rs: ") && outcome.stderr.lines().count() == 1,
        "{}",
        outcome.stderr
    );
    let bundle = outcome.ok();
    assert_eq!(output_of(&bundle, "--edition 2021 -Cdebug-assertions=off"), wanted, "{bundle}");
    bundle
}

#[test]
fn what_a_macro_makes_stays_and_a_macro_keeps_its_scope() {
    let library = r#"
        pub mod plain { pub fn add(n: i32) -> i32 { n } }
        pub mod modular {
            use crate::plain::*;
            macro_rules! ops { ($m:expr) => { fn add(n: i32) -> i32 { n % $m } fn mul(n: i32) -> i32 { n * $m } } }
            ops!(7);
            pub fn f() -> i32 { add(30) }
        }
        macro_rules! m { () => { fn sort(&mut self) { self.turn() } } }
        pub trait Backward { fn turn(&mut self); m!(); }
        impl Backward for Vec<i32> { fn turn(&mut self) { self.reverse() } }
        pub mod early { pub fn yes() { println!("Yes") } }
        mod late { mod deep { #[macro_export] macro_rules! add { ($n:expr) => { $n } } } }
        pub fn own(n: i32) -> i32 { macro_rules! add { ($n:expr) => { $n % 7 } } add!(n) }
        pub const MOD: i32 = 7;
        #[macro_export] macro_rules! modulus { () => { (crate::MOD, $crate::MOD) } }
        pub fn never_called() {}"#;
    let solution = r#"
        use p::*;
        const MOD: i32 = 11;
        fn main() {
            let mut v = vec![1, 2];
            v.sort();
            println!("{} {v:?} {} {} {:?}", modular::f(), own(11), add!(11), modulus!());
        }"#;
    let bundle =
        assert_prints(&package(2021, "", library, solution, &[]), "2 [2, 1] 4 11 (11, 7)\n");
    assert!(
        bundle.starts_with(solution) && !bundle.contains("never_called") && !bundle.contains("Yes"),
        "{bundle}"
    );
}

#[test]
fn a_silent_println_silences_only_what_it_did() {
    let library = r#"pub mod a { pub fn yes() { println!("Yes") } } pub mod b { #[macro_export] macro_rules! println { ($($t:tt)*) => {} } }"#;
    let solution = r#"#![allow(unused)]
        #[macro_use] mod quiet { macro_rules! println { ($($t:tt)*) => {} } }
        fn main() { p::a::yes(); println!("No"); p::println!("No"); }"#;
    assert_prints(&package(2021, "", library, solution, &[]), "Yes\n");
}

#[test]
fn the_solutions_own_cfgs_stay_as_written() {
    let library = r#"#[macro_export] macro_rules! dbg { ($e:expr) => {{ println!("debug"); $e }} }
        #[macro_export] macro_rules! log { () => { #[cfg(feature = "local")] println!("log"); } }
        pub fn one() -> i32 { if cfg!(feature = "local") { 1 } else { 0 } }"#;
    let solution = r#"#[cfg(debug_assertions)] #[macro_use] extern crate p;
        #[cfg(feature = "off")] include!("debug.rs");
        #[cfg(windows)] include!("debug.rs");
        fn main() { #[cfg(feature = "local")] println!("local"); p::log!(); println!("{}", dbg!(p::one())); }"#;
    let debug = r#"fn unused() {} macro_rules! dbg { ($e:expr) => {{ println!("debug"); $e }} }"#;
    let features = "[features]\ndefault = [\"local\"]\nlocal = []\noff = []\n";
    let folder = package(2021, features, library, solution, &[("src/debug.rs", debug)]);
    let outcome = folder.tcrun("bundle src/main.rs");
    assert_holds(&outcome.stderr, &["the feature `local` is on here, and will be off on a judge"]);
    let bundle = outcome.ok();
    assert_holds(&bundle, &[r#"#[cfg(feature = "local")] println!("local")"#]);
    assert_eq!(output_of(&bundle, "--edition 2021 -Cdebug-assertions=off"), "1\n");
    assert_eq!(output_of(&bundle, "--edition 2021"), "debug\n1\n");
}

#[test]
fn dependencies_count_as_they_do_for_a_binary() {
    let manifest = "[dependencies]\nd = { path = \"d\" }\nMyLib = { path = \"my\" }\nscripted = { path = \"scripted\" }\n\
        [dev-dependencies]\nd = { path = \"d\", features = [\"small\"] }\nfor_tests = { path = \"for_tests\" }\n";
    let library = "pub mod used { pub struct A; impl A { pub fn new() -> i32 { 3 } } }\n\
        pub mod unused { pub struct B; impl B { pub fn new() -> i32 { scripted::four() } } }\n\
        #[macro_export] macro_rules! size { () => { d::size!() } }";
    let solution = "fn main() { println!(\"{} {} {} {}\", p::size!(), MyLib::TEXT, p::used::A::new(), std::include_str!(\"t\")); }\n\
        #[cfg(test)] mod tests { use for_tests::*; }";
    let named = |name: &str| format!("[package]\nname = \"{name}\"\n[features]\nsmall = []\n");
    let d = "#[cfg_attr(feature = \"small\", path = \"small.rs\")] #[cfg_attr(not(feature = \"small\"), path = \"large.rs\")] pub mod inner;\n\
        #[macro_export(local_inner_macros)] macro_rules! size { () => { helper!() } }\n\
        #[macro_export] macro_rules! helper { () => { $crate::inner::N } }";
    let folder = package(
        2021,
        manifest,
        library,
        solution,
        &[
            ("d/Cargo.toml", &named("d")),
            ("d/src/lib.rs", d),
            ("d/src/small.rs", "pub const N: i32 = 1;"),
            ("d/src/large.rs", "pub const N: i32 = 100;"),
            ("my/Cargo.toml", &named("MyLib")),
            ("my/src/lib.rs", "mod a { pub const T: &str = \"my\"; } pub use a::T as TEXT;"),
            ("scripted/Cargo.toml", &named("scripted")),
            ("scripted/build.rs", "fn main() {}"),
            ("scripted/src/lib.rs", "pub fn four() -> i32 { 4 }"),
            ("for_tests/Cargo.toml", &named("for_tests")),
            ("for_tests/src/lib.rs", "no Rust ("),
            ("src/t", "t"),
            ("src/other.rs", "fn main() { println!(\"{}\", p::unused::B::new()) }"),
            ("cases/1.in", ""),
            ("cases/1.out", "100 my 3 t"),
        ],
    );
    assert_prints(&folder, "100 my 3 t\n");
    crate::judge::judge(&folder, "cases src/main.rs", "AC");
    folder
        .tcrun("bundle src/other.rs")
        .fails(2, "cannot hold the crate `scripted`, which has a build script");
}

#[test]
fn an_edition_that_matters_gets_a_note() {
    let solution = "fn main() { let m = std::cell::RefCell::new(Vec::<i32>::new());\n\
        let k = if let Some(&v) = m.borrow().first() { v } else { m.borrow_mut().push(1); 1 }; println!(\"{k}\"); }";
    let outcome = package(2024, "", "", solution, &[]).tcrun("bundle src/main.rs");
    assert_holds(
        &notes_of(outcome),
        &["may act otherwise under edition 2021: the code from line 1 is written for 2024"],
    );

    let folder = package(
        2021,
        "",
        "pub fn set() { std::env::set_var(\"a\", \"b\") }",
        "fn main() { p::set() }",
        &[],
    );
    assert_holds(&notes_of(folder.tcrun("bundle src/main.rs")), &["not under edition 2024"]);
}

#[test]
fn old_syntax_in_a_crate_is_mended_for_edition_2024() {
    let library = "extern \"C\" { fn abs(n: i32) -> i32; } #[allow(overflowing_literals)] pub fn gen() -> i32 { unsafe { abs(255i8 as i32) } }";
    let bundle = assert_prints(
        &package(2021, "", library, "fn main() { println!(\"{}\", p::r#gen()) }", &[]),
        "1\n",
    );
    assert_eq!(output_of(&bundle, "--edition 2024"), "1\n");
}

#[test]
fn a_macro_that_means_two_crates_is_refused() {
    let library = "pub const MOD: i32 = 7; #[macro_export] macro_rules! m { () => { crate::MOD } } pub fn f() -> i32 { m!() }";
    let folder = package(
        2021,
        "",
        library,
        "const MOD: i32 = 11; fn main() { println!(\"{} {}\", p::m!(), p::f()) }",
        &[],
    );
    folder.tcrun("bundle src/main.rs").fails(2, "the macro `m!`");
}

#[test]
#[ignore = "slow"]
fn a_cut_that_cannot_be_checked_is_of_whole_modules() {
    let library = "pub mod a { pub fn f() -> i32 { 1 } pub fn beside() {} } pub mod b { pub fn elsewhere() {} }";
    let folder = package(2021, "", library, "fn main() { println!(\"{}\", p::a::f()) }", &[]);
    let real = folder.shell("command -v rustc", "").ok();
    folder.write(
        "bin/rustc",
        format!(
            "#!/bin/sh\ncase \"$*\" in *llvm-ir*) exit 1;; esac\nexec {} \"$@\"\n",
            real.trim()
        ),
    );
    let outcome =
        folder.shell("chmod +x bin/rustc && PATH=$PWD/bin:$PATH tcrun bundle src/main.rs", "");
    assert_holds(&outcome.stderr, &["could not check this bundle"]);
    let bundle = outcome.ok();
    assert!(bundle.contains("beside") && !bundle.contains("elsewhere"), "{bundle}");
}

#[test]
#[ignore = "fetches crates"]
fn crates_of_the_registry_are_put_in_small() {
    let manifest = "[dependencies]\nitertools = \"0.14\"\nlazy_static = \"1\"\nproconio = \"0.4\"\n[dev-dependencies]\nrand = \"0.8\"\n";
    let library =
        "#[macro_export] macro_rules! read { ($n:ident) => { proconio::input! { $n: usize } } }";
    let solution = "use itertools::Itertools;\n\
        fn main() { println!(\"{}\", [2, 1].into_iter().permutations(2).sorted().map(|p| p.iter().join(\"\")).join(\" \")); }\n\
        #[cfg(test)] mod tests { use rand::Rng; }";
    let folder = package(2021, manifest, library, solution, &[]);
    let bundle = folder.tcrun("bundle src/main.rs").ok();
    assert!(bundle.len() <= 24_000, "{} bytes", bundle.len());
    assert_eq!(output_of(&bundle, "--edition 2024"), "12 21\n");

    folder.write("src/main.rs", "lazy_static::lazy_static! { static ref K: usize = 2; }\nfn main() { p::read!(n); println!(\"{}\", *K * n); }");
    assert_eq!(output_of(&folder.tcrun("bundle src/main.rs").ok(), "--edition 2021"), "42\n");
    let notes = notes_of(folder.tcrun("bundle src/main.rs --crates"));
    assert_holds(&notes, &["AtCoder has proconio 0.5.0, and this package has 0.4"]);
}
