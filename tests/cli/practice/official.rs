//! The record claims no more than was shown, and blames a solution for no guess of ours.

use super::record::events;
use super::*;

/// With the text problem `Sum`, whose solution always prints 3.
fn with_sum(files: &[(&str, &str)]) -> Folder {
    let folder = practice();
    folder.tcrun("new Sum --stdin").ok();
    folder.write("src/Sum.py", "print(3)");
    files.iter().for_each(|(name, text)| folder.write(name, text));
    folder
}

#[test]
fn a_test_within_the_practice_folder_is_local_wherever_it_lies() {
    let folder = with_sum(&[("Sum/test/1.in", "1 2"), ("Sum/test/1.out", "3")]);
    assert_verdict(folder.tcrun("submit Sum"), "AC");
    assert_holds(&folder.tcrun("list --solved").ok(), &["unverified"]);
    for place in ["failed/Sum", "src/Sum"] {
        folder.write(&format!("{place}/2.in"), "2 2");
        folder.write(&format!("{place}/2.out"), "4");
        assert_verdict(folder.tcrun("submit Sum"), "WA");
        std::fs::remove_dir_all(folder.path(place)).unwrap();
    }
    assert_eq!(events(&folder), ["new", "local-AC", "local-WA", "local-WA"]);
}

#[test]
fn a_text_problems_system_tests_lie_in_the_entry_of_its_statement() {
    let theirs = [(".archive/abc100/sum/test/1.in", "7"), (".archive/abc100/sum/test/1.out", "7")];
    let folder = with_sum(
        &[&theirs[..], &[("testdata/Sum/1.in", "1 2"), ("testdata/Sum/1.out", "3")]].concat(),
    );
    assert_verdict(folder.tcrun("submit Sum"), "AC");
    folder.shell("mv statements/Sum.txt .archive", "").ok();
    assert_verdict(folder.tcrun("submit Sum"), "WA");
    assert_eq!(events(&folder), ["new", "local-AC", "WA"]);
}

#[test]
fn an_answer_that_may_be_right_costs_nothing() {
    let folder = practice();
    folder.write("src/Made.py", made("return 5"));
    let page = statement("int f(int n)", &["n will be between 1 and 99."], &[("1", "1")]);
    folder.write(".archive/srm520_made.txt", format!("Find any valid solution.\n{page}"));
    assert_holds(&assert_verdict(folder.tcrun("submit Made"), "WA"), &["checkAnswer", "local"]);
    folder
        .write(".archive/srm520_made.txt", format!("Any valid solution will be accepted.\n{page}"));
    folder.tcrun("submit Made").fails(2, "no verdict");
    assert_eq!(events(&folder), ["local-WA"]);
}

#[test]
fn a_saved_answer_says_whose_it_was() {
    let folder = practice();
    folder.write(
        "tcrun.toml",
        "library = [\".archive\"]\nreferences = [\".theirs\"]\nlanguage = \"py\"",
    );
    folder.write(".theirs/Made.py", made("return 1"));
    folder.write("src/Made.py", made("return n"));
    assert_verdict(folder.tcrun("submit Made"), "WA");
    std::fs::remove_file(folder.path(".theirs/Made.py")).unwrap();
    assert_holds(
        &assert_verdict(folder.tcrun("test Made"), "WA"),
        &["was that of .theirs/Made.py"],
    );
}

#[test]
fn a_bundle_is_never_taken_for_the_solution() {
    let folder = practice();
    folder.write("src/helper.py", "K = 2");
    folder.write("src/Twice.py", format!("import helper\n{}", twice("return helper.K * n")));
    folder.shell("mkdir out && tcrun bundle Twice > out/Twice.py", "").ok();
    folder.write("src/helper.py", "K = 3");
    assert_verdict(folder.tcrun("test Twice"), "WA");
    assert_verdict(folder.tcrun("test out/Twice.py"), "AC");
    folder.shell("mv src/Twice.py src/helper.py .", "").ok();
    assert_verdict(folder.tcrun("test Twice"), "WA");
}

