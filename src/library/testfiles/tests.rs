use super::*;
use crate::cases::format::tests::{any_type, any_value, noise, seeded, signature};
use crate::cases::value::{Scalar, Type, Value};
use crate::statement::tests::definition;
use proptest::prelude::*;

const INT: Type = Scalar::Int.single();
const INTS: Type = Scalar::Int.array();
const STRING: Type = Scalar::String.single();

/// The cases as `arguments -> answer; …`, or the first line of the error.
fn read(text: &str, params: &[Type], returns: Type) -> String {
    let show = |case: &Case| {
        let arguments: Vec<_> = case.arguments.iter().map(Value::to_string).collect();
        format!("{} -> {}", arguments.join(" "), case.answer.as_ref().unwrap())
    };
    match read_text(text, "file", &signature(params, returns)) {
        Ok(tests) => tests.iter().map(show).collect::<Vec<_>>().join("; "),
        Err(error) => format!("{error:#}").lines().next().unwrap().to_string(),
    }
}

#[test]
fn finds_examples_however_they_are_wrapped() {
    let bare = "0){1\n, 2}\n3\nReturns:\n4\nSteps:\n1) add them\n2) stop\n1)\n{};\n5\nReturns: 6\n";
    let whole = format!(
        "Definition\nClass: Task\nMethod: run\nParameters: int[], int\nReturns: int\nExamples\n{bare}"
    );
    let code = "int main() {}\n// Returns: 0\n";
    for text in [bare, &whole] {
        let prefixed =
            |mark: &str| text.lines().flat_map(|line| [mark, line, "\n"]).collect::<String>();
        for file in [
            text.to_string(),
            format!("#include <map>\n/*\n{}*/\n{code}", text.trim_end()),
            format!("/**\n{} */\n{code}", prefixed(" * ")),
            format!("int x;\n{}{code}", prefixed("// ")),
            format!("import os\n{}x = 1\n# Returns: 0\n", prefixed("# ")),
            format!("\"\"\"\n{text}\"\"\"\n# Returns: 0\n"),
            format!("// BEGIN CUT HERE\n{text}// END CUT HERE\n{code}"),
            text.replace("1)\n", "1)\n\u{fffd}\u{fffd}\t\n"),
        ] {
            assert_eq!(read(&file, &[INTS, INT], INT), "{1, 2} 3 -> 4; {} 5 -> 6", "{file}");
        }
    }
}

