//! A Rust solution as one file, with just the parts of its crates that it uses.
//!
//! 1. `crates` asks cargo which crates there are, and with which features.
//! 2. `assemble` makes each one that is used a module, as `crate::tcrun::proconio`, by `flatten`'s edits.
//! 3. `cut` leaves out what `search` does not keep, and proves by `code` that the program is the same.
//! 4. `editions` finds what the user should know of other judges.

mod assemble;
mod atcoder;
mod code;
mod compiler;
mod conditions;
mod crates;
mod cut;
mod editions;
mod expand;
mod flatten;
mod items;
mod macro_rules;
mod print;
mod scope;
mod search;
#[cfg(test)]
mod tests;

use super::cfg;
use super::function::joined;
use super::messages::TargetKind;
use super::package::Package;
use super::rustc::{self, missing_crates};
use super::{modules, tokens};
use crate::languages::build::{Build, Draft, MissingTool};
use anyhow::{Result, bail};
use assemble::{Assembly, assemble};
use compiler::Compiler;
use crates::{Crates, SOLUTION};
use cut::Cut;
use scope::Scopes;
use search::{Mark, Search, Width};
use std::collections::{BTreeMap, BTreeSet};

struct Bundler<'a> {
    build: &'a Build,
    package: Option<Package>,
    crates: Crates,
    /// The solution, and each crate that is put in.
    texts: BTreeMap<usize, String>,
}

pub fn bundle(build: &mut Build) -> Result<Draft> {
    tokens::on_a_large_stack(|| Bundler::new(build)?.bundle())?
}

impl<'a> Bundler<'a> {
    fn new(build: &'a Build) -> Result<Self> {
        let source = &build.source;
        let folder = source.folder.clone().unwrap_or_default();
        // A judge has no features.
        let mut text = modules::inline_text(&source.text, &folder, Some(&[]))?.text;
        let package = Package::around(source)?;
        let is_example = package.as_ref().is_some_and(|package| package.has_example(&source.path));
        let mut crates = Crates::of(package.as_ref(), &text, is_example)?;
        if !build.leaves_crates {
            crates.add_stand_in();
        }
        if !build.is_program() {
            let format = build
                .format_part(include_str!("../plain.rs.in"), include_str!("../topcoder.rs.in"));
            text = joined(build, &text, include_str!("../bundle.rs.in")) + "\n" + &format;
        }
        Ok(Bundler { build, package, crates, texts: [(SOLUTION, text)].into() })
    }

    fn bundle(mut self) -> Result<Draft> {
        // Each turn but the last puts in another crate.
        loop {
            let mut assembly = assemble(&self.crates, &self.texts)?;
            let mut marks =
                assembly.first_marks(&self.crates, |index| self.texts.contains_key(&index));
            let items = &assembly.program.items;
            let scopes = Scopes::new(items);
            let named = Search::run(&scopes, &marks, Width::Named).is_kept;
            let is_there = Search::run(&scopes, &marks, Width::Everything).is_kept;
            if self.put_in(self.likely_crates(&assembly, &named, &is_there))? {
                continue;
            }
            for (mark, &is_there) in marks.iter_mut().zip(&is_there) {
                *mark = if is_there { Mark::Unknown } else { Mark::Absent };
            }
            let linked = self.link(&assembly, &is_there)?;
            let cut = match self.cut(&mut assembly, &marks, &linked) {
                Err(error) if error.is::<MissingTool>() => {
                    let items = &assembly.program.items;
                    Cut {
                        is_kept: Search::run(&Scopes::new(items), &marks, Width::Modules).is_kept,
                        note: Some(cut::UNCHECKED),
                    }
                }
                cut => cut?,
            };
            if !self.put_in(assembly.named_crates(&cut.is_kept, &self.crates))? {
                return self.draft(assembly, cut, linked);
            }
        }
    }

