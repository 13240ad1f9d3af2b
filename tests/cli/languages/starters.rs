//! The loop of `new`, `judge`, `solve` and `bundle`, in each language.

use crate::judge::{assert_holds, judge};
use crate::support::*;
use std::process::Command;

/// The type, the name, the literal and the plain form of each parameter. Each name is a keyword in
/// some language, or is no identifier at all.
const PARAMETERS: [(&str, &str, &str, &str); 10] = [
    ("int", "in", "-2147483648", "-2147483648"),
    ("long", "type", "9007199254740993", "9007199254740993"),
    ("double", "lambda", "0.5", "0.5"),
    ("char", "self", "'\"'", "\""),
    ("String", "string", "\"é\\\\$CLASS\"", "é\\$CLASS"),
    ("int[]", "final", "{}", "0"),
    ("long[]", "N", "{1, -2}", "2 1 -2"),
    ("double[]", "n", "{0.25, -8.5}", "2 0.25 -8.5"),
    ("char[]", "*/x\"", "{'a', '#'}", "2 a #"),
    ("String[]", "last", "{\"%s\", \"b\"}", "2 %s b"),
];

struct Language {
    extension: &'static str,
    tool: &'static str,
    /// A method's body that prints something, and returns the parameter `$`.
    body: &'static str,
    /// The commands that build and run `Main` as a judge would.
    plain: &'static str,
}

fn assert_loop_works(Language { extension, tool, body, plain }: Language) {
    if !has(tool) {
        return;
    }
    let column = |part: fn(&(&str, &str, &str, &str)) -> String, gap| {
        PARAMETERS.iter().map(part).collect::<Vec<_>>().join(gap)
    };
    let (literals, tokens) = (column(|p| p.2.into(), "\n"), column(|p| p.3.into(), "\n"));
    for index in [1, 4, 7, 8, 9] {
        let (ty, _, literal, token) = PARAMETERS[index];
        let (types, declared) =
            (column(|p| p.0.into(), ", "), column(|p| format!("{} {}", p.0, p.1), ", "));
        let statement = format!(
            "Class: Mix\nMethod: match\nParameters: {types}\nReturns: {ty}\nMethod signature: {ty} match({declared})\n0)\n{literals}\nReturns: {literal}"
        );
        let (folder, file) = (Folder::with(&[("mix", &statement)]), format!("a.{extension}"));
        folder.tcrun(&format!("new mix {file}")).ok();
        folder.tcrun(&format!("new mix {file}")).fails(2, "already exists");
        judge(&folder, &format!("mix {file}"), "WA");

        let starter = folder.read(&file);
        let lines: Vec<_> = starter.lines().collect();
        let header = lines.iter().position(|line| line.contains("match")).unwrap();
        let declared = lines[header]
            .split(['(', ')'])
            .nth(1)
            .unwrap()
            .trim_start_matches("self, ")
            .split(", ")
            .nth(index)
            .unwrap();
        let name = declared.split(':').next().unwrap().rsplit(' ').next().unwrap();
        folder.write(&file, starter.replace(lines[header + 1], &body.replace('$', name)));
        if index == 4 {
            let solved =
                folder.feed(&format!("solve mix {file}"), &format!("{literals}\nMix {literals}"));
            assert_holds(&solved.stderr, &["noise"]);
            assert_eq!(solved.ok(), format!("{literal}\n").repeat(2));
        }
        folder
            .write(&format!("Main.{extension}"), folder.tcrun(&format!("bundle mix {file}")).ok());
        let mut shell = Command::new("sh");
        assert_eq!(
            run(shell.current_dir(folder.path("")).args(["-c", plain]), &tokens).ok(),
            format!("{token}\n")
        );
    }
}

#[test]
#[ignore = "slow"]
fn in_cpp() {
    assert_loop_works(Language {
        extension: "cpp",
        tool: "g++",
        body: "puts(\"noise\"); return $;",
        plain: "g++ Main.cpp && ./a.out",
    });
}

#[test]
#[ignore = "slow"]
fn in_java() {
    let body = "System.out.println(\"noise\"); return $;";
    assert_loop_works(Language {
        extension: "java",
        tool: "javac",
        body,
        plain: "javac Main.java && java Main",
    });
}

#[test]
#[ignore = "slow"]
fn in_python() {
    let body = "        print(\"\"\"noise\\n\"\"\"); return $";
    assert_loop_works(Language {
        extension: "py",
        tool: "python3",
        body,
        plain: "python3 Main.py",
    });
}

#[test]
#[ignore = "slow"]
fn in_rust() {
    let body = "println!(\"noise\"); $.to_owned()";
    let plain = "rustc --edition 2024 --emit metadata Main.rs && rustc Main.rs && ./Main";
    assert_loop_works(Language { extension: "rs", tool: "rustc", body, plain });
}

#[test]
#[ignore = "slow"]
fn in_csharp() {
    let body = "Console.WriteLine(\"noise\"); return $;";
    assert_loop_works(Language {
        extension: "cs",
        tool: "mcs",
        body,
        plain: "mcs Main.cs >&2 && mono Main.exe",
    });
}
