//! A bundle in C++, Python or Java runs on a judge as its source does at home.

use crate::support::*;

/// What the bundle of that file prints, alone in a folder and under that name.
fn pasted(folder: &Folder, file: &str, name: &str, commands: &str) -> String {
    let bundle = folder.tcrun(&format!("bundle {file}")).ok();
    let judge = Folder::with(&[(name, &bundle)]);
    let outcome = judge.shell(commands, "21");
    assert_eq!(outcome.code, Some(0), "{}\n{bundle}", outcome.stderr);
    outcome.stdout
}

#[test]
fn a_header_that_was_put_in_is_there_for_has_include() {
    if !has("g++") {
        return;
    }
    let source = "#include <cstdio>\n#if __has_include(\"k.hpp\") && !__has_include(\"none.hpp\")\n#include \"k.hpp\"\n#else\n\
        const int K = 1;\n#endif\nint main() { printf(\"%d\", K); }";
    let hidden = "#define NAME \"k.hpp\"\n#if __has_include(NAME)\nint main() { return 1; }\n#else\nint main() {}\n#endif";
    let folder =
        Folder::with(&[("a.cpp", source), ("k.hpp", "const int K = 7;"), ("hidden.cpp", hidden)]);
    assert_eq!(pasted(&folder, "a.cpp", "a.cpp", "g++ a.cpp && ./a.out"), "7");
    folder.tcrun("bundle hidden.cpp").fails(2, "would be another program");
}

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
    folder.tcrun("bundle a.py").fails(2, "line 3");
}

#[test]
#[ignore = "needs other toolchains"]
fn and_so_it_does_under_pypy_and_python_2() {
    let folder = with_packages();
    for python in ["pypy3".to_string(), std::env::var("PYTHON2").unwrap()] {
        assert_eq!(pasted(&folder, "a.py", "m.py", &format!("{python} m.py")), PRINTED);
    }
    assert!(
        folder
            .tcrun_with("PYTHON", std::env::var("PYTHON2").unwrap(), "bundle a.py")
            .ok()
            .contains("TWO = 2")
    );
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
    folder.tcrun("bundle data.py").fails(2, "table.txt");
    folder.tcrun("bundle computed.py").fails(2, "line 1");
    let line = "python3 -m venv --without-pip env && touch \"$(echo env/lib/*/site-packages)/installed_thing.py\" && PYTHON=env/bin/python tcrun bundle uses.py";
    assert_eq!(
        folder.shell(line, "").fails(0, "the judge has to have installed_thing").stdout,
        "import installed_thing"
    );
}

const RUN_JAVA: &str = "javac Main.java && java Main";

#[test]
#[ignore = "slow"]
fn a_java_bundle_runs_as_main_with_the_classes_that_it_needs() {
    if !has("javac") {
        return;
    }
    let task = "package round1;\nimport lib.*;\npublic class TaskA { public static void main(String[] a) { System.out.println(Calc.two() * Far.TEN + lib.Far.one()); } }";
    let folder = Folder::with(&[
        ("round1/TaskA.java", task),
        (
            "round1/Calc.java",
            "package round1;\nimport java.util.*;\npublic class Calc { static int two() { return Arrays.asList(1, 1).size(); } }",
        ),
        ("round1/Broken.java", "no Java"),
        (
            "lib/Far.java",
            "package lib;\npublic final class Far { public static final int TEN = 10; public static int one() { return 1; } }",
        ),
    ]);
    assert_eq!(pasted(&folder, "round1/TaskA.java", "Main.java", RUN_JAVA), "21\n");
}

#[test]
#[ignore = "slow"]
fn java_in_two_files_is_judged_and_what_cannot_be_merged_is_refused() {
    let main = |body: &str, imports: &str| {
        format!(
            "{imports}\npublic class Main {{ public static void main(String[] a) {{ System.out.println({body}); }} }}"
        )
    };
    let calc = |n: i32| format!("class Calc {{ static int two() {{ return {n}; }} }}");
    let folder = Folder::with(&[
        ("Main.java", &main("Calc.two()", "")),
        ("Calc.java", &calc(2)),
        ("test/1.in", ""),
        ("test/1.out", "2"),
    ]);
    crate::judge::judge(&folder, "test Main.java", "AC");
    assert_eq!(pasted(&folder, "Main.java", "Main.java", RUN_JAVA), "2\n");
    folder.write("Calc.java", calc(3));
    crate::judge::judge(&folder, "test Main.java", "WA");

    folder.write("D.java", "public interface D { static void main(String[] a) { System.out.println(Main.k); } } class Main { static int k = 4; }");
    assert_eq!(pasted(&folder, "D.java", "Main.java", RUN_JAVA), "4\n");

    folder.write("lib/Stack.java", "package lib; public class Stack { public static int two() { return 2; } public int size() { return 9; } }");
    folder.write("Main.java", main("two()", "import static lib.Stack.two;"));
    folder.tcrun("bundle Main.java").fails(2, "import static lib.Stack.two;");
    folder.write("Main.java", main("new Stack().size() + lib.Stack.two()", "import java.util.*;"));
    folder.tcrun("bundle Main.java").fails(2, "java.util.Stack");
}
