//! Rust solutions with modules, crates and a library of their own.

use crate::judge::{assert_holds, assert_verdict, judge, with_twice};
use crate::support::*;

/// Builds a bundle with plain rustc, away from its sources, and returns its answer to 21.
pub fn answer_of(bundle: String) -> String {
    Folder::with(&[("main.rs", &bundle)]).shell("rustc --edition 2021 main.rs && ./main", "21").ok()
}

#[test]
fn modules_and_included_files_are_built_and_bundled() {
    let folder = with_twice(&[
        (
            "a.rs",
            "// mod absent;\nmod util;\n#[path = \"deep/x.rs\"] mod x;\nfn f(n: i32) -> i32 { util::two() * x::ONE * n }",
        ),
        ("util.rs", "mod inner;\npub fn two() -> i32 { inner::TEXT.len() as i32 }"),
        ("util/inner.rs", "pub const TEXT: &str = include_str!(\"text\");"),
        ("util/text", "\"#"),
        ("deep/x.rs", "pub const ONE: i32 = include!(\"one.in\");"),
        ("deep/one.in", "3 - 2"),
    ]);
    judge(&folder, "twice a.rs", "AC");
    assert_eq!(answer_of(folder.tcrun("bundle twice a.rs").ok()), "42\n");

    folder.write("util.rs", "pub fn two() -> i32 {\n    panic!() }");
    let report = judge(&folder, "twice a.rs", "RE");
    assert!(report.contains("at util.rs:2") && !report.contains("tcrun_"), "{report}");
}

/// Makes a member of a workspace, in the layout of cargo-compete, with a crate that needs no fetching.
fn with_package() -> Folder {
    with_twice(&[
        (
            "Cargo.toml",
            "[workspace]\nmembers = [\"round\"]\nresolver = \"3\"\n[profile.release]\nlto = true\npanic = \"abort\"\n",
        ),
        (
            "helper/Cargo.toml",
            "[package]\nname = \"my-helper\"\nversion = \"1.0.0\"\nedition = \"2021\"\n",
        ),
        ("helper/src/lib.rs", "pub fn one() -> i32 { 1 }"),
        (
            "round/Cargo.toml",
            "[package]\nname = \"round\"\nedition = \"2024\"\n[[bin]]\nname = \"round-a\"\npath = \"src/bin/a.rs\"\n\
             [dependencies]\naid = { package = \"my-helper\", path = \"../helper\" }\n",
        ),
        (
            "round/src/lib.rs",
            "pub mod math;\n#[macro_export]\nmacro_rules! double { ($n:expr) => { $crate::math::times($n, 2) } }",
        ),
        ("round/src/math.rs", "pub fn times(a: i32, b: i32) -> i32 {\n    a * b\n}"),
        ("round/src/bin/a.rs", "use round::double;\nfn f(n: i32) -> i32 { double!(n) }"),
        ("round/src/bin/broken.rs", "use aid::one;\nfn main() {\n    two();\n}"),
        (
            "round/src/bin/program.rs",
            "fn main() { if let Ok(text) = std::io::read_to_string(std::io::stdin()) && let Ok(n) = text.trim().parse::<i32>() { println!(\"{}\", 2 * n * aid::one()) } }",
        ),
    ])
}

#[test]
#[ignore = "slow"]
fn a_package_lends_its_crates_library_and_edition() {
    let folder = with_package();
    judge(&folder, "twice round/src/bin/a.rs --reference round/src/bin/program.rs", "AC");
    assert_holds(
        &judge(&folder, "twice round/src/bin/broken.rs", "CE"),
        &["round/src/bin/broken.rs:3"],
    );
    let written = folder
        .shell("find . -name target -prune -o -type f -newer round/src/bin/program.rs -print", "");
    assert_eq!(written.ok(), "./Cargo.lock\n");

    assert_eq!(answer_of(folder.tcrun("bundle twice round/src/bin/a.rs").ok()), "42\n");
    let program = folder.tcrun("bundle twice round/src/bin/program.rs");
    assert_holds(&program.stderr, &["--edition=2024"]);
    assert_holds(&program.ok(), &["pub fn one()"]);

    folder.write(
        "round/src/math.rs",
        "pub fn times(a: i32, b: i32) -> i32 {\n    a + i32::MAX - i32::MAX + a * (b - 1)\n}",
    );
    judge(&folder, "twice round/src/bin/a.rs", "AC");
    assert_holds(
        &judge(&folder, "twice round/src/bin/a.rs --debug", "RE"),
        &["overflow", "src/math.rs:2"],
    );
    folder.write("helper/src/lib.rs", "pub fn one() -> i32 { 2 }");
    judge(&folder, "twice round/src/bin/program.rs", "WA");
    folder.write("round/src/math.rs", "pub fn times(");
    assert_holds(&judge(&folder, "twice round/src/bin/a.rs", "CE"), &["src/math.rs:1"]);
}

#[test]
fn a_crate_that_cannot_be_fetched_is_no_verdict() {
    let folder = with_twice(&[
        (
            "Cargo.toml",
            "[package]\nname = \"mine\"\n[dependencies]\nno-such-crate-at-all = \"9\"\n",
        ),
        ("src/main.rs", "use no_such_crate_at_all::x;\nfn main() {}"),
        ("src/alone.rs", "fn f(n: i32) -> i32 { 2 * n }"),
    ]);
    let offline = |file| {
        folder.tcrun_with(
            "CARGO_NET_OFFLINE",
            "true",
            &format!("judge twice {file} --time-limit 60"),
        )
    };
    assert_verdict(offline("src/alone.rs"), "AC");
    assert!(!folder.path("target").exists());
    offline("src/main.rs").fails(2, "no matching package");
}

#[test]
#[ignore = "fetches crates"]
fn a_practice_folder_has_proconio() {
    let folder = Folder::with(&[("library/page.txt", TWICE)]);
    folder
        .shell("tcrun init p --library library && cd p && tcrun new Twice && tcrun new MinePut", "")
        .ok();
    assert!(!folder.shell("cd p && cargo check --all-targets 2>&1", "").ok().contains("warning"));
    folder.write(
        "p/src/Twice.rs",
        "use proconio::input;\nfn main() { input! { n: i32 } println!(\"{}\", 2 * n); }",
    );
    assert_verdict(folder.shell("cd p && tcrun test Twice", ""), "AC");
    assert_eq!(folder.shell("cd p && tcrun", "Twice 21").ok(), "42\n");
    assert_eq!(answer_of(folder.shell("cd p && tcrun bundle Twice", "").ok()), "42\n");
    assert_holds(
        &folder.shell("cd p && tcrun bundle Twice --crates", "").ok(),
        &["use proconio::input;"],
    );

    folder.write("p/src/Twice.rs", "fn f(n: i32) -> i32 { missing }");
    folder.shell("cd p && cargo check --quiet --all-targets", "").fails(101, "src/Twice.rs:1");
}