#[test]
fn strings_in_examples_stay_as_they_are() {
    let text = "0)\n\"{a} [b] */ Returns: 1\"\nReturns: \"// #\"\nReturns: the comment marks.";
    assert_eq!(read(text, &[STRING], STRING), r#""{a} [b] */ Returns: 1" -> "// #""#);
}

#[test]
fn a_numbered_list_or_indented_code_is_not_a_case() {
    let text = "1)\n5\nReturns: 3\nThe ways:\n1) {1, 4}\n2) {2, 3}\n3) {5}\n\t\t\tPassed++;";
    assert_eq!(read(text, &[INT], INT), "5 -> 3");
}

#[test]
fn nothing_unreadable_is_dropped() {
    for (text, wanted) in [
        ("0)\n1\nReturns: 5x", "line 3, column 10: Task, the answer: expected an integer"),
        (
            "0)\n1\nReturns: 5 000",
            "line 3, column 12: Task, the answer: expected the end of the line",
        ),
        (
            "0)\n1\n2\nReturns: 3",
            "line 3, column 1: Task: expected `Returns:` after the last argument",
        ),
        ("0)\nReturns: 3", "line 2, column 1: Task, `a`: expected an integer"),
        ("0)\n1\n1)\n2\nReturns: 3", "line 1, column 1: example 0 has no line with `Returns:`"),
        ("0)\n1\nReturns: 2\n1)\n3\n", "line 4, column 1: example 1 has no line with `Returns:`"),
        ("0)\n1\nReturns: 2\n1) 3x\nReturns: 4", "line 5, column 1: expected the arguments of"),
        ("0)\n1\nReturns: 2\n1) 3x\nReturns: 4x", "line 5, column 1: expected the arguments of"),
        (
            "1\nReturns: 2\nx\nReturns: 4",
            "line 4, column 1: expected the arguments of int run(int a)",
        ),
        ("1\t\t2\t\tPassed\n3\t\tx\t\tPassed", "line 2, column 4: Task, the answer"),
        ("1\t\t2\t\tPassed\n3\t\t4", "line 2, column 5: Task, the answer: expected a tab"),
        ("-- 0\n1\n\n2\n-- 1\n3\n", "line 6, column 2: Task: expected an empty line"),
        ("-- 0\n1\n\n2\n3\n", "line 5, column 1: expected a header"),
        (&"\n".repeat(2_000_001), "at most 2,000,000 lines"),
        ("just some words", "line 1: found no cases"),
        (
            "Class: Other\nMethod: f\nParameters: int\nReturns: int",
            "statement of Other, not of Task",
        ),
    ] {
        let message = read(text, &[INT], INT);
        assert!(message.starts_with("file: ") && message.contains(wanted), "{text:?}: {message}");
    }
}

#[test]
fn a_case_is_read_or_refused_by_its_line_and_never_lost() {
    let (header, both) = ("Test Arguments\t\tExpected Results\t\tSuccess\n", "1 2 -> 3; 4 5 -> 9");
    let row = "1, 2\t\t3\t\tPassed\n";
    let first = "0)\n1\n2\nReturns: 3\n";
    let second = "1)\n4\n5\nReturns: 9\n";
    let commented =
        |text: &str| text.lines().flat_map(|line| ["// ", line, "\n"]).collect::<String>();
    for (text, wanted) in [
        (format!("{row}{header}4, 5\t\t9\t\tPassed"), both),
        (format!("{first}The cut end of the rope is lost.\n{second}"), both),
        (format!("{first}CUT end\n{second}"), both),
        (format!("{}a wrapped line\n{}int x;\n", commented(first), commented(second)), both),
        (
            format!(
                "// BEGIN CUT HERE\n/*\n{first}Use any of +-*/ here.\n{second}*/\n// END CUT HERE\n"
            ),
            both,
        ),
        (format!("Examples\n{first}{header}{row}"), "file: line 5: this looks like a case"),
        (format!("{header}{row}Page 2\n4, 5  9  Passed\n"), "file: line 4: this looks like a case"),
        (
            format!("{header}{row}Page 2\n4,\n5 9 FAILED - Result: 8\n"),
            "file: line 5: this looks like a case",
        ),
        (format!("{first}1) 1 5 Returns: 6\n{}", second.replace("1)", "2)")), "file: line 5"),
        (format!("{first}4 5 Returns: 9\n"), "file: line 5: this looks like a case"),
        ("1\n2\nReturns: 3\n4\n5\nreturns: 9\n".into(), "file: line 6: this looks like a case"),
        ("1\n2\nReturns: 3\n4\n5\nRETURNS:\n9\n".into(), "file: line 6: this looks like a case"),
        (format!("{first}-- Example 1\n4\n5\n\n9\n"), "file: line 5: this looks like a case"),
    ] {
        let found = read(&text, &[INT, INT], INT);
        assert!(found.starts_with(wanted), "{text:?}: {found}");
    }
}

#[test]
fn too_many_cases_are_refused() {
    assert!(
        read(&"--\n1\n\n1\n".repeat(1_000_001), &[INT], INT).contains("at most 1,000,000 cases")
    );
}

#[test]
fn a_greed_value_may_look_like_a_header_or_be_empty() {
    let text = "-- 0\n--gy-\n12LL\n\n--\n--1\n\n3\n\n";
    assert_eq!(
        read(text, &[STRING, Scalar::Long.single()], STRING),
        r#""--gy-" 12 -> "--"; "" 3 -> """#
    );
}

#[test]
fn system_test_rows_escape_nothing() {
    let character = Scalar::Char.single();
    let strings = Scalar::String.array();
    let page = "My page\nTest\u{a0}Arguments\tExpected Results\tSuccess\n\
                \"a\", b\", 5\t\"#\"\t\tFAILED - Result: \"x\"\n\nAll rights reserved.\n";
    assert_eq!(read(page, &[STRING, INT], STRING), r##""a\", b" 5 -> "#""##);
    assert_eq!(read(" ,\n,\t\t#\t\tPassed", &[character; 2], character), "' ' ',' -> '#'");
    assert_eq!(read("{\"\"}x\", \"\"}\t0\tPassed", &[strings], INT), r#"{"\"}x", ""} -> 0"#);
    let characters = Scalar::Char.array();
    assert_eq!(
        read("{ , a,  , ,}\t{}\tPassed", &[characters], characters),
        "{' ', 'a', ' ', ','} -> {}"
    );
}

#[test]
fn the_last_char_of_a_row_may_be_a_space_or_a_brace() {
    let characters = Scalar::Char.array();
    assert_eq!(read("{a,  }\t{}}\tPassed", &[characters], characters), "{'a', ' '} -> {'}'}");
}

const PIECES: &[&str] = &[
    "\n",
    "\n",
    "\n",
    "\t",
    " ",
    "0)",
    "1)",
    "Returns:",
    "\nReturns: ",
    "Examples\n",
    "Definition\n",
    "<html>",
    "<sup>",
    "</sup>",
    "<li class=testcase>",
    "\n- *Class*: `Task`\n",
    "\n### Example\n#### Input\n<c>",
    "</c>\n#### Output\n<c>",
    "</c>\n",
    "Class: Task\nMethod: f\nParameters:",
    "int",
    "--",
    "\t\tPassed\n",
    "//",
    "/*",
    "*/",
    "{",
    "}",
    ",",
    "\"",
    "'",
    "1",
    "é",
    "\u{a0}",
];

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_bytes_give_cases_or_a_short_error(text in noise(PIECES), a in any_type(), b in any_type()) {
        prop_assert!(read(&text, &[a], b).len() < 1000);
        prop_assert!(read(&text, &[b, a], a).len() < 1000);
        prop_assert!(definition(&text).len() < 1000);
    }

    #[test]
    fn every_type_survives_a_statement_and_a_greed_file((a, argument) in any_value(), (b, answer) in any_value()) {
        let lines = |value: &Value| {
            let count = if let Value::Array(items) = value { format!("{}\n", items.len()) } else { String::new() };
            value.scalars().iter().fold(count, |text, scalar| text + &scalar.bare() + "\n")
        };
        for text in [
            format!("0)\n{argument}\nReturns: {answer}\nProse.\n"),
            format!("Prose.\n{argument}\nReturns: {answer}\n"),
            format!("-- Example 0\n{}\n{}", lines(&argument), lines(&answer)),
        ] {
            prop_assert_eq!(read(&text, &[a], b), format!("{argument} -> {answer}"));
        }
    }
}
