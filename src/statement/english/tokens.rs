//! A bullet as tokens, less the words and marks that carry no meaning here.

use crate::cases::format::Cursor;
use crate::constraints::SCALE;
use crate::support::text::is_among;
use std::fmt::{self, Display, Formatter};

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    /// A word or a mark: as written, and as the grammar spells it.
    Word(String, String),
    Integer(i128),
    /// In units of `1 / SCALE`.
    Real(i128),
    Char(u8),
    Text(String),
}

/// Much as it was written.
impl Display for Token {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Token::Word(text, _) | Token::Text(text) => f.write_str(text),
            Token::Integer(number) => write!(f, "{number}"),
            Token::Real(number) => write!(f, "{}", *number as f64 / SCALE as f64),
            Token::Char(byte) => write!(f, "'{}'", char::from(*byte)),
        }
    }
}

#[derive(Clone, Default)]
pub struct Lexed {
    pub all: Vec<Token>,
    /// The indices of those that a comma stood before. Few forms care, so it is no token.
    pub commas: Vec<usize>,
    pub says_inclusive: bool,
}

impl Lexed {
    /// As the grammar spells it.
    pub fn word(&self, at: usize) -> Option<&str> {
        let Token::Word(_, word) = self.all.get(at)? else { return None };
        Some(word)
    }
}

const NOISE: &str = "the will wil must shall always also then do does :";

/// The grammar knows each line by its first word.
const SYNONYMS: &[&str] = &[
    "be is are being",
    "contain contains have has having containing",
    "consist consists consisting composed comprised",
    "each every all",
    "element elements entry entries",
    "character characters chars char symbol symbols",
    "letter letters",
    "digit digits",
    "integer integers",
    "number numbers",
    "value values",
    "length lengths size sizes",
    "string strings word words",
    "index indices indexes",
    "pair pairs",
    "point points",
    "distinct different unique",
    "duplicate duplicates duplicated repeated",
    "equal equals identical",
    "exceed exceeds",
    "start starts begin begins",
    "end ends",
    "occur occurs appear appears",
    "occurrence occurrences",
    "time times",
    "space spaces",
    "not never",
    "less smaller fewer lower",
    "greater larger bigger more higher",
    "ascending increasing",
    "descending decreasing",
    "uppercase capital",
    "allowed permitted allowable",
    "represent represents",
    "inclusive inclusively",
    "between beween betweeen",
    "separated seperated",
    "formatted formated",
    "vertex vertices node nodes city cities town towns village villages island islands room rooms \
        checkpoint checkpoints junction junctions district districts station stations airport airports \
        planet planets computer computers",
    "edge edges road roads bridge bridges street streets highway highways cable cables tunnel tunnels \
        corridor corridors flight flights link links wire wires trail trails",
    "graph network",
    "connect connects connecting join joins joining",
    "describe describes",
    "define defines",
    "form forms",
    "cell cells location locations position positions",
    "a an",
    "; .",
    "pipe |",
];

