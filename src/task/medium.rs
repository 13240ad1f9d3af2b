//! The two kinds of problem, and how the cases of each are read and written.

use crate::cases::format::Format;
use crate::cases::value::{Case, Signature, Text, Value};
use crate::library::testfiles::{self, FormatHint, Layout, LeftOut, PairBytes, Stored};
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

/// Who gave the answers that are stored.
#[derive(Clone, Copy, PartialEq)]
pub enum Answerer {
    Setter,
    Anyone,
}

impl Medium {
    /// Says what kind of problem it is, for a report.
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

    /// `what` is the command or the file that is of no use without a signature.
    pub fn ensure_has_signature(self, what: &str) -> Result<()> {
        match self {
            Medium::Values => Ok(()),
            Medium::Text => bail!("{what} needs a signature, and a text problem has none"),
        }
    }

    /// Returns the format that a program reads and prints. `wanted` counts only where there is a signature.
    pub fn format(self, wanted: Format) -> Format {
        match self {
            Medium::Values => wanted,
            Medium::Text => Format::Text,
        }
    }

    /// Reads a layout's cases for this kind of problem. `place` is where the layout was found.
    pub fn cases(
        self,
        layout: Layout,
        place: &Path,
        signature: &Signature,
        formats: FormatHint,
        left_out: &mut Vec<LeftOut>,
    ) -> Result<Vec<Case>> {
        let (mut cases, lone): (Vec<_>, Vec<_>) =
            layout.cases.into_iter().partition(|case| case.answer.is_some());
        if self == Medium::Text {
            cases.extend(lone);
            for case in &mut cases {
                case.arguments[0] =
                    case.arguments[0].as_text().clone().after_id(&signature.class).into();
            }
            return Ok(cases);
        }
        let mut cases = testfiles::read_pairs(&cases, signature, formats)?;
        cases.extend(testfiles::read_samples(&layout.others, place, signature)?);
        for input in &lone {
            match testfiles::read_input(input, signature, formats) {
                Ok(read) => cases.extend(read),
                // An input that the user is still typing must not stop the other tests.
                Err(error) => {
                    let first_line =
                        format!("{error:#}").lines().next().unwrap_or_default().to_string();
                    left_out.push(LeftOut::new(first_line, "cannot be read"));
                }
            }
        }
        Ok(cases)
    }

    /// Reads the tests of a file that spells their values, such as examples. `source` names it.
    pub fn spelt_tests(self, text: &str, source: &str, signature: &Signature) -> Result<Vec<Case>> {
        match self {
            Medium::Values => testfiles::read_text(text, source, signature),
            Medium::Text => bail!(
                "{source}: expected a folder of pairs, a .in file, or the tests of cargo-compete or cph"
            ),
        }
    }

    /// Reads the case that a generator has printed.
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
            anyhow::Ok(PairBytes {
                input: [id.as_bytes(), &data].concat(),
                answer: answer.map(Vec::from),
            })
        };
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot use the folder {}", folder.display()))?;
        let mut held = FxHashMap::default();
        for pair in testfiles::pairs_right_in(folder)? {
            let layout = Layout { cases: vec![pair], ..Layout::default() };
            // A pair that cannot be read is some other problem's, and only takes up a name.
            let read =
                self.cases(layout, folder, signature, FormatHint::Only(format), &mut Vec::new());
            for case in read.unwrap_or_default() {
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
