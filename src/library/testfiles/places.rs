//! Finds the tests of a program, in all the places where contestants and their tools leave them.

use super::layout::Layout;
use super::names::program_name;
use super::pairs::pairs_at;
use super::shared::Neighbours;
use super::{atcoder_tools, compete, cph};
use anyhow::Result;
use std::path::{Path, PathBuf};

/// A place that may hold a program's tests.
enum TestPlace {
    /// A suite of cargo-compete.
    Suite(PathBuf),
    /// A `.cph` folder.
    Cph(PathBuf),
    /// A folder that is named for the program.
    Own(PathBuf),
    /// A bare `test/` or `tests/`, which other programs may share.
    Shared(PathBuf),
    /// A bare `test/` or `tests/` higher up in a Cargo package. Only pairs named for the program count there.
    SharedAbove(PathBuf),
    /// The program's own folder.
    Beside(PathBuf),
}

/// Reads every place that exists, with the nearest first. Each layout is paired with its path.
pub fn layouts_of(program: &Path) -> Result<Vec<(PathBuf, Layout)>> {
    let neighbours = Neighbours::of(program)?;
    let mut layouts = Vec::new();
    for place in places(program) {
        match place {
            TestPlace::Suite(file) => layouts.extend(suite_and_its_folder(&file)?),
            TestPlace::Cph(folder) => {
                if let Some(file) = cph::file_of(program, &folder)? {
                    layouts.push((file.clone(), cph::read(&file)?));
                }
            }
            TestPlace::Own(folder) if folder.is_dir() => {
                layouts.push((folder.clone(), pairs_at(&folder)?))
            }
            TestPlace::Shared(folder) if folder.is_dir() => {
                layouts.push((folder.clone(), neighbours.pairs_in(&folder)?));
            }
            TestPlace::SharedAbove(folder) if folder.is_dir() => {
                let mut layout = neighbours.pairs_in(&folder)?;
                neighbours.keep_only_named(&mut layout);
                layouts.push((folder, layout));
            }
            TestPlace::Beside(folder) => {
                let shown =
                    if folder.as_os_str().is_empty() { "./".into() } else { folder.clone() };
                layouts.push((shown, neighbours.pairs_beside()?));
                if neighbours.is_of_atcoder_tools {
                    let by_patterns = atcoder_tools::read(&folder)?;
                    for (_, layout) in &mut layouts {
                        layout.forget_files_of(&by_patterns.cases);
                    }
                    layouts.push((folder.join(atcoder_tools::METADATA), by_patterns));
                }
            }
            TestPlace::Own(_) | TestPlace::Shared(_) | TestPlace::SharedAbove(_) => (),
        }
    }
    Ok(layouts)
}

/// Reads `testcases/a.yml`, and whatever lies in `testcases/a/` that its `extend` does not lead to.
fn suite_and_its_folder(suite: &Path) -> Result<Vec<(PathBuf, Layout)>> {
    let mut layouts = Vec::new();
    for file in [suite.to_path_buf(), suite.with_extension("yaml")] {
        if file.is_file() {
            layouts.push((file.clone(), compete::read(&file)?));
        }
    }
    let folder = suite.with_extension("");
    if folder.is_dir() {
        let mut rest = pairs_at(&folder)?;
        for (_, layout) in &layouts {
            rest.forget_files_of(&layout.cases);
        }
        layouts.push((folder, rest));
    }
    Ok(layouts)
}

/// Reads just the pairs that are named for a program, beside it or in a bare `test/` there. The
/// library finds no such pairs, since they lie in no folder of the problem's name.
pub fn layouts_named_for(program: &Path) -> Result<Vec<(PathBuf, Layout)>> {
    let neighbours = Neighbours::of(program)?;
    let mut layouts = vec![(program.with_file_name("."), neighbours.pairs_beside()?)];
    for folder in ["test", "tests"].map(|name| program.with_file_name(name)) {
        if folder.is_dir() {
            layouts.push((folder.clone(), neighbours.pairs_in(&folder)?));
        }
    }
    for (_, layout) in &mut layouts {
        neighbours.keep_only_named(layout);
    }
    Ok(layouts)
}

