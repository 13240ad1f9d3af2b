//! How a contest program in Rust is built: its `cfg`s, its warnings, and the crates that cargo has built.

use crate::judge::{assert_holds, assert_verdict};
use crate::support::*;

const MANIFEST: &str = "[package]\nname = \"round\"\nedition = \"2021\"\n";

fn with_test(files: &[(&str, &str)]) -> Folder {
    Folder::with(&[&[("cases/1.in", ""), ("cases/1.out", "2\n")], files].concat())
}

#[test]
fn debug_shows_the_warnings() {
    let folder = with_test(&[("a.rs", "fn main() { let forgotten = 2; println!(\"1\") }")]);
    assert_holds(
        &assert_verdict(folder.tcrun("judge cases a.rs --debug"), "WA"),
        &["`forgotten`", "a.rs:1"],
    );
    assert!(!assert_verdict(folder.tcrun("judge cases a.rs"), "WA").contains("forgotten"));
}

#[test]
fn a_checker_and_its_library_have_their_debug_assertions() {
    let folder = with_test(&[
        ("Cargo.toml", MANIFEST),
        ("src/lib.rs", "pub fn is_checked() -> bool { cfg!(debug_assertions) }"),
        ("src/bin/a.rs", "fn main() { println!(\"{}\", 2 + u8::from(round::is_checked())) }"),
        (
            "src/bin/check.rs",
            "fn main() { let mut ran = false; debug_assert!({ ran = true; ran });
                let wrapped = std::hint::black_box(255u8) + 1;
                let output = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
                std::process::exit(i32::from(!(ran && round::is_checked() && wrapped == 0 && output == \"2\\n\"))) }",
        ),
    ]);
    assert_verdict(folder.tcrun("judge cases src/bin/a.rs --checker src/bin/check.rs"), "AC");
}

#[test]
fn a_program_behind_a_link_belongs_to_the_package_of_the_link() {
    let folder = with_test(&[
        ("round/Cargo.toml", MANIFEST),
        ("round/src/lib.rs", "pub const TWO: i32 = 2;"),
        ("elsewhere/a.rs", "fn main() { println!(\"{}\", round::TWO) }"),
    ]);
    folder.shell("ln -s ../../elsewhere round/src/bin", "").ok();
    assert_verdict(folder.tcrun("judge cases round/src/bin/a.rs"), "AC");
    assert_verdict(folder.shell("cd round/src/bin && tcrun judge ../cases a.rs", ""), "AC");
}

#[test]
#[ignore = "slow"]
fn the_crates_of_a_release_build_are_used_and_left_as_they_are() {
    // The build script of the outside crate counts its runs.
    let script = "fn main() { use std::io::Write; println!(\"cargo:rerun-if-changed=build.rs\");
        let log = std::fs::File::options().append(true).create(true).open(RUNS);
        write!(log.unwrap(), \"x\").unwrap() }";
    let folder = with_test(&[
        (
            "vendor/far/Cargo.toml",
            "[package]\nname = \"far\"\nversion = \"1.0.0\"\nedition = \"2021\"",
        ),
        ("vendor/far/.cargo-checksum.json", "{\"files\":{}}"),
        ("vendor/far/src/lib.rs", "pub fn one() -> u8 { 1 + u8::from(cfg!(debug_assertions)) }"),
        (
            ".cargo/config.toml",
            "[source.crates-io]\nreplace-with = \"here\"\n[source.here]\ndirectory = \"vendor\"",
        ),
        ("Cargo.toml", &format!("{MANIFEST}[dependencies]\nfar = \"1\"\n")),
        (
            "src/lib.rs",
            "#[allow(unexpected_cfgs)] pub fn judged() -> u8 { cfg!(ONLINE_JUDGE).into() }",
        ),
        ("src/main.rs", "fn main() { println!(\"{}\", far::one() + round::judged()) }"),
    ]);
    folder.write(
        "vendor/far/build.rs",
        script.replace("RUNS", &format!("{:?}", folder.path("runs"))),
    );
    let cargo = || folder.shell("cargo run --release 2>&1", "").ok();
    assert!(cargo().ends_with("\n1\n"));
    assert_verdict(folder.tcrun("judge cases src/main.rs"), "AC");
    assert_eq!(folder.read("runs"), "x");
    let again = cargo();
    assert!(again.ends_with("\n1\n") && !again.contains("Compiling"), "{again}");

    // Crates that were built under another profile are not taken.
    folder
        .shell(
            "rm -r target && CARGO_PROFILE_RELEASE_DEBUG_ASSERTIONS=true cargo build --release",
            "",
        )
        .ok();
    assert_verdict(folder.tcrun("judge cases src/main.rs"), "AC");
}

#[test]
fn a_build_at_home_has_local_in_place_of_online_judge() {
    let folder = with_test(&[
        ("Cargo.toml", MANIFEST),
        ("src/lib.rs", "pub const VENUE: (bool, bool) = (cfg!(LOCAL), cfg!(ONLINE_JUDGE));"),
        (
            "src/main.rs",
            "fn main() { println!(\"{:?} {:?}\", (cfg!(LOCAL), cfg!(ONLINE_JUDGE)), round::VENUE) }",
        ),
    ]);
    assert_eq!(folder.tcrun("solve src/main.rs --local").ok(), "(true, false) (true, false)\n");
    assert_eq!(folder.tcrun("solve src/main.rs").ok(), "(false, true) (false, true)\n");
}
