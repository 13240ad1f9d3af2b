//! `.in` and `.out` pairs, from gettc, online-judge-tools or tcrun itself.

use super::Test;
use crate::format::{Fault, Format, Reader};
use crate::text::read_file;
use crate::value::{Case, Signature};
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

pub struct Pairs {
    pub tests: Vec<Test>,
    /// Inputs that have a `.err` file: they test a refusal, and have no answer.
    pub refusals: Vec<PathBuf>,
}

/// Reads the pairs under a folder, or the one of a `.in` file. Without a `format`, tells it.
pub fn read_pairs(path: &Path, signature: &Signature, format: Option<Format>) -> Result<Pairs> {
    // Beside `data`, gettc has a `build` folder with the user's own answers.
    let is_gettc = ["data/demo", "data/sys"].iter().any(|folder| path.join(folder).is_dir());
    let root = if is_gettc { path.join("data") } else { path.to_path_buf() };
    let (refusals, inputs): (Vec<_>, Vec<_>) = inputs(&root)?.into_iter().partition(|input| {
        input.with_extension("err").exists() && !input.with_extension("out").exists()
    });
    ensure!(!inputs.is_empty(), "{}: found no .in and .out pairs", path.display());

    let read_all = |format| {
        let mut tests = Vec::new();
        for input in &inputs {
            let (name, origin) = (name(input, &root), input.display().to_string());
            let cases = read_pair(input, signature, format)?.into_iter();
            tests.extend(cases.map(|case| Test {
                name: name.clone(),
                origin: origin.clone(),
                case,
            }));
        }
        Ok(tests)
    };
    let tests: Result<_> = match format {
        Some(format) => read_all(format),
        // Nearly anything reads as plain tokens, so a faulty literal must not get that far.
        None if inputs.iter().any(|input| has_literals(input)) => read_all(Format::TopCoder)
            .context("read as TopCoder literals (if they are not, use --format plain)"),
        None => read_all(Format::Plain).or_else(|error| read_all(Format::TopCoder).or(Err(error))),
    };
    Ok(Pairs { tests: tests?, refusals })
}

fn has_literals(input: &Path) -> bool {
    let texts =
        [input, &input.with_extension("out")].map(|file| read_file(file).unwrap_or_default());
    texts.iter().any(|text| text.contains(['"', '“', '{', '[', ',', '\'']))
}

/// Reads the cases in a `.in` file, with their answers from the `.out` beside it.
pub fn read_pair(input: &Path, signature: &Signature, format: Format) -> Result<Vec<Case>> {
    let output = input.with_extension("out");
    let (input_text, output_text) = (read_file(input)?, read_file(&output)?);
    let in_output =
        |fault: Fault| fault.in_answer(&signature.class).locate_in(output.display(), &output_text);
    let (mut inputs, mut outputs) =
        (Reader::new(&input_text, format), Reader::new(&output_text, format));
    let mut cases = Vec::new();
    while cases.is_empty() || inputs.next_token().is_some() {
        if format == Format::TopCoder {
            inputs.skip_id(|word| signature.is_named(word));
        }
        let arguments = inputs
            .case(signature)
            .map_err(|fault| fault.locate_in(input.display(), &input_text))?;
        if !cases.is_empty() && outputs.is_at_end() {
            bail!(
                "{}: has more arguments than {} has answers for",
                input.display(),
                output.display()
            );
        }
        cases.push(Case {
            arguments,
            answer: outputs.answer(signature.returns).map_err(in_output)?,
        });
    }
    outputs.finish().map_err(in_output)?;
    Ok(cases)
}

/// The `.in` files at or under `root`, with `9` before `10`.
fn inputs(root: &Path) -> Result<Vec<PathBuf>> {
    let mut inputs = Vec::new();
    let visible = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    for entry in WalkDir::new(root).follow_links(true).into_iter().filter_entry(visible) {
        let path = entry?.into_path();
        match path.extension().and_then(|extension| extension.to_str()).filter(|_| path.is_file()) {
            Some("in") => inputs.push(path),
            // A compiled `a.out` is nobody's answer.
            Some("out") if !path.with_extension("in").exists() && !path.ends_with("a.out") => {
                bail!("{}: has no .in file beside it", path.display())
            }
            _ => (),
        }
    }
    inputs.sort_by_cached_key(|path| {
        let stem = path.with_extension("").to_string_lossy().into_owned();
        (stem.trim_end_matches(|c: char| c.is_ascii_digit()).to_string(), stem.len(), stem)
    });
    Ok(inputs)
}

/// `root/sys/7.in` is `sys-7`.
fn name(input: &Path, root: &Path) -> String {
    let base = if input == root { input.parent().unwrap_or(root) } else { root };
    let relative = input.strip_prefix(base).unwrap_or(input).with_extension("");
    relative.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("-")
}
