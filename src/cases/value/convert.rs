//! Values as Rust's own types. Each was read by its signature, so another type is a bug.

use super::Value;

impl Value {
    pub fn long(&self) -> i64 {
        let Value::Integer(number) = *self else { unreachable!("read as an integer") };
        number
    }

    pub fn int(&self) -> i32 {
        self.long() as i32
    }

    pub fn text(&self) -> &str {
        let Value::String(text) = self else { unreachable!("read as a string") };
        text
    }

    pub fn ints(&self) -> Vec<i32> {
        self.scalars().iter().map(Value::int).collect()
    }

    /// Frees the array's own memory, which is eight times as much.
    pub fn take_ints(&mut self) -> Vec<i32> {
        std::mem::replace(self, Value::Array(Vec::new())).ints()
    }

    /// Moves the strings out, and copies none.
    pub fn take_texts(&mut self) -> Vec<String> {
        let Value::Array(items) = self else { unreachable!("read as an array") };
        let text = |item| match item {
            Value::String(text) => text,
            _ => unreachable!("read as a string"),
        };
        std::mem::take(items).into_iter().map(text).collect()
    }

    pub fn texts(&self) -> Vec<String> {
        self.scalars().iter().map(|item| item.text().to_string()).collect()
    }
}

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        Value::Integer(number.into())
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Value::Integer(number)
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Value::String(text)
    }
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        Value::Array(items.into_iter().map(Into::into).collect())
    }
}
