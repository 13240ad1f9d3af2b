//! `progress.csv` is the user's data.

use super::*;
use std::time::{Duration, SystemTime};

fn solved() -> Folder {
    let folder = practice();
    folder.write("src/Twice.py", twice("return 2 * n"));
    folder
}

#[test]
fn the_first_ac_fixes_the_arenas_score() {
    if !has("python3") {
        return;
    }
    let folder = solved();
    let start =
        humantime::format_rfc3339_seconds(SystemTime::now() - Duration::from_secs(75 * 3600));
    let rows = ["new", "CE"].map(|event| format!("{start},Twice,{event},py,\n")).concat();
    folder.write("progress.csv", folder.read("progress.csv") + &rows);
    // Sixty rounds later: 600 × (0.3 + 0.7 / 36,001) = 180.0117.
    assert_holds(&folder.tcrun("submit").ok(), &["score 180.01 of 600"]);
    assert_holds(&folder.tcrun("submit").ok(), &["score 180.01 of 600, as your first AC"]);
}

#[test]
fn submits_at_once_lose_no_row() {
    if !has("python3") {
        return;
    }
    let folder = solved();
    folder.tcrun("new Twice other/Twice.cpp").ok();
    std::thread::scope(|scope| {
        (0..6).for_each(|_| _ = scope.spawn(|| folder.tcrun("submit src/Twice.py").ok()))
    });
    let progress = folder.read("progress.csv");
    assert_eq!(progress.matches(",Twice,AC,py,").count(), 6, "{progress}");
    assert_eq!(progress.matches(",Twice,AC,py,\n").count(), 5, "{progress}");
}

#[test]
fn it_opens_as_a_spreadsheet_saves_it_and_rows_are_only_added() {
    let text = "time,id,event,language,score\n2026-01-31 18:05:00,Twice,AC,py,431.2\nwhat is this\n2026-01-31T18:05:00Z,Mad";
    for old in [
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
        text.replace(',', ";").into_bytes(),
        text.replace("Twice", "\"Twice\"").into_bytes(),
        utf16(&text.replace(',', "\t")),
    ] {
        let folder = practice();
        folder.write("progress.csv", &old);
        folder.tcrun("new Made").succeeds_saying("progress.csv: line 3");
        assert!(std::fs::read(folder.path("progress.csv")).unwrap().starts_with(&old));
        assert_holds(&folder.tcrun("list").ok(), &["solved 431.2", "started"]);
    }
}

#[test]
fn a_full_disk_leaves_it_as_it_was() {
    let folder = practice();
    // The limit is one block, and falls within the new row.
    let old = format!("{:<500}\n", "time,id,event,language,score");
    folder.write("progress.csv", &old);
    folder
        .shell("trap '' XFSZ; ulimit -f 1; tcrun new Made", "")
        .fails(2, "cannot add a row to progress.csv");
    assert_eq!(folder.read("progress.csv"), old);
}
