//! A problem package, as Kattis and DOMjudge have it.

use super::layout::{Layout, TestSettings};
use super::pairs::Pairing;
use super::yaml::{self, YamlNode};
use crate::cases::format::TokenRules;
use crate::support::text::read_file;
use crate::support::walk::files_under;
use anyhow::{Result, bail};
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};

pub const SETTINGS: &str = "problem.yaml";
const USUAL_MEGABYTES: f64 = 2048.0;
/// A group's settings have one of these names, by the version of the format.
const GROUP_SETTINGS: [&str; 2] = ["testdata.yaml", "test_group.yaml"];
const FLAG_KEYS: [&str; 2] = ["output_validator_flags", "output_validator_args"];

pub fn read(folder: &Path) -> Result<Layout> {
    let package = yaml::read(&folder.join(SETTINGS))?;
    let mut settings = limits(folder, &package)?;
    for kind in [package.get("validation")?, package.get("type")?].into_iter().flatten() {
        let words = words(kind)?;
        if words.contains(&"interactive") || words.contains(&"multi-pass") {
            return Ok(Layout::interactive(&kind.place()));
        }
        if words.contains(&"custom") {
            settings.asks_for_checker = Some(kind.place());
        }
    }
    let validator = folder.join("output_validator");
    if settings.asks_for_checker.is_none() && validator.is_dir() {
        settings.asks_for_checker = Some(validator.display().to_string());
    }

    let data = folder.join("data");
    let mut files = Vec::new();
    for group in [data.join("sample"), data.join("secret")] {
        if group.is_dir() {
            files.extend(files_under(&group)?);
        }
    }
    let pairing = Pairing::of(files, &data);
    // The flags of a validator of the package's own are not ours to read.
    if settings.asks_for_checker.is_none() {
        let inputs: Vec<_> = pairing.pairs.iter().map(|pair| pair.input.as_path()).collect();
        settings.token_rules = Some(rules_of_all(&inputs, &data, &package)?);
    }
    Ok(Layout { settings, ..pairing.read()? })
}

fn limits(folder: &Path, package: &YamlNode) -> Result<TestSettings> {
    let mut settings =
        TestSettings { usual_megabytes: Some(USUAL_MEGABYTES), ..TestSettings::default() };
    if let Some(limits) = package.get("limits")? {
        settings.megabytes = limits.get("memory")?.map(YamlNode::number).transpose()?;
        settings.seconds = limits.get("time_limit")?.map(YamlNode::number).transpose()?;
    }
    if settings.seconds.is_none()
        && let Ok(text) = read_file(&folder.join(".timelimit"))
    {
        settings.seconds = text.trim().parse().ok();
    }
    Ok(settings)
}

/// Works out how each case is compared. One run has one comparison, so the cases have to agree.
fn rules_of_all(inputs: &[&Path], data: &Path, package: &YamlNode) -> Result<TokenRules> {
    let mut of_package = TokenRules { ignores_case: true, ..TokenRules::default() };
    if let Some(flags) = package.get("validator_flags")? {
        add_flags(flags, &mut of_package)?;
    }
    let mut flags_by_file = FxHashMap::default();
    let mut first: Option<(TokenRules, Option<YamlNode>)> = None;
    for input in inputs {
        let flags = nearest_flags(input, data, &mut flags_by_file)?;
        let mut rules = of_package;
        if let Some(flags) = &flags {
            add_flags(flags, &mut rules)?;
        }
        let (first_rules, first_flags) = first.get_or_insert((rules, flags.clone()));
        if rules != *first_rules
            && let Some(flags) = flags.as_ref().or(first_flags.as_ref())
        {
            bail!(
                "{}: `{}` holds for only some of the tests, and tcrun compares all answers in one way; \
                 put the flags in problem.yaml",
                flags.place(),
                words(flags)?.join(" ")
            );
        }
    }
    Ok(first.map_or(of_package, |(rules, _)| rules))
}

/// Finds the flags of the case itself, or else those of the nearest group around it that has any.
fn nearest_flags(
    input: &Path,
    data: &Path,
    flags_by_file: &mut FxHashMap<PathBuf, Option<YamlNode>>,
) -> Result<Option<YamlNode>> {
    let mut files = vec![input.with_extension("yaml")];
    for group in input.ancestors().skip(1).take_while(|group| group.starts_with(data)) {
        files.extend(GROUP_SETTINGS.map(|name| group.join(name)));
    }
    let mut nearest = None;
    for file in files {
        if !flags_by_file.contains_key(&file) {
            flags_by_file.insert(file.clone(), flags_in(&file)?);
        }
        nearest = nearest.or(flags_by_file[&file].clone());
    }
    Ok(nearest)
}

fn flags_in(file: &Path) -> Result<Option<YamlNode>> {
    if !file.is_file() {
        return Ok(None);
    }
    let settings = yaml::read(file)?;
    if let Some(arguments) = settings.get("args")?
        && !words(arguments)?.is_empty()
    {
        bail!("{}: tcrun cannot pass `args` to a program", arguments.place());
    }
    Ok(settings.get(FLAG_KEYS[0])?.or(settings.get(FLAG_KEYS[1])?).cloned())
}

fn words(node: &YamlNode) -> Result<Vec<&str>> {
    match node.as_text() {
        Some(text) => Ok(text.split_whitespace().collect()),
        None => node.list()?.iter().map(YamlNode::text).collect(),
    }
}

fn add_flags(flags: &YamlNode, rules: &mut TokenRules) -> Result<()> {
    let mut words = words(flags)?.into_iter();
    while let Some(word) = words.next() {
        let mut number = || match words.next().map(str::parse::<f64>) {
            Some(Ok(number)) if number.is_finite() && number >= 0.0 => Ok(number),
            _ => Err(flags.expected(&format!("a number after {word}"))),
        };
        match word {
            "case_sensitive" => rules.ignores_case = false,
            "space_change_sensitive" => rules.compares_spaces = true,
            "float_tolerance" => *rules = rules.with_tolerance(number()?),
            "float_absolute_tolerance" => rules.absolute_error = number()?,
            "float_relative_tolerance" => rules.relative_error = number()?,
            _ => {
                return Err(
                    flags.expected("case_sensitive, space_change_sensitive or a float tolerance")
                );
            }
        }
    }
    Ok(())
}
