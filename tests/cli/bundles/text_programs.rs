//! The bundle of a text problem's program answers as that program does.

use crate::judge::judge;
use crate::support::*;
use crate::text_problems::with_pairs;

#[test]
fn a_bundle_has_to_answer_as_its_file_does() {
    let source =
        "import os\nprint(os.path.exists(os.path.join(os.path.dirname(__file__), 'test')))";
    Folder::with(&[("a.py", source), ("test/1.in", "")])
        .tcrun("bundle a.py")
        .fails(2, "on case 1, a.py and its bundle give different answers");
}

#[test]
#[ignore = "slow"]
fn each_language_is_judged_and_bundled() {
    let folder = with_pairs(&[
        (
            "a.rs",
            "fn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap();\nprintln!(\"{}\", text.split_whitespace().map(|n| n.parse::<i32>().unwrap()).sum::<i32>()) }",
        ),
        (
            "a.cpp",
            "#include <cstdio>\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", a + b); }",
        ),
        (
            "Main.java",
            "public class Main { public static void main(String[] x) { java.util.Scanner s = new java.util.Scanner(System.in); System.out.println(s.nextInt() + s.nextInt()); } }",
        ),
        (
            "a.cs",
            "using System; using System.Linq; class P { static void Main() { Console.WriteLine(Console.In.ReadToEnd().Split().Where(w => w != \"\").Sum(w => int.Parse(w))); } }",
        ),
    ]);
    for (file, tool) in [
        ("a.rs", "rustc"),
        ("a.cpp", "g++"),
        ("Main.java", "javac"),
        ("a.cs", "mcs"),
        ("sum.py", "python3"),
    ] {
        if has(tool) {
            judge(&folder, &format!("test {file}"), "AC");
            folder.write(&format!("pasted/{file}"), folder.tcrun(&format!("bundle {file}")).ok());
            judge(&folder, &format!("test pasted/{file}"), "AC");
        }
    }
}
