//! `tcrun new`, outside a practice folder.

use crate::judge::{assert_holds, with_twice};

#[test]
fn new_makes_the_folders_of_its_file() {
    let folder = with_twice(&[]);
    folder.tcrun("new twice deep/er/Twice.py").ok();
    assert_holds(&folder.read("deep/er/Twice.py"), &["class Twice"]);
}
