//! `tcrun import`: tests of every layout, written as pairs.

use crate::support::*;
use std::fs;
use std::path::Path;

const EXAMPLE: &str = "0)\n1\n5\nReturns: 4\n";

/// Each file or folder in `tests/layouts` that is no page, after its problem.
pub const TEXT_LAYOUTS: &[(&str, &str)] = &[
    ("MinePut", "browser.txt"),
    ("MatchingPatterns", "arena-in-comments.txt"),
    ("ItsWhomYouKnow", "no-labels.txt"),
    ("ScrabFortune", "system-tests.txt"),
    ("ScrabFortune", "greed.sample"),
    ("MatchingPatterns", "gettc"),
    ("MatchingPatterns", "oj"),
    ("statement-cpp.txt", "system-tests-unescaped.txt"),
    ("statement-cpp.txt", "statement-cpp.txt"),
    ("statement-java.txt", "statement-java.txt"),
    ("statement-python.txt", "statement-python.txt"),
];

/// The pairs in a folder, joined as the `.expected` files have them.
pub fn joined(folder: &Path) -> String {
    let pair = |input: &Path| {
        [input, &input.with_extension("out")].map(|file| fs::read_to_string(file).unwrap()).concat()
    };
    files(folder, "in").iter().map(|input| pair(input)).collect::<Vec<_>>().join("\n")
}

#[test]
fn every_layout_imports_to_its_expected_pairs() {
    let layouts = project_path("tests/layouts");
    for (problem, name) in TEXT_LAYOUTS {
        let (folder, source) = (Folder::with(&[]), layouts.join(name));
        let expected = fs::read_to_string(source.with_extension("expected")).unwrap();
        let import = |path: &Path, out: &str, stdin: Vec<u8>| {
            let mut command = folder.command("import");
            run(
                command
                    .current_dir(&layouts)
                    .arg(problem)
                    .arg(path)
                    .arg("--out")
                    .arg(folder.path(out)),
                stdin,
            )
            .ok();
            assert_eq!(joined(&folder.path(out)), expected, "{name} into {out}");
        };
        import(&source, "first", Vec::new());
        import(&folder.path("first"), "from our own pairs", Vec::new());
        if source.is_file() {
            import(Path::new("-"), "from stdin", utf16(&fs::read_to_string(&source).unwrap()));
        }
    }
}

#[test]
fn nothing_is_overwritten() {
    let folder = Folder::with(&[
        ("one", EXAMPLE),
        ("two", "0)\n3\n3\nReturns: 0"),
        ("out/example-0.err", "mine"),
    ]);
    assert_eq!(folder.tcrun("import BisquareSums one --out out").ok(), "wrote 1 case to out\n");
    let again = folder.tcrun("import BisquareSums one --out out").ok();
    assert_eq!(again, "wrote 0 cases to out; skipped 1 already there\n");
    folder.tcrun("import BisquareSums two --out out").ok();
    let kept =
        ["0.err", "0-2.in", "0-3.in"].map(|name| folder.read(&format!("out/example-{name}")));
    assert_eq!(kept, ["mine", "BisquareSums\n1\n5\n", "BisquareSums\n3\n3\n"]);
}

#[test]
fn after_an_error_nothing_is_written() {
    let (unreadable, unlawful) =
        (format!("{EXAMPLE}1)\n2\nReturns: 1"), format!("{EXAMPLE}1)\n2\n1\nReturns: 1"));
    let pair = [("in/0.in", "1 5"), ("in/0.out", "4")];
    for (files, message) in [
        (&[("in", unreadable.as_str())][..], "in: line 7, column 1: BisquareSums, `high`"),
        (&[("in", &unlawful)], "in: line 5: BisquareSums: `high`: expected at least low"),
        (&[("in", "")], "found no cases"),
        (&[("in/notes.txt", "")], "found no .in and .out pairs"),
        (&[pair[0], pair[1], ("in/1.in", "1 5")], "1.out"),
        (&[pair[0], pair[1], ("in/1.out", "4")], "1.out: has no .in file"),
        (&[pair[0], ("in/0.out", "4 4")], "expected nothing after the answer"),
    ] {
        let folder = Folder::with(files);
        folder.tcrun("import BisquareSums in --out out").fails(2, message);
        assert!(!folder.path("out").exists());
    }
}

