use super::Format::{Plain, TopCoder};
use super::*;
use crate::cases::value::{Param, Scalar, Signature, Type, Value};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub fn seeded() -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(834);
    ProptestConfig { cases: 3000, rng_seed, failure_persistence: None, ..Default::default() }
}

pub fn signature(params: &[Type], returns: Type) -> Signature {
    let param = |(name, &ty): (char, _)| Param { name: name.into(), ty, bounds: None };
    let params = ('a'..).zip(params).map(param).collect();
    Signature { class: "Task".into(), method: "run".into(), params, returns }
}

pub fn any_type() -> impl Strategy<Value = Type> {
    let scalars = vec![Scalar::Int, Scalar::Long, Scalar::Double, Scalar::Char, Scalar::String];
    (prop::sample::select(scalars), any::<bool>())
        .prop_map(|(scalar, is_array)| Type { scalar, is_array })
}

pub fn any_value() -> impl Strategy<Value = (Type, Value)> {
    any_type().prop_flat_map(|ty| {
        let character =
            || prop::sample::select("ab0 \t\"'\\,{}[]#/-é“”".chars().collect::<Vec<_>>());
        let text = prop::collection::vec(character(), 0..6).prop_map(String::from_iter);
        let scalar = match ty.scalar {
            Scalar::Int => any::<i32>().prop_map(|n| Value::Integer(n.into())).boxed(),
            Scalar::Long => any::<i64>().prop_map(Value::Integer).boxed(),
            Scalar::Double => prop::num::f64::ANY.prop_map(Value::Double).boxed(),
            Scalar::Char => character().prop_map(Value::Char).boxed(),
            Scalar::String => text.prop_map(Value::String).boxed(),
        };
        let array = prop::collection::vec(scalar.clone(), 0..4).prop_map(Value::Array).boxed();
        (Just(ty), if ty.is_array { array } else { scalar })
    })
}

/// Text built from `pieces` and from any bytes at all.
pub fn noise(pieces: &'static [&'static str]) -> impl Strategy<Value = String> {
    let piece = prop::sample::select(pieces).prop_map(|piece| piece.as_bytes().to_vec());
    let chunk = prop_oneof![12 => piece, 1 => any::<u8>().prop_map(|byte| vec![byte])];
    prop::collection::vec(chunk, 0..24)
        .prop_map(|chunks| crate::support::text::read(&chunks.concat()[..]).unwrap())
}

const PIECES: &[&str] = &[
    "{",
    "}",
    "[",
    "]",
    ",",
    "\"",
    "'",
    "\\",
    " ",
    "\n",
    "\r",
    "#",
    "//",
    "-",
    "1",
    "2",
    "L",
    "x",
    "é",
    "“",
    "\u{a0}",
    "\u{feff}",
    "Task",
    "99999999999999999999",
];

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn printing_then_reading_gives_the_values_back(typed in prop::collection::vec(any_value(), 1..4)) {
        let (types, values): (Vec<_>, Vec<_>) = typed.into_iter().unzip();
        for format in [TopCoder, Plain] {
            let blank = |text: String| text.is_empty() || text.contains(char::is_whitespace);
            let carried = format == TopCoder || !values.iter().flat_map(Value::scalars).any(|v| blank(v.bare()));
            prop_assert_eq!(format.arguments(&values).is_ok(), carried);
            if let Ok(text) = format.arguments(&values) {
                let read = Reader::new(&text, format).case(&signature(&types, types[0])).unwrap();
                prop_assert_eq!(format!("{read:?}"), format!("{values:?}"));
            }
            if let Ok(text) = format.answer(&values[0]) {
                let read = format.read_answer(&text, types[0]).unwrap();
                prop_assert_eq!(format!("{read:?}"), format!("{:?}", values[0]));
            }
        }
    }

    #[test]
    fn any_bytes_give_values_or_a_short_error(text in noise(PIECES), a in any_type(), b in any_type()) {
        for format in [TopCoder, Plain] {
            let mut reader = Reader::new(&text, format);
            let outcome = reader.case(&signature(&[a, b], a)).and_then(|_| reader.answer(a));
            for error in [outcome.err(), format.read_answer(&text, b).err()].into_iter().flatten() {
                prop_assert_eq!(error.locate(&text).to_string().lines().count(), 3);
            }
        }
    }
}

/// Every case of a reader, and then its error.
fn drained(mut reader: Reader, signature: &Signature) -> Vec<String> {
    let mut seen = Vec::new();
    loop {
        match reader.next_case(|reader| reader.case(signature)) {
            Ok(Some(case)) => seen.push(format!("{case:?}")),
            Ok(None) => return seen,
            Err(error) => return [seen, vec![error.to_string()]].concat(),
        }
    }
}

