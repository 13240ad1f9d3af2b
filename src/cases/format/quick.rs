//! A shortcut for long streams of small cases: integers and strings, as tcrun prints them.
//! It takes only what `topcoder` would read alike, and leaves all else, errors too, to that.
//! Without it, a million WordleColors cases take about 1.7 times as long.

use crate::cases::value::{Bounds, Scalar, Type, Value};

/// Reads the value after `at` and one separator into `slot`. Returns where it starts and ends.
#[inline]
pub fn scalar(text: &str, mut at: usize, ty: Type, slot: &mut Value) -> Option<(usize, usize)> {
    let bytes = text.as_bytes();
    at += usize::from(*bytes.get(at)? == b',');
    at += usize::from(matches!(bytes.get(at)?, b' ' | b'\n'));
    let rest = bytes.get(at..).filter(|_| !ty.is_array)?;
    let length = match (ty.scalar, slot) {
        (Scalar::String, Value::String(old)) => {
            let inside = rest.strip_prefix(b"\"")?;
            let length =
                inside.iter().position(|byte| matches!(byte, 0..=b'"' | b'\\' | 0x80..))?;
            old.clear();
            old.push_str(text.get(at + 1..at + 1 + length).filter(|_| inside[length] == b'"')?);
            length + 2
        }
        (Scalar::Int | Scalar::Long, Value::Integer(old)) => {
            let length = rest.iter().position(|byte| !matches!(byte, b'0'..=b'9' | b'-'))?;
            let fits = |&number: &i64| ty.scalar == Scalar::Long || Bounds::INT.contains(number);
            *old = text[at..at + length].parse().ok().filter(fits)?;
            length
        }
        _ => return None,
    };
    ends_token(rest.get(length)).then_some((at, at + length))
}

pub fn ends_token(next: Option<&u8>) -> bool {
    matches!(next, Some(b' ' | b'\n' | b','))
}
