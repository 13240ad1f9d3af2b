//! What a problem's cases and answers are made of. All that differs between the two kinds is decided here.

use crate::cases::format::Format;
use crate::cases::value::{Case, Damage, Kind, Role, Signature, Text, Value};
use crate::library::testfiles::{self, Entry, Files, FormatHint, Layout, Stored};
use crate::support::text;
use anyhow::{Context, Result, bail};
use rustc_hash::FxHashMap;
use std::path::Path;

#[derive(Clone, Copy, PartialEq)]
pub enum Medium {
    /// The arguments and the return value of a method, as on TopCoder.
    Values,
    /// Stdin and stdout, as on AtCoder, Codeforces and Kattis.
    Text,
}

/// The cases of a layout.
#[derive(Default)]
pub struct Cases {
    pub tests: Vec<Case>,
    /// Those that have no answer.
    pub inputs: Vec<Case>,
    /// Why each of the other inputs that have none is of no use.
    pub faults: Vec<anyhow::Error>,
}

/// Who gave the answers that are stored.
#[derive(Clone, Copy, PartialEq)]
pub enum Answerer {
    Setter,
    Anyone,
}

impl Medium {
    /// What a report calls the problem.
    pub fn describe(self, signature: &Signature) -> String {
        match self {
            Medium::Values => signature.to_string(),
            Medium::Text => "text in, text out".into(),
        }
    }

    /// Whether there is a method: to declare, to call, to give examples of, and to generate arguments for.
    pub fn has_signature(self) -> bool {
        self == Medium::Values
    }

    /// `what` is the command or the file that is of no use without one.
    pub fn ensure_has_signature(self, what: &str) -> Result<()> {
        match self {
            Medium::Values => Ok(()),
            Medium::Text => bail!("{what} needs a signature, and a text problem has none"),
        }
    }

    /// The format that a program reads and prints, given the one that is wanted for values.
    pub fn format(self, wanted: Format) -> Format {
        match self {
            Medium::Values => wanted,
            Medium::Text => Format::Text,
        }
    }

    /// Whether its programs are built with `ONLINE_JUDGE`, as on its judges. TopCoder never defined that.
    pub fn defines_online_judge(self) -> bool {
        self == Medium::Text
            && std::env::var_os("TCRUN_NO_ONLINE_JUDGE")
                .is_none_or(|value| value.is_empty() || value == "0")
    }

    /// `place` is where the layout was found.
    pub fn cases(
        self,
        layout: Layout,
        place: &Path,
        signature: &Signature,
        formats: FormatHint,
    ) -> Result<Cases> {
        let (mut paired, lone): (Vec<_>, Vec<_>) =
            layout.entries.into_iter().partition(|entry| entry.answer.is_some());
        let test = |entry: &Entry, pair: Case| Case {
            name: entry.name.clone(),
            origin: entry.origin.clone(),
            kind: Kind::System(Damage::None),
            ..pair
        };
        let input = |entry: &Entry, arguments| Case {
            kind: Kind::Own,
            origin: entry.origin.clone(),
            ..Case::unanswered(&entry.name, arguments, Role::Given)
        };
        let mut cases = Cases::default();
        if self == Medium::Text {
            let arguments =
                |entry: &Entry| vec![entry.input.clone().after_id(&signature.class).into()];
            let pair = |entry: &Entry| {
                Some(test(entry, Case::answered(arguments(entry), entry.answer.clone()?.into())))
            };
            cases.tests = paired.iter().filter_map(pair).collect();
            // A setter's folder often holds the source of a test beside the test.
            let is_copy = |lone: &&Entry| {
                paired.iter().any(|entry| {
                    entry.input.length() == lone.input.length()
                        && entry.input.bytes().ok() == lone.input.bytes().ok()
                })
            };
            cases.inputs = lone
                .iter()
                .filter(|lone| !is_copy(lone))
                .map(|entry| input(entry, arguments(entry)))
                .collect();
            return Ok(cases);
        }
        paired.retain(|entry| !testfiles::is_scratch(entry));
        for (entry, pairs) in paired.iter().zip(testfiles::read_pairs(&paired, signature, formats)?)
        {
            cases.tests.extend(pairs.into_iter().map(|pair| test(entry, pair)));
        }
        cases.tests.extend(testfiles::read_samples(&layout.others, place, signature)?);
        for entry in &lone {
            match testfiles::read_input(entry, signature, formats) {
                Ok(all) => {
                    cases.inputs.extend(all.into_iter().map(|arguments| input(entry, arguments)))
                }
                Err(error) => cases.faults.push(error),
            }
        }
        Ok(cases)
    }

    /// The tests of a file that spells their values, such as examples. `source` names it.
    pub fn spelt_tests(self, text: &str, source: &str, signature: &Signature) -> Result<Vec<Case>> {
        match self {
            Medium::Values => testfiles::read_text(text, source, signature),
            Medium::Text => bail!(
                "{source}: expected a folder of pairs, a .in file, or the tests of cargo-compete or cph"
            ),
        }
    }

    /// The case that a generator has printed.
    pub fn generated(
        self,
        printed: Vec<u8>,
        signature: &Signature,
        formats: FormatHint,
    ) -> Result<Vec<Value>> {
        match self {
            Medium::Values => {
                testfiles::read_arguments(&text::read(&printed[..])?, signature, formats)
            }
            Medium::Text => Ok(vec![Text::of_saved(printed).into()]),
        }
    }

    /// Writes the cases that a folder lacks. Each `.in` starts with the problem's ID, if it has one.
    pub fn store(
        self,
        folder: &Path,
        signature: &Signature,
        cases: &[Case],
        answerer: Answerer,
    ) -> Result<Vec<Stored>> {
        let format = self.format(Format::TopCoder);
        let files = |arguments: &[Value], answer: Option<&Value>| {
            let data = format.input(arguments)?;
            // An ID with nothing after it would be read as the data.
            let id = if signature.class.is_empty() || data.trim_ascii().is_empty() {
                String::new()
            } else {
                format!("{}\n", signature.class)
            };
            let answer = answer.map(|answer| format.output(answer)).transpose()?;
            anyhow::Ok(Files {
                input: [id.as_bytes(), &data].concat(),
                answer: answer.map(Vec::from),
            })
        };
        let entries = std::fs::create_dir_all(folder).and_then(|()| testfiles::own_pairs(folder));
        let mut held = FxHashMap::default();
        for entry in
            entries.with_context(|| format!("cannot use the folder {}", folder.display()))?
        {
            let layout = Layout { entries: vec![entry], ..Layout::default() };
            // What cannot be read is some other problem's, and only takes up a name.
            let Cases { tests, inputs, .. } =
                self.cases(layout, folder, signature, FormatHint::Only(format)).unwrap_or_default();
            for case in tests.into_iter().chain(inputs) {
                held.insert(
                    files(&case.arguments, case.answer.as_ref())?.key(),
                    case.origin.into(),
                );
            }
        }
        // A method's examples stay in its statement, so only a text problem's need a mark that `--bless` heeds.
        let extension =
            if self == Medium::Text && answerer == Answerer::Setter { "ans" } else { "out" };
        testfiles::store(
            folder,
            held,
            cases.iter().map(|case| (&case.name[..], files(&case.arguments, case.answer.as_ref()))),
            extension,
        )
    }
}
