//! A statement's Definition and Limits.

use super::lines::lines;
use crate::cases::format::{Cursor, ParseError, TokenRules};
use crate::cases::value::{Param, Scalar, Signature, Type};
use crate::support::text::clip;

const LABELS: [&str; 4] = ["Class", "Method", "Parameters", "Returns"];

const MAX_PARAMS: usize = 64;

pub struct Definition {
    pub signature: Signature,
    pub seconds: Option<f64>,
    pub megabytes: Option<f64>,
    /// How a text problem's answers are compared. Any other problem has none.
    pub token_rules: Option<TokenRules>,
}

impl Definition {
    pub(super) fn read(text: &str, start: Cursor) -> Result<Self, ParseError> {
        Ok(Definition {
            signature: signature(start)?,
            seconds: limit(text, "Time limit (s)")?,
            megabytes: limit(text, "Memory limit (MB)")?,
            token_rules: None,
        })
    }

    /// Its limits may be written as other judges write them, such as `Time limit: 2 sec`.
    pub(super) fn of_text_problem(text: &str, id: Cursor) -> Result<Self, ParseError> {
        let seconds =
            [("", 1.0), ("s", 1.0), ("sec", 1.0), ("second", 1.0), ("seconds", 1.0), ("ms", 0.001)];
        let megabytes = [("", 1.0), ("mb", 1.0), ("mib", 1.0), ("megabytes", 1.0), ("gb", 1024.0)];
        let seconds = limit(text, "Time limit (s)")?.or(measure(text, "Time limit:", &seconds)?);
        let megabytes =
            limit(text, "Memory limit (MB)")?.or(measure(text, "Memory limit:", &megabytes)?);
        let tolerance = measure(text, "Tolerance:", &[("", 1.0)])?;
        let ignores_case = letter_case(text)?;
        let settings = [
            ("time limit", seconds.is_some(), "write it as `Time limit: 2 s`"),
            ("memory limit", megabytes.is_some(), "write it as `Memory limit: 256 MB`"),
            ("tolerance", tolerance.is_some(), "write it as `Tolerance: 1e-6`"),
            ("letter case", ignores_case.is_some(), "write it as `Letter case: ignored`"),
            (
                "checker",
                false,
                "name a checker for the problem, as ID.checker.py, or give --checker",
            ),
            (
                "generator",
                false,
                "name a generator for the problem, as ID.generator.py, or give --generator",
            ),
        ];
        for (label, _, advice) in settings.into_iter().filter(|(_, is_read, _)| !is_read) {
            if let Some(line) = lines(text).find(|line| is_meant_as(label, line.peek_line())) {
                return Err(line.error("this line would have no effect").hint(advice));
            }
        }
        // Every sentence of it speaks to the contestant, as a note does.
        let promised =
            || super::promises::tolerance(&format!("note: {}", text.replace("\n\n", "\n\nnote: ")));
        let rules =
            TokenRules { ignores_case: ignores_case.unwrap_or(false), ..TokenRules::default() };
        let token_rules = Some(rules.with_tolerance(tolerance.or_else(promised).unwrap_or(0.0)));
        let name = id.peek_line().trim_end();
        if !is_text_problems_id(name) {
            return Err(id.error(format!(
                "an ID has only letters, digits and `_`, and `{}` is none",
                clip(name, 40)
            )));
        }
        Ok(Definition { signature: Signature::of_program(name), seconds, megabytes, token_rules })
    }
}

pub fn is_text_problems_id(name: &str) -> bool {
    (1..=100).contains(&name.len()) && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// Whether it is ignored, if a line says.
fn letter_case(text: &str) -> Result<Option<bool>, ParseError> {
    let value_of = |line: &Cursor| {
        Some(line.peek_line().to_lowercase().strip_prefix("letter case:")?.trim().to_string())
    };
    let Some(line) = lines(text).find(|line| value_of(line).is_some()) else { return Ok(None) };
    match value_of(&line).as_deref() {
        Some("ignored") => Ok(Some(true)),
        Some("matters") => Ok(Some(false)),
        _ => Err(line.error("expected `ignored` or `matters` after `Letter case:`")),
    }
}

/// Whether a line is that label, or a slip away from it, and then one value with at most its unit.
fn is_meant_as(label: &str, line: &str) -> bool {
    let line = line.to_lowercase().replace([':', '='], " ");
    let words: Vec<_> = line.split_whitespace().collect();
    let Some((head, value)) = words.split_at_checked(label.split(' ').count()) else {
        return false;
    };
    let has_unit = value.len() == 2 && value[0].starts_with(char::is_numeric);
    (value.len() == 1 || has_unit) && strsim::osa_distance(&head.join(" "), label) <= 1
}

/// The ID in a text problem's Definition, which has the lines `Problem: Foo` and `Input: stdin`.
pub fn text_problem(text: &str) -> Option<Cursor<'_>> {
    lines(text).filter(|line| line.rest().starts_with("Problem:")).find_map(|mut line| {
        let id = field(&mut line, "Problem")?;
        (field(&mut line, "Input")?.peek_line().trim_end() == "stdin").then_some(id)
    })
}

/// The class of each Definition.
pub fn classes(text: &str) -> impl Iterator<Item = &str> {
    starts(text).filter_map(|mut start| Some(fields(&mut start).ok()?[0].peek_line().trim_end()))
}

/// The offset past the Definition's own `Returns:`, or 0 if there is none.
pub fn end(text: &str) -> usize {
    start(text).and_then(|mut cursor| fields(&mut cursor).ok().map(|_| cursor.at)).unwrap_or(0)
}

