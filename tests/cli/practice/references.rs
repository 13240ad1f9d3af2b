//! Other people's solutions, as references.

use super::record::events;
use super::*;

fn theirs(body: &str) -> String {
    made(&format!("{body}  # spoiler"))
}

fn with_theirs(files: &[(&str, &str)]) -> Folder {
    let folder = practice();
    files.iter().for_each(|(name, text)| folder.write(&format!(".theirs/{name}"), text));
    folder.write("tcrun.toml", folder.read("tcrun.toml") + "references = [\".theirs\"]\n");
    folder
}

#[test]
#[ignore = "slow"]
fn the_first_that_passes_answers_and_none_is_quoted() {
    let folder = with_theirs(&[
        ("a/Made.py", "spoiler spoiler"),
        ("b/Made.py", &theirs("return 5")),
        ("c/Made.py", "class Made:\n  def spoiler(self): pass"),
        ("d/Made.py", &theirs("assert n < 90\nreturn n")),
    ]);
    folder.write("src/Made.py", made("return min(n, 40)"));
    let outcome = folder.tcrun("submit");
    let shown = format!("{}{}", outcome.stdout, outcome.stderr);
    assert_holds(&shown, &["d/Made.py", "passed over 3"]);
    assert!(!shown.contains("spoiler"), "{shown}");
    assert_verdict(outcome, "WA");

    folder.write("src/Made.py", made("return n"));
    assert_verdict(folder.tcrun("submit"), "AC");
    assert_eq!(events(&folder), ["local-WA", "local-AC"]);
}

#[test]
fn only_the_key_lets_them_run_and_only_to_judge() {
    let folder = with_theirs(&[]);
    let trace = format!("open({:?}, 'w')\nreturn n", folder.path(".ran"));
    folder.write(".theirs/Made.py", theirs(&trace));
    for command in ["list", "read Made", "show Made", "new Made", "test"] {
        assert_ne!(folder.tcrun(command).code, Some(2), "{command}");
    }
    let list = folder.tcrun("list").ok();
    let last = |id| list.lines().find(|line| line.starts_with(id)).unwrap();
    assert!(
        last("Made").ends_with("reference") && last("Twice").ends_with("system tests"),
        "{list}"
    );

    folder.write("src/Made.py", made("return n"));
    let settings = folder.read("tcrun.toml");
    folder.write("tcrun.toml", settings.replace("references", "#"));
    assert_verdict(folder.tcrun("submit"), "AC");
    assert!(!folder.path(".ran").exists());
    folder.write("tcrun.toml", settings);
    assert_verdict(folder.tcrun("submit"), "AC");
    assert!(folder.path(".ran").exists());
}

#[test]
fn with_system_tests_one_only_shrinks() {
    let folder = with_theirs(&[("Twice.py", &twice("return 2 * n + (n > 500)"))]);
    folder.write("src/Twice.py", twice("return 2 * n"));
    assert_verdict(folder.tcrun("submit"), "AC");
    folder.write("src/Twice.py", twice("return 2 * min(n, 5)"));
    assert_holds(&assert_verdict(folder.tcrun("submit"), "WA"), &["input (shrunk)\n  6\n"]);
    assert_eq!(folder.read("testdata/Twice/secret.in"), "Twice\n7\n");
}

#[test]
#[ignore = "slow"]
fn one_that_hangs_stops_nothing() {
    let folder = with_theirs(&[
        ("a/Made.py", &theirs("time.sleep(600)")),
        ("b/Made.py", &theirs("return n")),
    ]);
    folder.write("src/Made.py", made("return min(n, 40)"));
    assert_verdict(folder.tcrun("submit"), "WA");
}