/// Spellings that are one thing to the grammar.
const REWRITES: &[(&str, &str)] = &[
    ("lower case", "lowercase"),
    ("lower-case", "lowercase"),
    ("upper case", "uppercase"),
    ("upper-case", "uppercase"),
    ("non-", "non"),
    ("multi-edges", "multiple edges"),
    (" is guaranteed to ", " will "),
    (" are guaranteed to ", " will "),
    ("both inclusive", "inclusive"),
    ("mutually distinct", "distinct"),
    ("(0-based index)", "zerobased"),
    ("self-loop", "selfloop"),
    ("same amount of", "same number of"),
    ("exact same", "same"),
    ("made up of", "consist of"),
    ("cannot", "not"),
    ("won't", "not"),
    ("doesn't", "not"),
    ("may only", "only"),
    ("may contain only", "contain only"),
    ("can only", "only"),
    ("upper- and lower", "uppercase and lower"),
    ("upper and lower", "uppercase and lower"),
    ("lower- and upper", "lowercase and upper"),
    ("lower and upper", "lowercase and upper"),
    ("zeroes", "zeros"),
    (". inclusive", ", inclusive"),
    ("(a-z)", "('a'-'z')"),
    ("(A-Z)", "('A'-'Z')"),
    ("(0-9)", "('0'-'9')"),
    ("relatively prime", "coprime"),
    ("(0-based)", "zerobased"),
    ("(0-based indices)", "zerobased"),
    ("(0-based indexing)", "zerobased"),
    ("(zero-based)", "zerobased"),
    ("where i is a 0-based index", "zerobased"),
    ("# of ", "number of "),
    ("(fits in a long)", ""),
    ("letters a-z", "letters 'a'-'z'"),
    ("letters A-Z", "letters 'A'-'Z'"),
    ("0s and 1s", "'0's and '1's"),
    ("zeros and ones", "'0's and '1's"),
    ("(0-indexed)", "zerobased"),
    ("be contain ", "contain "),
    ("have contain ", "contain "),
    ("between between", "between"),
    ("(inclusive)", "inclusive"),
    ("(exclusive)", "exclusive"),
    ("-th", " th"),
    ("^th", " th"),
    ("'th", " th"),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("−", "-"),
    ("×", "*"),
    ("‘", "'"),
    ("’", "'"),
    ("“", "\""),
    ("”", "\""),
];

/// There are none if a quote is open or a number is too long. `is_name` keeps a noise word.
pub fn tokens(bullet: &str, is_name: impl Fn(&str) -> bool) -> Option<Lexed> {
    let bullet =
        REWRITES.iter().fold(without_remarks(bullet), |text, (from, to)| text.replace(from, to));
    let is_inclusive = !bullet.contains("exclusive");
    let says_inclusive = is_inclusive && bullet.contains("inclusive");
    let text = bullet.trim().trim_end_matches('.');
    let mut cursor = Cursor::new(text, 0);
    let mut tokens = Vec::new();
    let mut commas = Vec::new();
    loop {
        cursor.skip_space();
        if cursor.eat(',') {
            commas.push(tokens.len());
            continue;
        }
        let token = match cursor.rest().as_bytes() {
            [] => return Some(Lexed { all: tokens, commas, says_inclusive }),
            [b'\'', b'\\', byte @ (b'\\' | b'\'' | b'"'), b'\'', ..] => {
                cursor.at += 4;
                Token::Char(*byte)
            }
            [b'\'', byte, b'\'', ..] => {
                cursor.at += 3;
                Token::Char(*byte)
            }
            [b'"', ..] => {
                let (text, _) = cursor.rest()[1..].split_once('"')?;
                cursor.at += text.len() + 2;
                Token::Text(text.to_string())
            }
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => number(text, &mut cursor)?,
            _ => word(&mut cursor),
        };
        if let Token::Word(written, word) = &token
            && !is_name(written)
        {
            if is_among(NOISE, word) || (word == "inclusive" && is_inclusive) {
                continue;
            }
            if let Some(index @ ("i" | "j" | "k")) = word.strip_suffix("th") {
                tokens.extend([index, "th"].map(|word| Token::Word(word.into(), word.into())));
                continue;
            }
        }
        tokens.push(token);
    }
}

/// Drops each remark such as "(quotes for clarity)".
fn without_remarks(bullet: &str) -> String {
    const WORDS: &str =
        "quotes are added included all for clarity only and angle brackets here used just";
    let is_remark = |inside: &str| {
        inside.contains("clarity")
            && inside.split(' ').all(|word| is_among(WORDS, &word.to_lowercase()))
    };
    let mut pieces = bullet.split('(');
    let mut text = pieces.next().unwrap_or_default().to_string();
    for piece in pieces {
        match piece.split_once(')') {
            Some((inside, rest)) if is_remark(inside) => text += rest,
            _ => text.extend(["(", piece]),
        }
    }
    text
}

