//! A problem package, as Kattis and DOMjudge have it.

use super::folder::pairs_among;
use super::layout::{Layout, Terms};
use super::yaml::{self, Node};
use crate::cases::format::TokenRules;
use crate::support::text::read_file;
use crate::support::walk::files_under;
use anyhow::Result;
use std::path::Path;

pub const SETTINGS: &str = "problem.yaml";
const DEFAULT_MEGABYTES: f64 = 2048.0;
/// Where else a package may give its validator's flags.
const OTHER_FLAGS: [(&str, &str); 2] =
    [("testdata.yaml", "output_validator_flags"), ("test_group.yaml", "output_validator_args")];

pub fn read(folder: &Path) -> Result<Layout> {
    let mut files = Vec::new();
    for tests in ["data/sample", "data/secret"]
        .map(|name| folder.join(name))
        .iter()
        .filter(|tests| tests.is_dir())
    {
        files.extend(files_under(tests)?);
    }
    let terms = terms(folder)?;
    if terms.obstacle.is_some() {
        return Ok(Layout { terms, ..Layout::default() });
    }
    Ok(Layout { terms, ..pairs_among(files, &folder.join("data"))? })
}

fn terms(folder: &Path) -> Result<Terms> {
    let settings = yaml::read(&folder.join(SETTINGS))?;
    let mut terms = Terms { megabytes: Some(DEFAULT_MEGABYTES), ..Terms::default() };
    for kind in [settings.get("validation")?, settings.get("type")?].into_iter().flatten() {
        let words = words(kind)?;
        if words.contains(&"interactive") || words.contains(&"multi-pass") {
            return Ok(Terms::of_interactive(&kind.place()));
        }
        terms.asks_for_checker =
            terms.asks_for_checker.or(words.contains(&"custom").then(|| kind.place()));
    }
    let validator = folder.join("output_validator");
    terms.asks_for_checker =
        terms.asks_for_checker.or(validator.is_dir().then(|| validator.display().to_string()));
    terms.seconds =
        read_file(&folder.join(".timelimit")).ok().and_then(|text| text.trim().parse().ok());
    if let Some(limits) = settings.get("limits")? {
        terms.megabytes = limits.get("memory")?.map(Node::number).transpose()?.or(terms.megabytes);
        terms.seconds = limits.get("time_limit")?.map(Node::number).transpose()?.or(terms.seconds);
    }
    // The flags of a validator of its own are not ours to read.
    if terms.asks_for_checker.is_none() {
        let mut rules = TokenRules { ignores_case: true, ..TokenRules::default() };
        add_flags(settings.get("validator_flags")?, &mut rules)?;
        for (group, (name, key)) in ["data", "data/secret"]
            .into_iter()
            .flat_map(|group| OTHER_FLAGS.map(|other| (group, other)))
        {
            let path = folder.join(group).join(name);
            if path.is_file() {
                add_flags(yaml::read(&path)?.get(key)?, &mut rules)?;
            }
        }
        terms.token_rules = Some(rules);
    }
    Ok(terms)
}

fn words(node: &Node) -> Result<Vec<&str>> {
    match node.as_text() {
        Some(text) => Ok(text.split_whitespace().collect()),
        None => node.list()?.iter().map(Node::text).collect(),
    }
}

fn add_flags(flags: Option<&Node>, rules: &mut TokenRules) -> Result<()> {
    let Some(flags) = flags else { return Ok(()) };
    let mut words = words(flags)?.into_iter();
    while let Some(word) = words.next() {
        let mut number = || {
            let number = words
                .next()
                .and_then(|word| word.parse().ok())
                .filter(|number: &f64| number.is_finite() && *number >= 0.0);
            number.ok_or_else(|| flags.expected(&format!("a number after {word}")))
        };
        match word {
            "case_sensitive" => rules.ignores_case = false,
            "float_tolerance" => *rules = rules.with_tolerance(number()?),
            "float_absolute_tolerance" => rules.absolute_error = number()?,
            "float_relative_tolerance" => rules.relative_error = number()?,
            // Tokens are all that we compare.
            "space_change_sensitive" => (),
            _ => return Err(flags.expected("case_sensitive, or a float tolerance")),
        }
    }
    Ok(())
}
