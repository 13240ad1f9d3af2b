//! Picks one program's pairs out of a folder that several programs may share.

use super::atcoder_tools;
use super::layout::{Layout, LeftOut};
use super::names::{
    has_test_word, is_compiled, is_source, is_word_for_tests, may_be_test, program_name,
    rest_after_name,
};
use super::pairs::{FilePair, Pairing, has_scratch_name};
use crate::support::walk::{files_in, files_in_source_folder, files_under, walk};
use anyhow::Result;
use std::path::{Path, PathBuf};

/// In a bare `test/`, pairs are sought only in the subfolders of these names.
const PAIR_FOLDERS: [&str; 5] = ["in", "input", "out", "output", "ans"];
/// A look into any other folder there ends after this many files.
const MAX_DEEP_FILES: usize = 1000;

/// A program, and the other sources in its folder.
pub struct Neighbours {
    own_name: String,
    /// Every file of the folder, with no `./` before it.
    files: Vec<PathBuf>,
    sources: Vec<PathBuf>,
    folder: PathBuf,
    pub is_of_atcoder_tools: bool,
}

/// The program that a file is named for.
#[derive(PartialEq)]
enum Owner<'a> {
    ThisProgram,
    Other(&'a Path),
    Nobody,
}

impl Neighbours {
    pub fn of(program: &Path) -> Result<Self> {
        let folder = program.with_file_name("");
        let files = files_in_source_folder(&folder)?;
        let sources = files.iter().filter(|file| is_source(file)).cloned().collect();
        let is_of_atcoder_tools = atcoder_tools::is_in(&folder);
        Ok(Neighbours {
            own_name: program_name(program),
            files,
            sources,
            folder,
            is_of_atcoder_tools,
        })
    }

