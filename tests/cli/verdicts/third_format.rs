//! `tests/practice-v3` is a practice folder as 4417e75 wrote it, with a `.ans` and a `.from` file.

use super::*;

#[test]
fn a_folder_of_the_third_format_opens_unchanged() {
    let folder = Folder::with(&[]);
    let old = project_path("tests/practice-v3");
    folder.shell(&format!("cp -R '{}'/. .", old.display()), "").ok();
    assert_holds(&folder.tcrun("list --solved").ok(), &["unverified 600.00", "unverified 100.00%"]);
    assert_eq!(folder.shell("./run_tests.sh", "").ok(), "2 passed, 0 failed\n");
    assert_eq!(assert_verdict(folder.tcrun("test Sum"), "AC on 1 case;").lines().count(), 1);
    assert_eq!(assert_verdict(folder.tcrun("test Twice"), "AC on 3 cases;").lines().count(), 1);
    folder.shell(&format!("diff -r '{}' .", old.display()), "").ok();

    folder.write("src/Twice.py", twice("return 2 * n if n < 7 else 0"));
    assert_holds(
        &assert_verdict(folder.tcrun("test Twice"), "WA"),
        &["was that of archive/Twice.reference.py"],
    );
}
