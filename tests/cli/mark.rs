//! `tcrun mark`: a table of people against problems.

use crate::judge::assert_holds;
use crate::library::{RIGHT, WRONG};
use crate::support::*;

fn in_library(folder: &Folder, arguments: &str) -> Outcome {
    folder.tcrun_with("TCRUN_PATH", "library", arguments)
}

#[test]
fn mark_prints_people_against_problems() {
    let folder = Folder::with(&[
        ("library/page.txt", TWICE),
        ("library/other.txt", &TWICE.replace("Twice", "Other")),
        ("library/Twice.reference.rs", RIGHT),
        ("ann/twice.rs", RIGHT),
        ("ann/Other.rs", RIGHT),
        ("=1+1, x/Twice.rs", WRONG),
        ("cy/Twice.rs", "oops"),
        ("cy/Other.rs", RIGHT),
        ("cy/Other.py", ""),
    ]);
    let csv = in_library(&folder, "mark ann '=1+1, x' cy --csv").fails(1, "cy, Twice: CE").stdout;
    assert_eq!(csv, "name,Other,Twice,AC\nann,AC,AC,2\n\"'=1+1, x\",-,WA,0\ncy,ERR,CE,0\n");
    let table =
        in_library(&folder, "mark ann '=1+1, x' cy").fails_printing(1, "cy, Twice: CE").stdout;
    assert_holds(
        &table,
        &[
            "total    1      1      2",
            "Twice: WA on ",
            "expected 14, found 15",
            "more than one solution",
        ],
    );
    assert_eq!(
        in_library(&folder, "mark ann").ok(),
        "Other  AC\nTwice  AC\ntotal  2 of 2 accepted\n"
    );
}

#[test]
#[ignore = "slow"]
fn mark_says_what_it_could_not_judge() {
    if !has("python3") {
        return;
    }
    let harness = "#include \"Twice.h\"\nint test0() {\n  int n = 3;\n  Twice* pObj = new Twice();\n  \
        int result = pObj->f(n);\n  int expected = 6;\n}\n";
    let folder = Folder::with(&[
        ("library/page.txt", TWICE),
        ("library/Twice.reference.py", &twice("if n > 9: raise MemoryError\nreturn 2 * n")),
        ("ann/Twice.py", &twice("return 2 * n")),
        ("bob/Twice.v2.py", &twice("return 2 * n")),
        ("cy/Twice.cpp", harness),
    ]);
    let notes = in_library(&folder, "mark ann bob cy").stderr;
    assert_holds(&notes, &["ran without an answer", "bob/Twice.v2.py", "cy/Twice.cpp"]);
}

#[test]
fn mark_takes_its_columns_in_the_order_given() {
    let folder = Folder::with(&[("library/page.txt", TWICE), ("ann/notes.txt", "")]);
    let table = in_library(&folder, "mark ann --csv --problems twice,MinePut").ok();
    assert_eq!(table, "name,Twice,MinePut,AC\nann,-,-,0\n");
    in_library(&folder, "mark ann --problems Thrice").fails(2, "Thrice");
}

#[test]
fn a_student_cannot_supply_a_checker() {
    let folder = Folder::with(&[
        ("twice.txt", TWICE),
        ("ann/Twice.py", &twice("return 0")),
        ("ann/Twice.checker.py", ""),
    ]);
    assert_holds(&folder.tcrun_with("TCRUN_PATH", ".", "mark ann").stdout, &["Twice  WA"]);
}