#[test]
fn bless_keeps_imported_samples_and_whole_files() {
    let folder = with_sum(&[(".samples/1.in", "2 2"), (".samples/1.out", "4")]);
    folder.tcrun("import Sum .samples").ok();
    assert_holds(&folder.shell("./run_tests.sh --bless", "").stdout, &["0 passed, 1 failed"]);
    assert_eq!(folder.read("testdata/Sum/1.ans"), "4\n");

    // A `cat` that runs out of room in the test folder stands for a full disk.
    folder.write("testdata/Sum/own.in", "1 1");
    folder.write("testdata/Sum/own.out", "the old answer\n");
    folder.write(
        ".bin/cat",
        "#!/bin/sh\ncase $1 in */worker*/[0-9]*) printf 3; exit 1;; esac\nexec /bin/cat \"$@\"",
    );
    let outcome = folder.shell(
        "chmod +x .bin/cat && PATH=$PWD/.bin:$PATH ./run_tests.sh --bless testdata/Sum/own.in",
        "",
    );
    assert_eq!(
        (outcome.code, &folder.read("testdata/Sum/own.out")[..]),
        (Some(1), "the old answer\n")
    );
}

#[test]
fn a_manifest_that_we_cannot_add_to_stops_no_clock() {
    for (manifest, words) in
        [("[workspace]\n", None), ("[package\n", Some("Cargo.toml is left as it is"))]
    {
        let folder = practice();
        folder.write("Cargo.toml", manifest);
        let outcome = folder.tcrun("new Twice src/Twice.rs");
        match words {
            Some(words) => _ = outcome.succeeds_saying(words),
            None => assert_eq!((outcome.code, &outcome.stderr[..]), (Some(0), "")),
        }
        assert_eq!(
            (&folder.read("Cargo.toml")[..], events(&folder)),
            (manifest, vec!["new".into()])
        );
    }
}

#[test]
fn a_start_in_the_future_gives_no_score() {
    let folder = practice();
    folder.write(
        "progress.csv",
        "time,id,event,language,score\n2999-01-01T00:00:00Z,Twice,new,py,\n",
    );
    folder.write("src/Twice.py", twice("return 2 * n"));
    assert_holds(&assert_verdict(folder.tcrun("submit Twice"), "AC"), &["no score", "future"]);
    assert!(folder.read("progress.csv").ends_with(",AC,py,\n"));
}

#[test]
fn a_case_may_be_its_problems_id() {
    let folder = Folder::with(&[
        ("t/1.in", "A\n"),
        ("t/1.out", "A\n"),
        ("t/2.in", "A\nB\n"),
        ("t/2.out", "A B\n"),
    ]);
    folder
        .shell(
            "tcrun init p --language py && cd p && tcrun new A --stdin && tcrun import A ../t",
            "",
        )
        .ok();
    folder.write("p/src/A.py", "import sys\nprint(sys.stdin.read())");
    assert_eq!(
        ["1", "2"].map(|name| folder.read(&format!("p/testdata/A/{name}.in"))),
        ["A\nA\n", "A\nA\nB\n"]
    );
    for command in ["test A", "judge ../t src/A.py", "judge testdata/A src/A.py"] {
        assert_verdict(folder.shell(&format!("cd p && tcrun {command}"), ""), "AC on 2");
    }
}

#[test]
fn a_text_problems_settings_count_or_are_errors() {
    let folder = with_sum(&[
        ("testdata/Sum/1.in", "1"),
        ("testdata/Sum/1.out", "YES"),
        ("src/Sum.py", "print('Yes')"),
    ]);
    let least = folder.read("statements/Sum.txt");
    for line in ["Tolerance 1e-6", "Checker: a.py", "Tolerence: 0.1", "Letter case: any"] {
        folder.write("statements/Sum.txt", format!("{least}{line}\n"));
        folder.tcrun("test Sum").fails(2, "line 5");
    }
    folder.write(
        "statements/Sum.txt",
        format!("{least}Letter case: ignored\nChecker boards are square.\n"),
    );
    assert_verdict(folder.tcrun("test Sum"), "AC");
    folder.write(
        "src/Sum.checker.py",
        "raise SystemExit(1 if 'Yes' in open(__import__('sys').argv[2]).read() else 0)",
    );
    assert_verdict(folder.tcrun("test Sum"), "WA");
}

#[test]
fn a_text_problem_may_have_a_judges_name_and_a_template_with_a_main() {
    let folder = Folder::with(&[("template.rs", "fn main() {\n    // TCRUN_STARTER\n}\n")]);
    folder.shell("tcrun init . && tcrun new 1900A --stdin", "").ok();
    assert_eq!(folder.read("src/1900A.rs"), "fn main() {\n}\n");
    folder.write("src/1900A.py", "");
    let error = folder.feed("", "1900A\n1").fails(2, "more than one solution").stderr;
    assert!(!error.contains("TCRUN_PATH"), "{error}");
}
