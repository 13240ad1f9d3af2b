//! Reads the text of a layout's cases as the values of a method, in the plain or the TopCoder format.

use crate::cases::format::{Copied, Cursor, Format, ParseError, Reader};
use crate::cases::value::{Case, MAX_CASES, Signature, Value};
use crate::support::text::grouped;
use anyhow::{Context, Result, ensure};
use std::path::Path;

/// What is known of the format of some files.
#[derive(Clone, Copy)]
pub enum FormatHint {
    Only(Format),
    /// The text has to tell. A text with quotes or braces is tried as `plain` only if `may_be_plain`.
    Either {
        may_be_plain: bool,
    },
}

impl FormatHint {
    /// Makes the hint for a `--format` that the user may have given.
    pub fn named(format: Option<Format>) -> Self {
        format.map_or(FormatHint::Either { may_be_plain: false }, FormatHint::Only)
    }

    /// A judge's `--format` is what the solution reads, so it only suggests what the files are in.
    pub fn suggested_by(format: Option<Format>) -> Self {
        FormatHint::Either { may_be_plain: format == Some(Format::Plain) }
    }

    /// Gives `read` each format that the files may be in. The error is that of the likeliest.
    fn try_each<T>(
        self,
        has_literals: impl FnOnce() -> bool,
        read: impl Fn(Format) -> Result<T>,
    ) -> Result<T> {
        let or_else = |first, second| read(first).or_else(|error| read(second).or(Err(error)));
        match self {
            FormatHint::Only(format) => read(format),
            _ if !has_literals() => or_else(Format::Plain, Format::TopCoder),
            FormatHint::Either { may_be_plain: true } => or_else(Format::TopCoder, Format::Plain),
            // Nearly anything reads as plain tokens, so a faulty literal must not get that far.
            _ => read(Format::TopCoder)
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
pub fn read_input(lone: &Case, signature: &Signature, formats: FormatHint) -> Result<Vec<Case>> {
    let (input, text) = (&lone.origin, lone.arguments[0].as_text().decoded()?);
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
            cases.push(with_values(lone, arguments, None));
        }
        Ok(cases)
    };
    formats.try_each(|| has_literals(&text), read)
}

fn read_pair(
    pair: &Case,
    signature: &Signature,
    format: Format,
) -> Result<Vec<(Vec<Value>, Value)>> {
    let input = &pair.origin;
    let answer = pair.answer.as_ref().with_context(|| format!("{input}: has no answer"))?.as_text();
    let output =
        answer.path().map_or(format!("the answer of {input}"), |path| path.display().to_string());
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

/// Tells by its folder whether gettc wrote a file. Our own pairs may lie there too, but their ID is nothing that gettc writes.
fn copied_by_gettc(input: &Path) -> Option<Copied> {
    let folder = std::fs::canonicalize(input).ok()?.parent()?.to_path_buf();
    let kinds = [("data/sys", Copied::SystemTest), ("data/demo", Copied::Example)];
    kinds.into_iter().find(|(name, _)| folder.ends_with(name)).map(|(_, copied)| copied)
}
