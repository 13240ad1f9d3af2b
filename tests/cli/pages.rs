//! Saved pages, and the folders that plugins leave.

use crate::import::joined;
use crate::support::*;

#[test]
fn a_page_is_told_by_its_content_and_gives_its_examples_and_bullets() {
    for name in ["greed-page.html", "gettc-page.md", "topcoder-page.html"] {
        for bytes in [layout(name).into_bytes(), utf16(&layout(name))] {
            let folder = Folder::with(&[]);
            folder.write("page.cc", bytes);
            folder.tcrun("import page.cc page.cc --out out").ok();
            assert_eq!(joined(&folder.path("out")), layout("greed-page.expected"), "{name}");
            let page = folder.tcrun("show page.cc").ok();
            assert!(
                page.contains("- k will be between 1 and 10^12, inclusive.\n")
                    && !page.contains("not read"),
                "{page}"
            );
        }
    }
}

#[test]
fn a_page_that_is_cut_anywhere_in_an_example_never_loses_it_in_silence() {
    for name in ["greed-page.html", "gettc-page.md", "topcoder-page.html"] {
        let page = layout(name);
        let start = page
            .rfind("### Example")
            .or(page.rfind("<li class=\"testcase\""))
            .or(page.rfind(">1)<"))
            .unwrap();
        for end in (start + 12..page.len()).step_by(23) {
            let outcome =
                Folder::with(&[("page", &page[..end])]).tcrun("import page page --out out");
            assert!(
                outcome.code == Some(2) || outcome.stdout.contains("2 cases"),
                "{name} at {end}: {outcome:?}"
            );
        }
    }
}

#[test]
fn a_folder_gives_its_one_statement_and_each_of_its_tests_once() {
    let folder = Folder::with(&[
        ("p/CountMarks.html", &layout("greed-page.html")),
        ("p/CountMarks.sample", "-- Example 0\n1\n*\n1\n\n0\n-- Example 1\n1\n<\n7\n\n7\n"),
        ("p/prob/CountMarks.md", &layout("gettc-page.md")),
        (
            "p/prob/CountMarks.html",
            "<html><h2>Definitions</h2><c>Class Method Parameters Returns</c></html>",
        ),
        ("p/data/demo/0.in", "[\"*\"],\n1"),
        ("p/data/demo/0.out", "0"),
        ("p/data/sys/0.in", "[\"<<\"],\n2"),
        ("p/data/sys/0.out", "4"),
        ("p/build/demo/0.out", "99"),
    ]);
    let outcome = folder.tcrun("validate p p");
    assert_eq!((outcome.stdout.as_str(), outcome.stderr.as_str()), ("ok: 4 valid cases\n", ""));
    if cfg!(unix) && has("python3") {
        folder.write(
            "p/a.py",
            "class CountMarks:\n  def total(self, grid, k): return k * ''.join(grid).count('<')",
        );
        let report =
            run(folder.command("judge . a.py --time-limit 60").current_dir(folder.path("p")), "")
                .ok();
        assert!(report.contains("AC on 4 cases"), "{report}");
    }
    folder.write("p/other.txt", TWICE);
    folder
        .tcrun("show p")
        .fails(2, "more than one problem: CountMarks in p/")
        .fails(2, "Twice in p/other.txt");
    assert!(folder.tcrun("show p/data").ok().starts_with("text in, text out"));
}

#[test]
fn read_drops_greeds_indents_and_the_footer() {
    let footer = "<p>This problem statement is the exclusive property of its authors.</p></body>";
    let folder =
        Folder::with(&[("page.html", &layout("greed-page.html").replace("</body>", footer))]);
    let text = folder.tcrun("read page.html").ok();
    assert!(text.contains("\nReturns 15000000000\n") && !text.contains("exclusive"), "{text}");
    assert!(text.lines().all(|line| !line.starts_with("        ")), "{text}");
}

#[test]
fn a_story_may_hold_a_rough_definition_of_its_own() {
    let rough = "DEFINITION\nClass Name: Twice\nMethod Name: f\nParameters: int\nReturns: int\n\n";
    let folder = Folder::with(&[("page.txt", &format!("{rough}{TWICE}"))]);
    assert!(folder.tcrun("show page.txt").ok().contains("int f(int n)"));
}
