//! `--watch` runs again for every change that a run depends on.

use super::*;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

struct Watch {
    child: Child,
    lines: Receiver<String>,
}

impl Watch {
    fn start(folder: &Folder, arguments: &str) -> Self {
        let mut command = folder.command(&format!("{arguments} --watch --time-limit 60"));
        command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR")).env_remove("TCRUN_PATH");
        let mut child = command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Watch { child, lines }
    }

    /// Waits for a line that starts with this verdict. The limit only keeps a failing test from hanging.
    #[track_caller]
    fn until(&mut self, verdict: &str) -> String {
        loop {
            let line =
                self.lines.recv_timeout(Duration::from_secs(120)).expect("no other run came");
            if line.starts_with(verdict) {
                return line;
            }
        }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        signal(&self.child, "TERM");
        self.child.wait().ok();
    }
}

#[test]
fn a_test_that_changes_during_a_run_starts_another() {
    for answer in ["test/1.out", "out_1.txt"] {
        let input = answer.replace("out", "in");
        let marks = Folder::with(&[]);
        let (started, go) = (marks.path("started"), marks.path("go"));
        let waits = format!(
            "import os, time\nopen({started:?}, 'w')\nwhile not os.path.exists({go:?}): time.sleep(0.01)\n{DOUBLE}"
        );
        let folder = Folder::with(&[("a.py", &waits), (&input, "1"), (answer, "2")]);
        let mut watch = Watch::start(&folder, "test");
        wait_for(|| started.exists().then_some(()));
        folder.write(&answer.replace('1', "2"), "9");
        folder.write(&input.replace('1', "2"), "2");
        marks.write("go", "");
        watch.until("WA on case 2");
    }
}

#[test]
fn test_and_judge_follow_the_file_in_a_checkers_command() {
    for command in ["test a.py", "judge a.py"] {
        let elsewhere = Folder::with(&[("check.sh", "exit 0")]);
        let folder = with_double(&[("test/1.in", "1"), ("test/1.out", "7")]);
        let checker = format!("sh '{}'", elsewhere.path("check.sh").display());
        let mut watch = Watch::start(&folder, &format!("{command} --checker {checker:?}"));
        watch.until("AC");
        elsewhere.write("check.sh", "cmp -s \"$2\" \"$3\"");
        watch.until("WA");
    }
}

#[test]
fn one_watch_serves_a_whole_round() {
    let folder = Folder::with(&[]);
    let mut watch = Watch::start(&folder, "test");
    for (name, answer, verdict) in [("a", "2", "AC"), ("b", "3", "WA")] {
        folder.write(&format!("{name}1.out"), answer);
        folder.write(&format!("{name}1.in"), "1");
        folder.write(&format!("{name}.py"), format!("{DOUBLE}  # {name}"));
        while !watch.until(verdict).ends_with(&format!("; {name}.py")) {}
    }
}
