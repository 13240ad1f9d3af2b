//! No state goes from one case to the next, and no case can reach the judge's own files.

use super::*;

#[test]
fn python_cases_share_nothing() {
    if !has("python3") {
        return;
    }
    let body = "assert not hasattr(os, 'seen') and 'SEEN' not in os.environ and not os.listdir('.')\n\
                os.seen = os.environ['SEEN'] = 'yes'\nopen('answer', 'w').write('0')\nassert not sys.stdin.read()\nreturn 2 * n";
    judge(&with_twice(&[("a.py", &twice(body))]), "twice a.py --jobs 1", "AC");
}

#[test]
#[ignore = "slow"]
fn java_cases_share_nothing() {
    if !has("javac") {
        return;
    }
    for seen in [
        "seen++ > 0",
        "System.setProperty(\"seen\", \"yes\") != null",
        "!new java.io.File(\"seen\").mkdir()",
        "new Object() { boolean seen() { boolean seen = java.util.Locale.getDefault().getLanguage().equals(\"xx\"); \
         java.util.Locale.setDefault(new java.util.Locale(\"xx\")); return seen; } }.seen()",
    ] {
        let class = format!(
            "class Twice {{ static int seen; int f(int n) {{ return {seen} ? 0 : 2 * n; }} }}"
        );
        judge(&with_twice(&[("a.java", &class)]), "twice a.java --jobs 1", "AC");
    }
}

#[test]
fn a_change_of_folder_loses_no_answer_and_overwrites_no_file() {
    if !has("python3") {
        return;
    }
    let folder = with_twice(&[("mine/answer", "precious")]);
    folder.write("a.py", twice(&format!("os.chdir({:?})\nreturn 2 * n", folder.path("mine"))));
    judge(&folder, "twice a.py", "AC");
    assert_eq!(
        (folder.read("mine/answer"), std::fs::read_dir(folder.path("mine")).unwrap().count()),
        ("precious".into(), 1)
    );
}

#[test]
#[ignore = "slow"]
fn each_case_has_its_own_time_and_memory() {
    for (tool, name, source) in [
        ("python3", "a.py", twice("if n == 2: big = b'x' * 300_000_000\nwhile n == 3: pass\nreturn 2 * n")),
        ("javac", "a.java", "class Twice { int f(int n) { while (n == 3); return n == 2 ? new int[90000000].length : 2 * n; } }".into()),
    ] {
        if has(tool) {
            let cases = "0)\n2\nReturns: 4\n1)\n4\nReturns: 8\n2)\n3\nReturns: 6\n3)\n5\nReturns: 10\n";
            let folder = with_twice(&[(name, &source), ("cases", cases)]);
            let report = assert_verdict(folder.tcrun(&format!("judge twice {name} --cases cases --all --jobs 1 --time-limit 4")), "MLE");
            let verdicts = report.lines().filter(|line| line.contains(" ms  ")).map(|line| line[..5].trim());
            assert_eq!(verdicts.collect::<Vec<_>>(), ["MLE", "AC", "TLE", "AC"], "{report}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_case_that_is_stopped_does_not_inherit_an_earlier_ones_peak() {
    if !has("python3") {
        return;
    }
    let source = twice("if n == 2: big = b'x' * 200_000_000\nwhile n == 5: pass\nreturn 2 * n");
    let command = "judge twice a.py --json --jobs 1 --time-limit 4";
    let report = with_twice(&[("a.py", &source)]).tcrun(command).fails_printing(1, "TLE").stdout;
    let report: serde_json::Value = serde_json::from_str(&report).unwrap();
    let [large, stopped] =
        [0, 1].map(|case| report["cases"][case]["memory_bytes"].as_u64().unwrap());
    assert!(report["verdict"] == "TLE" && large > 200_000_000 && stopped < 100_000_000, "{report}");
}
