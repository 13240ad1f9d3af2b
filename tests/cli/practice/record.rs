//! What a submit records, and whom it blames.

use super::*;

const BULLET: &[&str] = &["n will be between 1 and 99."];

/// The event of each row.
pub fn events(folder: &Folder) -> Vec<String> {
    let rows = std::fs::read_to_string(folder.path("progress.csv")).unwrap_or_default();
    rows.lines().skip(1).map(|row| row.split(',').nth(2).unwrap().into()).collect()
}

/// A harness whose tests call `int f(string s)` of `Made`.
fn harness(tests: &[(&str, i32)]) -> String {
    let test = |(number, (text, answer)): (usize, &(&str, i32))| {
        format!(
            "int test{number}() {{\n    string s = \"{text}\";\n    Made* pObj = new Made();\n    \
             int result = pObj->f(s);\n    int expected = {answer};\n    return result != expected;\n}}\n"
        )
    };
    tests.iter().enumerate().map(test).collect()
}

/// `Made` gives the length of a string, in which spaces may stand anywhere.
fn with_harness(tests: &[(&str, i32)]) -> Folder {
    let folder = practice();
    let bullets = ["s will contain between 1 and 50 characters, inclusive."];
    folder.write(
        ".archive/srm520_made.txt",
        statement("int f(String s)", &bullets, &[("\"a  b\"", "4")]),
    );
    folder.write(".archive/srm520_made.cpp", harness(tests));
    folder.write("src/Made.py", "class Made:\n  def f(self, s): return len(s)");
    folder
}

#[test]
fn without_system_tests_a_pass_is_unverified_until_a_case_fails() {
    let folder = practice();
    folder.write("src/Made.py", made("return min(n, 2)"));
    assert_holds(&assert_verdict(folder.tcrun("submit"), "AC"), &["unverified", "src/Made.py"]);
    assert_holds(&folder.tcrun("list --solved").ok(), &["Made", "unverified"]);
    assert!(!folder.tcrun("list --unsolved").ok().contains("Made"));

    folder.write(".archive/Made.reference.py", made("return n"));
    assert_verdict(folder.tcrun("submit"), "WA");
    assert_eq!(events(&folder), ["local-AC", "local-WA"]);
    assert_eq!(folder.tcrun("list --solved").stdout, "");
}

#[test]
fn a_local_failure_costs_nothing() {
    let folder = practice();
    let rows = "time,id,event,language,score\n".to_string()
        + "2026-01-01T00:00:00Z,Twice,new,py,\n2026-01-01T00:01:00Z,Twice,local-WA,py,\n";
    folder.write("progress.csv", rows);
    folder.write("src/Twice.py", twice("return 2 * n"));
    let report = assert_verdict(folder.tcrun("submit"), "AC");
    // After months, what is left is the floor of three tenths.
    assert!(report.contains("score 180.0") && !report.contains("earlier"), "{report}");
}

#[test]
fn a_doubtful_test_that_fails_proves_nothing() {
    let folder = with_harness(&[("ab", 2), ("a b", 3), ("a b c", 7)]);
    assert_holds(&assert_verdict(folder.tcrun("submit"), "AC on 3 cases"), &["1 test left out"]);
    assert_eq!(events(&folder), ["local-AC"]);
    let report = assert_verdict(folder.tcrun("submit Made"), "AC");
    let (_, names) = report.lines().find_map(|line| line.split_once("Made.skip.txt: ")).unwrap();
    folder.write("Made.skip.txt", names);
    assert_verdict(folder.tcrun("submit Made"), "AC");
    assert_eq!(events(&folder), ["local-AC", "local-AC", "AC"]);
    std::fs::remove_file(folder.path("Made.skip.txt")).unwrap();

    let folder = with_harness(&[("a b", 9), ("a b c", 7), ("ab", 2)]);
    assert_holds(
        &assert_verdict(folder.tcrun("submit"), "AC"),
        &["2 tests left out", "unverified"],
    );
    assert_eq!(events(&folder), ["local-AC"]);
}

#[test]
fn a_run_in_which_every_test_is_left_out_is_no_verdict() {
    let folder = with_harness(&[("a b", 9), ("a b c", 7)]);
    let judge = "judge Made --cases .archive/srm520_made.cpp";
    folder.tcrun(judge).has_no_verdict("--only system-0");
    assert_verdict(folder.tcrun(&format!("{judge} --only system-0")), "WA");
}

