//! TopCoder's values, and the types and signatures that describe them.

mod case;
mod convert;
mod signature;
mod text;

pub use case::{Case, Damage, Kind, Role};
pub use signature::{Bounds, Param, Scalar, Signature, Type, folded};

pub use text::{Text, length_of_id_line};

use crate::support::digest::{Digest, digest};

/// No array is read past this many items.
pub const MAX_ITEMS: usize = 1_000_000;

/// No file or folder is read past this many cases.
pub const MAX_CASES: usize = 1_000_000;

/// How far a `double` may be from the expected one, absolutely or relatively.
pub const TOLERANCE: f64 = 1e-9;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Value {
    /// An `int` or a `long`.
    Integer(i64),
    Double(f64),
    Char(char),
    String(String),
    /// Items of one type, never arrays themselves.
    Array(Vec<Value>),
    /// The case or the answer of a text problem.
    Text(Box<Text>),
}

/// Tells cases apart without keeping them.
pub fn fingerprint(values: &[Value]) -> Digest {
    digest(&values)
}

/// About how long a case is to write down: its scalars and characters, and the bits of its integers.
pub fn weight(arguments: &[Value]) -> usize {
    let weight = |scalar: &Value| match scalar {
        Value::Integer(number) => 65 - number.unsigned_abs().leading_zeros() as usize,
        Value::String(text) => 1 + 2 * text.len(),
        Value::Text(text) => 2 * text.length() as usize,
        _ => 2,
    };
    arguments.iter().flat_map(Value::scalars).map(weight).sum()
}

impl Value {
    /// An array's items, or the value alone.
    pub fn scalars(&self) -> &[Value] {
        match self {
            Value::Array(items) => items,
            scalar => std::slice::from_ref(scalar),
        }
    }

    /// How many items or characters it has. Other scalars have none.
    pub fn length(&self) -> usize {
        match self {
            Value::String(text) => text.chars().count(),
            Value::Array(items) => items.len(),
            _ => 0,
        }
    }

    pub fn scalars_mut(&mut self) -> &mut [Value] {
        match self {
            Value::Array(items) => items,
            scalar => std::slice::from_mut(scalar),
        }
    }

    /// TopCoder's comparison: exact, except for finite doubles.
    pub fn matches(&self, expected: &Value, tolerance: f64) -> bool {
        match (self, expected) {
            (Value::Double(got), Value::Double(want)) if got.is_finite() && want.is_finite() => {
                // Reading two decimals rounds both, which must not push them past the bound.
                let bound = tolerance * want.abs().max(1.0);
                let rounding = f64::EPSILON * got.abs().max(want.abs()).max(bound);
                (got - want).abs() <= bound + rounding.min(bound)
            }
            (Value::Double(got), Value::Double(want)) if want.is_nan() => got.is_nan(),
            (Value::Array(got), Value::Array(want)) => {
                got.len() == want.len()
                    && got.iter().zip(want).all(|(got, want)| got.matches(want, tolerance))
            }
            _ => self == expected,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Value::{Array, Double, Integer};
    use super::*;

    fn close(got: f64, want: f64) -> bool {
        Double(got).matches(&Double(want), TOLERANCE)
    }

    #[test]
    fn doubles_match_absolutely_or_relatively() {
        assert!(close(5e-10, 0.0) && close(-0.0, 0.0) && close(1e12 + 900.0, 1e12));
        assert!(!close(2e-9, 0.0) && !close(1e12 + 1100.0, 1e12));
    }

    #[test]
    fn the_bound_itself_is_within_the_tolerance() {
        for (got, want) in [(0.200001, 0.2), (0.699999, 0.7), (3000.003, 3000.0), (1e-6, 0.0)] {
            assert!(Double(got).matches(&Double(want), 1e-6), "{got}");
        }
        assert!(!Double(0.2000010001).matches(&Double(0.2), 1e-6));
        assert!(!Double(0.2_f64.next_up()).matches(&Double(0.2), 0.0));
    }

    #[test]
    fn nan_and_infinities_match_only_themselves() {
        let numbers = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX, 0.0, 1.5, -1.5];
        for (i, &got) in numbers.iter().enumerate() {
            for (j, &want) in numbers.iter().enumerate() {
                assert_eq!(close(got, want), i == j, "{got} for {want}");
            }
        }
    }

    #[test]
    fn a_long_off_by_one_is_wrong() {
        assert!(!Integer(i64::MAX - 1).matches(&Integer(i64::MAX), 0.5));
    }

    #[test]
    fn arrays_match_item_by_item() {
        let want = Array(vec![Double(1.0), Double(2.0)]);
        assert!(Array(vec![Double(1.0), Double(2.0 + 1e-10)]).matches(&want, TOLERANCE));
        assert!(!Array(vec![Double(1.0)]).matches(&want, TOLERANCE));
        assert!(!Array(vec![Double(2.0), Double(1.0)]).matches(&want, TOLERANCE));
    }
}
