//! A bundle in Java runs on a judge as its source does at home.

use super::pasted;
use crate::support::*;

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
