//! The examples of the README and the manual, run as they are written.
//!
//! A page is followed from its top. A block of code whose first line is a comment with a file's name
//! is saved as that file. Each `$` line of a `console` block is run, and must print the lines under
//! it, apart from times, sizes and the score. A line that is only `…` stands for any lines.

use crate::support::*;
use std::fs;
use std::path::Path;

/// A right solution to `docs/BestPair.html`, which several pages use without showing it.
const BEST_CPP: &str = "#include <algorithm>\n#include <vector>\n\
    struct BestPair { long long product(std::vector<int> a) { std::sort(a.begin(), a.end()); \
    return std::max(1LL * a[0] * a[1], 1LL * a.back() * a.end()[-2]); } };\n";

fn read(page: &str) -> String {
    fs::read_to_string(project_path(page)).unwrap()
}

/// Lists a page's fenced blocks, each as its language and its text.
fn blocks(page: &str) -> Vec<(String, String)> {
    let text = read(page);
    let fenced = text.split("```").skip(1).step_by(2);
    fenced
        .map(|block| block.split_once('\n').unwrap())
        .map(|(language, text)| (language.into(), text.into()))
        .collect()
}

/// Returns the first fenced block of a page that holds these words.
pub fn block(page: &str, words: &str) -> String {
    blocks(page).into_iter().find(|(_, text)| text.contains(words)).unwrap().1
}

/// A reader's terminal, in a folder that has what the examples need of a checkout.
struct Terminal {
    folder: Folder,
    /// The `cd` and `export` commands so far, which every later command has to repeat.
    setup: String,
}

impl Terminal {
    fn new() -> Self {
        let folder = Folder::with(&[("best.cpp", BEST_CPP)]);
        fs::create_dir(folder.path("docs")).unwrap();
        for file in ["docs/BestPair.html", "docs/Summands.txt", "run_tests.sh"] {
            fs::copy(project_path(file), folder.path(file)).unwrap();
        }
        Terminal { folder, setup: "exec 2>&1\n".into() }
    }

    fn follow(mut self, page: &str) -> Self {
        let mut commands = 0;
        for (language, text) in blocks(page) {
            if language == "console" {
                for step in format!("\n{}", text.trim_end()).split("\n$ ").skip(1) {
                    let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
                    self.assert_prints(command, shown);
                    commands += 1;
                }
            } else if let Some(file) = file_named_by(&text) {
                self.folder.shell(&format!("{}cat > {file}", self.setup), &text).ok();
            }
        }
        assert!(commands > 0, "{page} has no example");
        self
    }

    fn assert_prints(&mut self, command: &str, shown: &str) {
        if command.starts_with("cargo install") {
            return;
        }
        let printed = self.folder.shell(&format!("{}{command}", self.setup), "").stdout;
        let [printed_lines, shown_lines] =
            [&printed[..], shown].map(|text| Vec::from_iter(text.lines().map(without_measures)));
        assert!(
            fits(&printed_lines, &shown_lines),
            "`{command}` printed\n{printed}\nbut the manual shows\n{shown}"
        );
        if command.starts_with("cd ") || command.starts_with("export ") {
            self.setup += &format!("{command}\n");
        }
    }
}

/// Returns the name in a first line such as `// a.cpp` or `# gen.py`.
fn file_named_by(code: &str) -> Option<&str> {
    let (mark, name) = code.lines().next()?.split_once(' ')?;
    let is_name = matches!(mark, "//" | "#") && name.contains('.') && !name.contains(' ');
    if is_name { Some(name) } else { None }
}

/// Drops the parts of a line that vary with the machine, or with the wording of generated code.
fn without_measures(line: &str) -> String {
    let mut line = line.to_string();
    for (start, end) in [("; slowest ", " MB"), ("score ", " and "), (": ", " bytes, tried")] {
        if let Some((before, rest)) = line.split_once(start)
            && let Some((_, after)) = rest.split_once(end)
        {
            line = format!("{before}{start}{end}{after}");
        }
    }
    line
}

fn fits(printed: &[String], shown: &[String]) -> bool {
    match shown.split_first() {
        None => printed.is_empty(),
        Some((first, rest)) if first == "…" => {
            (0..=printed.len()).any(|skipped| fits(&printed[skipped..], rest))
        }
        Some((first, rest)) => printed.first() == Some(first) && fits(&printed[1..], rest),
    }
}

#[test]
fn the_readme_and_the_guide_to_test_files() {
    Terminal::new().follow("README.md").follow("docs/guide-files.md");
}

#[test]
#[ignore = "slow"]
fn the_guide_to_a_contest() {
    if has("g++") && has("python3") {
        let folder = Terminal::new().follow("docs/guide-contest.md").folder;
        assert_eq!(folder.shell("g++ paste.cpp && ./a.out", "2 -3 -5").ok(), "-3\n");
    }
}

#[test]
fn the_guide_to_practice() {
    Terminal::new().follow("docs/guide-practice.md");
}

#[test]
fn the_pages_that_need_no_compiler() {
    for page in ["formats", "test-files", "statements", "constraints", "languages", "practice"] {
        Terminal::new().follow(&format!("docs/{page}.md"));
    }
}

#[test]
#[ignore = "slow"]
fn the_pages_that_build_a_solution() {
    if !has("g++") || !has("python3") {
        return;
    }
    for page in ["judging", "text-problems", "rules", "library", "bundles", "export"] {
        let terminal = Terminal::new();
        terminal.folder.write("best.rs", block("docs/guide-practice.md", "take(2)"));
        terminal.follow(&format!("docs/{page}.md"));
    }
}

#[test]
#[ignore = "needs crates"]
fn the_contest_guides_commands_serve_rust_too() {
    let folder = Folder::with(&[]);
    folder.shell("cargo new round && cd round && cargo add proconio@0.5", "").ok();
    let sum = "fn main() { proconio::input! { a: u32, b: u32 } println!(\"{}\", a + b); }";
    folder.write("round/src/bin/a.rs", sum);
    folder.write("round/test/a/1.in", "20 22\n");
    folder.write("round/test/a/1.out", "42\n");
    let run = |command: &str| folder.shell(&format!("cd round && {command}"), "").ok();
    assert!(run("tcrun test").contains("AC on 1 case"));
    assert_eq!(run("echo 1 2 | tcrun solve a"), "3\n");
    assert_eq!(run("tcrun bundle --crates").trim_end(), sum);
}

#[test]
fn a_contestant_reads_nothing_of_topcoder() {
    let helps =
        ["test", "solve", "bundle"].map(|command| tcrun(&format!("{command} --help"), "").ok());
    for text in helps.into_iter().chain([read("docs/guide-contest.md")]) {
        assert!(!text.to_lowercase().contains("topcoder"), "{text}");
    }
}

#[test]
fn every_link_leads_to_a_page_and_a_heading() {
    for page in [vec![project_path("README.md")], files(&project_path("docs"), "md")].concat() {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_found = target.is_file()
                && (anchor.is_empty() || anchors(&target).iter().any(|own| own == anchor));
            assert!(is_found, "{} has the broken link {link}", page.display());
        }
    }
}

/// Lists the anchors that GitHub makes of a page's headings.
fn anchors(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    let headings = text.lines().filter(|line| line.starts_with("##"));
    let is_dropped = |c: char| !c.is_alphanumeric() && !" -_".contains(c);
    headings
        .map(|heading| heading.replace(is_dropped, "").trim().replace(' ', "-").to_lowercase())
        .collect()
}
