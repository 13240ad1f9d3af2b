//! `show`, `gen` and `validate` on a statement.

use crate::support::*;

#[test]
fn what_is_generated_validates_and_follows_the_seed() {
    let folder = Folder::with(&[("page", &layout("greed-page.html"))]);
    for options in ["--size small", "--size contest", "--size max", "--format plain --size small"] {
        let generate =
            |seed| folder.tcrun(&format!("gen page --count 30 --seed {seed} {options}")).ok();
        let (cases, format) =
            (generate(1), if options.contains("plain") { "plain" } else { "topcoder" });
        assert!(cases == generate(1) && cases != generate(2));
        assert_eq!(
            folder.feed(&format!("validate page --format {format}"), &cases).ok(),
            "ok: 30 valid cases\n"
        );
    }
    let largest = folder.tcrun("gen page --size max").ok();
    assert_eq!(largest.split('"').skip(1).step_by(2).map(str::len).collect::<Vec<_>>(), [9; 9]);
}

#[test]
fn validate_names_the_case_the_bullet_and_the_value() {
    let folder = Folder::with(&[("twice", TWICE), ("in/big.in", "1001"), ("in/big.out", "2002")]);
    let wanted =
        "`n`: expected 1 to 1,000, found 1,001\n  - n will be between 1 and 1,000, inclusive.";
    folder.feed("validate twice", "1000 1001 1").fails(1, &format!("case 2: {wanted}"));
    folder.tcrun("validate twice in").fails(1, &format!("big.in): {wanted}"));
    folder.feed("validate twice", "x").fails(2, "expected an integer");
    folder.feed("validate twice", "").fails(2, "holds no case");
    tcrun("validate BisquareSums", "1 101").fails(1, "high: 1 to 100");
    tcrun("validate BisquareSums", "2 1").fails(1, "low is at most high");
}

#[test]
fn strict_takes_only_what_tcrun_prints() {
    tcrun("validate MinePut --strict --format plain", "2 .. 1.\n").ok();
    for text in
        ["2 .. 1.", "2  .. 1.\n", "02 .. 1.\n", "2 .. 1.\r\n", "2 .. 1.\n\n", "2 .. 1.\nx\n"]
    {
        tcrun("validate MinePut --strict --format plain", text).fails(2, "not as tcrun prints it");
    }
}

#[test]
fn an_unread_bullet_is_marked_and_stops_generation_until_it_is_replaced() {
    let folder = Folder::with(&[
        ("twice", &TWICE.replace("Examples", "- n will be lucky.\nExamples")),
        ("mine", "\u{feff}- n will be between 2 and 5.\r\n\r\nn will be a prime\r\n"),
    ]);
    let page = folder.tcrun("show twice").ok();
    assert_eq!(page.lines().filter(|line| line.contains("not read")).count(), 1);
    assert!(
        page.contains("int f(int n)")
            && page.contains("2 s, 256 MB")
            && page.contains("lucky.  [not read"),
        "{page}"
    );
    folder.tcrun("gen twice").fails(2, "n will be lucky.").fails(2, "--constraints");
    folder
        .feed("validate twice", "7")
        .succeeds_saying("not read, so not checked: n will be lucky.");
    let cases = folder.tcrun("gen twice --constraints mine --count 50 --no-id").ok();
    assert_eq!(cases.lines().collect::<std::collections::BTreeSet<_>>(), ["2", "3", "5"].into());
}

#[test]
fn every_form_in_the_manual_is_read() {
    let manual = std::fs::read_to_string(project_path("docs/constraints.md")).unwrap();
    let forms: Vec<_> =
        manual.split('`').filter(|form| form.contains(" will ") && form.ends_with('.')).collect();
    assert!(forms.len() > 20);
    for form in forms {
        let a = if form.contains("a*b") { "int" } else { "int[]" };
        let is_about_a_graph = form.contains("graph") || form.contains("edges");
        let vertices = if is_about_a_graph {
            "- n will be between 2 and 9.\n- Each element of a and b will be between 0 and n-1.\n"
        } else {
            ""
        };
        let statement = format!(
            "Class: Any\nMethod: f\nParameters: int, int, {a}, {a}, int[], int[], String, String[]\nReturns: int\n\
             Method signature: int f(int n, int k, {a} a, {a} b, int[] x, int[] y, String s, String[] g)\n\
             Constraints\n{vertices}- {form}\n"
        );
        let page = Folder::with(&[("page", &statement)]).tcrun("show page").ok();
        assert!(page.contains(form) && !page.contains("not read"), "{page}");
    }
}

#[test]
fn explain_prints_each_meaning_and_where_reading_stopped() {
    let bullets =
        ["No two elements of w will be equal.", "The sum of the elements of w will be wibble 100."];
    let folder = Folder::with(&[("page", &statement("int f(int[] w)", &bullets, &[]))]);
    let explained = folder.tcrun("show page --explain").ok();
    for part in ["equal.\n      distinct(w)\n", "stopped at \"wibble\"", "this is read: "] {
        assert!(explained.contains(part), "no {part:?} in:\n{explained}");
    }
    assert!(!folder.tcrun("show page").ok().contains("distinct(w)"));
}
