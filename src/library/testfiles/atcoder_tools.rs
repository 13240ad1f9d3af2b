//! The `metadata.json` that atcoder-tools leaves beside a problem's samples.

use super::layout::{ATCODER_MEGABYTES, Layout, TestSettings};
use super::pairs::FilePair;
use super::patterns::{Pattern, take_pairs};
use crate::cases::format::TokenRules;
use crate::support::text::{clip, read_file};
use crate::support::walk::files_under;
use anyhow::{Context, Result};
use serde::Deserialize;
use std::path::Path;

pub const METADATA: &str = "metadata.json";
/// `pairs.rs` already pairs files with these names.
const USUAL_PATTERNS: [&str; 2] = ["in_*.txt", "out_*.txt"];

#[derive(Deserialize)]
struct Metadata {
    timeout_ms: Option<f64>,
    judge: Option<Judge>,
    sample_in_pattern: Option<String>,
    sample_out_pattern: Option<String>,
}

#[derive(Deserialize)]
struct Judge {
    judge_type: String,
    error_type: Option<String>,
    diff: Option<f64>,
}

/// Whether a folder has such a file. Many other programs use the same name.
pub fn is_in(folder: &Path) -> bool {
    let Ok(text) = read_file(&folder.join(METADATA)) else { return false };
    let keys = ["\"sample_in_pattern\"", "\"judge_type\"", "\"timeout_ms\""];
    keys.iter().any(|key| text.contains(key)) || folder.join("in_1.txt").is_file()
}

/// Reads the settings, and the samples too if their names are not the usual ones.
pub fn read(folder: &Path) -> Result<Layout> {
    let path = folder.join(METADATA);
    let place = path.display().to_string();
    let metadata: Metadata =
        serde_json::from_str(&read_file(&path)?).with_context(|| place.clone())?;
    let mut settings = TestSettings {
        seconds: metadata.timeout_ms.filter(|limit| *limit > 0.0).map(|limit| limit / 1000.0),
        usual_megabytes: Some(ATCODER_MEGABYTES),
        ..TestSettings::default()
    };
    if let Some(judge) = &metadata.judge {
        match &judge.judge_type[..] {
            "normal" => (),
            "decimal" => {
                settings.token_rules = Some(tolerance(judge).with_context(|| place.clone())?)
            }
            "multisolution" => settings.asks_for_checker = Some(place.clone()),
            "interactive" => return Ok(Layout::interactive(&place)),
            other => {
                let other = clip(other, 40);
                return Ok(Layout::refused(format!(
                    "{place}: tcrun cannot follow the judge_type `{other}`"
                )));
            }
        }
    }
    let mut layout = Layout { settings, ..Layout::default() };
    let input = metadata.sample_in_pattern.as_deref().unwrap_or(USUAL_PATTERNS[0]);
    let answer = metadata.sample_out_pattern.as_deref().unwrap_or(USUAL_PATTERNS[1]);
    if [input, answer] != USUAL_PATTERNS {
        let (Some(input), Some(answer)) = (Pattern::new(input), Pattern::new(answer)) else {
            return Ok(Layout::refused(format!(
                "{place}: sample_in_pattern and sample_out_pattern may each have one `*`, in the file's name"
            )));
        };
        let root = folder.join(".");
        let pairs = take_pairs(&mut files_under(&root)?, &root, &input, &answer);
        layout.cases = pairs.into_iter().map(FilePair::read).collect::<Result<_>>()?;
    }
    Ok(layout)
}

fn tolerance(judge: &Judge) -> Result<TokenRules> {
    let diff = judge
        .diff
        .filter(|diff| *diff >= 0.0)
        .context("a decimal judge needs a `diff` of 0 or more")?;
    let (absolute_error, relative_error) = match judge.error_type.as_deref() {
        Some("absolute") => (diff, 0.0),
        Some("relative") => (0.0, diff),
        Some("absolute_or_relative") => (diff, diff),
        _ => {
            anyhow::bail!("expected an `error_type` of absolute, relative or absolute_or_relative")
        }
    };
    Ok(TokenRules { absolute_error, relative_error, ..TokenRules::default() })
}
