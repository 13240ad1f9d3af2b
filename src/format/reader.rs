use super::plain::Tokens;
use super::{Cursor, Fault, Format, Literals, topcoder};
use crate::value::{Signature, Type, Value};

/// Reads a stream of cases, or one of answers.
pub struct Reader<'a> {
    cursor: Cursor<'a>,
    syntax: Syntax<'a>,
    cases: usize,
    /// For each argument of the last case: where it starts, then where its items do.
    marks: Vec<Vec<usize>>,
}

enum Syntax<'a> {
    TopCoder(Literals),
    Plain(Tokens<'a>),
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, format: Format) -> Self {
        Reader::with_ids(text, format, |_| false)
    }

    /// A reader that does not take a bare word for a string if it `is_id`.
    pub fn with_ids(text: &'a str, format: Format, is_id: fn(&str) -> bool) -> Self {
        let syntax = match format {
            Format::TopCoder => Syntax::TopCoder(Literals::Typed { is_id }),
            Format::Plain => Syntax::Plain(Tokens::new(text)),
        };
        Reader { cursor: Cursor::new(text, 0), syntax, cases: 0, marks: Vec::new() }
    }

    /// Moves to the next token, if there is one.
    pub fn next_token(&mut self) -> Option<Cursor<'a>> {
        match self.syntax {
            Syntax::TopCoder(literals) => literals.skip_blanks(&mut self.cursor),
            Syntax::Plain(_) => self.cursor.skip_space(),
        }
        (!self.cursor.is_at_end()).then_some(self.cursor)
    }

    /// Takes the next token if `recognise` makes something of it as an ID.
    pub fn id<T, E>(&mut self, recognise: impl FnOnce(&str) -> Result<T, E>) -> Result<T, E> {
        self.next_token();
        let word = match self.syntax {
            Syntax::TopCoder(_) => topcoder::token(&self.cursor),
            Syntax::Plain(_) => self.cursor.peek_while(|c| !c.is_whitespace()),
        };
        let found = recognise(word)?;
        self.cursor.at += word.len();
        match &mut self.syntax {
            Syntax::TopCoder(literals) => literals.skip_separator(&mut self.cursor),
            Syntax::Plain(tokens) => tokens.discard(word),
        }
        Ok(found)
    }

    pub fn skip_id(&mut self, is_id: impl FnOnce(&str) -> bool) {
        self.id(|word| is_id(word).then_some(()).ok_or(())).ok();
    }

    /// Reads a case of a known problem, whose class name may stand before it.
    pub fn case(&mut self, signature: &Signature) -> Result<Vec<Value>, Fault> {
        self.skip_id(|word| word == signature.class);
        self.arguments(signature)
    }

    pub fn arguments(&mut self, signature: &Signature) -> Result<Vec<Value>, Fault> {
        self.cases += 1;
        self.marks.resize_with(signature.params.len(), Vec::new);
        let mut arguments = Vec::with_capacity(signature.params.len());
        for (index, param) in signature.params.iter().enumerate() {
            self.next_token();
            let (cursor, marks) = (&mut self.cursor, &mut self.marks[index]);
            marks.clear();
            marks.push(cursor.at);
            let mark = |at| marks.push(at);
            let value = match &mut self.syntax {
                Syntax::TopCoder(literals) => literals
                    .value(cursor, param.ty, mark)
                    .inspect(|_| literals.skip_separator(cursor)),
                Syntax::Plain(tokens) => tokens.value(cursor, param.ty, mark),
            };
            arguments.push(value.map_err(|fault| self.in_argument(fault, signature, index))?);
        }
        Ok(arguments)
    }

    pub fn answer(&mut self, ty: Type) -> Result<Value, Fault> {
        let cursor = &mut self.cursor;
        match &mut self.syntax {
            Syntax::TopCoder(literals) => {
                literals.skip_blanks(cursor);
                literals.value(cursor, ty, |_| ())
            }
            Syntax::Plain(tokens) => tokens.answer(cursor, ty).inspect(|_| {
                if cursor.ends_line() {
                    cursor.take_line();
                }
            }),
        }
    }

    pub fn is_at_end(&self) -> bool {
        self.cursor.is_at_end()
    }

    /// Refuses any text after the answers.
    pub fn finish(&mut self) -> Result<(), Fault> {
        self.next_token().map_or(Ok(()), |more| Err(more.expected("nothing after the answer")))
    }

    /// A fault in an argument of the last case, or in one of that argument's items.
    pub fn blame(
        &self,
        signature: &Signature,
        argument: usize,
        item: Option<usize>,
        message: String,
    ) -> Fault {
        let at = self.marks[argument][item.map_or(0, |item| item + 1)];
        self.in_argument(Fault::new(at, message), signature, argument)
    }

    fn in_argument(&self, mut fault: Fault, signature: &Signature, argument: usize) -> Fault {
        let mut start = self.cursor;
        start.at = self.marks[argument][0];
        if matches!(self.syntax, Syntax::Plain(_)) && start.rest().starts_with(['"', '{', '[']) {
            fault = fault.hint("for quotes and braces, use --format topcoder");
        }
        let (class, param) = (&signature.class, &signature.params[argument]);
        match self.cases {
            1 => fault.in_param(class, param),
            number => fault.in_param(format_args!("{class} (case {number})"), param),
        }
    }
}

impl Format {
    /// Reads a text that holds one answer and nothing else.
    pub fn read_answer(self, text: &str, ty: Type) -> Result<Value, Fault> {
        let mut reader = Reader::new(text, self);
        let answer = reader.answer(ty)?;
        reader.finish().map(|()| answer)
    }
}