    /// The longest name wins, so `A1_input0.txt` belongs to `A1.cpp` if that exists, and else to `A.cpp`.
    fn owner(&self, file: &Path) -> Owner<'_> {
        let is_named =
            |name: &str| rest_after_name(file, name).is_some() && !is_word_for_tests(name);
        let mut owner = Owner::Nobody;
        let mut longest = 0;
        if self.is_named_for_this(file) && !has_test_word(self.own_name.as_ref()) {
            (owner, longest) = (Owner::ThisProgram, self.own_name.len());
        }
        for source in &self.sources {
            let name = source.file_stem().unwrap_or_default().to_string_lossy();
            if name.len() > longest && is_named(&name) {
                (owner, longest) = (Owner::Other(source), name.len());
            }
        }
        owner
    }

    fn is_named_for_this(&self, file: &Path) -> bool {
        rest_after_name(file, &self.own_name).is_some()
    }

    /// Whether a pair that is named for nobody can only be this program's, as `sample-1.in` is where
    /// there is no other program.
    fn has_no_rival_for(&self, file: &Path) -> bool {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        if self.is_of_atcoder_tools && name.starts_with("in_") {
            return true;
        }
        let first_word = name.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        let is_rival = |source: &PathBuf| {
            let stem = source.file_stem().unwrap_or_default().to_string_lossy();
            let is_helper =
                ["checker", "generator", "reference"].iter().any(|role| stem.ends_with(role));
            !stem.eq_ignore_ascii_case(&self.own_name) && !is_word_for_tests(&stem) && !is_helper
        };
        (first_word.is_empty() || is_word_for_tests(first_word))
            && !self.sources.iter().any(is_rival)
    }

    /// Drops from a layout all that is not named for this program.
    pub fn keep_only_named(&self, layout: &mut Layout) {
        layout.cases.retain(|case| self.is_named_for_this(case.origin.as_ref()));
        layout.unpaired.retain(|file| self.is_named_for_this(file));
        layout.left_out.retain(|test| self.is_named_for_this(test.name.as_ref()));
    }

    /// Reads the program's pairs in a bare `test/` or `tests/`.
    pub fn pairs_in(&self, folder: &Path) -> Result<Layout> {
        let mut files = files_in(folder)?;
        for name in PAIR_FOLDERS {
            if folder.join(name).is_dir() {
                files.extend(files_under(&folder.join(name))?);
            }
        }
        let mut layout = self.keep_own_pairs(Pairing::of(files, folder))?;
        layout.left_out.extend(self.deeper_files(folder));
        Ok(layout)
    }

    /// Reads the numbered pairs right beside the program. Anything else there may be scratch.
    pub fn pairs_beside(&self) -> Result<Layout> {
        let is_wanted = |file: &&PathBuf| {
            (has_test_word(file) || file.extension().is_none_or(|last| last == "a"))
                && !is_source(file)
        };
        let files = self
            .files
            .iter()
            .filter(is_wanted)
            .filter(|file| !is_compiled(file))
            .cloned()
            .collect();
        let Pairing { pairs, mut rest, .. } = Pairing::of(files, &self.folder);
        let mut numbered = Vec::new();
        let mut left_out = Vec::new();
        // A numbered pair runs, and so does a numbered input that is named for this program. A pair with
        // no number is named in the report, unless it is scratch or another program's. The rest is ignored.
        for pair in pairs {
            let owner = self.owner(&pair.input);
            if self.is_numbered(&pair.input) {
                if pair.answer.is_some() || owner == Owner::ThisProgram {
                    numbered.push(pair);
                } else {
                    rest.push(pair.input);
                }
            } else if pair.answer.is_some()
                && !has_scratch_name(&pair.input)
                && (owner == Owner::Nobody || self.is_named_for_this(&pair.input))
            {
                left_out.push(LeftOut::file(
                    &pair.input,
                    "would need a number in the name, to count beside a source",
                ));
            }
        }
        rest.retain(|file| has_test_word(file) && self.is_numbered(file));
        let mut layout =
            self.keep_own_pairs(Pairing { pairs: numbered, rest, ..Pairing::default() })?;
        layout.left_out.extend(left_out);
        Ok(layout)
    }

    /// A digit in the program's own name does not count: `a1.cpp` may well read `a1.in` and write `a1.out`.
    fn is_numbered(&self, file: &Path) -> bool {
        let owners_name = match self.owner(file) {
            Owner::ThisProgram => self.own_name.clone(),
            Owner::Other(source) => source.file_stem().unwrap_or_default().to_string_lossy().into(),
            Owner::Nobody => String::new(),
        };
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        rest_after_name(file, &owners_name)
            .unwrap_or(name.into())
            .contains(|c: char| c.is_ascii_digit())
    }

    /// Once any pair is named for a program, each program takes only its own.
    fn keep_own_pairs(&self, mut pairing: Pairing) -> Result<Layout> {
        let pairs: Vec<FilePair> = std::mem::take(&mut pairing.pairs);
        let is_divided = pairs.iter().any(|pair| self.owner(&pair.input) != Owner::Nobody);
        let mut left_out = Vec::new();
        for pair in pairs {
            match self.owner(&pair.input) {
                Owner::Nobody if is_divided && !self.has_no_rival_for(&pair.input) => {
                    let reason = format!(
                        "may be another program's (a name that starts with `{}_` would run)",
                        self.own_name
                    );
                    left_out.push(LeftOut::file(&pair.input, reason));
                }
                Owner::Nobody | Owner::ThisProgram => pairing.pairs.push(pair),
                // `a2.in` may be the second test of `a.cpp`, though there is an `a2.cpp`.
                Owner::Other(source) if self.is_named_for_this(&pair.input) => {
                    left_out.push(LeftOut::file(
                        &pair.input,
                        format!("{} has a better claim to, by the name", source.display()),
                    ));
                }
                Owner::Other(_) => (),
            }
        }
        let is_not_anothers = |file: &PathBuf| !matches!(self.owner(file), Owner::Other(_));
        pairing.rest.retain(is_not_anothers);
        pairing.refusals.retain(is_not_anothers);
        let mut layout = pairing.read()?;
        layout.left_out.extend(left_out);
        Ok(layout)
    }

    /// Names what looks like tests in the folders of a bare `test/` that are named for no program.
    fn deeper_files(&self, folder: &Path) -> Vec<LeftOut> {
        let is_taken = |name: &str| {
            let is_its_source = |file: &PathBuf| file.file_stem().is_some_and(|stem| stem == name);
            PAIR_FOLDERS.contains(&name)
                || name == self.own_name
                || self.sources.iter().any(is_its_source)
        };
        let entries = walk(folder, |entry| {
            entry.depth() != 1 || !is_taken(&entry.file_name().to_string_lossy())
        });
        let deeper =
            entries.flatten().filter(|entry| entry.depth() > 1 && entry.file_type().is_file());
        let mut files: Vec<_> =
            deeper.take(MAX_DEEP_FILES).map(|entry| entry.into_path()).collect();
        files.sort();
        let Pairing { pairs, rest, .. } = Pairing::of(files, folder);
        let inputs = pairs
            .into_iter()
            .map(|pair| pair.input)
            .chain(rest.into_iter().filter(|file| may_be_test(file)));
        inputs.map(|file| LeftOut::file(&file, "may be another program's, by the folder")).collect()
    }
}
