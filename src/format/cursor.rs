use super::Fault;
use crate::text::clip;
use std::fmt::Display;

/// A place in a text.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    text: &'a str,
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, at: usize) -> Self {
        Cursor { text, at }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn is_at_end(&self) -> bool {
        self.at == self.text.len()
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    pub fn next_char(&mut self) -> Option<char> {
        self.peek().inspect(|c| self.at += c.len_utf8())
    }

    pub fn eat(&mut self, wanted: char) -> bool {
        self.peek() == Some(wanted) && self.next_char().is_some()
    }

    pub fn eat_str(&mut self, wanted: &str) -> bool {
        let found = self.rest().starts_with(wanted);
        self.at += if found { wanted.len() } else { 0 };
        found
    }

    /// Eats the words of `phrase`, however they are spaced: pages use no-break spaces.
    pub fn eat_phrase(&mut self, phrase: &str) -> bool {
        let mut ahead = *self;
        let found = phrase.split(' ').all(|word| {
            ahead.ends_line();
            ahead.eat_str(word)
        });
        *self = if found { ahead } else { *self };
        found
    }

    pub fn peek_while(&self, keep: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        &rest[..rest.len() - rest.trim_start_matches(keep).len()]
    }

    pub fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        let taken = self.peek_while(keep);
        self.at += taken.len();
        taken
    }

    pub fn skip_space(&mut self) {
        self.take_while(char::is_whitespace);
    }

    /// Skips white space without leaving the line, and says whether the line ends there.
    pub fn ends_line(&mut self) -> bool {
        self.take_while(|c| c != '\n' && c.is_whitespace());
        matches!(self.peek(), None | Some('\n'))
    }

    pub fn peek_line(&self) -> &'a str {
        self.peek_while(|c| c != '\n')
    }

    /// Takes the rest of the line, and steps past its end.
    pub fn take_line(&mut self) -> &'a str {
        let line = self.take_while(|c| c != '\n');
        self.eat('\n');
        line
    }

    /// The start of each line from here on.
    pub fn lines(mut self) -> impl Iterator<Item = Cursor<'a>> + Clone {
        std::iter::from_fn(move || {
            let start = self;
            self.take_line();
            (!start.is_at_end()).then_some(start)
        })
    }

    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault::new(self.at, message.into())
    }

    /// The fault of finding what is here in place of `wanted`.
    pub fn expected(&self, wanted: impl Display) -> Fault {
        const SHOWN: usize = 30;
        let head = self.rest().char_indices().take(SHOWN + 1);
        let token = head
            .take_while(|&(i, c)| !c.is_whitespace() && (i == 0 || !matches!(c, ',' | '}' | ']')));
        let token: String = token.map(|(_, c)| c).collect();
        let found = match self.peek() {
            None => "the end of the input".to_string(),
            Some('\n') => "the end of the line".to_string(),
            Some(c) if c.is_whitespace() => "white space".to_string(),
            _ if token.contains(['\0', char::REPLACEMENT_CHARACTER]) => {
                "bytes that are not text; save the file as UTF-8".to_string()
            }
            Some('"' | '\'') => clip(&token, SHOWN),
            Some(_) => format!("`{}`", clip(&token, SHOWN)),
        };
        self.fault(format!("expected {wanted}, found {found}"))
    }
}
