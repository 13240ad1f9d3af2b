//! What C++, Java and C# have in common when they build the program of a text problem.

use crate::judge::{assert_holds, assert_verdict, judge};
use crate::support::*;

/// A folder with that file, and one test whose answer is 1.
fn with_program(name: &str, source: &str) -> Folder {
    Folder::with(&[(name, source), ("test/1.in", "0\n"), ("test/1.out", "1\n")])
}

#[test]
#[ignore = "slow"]
fn local_takes_the_place_of_online_judge() {
    // Each prints 1 if only `LOCAL` is defined.
    let conditional = |before: &str, after: &str| {
        format!("{before}\n#if LOCAL && !ONLINE_JUDGE\n1\n#else\n0\n#endif\n{after}")
    };
    let java = "class Main { public static void main(String[] a) { System.out.println(\
        Boolean.getBoolean(\"LOCAL\") && System.getProperty(\"ONLINE_JUDGE\") == null ? 1 : 0); } }";
    for (tool, name, source) in [
        ("g++", "a.cpp", conditional("#include <cstdio>\nint main() { printf(\"%d\",", "); }")),
        (
            "mcs",
            "a.cs",
            conditional("class A { static void Main() { System.Console.Write(", "); } }"),
        ),
        ("javac", "a.java", java.into()),
    ] {
        if has(tool) {
            let folder = with_program(name, &source);
            judge(&folder, &format!("test {name} --local"), "AC");
            judge(&folder, &format!("test {name}"), "WA");
        }
    }
}

#[test]
#[ignore = "slow"]
fn an_empty_file_is_named_as_the_cause() {
    for (tool, name, message) in
        [("javac", "a.java", "a.java is empty"), ("mcs", "a.cs", "a.cs has no static `Main`")]
    {
        if has(tool) {
            assert_holds(
                &judge(&with_program(name, ""), &format!("test {name}"), "CE"),
                &[message],
            );
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_java_checkers_assertions_are_on_whatever_the_options_say() {
    if !has("javac") {
        return;
    }
    let checker = "class Check { public static void main(String[] files) throws Exception { \
        assert new java.io.FileInputStream(files[1]).read() == '1'; } }";
    let folder = with_program("Check.java", checker);
    let arguments = "judge test --checker Check.java --time-limit 60 -- echo 2";
    assert_verdict(folder.tcrun_with("_JAVA_OPTIONS", "-da", arguments), "WA");
}
