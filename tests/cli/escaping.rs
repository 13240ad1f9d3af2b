//! A file's name stays text in a terminal and in a spreadsheet.

use crate::support::*;

#[test]
fn an_odd_name_stays_text() {
    let odd = "\u{1b}[31m";
    let folder = Folder::with(&[
        (&format!("{odd}/MinePut.py"), "class MinePut: pass"),
        (&format!("{odd}/x{odd}.py"), ""),
        ("a;=1+1/notes.txt", ""),
    ]);
    for arguments in ["mark '@' 'a;=1+1' --csv", "mark '@'", "judge MinePut '@.py'", "show '@'"] {
        let Outcome { stdout, stderr, .. } = folder.tcrun(&arguments.replace('@', odd));
        let said = stdout + &stderr;
        assert!(said.contains("[31m") && !said.contains('\u{1b}'), "{said:?}");
        assert!(!arguments.contains("csv") || said.contains("\n\"a;=1+1\","), "{said}");
    }
}
