//! The test suites of cargo-compete, as `testcases/a.yml`.

use super::folder::pairs_at;
use super::layout::{Entry, Layout, Terms, plain_name};
use super::yaml::{self, Node};
use crate::cases::format::TokenRules;
use crate::cases::value::Text;
use anyhow::{Result, ensure};
use std::path::Path;

pub fn read(path: &Path) -> Result<Layout> {
    let suite = yaml::read(path)?;
    let kind = suite.need("type")?;
    let terms = match kind.text()? {
        "Batch" => terms(&suite)?,
        "Interactive" => {
            return Ok(Layout { terms: Terms::of_interactive(&kind.place()), ..Layout::default() });
        }
        _ => return Err(kind.expected("`Batch`, the only type that has tests")),
    };
    suite.ensure_only(&["type", "timelimit", "match", "cases", "extend"])?;
    let mut layout = Layout { terms, ..Layout::default() };
    let listed = |key| suite.get(key)?.map_or(Ok(&[][..]), Node::list);
    for (number, case) in (1..).zip(listed("cases")?) {
        case.ensure_only(&["in", "out", "name"])?;
        let text = |key| anyhow::Ok(case.get(key)?.map(Node::text).transpose()?);
        let name = text("name")?
            .filter(|name| !name.is_empty())
            .map_or(format!("case-{number}"), plain_name);
        let input = Text::of_saved(case.need("in")?.text()?);
        layout.entries.push(Entry {
            name,
            origin: case.place(),
            input,
            answer: text("out")?.map(Text::of_saved),
        });
    }
    for more in listed("extend")? {
        // The other type is of tests that have yet to be downloaded.
        if more.need("type")?.text()? != "Text" {
            continue;
        }
        more.ensure_only(&["type", "path", "in", "out"])?;
        let folder = path.with_file_name(more.need("path")?.text()?.trim_start_matches("./"));
        if folder.is_dir() {
            layout.entries.extend(pairs_at(&folder)?.entries);
        }
    }
    Ok(layout)
}

fn terms(suite: &Node) -> Result<Terms> {
    let mut terms = Terms::default();
    if let Some(limit) = suite.get("timelimit")? {
        let time = humantime::parse_duration(limit.text()?)
            .map_err(|_| limit.expected("a time such as `2s 500ms`"))?;
        terms.seconds = Some(time.as_secs_f64());
    }
    let Some(method) = suite.get("match")? else { return Ok(terms) };
    if let Some(name) = method.as_text() {
        ensure!(
            ["Lines", "Exact", "SplitWhitespace"].contains(&name),
            method.expected("Lines, Exact, SplitWhitespace, Float or Checker")
        );
        return Ok(terms);
    }
    method.ensure_only(&["Float", "Checker"])?;
    terms.asks_for_checker = method.get("Checker")?.map(|_| method.place());
    if let Some(float) = method.get("Float")? {
        float.ensure_only(&["absolute_error", "relative_error"])?;
        let error = |key| float.get(key)?.map_or(Ok(0.0), Node::number);
        terms.token_rules = Some(TokenRules {
            absolute_error: error("absolute_error")?,
            relative_error: error("relative_error")?,
            ignores_case: false,
        });
    }
    Ok(terms)
}
