//! What `bundle` says of running a bundle on its source's tests.

use super::assert_noted;
use crate::support::*;

fn with_samples(source: &str) -> Folder {
    Folder::with(&[
        ("a.py", source),
        ("test/a/1.in", "1\n"),
        ("test/a/1.out", "6\n"),
        ("test/a/2.in", "0\n"),
        ("test/a/2.out", "0\n"),
    ])
}

#[test]
fn a_crash_is_shown_even_if_the_source_crashes_too() {
    if !has("python3") {
        return;
    }
    let folder = with_samples("import sys\nsys.stdin = open('input.txt')\nprint(input())");
    folder.write("input.txt", "6\n");
    let said = assert_noted(&folder, "bundle a.py", "the bundle crashes on");
    assert!(said.contains("FileNotFoundError") && said.contains("tried on 0 cases"), "{said}");
    assert!(said.contains("a.py: line 2 opens input.txt"), "{said}");
}

#[test]
fn only_the_cases_that_ran_to_their_end_count_as_tried() {
    if !has("python3") {
        return;
    }
    let said =
        assert_noted(&with_samples("print(6 // int(input()))"), "bundle a.py", "tried on 1 case");
    assert!(said.contains("ZeroDivisionError"), "{said}");
    let said = assert_noted(&with_samples("print('wrong')"), "bundle a.py", "tried on 2 cases");
    assert!(!said.contains("crashes"), "{said}");
}

#[test]
fn a_refusal_starts_with_the_file_that_the_bundle_lacks() {
    if !has("python3") {
        return;
    }
    let folder = with_samples(
        "import pathlib\ntable = pathlib.Path(__file__).parent / 'table.txt'\nprint(table.read_text())",
    );
    folder.write("table.txt", "6");
    let outcome = folder.tcrun("bundle a.py").fails(2, "FileNotFoundError");
    let first_line = outcome.stderr.lines().next().unwrap();
    assert!(first_line.contains("a.py: line 3 opens table.txt"), "{outcome:#?}");
}

#[test]
fn a_refusal_starts_with_the_line_that_needs_the_users_files() {
    if !has("python3") {
        return;
    }
    let folder = with_samples(
        "import os\nif os.path.exists(os.path.dirname(__file__) + '/kit'):\n    import kit\n    print(6)",
    );
    folder.write("kit/__init__.py", "print(open(__path__[0] + '/table.txt').read())");
    folder.write("kit/table.txt", "6");
    let first_line =
        |why| folder.tcrun("bundle a.py").fails(2, why).stderr.lines().next().unwrap().to_owned();
    assert!(first_line("different answers").contains("a.py: line 2 depends on your folders"));
    folder.write("a.py", "import kit");
    assert!(first_line("FileNotFoundError").contains("__init__.py: line 1 opens /table.txt"));
}

#[test]
fn a_case_that_only_the_bundle_answers_is_noted() {
    if !has("python3") {
        return;
    }
    // The source is tried in a scratch folder, where this entry finds nothing.
    let folder =
        with_samples("import sys\nsys.path.append('lib')\nimport constant\nprint(constant.N)");
    folder.write("lib/constant.py", "N = 6");
    assert_noted(
        &folder,
        "bundle a.py",
        "the bundle fails case 2, where a.py gives no answer to compare with",
    );
}
