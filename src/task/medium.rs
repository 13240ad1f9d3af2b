//! The two kinds of problem, and how the cases of each are read and written.

use crate::cases::format::Format;
use crate::cases::value::{Case, Signature, Text, Value};
use crate::library::testfiles::{self, FormatHint, Layout, LeftOut, PairBytes, Stored};
use crate::support::text;
use anyhow::{Context, Result, bail};
use rustc_hash::FxHashMap;
use std::path::Path;

/// What a problem's cases are made of.
#[derive(Clone, Copy, PartialEq)]
pub enum Medium {
    /// The arguments and the return value of a method, as on TopCoder.
    Values,
    /// Stdin and stdout, as on AtCoder, Codeforces and Kattis.
    Text,
}

/// Who gave the answers that are about to be stored.
#[derive(Clone, Copy, PartialEq)]
pub enum Answerer {
    /// The answers are official, as those of imported tests are.
    Setter,
    /// The answers may be anyone's, such as a reference's.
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

    /// Whether the problem is a method with typed arguments, and not a program that reads text.
    pub fn has_signature(self) -> bool {
        self == Medium::Values
    }

    /// Fails for a text problem. `what` names the command or the file that needs a signature.
    pub fn ensure_has_signature(self, what: &str) -> Result<()> {
        match self {
            Medium::Values => Ok(()),
            Medium::Text => bail!("{what} needs a signature, and a text problem has none"),
        }
    }

    /// Returns the format that a program reads and prints. A text problem has only one, whatever is `wanted`.
    pub fn format(self, wanted: Format) -> Format {
        match self {
            Medium::Values => wanted,
            Medium::Text => Format::Text,
        }
    }

    /// Turns the texts of a layout into cases. `place` is where the layout was found.
    pub fn cases(
        self,
        layout: Layout,
        place: &Path,
        signature: &Signature,
        formats: FormatHint,
        left_out: &mut Vec<LeftOut>,
    ) -> Result<Vec<Case>> {
        let (mut cases, unanswered): (Vec<_>, Vec<_>) =
            layout.cases.into_iter().partition(|case| case.answer.is_some());
        if self == Medium::Text {
            cases.extend(unanswered);
            // A `.in` file may start with a line that holds the problem's ID, which is no input.
            for case in &mut cases {
                case.arguments[0] =
                    case.arguments[0].as_text().clone().after_id(&signature.class).into();
            }
            return Ok(cases);
        }
        let mut cases = testfiles::read_pairs(&cases, signature, formats)?;
        cases.extend(testfiles::read_samples(&layout.others, place, signature)?);
        for input in &unanswered {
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

    /// Reads a file that writes its tests as literals, such as a statement's examples. `source` names it.
    pub fn literal_tests(
        self,
        text: &str,
        source: &str,
        signature: &Signature,
    ) -> Result<Vec<Case>> {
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

    /// Writes the cases that a folder does not hold yet. Returns the file of each case, old or new.
    pub fn store(
        self,
        folder: &Path,
        signature: &Signature,
        cases: &[Case],
        answerer: Answerer,
    ) -> Result<Vec<Stored>> {
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot use the folder {}", folder.display()))?;
        let formats = FormatHint::Only(self.format(Format::TopCoder));
        let mut held = FxHashMap::default();
        for pair in testfiles::pairs_right_in(folder)? {
            let layout = Layout { cases: vec![pair], ..Layout::default() };
            // A pair that cannot be read belongs to some other problem, and only takes up a name.
            let read = self.cases(layout, folder, signature, formats, &mut Vec::new());
            for case in read.unwrap_or_default() {
                held.insert(self.file_contents(&case, signature)?.key(), case.origin.into());
            }
        }
        // `run_tests.sh --bless` never contradicts a `.ans`. A method's official answers need no such
        // guard, because its statement still has them.
        let is_official_text = self == Medium::Text && answerer == Answerer::Setter;
        let extension = if is_official_text { "ans" } else { "out" };
        let files = cases.iter().map(|case| (&case.name[..], self.file_contents(case, signature)));
        testfiles::store(folder, held, files, extension)
    }

    /// Returns the contents of a case's files. The input starts with the problem's ID, if it has one.
    fn file_contents(self, case: &Case, signature: &Signature) -> Result<PairBytes> {
        let format = self.format(Format::TopCoder);
        let data = format.input(&case.arguments)?;
        // An ID with nothing after it would be read back as the data, so an empty input gets none.
        let id_line = if signature.class.is_empty() || data.trim_ascii().is_empty() {
            String::new()
        } else {
            format!("{}\n", signature.class)
        };
        let answer = case.answer.as_ref().map(|answer| format.output(answer)).transpose()?;
        Ok(PairBytes { input: [id_line.as_bytes(), &data].concat(), answer: answer.map(Vec::from) })
    }
}
