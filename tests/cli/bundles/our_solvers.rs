use crate::support::*;
use std::env::{self, consts::EXE_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

fn bundle(id: &str, options: &str) -> String {
    let source = tcrun(&format!("bundle {id} {options}"), "").ok();
    assert!(source.len() < 16_000, "{id} {options}: {} bytes", source.len());
    source
}

fn compile(folder: &Folder, rustc: &Path, source: &str, options: &str) -> PathBuf {
    folder.write("main.rs", source);
    let mut command = Command::new(rustc);
    command.current_dir(folder.path("")).args(["-Dwarnings", "main.rs"]).args(options.split(' '));
    run(&mut command, "").ok();
    folder.path(&format!("main{EXE_SUFFIX}"))
}

/// Our arguments hold no spaces or brackets, so this is all that it takes.
fn as_plain(case: &str) -> String {
    let arguments = case.split_once('\n').unwrap().1.replace(['"', ','], "");
    let counted = |part: &str| match part.split_once('}') {
        Some((items, rest)) => format!("{} {items}{rest}", items.split_whitespace().count()),
        None => part.to_string(),
    };
    arguments.split('{').map(counted).collect()
}

fn assert_passes_test_data(id: &str, program: &Path, format: &str) {
    let answers = files(&project_path("testdata").join(id), "out");
    assert!(answers.len() >= 10);
    for answer in answers {
        let [mut input, mut wanted] =
            ["in", "out"].map(|e| fs::read_to_string(answer.with_extension(e)).unwrap());
        if format == "plain" {
            (input, wanted) = (as_plain(&input), wanted.replace('"', ""));
        }
        assert_eq!(run(&mut Command::new(program), input).ok(), wanted, "{answer:?}, {format}");
    }
}

fn assert_all_work(rustc: &Path, edition: &str) {
    let folder = Folder::with(&[]);
    for id in problem_ids() {
        for format in ["plain", "topcoder"] {
            let source = bundle(&id, &format!("--format {format}"));
            let program = compile(&folder, rustc, &source, &format!("-O --edition={edition}"));
            assert_passes_test_data(&id, &program, format);
        }
    }
}

#[test]
#[ignore = "slow"]
fn bundles_pass_the_test_data() {
    assert_all_work(Path::new("rustc"), "2024");
}

#[test]
#[ignore = "slow"]
fn bundles_compile_under_older_editions() {
    let folder = Folder::with(&[]);
    for id in problem_ids() {
        for (options, edition) in ["", "--format topcoder"]
            .iter()
            .flat_map(|options| [2015, 2018, 2021].map(|edition| (options, edition)))
        {
            compile(
                &folder,
                Path::new("rustc"),
                &bundle(&id, options),
                &format!("--edition={edition} --emit=metadata"),
            );
        }
    }
}

#[test]
#[ignore = "needs rustc 1.75, named in OLD_RUSTC"]
fn bundles_pass_the_test_data_on_rust_1_75() {
    let rustc = PathBuf::from(env::var_os("OLD_RUSTC").unwrap());
    assert!(run(Command::new(&rustc).arg("-V"), "").ok().starts_with("rustc 1.75."));
    assert_all_work(&rustc, "2021");
}

#[test]
#[ignore = "downloads AtCoder's crates"]
fn bundles_pass_the_test_data_with_atcoders_crates() {
    let manifest = "[package]\nname = 'atcoder'\nedition = '2024'\n[lints.rust]\nwarnings = 'deny'\n\
                    [dependencies]\nproconio = '=0.5.0'\nrustc-hash = '=2.1.1'\n[workspace]\n";
    let folder = Folder::with(&[("Cargo.toml", manifest)]);
    for id in problem_ids() {
        let source = bundle(&id, "--crates");
        assert_eq!(source.matches("proconio::input!").count(), 1);
        folder.write(&format!("src/bin/{}.rs", id.to_lowercase()), source);
    }
    let mut cargo = Command::new("cargo");
    run(
        cargo.current_dir(folder.path("")).args(["build", "--release", "--target-dir", "target"]),
        "",
    )
    .ok();
    for id in problem_ids() {
        assert_passes_test_data(
            &id,
            &folder.path(&format!("target/release/{}", id.to_lowercase())),
            "plain",
        );
    }
}

#[test]
fn a_bundle_holds_its_solution_and_only_what_that_needs() {
    let source = bundle("BisquareSums", "");
    assert!(source.contains(
        &fs::read_to_string(project_path("src/problems/bisquare_sums/solution.rs")).unwrap()
    ));
    assert!(source.contains("// Sample input:\n//   1\n//   10\n// Sample output:\n//   7\n"));
    assert!(!source.contains("rustc_hash") && !source.contains("fn array"));
    tcrun("bundle MinePut --crates --format topcoder", "").fails(2, "only the plain format");
}

#[test]
fn a_bundle_refuses_bad_input_in_one_line() {
    let folder = Folder::with(&[]);
    for (format, good, bad) in [
        (
            "plain",
            "1 1 2 1 Aq",
            &["", "1 1 2 1", "1 1 2 1 Aq x", "1x 1 2 1 Aq", "1 99999999999999 2"][..],
        ),
        (
            "topcoder",
            "1,{2},{\"Aq\"}",
            &["", "1 {2", "1 {2} {\"A\n", "1 {2} {Aq}", "1 2", "1 {2} {\"Aq\"} 3", "\"1\""],
        ),
    ] {
        let source = bundle("MatchingPatterns", &format!("--format {format}"));
        let program = compile(&folder, Path::new("rustc"), &source, "--edition=2021");
        assert!(
            run(&mut Command::new(&program), format!("\u{feff}{good}\r\n")).ok().contains("ggq")
        );
        for input in bad {
            assert_eq!(
                run(&mut Command::new(&program), input).fails(2, "error: ").stderr.lines().count(),
                1
            );
        }
    }
}
