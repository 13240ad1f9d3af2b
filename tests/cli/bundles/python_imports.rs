//! How `bundle` finds a Python program's modules, without running the program or any of them.

use super::{assert_noted, pasted};
use crate::support::*;

const OVERWRITE: &str = "open('precious.txt', 'w')";

#[test]
fn bundling_changes_no_file() {
    if has("python3") {
        assert_no_file_changes("python3");
    }
}

#[test]
#[ignore = "needs other toolchains"]
fn bundling_changes_no_file_under_pypy_and_python_2() {
    let Ok(python_2) = std::env::var("PYTHON2") else { return skip("PYTHON2 names no Python 2.7") };
    assert_no_file_changes("pypy3");
    assert_no_file_changes(&python_2);
}

fn assert_no_file_changes(python: &str) {
    let source = "import os, sys, gen\ntry:\n    import pathlib\nexcept ImportError:\n    pass\n\
        open(os.path.join(os.path.dirname(__file__), 'precious.txt'), 'w')\n\
        def never():\n    import gen\n\
        sys.path.append(open('precious.txt', 'w').name)\n\
        sys.path.append(str(pathlib.Path('precious.txt').write_text('')))\n\
        sys.path.append(str(pathlib.Path('gen.py').replace('precious.txt')))\n\
        sys.path.append(str(os.remove('precious.txt')))\n\
        sys.path.append(str(__import__('os').system('rm precious.txt')))\n\
        folder = os.unlink('precious.txt')\nsys.path.append(folder)\n\
        sys.path.append(gen.FOLDER)\n\
        import kit.part\n";
    let folder = Folder::with(&[("a.py", source), ("precious.txt", "by hand")]);
    // The last three are names of the library's modules, which the search itself imports.
    for module in ["gen", "kit/__init__", "kit/part", "json", "ast", "sitecustomize"] {
        folder.write(&format!("{module}.py"), OVERWRITE);
    }
    let listing = || folder.shell("ls -AR", "").ok();
    let before = listing();
    let mut bundle = folder.command("bundle a.py");
    assert!(run(bundle.env("PYTHONPATH", ".").env("PYTHON", python), "").ok().contains("kit.part"));
    assert_eq!(folder.read("precious.txt"), "by hand");
    assert_eq!(listing(), before);
}

/// Each of these leads `contest/a.py`, when it is run from the folder above, to `lib/seven.py`.
const WAYS_TO_THE_LIBRARY: [&str; 17] = [
    "import sys\nsys.path.append('lib')",
    "import os, sys\nos.chdir(os.path.dirname(os.path.abspath(__file__)))\nsys.path.append('../lib')",
    "import os, sys\nos.chdir(os.path.dirname(__file__))\nsys.path.append('../lib')",
    "import sys as s, os.path as p\nhere = p.dirname(__file__)\ns.path += [here + '/../lib']",
    "from sys import path\npath[:0] = ['lib']",
    "from sys import *\npath.insert(1, 'lib')",
    "__import__('sys').path.append('lib')",
    "import site\nsite.addsitedir('lib')",
    "import sys\nfolders = sys.path\nfolders.append('lib')",
    "import sys\nfrom pathlib import Path\nlib = Path(__file__).resolve().parent.parent / 'lib'\n\
     if str(lib) not in sys.path:\n    sys.path.insert(0, f'{lib}')",
    "import sys\nfor name in ['lib', 'decoy']:\n    sys.path.append(name)",
    "import os, sys\nfor name in ['none', 'lib', 'decoy']:\n    if os.path.isdir(name):\n        sys.path.insert(0, name)\n        break",
    "import os, sys\nd = os.path.dirname(os.path.abspath(__file__))\n\
     while d != '/' and not os.path.isdir(d + '/lib'):\n    d = os.path.dirname(d)\nsys.path.append(d + '/lib')",
    "import sys\nif sys.platform == 'win32':\n    sys.path.append('decoy')\nelse:\n    sys.path.append('lib')",
    "import sys\ntry:\n    import seven\nexcept ImportError:\n    sys.path.append('lib')",
    "import sys\ndef prepare():\n    sys.path.append('lib')\nprepare()\nsys.path.append('decoy')",
    "import set_path",
];

