//! The limits on time, memory and output, and what is left after a run or Ctrl-C.

use super::*;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, Stdio};
use std::time::Duration;

fn judge_script(options: &str, script: &str) -> (Folder, Command) {
    let folder = with_one_case(&[("script", script), ("tmp/.keep", "")]);
    let mut command =
        folder.command(&format!("judge BisquareSums --cases one {options} -- sh script"));
    command.env("TMPDIR", folder.path("tmp"));
    (folder, command)
}

#[track_caller]
fn assert_script(options: &str, script: &str, verdict: &str) -> String {
    let (_folder, mut command) = judge_script(options, script);
    assert_verdict(run(&mut command, ""), verdict)
}

/// A script's background job starts with SIGINT ignored, and would hand that on.
fn heeding_ctrl_c(command: &mut Command) -> &mut Command {
    // SAFETY: `signal` may be called between `fork` and `exec`.
    unsafe {
        command.pre_exec(|| {
            libc::signal(libc::SIGINT, libc::SIG_DFL);
            Ok(())
        })
    }
}

fn is_running(folder: &Folder) -> bool {
    let state =
        run(Command::new("ps").args(["-o", "stat=", "-p", folder.read("pid").trim()]), "").stdout;
    !state.trim().is_empty() && !state.contains('Z')
}

#[test]
fn each_limit_has_its_verdict() {
    let report = assert_script("--time-limit 0.2 --memory-limit 64", "sleep 600", "TLE");
    assert!(report.contains("0.2 s, 64 MB"), "{report}");
    assert_script("--time-limit 60", "yes", "OLE");
    assert_script("--time-limit 60", "yes >&2", "OLE");
    assert!(
        assert_script("--time-limit 60", "echo 4; exit 3", "RE").contains("exited with code 3")
    );
}

#[test]
fn memory_counts_in_a_child_that_never_ends() {
    if has("python3") {
        let hog = "python3 -c \"import time; x = b'x' * 99_000_000; time.sleep(600)\"; echo 4";
        assert_script("--time-limit 60 --memory-limit 50", hog, "MLE");
    }
}

#[test]
fn a_large_case_neither_blocks_nor_counts_as_the_solutions_memory() {
    let board = format!("ScrabFortune a {{{}}} 0", "b,".repeat(1_000_000));
    let folder = Folder::with(&[("big/a.in", &board), ("big/a.out", "IMPOSSIBLE")]);
    let chatty = "sh -c 'head -c 5000000 /dev/zero >&2; echo IMPOSSIBLE'";
    judge(&folder, &format!("ScrabFortune --cases big --memory-limit 20 -- {chatty}"), "AC");
}

#[test]
#[ignore = "slow"]
fn children_and_temporary_files_go_when_the_solution_ends() {
    let escape = if cfg!(target_os = "linux") { "setsid" } else { "" };
    for (limit, ending, verdict) in [(60, "echo 4", "AC"), (2, "wait", "TLE")] {
        let script = format!("mktemp >&2; {escape} sleep 600 & echo $! > pid; {ending}");
        let (folder, mut command) = judge_script(&format!("--time-limit {limit}"), &script);
        assert_verdict(run(&mut command, ""), verdict);
        assert!(!is_running(&folder));
        assert_eq!(std::fs::read_dir(folder.path("tmp")).unwrap().count(), 1);
    }
}

#[test]
fn children_and_temporary_files_go_at_ctrl_c() {
    let (folder, mut command) =
        judge_script("--time-limit 60", "sleep 600 & echo $! > new; mv new pid; wait");
    let mut tcrun = heeding_ctrl_c(&mut command).stdout(Stdio::null()).spawn().unwrap();
    while !folder.path("pid").exists() {
        assert!(tcrun.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(10));
    }
    assert!(is_running(&folder));
    run(Command::new("kill").args(["-INT", &tcrun.id().to_string()]), "").ok();
    assert_eq!(tcrun.wait().unwrap().signal(), Some(2));
    assert!(!is_running(&folder));
    assert_eq!(std::fs::read_dir(folder.path("tmp")).unwrap().count(), 1);
}

#[test]
fn a_signal_that_was_ignored_stays_ignored() {
    let folder = with_one_case(&[("script", "kill -HUP $(cat pid); sleep 0.2; echo 4")]);
    let line = "trap '' HUP; echo $$ > pid; exec \"$0\" judge BisquareSums --cases one --time-limit 60 -- sh script";
    assert_verdict(
        run(Command::new("sh").current_dir(folder.path("")).args(["-c", line, TCRUN]), ""),
        "AC",
    );
}

#[test]
fn ctrl_c_while_shrinking_keeps_the_verdict_and_the_case() {
    let folder = with_one_case(&[(
        "script",
        "[ -e seen ] && kill -INT $(cat pid) && sleep 600; touch seen; echo 0",
    )]);
    let line = "echo $$ > pid; exec \"$0\" judge BisquareSums --cases one --time-limit 600 --save saved -- sh script";
    let outcome = run(
        heeding_ctrl_c(&mut Command::new("sh"))
            .current_dir(folder.path(""))
            .args(["-c", line, TCRUN]),
        "",
    );
    assert!(outcome.stdout.ends_with("WA on case 1 of 1 (a)\n"), "{outcome:?}");
    assert_eq!(folder.read("saved/a.out"), "4\n");
}

#[test]
#[ignore = "slow"]
fn shrinking_does_not_wait_for_a_slow_solution() {
    let script = "[ -e seen ] && sleep 60 && touch waited; touch seen; echo 0";
    let (folder, mut command) = judge_script("--time-limit 600", script);
    assert_verdict(run(&mut command, ""), "WA");
    assert!(folder.path("seen").exists() && !folder.path("waited").exists());
}

#[test]
fn a_nul_in_the_output_is_named() {
    assert_holds(
        &assert_script("--time-limit 60", "printf '4\\000'", "WA"),
        &["the output holds a NUL"],
    );
}

#[test]
fn senseless_limits_are_refused() {
    for option in [
        "--time-limit 0",
        "--time-limit NaN",
        "--time-limit 1e300",
        "--memory-limit 0",
        "--tolerance inf",
    ] {
        tcrun(&format!("judge MinePut {option} -- true"), "").fails(2, "must be");
    }
}