    /// Returns the `cfg` that the bundle's judge sets.
    fn judges_cfg(&self) -> Option<&'static str> {
        if self.build.leaves_crates {
            Some(atcoder::CFG)
        } else {
            rustc::cfg_of(self.build.settings.venue)
        }
    }

    fn is_left_to_the_judge(&self, index: usize) -> bool {
        self.build.leaves_crates && atcoder::has(&self.crates.all[index])
    }

    /// Chooses the crates to put in before the compiler has said that they are needed.
    fn likely_crates(
        &self,
        assembly: &Assembly,
        is_named: &[bool],
        is_there: &[bool],
    ) -> BTreeSet<usize> {
        let all = &self.crates.all;
        let mut likely = assembly.named_crates(is_named, &self.crates);
        likely.extend(&assembly.wanted_for_macros);
        // An outside crate that needs a build script is seldom of use, so it has to be proved needed.
        let needs_script = |index: usize| {
            all[index].dependencies.values().any(|&used| all[used].has(TargetKind::CustomBuild))
        };
        likely.retain(|&index| all[index].is_local() || !needs_script(index));
        // If one of the user's crates were linked, it would bring a second copy of those that are put in.
        let mentioned = assembly.named_crates(is_there, &self.crates);
        likely.extend(mentioned.into_iter().filter(|&index| all[index].is_local()));
        likely
    }

    /// Reads those of these crates that can be modules. Returns whether any is new.
    fn put_in(&mut self, wanted: BTreeSet<usize>) -> Result<bool> {
        let count = self.texts.len();
        for index in wanted {
            let can_be_module =
                self.crates.all[index].obstacle().is_none() && !self.is_left_to_the_judge(index);
            if can_be_module && !self.texts.contains_key(&index) {
                self.texts.insert(index, self.crates.text_of(index)?);
            }
        }
        Ok(self.texts.len() > count)
    }

    /// rustc's flags for each crate that these items name, and that is not put in.
    fn link(&self, assembly: &Assembly, is_kept: &[bool]) -> Result<BTreeMap<usize, Vec<String>>> {
        let mut outside = assembly.named_crates(is_kept, &self.crates);
        outside.retain(|index| !self.texts.contains_key(index));
        self.package.as_ref().map_or(Ok(BTreeMap::new()), |package| {
            self.crates.link(&outside, package, self.build.settings)
        })
    }

    fn compiler(&self, assembly: &Assembly, linked: &BTreeMap<usize, Vec<String>>) -> Compiler<'a> {
        let macro_uses = assembly.macro_uses.iter().filter(|index| linked.contains_key(index));
        let import = |&index: &usize| {
            format!(
                "#[macro_use] #[allow(unused_imports)] extern crate {} as _;\n",
                self.crates.all[index].name
            )
        };
        Compiler {
            build: self.build,
            folder: self.package.as_ref().map(|package| package.folder.clone()),
            edition: self.crates.all[SOLUTION].edition.clone(),
            flags: linked.values().flatten().cloned().collect(),
            preamble: macro_uses.map(import).collect(),
            switches: self.judges_cfg().into_iter().map(String::from).collect(),
        }
    }

    fn cut(
        &self,
        assembly: &mut Assembly,
        marks: &[Mark],
        linked: &BTreeMap<usize, Vec<String>>,
    ) -> Result<Cut> {
        if self.texts.len() == 1 {
            let items = &assembly.program.items;
            return Ok(Cut {
                is_kept: Search::run(&Scopes::new(items), marks, Width::Needed).is_kept,
                note: None,
            });
        }
        let mut compiler = self.compiler(assembly, linked);
        // A program shares code with each crate that it loads, so a cut must load the same.
        compiler.preamble.extend(
            linked
                .keys()
                .map(|&index| format!("extern crate {} as _;", self.crates.all[index].name)),
        );
        // A crate is likeliest to compile by its own edition, but no `use` can name a macro by 2015's.
        let mut editions = Vec::new();
        for edition in
            self.texts.keys().map(|&index| self.crates.all[index].edition.as_str().max("2018"))
        {
            editions.extend((!editions.contains(&edition)).then_some(edition));
        }
        cut::cut(&mut assembly.program, marks, &compiler, &editions)
    }

    fn draft(
        &self,
        mut assembly: Assembly,
        cut: Cut,
        mut linked: BTreeMap<usize, Vec<String>>,
    ) -> Result<Draft> {
        let is_kept = &cut.is_kept;
        assembly.ensure_macros_have_one_caller(is_kept, &self.crates)?;
        let named = assembly.named_crates(is_kept, &self.crates);
        linked.retain(|&index, _| self.is_left_to_the_judge(index) && named.contains(&index));
        let compiler = self.compiler(&assembly, &linked);
        let mut draft = self
            .build
            .draft(assembly.program.text(is_kept, &self.head(&assembly, is_kept, &compiler)));
        match editions::try_editions(
            &mut assembly.program,
            is_kept,
            &self.crates,
            &compiler,
            self.build.leaves_crates,
        ) {
            Err(error) if error.is::<MissingTool>() => (),
            Err(error) => return Err(error),
            Ok(editions) => {
                draft = self.build.draft(
                    assembly.program.text(is_kept, &self.head(&assembly, is_kept, &compiler)),
                );
                draft.notes = editions.notes;
                if editions.chosen.is_none() {
                    draft.why_untried = self.blame_crates(&assembly, &named, &editions.log)?;
                }
                let wanted =
                    if self.build.leaves_crates { atcoder::EDITION } else { &compiler.edition };
                let edition = format!("--edition={}", editions.chosen.as_deref().unwrap_or(wanted));
                draft.source.judges_flags = [&[edition], &compiler.flags[..]].concat();
                draft.source.home = compiler.folder;
            }
        }
        draft.notes.extend(cut.note.map(String::from));
        draft.notes.extend(
            linked.keys().filter_map(|&index| atcoder::note_of_version(&self.crates.all[index])),
        );
        let features = self.note_of_features(&draft.source.text);
        draft.lacks_features = features.is_some();
        draft.notes.extend(features);
        let could_leave = |&index: &usize| atcoder::has(&self.crates.all[index]);
        draft.way_to_shrink = self
            .texts
            .keys()
            .any(could_leave)
            .then_some("--crates leaves out those that AtCoder has");
        Ok(draft)
    }

    /// What stands before the crates. Each that is not the package's own library is credited.
    fn head(&self, assembly: &Assembly, is_kept: &[bool], compiler: &Compiler) -> String {
        let kept = assembly.program.items.all.iter().zip(is_kept).filter(|(_, is_kept)| **is_kept);
        let owners: BTreeSet<_> = kept.map(|(item, _)| item.owner).collect();
        let own_id = self.package.as_ref().map(|package| &package.member.id);
        let others = owners
            .iter()
            .map(|&owner| &self.crates.all[owner])
            .filter(|used| used.member.as_ref().map(|member| &member.id) != own_id);
        let credits: String =
            others.filter_map(|used| Some(format!("// {}\n", used.credit()?))).collect();
        format!(
            "{}// The parts of its crates that this program uses, without their comments and tests.\n{credits}",
            compiler.preamble
        )
    }

    fn note_of_features(&self, bundle: &str) -> Option<String> {
        let on = self.package.as_ref()?.default_features();
        let feature = cfg::features_in(&tokens::lex(bundle)?)
            .into_iter()
            .find(|feature| on.contains(feature))?;
        Some(format!("the feature `{feature}` is on here, and will be off on a judge"))
    }

    /// Refuses a bundle that does not build for want of a crate. Returns a note if only we lack that.
    fn blame_crates(
        &self,
        assembly: &Assembly,
        named: &BTreeSet<usize>,
        log: &str,
    ) -> Result<Option<String>> {
        let all = &self.crates.all;
        let is_lacked =
            |&index: &usize| all[index].obstacle().is_some() && !self.is_left_to_the_judge(index);
        let passed_on = assembly
            .named_crates(&vec![true; assembly.program.items.all.len()], &self.crates)
            .into_iter();
        let passed_on = passed_on.filter(|&index| {
            all[index].has(TargetKind::ProcMacro)
                && (log.contains("E043") || log.contains("cannot find"))
        });
        if let Some(index) = named.iter().copied().chain(passed_on).find(is_lacked) {
            let name = |index: usize| all[index].member.as_ref().map_or("", |member| &member.name);
            let user = self.texts.keys().copied().find(|&user| {
                user != SOLUTION && all[user].dependencies.values().any(|&used| used == index)
            });
            let needs =
                user.map_or(String::new(), |user| format!(", and which `{}` needs", name(user)));
            let way_on = match [Some(index), user]
                .into_iter()
                .flatten()
                .find(|&index| atcoder::has(&all[index]))
            {
                Some(index) => format!(
                    "--crates leaves {} to AtCoder; for another judge, do without what it gives",
                    name(index)
                ),
                None => "do without it, or copy what you need of it into a plain library".into(),
            };
            let (why, first) =
                (all[index].obstacle().unwrap_or_default(), log.lines().next().unwrap_or_default());
            bail!(
                "a bundle cannot hold the crate `{}`, which {why}{needs}; {way_on}\n{first}",
                name(index)
            );
        }
        // A type that lacks its import looks the same to rustc.
        let missing =
            missing_crates(log).into_iter().filter(|name| name.starts_with(char::is_lowercase));
        let (atcoders, others): (Vec<_>, Vec<_>) =
            missing.partition(|name| atcoder::has_name(name));
        let file = self.build.source.path.display();
        match (others.first(), atcoders.first()) {
            (Some(name), _) if self.texts.len() == 1 => bail!(
                "{file} uses `{name}`, which is no module of its own, nor a dependency of a Cargo package that it lies in"
            ),
            (None, Some(name)) if self.build.leaves_crates => {
                Ok(Some(format!("{file} lies in no package that has `{name}`")))
            }
            (None, Some(name)) => bail!(
                "{file} uses the crate `{name}`, and lies in no Cargo package that has it; `tcrun init DIR` makes one with proconio and rustc-hash, and --crates leaves it to AtCoder"
            ),
            _ => Ok(None),
        }
    }
}
