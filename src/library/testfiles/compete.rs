//! The test suites of cargo-compete, as `testcases/a.yml`.

use super::layout::{ATCODER_MEGABYTES, Layout, TestSettings, plain_name, text_case};
use super::pairs::Pairing;
use super::patterns::{Pattern, take_pairs};
use super::yaml::{self, YamlNode};
use crate::cases::format::TokenRules;
use crate::cases::value::{Case, Text};
use crate::support::walk::files_under;
use anyhow::{Result, ensure};
use std::path::Path;

pub fn read(path: &Path) -> Result<Layout> {
    let suite = yaml::read(path)?;
    let kind = suite.need("type")?;
    match kind.text()? {
        "Batch" => (),
        "Interactive" => return Ok(Layout::interactive(&kind.place())),
        _ => return Err(kind.expected("`Batch`, the only type that has tests")),
    }
    let mut layout = Layout { settings: settings(&suite)?, ..Layout::default() };
    suite.ensure_only(&["type", "timelimit", "match", "cases", "extend"])?;
    let listed = |key| suite.get(key)?.map_or(Ok(&[][..]), YamlNode::list);
    for (number, node) in (1..).zip(listed("cases")?) {
        layout.cases.push(case(node, number)?);
    }
    for extension in listed("extend")? {
        let kind = extension.need("type")?;
        match kind.text()? {
            "Text" => layout.add_tests(files_of(extension, path)?),
            "SystemTestCases" => {
                layout.notes.push(format!("not read: the SystemTestCases of {}", path.display()))
            }
            _ => return Err(kind.expected("Text or SystemTestCases")),
        }
    }
    Ok(layout)
}

fn case(node: &YamlNode, number: usize) -> Result<Case> {
    node.ensure_only(&["in", "out", "name"])?;
    let text = |key| node.get(key)?.map(YamlNode::text).transpose();
    let name = match text("name")? {
        Some(name) if !name.is_empty() => plain_name(name),
        _ => format!("case-{number}"),
    };
    let input = Text::of_saved(node.need("in")?.text()?);
    Ok(text_case(name, node.place(), input, text("out")?.map(Text::of_saved)))
}

/// Reads the folder of one `extend`: the pairs that its globs match, and then any others there.
fn files_of(extension: &YamlNode, suite: &Path) -> Result<Layout> {
    extension.ensure_only(&["type", "path", "in", "out"])?;
    let folder =
        suite.with_file_name("").join(extension.need("path")?.text()?.trim_start_matches("./"));
    if !folder.is_dir() {
        return Ok(Layout::default());
    }
    let mut files = files_under(&folder)?;
    let mut matched = Vec::new();
    if let (Some(input), Some(answer)) = (extension.get("in")?, extension.get("out")?) {
        matched = take_pairs(&mut files, &folder, &pattern(input)?, &pattern(answer)?);
    }
    let mut pairing = Pairing::of(files, &folder);
    pairing.pairs.splice(..0, matched);
    pairing.read()
}

fn pattern(glob: &YamlNode) -> Result<Pattern<'_>> {
    Pattern::new(glob.text()?)
        .ok_or_else(|| glob.expected("a glob in `extend` with one `*`, in the file's name"))
}

fn settings(suite: &YamlNode) -> Result<TestSettings> {
    let mut settings =
        TestSettings { usual_megabytes: Some(ATCODER_MEGABYTES), ..TestSettings::default() };
    if let Some(limit) = suite.get("timelimit")? {
        let time = humantime::parse_duration(limit.text()?)
            .map_err(|_| limit.expected("a time such as `2s 500ms`"))?;
        settings.seconds = Some(time.as_secs_f64());
    }
    let Some(method) = suite.get("match")? else { return Ok(settings) };
    if let Some(name) = method.as_text() {
        // `Exact` stands in many ordinary AtCoder folders, where the judge compares tokens.
        ensure!(
            ["Lines", "Exact", "SplitWhitespace"].contains(&name),
            method.expected("Lines, Exact, SplitWhitespace, Float or Checker")
        );
        return Ok(settings);
    }
    method.ensure_only(&["Float", "Checker"])?;
    if method.get("Checker")?.is_some() {
        settings.asks_for_checker = Some(method.place());
    }
    if let Some(float) = method.get("Float")? {
        float.ensure_only(&["absolute_error", "relative_error"])?;
        let error = |key| float.get(key)?.map_or(Ok(0.0), YamlNode::number);
        settings.token_rules = Some(TokenRules {
            absolute_error: error("absolute_error")?,
            relative_error: error("relative_error")?,
            ..TokenRules::default()
        });
    }
    Ok(settings)
}
