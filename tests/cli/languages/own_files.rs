//! A solution's other files are found as its plain compiler finds them, and a bundle needs none.

use crate::judge::{assert_verdict, judge, with_twice};
use crate::support::*;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

const CLASS: &str = "struct Twice { int f(int n) { return TWO * n; } };\n";

#[test]
fn a_header_beside_the_file_comes_first() {
    if !has("g++") {
        return;
    }
    // The system has a `search.h` too, and `lib` a `t.h`.
    let folder = with_twice(&[
        ("a.cpp", &format!("#include \"search.h\"\n#include \"t.h\" /* my\n lib */\n{CLASS}")),
        ("search.h", "#define ONE 1\n"),
        ("t.h", "#define TWO (ONE + ONE)\n"),
        ("lib/t.h", "#define TWO 3\n"),
    ]);
    let with_lib = |arguments| folder.tcrun_with("CXXFLAGS", "-Ilib", arguments);
    assert_verdict(with_lib("judge twice a.cpp --time-limit 60"), "AC");
    let bundle = with_lib("bundle twice a.cpp").ok();
    assert!(bundle.contains("(ONE + ONE)") && !bundle.contains("TWO 3"), "{bundle}");
}

#[test]
fn a_module_beside_the_file_comes_first() {
    if !has("python3") {
        return;
    }
    for module in ["queue", "traceback"] {
        let source = format!("from {module} import V\n{}", twice("return V * n"));
        let folder = with_twice(&[("a.py", &source), (&format!("{module}.py"), "V = 2")]);
        judge(&folder, "twice a.py", "AC");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_folders_name_need_not_be_text() {
    if !has("python3") {
        return;
    }
    let source = format!("import util\n{}", twice("return util.V * n"));
    let folder = with_twice(&[("mine/a.py", &source), ("mine/util.py", "V = 2")]);
    let odd = folder.path("").join(OsStr::from_bytes(b"caf\xe9"));
    std::fs::rename(folder.path("mine"), &odd).unwrap();
    assert_verdict(
        run(folder.command("judge twice --time-limit 60").arg(odd.join("a.py")), ""),
        "AC",
    );
}

#[test]
#[ignore = "slow"]
fn what_only_this_environment_has_is_put_in_or_refused() {
    if !has("python3") {
        return;
    }
    let folder = with_twice(&[
        ("mine/a.py", &format!("import algo\n{}", twice("return algo.V * n"))),
        ("mine/b.py", &twice("return 2 * n")),
        (
            "mine/rules.py",
            "import algo\nclass Twice:\n  def checkData(self, n): return '' if algo.V else 'no'\n",
        ),
        ("elsewhere/algo.py", "V = 2"),
    ]);
    let with_path =
        |arguments| folder.tcrun_with("PYTHONPATH", folder.path("elsewhere"), arguments);
    assert_verdict(with_path("judge twice mine/a.py --time-limit 60"), "AC");
    folder.write("main.py", with_path("bundle twice mine/a.py").ok());
    assert_eq!(folder.shell("python3 main.py", "21").ok(), "42\n");

    // A file of data cannot be put in.
    std::fs::remove_file(folder.path("elsewhere/algo.py")).unwrap();
    folder.write("elsewhere/algo/__init__.py", "V = int(open(__file__[:-11] + 'v').read())");
    folder.write("elsewhere/algo/v", "2");
    assert_eq!(with_path("bundle twice mine/a.py").fails(2, "algo").stdout, "");
    with_path("export twice --reference mine/b.py --rules mine/rules.py --out package")
        .fails(2, "algo");
    assert!(!folder.path("package/twice").exists());
}
