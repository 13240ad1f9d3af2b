use crate::cases::value::Value;
use crate::support::text::counted;

impl Value {
    /// Says briefly how this answer differs from the expected one, if it does.
    pub fn check(&self, expected: &Value, tolerance: f64) -> Result<(), String> {
        if self.matches(expected, tolerance) {
            Ok(())
        } else {
            Err(self.difference(expected, tolerance))
        }
    }

    fn difference(&self, expected: &Value, tolerance: f64) -> String {
        let summary = format!("expected {}, found {}", expected.brief(), self.brief());
        match (self, expected) {
            (Value::Array(got), Value::Array(want)) => {
                match got.iter().zip(want).position(|(got, want)| !got.matches(want, tolerance)) {
                    Some(i) => format!("at index {i}: {}", got[i].difference(&want[i], tolerance)),
                    None => {
                        format!("expected {}, found {}", counted(want.len(), "item"), got.len())
                    }
                }
            }
            // The summary may have cut off the part that differs.
            (Value::String(got), Value::String(want)) if summary.contains('…') => {
                let same = got.chars().zip(want.chars()).take_while(|(a, b)| a == b).count();
                format!("{summary}; they first differ at index {same}")
            }
            _ => summary,
        }
    }
}
