//! Makes a Rust solution one file, with just the parts of its crates that it uses.
//!
//! 1. `crates` asks cargo which crates there are, and with which features.
//! 2. `assemble` makes each crate that is used a module, such as `crate::tcrun::proconio`. The edits
//!    for that are in `flatten`, and `expand` first brings out what macros would hide from it.
//! 3. `cut` leaves out the dead code. `search` guesses what is needed, and `code` proves that the
//!    program compiles to the same code without the rest.
//! 4. `editions` finds what the user should know about other judges.
//! 5. `refusal` names the cause if the result does not compile, or would act otherwise.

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
mod home_settings;
mod items;
mod layout;
mod macro_rules;
mod missed;
mod print;
mod refusal;
mod scope;
mod search;
#[cfg(test)]
mod tests;

use super::function::joined;
use super::messages::TargetKind;
use super::package::CargoPackage;
use super::{cfg, modules, tokens};
use crate::languages::build::{Build, Draft, MissingTool};
use crate::support::process::Cancelled;
use anyhow::{Result, anyhow};
use assemble::{Assembly, assemble};
use compiler::BundleCompiler;
use crates::{CrateGraph, LinkFlags, SOLUTION};
use cut::Cut;
use editions::{Editions, try_editions};
use refusal::CutBundle;
use scope::Scopes;
use search::{ItemMark, ItemSearch, Width};
use std::collections::{BTreeMap, BTreeSet};

pub use atcoder::CFG as ATCODER_CFG;

