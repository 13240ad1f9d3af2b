use super::ParseError;
use crate::support::text::clip;
use std::fmt::Display;

/// A place in a text.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    text: &'a str,
    pub at: usize,
}

/// A text that is read token by token, and may still be arriving. No token spans lines.
pub trait TokenSource {
    /// Moves to the next token, or to the end.
    fn skip_space(&mut self);
    /// The place, with whatever has arrived after it.
    fn cursor(&self) -> Cursor<'_>;
    /// Reads one token. `read` is called again if the token had not arrived whole.
    fn step<T>(
        &mut self,
        read: impl FnMut(&mut Cursor) -> Result<T, ParseError>,
    ) -> Result<T, ParseError>;
    /// Steps past `wanted`, if it is here.
    fn eat(&mut self, wanted: char) -> bool;
}

#[cold]
fn decoded_while(text: &str, keep: &dyn Fn(char) -> bool) -> usize {
    text.len() - text.trim_start_matches(keep).len()
}

impl TokenSource for Cursor<'_> {
    fn skip_space(&mut self) {
        Cursor::skip_space(self);
    }

    fn cursor(&self) -> Cursor<'_> {
        *self
    }

    fn step<T>(
        &mut self,
        mut read: impl FnMut(&mut Cursor) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        read(self)
    }

    fn eat(&mut self, wanted: char) -> bool {
        Cursor::eat(self, wanted)
    }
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
        match *self.text.as_bytes().get(self.at)? {
            byte @ ..0x80 => Some(byte.into()),
            _ => self.rest().chars().next(),
        }
    }

    pub fn next_char(&mut self) -> Option<char> {
        let c = self.peek()?;
        self.at += c.len_utf8();
        Some(c)
    }

    pub fn eat(&mut self, wanted: char) -> bool {
        self.eat_str(wanted.encode_utf8(&mut [0; 4]))
    }

    pub fn eat_str(&mut self, wanted: &str) -> bool {
        let found = self.text.as_bytes()[self.at..].starts_with(wanted.as_bytes());
        self.at += if found { wanted.len() } else { 0 };
        found
    }

    /// Eats the words of `phrase`, however they are spaced: pages use no-break spaces.
    pub fn eat_phrase(&mut self, phrase: &str) -> bool {
        let mut ahead = *self;
        let found = phrase.split(' ').all(|word| {
            ahead.skip_indent();
            ahead.eat_str(word)
        });
        *self = if found { ahead } else { *self };
        found
    }

    pub fn peek_while(&self, keep: impl Fn(char) -> bool) -> &'a str {
        // Nearly all text is ASCII, which needs no decoding.
        let rest = self.rest();
        match rest.bytes().position(|byte| !byte.is_ascii() || !keep(byte.into())) {
            None => rest,
            Some(end) if rest.as_bytes()[end].is_ascii() => &rest[..end],
            Some(end) => &rest[..end + decoded_while(&rest[end..], &keep)],
        }
    }

    pub fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        let taken = self.peek_while(keep);
        self.at += taken.len();
        taken
    }

    pub fn skip_space(&mut self) {
        self.take_while(char::is_whitespace);
    }

    /// Skips white space without leaving the line.
    pub fn skip_indent(&mut self) {
        self.take_while(|c| c != '\n' && c.is_whitespace());
    }

    /// Whether only white space is left on the line.
    pub fn is_at_line_end(mut self) -> bool {
        self.skip_indent();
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

    pub fn error(&self, message: impl Into<String>) -> ParseError {
        ParseError::new(self.at, message.into())
    }

    /// The error of finding what is here in place of `wanted`.
    #[cold]
    pub fn expected(&self, wanted: impl Display) -> ParseError {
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
        self.error(format!("expected {wanted}, found {found}"))
    }
}