#[test]
fn a_character_that_the_archive_spelled_out_is_restored() {
    let folder = with_harness(&[("a[\\u127]", 2)]);
    assert!(!assert_verdict(folder.tcrun("submit"), "AC on 2 cases").contains("left out"));
}

#[test]
fn a_skip_file_sets_tests_aside() {
    let folder = with_harness(&[("ab", 2), ("abc", 3), ("abcd", 9)]);
    assert_verdict(folder.tcrun("submit"), "WA on case 4 of 4 (system-2)");
    folder.write(".archive/Made.skip.txt", "\u{feff}system-2 \r\n");
    assert_holds(&assert_verdict(folder.tcrun("submit"), "AC"), &["1 test set aside"]);
}

#[test]
fn a_file_in_the_library_is_never_the_users_work() {
    let folder = practice();
    folder.write(".archive/Twice.py", twice("return 2 * n"));
    folder.tcrun("submit Twice").fails(2, "tcrun new Twice");
    assert_holds(
        &assert_verdict(folder.tcrun("submit .archive/Twice.py"), "AC"),
        &["not recorded"],
    );
    assert!(events(&folder).is_empty());

    folder.write("src/Twice.py", twice("return 77"));
    assert_eq!(folder.feed("", "Twice 1").ok(), "77\n");
    assert!(folder.tcrun("bundle Twice").ok().contains("return 77"));
}

#[test]
fn bless_keeps_an_official_answer() {
    let folder = practice();
    folder.write("src/Twice.py", twice("return 2 * n if n < 7 else 0"));
    assert_verdict(folder.tcrun("submit"), "WA");
    assert_eq!(folder.shell("./run_tests.sh --bless", "").code, Some(1));
    assert_eq!(folder.read("testdata/Twice/secret.out"), "14\n");
}

#[test]
fn where_system_tests_decide_a_failed_pair_of_ones_own_is_a_note() {
    let folder = practice();
    folder.write("src/Twice.py", twice("assert n > 0\nreturn 2 * n"));
    for (input, answer, words) in [("3", "7", "mine.in"), ("0", "0", "between 1 and 1,000")] {
        folder.write("testdata/Twice/mine.in", input);
        folder.write("testdata/Twice/mine.out", answer);
        let outcome = folder.tcrun("submit");
        assert_holds(&format!("{}{}", outcome.stdout, outcome.stderr), &[words]);
        assert_verdict(outcome, "AC");
    }
    assert_eq!(events(&folder), ["AC", "AC"]);
}

#[test]
fn a_pair_that_a_mended_reference_rejects_is_named() {
    let folder = practice();
    folder.write("src/Made.py", made("return n"));
    folder.write(".archive/Made.reference.py", made("return min(n, 2)"));
    assert_verdict(folder.tcrun("submit"), "WA");
    folder.write(".archive/Made.reference.py", made("return n"));
    folder.tcrun("submit Made").fails(2, "testdata/Made/");
}

#[test]
fn a_crash_on_a_generated_case_is_local() {
    let folder = practice();
    let bullets =
        ["a will contain between 1 and 9 elements.", "Each element of a will be between 0 and 9."];
    let page = statement("int f(int[] a)", &bullets, &[("{3, 0}", "1")]);
    folder.write(".archive/srm520_made.txt", format!("a is sure to contain a 0.\n{page}"));
    folder.write("src/Made.py", "class Made:\n  def f(self, a): return a.index(0)");
    assert_holds(&assert_verdict(folder.tcrun("submit"), "RE"), &["story"]);
    assert_eq!(events(&folder), ["local-RE"]);
}

#[test]
#[ignore = "slow"]
fn what_only_the_sanitizers_find_is_a_note() {
    let folder = practice();
    let source = "struct Made { int f(int n) {\nlong long h = 1; for (int i = 0; i < n; i++) h = h * 1000003 + i;\nreturn n + (h == 42); } };";
    folder.write("src/Made.cpp", source);
    let outcome = folder.tcrun("submit");
    assert_holds(&format!("{}{}", outcome.stdout, outcome.stderr), &["Made.cpp:2"]);
    assert_verdict(outcome, "AC");
    assert_eq!(events(&folder), ["local-AC"]);
    assert_verdict(folder.tcrun("judge Made --stress"), "RE");
}

