//! Runs tcrun in a temporary folder, and asserts on what it did.

use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

pub const TCRUN: &str = env!("CARGO_BIN_EXE_tcrun");

#[derive(Debug)]
pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    /// Asserts success, and returns stdout.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.code, Some(0), "{self:#?}");
        self.stdout
    }

    /// Asserts exit code 2, and a report whose last line gives this reason for having no verdict.
    #[track_caller]
    pub fn has_no_verdict(self, reason: &str) -> Self {
        let last = self.stdout.lines().last().unwrap_or_default();
        assert!(last.starts_with("no verdict: ") && last.contains(reason), "{self:#?}");
        assert_eq!(self.code, Some(2), "{self:#?}");
        self
    }

    /// Asserts success, and a short stderr that holds `note`.
    #[track_caller]
    pub fn succeeds_saying(self, note: &str) -> Self {
        self.exits_with(0).says(note)
    }

    /// Asserts the exit code of an error, and a short stderr that holds `message`.
    #[track_caller]
    pub fn fails(self, code: i32, message: &str) -> Self {
        assert_ne!(code, 0, "a test of success calls `ok` or `succeeds_saying`");
        self.exits_with(code).says(message)
    }

    /// Asserts the exit code of a failure, and a report on stdout that holds `text`.
    #[track_caller]
    pub fn fails_printing(self, code: i32, text: &str) -> Self {
        assert_ne!(code, 0, "a test of success calls `ok` or `succeeds_saying`");
        assert!(!text.is_empty(), "a test of a failure checks its report");
        assert!(self.stdout.contains(text), "no {text:?} in {self:#?}");
        self.exits_with(code)
    }

    /// Asserts only the exit code, for a program that answers by that, as a Kattis validator does.
    #[track_caller]
    pub fn exits_with(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{self:#?}");
        self
    }

    /// Asserts a short stderr that holds `message`.
    #[track_caller]
    pub fn says(self, message: &str) -> Self {
        assert!(
            !message.is_empty(),
            "every stderr holds an empty message, so name some of its words"
        );
        assert!(self.stderr.contains(message), "no {message:?} in {self:#?}");
        assert!(self.stderr.len() < 1000, "{} bytes on stderr", self.stderr.len());
        self
    }
}

pub fn run(command: &mut Command, stdin: impl AsRef<[u8]>) -> Outcome {
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(stdin.as_ref()).unwrap();
    input.rewind().unwrap();
    if command.get_envs().all(|(name, _)| name != "XDG_CACHE_HOME") {
        command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    }
    if command.get_envs().all(|(name, _)| name != "TCRUN_PATH") {
        command.env_remove("TCRUN_PATH");
    }
    let output = command.stdin(input).output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into());
    Outcome { code: output.status.code(), stdout, stderr }
}

/// Runs tcrun with the words of `arguments`.
pub fn tcrun(arguments: &str, stdin: impl AsRef<[u8]>) -> Outcome {
    run(Command::new(TCRUN).args(arguments.split_whitespace()), stdin)
}

pub fn project_path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

pub fn problem_ids() -> Vec<String> {
    let list = tcrun("list", "").ok();
    list.lines().map(|line| line.split(' ').next().unwrap().to_string()).collect()
}

pub fn layout(name: &str) -> String {
    fs::read_to_string(project_path("tests/layouts").join(name)).unwrap()
}

/// A statement of `int f(int n)` that doubles, whose examples are 2 and 5.
pub const TWICE: &str = "Return twice n.\nDefinition\nClass: Twice\nMethod: f\nParameters: int\nReturns: int\n\
    Method signature: int f(int n)\nConstraints\n- n will be between 1 and 1,000, inclusive.\n\
    Examples\n0)\n2\nReturns: 4\n1)\n5\nReturns: 10\n";

/// A solution to it in Python.
pub fn twice(body: &str) -> String {
    format!(
        "import os, sys, time\nclass Twice:\n  def f(self, n):\n    {}\n",
        body.replace('\n', "\n    ")
    )
}

