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

/// A folder with a `Main` that prints the expression, and with classes of the package `lib`.
fn printing(imports: &str, expression: &str, library: &[(&str, &str)]) -> Folder {
    let main =
        format!("public static void main(String[] a) {{ System.out.println({expression}); }}");
    let folder =
        Folder::with(&[("Main.java", &format!("{imports}\npublic class Main {{ {main} }}"))]);
    for (name, text) in library {
        folder.write(&format!("lib/{name}.java"), format!("package lib;\n{text}"));
    }
    folder
}

#[test]
#[ignore = "slow"]
fn what_one_package_would_change_is_refused_with_its_cause() {
    if !has("javac") {
        return;
    }
    let overloads = "public class Lib { public static long mul(long a, long b) { return a * b; } \
        static int mul(int a, int b) { return a * b; } }";
    let overload =
        "Main.main(String[]) would use Lib.mul(int, int) and not lib.Lib.mul(long, long)";
    for (expression, library, cause) in [
        ("Lib.mul(100000, 100000)", overloads, overload),
        (
            "((java.util.function.BiFunction<Integer, Integer, Object>) Lib::mul).apply(1, 2)",
            overloads,
            overload,
        ),
        (
            "new Lib() { int step() { return 2; } }.run()",
            "public class Lib { int step() { return 1; } public int run() { return step(); } }",
            "would override lib.Lib.step()",
        ),
        (
            "new Object() { \
             final int SIZE = 1; int f() { return new Lib() { int g() { return SIZE; } }.g(); } }.f()",
            "public class Lib { static final int SIZE = 2; }",
            "would mean another class or constant",
        ),
        (
            "Lib.size() + new List<Integer>() {}.hashCode()",
            "import java.util.List;\npublic class Lib { public static int size() { List<Lib> a = null; return 0; } }",
            "lib/Lib.java imports java.util.List, and Main.java has List",
        ),
    ] {
        let folder = printing("import lib.Lib;", expression, &[("Lib", library)]);
        if expression.contains("List") {
            folder.write("Main.java", folder.read("Main.java") + "\nclass List<T> {}");
        }
        folder.tcrun("bundle Main.java").fails(2, cause);
    }
}

#[test]
#[ignore = "slow"]
fn an_imported_nested_class_is_bundled() {
    if !has("javac") {
        return;
    }
    let graph = "public class Graph { public static class Edge { public int to; public Edge(int to) { this.to = to; } }\n\
        public class Node { public int id = 3; } public enum Kind { TREE, BACK } protected int size = 4; }";
    let expression = "java.util.Arrays.asList(new Edge[] {new Edge(2)}).stream().mapToInt((Edge e) -> e.to).sum() \
        + \" \" + ((Node) new lib.Graph().new Node()).id + \" \" + new lib.Graph() { \
        int f(Kind kind) { switch (kind) { case BACK: return new Object() { int g() { return size; } }.g(); default: return 0; } } \
        }.f(Kind.BACK)";
    for imports in [
        "import lib.Graph.Edge; import lib.Graph.Node; import static lib.Graph.Kind;",
        "import lib.Graph.*; import unused.*;",
    ] {
        let folder = printing(imports, expression, &[("Graph", graph)]);
        folder.write("unused/Spare.java", "package unused; public class Spare {}");
        assert_eq!(pasted(&folder, "Main.java", "Main.java", RUN_JAVA), "2 3 4\n");
    }
}

#[test]
#[ignore = "slow"]
fn a_variable_with_the_name_of_an_imported_nested_class_is_named() {
    if has("javac") {
        let library = [("A", "public class A { public static class E {} }")];
        let folder = printing("import lib.A.E;", "new Object() { int E = 5; }.E", &library);
        folder
            .tcrun("bundle Main.java")
            .fails(2, "the variable `E` clashes with the imported class");
    }
}
