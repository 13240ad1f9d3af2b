//! Values to text.

use super::Format;
use crate::cases::value::Value;
use crate::support::text::clip;
use anyhow::{Result, ensure};
use std::borrow::Cow;
use std::fmt::{self, Display, Formatter, Write};

/// The error of a value, given as its literal, that is no token of the `plain` format.
#[derive(Debug)]
pub struct Uncarried(pub String);

impl Display for Uncarried {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "the plain format cannot carry {}; use --format topcoder", self.0)
    }
}

impl Format {
    /// One line for each argument.
    pub fn arguments(self, arguments: &[Value]) -> Result<String> {
        let mut text = String::new();
        for argument in arguments {
            self.write_line(&mut text, argument)?;
        }
        Ok(text)
    }

    /// What a program is given for these arguments, byte for byte.
    pub fn input(self, arguments: &[Value]) -> Result<Cow<'_, [u8]>> {
        match arguments {
            [Value::Text(text)] => text.bytes(),
            _ => Ok(self.arguments(arguments)?.into_bytes().into()),
        }
    }

    /// What a program prints for that answer, byte for byte.
    pub fn output(self, answer: &Value) -> Result<Cow<'_, [u8]>> {
        match answer {
            Value::Text(text) => text.bytes(),
            _ => Ok(self.answer(answer)?.into_bytes().into()),
        }
    }

    /// Refuses a case that this format cannot carry.
    pub fn carries(self, arguments: &[Value], answer: Option<&Value>) -> Result<()> {
        if self == Format::Plain {
            self.arguments(arguments)?;
            answer.map(|answer| self.answer(answer)).transpose()?;
        }
        Ok(())
    }

    pub fn answer(self, answer: &Value) -> Result<String> {
        let mut text = String::new();
        self.write_answer(&mut text, answer).map(|()| text)
    }

    /// For a report, which shows an answer even if this format cannot carry it.
    pub fn shown(self, answer: &Value) -> String {
        self.answer(answer).unwrap_or_else(|_| format!("{answer}\n"))
    }

    pub fn write_answer(self, text: &mut String, answer: &Value) -> Result<()> {
        match (self, answer) {
            (Format::Plain, Value::String(line)) if line == line.trim_end() => {
                text.extend([line, "\n"]);
                Ok(())
            }
            _ => self.write_line(text, answer),
        }
    }

    fn write_line(self, text: &mut String, value: &Value) -> Result<()> {
        match (self, value) {
            (Format::Text, _) => {
                *text += &String::from_utf8_lossy(&value.bytes()?);
                return Ok(());
            }
            (Format::TopCoder, _) => write_literal(text, value)?,
            (Format::Plain, Value::Array(items)) => {
                write!(text, "{}", items.len())?;
                for item in items {
                    text.push(' ');
                    write_token(text, item)?;
                }
            }
            (Format::Plain, _) => write_token(text, value)?,
        }
        text.push('\n');
        Ok(())
    }
}

impl Value {
    /// A scalar with no quotes or escapes.
    pub fn bare(&self) -> String {
        match self {
            Value::Char(c) => c.to_string(),
            Value::String(text) => text.clone(),
            number => number.to_string(),
        }
    }

    /// The literal, cut to a length that suits a message.
    pub fn brief(&self) -> String {
        clip(&self.to_string(), 60)
    }
}

/// As a TopCoder literal.
impl Display for Value {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write_literal(f, self)
    }
}

fn write_token(text: &mut String, scalar: &Value) -> Result<()> {
    let token = scalar.bare();
    ensure!(!token.is_empty() && !token.contains(char::is_whitespace), Uncarried(scalar.brief()));
    text.push_str(&token);
    Ok(())
}

fn write_literal(out: &mut impl Write, value: &Value) -> fmt::Result {
    match value {
        Value::Integer(number) => write!(out, "{number}"),
        Value::Double(number) => write_double(out, *number),
        Value::Char(c) => write_quoted(out, c.encode_utf8(&mut [0; 4]), b'\''),
        Value::String(text) => write_quoted(out, text, b'"'),
        Value::Text(text) => match text.path() {
            Some(path) => write!(out, "{}", path.display()),
            None => {
                write_quoted(out, &String::from_utf8_lossy(&text.bytes().unwrap_or_default()), b'"')
            }
        },
        Value::Array(items) => {
            out.write_char('{')?;
            for (index, item) in items.iter().enumerate() {
                out.write_str(if index == 0 { "" } else { ", " })?;
                write_literal(out, item)?;
            }
            out.write_char('}')
        }
    }
}

fn write_quoted(out: &mut impl Write, mut text: &str, quote: u8) -> fmt::Result {
    out.write_char(quote.into())?;
    while let Some(at) = text.bytes().position(|byte| byte == quote || byte == b'\\') {
        write!(out, "{}\\{}", &text[..at], &text[at..=at])?;
        text = &text[at + 1..];
    }
    out.write_str(text)?;
    out.write_char(quote.into())
}

/// As Java's `Double.toString`: positional from 0.001 to below 10^7, else scientific.
fn write_double(out: &mut impl Write, number: f64) -> fmt::Result {
    if number.is_infinite() {
        out.write_str(if number < 0.0 { "-Infinity" } else { "Infinity" })
    } else if number.is_nan() || number == 0.0 || (1e-3..1e7).contains(&number.abs()) {
        write!(out, "{number:?}")
    } else {
        let text = format!("{number:E}");
        out.write_str(&if text.contains('.') { text } else { text.replace('E', ".0E") })
    }
}