/// As Windows PowerShell's `>` saves it.
pub fn utf16(text: &str) -> Vec<u8> {
    let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// A temporary folder, with a space in its name.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Folder(tempfile::Builder::new().prefix("tcrun test").tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The command for tcrun in this folder, with `arguments` split as a shell would.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(TCRUN);
        command.current_dir(self.path("")).args(shlex::split(arguments).unwrap());
        command
    }

    pub fn tcrun(&self, arguments: &str) -> Outcome {
        self.feed(arguments, "")
    }

    /// With one variable set.
    pub fn tcrun_with(
        &self,
        name: &str,
        value: impl AsRef<std::ffi::OsStr>,
        arguments: &str,
    ) -> Outcome {
        run(self.command(arguments).env(name, value), "")
    }

    /// Runs a line of shell in this folder, with tcrun on the PATH.
    pub fn shell(&self, line: &str, stdin: &str) -> Outcome {
        let own = Path::new(TCRUN).parent().unwrap().display();
        let path = format!("{own}:{}", std::env::var("PATH").unwrap());
        run(
            Command::new("sh").current_dir(self.path("")).env("PATH", path).args(["-c", line]),
            stdin,
        )
    }

    pub fn feed(&self, arguments: &str, stdin: &str) -> Outcome {
        run(&mut self.command(arguments), stdin)
    }
}

/// Whether a test that needs `tool` can run. Under CI, a missing tool fails it.
pub fn has(tool: &str) -> bool {
    let found =
        Command::new(tool).arg("--version").output().is_ok_and(|output| output.status.success());
    if !found {
        skip(&format!("{tool} is not installed"));
    }
    found
}

pub fn skip(reason: &str) {
    assert!(std::env::var_os("TCRUN_NO_SKIPS").is_none(), "{reason}");
    // `eprintln!` would be captured and never shown.
    let test = std::thread::current();
    let line = format!("SKIPPED {}: {reason}\n", test.name().unwrap());
    std::io::stderr().write_all(line.as_bytes()).unwrap();
}

/// The files of a folder with that extension, in order.
pub fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|e| e == extension)).collect();
    paths.sort();
    paths
}

/// A statement of the class `Made`, whose method is declared as in `int f(int n)`.
/// Each example is its arguments and its answer.
pub fn statement(method: &str, bullets: &[&str], examples: &[(&str, &str)]) -> String {
    let (returns, rest) = method.split_once(' ').unwrap();
    let (name, parameters) = rest.trim_end_matches(')').split_once('(').unwrap();
    let types: Vec<_> = parameters.split(", ").map(|own| own.split(' ').next().unwrap()).collect();
    let mut text = format!(
        "Definition\nClass: Made\nMethod: {name}\nParameters: {}\nReturns: {returns}\n\
         Method signature: {method}\nConstraints\n",
        types.join(", ")
    );
    for bullet in bullets {
        text += &format!("- {bullet}\n");
    }
    text += "Examples\n";
    for (number, (arguments, answer)) in examples.iter().enumerate() {
        text += &format!("{number})\n{arguments}\nReturns: {answer}\n");
    }
    text
}

/// Polls until there is something. The limit only keeps a failing test from hanging.
#[track_caller]
pub fn wait_for<T>(mut look: impl FnMut() -> Option<T>) -> T {
    for _ in 0..12_000 {
        if let Some(found) = look() {
            return found;
        }
        std::thread::sleep(std::time::Duration::from_millis(25));
    }
    panic!("it did not happen in five minutes")
}

/// Sends a signal, by its name.
pub fn signal(child: &std::process::Child, name: &str) {
    run(Command::new("kill").args([format!("-{name}"), child.id().to_string()]), "").ok();
}

/// FNV-1a.
pub fn hash(text: &str) -> u64 {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, step)
}