/// The state of one bundle. A crate is either put in, as a module, or linked, as cargo has built
/// it. Linking serves the checks of the uncut program, and the crates that `--crates` leaves to the
/// judge.
struct Bundler<'a> {
    build: &'a Build,
    package: Option<CargoPackage>,
    crates: CrateGraph,
    /// The text of the solution and of each crate that is put in, by its index.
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
        let package = CargoPackage::around(source)?;
        let is_example = package.as_ref().is_some_and(|package| package.has_example(&source.path));
        let mut crates = CrateGraph::of(package.as_ref(), &text, is_example)?;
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

    /// Starts with the solution alone, and starts again whenever another crate turns out to be
    /// used.
    fn bundle(mut self) -> Result<Draft> {
        loop {
            let mut assembly = assemble(&self.crates, &self.texts)?;
            let marks = assembly.first_marks(&self.crates, |index| self.texts.contains_key(&index));
            let scopes = Scopes::new(&assembly.program.items);
            let is_named = ItemSearch::run(&scopes, &marks, Width::Named).is_kept;
            let is_in_uncut = ItemSearch::run(&scopes, &marks, Width::Everything).is_kept;
            if self.put_in(self.likely_crates(&assembly, &is_named, &is_in_uncut))? {
                continue;
            }
            let linked = self.link(&assembly, &is_in_uncut)?;
            let cut = self.cut(&mut assembly, &is_in_uncut, &linked)?;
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
            self.build.settings.venue.symbol()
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
        is_in_uncut: &[bool],
    ) -> BTreeSet<usize> {
        let all = &self.crates.all;
        let mut likely = assembly.named_crates(is_named, &self.crates);
        likely.extend(&assembly.wanted_for_macros);
        // An outside crate can seldom be bundled if one of its dependencies has a build script. So
        // such a crate is put in only after the compiler has shown that the program needs it.
        let needs_script = |index: usize| {
            all[index].dependencies.values().any(|&used| all[used].has(TargetKind::CustomBuild))
        };
        likely.retain(|&index| all[index].is_local() || !needs_script(index));
        // If one of the user's crates were linked, it would bring a second copy of those that are
        // put in.
        let mentioned = assembly.named_crates(is_in_uncut, &self.crates);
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

    /// Has cargo build each crate that these items name, and that is not put in.
    fn link(&self, assembly: &Assembly, is_kept: &[bool]) -> Result<LinkFlags> {
        let mut outside = assembly.named_crates(is_kept, &self.crates);
        outside.retain(|index| !self.texts.contains_key(index));
        match &self.package {
            Some(package) if !outside.is_empty() => {
                self.crates.link(&outside, package, self.build.settings)
            }
            _ => Ok(LinkFlags::new()),
        }
    }

    /// Returns the compiler as a judge calls it for a release build.
    fn compiler(&self, assembly: &Assembly, linked: &LinkFlags) -> BundleCompiler<'a> {
        let mut preamble = String::new();
        for &index in assembly.macro_uses.iter().filter(|index| linked.contains_key(index)) {
            let name = &self.crates.all[index].name;
            preamble +=
                &format!("#[macro_use] #[allow(unused_imports)] extern crate {name} as _;\n");
        }
        BundleCompiler {
            build: self.build,
            folder: self.package.as_ref().map(|package| package.folder.clone()),
            edition: self.crates.all[SOLUTION].edition.clone(),
            flags: linked.values().flatten().cloned().collect(),
            preamble,
            switches: self.judges_cfg().into_iter().map(String::from).collect(),
        }
    }

    fn cut(
        &self,
        assembly: &mut Assembly,
        is_in_uncut: &[bool],
        linked: &LinkFlags,
    ) -> Result<Cut> {
        let mark = |&is_there: &bool| if is_there { ItemMark::Unknown } else { ItemMark::Absent };
        let marks: Vec<_> = is_in_uncut.iter().map(mark).collect();
        let guess = |assembly: &Assembly, width| {
            ItemSearch::run(&Scopes::new(&assembly.program.items), &marks, width).is_kept
        };
        if self.texts.len() == 1 {
            return Ok(Cut { is_kept: guess(assembly, Width::Needed), note: None, proof: None });
        }
        let mut compiler = self.compiler(assembly, linked);
        // rustc reuses generic code from any crate that it has loaded. If a cut stopped loading one,
        // its code would differ for that reason alone, so every build names all the linked crates.
        for &index in linked.keys() {
            compiler.preamble += &format!("extern crate {} as _;", self.crates.all[index].name);
        }
        match cut::cut(&mut assembly.program, &marks, &compiler, &self.editions_of_texts()) {
            Err(error) if error.is::<MissingTool>() => Ok(Cut {
                is_kept: guess(assembly, Width::Modules),
                note: Some(cut::UNCHECKED),
                proof: None,
            }),
            cut => cut,
        }
    }

    /// Lists the editions under which the uncut program is likeliest to compile, the solution's
    /// first.
    fn editions_of_texts(&self) -> Vec<&str> {
        let mut editions = Vec::new();
        for &index in self.texts.keys() {
            // No `use` can name a macro under edition 2015.
            let edition = self.crates.all[index].edition.as_str().max("2018");
            if !editions.contains(&edition) {
                editions.push(edition);
            }
        }
        editions
    }

    /// Finishes the bundle, with its notes and the flags for its trial, or refuses it.
    fn draft(&self, mut assembly: Assembly, cut: Cut, mut linked: LinkFlags) -> Result<Draft> {
        let (crates, is_kept) = (&self.crates, &cut.is_kept[..]);
        // A build that loaded other crates says nothing about the finished bundle.
        let proof = if linked.is_empty() { cut.proof } else { None };
        let named = assembly.named_crates(is_kept, crates);
        linked.retain(|&index, _| self.is_left_to_the_judge(index) && named.contains(&index));
        let compiler = &self.compiler(&assembly, &linked);
        let editions = match try_editions(&mut assembly, is_kept, crates, compiler, proof) {
            Err(error) if error.is::<MissingTool>() => None,
            editions => Some(editions?),
        };
        let bundle = CutBundle { crates, assembly: &assembly, is_kept, compiler };
        bundle.ensure_macros_keep_their_meaning()?;

        let mut draft = self.build.draft(assembly.program.text(is_kept, &self.head(&bundle)));
        let words = tokens::lex(&draft.source.text).unwrap_or_default();
        let lost_feature = self.note_of_features(&words);
        let lost_settings = home_settings::notes(self.build, self.package.as_ref(), &words)?;
        let mut edition = if self.build.leaves_crates {
            atcoder::EDITION.into()
        } else {
            compiler.edition.clone()
        };
        match editions {
            Some(Editions::Builds { best, notes }) => (edition, draft.notes) = (best, notes),
            Some(Editions::Fails(failed)) => {
                draft.why_untried = bundle.blame_missing_crate(&failed.output.log)?;
                if draft.why_untried.is_none() {
                    bundle
                        .blame_bundling(&edition, &failed, lost_feature.clone())
                        .map_err(|refusal| with_notes(refusal, &lost_settings))?;
                }
            }
            None => (),
        }
        draft.source.judges_flags =
            [&[format!("--edition={edition}")], &compiler.flags[..]].concat();
        draft.source.home = compiler.folder.clone();
        draft.notes.extend(cut.note.map(String::from));
        draft.lacks_features = lost_feature.is_some();
        draft.notes.extend(lost_feature);
        draft.notes.extend(lost_settings);
        if self.build.leaves_crates {
            self.fit_to_atcoder(&mut draft, &words, &linked);
        }
        if self.texts.keys().any(|&index| atcoder::has(&crates.all[index])) {
            draft.way_to_shrink = Some("--crates leaves out those that AtCoder has");
        }
        Ok(draft)
    }

    /// Has the bundle tried as AtCoder builds it, and notes where that differs from the build here.
    fn fit_to_atcoder(
        &self,
        draft: &mut Draft,
        bundle: &[proc_macro2::TokenTree],
        linked: &LinkFlags,
    ) {
        draft.source.judges_flags.push(format!("--cfg={}", atcoder::CFG));
        draft.notes.extend(
            linked.keys().filter_map(|&index| atcoder::note_of_version(&self.crates.all[index])),
        );
        let tested = conditions::tested_in(bundle);
        if tested.contains("ONLINE_JUDGE") {
            draft.notes.push("it tests `ONLINE_JUDGE`, which AtCoder does not set for Rust; `cfg(atcoder)` holds there".into());
        }
        // Such a bundle is meant to act otherwise than its source does here.
        draft.lacks_features |= tested.contains("ONLINE_JUDGE") || tested.contains(atcoder::CFG);
    }

    /// Writes what stands before the crates, with a credit for each one but the package's own
    /// library.
    fn head(&self, bundle: &CutBundle) -> String {
        let mut head = bundle.compiler.preamble.clone();
        head += "// The parts of its crates that this program uses, without their comments and tests.\n";
        let own_id = self.package.as_ref().map(|package| &package.member.id);
        for owner in bundle.assembly.owners(bundle.is_kept) {
            if let Some(member) = &self.crates.all[owner].member
                && Some(&member.id) != own_id
            {
                head += &format!("// {}\n", crates::credit(member));
            }
        }
        head
    }

    fn note_of_features(&self, bundle: &[proc_macro2::TokenTree]) -> Option<String> {
        let on = self.package.as_ref()?.default_features();
        let feature = cfg::features_in(bundle).into_iter().find(|feature| on.contains(feature))?;
        Some(format!("the feature `{feature}` is on here, and will be off on a judge"))
    }
}

/// Adds notes below a refusal, since one of them may hold its cause.
fn with_notes(refusal: anyhow::Error, notes: &[String]) -> anyhow::Error {
    if notes.is_empty() || refusal.is::<Cancelled>() {
        return refusal;
    }
    anyhow!("{refusal:#}\nnote: {}", notes.join("\nnote: "))
}
