//! A generator, a checker or a reference in Python is forked from an interpreter that has already
//! started. Each run must still act as a fresh `python3` does.

use crate::support::*;

/// Each of these prints something that a careless fork would get wrong.
const PROGRAMS: [&str; 15] = [
    "import os, sys\nprint(__name__, os.path.basename(__file__), len(sys.argv), input(), sys.modules['__main__'].__dict__ is globals())",
    "print(open(0).read())",
    "import os, sys\nprint(os.fstat(0).st_size, sys.stdin.buffer.read(), sys.stdin.seekable(), os.open(__file__, 0))",
    "import random\nrandom.runs = getattr(random, 'runs', 0) + 1\nprint(random.runs, input())",
    "import random\nrandom.seed(input())\nprint(random.random())",
    "import os\nprint(os.path.exists('left'), os.environ.get('LEFT'))\nos.environ['LEFT'] = '1'\nopen('left', 'w').close()\nos.remove('left')",
    "import atexit\natexit.register(print, input())\nprint('first')",
    "import threading, time\nthreading.Thread(target=lambda: (time.sleep(0.05), print(input()))).start()",
    "out = open(1, 'w')\nout.write(input())",
    "import os\nclass Out:\n    def __del__(self):\n        os.write(1, text)\ntext = input().encode()\nout = Out()",
    "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nprint(input())",
    "import sys\nprint(input(), end='')\nsys.exit()",
    "import sys\nprint(input())\nsys.stdout.close()",
    "import random, resource, statistics\nprint(resource.OWN, statistics.OWN)",
    "import multiprocessing\ndef twice(n):\n    return 2 * n\nif __name__ == '__main__':\n    with multiprocessing.Pool(1) as pool:\n        print(pool.map(twice, [input()]))",
];

#[test]
#[ignore = "slow"]
fn a_reference_prints_what_a_fresh_interpreter_does() {
    let folder = Folder::with(&[
        ("gen.py", "print(1)"),
        ("resource.py", "OWN = 1"),
        ("statistics.py", "OWN = 2"),
    ]);
    for program in PROGRAMS {
        folder.write("a.py", program);
        for number in 1..=3 {
            let input = format!("{}\n", number * 7_i32.pow(number as u32));
            folder.write(
                &format!("test/a/{number}.out"),
                folder.shell("python3 -B a.py", &input).ok(),
            );
            folder.write(&format!("test/a/{number}.in"), input);
        }
        let outcome =
            folder.tcrun("judge a.py --reference a.py --generator gen.py --random 3 --jobs 1");
        assert!(outcome.stdout.contains("AC on"), "{program}\n{outcome:#?}");
    }
}

#[test]
fn a_generator_gets_its_seed_and_draws_anew_without_one() {
    if !has("python3") {
        return;
    }
    let generator = "import random, sys\n\
        with open('drawn', 'a') as log:\n    print(*sys.argv[1:], random.getrandbits(64), file=log)\nprint(sys.argv[1])";
    let folder = Folder::with(&[("gen.py", generator), ("a.py", "print(input())")]);
    folder.tcrun("judge a.py --reference a.py --generator gen.py --random 6 --jobs 1").ok();
    let drawn = folder.read("drawn");
    let (seeds, numbers): (Vec<_>, std::collections::BTreeSet<_>) =
        drawn.lines().map(|line| line.split_once(' ').unwrap()).unzip();
    assert_eq!(seeds, ["1", "2", "3", "4", "5", "6"]);
    assert_eq!(numbers.len(), 6, "{drawn}");
}

#[test]
#[ignore = "slow"]
fn a_generator_fails_as_it_would_alone() {
    let folder = Folder::with(&[("a.py", "print(input())")]);
    for (failure, message) in [
        ("sys.exit(3)", "exited with code 3"),
        ("sys.exit('no such seed')", "exited with code 1\nno such seed"),
        ("1 / 0", "File \"gen.py\", line 3, in <module>"),
        ("os.abort()", "killed by SIGABRT"),
    ] {
        folder.write(
            "gen.py",
            format!("import os, sys\nif sys.argv[1] == '2':\n    {failure}\nprint(1)"),
        );
        let outcome = folder.tcrun("judge a.py --reference a.py --generator gen.py --random 3");
        let said = outcome.fails(2, "seed 2").fails(2, message).stderr;
        assert!(!said.contains("tcrun_"), "{said}");
    }
}

