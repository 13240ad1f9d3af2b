//! One failing pair is planted in a random layout, beside passing pairs in others.

use super::*;

/// The input's path and the answer's, where `@` stands for a number. `a.py` and `b.py` are the sources.
const PAIRS: [(&str, &str); 22] = [
    ("test/a/@.in", "test/a/@.out"),
    ("tests/a/in@.txt", "tests/a/ans@.txt"),
    ("testdata/a/@", "testdata/a/@.a"),
    ("a/test/in/@.txt", "a/test/out/@.txt"),
    ("a/tests/deep/@.in", "a/tests/deep/@.ans"),
    ("test/a/input.txt", "test/a/output.txt"),
    ("test/a/in@.txt", "test/a/exp@.txt"),
    ("test/a/@.input", "test/a/@.output"),
    ("test/sample-@.in", "test/sample-@.out"),
    ("test/input.txt", "test/output.txt"),
    ("test/in/@.txt", "test/out/@.txt"),
    ("test/more/@.in", "test/more/@.out"),
    ("tests/a@.in", "tests/a@.out"),
    ("tests/@.in", "tests/@.ans"),
    ("tests/A_input@.txt", "tests/A_output@.txt"),
    ("in_@.txt", "out_@.txt"),
    ("in@.txt", "ans@.txt"),
    ("in@.txt", "exp@.txt"),
    ("a_@.in", "a_@.ans"),
    ("a_input@.txt", "a_output@.txt"),
    ("big.in", "big.out"),
    ("@.in", "@.out"),
];
const LAYOUTS: usize = PAIRS.len() + 2;

/// Writes one case, and returns the path of the file with its input.
fn plant(folder: &Folder, layout: usize, number: usize, answer: usize) -> String {
    let (input, answer) = (number.to_string(), answer.to_string());
    let (path, text) = match PAIRS.get(layout) {
        Some((input_path, answer_path)) => {
            folder.write(&answer_path.replace('@', &input), answer);
            (input_path.replace('@', &input), input)
        }
        None if layout == PAIRS.len() => ("testcases/a.yml".into(), suite(&input, &answer)),
        None => (".cph/.a.py_1f.prob".into(), cph(&input, &answer)),
    };
    folder.write(&path, text);
    path
}

#[test]
fn a_failing_pair_is_run_or_named() {
    let mut failures = 0;
    for seed in 0..2 * LAYOUTS {
        let draw = |what: usize| (hash(&format!("{what} {seed} {what}")) >> 20) as usize;
        let failing = seed % LAYOUTS;
        let folder = with_double(&[("b.py", ""), ("tests/b/1.in", "1"), ("tests/b/1.out", "0")]);
        for number in 1..=1 + draw(0) % 3 {
            let layout = draw(number) % LAYOUTS;
            if layout != failing {
                plant(&folder, layout, number, 2 * number);
            }
        }
        let planted = plant(&folder, failing, 7, 15);
        let command = ["judge", "test"][draw(9) % 2];
        let outcome = folder.tcrun(&format!("{command} a.py --time-limit 60"));
        if outcome.code == Some(1) {
            assert_holds(&outcome.stdout, &["input\n  7\n", "WA on case"]);
            failures += 1;
        } else {
            assert_holds(&(outcome.stdout + &outcome.stderr), &[&planted]);
        }
    }
    assert!(failures > LAYOUTS, "only {failures} of the planted pairs were run");
}
