//! A case that nothing judged never counts toward an `AC`.

use super::*;

const SEED: &str = "import sys\nprint(sys.argv[1])";
const SAMPLE: [(&str, &str); 2] = [("test/1.in", "0"), ("test/1.out", "0")];

#[test]
fn one_timeout_spares_the_reference_no_other_case() {
    let folder = with_double(&[
        // The first case is the one that the brute force cannot finish, and the second is as long.
        ("gen.py", "import sys\nprint({1: 45, 2: 17}.get(int(sys.argv[1]), 3))"),
        ("brute.py", "import time\nn = int(input())\nif n == 45: time.sleep(99)\nprint(2 * n)"),
        ("b.py", "n = int(input())\nprint(2 * n if n < 17 else 0)"),
    ]);
    let options = "--generator gen.py --reference brute.py --random 4 --time-limit 5";
    assert_verdict(folder.tcrun(&format!("judge b.py {options}")), "WA on case 2");
    let report = assert_verdict(folder.tcrun(&format!("judge a.py {options}")), "AC on 3 cases");
    assert_holds(&report, &["not judged: 1 case", "limit on generated-1"]);
}

#[test]
fn a_generator_alone_judges_nothing() {
    let folder = with_double(&[("gen.py", SEED)]);
    folder
        .tcrun("judge a.py --generator gen.py --random 4 --time-limit 60")
        .has_no_verdict("--reference");
    SAMPLE.iter().for_each(|(name, text)| folder.write(name, text));
    assert_holds(
        &judge(&folder, "a.py --generator gen.py --random 4", "AC on 1 case;"),
        &["not judged: 4 cases"],
    );
}

#[test]
fn a_reference_that_answers_no_generated_case_leaves_no_verdict() {
    let slow = "import time\nif int(input()): time.sleep(99)\nprint(0)";
    with_double(&[("gen.py", SEED), ("slow.py", slow), SAMPLE[0], SAMPLE[1]])
        .tcrun("judge a.py --generator gen.py --reference slow.py --random 2 --time-limit 4")
        .has_no_verdict("none of the generated cases");
}

#[test]
fn a_list_and_json_show_which_case_was_not_judged() {
    let folder = with_double(&[SAMPLE[0], SAMPLE[1], ("test/big.in", "7"), ("test/in3.txt", "1")]);
    let report = judge(&folder, "a.py --all", "AC on 1 case;");
    assert!(
        report.lines().any(|line| line.starts_with("  - ") && line.ends_with("big")),
        "{report}"
    );
    let json: serde_json::Value =
        serde_json::from_str(&folder.tcrun("judge a.py --json --time-limit 60").ok()).unwrap();
    assert_eq!([&json["verdict"], &json["cases"][0]["verdict"]], ["AC", "AC"]);
    assert!(json["cases"][1]["name"] == "big" && json["cases"][1]["verdict"].is_null(), "{json}");
    assert_eq!(json["left_out"][0]["name"], "test/in3.txt");
}

#[test]
fn a_limit_that_nobody_gave_names_its_option() {
    let folder = Folder::with(&[("a.py", "import time\ntime.sleep(99)"), SAMPLE[0], SAMPLE[1]]);
    assert_holds(
        &assert_verdict(folder.tcrun("test a.py"), "TLE"),
        &["2 s is assumed; --time-limit"],
    );
    assert!(!assert_verdict(folder.tcrun("test a.py --time-limit 0.3"), "TLE").contains("assumed"));
}

#[test]
fn a_generator_that_prints_nothing_is_an_error() {
    Folder::with(&[("a.py", "")])
        .tcrun("judge a.py --generator true --reference a.py")
        .fails(2, "the generator printed nothing");
}
