//! The way from a failure to its cause.

use super::*;

#[test]
#[ignore = "slow"]
fn one_case_runs_alone_and_a_scratch_input_is_only_shown() {
    let folder = practice();
    folder.write("src/Twice.py", twice("return 2 * n + (n == 5)"));
    folder.write("testdata/Twice/scratch.in", "444");
    assert_holds(
        &assert_verdict(folder.tcrun("test"), "WA"),
        &["tcrun test src/Twice.py --only example-1"],
    );
    assert_verdict(folder.tcrun("test --only example-0"), "AC");
    assert_holds(&assert_verdict(folder.tcrun("test --all"), "WA"), &["example-0", "example-1"]);
    assert_verdict(folder.tcrun("submit"), "WA");
    assert_eq!(files(&folder.path("testdata/Twice"), "in").len(), 1, "an example is not saved");

    folder.write("src/Twice.py", twice("return 2 * n"));
    assert_holds(&assert_verdict(folder.tcrun("test"), "AC"), &["scratch", "888"]);
    assert!(folder.tcrun("bundle").ok().contains("return 2 * n"));
}

#[test]
fn prints_stand_above_the_crash_and_a_command_shows_them_all() {
    let folder = practice();
    folder.write(
        "src/Twice.rs",
        "fn f(n: i32) -> i32 {\n    for i in 0..99 { dbg!(i); }\n    [0][n as usize]\n}",
    );
    let report = assert_verdict(folder.tcrun("test"), "RE");
    let [print, crash] = ["i = 98", "Twice.rs:3"].map(|words| report.find(words).expect(&report));
    assert!(print < crash && report.lines().count() <= 24, "{report}");
    assert!(!report.contains("i = 0\n") && !report.contains(".archive"), "{report}");
    assert_holds(&report, &["--only example-0"]);
    assert_holds(&assert_verdict(folder.tcrun("test --only example-0"), "RE"), &["i = 0\n"]);
}

#[test]
#[ignore = "slow"]
fn prints_stand_above_a_sanitizers_report() {
    let folder = practice();
    let source = "#include <iostream>\nstruct Twice { int f(int n) { std::cerr << \"got here\\n\";\nint* a = new int[1]; return a[n]; } };";
    folder.write("src/Twice.cpp", source);
    assert_holds(&assert_verdict(folder.tcrun("test --debug"), "RE"), &["got here", "Twice.cpp:3"]);
}

#[test]
fn a_round_is_found_however_its_page_names_it() {
    let folder = practice();
    for title in [
        "TopCoder SRM 777 - 600: Twice",
        "Member SRM 777 - 600: Twice",
        "Single Round Match 777 Sponsored By X - 600: Twice",
    ] {
        folder.write(".archive/twice.txt", format!("{title}\n{TWICE}"));
        assert!(folder.tcrun("list --round 'SRM 777'").ok().starts_with("Twice"), "{title}");
    }
}

#[test]
fn the_manifest_follows_a_rename_and_keeps_what_the_user_wrote() {
    let folder = Folder::with(&[(".archive/twice.txt", TWICE)]);
    folder.tcrun("init . --library .archive").ok();
    let by_hand = "\n# My own.\n[[test]]\nname = \"away\"\npath = \"tests/away.rs\"\n";
    folder.write("Cargo.toml", (folder.read("Cargo.toml") + by_hand).replace('\n', "\r\n"));
    folder.tcrun("new Twice").ok();
    folder.shell("mv src/Twice.rs src/twice.rs", "").ok();
    folder.tcrun("new Twice").fails(2, "src/twice.rs");
    folder.tcrun("new MinePut").ok();

    let manifest = folder.read("Cargo.toml");
    assert_eq!(manifest.matches('\n').count(), manifest.matches("\r\n").count());
    assert_holds(&manifest.replace('\r', ""), &[by_hand, "src/twice.rs", "src/MinePut.rs"]);
    assert!(!manifest.contains("src/Twice.rs"), "{manifest}");
}
