//! Problems that are known only from their statements.

use super::*;

fn statement(class: &str, method: &str, ty: &str, values: &[&str]) -> String {
    let head = format!(
        "Definition\nClass: {class}\nMethod: {method}\nParameters: {ty}\nReturns: {ty}\nExamples\n"
    );
    (0..)
        .zip(values)
        .fold(head, |text, (label, value)| format!("{text}{label})\n{value}\nReturns: {value}\n"))
}

fn assert_language_works(compiler: &str, file: &str) {
    if !has(compiler) {
        return;
    }
    let folder = Folder::with(&[(file, &solution(file))]);
    for name in ["cpp", "java", "python"] {
        let path = project_path(&format!("tests/layouts/statement-{name}.txt"));
        let report = judge(&folder, &format!("'{}' {file}", path.display()), "AC");
        assert!(report.contains("only the given cases were run"));
    }
    for (ty, values) in [
        ("int", &["-2147483648", "2147483647"][..]),
        ("long", &["-9223372036854775808", "9007199254740993"]),
        ("double", &["0.1", "-1.7976931348623157E308", "4.9E-324", "NaN", "-Infinity"]),
        ("char", &["' '", r"'\''", r"'\\'", "'\"'", "','"]),
        ("String", &[r#""""#, r#"" a \"b\", {c} \\n ""#, "\"%s $CLASS é\t\""]),
    ] {
        let array = format!("{{{}}}", values.join(", "));
        for (ty, values) in [(ty, values), (&format!("{ty}[]"), &["{}", &array])] {
            folder.write("echo.txt", statement("Echo", "echo", ty, values));
            judge(&folder, &format!("echo.txt {file} --tolerance 0"), "AC");
        }
    }
}

#[test]
#[ignore = "slow"]
fn every_type_works_in_cpp() {
    assert_language_works("g++", "Statements.cpp");
}

#[test]
#[ignore = "slow"]
fn every_type_works_in_java() {
    assert_language_works("javac", "statements.java");
}

#[test]
#[ignore = "slow"]
fn every_type_works_in_python() {
    assert_language_works("python3", "statements.py");
}

#[test]
#[ignore = "slow"]
fn every_type_works_in_csharp() {
    assert_language_works("mcs", "Statements.cs");
}

#[test]
fn the_statement_may_be_the_solutions_own_comment() {
    if has("python3") {
        let text = statement("Echo", "echo", "integer", &["7"])
            .replace("Examples", "Time limit (s): 45.000\nMemory limit (MB): 99\nExamples");
        let folder =
            Folder::with(&[("echo.py", &format!("'''\n{text}'''\n{}", solution("statements.py")))]);
        assert!(assert_verdict(folder.tcrun("judge echo.py"), "AC").contains("45 s, 99 MB"));
    }
}

#[test]
fn numbers_are_compared_by_topcoders_rules() {
    let (double, long) = (
        statement("A", "f", "double", &["2.5"]),
        statement("A", "f", "long", &["9007199254740993"]),
    );
    let folder = Folder::with(&[("double", &double), ("long", &long)]);
    judge(&folder, "double -- echo 2.500000002", "AC");
    judge(&folder, "double --tolerance 0.1 -- echo 2.6", "AC");
    for wrong in [
        "double -- echo 2.500000003",
        "double -- echo nan",
        "double -- echo inf",
        "double -- echo -2.5",
    ] {
        judge(&folder, wrong, "WA");
    }
    assert!(!judge(&folder, "long -- echo 9007199254740992", "WA").contains("--checker"));
}

#[test]
fn a_checker_decides_among_several_answers() {
    let checker = "cat \"$1\" \"$2\" \"$3\" | xargs >&2; exit $(($(cat \"$2\") % 7))";
    let folder =
        Folder::with(&[("text", &statement("A", "f", "int", &["7"])), ("my checker", checker)]);
    let arguments = |answer| format!("text --checker \"sh 'my checker'\" -- echo {answer}");
    judge(&folder, &arguments(0), "AC");
    for answer in [1, 2] {
        let report = judge(&folder, &arguments(answer), "WA");
        assert!(
            report.contains(&format!("reason\n  7 {answer} 7\n")) && !report.contains("--checker")
        );
    }
    folder
        .tcrun(&format!("judge {}", arguments(3)))
        .fails(2, "the checker failed: it exited with code 3");
}

#[test]
fn a_statement_of_ours_brings_its_suite_and_checker() {
    let text = "Class: WordleBack\nMethod: deduce\nParameters: String, String\nReturns: String\n\
                0)\n\"A\"\n\"-\"\nReturns: \"Z\"";
    let folder = Folder::with(&[("text", text)]);
    let report =
        judge(&folder, &format!("text -- '{TCRUN}' solve WordleBack --format plain"), "AC");
    assert!(report.contains("1 given case, 15 hard cases, 100 random cases"), "{report}");
}

#[test]
fn what_cannot_be_judged_is_refused() {
    let folder = with_one_case(&[
        ("bare", "Class: A\nMethod: f\nParameters: int, int\nReturns: int\n"),
        ("spaces", &statement("A", "f", "String", &["\"a b\""])),
    ]);
    folder.tcrun("judge bare -- echo 4").fails(2, "found no examples");
    judge(&folder, "bare --cases one -- echo 4", "AC");
    folder.tcrun("judge spaces -- cat").fails(2, "cannot carry \"a b\"; use --format topcoder");
    judge(&folder, "spaces --format topcoder -- cat", "AC");
    folder.tcrun("judge spaces --random 5 -- cat").fails(2, "lacks an upper bound");
}
