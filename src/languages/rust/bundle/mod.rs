//! A Rust solution as one file, with just the parts of its crates that it uses.
//!
//! 1. `crates` asks cargo which crates there are, and with which features.
//! 2. `items` parses each one that is named, and makes it a module: `crate::tcrun::proconio`.
//! 3. `reach` keeps the items that the solution can name, and `prune` asks rustc which of those are dead.
//!
//! The solution's own text stays as it is, but for the few edits in `solution`.

mod calls;
mod cfg;
mod crates;
mod imports;
mod items;
mod print;
mod prune;
mod reach;
mod search;
mod solution;

pub use crates::ATCODER_CRATES;

use super::compile::USUAL_EDITION;
use super::function::joined;
use super::package::Package;
use super::rustc::Rustc;
use super::{modules, tokens};
use crate::languages::{Build, MissingTool, Source};
use anyhow::Result;
use crates::Crates;
use items::Items;
use prune::Pruner;
use reach::Reach;
use search::{Marks, kept};
use solution::Solution;

/// The module that holds the crates.
const MODULE: &str = "tcrun";

/// The bundles to try: first the smallest, and then ones from which less is cut.
pub fn bundle(build: &mut Build) -> Result<Vec<Source>> {
    tokens::on_a_large_stack(|| bundles(build))?
}

fn bundles(build: &mut Build) -> Result<Vec<Source>> {
    let mut text = modules::inline(&build.source)?.text;
    let package = Package::around(&build.source)?;
    let crates = Crates::of(package.as_ref(), &text, build.leaves_crates)?;
    if !build.is_program() {
        let format =
            build.format_part(include_str!("../plain.rs.in"), include_str!("../topcoder.rs.in"));
        text = joined(build, &text, include_str!("../bundle.rs.in")) + "\n" + &format;
    }
    let mut items = Items::new(&crates);
    let solution = Solution::read(&text, &mut items)?;
    let own_edition = package.as_ref().map_or(USUAL_EDITION, |package| &package.member.edition);
    if items.all.is_empty() && package.is_none() && !build.leaves_crates {
        return Ok(vec![build.bundle_of(solution.with("", None).0)]);
    }
    let mut rustc =
        crates.rustc_for_judges_crates(package.as_ref(), &items.left_to_the_judge, build)?;
    let editions = editions(own_edition, build.leaves_crates);
    let reach = Reach::new(&items, &solution);
    let mut pruner = Pruner::new(build, &reach, own_edition);

    let mut pruned = None;
    for edition in &editions {
        rustc.edition = edition.to_string();
        pruned = match pruner.prune(&rustc) {
            Err(error) if error.is::<MissingTool>() => break,
            pruned => pruned?,
        };
        if pruned.is_some() {
            break;
        }
    }
    let by_name = kept(&reach, &Marks::default());
    let mut texts = vec![pruner.text_of(&by_name), pruner.text_of(&reach.everything())];
    match pruned {
        Some(text) => texts.insert(0, text),
        None => {
            crates.ensure_none_is_needed(&reach.refused_crates(&by_name), pruner.first_errors())?;
            rustc.edition = editions[0].into();
            texts.remove(0);
        }
    }
    texts.dedup();
    // The same text may do something else by another edition's rules, which a trial can show.
    let mut tried = vec![rustc.edition.clone()];
    tried
        .extend((rustc.edition != own_edition && !build.leaves_crates).then(|| own_edition.into()));
    let source = |text: &String, edition: &String| Source {
        rustc: Some(Rustc { edition: edition.clone(), ..rustc.clone() }),
        ..build.bundle_of(text.clone())
    };
    Ok(texts.iter().flat_map(|text| tried.iter().map(|edition| source(text, edition))).collect())
}

/// Those to try, the best first.
fn editions(own: &str, is_for_atcoder: bool) -> Vec<&str> {
    if is_for_atcoder {
        return vec!["2024"];
    }
    let others = ["2024", "2018"].into_iter().filter(|edition| *edition != own);
    let mut editions: Vec<_> = [USUAL_EDITION, own].into_iter().chain(others).collect();
    editions.dedup();
    editions
}
