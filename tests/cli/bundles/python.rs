//! A bundle in Python runs on a judge as its source does at home.

use super::{assert_noted, pasted};
use crate::support::*;

fn with_packages() -> Folder {
    let source = "import os, sys\nsys.path.append(os.path.join(os.path.dirname(os.path.abspath(__file__)), 'far'))\n\
        from kit.k import K\nimport away\nn = int(sys.stdin.readline())\nfrom kit import late\nprint(K * n + away.A + late.f())\nprint(late.TEXT)";
    Folder::with(&[
        ("a.py", source),
        ("kit/__init__.py", ""),
        (
            "kit/k.py",
            "from .inner.two import TWO as K\nif __name__ == '__main__':\n    import kit.unused",
        ),
        ("kit/inner/__init__.py", ""),
        ("kit/inner/two.py", "TWO = 2"),
        (
            "kit/late.py",
            "# BEGIN CUT HERE\nTEXT = '\"\"\"\\\\n' + r'''\\x41\"'''\n# END CUT HERE\ndef f():\n    from . import lazy\n    return lazy.L",
        ),
        ("kit/lazy.py", "L = 100"),
        ("kit/unused.py", "NEVER_IMPORTED = 1"),
        ("far/away.py", "A = 1000"),
    ])
}

const PRINTED: &str = "1142\n\"\"\"\\n\\x41\"\n";

#[test]
fn a_python_bundle_holds_the_modules_that_it_needs() {
    if !has("python3") {
        return;
    }
    let folder = with_packages();
    assert!(!folder.tcrun("bundle a.py").ok().contains("NEVER_IMPORTED"));
    std::fs::remove_file(folder.path("kit/__init__.py")).unwrap();
    assert_eq!(
        pasted(&folder, "a.py", "m.py", "python3 m.py && ls -A"),
        format!("{PRINTED}m.py\n")
    );
}

#[test]
#[ignore = "slow"]
fn what_is_imported_only_after_the_input_is_there_too() {
    let folder = with_packages();
    folder.write("kit/__init__.py", "__all__ = ['lazy']");
    let late = "import sys\nn = int(input())\nsys.path.append('far')\nimport away\nfrom kit import *\nprint(n + away.A + lazy.L)";
    folder.write("a.py", late);
    assert_eq!(pasted(&folder, "a.py", "m.py", "python3 m.py"), "1121\n");
    folder.write("a.py", "import os\nfrom kit import lazy\nprint(lazy.L, flush=True)\nos._exit(0)");
    assert_eq!(pasted(&folder, "a.py", "m.py", "python3 m.py"), "100\n");
    folder.write("a.py", late.replace("'far'", "'far' * (n > 0)"));
    folder.tcrun("bundle a.py").fails(2, "a.py: line 3: a bundle cannot tell which folder");
}

#[test]
#[ignore = "needs other toolchains"]
fn a_python_bundle_holds_its_modules_under_pypy_and_python_2() {
    let Ok(python_2) = std::env::var("PYTHON2") else { return skip("PYTHON2 names no Python 2.7") };
    let folder = with_packages();
    for python in ["pypy3", &python_2] {
        assert_eq!(pasted(&folder, "a.py", "m.py", &format!("{python} m.py")), PRINTED);
    }
    assert!(folder.tcrun_with("PYTHON", &python_2, "bundle a.py").ok().contains("TWO = 2"));
}

#[test]
#[ignore = "slow"]
fn what_a_python_bundle_cannot_hold_is_named() {
    let folder = Folder::with(&[
        (
            "data.py",
            "import os\nprint(open(os.path.join(os.path.dirname(__file__), 'table.txt')).read())",
        ),
        ("table.txt", "1"),
        ("computed.py", "__import__(input())"),
        ("uses.py", "import installed_thing"),
    ]);
    assert_noted(&folder, "bundle data.py", "data.py: line 2 opens table.txt");
    folder
        .tcrun("bundle computed.py")
        .fails(2, "computed.py: line 1: a bundle cannot tell which module");
    let line = "python3 -m venv --without-pip env && touch \"$(echo env/lib/*/site-packages)/installed_thing.py\" && PYTHON=env/bin/python tcrun bundle uses.py";
    let outcome = folder.shell(line, "");
    assert!(outcome.stderr.contains("the judge has to have installed_thing"), "{outcome:#?}");
    assert_eq!(outcome.ok(), "import installed_thing");
}

#[test]
fn a_program_keeps_the_encoding_that_it_declares() {
    let folder = Folder::with(&[]);
    // These two bytes are one character in GBK.
    folder.write("a.py", b"# coding: gbk\nprint(len('#\xd6\xd0'))");
    assert_eq!(pasted(&folder, "a.py", "m.py", "python3 m.py"), "2\n");
    folder.write("a.py", b"print(len('#\xd6\xd0'))");
    folder.tcrun("bundle a.py").fails(2, "a.py: line 1 has bytes that are not UTF-8");
}