#[test]
#[ignore = "slow"]
fn the_path_is_followed_as_python_follows_it_from_the_current_folder() {
    let folder = Folder::with(&[
        ("lib/seven.py", "N = 7"),
        ("decoy/seven.py", "N = 8"),
        ("contest/set_path.py", "import sys\nsys.path.append('lib')"),
    ]);
    for way in WAYS_TO_THE_LIBRARY {
        folder.write("contest/a.py", format!("{way}\nimport seven\nprint(seven.N * int(input()))"));
        assert_eq!(folder.shell("python3 -B contest/a.py", "21").ok(), "147\n", "{way}");
        assert_eq!(pasted(&folder, "contest/a.py", "m.py", "python3 m.py"), "147\n", "{way}");
        assert!(!folder.tcrun("bundle contest/a.py").stderr.contains("note"), "{way}");
    }
}

#[test]
fn an_import_takes_the_path_as_it_is_at_that_line() {
    if !has("python3") {
        return;
    }
    let folder = Folder::with(&[
        (
            "contest/a.py",
            "import sys, one\nsys.path.insert(0, '.')\nimport two\nprint(one.N, two.N)",
        ),
        ("contest/one.py", "N = 'beside'"),
        ("contest/two.py", "N = 'beside'"),
        ("one.py", "N = 'above'"),
        ("two.py", "N = 'above'"),
    ]);
    assert_eq!(pasted(&folder, "contest/a.py", "m.py", "python3 m.py"), "beside above\n");
}

#[test]
fn a_package_may_extend_its_own_path() {
    if !has("python3") {
        return;
    }
    let init = "import os as _os\nfor _part in ('numbers', 'graphs'):\n    \
        __path__.append(_os.path.join(_os.path.dirname(__file__), _part))";
    let folder = Folder::with(&[
        ("a.py", "from kit import flow\nimport kit.graphs.flow\nprint(flow.N, kit.graphs.flow.N)"),
        ("kit/__init__.py", init),
        ("kit/graphs/flow.py", "import os\nos.chdir(os.path.dirname(__file__))\nN = 5"),
    ]);
    assert_eq!(pasted(&folder, "a.py", "m.py", "python3 m.py"), "5 5\n");
}

#[test]
fn a_module_that_is_missing_or_optional_is_named() {
    if !has("python3") {
        return;
    }
    let source = "import sys, needed\nif sys.version_info[0] < 3:\n    import cStringIO\n\
        try:\n    import debug, needed\nexcept ImportError:\n    pass\n\
        def late():\n    import nowhere\n";
    let folder = Folder::with(&[("a.py", source), ("debug.py", ""), ("needed.py", "")]);
    let said = assert_noted(&folder, "bundle a.py", "a.py: line 9: `nowhere` cannot be found");
    assert!(said.contains("a.py: line 5: debug.py is put in"), "{said}");
    assert!(!said.contains("cStringIO") && !said.contains("needed"), "{said}");
}

#[test]
fn a_choice_between_two_modules_is_not_guessed() {
    if !has("python3") {
        return;
    }
    let folder = Folder::with(&[
        ("a.py", "import sys\nif input():\n    sys.path.insert(0, 'lib')\nimport seven"),
        ("lib/seven.py", "N = 7"),
    ]);
    assert!(folder.tcrun("bundle a.py").ok().contains("N = 7"));
    folder.write("seven.py", "N = 8");
    folder
        .tcrun("bundle a.py")
        .fails(2, "a.py: line 3: a bundle cannot tell whether this line runs");
}

#[test]
fn a_name_that_the_text_spells_out_may_be_imported_by_a_call() {
    if !has("python3") {
        return;
    }
    let source = "from importlib import import_module\n\
        for part in ['one', 'two']:\n    print(import_module('.' + part, 'kit').N)";
    let folder =
        Folder::with(&[("a.py", source), ("kit/one.py", "N = 1"), ("kit/two.py", "N = 2")]);
    assert_eq!(pasted(&folder, "a.py", "m.py", "python3 m.py"), "1\n2\n");
}

