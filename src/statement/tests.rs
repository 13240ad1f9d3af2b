use super::*;

pub fn definition(text: &str) -> String {
    match Statement::new(text, "file").and_then(|statement| statement.definition()) {
        Ok(Definition { signature, seconds, megabytes, .. }) => {
            format!("{} {signature} {seconds:?} {megabytes:?}", signature.class)
        }
        Err(error) => format!("{error:#}"),
    }
}

#[test]
fn reads_a_definition_in_every_spelling() {
    for types in [
        "int, long[], double, char, String[]",
        "int, vector<long long>, double, char, vector <string>",
        "int, long[], double, char, string[]",
        "integer, tuple (long integer), float, string (char), tuple (string)",
    ] {
        for gap in [":\t", ":\n", ":", "", "\t", "\n\n"] {
            let text = format!(
                "Classes meet daily.\nClass{gap}Mix\nMethod{gap}go\nParameters{gap}{types}\nReturns{gap}int\n\
                 Method signature{gap}def go(self, a, b, c, d, e):\n\
                 Limits\nTime limit (s){gap}0.500\nMemory limit (MB){gap}64\n"
            );
            let wanted =
                "Mix int go(int a, long[] b, double c, char d, String[] e) Some(0.5) Some(64.0)";
            assert_eq!(definition(&text), wanted, "{text}");
            assert_eq!(definition(&text.replace(' ', "\u{a0}")), wanted, "{text}");
        }
    }
}

#[test]
fn says_which_part_of_a_definition_is_wrong() {
    let good = "Class: A\nMethod: f\nParameters: int, int\nReturns: int\n";
    for (from, to, wanted) in [
        ("Class: A\n", "", "found no Definition"),
        ("Method: f\n", "", "line 2, column 1: expected the Definition's `Method:`"),
        ("Returns: int\n", "", "expected the Definition's `Returns:`"),
        (", int", ", int[][]", "line 3, column 17: unknown type `int[][]`"),
        ("A", "A>(); //", "the class name `A>(); //` is not an identifier"),
        ("f", "1f", "the method name `1f` is not an identifier"),
        (", int", &", int".repeat(64), "at most 64 parameters"),
        (
            "Class",
            "Class: B\nMethod: f\nParameters: int\nReturns: int\nClass",
            "statements of both B and A",
        ),
        ("Class", "Time limit (s): NaN\nClass", "expected a positive number"),
    ] {
        let message = definition(&good.replace(from, to));
        assert!(message.contains(wanted), "{message}");
    }
}

#[test]
fn cut_blocks_are_blanked_in_place() {
    let source = "a\n// BEGIN CUT HERE\nb\n// end cut here\nc // shortcut begin\n# CUT begin\nd\n";
    assert_eq!(
        without_cut_blocks(source.as_bytes(), CutLines::Blanked),
        b"a\n\n\n\nc // shortcut begin\n\n\n"
    );
}

#[test]
fn a_comment_that_only_holds_a_markers_words_is_no_marker() {
    let prose = "# move the cut begin forward\nx = 1 # cut begin\n// cut begin of the rope\nputs(\"CUT begin\");\n";
    assert_eq!(without_cut_blocks(prose.as_bytes(), CutLines::Blanked), prose.as_bytes());
    assert_eq!(
        without_cut_blocks(
            b"a\nb; // BEGIN CUT HERE: tests\n// the cut end\n/* CUT end */\n\xff",
            CutLines::Blanked
        ),
        b"a\n\n\n\n\xff"
    );
}

const DEFINITION: &str = "Class: A\nMethod: f\nParameters: String\nReturns: int\n";

#[test]
fn a_definition_needs_no_heading() {
    let text = format!("A story.\n{DEFINITION}Examples\n0)\n\"a\"\nReturns: 1\n");
    assert!(definition(&text).starts_with("A int f(String argument 1)"));
    assert_eq!(Statement::new(&text, "file").unwrap().story(), "A story.");
}

#[test]
fn bullets_are_whole_however_they_are_marked_and_wrapped() {
    for section in [
        "-\tOne is\n-5 or 6.\n-\tTwo.",
        "-\nOne is -5\nor 6.\n\n-\nTwo.",
        "-One is\n-5 or 6.\n-Two.",
        "One is -5\nor 6.\nTwo.",
        "• One is\u{a0}-5 or 6.\n• Two.",
    ] {
        let text =
            format!("{DEFINITION}Notes\n- A note.\nCONSTRAINTS\n{section}\nExamples\n- No bullet.");
        let commented: String = text.lines().flat_map(|line| ["// ", line, "\n"]).collect();
        for file in [text, commented] {
            assert_eq!(
                Statement::new(&file, "file").unwrap().bullets(),
                ["One is -5 or 6.", "Two."],
                "{file}"
            );
        }
    }
}

fn page(body: &str) -> String {
    format!(
        "<html><head><title>Class: B</title></head><body><pre>{DEFINITION}</pre>{body}</body></html>"
    )
}

#[test]
fn a_page_keeps_its_powers_and_the_spaces_of_its_strings() {
    let body = "<h3>Constraints</h3><table><tr><td>-</td><td><b>s</b>\n is &le; 10<sup>n+1</sup>,<br>or 2<sup>9</sup>.</td></tr></table>\
                <h3>Examples</h3><table><tr><td>0)</td><td><pre>&quot;a  &nbsp;&lt;&#98;&quot;</pre><pre>Returns: 1</pre></td></tr></table>";
    let statement = Statement::new(&page(body), "file").unwrap();
    assert_eq!(statement.bullets(), ["s is ≤ 10^(n+1), or 2^9."]);
    let examples = statement.examples(&statement.definition().unwrap().signature).unwrap();
    assert_eq!(examples[0].arguments[0].text(), "a   <b");
}

#[test]
fn a_bad_page_is_refused_by_its_cause() {
    for (file, wanted) in [
        ("<!DOCTYPE html><h1>Log in</h1>".to_string(), "it starts with `Log in`"),
        (
            page("<table><tr><td>0)").replace("</body></html>", ""),
            "cut short: it ends inside a <table>",
        ),
        (page(&"<div>".repeat(100_000)), "at most 500 deep"),
        (page(&" ".repeat(MAX_PAGE_BYTES)), "at most 16 MiB"),
        (page("<h2>Definitions</h2><p><c>1</c></p>"), "name the .md file"),
    ] {
        let message = definition(&file);
        assert!(message.contains(wanted), "{message}");
    }
}
