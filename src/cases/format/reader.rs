use super::buffer::Buffer;
use super::plain::Splitter;
use super::{Cursor, Format, Literals, ParseError, TokenSource, quick, topcoder};
use crate::cases::value::{Signature, Type, Value};
use anyhow::{Context, Result};
use std::io::Read;

/// Reads cases, or answers. It never waits for more of a stream than the case at hand.
pub struct Reader<'a> {
    input: Buffer<'a>,
    syntax: Syntax,
    /// An ID or an argument was the last thing read, so a comma may follow.
    allows_comma: bool,
    cases: usize,
    /// For each argument of the last case: where it starts, then where its items do.
    marks: Vec<Vec<usize>>,
}

enum Syntax {
    TopCoder(Literals),
    Plain(Splitter),
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, format: Format) -> Self {
        Reader::over(Buffer::whole(text), format)
    }

    pub fn streaming(source: impl Read + 'a, format: Format) -> Self {
        Reader::over(Buffer::streaming(source), format)
    }

    fn over(input: Buffer<'a>, format: Format) -> Self {
        let syntax = match format {
            Format::TopCoder => Syntax::TopCoder(Literals::Typed { is_id: |_| false }),
            Format::Plain | Format::Text => Syntax::Plain(Splitter::new("")),
        };
        Reader { input, syntax, allows_comma: false, cases: 0, marks: Vec::new() }
    }

    /// A reader that does not take a bare word for a string if it `is_id`.
    pub fn with_ids(mut self, is_id: fn(&str) -> bool) -> Self {
        if let Syntax::TopCoder(literals) = &mut self.syntax {
            *literals = Literals::Typed { is_id };
        }
        self
    }

    /// Calls `read` if there is another case, and says where its error is.
    pub fn next_case<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, ParseError>,
    ) -> Result<Option<T>> {
        self.input.start_case();
        let case = if self.has_token() { read(self).map(Some) } else { Ok(None) };
        self.input.end_case().with_context(|| "cannot read a case")?;
        case.map_err(|error| self.input.locate(error))
    }

    /// After an error, gives up the rest of what has arrived.
    pub fn recover(&mut self) {
        self.input.skip_arrived();
        self.allows_comma = false;
        if let Syntax::Plain(tokens) = &mut self.syntax {
            *tokens = Splitter::new("");
        }
    }

    /// Moves to the next token, and says whether there is one.
    pub fn has_token(&mut self) -> bool {
        let allows_comma = std::mem::take(&mut self.allows_comma);
        match self.syntax {
            Syntax::TopCoder(literals) if allows_comma => literals.skip_separator(&mut self.input),
            Syntax::TopCoder(literals) => literals.skip_blanks(&mut self.input),
            Syntax::Plain(_) => self.input.skip_space(),
        }
        !self.is_at_end()
    }

    /// Takes the token at hand if `recognise` makes something of it as an ID.
    pub fn id<T>(
        &mut self,
        recognise: impl Fn(&str, &Cursor) -> Result<Option<T>, ParseError>,
    ) -> Result<Option<T>, ParseError> {
        let found = self.input.step(|cursor| {
            let word = match self.syntax {
                Syntax::TopCoder(_) => topcoder::token(cursor),
                Syntax::Plain(_) => cursor.peek_while(|c| !c.is_whitespace()),
            };
            let found = recognise(word, cursor)?;
            cursor.at += if found.is_some() { word.len() } else { 0 };
            Ok(found)
        })?;
        self.allows_comma = found.is_some();
        if let Syntax::Plain(tokens) = &mut self.syntax {
            tokens.discard(usize::from(found.is_some()));
        }
        Ok(found)
    }

    /// A shortcut for an ID that is likely. If it says no, `id` may still find it.
    pub fn eat_id(&mut self, id: &str) -> bool {
        let (text, at) = self.input.parts();
        let after = text.as_bytes()[*at..].strip_prefix(id.as_bytes());
        self.allows_comma = matches!(self.syntax, Syntax::TopCoder(_))
            && after.is_some_and(|after| quick::ends_token(after.first()));
        *at += if self.allows_comma { id.len() } else { 0 };
        self.allows_comma
    }

    pub fn skip_id(&mut self, is_id: impl Fn(&str) -> bool) {
        self.has_token();
        _ = self.id(|word, _| Ok(is_id(word).then_some(())));
    }

    /// Reads a case of a known problem, whose class name may stand before it.
    pub fn case(&mut self, signature: &Signature) -> Result<Vec<Value>, ParseError> {
        self.skip_id(|word| word == signature.class);
        let mut arguments = Vec::with_capacity(signature.params.len());
        self.arguments(signature, &mut arguments).map(|()| arguments)
    }

    /// Replaces `arguments` by the next ones.
    pub fn arguments(
        &mut self,
        signature: &Signature,
        arguments: &mut Vec<Value>,
    ) -> Result<(), ParseError> {
        self.cases += 1;
        if self.marks.len() < signature.params.len() {
            self.marks.resize_with(signature.params.len(), Vec::new);
        }
        if self.quick_arguments(signature, arguments).is_some() {
            return Ok(());
        }
        arguments.clear();
        for (index, param) in signature.params.iter().enumerate() {
            self.has_token();
            let input = &mut self.input;
            let marks = &mut self.marks[index];
            marks.clear();
            marks.push(input.cursor().at);
            let mark = |at| marks.push(at);
            let value = match &mut self.syntax {
                Syntax::TopCoder(literals) => literals.value(input, param.ty, mark),
                Syntax::Plain(tokens) => tokens.value(input, param.ty, mark),
            };
            arguments.push(value.map_err(|error| self.in_argument(error, signature, index))?);
            self.allows_comma = true;
        }
        Ok(())
    }

    /// Writes over the last case's arguments, and moves only if all are read.
    fn quick_arguments(&mut self, signature: &Signature, arguments: &mut [Value]) -> Option<()> {
        let (text, at) = self.input.parts();
        let is_alike =
            matches!(self.syntax, Syntax::TopCoder(_)) && arguments.len() == signature.params.len();
        let mut end = Some(*at).filter(|&at| {
            is_alike && (self.allows_comma || text.as_bytes().get(at) != Some(&b','))
        })?;
        for ((param, slot), marks) in signature.params.iter().zip(arguments).zip(&mut self.marks) {
            let start;
            (start, end) = quick::scalar(text, end, param.ty, slot)?;
            marks.clear();
            marks.push(start);
        }
        (*at, self.allows_comma) = (end, true);
        Some(())
    }

    pub fn answer(&mut self, ty: Type) -> Result<Value, ParseError> {
        match &mut self.syntax {
            Syntax::TopCoder(literals) => {
                literals.skip_blanks(&mut self.input);
                literals.value(&mut self.input, ty, |_| ())
            }
            Syntax::Plain(tokens) => tokens.answer(&mut self.input, ty),
        }
    }

    pub fn is_at_end(&self) -> bool {
        self.input.cursor().is_at_end()
    }

    /// Refuses any text after the answers.
    pub fn finish(&mut self) -> Result<(), ParseError> {
        match self.has_token() {
            true => Err(self.input.cursor().expected("nothing after the answer")),
            false => Ok(()),
        }
    }

    /// An error in an argument of the last case, or in one of that argument's items.
    pub fn blame(
        &self,
        signature: &Signature,
        argument: usize,
        item: Option<usize>,
        message: String,
    ) -> ParseError {
        let at = self.marks[argument][item.map_or(0, |item| item + 1)];
        self.in_argument(ParseError::new(at, message), signature, argument)
    }

    #[cold]
    fn in_argument(
        &self,
        mut error: ParseError,
        signature: &Signature,
        index: usize,
    ) -> ParseError {
        let mut start = self.input.cursor();
        start.at = self.marks[index][0];
        if matches!(self.syntax, Syntax::Plain(_)) && start.rest().starts_with(['"', '{', '[']) {
            error = error.hint("for quotes and braces, use --format topcoder");
        }
        let class = &signature.class;
        let param = &signature.params[index];
        match self.cases {
            1 => error.in_param(class, param),
            number => error.in_param(format_args!("{class} (case {number})"), param),
        }
    }
}

impl Format {
    /// Reads a text that holds one answer and nothing else.
    pub fn read_answer(self, text: &str, ty: Type) -> Result<Value, ParseError> {
        let mut reader = Reader::new(text, self);
        let answer = reader.answer(ty)?;
        reader.finish().map(|()| answer)
    }
}
