//! A text problem's generator, reference and checker.

use crate::judge::{assert_holds, assert_verdict, judge};
use crate::support::*;
use crate::text_problems::with_pairs;

#[test]
#[ignore = "slow"]
fn the_files_beside_a_program_stress_it() {
    let folder = Folder::with(&[
        ("a.py", "n = int(input())\nprint(n if n < 7 else 0)"),
        ("a.reference.py", "print(input())"),
        ("a.generator.py", "import sys\nprint(sys.argv[1])\nprint('0\\n' * 30)"),
        ("test/1.in", "1"),
        ("test/1.out", "1"),
    ]);
    let report = judge(&folder, "a.py --random 1000000", "WA on case 8 of 1000001");
    assert_holds(
        &report,
        &[
            "a.reference.py as the reference",
            "a.generator.py as the generator",
            "--save failed --only generated-7",
        ],
    );
    judge(&folder, "a.py --save failed --only generated-777", "WA");
    assert!(folder.read("failed/generated-777.in").starts_with("777\n"));
    assert_verdict(folder.tcrun("test a.py"), "AC on 1");
}

#[test]
fn a_generators_shortest_failing_case_is_reported() {
    let folder = with_pairs(&[
        ("gen.sh", "seq $(($1 % 9 + 1))"),
        ("wrong.py", "import sys\nprint(sum(map(int, sys.stdin.read().split()[:3])))"),
    ]);
    let report = judge(
        &folder,
        "test wrong.py --reference sum.py --generator 'sh gen.sh' --save kept",
        "WA",
    );
    let saved = std::fs::read_to_string(&files(&folder.path("kept"), "in")[0]).unwrap();
    assert_eq!(saved, "1\n2\n3\n4\n", "{report}");
}

#[test]
fn a_checker_judges_generated_cases_and_may_assert() {
    let read = "import sys\ncase, found, known = (open(path).read().split() for path in sys.argv[1:])\nprint('looked')\n";
    let folder = with_pairs(&[
        ("gen.py", "import sys\nprint(sys.argv[1], 40)"),
        ("small.py", "import sys\nprint(sum(map(int, sys.stdin.read().split())) % 10)"),
        ("asserts.py", &format!("{read}assert found == [str(sum(map(int, case)))]")),
        ("breaks.py", &format!("{read}if '40' in case: found[5]")),
    ]);
    let report = judge(&folder, "test small.py --checker asserts.py --generator gen.py", "WA");
    assert_holds(&report, &["assertion", "asserts.py\", line", "looked", "generated-1"]);
    folder
        .tcrun("judge test small.py --checker breaks.py --generator gen.py --save kept")
        .fails(2, "IndexError")
        .fails(2, "1 40");
    assert_eq!(folder.read("kept/generated-1.in"), "1 40\n");
}

#[test]
fn a_generator_that_repeats_itself_is_noted() {
    let report = judge(
        &with_pairs(&[]),
        "test --generator 'sh -c \"echo 1\"' --random 20 -- awk '{ s += $1 + $2 } END { print s }'",
        "AC",
    );
    assert_holds(&report, &["only 1 distinct case in 20 runs"]);
    assert!(!report.contains("length"), "{report}");
}
