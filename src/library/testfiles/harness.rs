//! A C++ file with a function for each system test. It is read as text, and never built or run.
//!
//! ```text
//! int test0() {
//!     vector<int> a = {3, 1, 4};
//!     BestPair* pObj = new BestPair();
//!     …
//!     long long expected = 12;
//! ```
//!
//! Its strings are not escaped, so they are read as a results page's are.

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

/// The class that a harness tests. Any other text has none.
pub fn class(text: &str) -> Option<&str> {
    let (before, after) = text.split_once(OBJECT)?;
    let (class, _) = after.split_once('(')?;
    (before.lines().any(|line| test_number(line).is_some()) && class.len() <= 100).then_some(class)
}

fn test_number(line: &str) -> Option<u32> {
    line.trim().strip_prefix("int test")?.strip_suffix("() {")?.parse().ok()
}

pub fn read(text: &str, source: &str, signature: &Signature) -> Result<Harness> {
    let own = class(text).unwrap_or_default();
    ensure!(
        own == signature.class,
        "{source}: this is the harness of {}, not of {}",
        clip(own, 40),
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

/// Reads the lines after a function's first.
fn pair(lines: &[&str], signature: &Signature) -> Option<Case> {
    let (declarations, rest) = lines.split_at_checked(signature.params.len())?;
    let arguments = declarations.iter().zip(signature.types()).map(|(line, ty)| declared(line, ty));
    let mut body = rest.iter().take_while(|line| line.trim() != "}" && test_number(line).is_none());
    body.next().filter(|line| line.contains(OBJECT))?;
    let expected = body.find(|line| line.contains(" expected = "))?;
    Some(Case::answered(arguments.collect::<Option<_>>()?, declared(expected, signature.returns)?))
}

/// The value in a line such as `int n = 5;`.
fn declared(line: &str, ty: Type) -> Option<Value> {
    let (_, literal) = line.trim_end().strip_suffix(';')?.split_once(" = ")?;
    // The pages spelt out what cannot be printed. Only this one can reach every language.
    let literal = literal.replace("[\\u127]", "\x7f");
    if literal.contains("[\\u") {
        return None;
    }
    let mut cursor = Cursor::new(&literal, 0);
    if ty.scalar == Scalar::Char
        && let Ok(quoted) = Literals::Strict.value(&mut { cursor }, ty, |_| ())
    {
        return Some(quoted);
    }
    value_before(Next::End, &mut cursor, ty).ok()
}
