//! The TopCoder round that a statement is from, as its heading or its file's name gives it.

use crate::support::text::is_among;
use serde::{Deserialize, Serialize};
use std::path::Path;

const CONTESTS: &str = "srm tchs tchssrm tco tccc";

#[derive(Clone, Serialize, Deserialize)]
pub struct Round {
    pub name: String,
    /// What the problem was worth, such as 250.
    pub points: Option<u32>,
}

impl Round {
    /// Reads the round from a page's title or first line, such as `SRM 519 - 600: Name`.
    pub fn in_heading(page: &str, class: &str) -> Option<Self> {
        let title = page.split_once("<title>").and_then(|(_, rest)| rest.split_once("</title>"));
        let first_line = page.lines().find(|line| !line.trim().is_empty());
        let heading = title.map(|(title, _)| title).or(first_line)?;
        let heading = heading.trim().trim_start_matches(['#', '/', ' ']);
        let (name, points) =
            heading.strip_suffix(class)?.trim_end().strip_suffix(':')?.rsplit_once(" - ")?;
        Some(Round { name: name.trim().into(), points: Some(points.trim().parse().ok()?) })
    }

    /// Reads the round from a file's name, such as `srm519_name.html`.
    pub fn in_file_name(path: &Path) -> Option<Self> {
        let (stem, _) = path.file_name()?.to_str()?.split_once(['_', '-'])?;
        let (contest, number) = stem.split_at(stem.find(|c: char| c.is_ascii_digit())?);
        if !is_among(CONTESTS, &contest.to_lowercase()) || number.parse::<f32>().is_err() {
            return None;
        }
        Some(Round { name: format!("{} {number}", contest.to_uppercase()), points: None })
    }

    /// Whether `name` means this round. Letter case, spaces and the words around an SRM's number do not matter.
    pub fn is_named(&self, name: &str) -> bool {
        key(&self.name) == key(name)
    }
}

/// Reduces a name for comparing: `Member SRM 519` and `Single Round Match 519 Sponsored By X` both give `srm519`.
fn key(name: &str) -> String {
    let packed = name.split_whitespace().collect::<String>().to_lowercase();
    let packed = packed.replace("singleroundmatch", "srm");
    let packed = packed.trim_start_matches("topcoder").trim_start_matches("member");
    let Some(rest) = packed.strip_prefix("srm") else { return packed.into() };
    let number = rest.split(|c: char| !c.is_ascii_digit() && c != '.').next().unwrap_or_default();
    format!("srm{number}")
}

#[test]
fn an_srm_is_known_by_its_number() {
    let is_519 = |name: &str| Round { name: name.into(), points: None }.is_named("srm 519");
    let names = ["TopCoder SRM 519", "Member SRM 519", "Single Round Match 519 Sponsored By X"];
    assert!(names.into_iter().all(is_519));
    assert!(!["SRM 5190", "SRM 519.5", "TCHS SRM 519"].into_iter().any(is_519));
}