#[test]
fn an_answer_that_nothing_can_check_is_no_verdict() {
    let folder = practice();
    let page = statement("int f(int n)", BULLET, &[("4", "2"), ("9", "3")]);
    folder.write(
        ".archive/srm520_made.txt",
        format!("If there are several answers, return any of them.\n{page}"),
    );
    folder.write("src/Made.py", made("return n"));
    folder.tcrun("submit").fails(2, "checkAnswer");
    assert!(events(&folder).is_empty());
    folder.write("src/Made.py", made("return [n][n // 9]"));
    assert_verdict(folder.tcrun("submit"), "RE");
}

#[test]
fn a_temporary_folder_that_takes_nothing_is_no_verdict() {
    let folder = practice();
    folder.write("src/Twice.py", twice("return 2 * n"));
    assert_eq!(folder.tcrun_with("TMPDIR", "/dev/null", "submit").code, Some(2));
    assert!(events(&folder).is_empty());
}

#[test]
fn rows_count_in_the_order_of_their_times_however_those_are_written() {
    let folder = practice();
    let header = "time,id,event,language,score\n";
    let rows = "2026-01-02T00:00:00Z,Twice,AC,py,\n2026-01-01T00:00:00Z,Twice,AC,py,431.20\n";
    folder.write("progress.csv", format!("{header}{rows}"));
    assert_holds(&folder.tcrun("list --solved").ok(), &["solved 431.20"]);

    folder.write("src/Twice.py", twice("return 2 * n"));
    for start in ["2020-12-30 02:45", "2020-12-30T02:45:00+09:00"] {
        folder.write("progress.csv", format!("{header}{start},Twice,new,py,\n"));
        assert_holds(&assert_verdict(folder.tcrun("submit"), "AC"), &["score 180.00"]);
    }
}

#[test]
fn init_refuses_a_table_of_something_else() {
    let folder = Folder::with(&[("progress.csv", "name,km\nAda,5\n")]);
    folder.tcrun("init .").fails(2, "progress.csv");
    assert_eq!(folder.read("progress.csv"), "name,km\nAda,5\n");
}

/// `tests/practice-v1` is a folder as e4f9f30 wrote it.
#[test]
fn a_folder_of_the_first_format_opens_unchanged() {
    let folder = Folder::with(&[]);
    let old = project_path("tests/practice-v1");
    folder.shell(&format!("cp -R '{}'/. .", old.display()), "").ok();
    assert_holds(&folder.tcrun("list --solved").ok(), &["solved 600.00", "solved 540.00"]);
    assert_eq!(folder.shell("./run_tests.sh", "").ok(), "1 passed, 0 failed\n");
    assert_verdict(folder.tcrun("test Twice"), "AC");
    folder.shell(&format!("diff -r '{}' .", old.display()), "").ok();

    assert_verdict(folder.tcrun("submit Double"), "AC");
    assert_eq!(events(&folder), ["new", "new", "WA", "AC", "AC", "local-AC"]);
    assert_holds(&folder.tcrun("list --solved").ok(), &["solved 600.00"]);
}

#[test]
fn a_folder_of_the_second_format_opens_unchanged() {
    let folder = Folder::with(&[]);
    let old = project_path("tests/practice-v2");
    folder.shell(&format!("cp -R '{}'/. .", old.display()), "").ok();
    assert_holds(&folder.tcrun("list --solved").ok(), &["solved 600.00", "unverified 100.00%"]);
    assert_eq!(folder.shell("./run_tests.sh", "").ok(), "1 passed, 0 failed\n");
    assert_verdict(folder.tcrun("test Sum"), "AC");
    assert_holds(&assert_verdict(folder.tcrun("judge Twice"), "AC"), &["1 test set aside"]);
    folder.shell(&format!("diff -r '{}' .", old.display()), "").ok();

    // Its own script keeps an answer that this release has imported.
    folder.write(".new/2.in", "5 5");
    folder.write(".new/2.out", "10");
    folder.tcrun("import Sum .new").ok();
    folder.write("src/Sum.py", "print(3)");
    assert_eq!(folder.shell("./run_tests.sh --bless", "").code, Some(1));
    assert_eq!(folder.read("testdata/Sum/2.ans"), "10\n");
}
