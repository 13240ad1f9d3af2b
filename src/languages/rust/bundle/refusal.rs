//! Says why a bundle cannot be made, in terms of the user's own files and crates.

use super::assemble::Assembly;
use super::atcoder;
use super::compiler::{BundleCompiler, RustcFindings};
use super::conditions::UNKNOWN;
use super::crates::{CrateGraph, SOLUTION};
use super::items::{Item, ItemKind, ROOT};
use super::scope::Scopes;
use crate::languages::build::{Build, Compiled};
use crate::languages::rust::messages::{Diagnostic, TargetKind};
use crate::languages::rust::rustc::missing_crates;
use crate::languages::toolchain::is_any_set;
use crate::support::text::clip;
use anyhow::{Result, bail};
use std::collections::BTreeSet;

/// How much of rustc's first error follows the cause.
const SHOWN_LINES: usize = 6;
const SHOWN_WIDTH: usize = 120;

/// A bundle after its cut.
pub struct CutBundle<'a> {
    pub crates: &'a CrateGraph,
    pub assembly: &'a Assembly,
    pub is_kept: &'a [bool],
    pub compiler: &'a BundleCompiler<'a>,
}

impl CutBundle<'_> {
    fn items(&self) -> &[Item] {
        &self.assembly.program.items.all
    }

    fn build(&self) -> &Build {
        self.compiler.build
    }

    /// Names a crate, or the solution's file.
    fn name_of(&self, owner: usize) -> String {
        if owner == SOLUTION {
            self.build().source.path.display().to_string()
        } else {
            format!("the crate `{}`", self.crates.all[owner].package_name())
        }
    }

    /// Refuses a bundle that would compile, and would not mean what its source does.
    pub fn ensure_macros_keep_their_meaning(&self) -> Result<()> {
        let scopes = Scopes::new(&self.assembly.program.items);
        for (index, item) in self.items().iter().enumerate() {
            if item.owner == SOLUTION {
                continue;
            }
            if self.is_kept[index] {
                self.ensure_macros_have_one_caller(item)?;
            }
            // A call may have been cut just because a feature that it needs was taken to be off.
            let may_be_missed = item.kind == ItemKind::Call && self.is_kept[item.parent];
            if may_be_missed || self.is_kept[index] && item.kind != ItemKind::Macro {
                self.ensure_features_are_settled(index, &scopes)?;
            }
        }
        Ok(())
    }

    /// One text of a macro cannot mean the `crate` or the features of two callers.
    fn ensure_macros_have_one_caller(&self, item: &Item) -> Result<()> {
        let exported = &self.assembly.exported_macros;
        if item.kind == ItemKind::Macro && exported.iter().any(|known| known.name == item.name) {
            return Ok(());
        }
        for known in exported.iter().filter(|known| known.caller != item.owner) {
            let (name, first, second) =
                (&known.name, &self.crates.all[known.caller], &self.crates.all[item.owner]);
            let is_called = item.words.contains(name) && item.text.contains(&format!("{name}!"));
            let differs =
                |feature| first.features.contains(feature) != second.features.contains(feature);
            if is_called && (known.says_crate || known.features.iter().any(differs)) {
                bail!(
                    "a bundle cannot hold the macro `{name}!`: its `crate` or its features are its caller's, \
                     and both `{}` and `{}` call it; write `$crate`, or two macros",
                    first.name,
                    second.name
                );
            }
        }
        Ok(())
    }

    /// A bundle has no features, so each is settled in its text. One whose name a macro passes on
    /// to a `cfg` is still there as a string, and would be off.
    fn ensure_features_are_settled(&self, index: usize, scopes: &Scopes) -> Result<()> {
        let owner = self.items()[index].owner;
        let called: Vec<_> =
            scopes.with_called_macros(index).iter().map(|&index| &self.items()[index]).collect();
        let Some(culprit) = called
            .iter()
            .find(|item| item.kind == ItemKind::Macro && item.settings.contains(UNKNOWN))
        else {
            return Ok(());
        };
        for feature in &self.crates.all[owner].features {
            if called.iter().any(|item| item.text.contains(&format!("{feature:?}"))) {
                bail!(
                    "{} passes its feature `{feature}` to the macro `{}!`, where a bundle cannot turn it on; \
                     write `cfg(feature = {feature:?})` at the call",
                    self.name_of(owner),
                    culprit.name
                );
            }
        }
        Ok(())
    }

    /// Refuses a bundle that does not compile for want of a crate. Returns a note if only this
    /// machine lacks the crate, and the judge has it.
    pub fn blame_missing_crate(&self, log: &str) -> Result<Option<String>> {
        self.ensure_crates_can_be_held(log)?;
        // A type that lacks its import looks the same to rustc.
        let missing =
            missing_crates(log).into_iter().filter(|name| name.starts_with(char::is_lowercase));
        let (atcoders, others): (Vec<_>, Vec<_>) =
            missing.partition(|name| atcoder::has_name(name));
        let file = self.name_of(SOLUTION);
        let has_crates = self.items().iter().any(|item| item.owner != SOLUTION);
        match (others.first(), atcoders.first()) {
            (Some(name), _) if !has_crates => bail!(
                "{file} uses `{name}`, which is no module of its own, nor a dependency of a Cargo package \
                 that it lies in"
            ),
            (None, Some(name)) if self.build().leaves_crates => {
                Ok(Some(format!("{file} lies in no package that has `{name}`")))
            }
            (None, Some(name)) => bail!(
                "{file} uses the crate `{name}`, and lies in no Cargo package that has it; `tcrun init DIR` \
                 makes one with proconio and rustc-hash, and --crates leaves it to AtCoder"
            ),
            _ => Ok(None),
        }
    }

    /// Refuses a bundle that uses a crate with a build script, or a procedural macro.
    fn ensure_crates_can_be_held(&self, log: &str) -> Result<()> {
        let all = &self.crates.all;
        let mut used = Vec::from_iter(self.assembly.named_crates(self.is_kept, self.crates));
        // The re-export of a procedural macro is always cut, so only an unresolved name shows its
        // use.
        if log.contains("E043") || log.contains("cannot find") {
            let mentioned =
                self.assembly.named_crates(&vec![true; self.items().len()], self.crates);
            used.extend(
                mentioned.into_iter().filter(|&index| all[index].has(TargetKind::ProcMacro)),
            );
        }
        for index in used {
            let Some(obstacle) = all[index].obstacle() else { continue };
            if self.build().leaves_crates && atcoder::has(&all[index]) {
                continue;
            }
            let put_in: BTreeSet<_> = self.items().iter().map(|item| item.owner).collect();
            let mut libraries =
                put_in.into_iter().filter(|&owner| owner != SOLUTION).map(|owner| &all[owner]);
            let user = libraries.find(|user| user.dependencies.values().any(|&used| used == index));
            let needs = match user {
                Some(user) => format!(", and which `{}` needs", user.package_name()),
                None => String::new(),
            };
            let advice = match [&all[index]]
                .into_iter()
                .chain(user)
                .find(|known| atcoder::has(known))
            {
                Some(known) => format!(
                    "--crates leaves {} to AtCoder; for another judge, do without what it gives",
                    known.package_name()
                ),
                None => "do without it, or copy what you need of it into a plain library".into(),
            };
            let first_error = log.lines().next().unwrap_or_default();
            bail!(
                "a bundle cannot hold {}, which {obstacle}{needs}; {advice}\n{first_error}",
                self.name_of(index)
            );
        }
        Ok(())
    }

    /// Refuses a bundle that does not compile though its source does. `failed` has its errors under
    /// the `edition` that was wanted. `lost_feature` says which feature a judge has off.
    pub fn blame_bundling(
        &self,
        edition: &str,
        failed: &RustcFindings,
        lost_feature: Option<String>,
    ) -> Result<()> {
        let Some(error) = failed.errors().next() else { return Ok(()) };
        // The trial reports the source's own errors, and tries the bundle with the user's flags.
        if is_any_set(&["RUSTFLAGS"]) || !self.source_compiles()? {
            return Ok(());
        }
        let item = error.primary_spans().find_map(|span| failed.item_at(span.outermost()));
        let cause = match (self.blame_unexpanded_macro(error), lost_feature) {
            (Some(cause), _) => cause,
            (None, Some(cause)) if item.is_none() => cause,
            _ => match self.blame_editions(edition, failed, error)? {
                Some(cause) => cause,
                None => self.blame_place(item, failed, error),
            },
        };
        let mut refusal =
            format!("{cause}\nthe bundle of {} does not compile:", self.name_of(SOLUTION));
        for line in failed.as_printed(error).lines().take(SHOWN_LINES) {
            refusal += &format!("\n  {}", clip(line, SHOWN_WIDTH));
        }
        bail!(refusal)
    }

    fn source_compiles(&self) -> Result<bool> {
        let own = self.build();
        let mut build =
            Build::new(own.source.clone(), own.signature.clone(), own.shape, own.settings)?;
        Ok(matches!(build.compile()?, Compiled::Ready(_)))
    }

    /// Blames a macro that makes imports or exported macros, if `expand` has had to leave a call of
    /// it.
    fn blame_unexpanded_macro(&self, error: &Diagnostic) -> Option<String> {
        if !error.code().starts_with("E043") && !error.message.starts_with("cannot find") {
            return None;
        }
        let scopes = Scopes::new(&self.assembly.program.items);
        let (_, culprit) = self.items().iter().enumerate().find(|(index, item)| {
            let hides_names =
                ["#[macro_export", "use$", "crate$"].iter().any(|sign| item.text.contains(sign));
            item.kind == ItemKind::Macro && hides_names && !scopes.callers[*index].is_empty()
        })?;
        Some(format!(
            "the macro `{}!` of {} makes imports or exported macros in a way that a bundle cannot follow; \
             write those out",
            culprit.name,
            self.name_of(culprit.owner)
        ))
    }

    /// Blames a difference of editions, if the error is gone under the edition of some part of the
    /// bundle.
    fn blame_editions(
        &self,
        wanted: &str,
        failed: &RustcFindings,
        error: &Diagnostic,
    ) -> Result<Option<String>> {
        let edition_of = |owner: usize| self.crates.all[owner].edition.as_str();
        let place = |error: &Diagnostic| error.primary_spans().map(|span| span.line_start).next();
        let mut owners = self.assembly.owners(self.is_kept);
        owners.retain(|&owner| edition_of(owner) != wanted);
        let editions: BTreeSet<_> = owners.iter().map(|&owner| edition_of(owner)).collect();
        for edition in editions {
            let findings =
                self.compiler.by_edition(edition).check(&self.assembly.program, self.is_kept)?;
            if findings
                .errors()
                .any(|other| other.message == error.message && place(other) == place(error))
            {
                continue;
            }
            owners.retain(|&owner| edition_of(owner) == edition);
            let at_fault = failed.owner_at(error, &self.assembly.program.items);
            let Some(&owner) = owners.get(&at_fault).or(owners.first()) else { continue };
            let other_side = if self.build().leaves_crates {
                format!("AtCoder builds by {wanted}")
            } else {
                format!(
                    "{} for {wanted}; a bundle has one edition, and compiles under neither",
                    self.name_of(SOLUTION)
                )
            };
            let advice = if failed.output.log.contains("capture") {
                "; add `+ use<>` to the `impl Trait` that it returns, which then means the same in both"
            } else {
                ""
            };
            return Ok(Some(format!(
                "{} is written for edition {edition}, and {other_side}{advice}",
                self.name_of(owner)
            )));
        }
        Ok(None)
    }

    /// Names the item of a crate that has the error, or else quotes the solution's line.
    fn blame_place(
        &self,
        item: Option<usize>,
        failed: &RustcFindings,
        error: &Diagnostic,
    ) -> String {
        let Some(mut index) = item else {
            let line = error.primary_spans().next().map(|span| failed.line_at(span.outermost()));
            return format!(
                "{} has code that compiles only where it lies, and not in one file on a judge: {}",
                self.name_of(SOLUTION),
                clip(line.unwrap_or_default().trim(), SHOWN_WIDTH)
            );
        };
        let owner = self.items()[index].owner;
        let mut path = Vec::new();
        while index != ROOT && self.items()[self.items()[index].parent].owner == owner {
            path.push(&self.items()[index].name[..]);
            index = self.items()[index].parent;
        }
        path.push(&self.crates.all[owner].name);
        path.retain(|name| !name.is_empty());
        path.reverse();
        format!(
            "`{}`, in {}, compiles only in a crate of its own",
            path.join("::"),
            self.name_of(owner)
        )
    }
}