/// The oldest stories have a rough Definition of their own, before the real one.
pub fn start(text: &str) -> Option<Cursor<'_>> {
    let whole = starts(text).find(|&start| signature(start).is_ok());
    whole
        .or_else(|| starts(text).next())
        .or_else(|| lines(text).find(|line| line.rest().starts_with("Class:")))
}

/// The `Class` lines. Prose may start with that word too, but `Method` does not follow it.
fn starts(text: &str) -> impl Iterator<Item = Cursor<'_>> {
    let has_method = |mut line| field(&mut line, "Class").and(field(&mut line, "Method")).is_some();
    let is_of_story = |line: Cursor| line.peek_line().to_lowercase().starts_with("class name:");
    lines(text).filter(move |&line| {
        line.rest().starts_with("Class") && !is_of_story(line) && has_method(line)
    })
}

/// Reads `label` and its value, which may be on a later line, and returns where the value starts.
fn field<'a>(cursor: &mut Cursor<'a>, label: &str) -> Option<Cursor<'a>> {
    cursor.skip_space();
    cursor.eat_phrase(label).then_some(())?;
    cursor.skip_indent();
    cursor.eat(':');
    cursor.skip_space();
    let value = *cursor;
    cursor.take_line();
    Some(value)
}

fn fields<'a>(cursor: &mut Cursor<'a>) -> Result<[Cursor<'a>; 4], ParseError> {
    let mut values = [*cursor; 4];
    for (value, label) in values.iter_mut().zip(LABELS) {
        *value = field(cursor, label)
            .ok_or_else(|| cursor.expected(format_args!("the Definition's `{label}:`")))?;
    }
    Ok(values)
}

fn signature(mut cursor: Cursor) -> Result<Signature, ParseError> {
    let [class, method, mut types, returns] = fields(&mut cursor)?;
    let class = identifier(class, "class")?;
    let method = identifier(method, "method")?;
    let header = field(&mut cursor, "Method signature").map_or("", |header| header.peek_line());
    let declared = header
        .split(['(', ')'])
        .nth(1)
        .unwrap_or_default()
        .split(',')
        .filter(|param| param.trim() != "self");
    let mut names = declared.filter_map(|param| param.split_whitespace().last());

    let mut params = Vec::new();
    for spelling in types.peek_line().split(',') {
        if params.len() == MAX_PARAMS {
            return Err(types.expected(format_args!("at most {MAX_PARAMS} parameters")));
        }
        let name =
            names.next().map_or(format!("argument {}", params.len() + 1), |name| clip(name, 40));
        params.push(Param { name, ty: type_named(spelling, types)?, bounds: None });
        types.at += spelling.len() + 1;
    }
    Ok(Signature { class, method, params, returns: type_named(returns.peek_line(), returns)? })
}

fn identifier(at: Cursor, what: &str) -> Result<String, ParseError> {
    let name = at.peek_line().trim_end();
    let is_word = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if is_word && name.len() <= 100 && name.starts_with(|c: char| !c.is_ascii_digit()) {
        return Ok(name.to_string());
    }
    Err(at.error(format!("the {what} name `{}` is not an identifier", clip(name, 40))))
}

/// Reads a type as Java, C++, C# or Python statements spell it.
fn type_named(spelling: &str, at: Cursor) -> Result<Type, ParseError> {
    let packed: String = spelling.split_whitespace().collect();
    let item = [("", "[]"), ("vector<", ">"), ("tuple(", ")")]
        .into_iter()
        .find_map(|(before, after)| packed.strip_prefix(before)?.strip_suffix(after));
    let scalar = match item.unwrap_or(&packed) {
        "int" | "integer" => Scalar::Int,
        "long" | "longlong" | "longinteger" => Scalar::Long,
        "double" | "float" => Scalar::Double,
        "char" | "string(char)" => Scalar::Char,
        "String" | "string" => Scalar::String,
        _ => {
            let error = at.error(format!("unknown type `{}`", clip(spelling.trim(), 40)));
            return Err(
                error.hint("TopCoder has int, long, double, char, String and flat arrays of them")
            );
        }
    };
    Ok(Type { scalar, is_array: item.is_some() })
}

fn limit(text: &str, label: &str) -> Result<Option<f64>, ParseError> {
    let value = lines(text).find_map(|mut line| field(&mut line, label));
    let number = |value: Cursor| {
        let number =
            value.peek_line().trim_end().parse().ok().filter(|n: &f64| n.is_finite() && *n > 0.0);
        number.ok_or_else(|| value.expected("a positive number").within(label))
    };
    value.map(number).transpose()
}

/// The number after a label, times the factor of the unit after that.
fn measure(text: &str, label: &str, units: &[(&str, f64)]) -> Result<Option<f64>, ParseError> {
    let has_label = |line: &Cursor| {
        line.rest().get(..label.len()).is_some_and(|start| start.eq_ignore_ascii_case(label))
    };
    let Some(line) = lines(text).find(has_label) else { return Ok(None) };
    let value = line.peek_line()[label.len()..].trim().to_lowercase();
    let number = units.iter().find_map(|(unit, factor)| {
        let number: f64 = value.strip_suffix(unit)?.trim_end().parse().ok()?;
        Some(number * factor).filter(|number| number.is_finite() && *number > 0.0)
    });
    number.map(Some).ok_or_else(|| {
        line.error(format!("expected only a positive number and its unit after `{label}`"))
    })
}
