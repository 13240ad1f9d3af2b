//! `.in` files with their answers, from gettc, online-judge-tools or tcrun itself.

use super::layout::Entry;
use crate::cases::format::{Copied, Cursor, Format, ParseError, Reader};
use crate::cases::value::{Case, MAX_CASES, Signature, Value};
use crate::support::text::grouped;
use anyhow::{Context, Result, ensure};
use std::path::Path;

/// What is known of the format of some files.
#[derive(Clone, Copy)]
pub enum FormatHint {
    Only(Format),
    /// Their text has to tell. `plain` is the last resort of quotes and braces only if asked for.
    Either {
        may_be_plain: bool,
    },
}

impl FormatHint {
    /// The one that the user has named, if any.
    pub fn named(format: Option<Format>) -> Self {
        format.map_or(FormatHint::Either { may_be_plain: false }, FormatHint::Only)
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

/// The cases of each entry, all of which have answers. One format serves them all.
pub fn read_pairs(
    entries: &[Entry],
    signature: &Signature,
    formats: FormatHint,
) -> Result<Vec<Vec<Case>>> {
    let texts = || entries.iter().flat_map(|entry| [&entry.input].into_iter().chain(&entry.answer));
    let has_literals = || texts().any(|text| text.decoded().is_ok_and(|text| has_literals(&text)));
    formats.try_each(has_literals, |format| {
        let mut room = MAX_CASES;
        let read = |entry: &Entry| {
            let cases = read_pair(entry, signature, format)?;
            room = room.checked_sub(cases.len()).with_context(|| too_many(&entry.origin))?;
            Ok(cases)
        };
        entries.iter().map(read).collect()
    })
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

/// The cases of an input that has no answer.
pub fn read_input(
    entry: &Entry,
    signature: &Signature,
    formats: FormatHint,
) -> Result<Vec<Vec<Value>>> {
    let (input, text) = (&entry.origin, entry.input.decoded()?);
    let read = |format| {
        let mut reader = Reader::new(&text, format);
        let mut cases = Vec::new();
        while cases.is_empty() || reader.has_token() {
            ensure!(cases.len() < MAX_CASES, too_many(input));
            if format == Format::TopCoder {
                reader.skip_id(|word| signature.is_named(word));
            }
            cases.push(reader.case(signature).map_err(|error| error.locate_in(input, &text))?);
        }
        Ok(cases)
    };
    formats.try_each(|| has_literals(&text), read)
}

fn read_pair(entry: &Entry, signature: &Signature, format: Format) -> Result<Vec<Case>> {
    let Entry { origin: input, answer, .. } = entry;
    let answer = answer.as_ref().with_context(|| format!("{input}: has no answer"))?;
    let output =
        answer.path().map_or(format!("the answer of {input}"), |path| path.display().to_string());
    let (input_text, output_text) = (entry.input.decoded()?, answer.decoded()?);
    if let Some(copied) =
        entry.input.path().and_then(copied_by_gettc).filter(|_| format == Format::TopCoder)
        && let Ok(arguments) = copied.arguments(Cursor::new(&input_text, 0), signature)
        && let Ok(answer) = copied.answer(Cursor::new(&output_text, 0), signature)
    {
        return Ok(vec![Case::answered(arguments, answer)]);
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
        cases.push(Case::answered(arguments, answer));
    }
    outputs.finish().map_err(in_output)?;
    Ok(cases)
}

/// Goes by the folder. Our own pairs may lie there too, but their ID is nothing that gettc writes.
fn copied_by_gettc(input: &Path) -> Option<Copied> {
    let folder = std::fs::canonicalize(input).ok()?.parent()?.to_path_buf();
    let kinds = [("data/sys", Copied::SystemTest), ("data/demo", Copied::Example)];
    kinds.into_iter().find(|(name, _)| folder.ends_with(name)).map(|(_, copied)| copied)
}
