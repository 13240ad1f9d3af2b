//! `--watch` and the colours, on a pseudo-terminal.

use super::*;
use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::FromRawFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::ptr::null_mut;

struct Terminal {
    master: File,
    child: Child,
}

impl Terminal {
    fn run(mut command: Command) -> Self {
        let (mut master, mut slave) = (0, 0);
        // SAFETY: the two descriptors are new, and each gets one owner.
        let (master, slave) = unsafe {
            assert_eq!(
                libc::openpty(&mut master, &mut slave, null_mut(), null_mut(), null_mut()),
                0
            );
            for descriptor in [master, slave] {
                libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC);
            }
            (File::from_raw_fd(master), File::from_raw_fd(slave))
        };
        command
            .env("TERM", "xterm")
            .env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"))
            .env_remove("TCRUN_PATH");
        command.stdin(slave.try_clone().unwrap()).stdout(slave.try_clone().unwrap()).stderr(slave);
        // SAFETY: these calls are safe between `fork` and `exec`.
        unsafe {
            command.pre_exec(|| {
                // A shell starts a job in the background with Ctrl-C ignored.
                libc::signal(libc::SIGINT, libc::SIG_DFL);
                libc::setsid();
                libc::ioctl(0, libc::TIOCSCTTY as _, 0);
                Ok(())
            });
        }
        Terminal { master, child: command.spawn().unwrap() }
    }

    /// What it prints from now on, up to these words.
    #[track_caller]
    fn until(&mut self, words: &str) -> String {
        let mut seen = Vec::new();
        while !seen.ends_with(words.as_bytes()) {
            let mut byte = [0];
            let is_open = self.master.read(&mut byte).is_ok_and(|count| count == 1);
            assert!(is_open, "no {words:?} in {:?}", String::from_utf8_lossy(&seen));
            seen.push(byte[0]);
        }
        String::from_utf8(seen).unwrap()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

#[test]
fn a_verdict_and_the_first_difference_are_coloured() {
    if !has("python3") {
        return;
    }
    let folder = Folder::with(&[
        ("page", &statement("String f(int n)", &[], &[("1", "\"a long, long answer: X.\"")])),
        ("a.py", "class Made:\n  def f(self, n): return 'a long, long answer: Y.'"),
    ]);
    let report = |no_color: Option<&str>| {
        let mut command = folder.command("judge page a.py --time-limit 60");
        command.env_remove("NO_COLOR").envs(no_color.map(|value| ("NO_COLOR", value)));
        Terminal::run(command).until(" on case 1")
    };
    assert_holds(
        &report(None),
        &["mWA\u{1b}[0m on case", "\u{1b}[7mY\u{1b}[0m.", "\u{1b}[7mX\u{1b}[0m."],
    );
    assert!(!report(Some("1")).contains("\u{1b}[0m"));
    assert!(!folder.tcrun("judge page a.py").stdout.contains('\u{1b}'));
}

#[test]
fn watch_follows_every_save_and_leaves_nothing_behind() {
    if !has("python3") {
        return;
    }
    let folder = practice();
    let source = format!("import util\n{}", twice("return util.V * n"));
    folder.write("src/Twice.py", &source);
    folder.write("src/util.py", "V = 3");
    std::fs::create_dir(folder.path(".scratch")).unwrap();
    let mut command = folder.command("test --watch");
    command.env("NO_COLOR", "1").env("TMPDIR", folder.path(".scratch"));
    let mut terminal = Terminal::run(command);
    assert_holds(&terminal.until("watching"), &["WA on case 1"]);

    folder.write("src/util.py", "V = 2");
    terminal.until("AC on 2 cases");

    folder.write("testdata/Twice/mine.out", "6");
    folder.write("testdata/Twice/mine.in", "Twice 3");
    terminal.until("AC on 3 cases");

    let save_by_renaming = |text: &str| {
        folder.write("src/.draft", text);
        std::fs::rename(folder.path("src/.draft"), folder.path("src/Twice.py")).unwrap();
    };
    let start_an_endless_run = || {
        std::fs::remove_file(folder.path(".pid")).ok();
        save_by_renaming(&twice(&format!(
            "open({:?}, 'w').write(str(os.getpid()))\ntime.sleep(600)",
            folder.path(".pid")
        )));
        wait_for(|| std::fs::read_to_string(folder.path(".pid")).ok().filter(|pid| !pid.is_empty()))
    };
    let is_running =
        |pid: &str| folder.shell(&format!("ps -o stat= -p {pid} | grep -v Z"), "").code == Some(0);
    let pid = start_an_endless_run();
    save_by_renaming(&source);
    terminal.until("AC on 3 cases");
    assert!(!is_running(&pid));

    let pid = start_an_endless_run();
    terminal.master.write_all(b"\x03").unwrap();
    assert!(!terminal.child.wait().unwrap().success());
    assert!(!is_running(&pid));
    assert_eq!(std::fs::read_dir(folder.path(".scratch")).unwrap().count(), 0);
}

#[test]
#[ignore = "slow"]
fn watch_follows_a_dependency_a_new_module_and_a_folder_that_comes_back() {
    let folder = Folder::with(&[
        ("archive/twice.txt", TWICE),
        ("dep/Cargo.toml", "[package]\nname = \"dep\"\n"),
        ("dep/src/lib.rs", "pub const K: i32 = 2;"),
    ]);
    folder.tcrun("init p --library archive").ok();
    folder.write("p/Cargo.toml", "[package]\nname = \"p\"\nedition = \"2021\"\n[dependencies]\ndep = { path = \"../dep\" }\n");
    folder.write("p/src/Twice.rs", "fn f(n: i32) -> i32 { dep::K * n }");
    let mut command = folder.command("test --watch");
    command.current_dir(folder.path("p")).env("NO_COLOR", "1");
    let mut terminal = Terminal::run(command);
    assert_holds(&terminal.until("watching"), &["AC on"]);

    folder.write("dep/src/lib.rs", "pub const K: i32 = 3;");
    terminal.until("WA on");
    folder.write("p/src/Twice.rs", "mod fresh;\nfn f(n: i32) -> i32 { fresh::K * n }");
    terminal.until("CE");
    folder.write("p/src/fresh.rs", "pub const K: i32 = 2;");
    terminal.until("AC on");
    terminal.until("watching");

    folder.shell("mv p/src away", "").ok();
    terminal.until("watching");
    folder.shell("mv away p/src", "").ok();
    terminal.until("AC on");
    terminal.until("watching");
    terminal.master.write_all(b"\n").unwrap();
    terminal.until("AC on");
    terminal.master.write_all(b"\x03").unwrap();
    terminal.child.wait().unwrap();
}