/// Whether a folder is one that programs may share, and has a pair that is named for this one. A
/// case that is saved there needs the program's name too.
pub fn has_pairs_named_for(program: &Path, folder: &Path) -> bool {
    let is_that_folder = |place: &Path| place.canonicalize().ok() == folder.canonicalize().ok();
    let layouts = layouts_named_for(program).unwrap_or_default();
    layouts.iter().any(|(place, layout)| is_that_folder(place) && !layout.cases.is_empty())
}

/// Lists the files and folders in which a program's tests may appear, for `--watch`.
pub fn possible_places(program: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for place in places(program) {
        match place {
            // cargo-compete keeps more tests in a folder of its file's name.
            TestPlace::Suite(file) => paths.extend([file.with_extension(""), file]),
            TestPlace::Cph(folder) => {
                paths.extend(cph::file_of(program, &folder).ok().flatten());
                paths.push(folder);
            }
            TestPlace::Own(folder) | TestPlace::Shared(folder) | TestPlace::SharedAbove(folder) => {
                paths.push(folder)
            }
            TestPlace::Beside(_) => (),
        }
    }
    paths
}

/// Says where `layouts_of` looks, with a line for each folder that the search goes through.
pub fn places_searched(program: &Path) -> String {
    let mut text = String::new();
    for place in places(program) {
        text += &match place {
            TestPlace::Suite(file) => format!("\n  {}", file.display()),
            TestPlace::Cph(folder) => {
                format!("  {}/{}*.prob", folder.display(), cph::prefix(program))
            }
            TestPlace::Own(folder) | TestPlace::Shared(folder) | TestPlace::SharedAbove(folder) => {
                format!("  {}/", folder.display())
            }
            TestPlace::Beside(folder) => {
                format!("  {}1.in", folder.join(program_name(program)).display())
            }
        };
    }
    text
}

fn places(program: &Path) -> Vec<TestPlace> {
    let name = program_name(program);
    let is_packages_main =
        std::path::absolute(program).is_ok_and(|program| program.ends_with("src/main.rs"));
    let mut places = Vec::new();
    for (height, folder) in folders_up_to_package(program).into_iter().enumerate() {
        places.push(TestPlace::Suite(folder.join("testcases").join(format!("{name}.yml"))));
        places.push(TestPlace::Cph(folder.join(".cph")));
        places
            .extend(["test", "tests"].map(|tests| TestPlace::Own(folder.join(&name).join(tests))));
        places.extend(
            ["test", "tests", "testdata"]
                .map(|tests| TestPlace::Own(folder.join(tests).join(&name))),
        );
        let is_near = height == 0 || is_packages_main && height == 1;
        let shared = if is_near { TestPlace::Shared } else { TestPlace::SharedAbove };
        places.extend(["test", "tests"].map(|tests| shared(folder.join(tests))));
        if height == 0 {
            places.push(TestPlace::Beside(folder));
        }
    }
    places
}

/// Lists the program's own folder and, if it lies in a Cargo package, those up to the package's root.
fn folders_up_to_package(program: &Path) -> Vec<PathBuf> {
    let mut folder = program.with_file_name("");
    let real = folder.join(".").canonicalize().unwrap_or_default();
    let mut height = real.ancestors().position(|folder| folder.join("Cargo.toml").is_file());
    // A `src/bin` that is a link lies in its package only by the path as it was typed.
    let typed = folder.ancestors().position(|folder| folder.join("Cargo.toml").is_file());
    let is_linked = folder
        .ancestors()
        .take(typed.unwrap_or(0))
        .any(|folder| folder.components().as_path().is_symlink());
    if is_linked {
        height = typed;
    }
    let mut folders = vec![folder.clone()];
    for _ in 0..height.unwrap_or(0) {
        // `pop` on a link would not lead to its real parent, so `..` is added instead. `components`
        // drops a trailing slash, with which a link would look like a folder.
        let can_cut = folder.file_name().is_some()
            && (is_linked || !folder.components().as_path().is_symlink());
        if !(can_cut && folder.pop()) {
            folder.push("..");
        }
        folders.push(folder.clone());
    }
    folders
}