#[test]
fn a_gettc_folder_is_read_from_its_data_alone() {
    let folder = Folder::with(&[
        ("p/data/demo/0.in", "1,\n5"),
        ("p/data/demo/0.out", "4"),
        ("p/data/sys/0.in", "3,\n3"),
        ("p/data/sys/0.out", "0"),
        ("p/build/demo/0.out", "99"),
    ]);
    assert_eq!(folder.tcrun("import BisquareSums p --out out").ok(), "wrote 2 cases to out\n");
    assert_eq!([folder.read("out/demo-0.out"), folder.read("out/sys-0.out")], ["4\n", "0\n"]);
}

#[test]
fn gettcs_files_have_no_escapes() {
    for (types, input, wanted) in [
        ("String[]", r#"["/\/", "\/\."]"#, r#"{"/\\/", "\\/\\."}"#),
        ("String[]", r#"["say "hi" now", "b"]"#, r#"{"say \"hi\" now", "b"}"#),
        ("String, char", "\"a\",\n#", "\"a\"\n'#'"),
        ("String", "Echo\n\"a\\\\b\"", r#""a\\b""#),
    ] {
        for part in ["demo", "sys"] {
            let statement = format!("Class: Echo\nMethod: say\nParameters: {types}\nReturns: int");
            let [input_path, output_path] =
                ["in", "out"].map(|extension| format!("p/data/{part}/0.{extension}"));
            let folder = Folder::with(&[
                ("statement", &statement),
                (&input_path, input),
                (&output_path, "1"),
            ]);
            folder.tcrun("import statement p --out out").ok();
            assert_eq!(folder.read(&format!("out/{part}-0.in")), format!("Echo\n{wanted}\n"));
        }
    }
}

#[test]
fn a_folder_may_hold_ans_and_sample_files() {
    let folder = Folder::with(&[
        ("in/a.in", "1 5"),
        ("in/a.ans", "4"),
        ("in/B.sample", "-- Example 0\n3\n3\n\n0\n"),
    ]);
    #[cfg(unix)]
    std::os::unix::fs::symlink("absent", folder.path("in/notes")).unwrap();
    folder.tcrun("import BisquareSums in --out out").ok();
    assert_eq!(joined(&folder.path("out")), "BisquareSums\n3\n3\n0\n\nBisquareSums\n1\n5\n4\n");
}

#[cfg(unix)]
#[test]
fn a_pair_is_written_whole_or_not_at_all() {
    let long = "a".repeat(5000);
    for (input, answer) in [(&long[..], "a"), ("a", &long)] {
        let text = format!(
            "Class: A\nMethod: f\nParameters: String\nReturns: String\n0)\n{input:?}\nReturns: {answer:?}"
        );
        let (folder, mut shell) =
            (Folder::with(&[("text", &text)]), std::process::Command::new("sh"));
        shell.current_dir(folder.path("")).args([
            "-c",
            "ulimit -f 1; exec \"$0\" import text text --out out",
            TCRUN,
        ]);
        run(&mut shell, "").fails(2, "cannot write");
        assert_eq!(fs::read_dir(folder.path("out")).unwrap().count(), 0);
    }
}

#[test]
fn a_faulty_literal_is_never_taken_for_plain_tokens() {
    let statement = "Class: Echo\nMethod: say\nParameters: String\nReturns: String";
    let folder = Folder::with(&[("statement", statement), ("in/0.in", "\"a"), ("in/0.out", "\"a")]);
    folder.tcrun("import statement in --out out").fails(2, "quote is not closed");
    folder.tcrun("import statement in --out out --format plain").ok();
    assert_eq!(folder.read("out/0.out"), "\"\\\"a\"\n");
}

#[test]
fn plain_tokens_are_never_taken_for_a_comment() {
    let statement = "Class: Echo\nMethod: say\nParameters: String\nReturns: String";
    let folder = Folder::with(&[("statement", statement), ("in/0.in", "a"), ("in/0.out", "a #b")]);
    folder.tcrun("import statement in --out out").ok();
    assert_eq!(folder.read("out/0.out"), "\"a #b\"\n");
}

#[test]
fn an_id_is_spelt_as_freely_as_for_solve() {
    let folder = Folder::with(&[("a.in", "# typed\nbisquare_sums 1 5"), ("a.out", "4")]);
    folder.tcrun("import BisquareSums a.in --out out").ok();
    assert_eq!(folder.read("out/a.in"), "BisquareSums\n1\n5\n");
}

#[test]
fn our_own_test_data_imports_less_its_refusals() {
    let folder = Folder::with(&[]);
    let mut command = folder.command("import MinePut --out out");
    let outcome = run(command.arg(project_path("testdata/MinePut")), "");
    outcome.succeeds_saying("should be refused, by the .err file");
    assert_eq!(folder.read("out/odd-cycle.out"), "2\n");
}
