//! A stress test may run for hours: its memory does not grow, and Ctrl-C ends it with a count.

use super::*;
use std::os::unix::process::CommandExt;
use std::process::Stdio;

#[test]
#[ignore = "slow"]
#[cfg(target_os = "linux")]
fn memory_does_not_grow_with_the_number_of_cases() {
    // The generator runs while tcrun does, and so can note tcrun's peak so far.
    let generator = "grep VmHWM /proc/$(cat pid)/status > peak.$1; head -c 1000000 /dev/zero | tr '\\0' 7; echo $1";
    let folder = Folder::with(&[
        ("gen.sh", generator),
        ("a.cpp", "#include <cstdio>\nint main() { puts(\"1\"); }"),
        ("b.cpp", "#include <cstdio>\nint main() { puts(\"1 \"); }"),
        ("test/1.in", ""),
        ("test/1.out", "1"),
    ]);
    for options in
        ["a.cpp --stress", "a.cpp b.cpp --reference a.cpp --json", "a.cpp --all --reference b.cpp"]
    {
        let line = format!(
            "echo $$ > pid; exec tcrun judge test {options} --generator 'sh gen.sh' --random 120 --time-limit 60"
        );
        folder.shell(&line, "").ok();
        let kilobytes = |case: u32| {
            folder
                .read(&format!("peak.{case}"))
                .split_whitespace()
                .nth(1)
                .unwrap()
                .parse::<u64>()
                .unwrap()
        };
        // Kept in memory, the 80 cases between these two would take 80 MB.
        assert!(
            kilobytes(120) < kilobytes(40) + 20_000,
            "{options}: {} KB, then {} KB",
            kilobytes(40),
            kilobytes(120)
        );
    }
}

#[test]
fn ctrl_c_reports_how_many_cases_had_passed() {
    let folder =
        with_double(&[("gen.sh", "if [ $1 -gt 4 ]; then touch waiting; sleep 600; fi; echo $1")]);
    let mut command = folder.command(
        "judge a.py --generator 'sh gen.sh' --reference a.py --random 1000000 --time-limit 60",
    );
    command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR")).stdout(Stdio::piped());
    // SAFETY: `signal` is safe between `fork` and `exec`. A job in the background starts with Ctrl-C ignored.
    unsafe {
        command.pre_exec(|| {
            libc::signal(libc::SIGINT, libc::SIG_DFL);
            Ok(())
        });
    }
    let child = command.spawn().unwrap();
    wait_for(|| folder.path("waiting").exists().then_some(()));
    signal(&child, "INT");
    let output = child.wait_with_output().unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(
        report.ends_with("no verdict: interrupted after 4 cases had passed\n")
            && !output.status.success(),
        "{report}"
    );
}
