//! Reads a harness: a C++ file with a function for each system test. It is never built or run.
//!
//! ```text
//! int test0() {
//!     vector<int> a = {3, 1, 4};
//!     BestPair* pObj = new BestPair();
//!     …
//!     long long expected = 12;
//! ```
//!
//! The strings in a harness are not escaped, so they are read as those of a results page are.

use crate::cases::format::unescaped::{Next, value_before};
use crate::cases::format::{Cursor, Literals};
use crate::cases::value::{Case, Damage, Kind, MAX_CASES, Scalar, Signature, Type, Value};
use crate::support::text::clip;
use anyhow::{Result, ensure};

const OBJECT: &str = "* pObj = new ";

pub struct Harness {
    pub tests: Vec<Case>,
    /// The names of the tests that cannot be read.
    pub unreadable: Vec<String>,
}

/// Returns the class that a harness tests, or `None` if the text is no harness.
pub fn class(text: &str) -> Option<&str> {
    let (before, after) = text.split_once(OBJECT)?;
    let (class, _) = after.split_once('(')?;
    let is_in_a_test = before.lines().any(|line| test_number(line).is_some());
    if is_in_a_test && class.len() <= 100 { Some(class) } else { None }
}

/// Reads the number in a line such as `int test0() {`.
fn test_number(line: &str) -> Option<u32> {
    line.trim().strip_prefix("int test")?.strip_suffix("() {")?.parse().ok()
}

pub fn read(text: &str, source: &str, signature: &Signature) -> Result<Harness> {
    let tested_class = class(text).unwrap_or_default();
    ensure!(
        tested_class == signature.class,
        "{source}: this is the harness of {}, not of {}",
        clip(tested_class, 40),
        signature.class
    );
    let lines: Vec<_> = text.lines().collect();
    let mut harness = Harness { tests: Vec::new(), unreadable: Vec::new() };
    for (index, line) in lines.iter().enumerate() {
        let Some(number) = test_number(line) else { continue };
        match pair(&lines[index + 1..], signature) {
            Some(pair) => {
                let origin = format!("{source}: line {}", index + 1);
                let kind = Kind::System(Damage::None);
                harness.tests.push(Case { name: format!("system-{number}"), origin, kind, ..pair });
            }
            None => harness.unreadable.push(format!("system-{number}")),
        }
        ensure!(harness.tests.len() <= MAX_CASES, "{source}: holds too many tests");
    }
    Ok(harness)
}

/// Reads one test from the lines of its function's body, or returns `None` if they are damaged.
fn pair(lines: &[&str], signature: &Signature) -> Option<Case> {
    let (declarations, rest) = lines.split_at_checked(signature.params.len())?;
    let arguments = declarations.iter().zip(signature.types()).map(|(line, ty)| declared(line, ty));
    let mut body = rest.iter().take_while(|line| line.trim() != "}" && test_number(line).is_none());
    if !body.next()?.contains(OBJECT) {
        return None;
    }
    let expected = body.find(|line| line.contains(" expected = "))?;
    Some(Case::answered(arguments.collect::<Option<_>>()?, declared(expected, signature.returns)?))
}

/// Reads the value in a line such as `int n = 5;`.
fn declared(line: &str, ty: Type) -> Option<Value> {
    let (_, literal) = line.trim_end().strip_suffix(';')?.split_once(" = ")?;
    // The pages wrote an unprintable character as `[\uNNN]`. Only DEL can be passed to every
    // language, so a test with any other is left out.
    let literal = literal.replace("[\\u127]", "\x7f");
    if literal.contains("[\\u") {
        return None;
    }
    let mut cursor = Cursor::new(&literal, 0);
    // A `char` may or may not be quoted.
    let mut lookahead = cursor;
    if ty.scalar == Scalar::Char
        && let Ok(quoted) = Literals::Strict.value(&mut lookahead, ty, |_| ())
    {
        return Some(quoted);
    }
    value_before(Next::End, &mut cursor, ty).ok()
}
