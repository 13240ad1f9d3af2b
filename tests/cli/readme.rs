//! The examples of the README and of docs/judging.md, run as they are written.

use crate::judge::assert_holds;
use crate::support::*;

const JUDGING: &str = "docs/judging.md";

/// The fenced block of a page that holds these words.
pub fn block(page: &str, words: &str) -> String {
    let text = std::fs::read_to_string(project_path(page)).unwrap();
    let block = text.split("```").skip(1).step_by(2).find(|block| block.contains(words));
    block.unwrap().split_once('\n').unwrap().1.to_string()
}

/// Runs the last command of a console block, and compares what it prints.
fn assert_prints(folder: &Folder, page: &str, words: &str) {
    let console = block(page, words);
    let (command, output) = console.rsplit_once("$ ").unwrap().1.split_once('\n').unwrap();
    assert_eq!(folder.shell(command, "").stdout, output);
}

fn with_page() -> Folder {
    let page = std::fs::read_to_string(project_path("docs/BestPair.html")).unwrap();
    Folder::with(&[("docs/BestPair.html", &page), ("brute.py", &block(JUDGING, "# brute.py"))])
}

#[test]
fn the_main_job_and_the_report() {
    if !has("python3") {
        return;
    }
    let folder = with_page();
    assert_prints(&folder, "README.md", "| tcrun\n\"yygg-\"");
    folder.write("best.rs", block(JUDGING, "pub fn product"));
    assert_prints(&folder, JUDGING, "input (shrunk)");
}

#[test]
#[ignore = "slow"]
fn the_three_practice_commands() {
    let cpp = "#include <bits/stdc++.h>\nusing namespace std;\nstruct BestPair { long long product(vector<int> a) { \
        sort(a.begin(), a.end()); return max(1LL * a[0] * a[1], 1LL * a.back() * a.end()[-2]); } };";
    let rust = "fn product(a: &[i32]) -> i64 { (1..a.len()).flat_map(|i| a[..i].iter().map(move |&x| x as i64 * a[i] as i64)).max().unwrap() }";
    for (extension, tool, source) in [(".cpp", "g++", cpp), (".rs", "rustc", rust)] {
        if !has(tool) || !has("python3") {
            continue;
        }
        let folder = with_page();
        let commands = block(JUDGING, "tcrun new docs/BestPair.html").replace(".rs", extension);
        let [new, judge, bundle] = commands.lines().collect::<Vec<_>>()[..] else {
            panic!("{commands}")
        };
        folder.shell(new, "").ok();
        folder.write(&format!("best{extension}"), source);
        assert_holds(&folder.shell(judge, "").ok(), &["AC on 502 cases"]);
        folder.shell(bundle, "").ok();
        assert_eq!(
            folder.shell(&format!("{tool} main{extension} -o main && ./main"), "3 -5 -6 2").ok(),
            "30\n"
        );
    }
}

#[test]
fn the_day_of_practice() {
    let page = TWICE.replace("Twice", "MafiaGame");
    let folder = Folder::with(&[("topcoder/srm500_mafiagame.txt", &page)]);
    let commands = block("README.md", "tcrun init").replace(
        "tcrun test --watch",
        "echo 'fn f(n: i32) -> i32 { 2 * n }' >src/MafiaGame.rs\ntcrun test",
    );
    assert_holds(
        &folder.shell(&format!("set -e\n{commands}"), "").ok(),
        &["topcoder/srm500_mafiagame.txt", "Examples", "AC on 2 cases", "\nscore "],
    );
}

#[test]
#[ignore = "needs crates"]
fn the_contest() {
    let folder = Folder::with(&[]);
    folder.shell("cargo new round && cd round && cargo add proconio@0.5", "").fails(0, "proconio");
    let sum = "fn main() { proconio::input! { a: u32, b: u32 } println!(\"{}\", a + b); }";
    folder.write("round/src/bin/a.rs", sum);
    folder.write("round/test/a/1.in", "20 22\n");
    folder.write("round/test/a/1.out", "42\n");
    folder.write("round/gen.py", block("README.md", "# gen.py"));
    folder.write("round/brute.py", "print(sum(map(int, input().split())))");
    let commands = block("README.md", "--crates").replace("--watch", "").replace("1000", "30");
    let outcome = folder.shell(&format!("set -e\ncd round\n{commands}"), "");
    assert_holds(
        &outcome.fails(0, "tried on 1 case").stdout,
        &["AC on 1 case", "\n42\n", "AC on 31 cases"],
    );
    assert_eq!(folder.shell("cat round/paste.rs", "").ok().trim_end(), sum);
}