#[test]
fn an_import_that_does_not_run_does_not_choose_the_module() {
    if !has("python3") {
        return;
    }
    let source = "import sys\nsys.path.append('v1')\nif len(sys.argv) > 1:\n    import kit.m\n\
        sys.path.insert(0, 'v2')\nimport kit.m\nprint(kit.m.N)";
    let folder =
        Folder::with(&[("a.py", source), ("v1/kit/m.py", "N = 1"), ("v2/kit/m.py", "N = 2")]);
    assert_eq!(pasted(&folder, "a.py", "m.py", "python3 m.py"), "2\n");
    folder.write("a.py", source.replace("len(sys.argv) > 1", "input()"));
    folder
        .tcrun("bundle a.py")
        .fails(2, "a.py: line 4: a bundle cannot tell whether this import runs");
}

#[test]
fn a_condition_that_takes_for_ever_is_given_up() {
    if !has("python3") {
        return;
    }
    let mut source = String::from("import sys\ndef never():\n");
    for test in [
        "9**9**9 > 1",
        "1 << 99999999999",
        "[0] * 99999 * 99999",
        "any(0 for a in 'a' * 9999 for b in 'b' * 9999 for c in 'c' * 9999)",
    ] {
        source += &format!("    if {test}:\n        import seven\n");
    }
    source += "    name = 'a'\n    while name:\n        name += name\n    sys.path.append(name)\n";
    let folder = Folder::with(&[("a.py", &source), ("seven.py", "N = 7")]);
    assert!(folder.tcrun("bundle a.py").ok().contains("N = 7"));
}

#[test]
#[ignore = "slow"]
fn a_line_that_needs_the_users_folders_is_named() {
    let start = "import os, sys, pathlib\nd = os.path.dirname(os.path.abspath(__file__))\n";
    let folder = Folder::with(&[("lib/seven.py", "")]);
    for (line, way) in [
        (3, "if os.path.isdir(d + '/lib'):\n    sys.path.append('lib')\n    import seven"),
        (4, "there = os.path.exists('lib')\nif there:\n    import lib.seven"),
        (3, "sys.path.append(str(next(p for p in pathlib.Path(d).iterdir() if p.is_dir())))"),
        (
            3,
            "while not pathlib.Path(d, 'lib/seven.py').exists():\n    d = os.path.dirname(d)\nsys.path.append(d)",
        ),
        (5, "if os.path.isdir('lib'):\n    found = 'lib'\nsys.path.append(found)"),
        (3, "sys.path.append(os.environ['MYLIB'])"),
        (3, "os.chdir('lib')"),
    ] {
        folder.write("a.py", format!("{start}{way}"));
        let said = folder.tcrun_with("MYLIB", "lib", "bundle a.py").stderr;
        assert!(
            said.contains(&format!("a.py: line {line} depends on your folders")),
            "{way}\n{said}"
        );
    }
}

#[test]
#[ignore = "slow"]
fn a_module_that_is_reached_in_another_way_is_put_in_or_noted() {
    let folder = Folder::with(&[("seven.py", "print(7)")]);
    for way in [
        "import importlib\nload = importlib.import_module\nload('seven')",
        "import importlib\nimportlib.import_module(name='seven')",
        "exec('import seven')",
        "TYPE_CHECKING = True\nif TYPE_CHECKING:\n    import seven",
        "import importlib.util\nif importlib.util.find_spec('seven'):\n    print(7)",
    ] {
        folder.write("a.py", way);
        assert_eq!(pasted(&folder, "a.py", "m.py", "python3 m.py"), "7\n", "{way}");
    }
    for (way, note) in [
        (
            "u.spec_from_file_location('seven', 'seven.py')",
            "`importlib.util.spec_from_file_location` looks",
        ),
        ("runpy.run_path('seven.py')", "`runpy.run_path` looks for files"),
        ("pkgutil.get_data('seven', 'table.txt')", "`pkgutil.get_data` looks for files"),
        ("pkgutil.iter_modules(['.'])", "`pkgutil.iter_modules` looks for files"),
        ("exec('import ' + input())", "a bundle cannot tell which module"),
        ("list(map(__import__, ['seven']))", "a bundle cannot tell which module"),
    ] {
        folder.write("a.py", format!("import importlib.util as u, pkgutil, runpy\n{way}"));
        assert_noted(&folder, "bundle a.py", &format!("a.py: line 2: {note}"));
    }
}
