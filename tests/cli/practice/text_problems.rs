//! A text problem in a practice folder.

use crate::judge::assert_verdict;
use crate::text_problems::{SUM, with_pairs};

#[test]
#[ignore = "slow"]
fn a_day_in_a_practice_folder() {
    let folder = with_pairs(&[]);
    folder.shell("tcrun init p --language py && cd p && tcrun new Sum --stdin", "").ok();
    let within = |line: &str, stdin| folder.shell(&format!("cd p && {line}"), stdin);
    within("tcrun import Sum ../test --out testdata/Sum", "").ok();
    assert_eq!(folder.read("p/testdata/Sum/a.in"), "Sum\n1 2\n");
    folder.write("p/testdata/Sum/bare.in", "5 5");
    folder.write("p/testdata/Sum/bare.out", "10\n");
    assert_verdict(within("tcrun test", ""), "WA");

    folder.write("p/src/Sum.py", SUM);
    assert_verdict(within("tcrun test", ""), "AC");
    assert_eq!(within("./run_tests.sh", "").ok(), "3 passed, 0 failed\n");
    assert_eq!(within("tcrun bundle > b.py && python3 b.py", "20 22").ok(), "42\n");
    for command in ["gen Sum", "validate Sum testdata/Sum/a.in", "export Sum --out x"] {
        within(&format!("tcrun {command}"), "").fails(2, "signature");
    }
    folder.write("p/src/Sum.py", "import sys\nsys.stdout.write(sys.stdin.read())");
    assert_eq!(within("tcrun", "Sum\n  a,  \"b\n\nSum").ok(), "  a,  \"b\n\nSum");
}