/// Gives so many bytes at a time.
struct Trickle<'a>(&'a [u8], usize);

impl std::io::Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut buffer[..self.1])
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_stream_reads_as_its_whole_text_does(text in noise(PIECES), a in any_type(), step in 1..5_usize) {
        for format in [TopCoder, Plain] {
            let signature = signature(&[a], a);
let stream = Trickle(text.as_bytes(), step);
            prop_assert_eq!(
                drained(Reader::streaming(stream, format), &signature),
                drained(Reader::new(&text, format), &signature)
            );
        }
    }
}

#[test]
fn a_long_stream_keeps_its_tokens_and_its_place() {
    let signature =
        signature(&[Scalar::String.single(), Scalar::Int.single()], Scalar::Int.single());
    for (format, case) in [(TopCoder, "\"é b\", 12345 "), (Plain, "éb 12345 "), (Plain, "a\n1\n")]
    {
        let text = case.repeat(40_000) + &"y".repeat(300_000) + " x";
        let read = drained(Reader::streaming(Trickle(text.as_bytes(), 4099), format), &signature);
        assert_eq!(read.len(), 40_001);
        assert_eq!(read, drained(Reader::new(&text, format), &signature));
    }
}

fn reread(text: &str, ty: Type) -> String {
    match TopCoder.read_answer(text, ty) {
        Ok(value) => value.to_string(),
        Err(error) => error.locate(text).to_string().lines().next().unwrap().to_string(),
    }
}

#[test]
fn reads_the_other_spellings() {
    let long = Scalar::Long.single();
    let double = Scalar::Double.single();
    let character = Scalar::Char.single();
    let string = Scalar::String.single();
    for (text, ty, wanted) in [
        ("+12", long, "12"),
        ("12L", long, "12"),
        ("-12LL", long, "-12"),
        ("# before\n7// after", long, "7"),
        ("5", double, "5.0"),
        (".5", double, "0.5"),
        ("x", character, "'x'"),
        ("‘x’", character, "'x'"),
        ("“a b”", string, r#""a b""#),
        ("a#b//c", string, r#""a#b//c""#),
        (r#""\n # {a}""#, string, r#""n # {a}""#),
        ("[ 1,2, ]", Scalar::Int.array(), "{1, 2}"),
        ("{\n1\n,\u{a0}2\n}", Scalar::Int.array(), "{1, 2}"),
        ("{.3.,a}", Scalar::String.array(), r#"{".3.", "a"}"#),
    ] {
        assert_eq!(reread(text, ty), wanted, "{text}");
    }
}

#[test]
fn prints_doubles_as_java_does() {
    for wanted in ["0.001", "9.99E-4", "9999999.0", "1.0E7", "1.0E50", "-0.0", "NaN", "-Infinity"] {
        assert_eq!(reread(wanted, Scalar::Double.single()), wanted);
    }
}

#[test]
fn refuses_near_misses() {
    let int = Scalar::Int.single();
    let ints = Scalar::Int.array();
    let string = Scalar::String.single();
    for (text, ty, wanted) in [
        ("5x", int, "column 1: expected an integer, found `5x`"),
        ("5.0", int, "expected an integer, found `5.0`"),
        ("2147483648", int, "expected -2,147,483,648 to 2,147,483,647, found 2147483648"),
        ("{1 2}", ints, "column 4: expected `,` or `}`, found `2`"),
        ("{1, 2]", ints, "expected `,` or `}`, found `]`"),
        ("{1,,2}", ints, "expected an integer, found `,2`"),
        ("{1, # one\n2}", ints, "expected an integer, found `#`"),
        ("{#a}", Scalar::String.array(), "use double quotes"),
        ("'ab'", string, "use double quotes"),
        ("'ab'", Scalar::Char.single(), "expected one character, found 'ab'"),
        ("\"ab\ncd\"", string, "this quote is not closed on its line"),
        ("\"ab\"cd", string, "after the closing quote, found `cd`"),
        (
            "\"caf\u{fffd}\"",
            string,
            "column 5: expected a character, found bytes that are not text",
        ),
    ] {
        let message = reread(text, ty);
        assert!(message.contains(wanted), "{text}: {message}");
    }
}

#[test]
fn a_plain_string_answer_is_its_line() {
    for (text, wanted) in [("", ""), ("\n", ""), (" a  b \t\n\n", " a  b"), ("\"a\"", "\"a\"")] {
        assert_eq!(Plain.read_answer(text, Scalar::String.single()).unwrap().bare(), wanted);
    }
    assert!(Plain.read_answer("\nlate", Scalar::String.single()).is_err());
}