/// Whether the commas within the digits at the cursor part thousands, and not the numbers of a
/// list such as `5,10,25,100`. Of `{100,200}` and `100,200 or 300`, that cannot be told.
fn has_thousands(text: &str, cursor: &Cursor) -> Option<bool> {
    let is_in_run = |c: char| c.is_ascii_digit() || c == ',';
    let before = &text[..cursor.at];
    let start = before.trim_end_matches(is_in_run).len();
    let end = cursor.at + cursor.peek_while(is_in_run).len();
    let groups: Vec<_> = text[start..end].trim_matches(',').split(',').collect();
    if groups.len() == 1 || groups[0].len() > 3 && groups.len() == 2 && !groups[1].starts_with('0')
    {
        return Some(false);
    }
    let has_zero_group = groups[1..].iter().any(|group| group.len() == 3 && group.starts_with('0'));
    let are_threes = groups[1..].iter().all(|group| group.len() == 3);
    let is_in_list = before.matches('{').count() > before.matches('}').count()
        || text[end..].trim_start().starts_with("or ");
    match (are_threes, has_zero_group) {
        (true, true) => Some(true),
        (true, false) => (!is_in_list).then_some(true),
        (false, true) => None,
        (false, false) => Some(false),
    }
}

fn word(cursor: &mut Cursor) -> Token {
    let start = *cursor;
    if cursor.take_while(|c| c.is_alphanumeric() || c == '_').is_empty() {
        cursor.next_char();
    }
    let written = &start.rest()[..cursor.at - start.at];
    let lower = written.to_lowercase();
    let line = SYNONYMS.iter().find(|line| is_among(line, &lower));
    let word = line.and_then(|line| line.split(' ').next()).unwrap_or(&lower);
    Token::Word(written.to_string(), word.to_string())
}

/// `12`, `1,000`, `0.25` or `1e9`.
fn number(text: &str, cursor: &mut Cursor) -> Option<Token> {
    let digits_after = |cursor: &mut Cursor, marks: &[&str], lengths: std::ops::Range<usize>| {
        let mut ahead = *cursor;
        let mark = marks.iter().find(|mark| ahead.eat_str(mark))?;
        let digits = ahead.take_while(|c| c.is_ascii_digit());
        lengths.contains(&digits.len()).then(|| {
            *cursor = ahead;
            format!("{}{digits}", if mark.ends_with('-') { "-" } else { "" })
        })
    };
    let has_thousands = has_thousands(text, cursor)?;
    let mut digits = cursor.take_while(|c| c.is_ascii_digit()).to_string();
    while has_thousands && let Some(group) = digits_after(cursor, &[","], 3..4) {
        digits += &group;
    }
    let fraction = digits_after(cursor, &["."], 1..usize::MAX).unwrap_or_default();
    let exponent = digits_after(cursor, &["e-", "E-", "e", "E"], 1..3).map_or(Ok(0), |e| e.parse());
    let exponent: i32 = exponent.ok()? - i32::try_from(fraction.len()).ok()?;
    let scale = if exponent < 0 { SCALE } else { 1 };
    let scaled = (digits + &fraction).parse::<i128>().ok()?.checked_mul(scale)?;
    let power = 10_i128.checked_pow(exponent.unsigned_abs())?;
    let token = match exponent {
        0.. => Token::Integer(scaled.checked_mul(power).filter(|number| number >> 80 == 0)?),
        _ if scaled % power == 0 && scaled / power % 2 == 0 && scaled >> 90 == 0 => {
            Token::Real(scaled / power)
        }
        _ => return None,
    };
    Some(token)
}

/// What a number was, if a browser may have flattened it from a power: 109 from 10^9.
pub fn unflattened(number: i128) -> Option<(i128, u32)> {
    match number {
        102..=109 => Some((10, number as u32 - 100)),
        1010..=1018 => Some((10, number as u32 - 1000)),
        230..=232 | 260..=264 => Some((2, number as u32 - 200)),
        _ => None,
    }
}
