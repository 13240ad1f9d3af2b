use super::{Instance, Problem, Tier, lookup, suggestion};
use crate::format::{Cursor, Fault, Format, Reader};
use crate::text::counted;
use anyhow::{Result, ensure};

/// The checked cases in a text.
pub struct CaseStream<'a> {
    text: &'a str,
    reader: Reader<'a>,
    /// The problem of every case, where they need no IDs.
    fixed: Option<&'static Problem>,
    last: Option<&'static Problem>,
}

type Checked = (&'static Problem, Box<dyn Instance>);

impl<'a> CaseStream<'a> {
    pub fn new(text: &'a str, format: Format, fixed: Option<&'static Problem>) -> Result<Self> {
        let mut reader = Reader::with_ids(text, format, |word| lookup(word).is_some());
        ensure!(
            reader.next_token().is_some(),
            "the input holds no case; expected {}",
            match fixed {
                Some(problem) => format!("the arguments of {}", problem.signature),
                None => "a problem ID and its arguments, as `tcrun --help` shows".to_string(),
            }
        );
        Ok(CaseStream { text, reader, fixed, last: None })
    }

    fn read(&mut self, start: Cursor) -> Result<Checked, Fault> {
        let (problem, arguments) = match self.fixed {
            Some(problem) => (problem, self.reader.case(&problem.signature)?),
            None => {
                let id = |word: &str| lookup(word).ok_or_else(|| no_id(start, word, self.last));
                let problem = self.reader.id(id)?;
                (problem, self.reader.arguments(&problem.signature)?)
            }
        };
        self.last = Some(problem);
        let instance = problem.accept(arguments, Tier::Accepted).map_err(|violation| {
            let signature = &problem.signature;
            let index = signature.params.iter().position(|param| param.name == violation.param);
            let index = index.expect("a rule blames one of its problem's parameters");
            self.reader.blame(signature, index, violation.item, violation.message)
        })?;
        Ok((problem, instance))
    }
}

impl Iterator for CaseStream<'_> {
    type Item = Result<Checked>;

    fn next(&mut self) -> Option<Self::Item> {
        let start = self.reader.next_token()?;
        Some(self.read(start).map_err(|fault| fault.locate(self.text)))
    }
}

fn no_id(start: Cursor, word: &str, last: Option<&Problem>) -> Fault {
    let fault = start.expected("a problem ID");
    let looks_like_one = word.starts_with(char::is_alphabetic);
    match last {
        Some(last) => {
            let arguments = counted(last.signature.params.len(), "argument");
            let fault = fault.hint(&format!("the {} before it takes only {arguments}", last.id()));
            if looks_like_one { fault.hint(&suggestion(word)) } else { fault }
        }
        None if looks_like_one => fault.hint(&suggestion(word)),
        None => fault.hint("start with the ID, or name it on the command line"),
    }
}
