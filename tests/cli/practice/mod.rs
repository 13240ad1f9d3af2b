//! A practice folder, from `init` to a score.

mod causes;
mod official;
mod progress;
mod record;
mod references;
mod terminal;
mod text_problems;

use crate::judge::{assert_holds, assert_verdict};
use crate::support::*;

/// The practice folder is the temporary one itself. `Twice` has one system test, 7.
fn practice() -> Folder {
    let folder = Folder::with(&[
        (".archive/twice.txt", &format!("SRM 519 - 600: Twice\n{TWICE}")),
        (".archive/Twice/secret.in", "7"),
        (".archive/Twice/secret.out", "14"),
        (
            ".archive/srm520_made.txt",
            &statement("int f(int n)", &["n will be between 1 and 99."], &[("1", "1")]),
        ),
    ]);
    folder.tcrun("init . --language py --library .archive").ok();
    folder
}

/// A solution to `Made` in Python.
fn made(body: &str) -> String {
    twice(body).replace("Twice", "Made")
}

#[test]
fn a_day() {
    if !has("python3") {
        return;
    }
    let folder = practice();
    assert_eq!(folder.tcrun("new twice").ok(), "wrote src/Twice.py\n");
    assert!(!assert_verdict(folder.tcrun("test"), "WA").contains("reason"));

    folder.write("src/Twice.py", twice("return 2 * n if n < 7 else 0"));
    assert_eq!(assert_verdict(folder.tcrun("test"), "AC").lines().count(), 1);
    assert_holds(&assert_verdict(folder.tcrun("submit"), "WA"), &["secret"]);
    // The case that failed is now the user's own.
    assert_verdict(folder.tcrun("test src/Twice.py"), "WA");

    folder.write("src/Twice.py", twice("return 2 * n"));
    assert_holds(
        &assert_verdict(folder.shell("cd src && tcrun submit Twice", ""), "AC"),
        &["of 600", "1 earlier submit"],
    );
    let events: Vec<_> = folder
        .read("progress.csv")
        .lines()
        .map(|row| row.split(',').nth(2).unwrap().to_string())
        .collect();
    assert_eq!(events, ["event", "new", "WA", "AC"]);

    assert_eq!(folder.feed("", "Twice 21").ok(), "42\n");
    assert_eq!(folder.shell("./run_tests.sh", "").ok(), "1 passed, 0 failed\n");
    assert_eq!(folder.shell("cd / && \"$OLDPWD\"/run_tests.sh", "").ok(), "1 passed, 0 failed\n");
}

#[test]
fn without_system_tests_submit_stresses() {
    if !has("python3") {
        return;
    }
    let folder = practice();
    folder.write("src/Made.py", "class Made:\n  def f(self, n): return [1][n // 90]");
    assert_verdict(folder.tcrun("test Made"), "AC");
    assert_verdict(folder.tcrun("submit Made"), "RE");
    assert!(!folder.path("testdata/Made").exists());
}

#[test]
fn list_filters_combine() {
    let folder = practice();
    folder.write(
        "progress.csv",
        "time,id,event,language,score\n2026-01-31T18:05:00Z,Twice,AC,py,431.20\n",
    );
    folder.write("catalogue.csv", "name,topic\nTwice,\"Math, Greedy\",Level 2\nMade,Math\n");
    let ids = |filters: &str| {
        let list = folder.tcrun(&format!("list {filters}")).ok();
        list.lines().map(|line| line.split(' ').next().unwrap()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(ids("--solved"), "Twice");
    assert_eq!(ids("--unsolved math"), "Made");
    assert_eq!(ids("--round 'Srm 520'"), "Made");
    assert_eq!(ids("--round srm52"), "");
    assert_eq!(ids("--round SRM519 --unsolved"), "");
    assert_holds(
        &folder.tcrun("list --solved").ok(),
        &["SRM 519", "600", "solved 431.20", "Math, Greedy  Level 2"],
    );
}

#[test]
fn a_problem_of_ones_own_takes_a_template() {
    if !has("python3") {
        return;
    }
    let folder = practice();
    folder.write("template.py", "import sys\n# TCRUN_STARTER\nLAST = 1\n");
    folder.tcrun("new Total --signature 'long sum(int[] a)'").ok();
    let starter = folder.read("src/Total.py");
    assert!(
        starter.starts_with("import sys\nclass Total") && starter.ends_with("LAST = 1\n"),
        "{starter}"
    );
    folder.write(
        "src/Total.py",
        starter.replace("return 0", "return sum(a)").replace("return -1", "return sum(a)"),
    );
    assert_eq!(folder.feed("", "Total {1, 2}").ok(), "3\n");
    folder.tcrun("new Total --signature 'int f(int n)'").fails(2, "already");
    folder.tcrun("new Other --signature 'bool f(int n)'").fails(2, "bool");
}

#[test]
fn init_overwrites_nothing() {
    let folder = Folder::with(&[("Cargo.toml", "mine")]);
    folder.tcrun("init .").succeeds_saying("Cargo.toml was there");
    assert_eq!(folder.read("Cargo.toml"), "mine");
    folder.tcrun("init .").fails(2, "tcrun.toml already exists");
}

#[test]
fn a_fault_in_the_settings_is_named_by_its_line_and_spares_our_eight() {
    let folder = practice();
    for (settings, message) in [
        ("library = []\ncompiler = \"cc\"", "line 2: unknown field `compiler`"),
        ("\n\nlibrary = [\"nowhere\"]", "line 3: there is no folder `nowhere`"),
    ] {
        folder.write("tcrun.toml", settings);
        folder.tcrun("list").fails(2, message);
        assert_eq!(folder.feed("", "BisquareSums 1 5").ok(), "4\n");
    }
}

#[test]
fn test_and_submit_work_without_a_folder() {
    if !has("python3") {
        return;
    }
    let folder = Folder::with(&[("library/page.txt", TWICE), ("Twice.py", &twice("return 2 * n"))]);
    for arguments in ["test", "submit Twice.py", "judge Twice.py"] {
        assert_verdict(folder.tcrun_with("TCRUN_PATH", "library", arguments), "AC");
    }
    assert!(!folder.path("progress.csv").exists());
}

#[test]
fn help_starts_with_the_daily_commands_and_lacks_none() {
    let help = tcrun("--help", "").ok();
    assert!(help.find("  submit").unwrap() < help.find("  judge").unwrap());
    let script = tcrun("completions fish", "").ok();
    let commands = script.lines().filter(|line| line.contains("needs_command\" -f -a"));
    let commands: Vec<_> =
        commands.filter_map(|line| line.split_once("-f -a \"")?.1.split('"').next()).collect();
    assert!(commands.len() > 15);
    for command in commands.into_iter().filter(|command| *command != "help") {
        assert_holds(&help, &[&format!("\n  {command} ")]);
    }
}
