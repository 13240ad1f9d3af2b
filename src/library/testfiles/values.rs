//! Reads the text of a layout's cases as the values of a method, in the plain or the TopCoder format.

use crate::cases::format::{Copied, Cursor, Format, ParseError, Reader};
use crate::cases::value::{Case, MAX_CASES, Signature, Value};
use crate::support::text::grouped;
use anyhow::{Context, Result, ensure};
use std::path::Path;

/// What is known of the format in which some files are written.
#[derive(Clone, Copy)]
pub enum FormatHint {
    Only(Format),
    /// The format is told from the text. A text with quotes or braces is read as TopCoder literals,
    /// and is tried in the plain format too only if `may_be_plain`.
    Either {
        may_be_plain: bool,
    },
}

impl FormatHint {
    /// Makes the hint for a `--format` that the user may have given.
    pub fn named(format: Option<Format>) -> Self {
        match format {
            Some(format) => FormatHint::Only(format),
            None => FormatHint::Either { may_be_plain: false },
        }
    }

    /// Makes the hint for `judge`. Its `--format` is what the solution reads, so the files may differ.
    pub fn suggested_by(format: Option<Format>) -> Self {
        FormatHint::Either { may_be_plain: format == Some(Format::Plain) }
    }

    /// Calls `read` with each possible format, until one works. If none does, the error is that of the likeliest.
    fn try_each<T>(
        self,
        has_literals: impl FnOnce() -> bool,
        read: impl Fn(Format) -> Result<T>,
    ) -> Result<T> {
        let try_both = |first, second| match read(first) {
            Ok(value) => Ok(value),
            Err(error) => read(second).map_err(|_| error),
        };
        match self {
            FormatHint::Only(format) => read(format),
            _ if !has_literals() => try_both(Format::Plain, Format::TopCoder),
            FormatHint::Either { may_be_plain: true } => try_both(Format::TopCoder, Format::Plain),
            // Nearly any text can be read as plain tokens, which would hide a typo in a literal.
            FormatHint::Either { may_be_plain: false } => read(Format::TopCoder)
                .context("read as TopCoder literals (if they are not, use --format plain)"),
        }
    }
}

fn has_literals(text: &str) -> bool {
    text.contains(['"', '“', '{', '[', ',', '\''])
}

/// Reads pairs that all have answers, in one format. A pair may hold several cases.
pub fn read_pairs(pairs: &[Case], signature: &Signature, formats: FormatHint) -> Result<Vec<Case>> {
    let any_has_literals = || {
        let mut texts = pairs.iter().flat_map(|pair| pair.arguments.iter().chain(&pair.answer));
        texts.any(|text| text.as_text().decoded().is_ok_and(|text| has_literals(&text)))
    };
    formats.try_each(any_has_literals, |format| {
        let mut cases = Vec::new();
        for pair in pairs {
            for (arguments, answer) in read_pair(pair, signature, format)? {
                cases.push(with_values(pair, arguments, Some(answer)));
            }
            ensure!(cases.len() <= MAX_CASES, too_many(&pair.origin));
        }
        Ok(cases)
    })
}

/// Makes a case of values, which keeps the name, origin and kind of the `text` that they were read from.
fn with_values(text: &Case, arguments: Vec<Value>, answer: Option<Value>) -> Case {
    Case { name: text.name.clone(), origin: text.origin.clone(), arguments, answer, ..*text }
}

fn too_many(input: &str) -> String {
    format!("{input}: at most {} cases can be read", grouped(MAX_CASES as i64))
}

/// Reads a text that holds one case's arguments and nothing else.
pub fn read_arguments(
    text: &str,
    signature: &Signature,
    formats: FormatHint,
) -> Result<Vec<Value>> {
    formats.try_each(
        || has_literals(text),
        |format| {
            let mut reader = Reader::new(text, format);
            let arguments = reader.case(signature).map_err(|error| error.locate(text))?;
            ensure!(!reader.has_token(), "more text follows the arguments of {signature}");
            Ok(arguments)
        },
    )
}

/// Reads the cases of an input that has no answer.
pub fn read_input(
    unanswered: &Case,
    signature: &Signature,
    formats: FormatHint,
) -> Result<Vec<Case>> {
    let (input, text) = (&unanswered.origin, unanswered.arguments[0].as_text().decoded()?);
    let read = |format| {
        let mut reader = Reader::new(&text, format);
        let mut cases = Vec::new();
        while cases.is_empty() || reader.has_token() {
            ensure!(cases.len() < MAX_CASES, too_many(input));
            if format == Format::TopCoder {
                reader.skip_id(|word| signature.is_named(word));
            }
            let arguments =
                reader.case(signature).map_err(|error| error.locate_in(input, &text))?;
            cases.push(with_values(unanswered, arguments, None));
        }
        Ok(cases)
    };
    formats.try_each(|| has_literals(&text), read)
}

/// Reads the arguments and the answer of each case in one pair of files.
fn read_pair(
    pair: &Case,
    signature: &Signature,
    format: Format,
) -> Result<Vec<(Vec<Value>, Value)>> {
    let input = &pair.origin;
    let answer = pair.answer.as_ref().with_context(|| format!("{input}: has no answer"))?.as_text();
    let output = match answer.path() {
        Some(path) => path.display().to_string(),
        None => format!("the answer of {input}"),
    };
    let (input_text, output_text) = (pair.arguments[0].as_text().decoded()?, answer.decoded()?);
    if format == Format::TopCoder
        && let Some(copied) = pair.input_file().and_then(copied_by_gettc)
        && let Ok(arguments) = copied.arguments(Cursor::new(&input_text, 0), signature)
        && let Ok(answer) = copied.answer(Cursor::new(&output_text, 0), signature)
    {
        return Ok(vec![(arguments, answer)]);
    }
    let in_output =
        |error: ParseError| error.in_answer(&signature.class).locate_in(&output, &output_text);
    let mut inputs = Reader::new(&input_text, format);
    let mut outputs = Reader::new(&output_text, format);
    let mut cases = Vec::new();
    while cases.is_empty() || inputs.has_token() {
        if format == Format::TopCoder {
            inputs.skip_id(|word| signature.is_named(word));
        }
        let arguments =
            inputs.case(signature).map_err(|error| error.locate_in(input, &input_text))?;
        ensure!(
            cases.is_empty() || !outputs.is_at_end(),
            "{input}: has more arguments than {output} has answers for"
        );
        ensure!(cases.len() < MAX_CASES, too_many(input));
        let answer = outputs.answer(signature.returns).map_err(in_output)?;
        cases.push((arguments, answer));
    }
    outputs.finish().map_err(in_output)?;
    Ok(cases)
}

/// Tells by its folder whether gettc wrote a file, and for which kind of test. tcrun's own pairs may
/// lie there too, but they start with an ID, so reading them in gettc's way fails and is skipped.
fn copied_by_gettc(input: &Path) -> Option<Copied> {
    let input = input.canonicalize().ok()?;
    let folder = input.parent()?;
    if folder.ends_with("data/sys") {
        Some(Copied::SystemTest)
    } else if folder.ends_with("data/demo") {
        Some(Copied::Example)
    } else {
        None
    }
}
