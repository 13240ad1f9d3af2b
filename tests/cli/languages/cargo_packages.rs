//! Rust in a Cargo package is built as cargo would build it, and a bundle answers as it does.

use super::rust::answer_of;
use crate::judge::{assert_holds, assert_verdict, judge, with_twice};
use crate::support::*;

fn package(edition: u32, manifest: &str, files: &[(&str, &str)]) -> Folder {
    let manifest = format!("[package]\nname = \"mine\"\nedition = \"{edition}\"\n{manifest}");
    with_twice(&[&[("Cargo.toml", &manifest[..])], files].concat())
}

#[track_caller]
fn assert_bundled_with_note(folder: &Folder, note: &str) {
    let outcome = folder.tcrun("bundle twice src/a.rs");
    assert_holds(&outcome.stderr, &[note]);
    outcome.ok();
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
    assert_bundled_with_note(&folder, "may act otherwise under edition 2021");

    let source =
        "fn f(n: i32) -> i32 { let mut s = 0; for x in [n, n].into_iter() { s += *x; } s }";
    let folder = package(2018, "", &[("src/lib.rs", ""), ("src/a.rs", source)]);
    assert_bundled_with_note(&folder, "it builds with --edition=2018, and not under edition 2021");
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
        return skip("only root can give a file away");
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

fn crate_named(name: &str, more: &str) -> String {
    format!("[package]\nname = \"{name}\"\nversion = \"1.0.0\"\n{more}")
}

#[test]
fn a_crate_may_have_the_name_of_one_in_the_sysroot_and_lints_count() {
    let manifest = "[dependencies]\ncfg-if = { path = \"dep\" }\n[lints.rust]\noverflowing_literals = \"allow\"\n";
    let folder = package(
        2021,
        manifest,
        &[
            ("dep/Cargo.toml", &crate_named("cfg-if", "")),
            ("dep/src/lib.rs", "pub const TWO: i32 = 2;"),
            ("src/lib.rs", ""),
            ("src/a.rs", "extern crate cfg_if;\nfn f(n: i32) -> i32 { cfg_if::TWO * n }"),
            ("src/b.rs", "fn f(n: i32) -> i32 { 258u8 as i32 * n }"),
        ],
    );
    judge(&folder, "twice src/b.rs src/a.rs", "AC");
}

fn host(folder: &Folder) -> String {
    folder.shell("rustc -vV | sed -n 's/host: //p'", "").ok().trim().into()
}

#[test]
#[ignore = "slow"]
fn flags_count_however_cargo_gets_them() {
    let source = "fn f(n: i32) -> i32 { if cfg!(feature = \"local\") { 2 * n } else { 0 } }";
    let folder = package(2021, "", &[("src/main.rs", source)]);
    let for_target =
        format!("CARGO_TARGET_{}_RUSTFLAGS", host(&folder).to_uppercase().replace('-', "_"));
    for variable in ["RUSTFLAGS", &for_target] {
        assert_verdict(
            folder.tcrun_with(
                variable,
                "--cfg feature=\"local\"",
                "judge twice src/main.rs --time-limit 60",
            ),
            "AC",
        );
    }
    judge(&folder, "twice src/main.rs", "WA");
}

#[test]
#[ignore = "slow"]
fn an_older_library_is_seen_under_a_build_target() {
    let folder = package(
        2021,
        "",
        &[
            ("old.rs", "pub const K: i32 = 3;"),
            ("src/lib.rs", "pub const K: i32 = 2;"),
            ("src/main.rs", "fn f(n: i32) -> i32 { mine::K * n }"),
        ],
    );
    folder.write(".cargo/config.toml", format!("[build]\ntarget = \"{}\"", host(&folder)));
    judge(&folder, "twice src/main.rs", "AC");
    folder.shell("touch -t 200101010000 old.rs && mv old.rs src/lib.rs", "").ok();
    judge(&folder, "twice src/main.rs", "WA");
}

#[test]
#[ignore = "slow"]
fn the_workspace_of_a_dependency_counts_and_a_crate_may_be_reached_two_ways() {
    let root = |features: &str| {
        format!(
            "[workspace]\nmembers = [\"a\", \"b\"]\n[workspace.dependencies]\nb = {{ path = \"b\", features = [{features}] }}"
        )
    };
    let folder = with_twice(&[
        ("far/Cargo.toml", &root("\"two\"")),
        ("far/a/Cargo.toml", &crate_named("a", "[dependencies]\nb.workspace = true")),
        ("far/a/src/lib.rs", "extern crate b; pub use b::K;"),
        ("far/b/Cargo.toml", &crate_named("b", "[features]\ntwo = []")),
        ("far/b/src/lib.rs", "pub const K: i32 = if cfg!(feature = \"two\") { 2 } else { 3 };"),
        ("p/src/main.rs", "fn f(n: i32) -> i32 { (a::K + b::K) / 2 * n }"),
    ]);
    let absolute = folder.path("far/b").canonicalize().unwrap();
    let dependencies = format!(
        "edition = \"2021\"\n[dependencies]\na = {{ path = \"../far/a\" }}\nb = {{ path = {absolute:?} }}"
    );
    folder.write("p/Cargo.toml", crate_named("p", &dependencies));
    judge(&folder, "twice p/src/main.rs", "AC");
    folder.write("far/Cargo.toml", root(""));
    judge(&folder, "twice p/src/main.rs", "WA");
}

#[test]
#[ignore = "slow"]
fn a_lone_file_may_need_edition_2024() {
    let source = "fn all(v: &[i32]) -> impl Iterator<Item = i32> { v.iter().copied() }\nfn f(n: i32) -> i32 { all(&[n, n]).sum() }";
    assert_holds(&judge(&with_twice(&[("a.rs", source)]), "twice a.rs", "AC"), &["--edition=2024"]);
}

#[test]
#[ignore = "slow"]
fn a_crash_names_only_lines_that_the_file_has() {
    let folder = with_twice(&[("a.rs", "fn f(n: i32) -> i32 {\n    vec![n][n as usize]\n}")]);
    let report =
        assert_verdict(folder.tcrun_with("RUST_BACKTRACE", "1", "judge twice a.rs --debug"), "RE");
    assert!(
        report
            .split("a.rs:")
            .skip(1)
            .all(|rest| rest.starts_with('2') && !rest[1..].starts_with(char::is_numeric)),
        "{report}"
    );
}