#[test]
#[ignore = "slow"]
fn a_reference_that_is_stopped_is_forked_again_for_the_next_case() {
    let folder = Folder::with(&[
        ("gen.py", "import sys\nseed = int(sys.argv[1])\nprint(10**18 if seed == 1 else seed)"),
        ("slow.py", "n = int(input())\nwhile n > 9:\n    pass\nprint(n)"),
        ("a.py", "n = int(input())\nprint(n + (n == 3))"),
    ]);
    let outcome = folder.tcrun(
        "judge a.py --reference slow.py --generator gen.py --random 3 --jobs 1 --time-limit 1",
    );
    assert!(outcome.code == Some(1) && outcome.stdout.contains("WA"), "{outcome:#?}");
}

#[test]
#[ignore = "needs other toolchains"]
fn helpers_are_forked_under_pypy_and_python_2() {
    let Ok(python_2) = std::env::var("PYTHON2") else { return skip("PYTHON2 names no Python 2.7") };
    let folder = Folder::with(&[
        ("gen.py", "import random\nprint(random.getrandbits(60))"),
        ("a.py", "import sys\nsys.stdout.write(sys.stdin.read())"),
    ]);
    for python in ["pypy3", &python_2] {
        let arguments = "judge a.py --reference a.py --generator gen.py --random 5 --jobs 1";
        let report = folder.tcrun_with("PYTHON", python, arguments).ok();
        assert!(report.contains("AC on 5 cases") && !report.contains("distinct"), "{report}");
    }
}

#[test]
fn a_checker_keeps_its_assertions() {
    if !has("python3") {
        return;
    }
    let folder = Folder::with(&[
        ("a.py", "print(2)"),
        ("c.py", "import sys\nassert open(sys.argv[2]).read().split() == ['1'], 'not one'"),
        ("test/a/1.in", "1\n"),
        ("test/a/1.out", "1\n"),
    ]);
    for (name, value, checker) in [
        ("PYTHONOPTIMIZE", "1", "c.py"),
        ("PYTHONOPTIMIZE", "1", "'python3 c.py'"),
        ("PYTHON", "python3 -O", "c.py"),
        ("PYTHON", "python3 -BOu", "c.py"),
    ] {
        let outcome = folder.tcrun_with(name, value, &format!("judge a.py --checker {checker}"));
        assert!(outcome.code == Some(1) && outcome.stdout.contains("not one"), "{outcome:#?}");
    }
}

#[test]
fn a_relative_pythonpath_is_read_from_the_current_folder() {
    if !has("python3") {
        return;
    }
    let folder = Folder::with(&[
        ("a.py", "import seven\nprint(seven.N)"),
        ("lib/seven.py", "N = 7"),
        ("test/a/1.in", "1\n"),
        ("test/a/1.out", "7\n"),
    ]);
    folder.tcrun_with("PYTHONPATH", "lib", "judge a.py").ok();
}

#[test]
fn helpers_share_an_interpreter_and_solutions_do_not() {
    if !has("python3") {
        return;
    }
    // Only an interpreter that forks has imported `cmath` ahead of the program.
    let log_start = "import os, sys\n\
        with open(os.path.splitext(__file__)[0] + '.log', 'w') as log:\n    print('cmath' in sys.modules, file=log)\n\
        import cmath\nprint(1)";
    let folder =
        Folder::with(&[("gen.py", log_start), ("brute.py", log_start), ("a.py", log_start)]);
    folder.tcrun("judge a.py --reference brute.py --generator gen.py --random 1").ok();
    let logs = ["gen.log", "brute.log", "a.log"].map(|name| folder.read(name));
    assert_eq!(logs, ["True\n", "True\n", "False\n"]);
}
