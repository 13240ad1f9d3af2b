//! A format is a view. `"A B"` makes `{"1 2", "3 4"}` into two more operands, `{1, 3}` and `{2, 4}`.
//! Bounds, distinctness and graphs then apply to those as they do to any array.

use crate::cases::value::{Scalar, Value};
use std::ops::Range;

#[derive(Clone)]
pub struct View {
    /// The `String` or `String[]` argument.
    pub source: usize,
    /// The operand of its first field. The others follow.
    pub first_field: usize,
    pub layout: ViewLayout,
}

#[derive(Clone)]
pub enum ViewLayout {
    Template(Vec<Piece>),
    /// Its one field is an array of integers. If it `is_joined`, the elements spell one list together.
    List {
        separator: char,
        is_joined: bool,
    },
}

#[derive(Clone)]
pub enum Piece {
    Text(String),
    /// With a width, a number is padded with zeros.
    Field {
        name: String,
        scalar: Scalar,
        width: Option<usize>,
    },
}

/// A value for each field, and the fields that had a needless leading zero.
pub struct Fields {
    pub values: Vec<Value>,
    pub padded: Vec<usize>,
}

impl Piece {
    pub fn name(&self) -> Option<&str> {
        let Piece::Field { name, .. } = self else { return None };
        Some(name)
    }

    /// The text of each field, if the whole text has the format.
    pub fn split<'a>(pieces: &[Piece], mut text: &'a str) -> Option<Vec<&'a str>> {
        let mut fields = Vec::new();
        for (index, piece) in pieces.iter().enumerate() {
            let length = match (piece, pieces.get(index + 1)) {
                (Piece::Text(fixed), _) => {
                    text = text.strip_prefix(fixed)?;
                    continue;
                }
                (Piece::Field { scalar: Scalar::Char, .. }, _) => text.chars().next()?.len_utf8(),
                (Piece::Field { scalar: Scalar::String, .. }, None) => text.len(),
                (Piece::Field { scalar: Scalar::String, .. }, Some(Piece::Text(next))) => {
                    text.find(next)?
                }
                (Piece::Field { scalar: Scalar::String, .. }, _) => return None,
                (Piece::Field { width, .. }, _) => width.or_else(|| numeral_length(text))?,
            };
            let field;
            (field, text) = text.split_at_checked(length)?;
            fields.push(field);
        }
        text.is_empty().then_some(fields)
    }
}

fn numeral_length(text: &str) -> Option<usize> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    (rest.len() < digits.len()).then_some(text.len() - rest.len())
}

impl View {
    pub fn fields(&self) -> Range<usize> {
        let count = match &self.layout {
            ViewLayout::Template(pieces) => pieces.iter().filter_map(Piece::name).count(),
            ViewLayout::List { .. } => 1,
        };
        self.first_field..self.first_field + count
    }

    /// The same template, with a field of one character made any text.
    pub fn with_text_for(&self, field: usize) -> Option<View> {
        let mut view = self.clone();
        let ViewLayout::Template(pieces) = &mut view.layout else { return None };
        let mut fields = pieces.iter_mut().filter(|piece| piece.name().is_some());
        let Piece::Field { scalar: scalar @ Scalar::Char, .. } =
            fields.nth(field - self.first_field)?
        else {
            return None;
        };
        *scalar = Scalar::String;
        Some(view)
    }

    /// Whether the source is one integer, and nothing else.
    pub fn is_numeral(&self) -> bool {
        matches!(&self.layout, ViewLayout::Template(pieces) if matches!(pieces[..], [Piece::Field { scalar: Scalar::Long, width: None, .. }]))
    }

    pub fn is_joined(&self) -> bool {
        matches!(self.layout, ViewLayout::List { is_joined: true, .. })
    }

    /// There are no fields if the source lacks the format.
    pub fn take_apart(&self, source: &Value) -> Option<Fields> {
        let mut padded = Vec::new();
        let values = match source {
            Value::Array(strings) if self.is_joined() => {
                self.read(&strings.iter().map(Value::text).collect::<String>(), &mut padded)?
            }
            Value::Array(strings) => {
                let mut columns = vec![Vec::new(); self.fields().len()];
                for string in strings {
                    columns
                        .iter_mut()
                        .zip(self.read(string.text(), &mut padded)?)
                        .for_each(|(column, field)| column.push(field));
                }
                columns.into_iter().map(Value::Array).collect()
            }
            string => self.read(string.text(), &mut padded)?,
        };
        Some(Fields { values, padded })
    }

    fn read(&self, text: &str, padded: &mut Vec<usize>) -> Option<Vec<Value>> {
        let mut integer = |numeral: &str, operand: usize| {
            let number: i64 = numeral.parse().ok().filter(|_| !numeral.starts_with('+'))?;
            if number.to_string() != numeral && !padded.contains(&operand) {
                padded.push(operand);
            }
            Some(Value::Integer(number))
        };
        match &self.layout {
            ViewLayout::List { .. } if text.is_empty() => Some(vec![Value::Array(Vec::new())]),
            ViewLayout::List { separator, .. } => {
                let items: Option<_> = text
                    .split(*separator)
                    .map(|numeral| integer(numeral, self.first_field))
                    .collect();
                Some(vec![Value::Array(items?)])
            }
            ViewLayout::Template(pieces) => {
                let fields =
                    pieces.iter().filter(|piece| piece.name().is_some()).zip(self.fields());
                let value = |((piece, operand), text): ((&Piece, usize), &str)| match piece {
                    Piece::Field { scalar: Scalar::Char, .. } => {
                        text.chars().next().map(Value::Char)
                    }
                    Piece::Field { scalar: Scalar::String, .. } => Some(text.to_string().into()),
                    _ => integer(text, operand),
                };
                fields.zip(Piece::split(pieces, text)?).map(value).collect()
            }
        }
    }

    /// The source that these fields spell, within so many `arrays`.
    /// A joined list is cut into elements of `width` characters.
    pub fn put_together(&self, fields: &[Value], arrays: usize, width: usize) -> Option<Value> {
        let whole: Vec<_> = fields.iter().collect();
        if self.is_joined() {
            let text = self.write(&whole);
            let mut elements: Vec<_> = text
                .as_bytes()
                .chunks(width.max(1))
                .map(|chunk| String::from_utf8_lossy(chunk).into_owned())
                .collect();
            elements.resize(elements.len().max(1), String::new());
            return Some(elements.into());
        }
        if arrays == 0 {
            return Some(self.write(&whole).into());
        }
        let count = fields[0].length();
        let element = |index: usize| {
            self.write(&fields.iter().map(|field| &field.scalars()[index]).collect::<Vec<_>>())
        };
        fields
            .iter()
            .all(|field| field.length() == count)
            .then(|| (0..count).map(element).collect::<Vec<_>>().into())
    }

    fn write(&self, fields: &[&Value]) -> String {
        let pieces = match &self.layout {
            ViewLayout::List { separator, .. } => {
                return fields[0]
                    .scalars()
                    .iter()
                    .map(Value::bare)
                    .collect::<Vec<_>>()
                    .join(&separator.to_string());
            }
            ViewLayout::Template(pieces) => pieces,
        };
        let mut fields = fields.iter().map(|field| field.bare());
        let text = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Field { width, .. } => {
                format!("{:0>1$}", fields.next().unwrap_or_default(), width.unwrap_or(0))
            }
        };
        pieces.iter().map(text).collect()
    }
}
