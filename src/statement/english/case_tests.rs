//! Each form of bullet with cases on both sides of it.

use super::*;
use crate::cases::format::{Format, Reader};
use crate::statement::Statement;

/// The parameters, a bullet, cases that keep it and cases that break it. A `;` parts two cases.
#[rustfmt::skip]
pub const FORMS: &[[&str; 4]] = &[
    ["int n", "n will be between 1 and 1,000, inclusive.", "1; 1000", "0; 1001"],
    ["long n", "n will be between -10^18 and 2^31-1, inclusive.", "-1000000000000000000; 2147483647", "2147483648"],
    ["int n", "n will be between 1 and 2000000000 (2*10^9), inclusive.", "2000000000", "2000000001"],
    ["int n", "n will be between 0 and 5, exclusive.", "1; 4", "0; 5"],
    ["int n", "n will be between 2 and 50, inclusive, and will be a prime.", "2; 47", "49; 53"],
    ["int n", "n will be an odd integer between 1 and 9.", "1; 9", "2; 11"],
    ["int n", "n will be 2, 3 or 10.", "2; 10", "4"],
    ["double p", "p will be between 0.25 and 1, inclusive.", "0.25; 1", "0.2499999; 1.0000001"],
    ["int n, int N", "n will be between 0 and N-1, inclusive.", "0 1; 4 5", "5 5"],
    ["int a, int b", "a and b will each be between 1 and 9, inclusive.", "1 9", "0 5; 5 10"],
    ["int a, int b", "a will be strictly less than b.", "1 2", "2 2"],
    ["int a, int b", "a will be divisible by b.", "6 3", "7 3"],
    ["int a, int b", "a*b will not exceed 12.", "3 4", "13 1"],
    ["int[] a", "a will contain between 1 and 3 elements, inclusive.", "{7}; {1,2,3}", "{}; {1,2,3,4}"],
    ["int[] a", "Each element of a will be between -5 and 10^9, inclusive.", "{}; {-5, 1000000000}", "{1, -6}"],
    ["int[] a, int k", "k will be between 1 and the number of elements in a.", "{5,5} 2", "{5,5} 3"],
    ["int[] a, int[] b", "a and b will contain the same number of elements.", "{1} {2}", "{1} {}"],
    ["int[] a", "All elements of a will be distinct.", "{1, 2}", "{1, 2, 1}"],
    ["int[] a", "The sum of the elements of a will be at most 10.", "{4, 6}", "{5, 6}"],
    ["int[] a", "a will be sorted in strictly ascending order.", "{1, 2}", "{2, 2}"],
    ["int[] a", "a will be sorted in non-decreasing order.", "{2, 2}", "{2, 1}"],
    ["int[] a, int n", "a will be a permutation of 1 through n.", "{2, 1} 2", "{1, 1} 2; {1} 2; {0, 1} 2"],
    ["int[] a", "a will contain exactly N elements, where N is between 2 and 3, inclusive.", "{1, 1}", "{1}"],
    ["int[] lo, int[] hi", "For each i, lo[i] will be less than hi[i].", "{1, 5} {2, 6}", "{1, 6} {2, 6}"],
    ["int[] x, int[] y", "All pairs (x[i], y[i]) will be distinct.", "{1, 1} {1, 2}", "{1, 1} {2, 2}"],
    ["String s", "s will contain only lowercase letters ('a'-'z').", "az", "aZ"],
    ["String s", "s will contain between 1 and 2 lowercase ('a'-'z') letters.", "ab", "abc; B"],
    ["String s", "Each character of s will be 'Y' or 'N'.", "YN", "Yy"],
    ["String s", r#"s will be either "up" or "down"."#, "up; down", "dow; uo"],
    ["String s", "s will contain only the digits '0' and '1'.", "01", "2"],
    ["String s", "Each character of s will be one of 'a', 'b', and a digit between '1' and '3'.", "ab13", "c; 0"],
    ["String s", "s will represent an integer between 1 and 250, inclusive, with no leading zeros.", "1; 99; 199; 250", r#"0; 01; 251; 300; 1000; """#],
    ["String s", "s will contain at least one character that is not '0'.", "01", "00"],
    ["String s, String t", "The total number of characters in s and t will be at most 3.", "a bc", "ab cd"],
    ["int a, int b", "At least one of a or b will be greater than 0.", "0 1; 1 0", "0 0"],
    ["int[] a, int[] b", "The i-th element of a will be smaller than the corresponding element in b.", "{1, 5} {2, 6}", "{1, 6} {2, 6}"],
    ["int[] a", "The elements of a will sum to 10.", "{4, 6}", "{4, 5}"],
    ["int[] a", "a will contain -1 exactly once.", "{4, -1}", "{1}; {-1, -1}"],
    ["String[] g", "Each element of g will contain between 1 and 2 characters, inclusive.", "{a, bc}", "{a, bcd}"],
    ["String[] g", "All elements of g will have the same length.", "{ab, cd}", "{ab, c}"],
    ["String[] g", "g will contain exactly one 'S'.", "{.., .S}", "{..}; {S., .S}"],
    ["String[] g", "For each i and j, g[i][j] will be equal to g[j][i].", "{01, 10}", "{01, 00}"],
    ["String[] g", "For each i, the i-th character of the i-th element of g will be '0'.", "{01, 10}", "{01, 11}"],
    ["String[] g", "The i-th (0-indexed) element of g will contain exactly i+1 characters.", "{a, bc}", "{ab, c}"],
    ["String[] g", "No element of g will start with '0'.", "{10}", "{1, 01}"],
    ["String[] g", "At least one element of g will contain a letter.", "{1, 2a}", "{1, 2}"],
    ["String[] g", "There will be exactly 2 '#' characters among all the elements of g.", r##"{".#", "#"}"##, r###"{".##", ".##"}"###],
    ["int a, int b", "0 <= a < b <= 9.", "0 9", "-1 5; 5 5; 5 10"],
    ["int[] a, int[] b", "For each interval, a[i] < b[i].", "{1} {2}", "{1, 2} {2, 2}"],
    ["int[] height", "heights will contain exactly 1, 2 or 4 elements.", "{1}; {1,1,1,1}", "{}; {1,1,1}"],
    ["int[] a, int[] b", "a will not contain more elements than b.", "{1} {1}", "{1} {}"],
    ["int[] a", "a will contain at least two distinct values.", "{1, 1, 2}", "{1, 1}; {1}"],
    ["String s", "s will represent a positive integer without leading zeros.", "10", r#"0; 01; 1a; """#],
    ["String s", "s will represent a non-negative integer with no extra leading zeroes.", "0; 10", r#"00; """#],
    ["String s", "s will contain lowercase letters only (a-z).", "az", "B"],
    ["String s", "s will not contain two consecutive spaces.", r#"" a b ""#, r#""a  b""#],
    ["String s, int n", "Each character of s will be one of the first n uppercase letters.", "AB 2", "AC 2; a 40"],
    ["int[] a", "For each i > 0, a[i] will be between 0 and i-1.", "{7, 0, 1}", "{0, 1}"],
    ["int[] a, int n", "a will be a permutation of {0, 1, ..., n-1}.", "{1, 0} 2", "{1, 2} 2"],
    ["int[] a", "The elements of a will form a strictly increasing sequence.", "{1, 2}", "{2, 2}"],
    ["int[] a", "Each element of a will be -1, 0, or 1.", "{-1, 0, 1}", "{2}; {-2}"],
    ["int[] a", "The absolute value of each element of a will be at most 5.", "{-5, 5}", "{-6}; {6}"],
    ["int[] a, String s, int n", "|n| + sum(a) <= |s| + len(a).", "{3} abc -1", "{3} abc -2; {4} abc 1"],
    ["int[] a", "sum(a) will be positive and |a| will be at most 2.", "{-1, 2}", "{0}; {1, 1, 1}"],
    ["int n", "n will be a power of two.", "1; 1024", "0; 6"],
    ["int a, int b", "a and b will be relatively prime.", "8 9; 1 1", "6 9; 0 2"],
    ["int a, int b", "a and b will not both be zero.", "0 1; 1 0", "0 0"],
    ["String s", r#"Each character of s will be one of "NSEW"."#, "NW", "X"],
    ["String[] g", "There will be exactly one 'S' and exactly two 'T' in g.", "{TS, .T}", "{TS}; {TT}"],
    ["String[] g", "For each i, g[i][i] = 'N'.", "{NY, YN}", "{NY, YY}"],
    ["String s, int n", "Each character of s will be a digit between 1 and n.", "12 2", "13 2; 0 2; a 99"],
    ["int[] a, int[] b", "Each element of a will be an element of b.", "{2, 2} {1, 2}; {} {}", "{3} {1, 2}; {1} {}"],
    ["String s, String t", "s and t will be different.", "ab ac; a ab; ab a", r#"ab ab; "" """#],
    ["int[] x, int[] y", "No three points will be collinear.", "{0, 1, 0, 1} {0, 0, 1, 1}", "{0, 5, 1, 2} {0, 0, 2, 4}; {0, 0, 1} {0, 0, 1}"],
    ["int[] a, int[] b", "All unordered pairs {a[i], b[i]} will be distinct.", "{1, 1} {2, 3}", "{1, 2} {2, 1}"],
    ["int[] row, int[] col", "No two rooks will be on the same square.", "{1, 1} {1, 2}", "{1, 1} {2, 2}"],
    ["int[] catX, int[] catY, int[] dogX, int[] dogY", "No two dogs will be at the same point.", "{1, 1} {1, 1} {1, 1} {1, 2}", "{1} {1} {1, 1} {2, 2}"],
    ["int[] x, int[] y", "No point will be at the origin.", "{0, 1} {1, 0}", "{1, 0} {1, 0}"],
    ["int n", "n will be in the range [-5, -1].", "-5; -1", "0; -6"],
    ["int n", "n will be between 1 and 2 million.", "2000000", "2000001"],
    ["int n, int m", "n will be between 0 and one less than m(m-1).", "5 3", "6 3"],
    ["int n, int m", "n and m will differ by at most 2.", "1 3; 3 1", "1 4; 4 1"],
    ["int n, int m", "n and m will have the same number of digits.", "10 99; 0 -9", "9 10"],
    ["long n", "n will not contain the digit zero.", "1; -19; 9123372136854775817", "0; 10; 101; -20; 9023372136854775817"],
    ["int a, int b, int c", "a, b and c will not all be zero.", "0 0 1", "0 0 0"],
    ["int[] a, int n", "n will not appear in a.", "{} 1; {2, 3} 1", "{2, 1} 1"],
    ["int[] a", "a will contain at least one positive element.", "{0, 1}", "{}; {0, -1}"],
    ["int[] a", "Not all elements of a will be 0.", "{0, 1}", "{0, 0}"],
    ["int[] a", "Each element of a will be greater than the previous one.", "{1, 2}", "{2, 1}; {1, 1}"],
    ["int[] a", "No two elements of a will differ by 1.", "{1, 1, 3}", "{1, 5, 2}; {2, 5, 1}"],
    ["int[] a, int[] b", "b will contain one element fewer than a.", "{1} {}", "{1} {1}; {} {1}"],
    ["int[] a", "a will contain exactly 2*N elements, where N is between 1 and 2.", "{1, 1}; {1, 1, 1, 1}", "{}; {1, 1, 1}; {1, 1, 1, 1, 1}"],
    ["int[] a, String s", "Each element will be positive, and each character will be a digit.", "{1} 1", "{0} 1; {1} a"],
    ["String s", "s will contain no leading, trailing or double spaces.", r#"""; "a b""#, r#"" a"; "a "; "a  b""#],
    ["String s", "s will be a letter followed by one or more digits.", "a1; B12", "a; 1; aa1; a1a"],
    ["String s", r##"s will be formatted as "0.#", where each '#' is a digit."##, r#""0.5""#, r#""1.5"; "0.55"; "0..""#],
    ["String s", "s will be a space-separated list of words, where each word is at most 2 letters long.", r#""ab c""#, r#""a bcd"; "a  b""#],
    ["String s", "Each dash in s will be between two letters.", "a-b; 1", "a-; -a; a--b; 1-a; a-1"],
    ["String s", "s will represent an integer between 10 and 10^18.", "10; 1000000000000000000", "9; 1000000000000000001; a"],
    ["String s", "s will contain the same number of 'A's and 'B's.", "ABC", "ABA"],
    ["String[] g", "'S' and 'T' will each occur exactly once in g.", "{S, T}", "{S}; {ST, T}"],
    ["String[] g", "The border of g will contain only 'W'.", "{WWW, W.W, WWW}", "{W.W, WWW, WWW}; {WWW, .WW, WWW}; {WWW, WW., WWW}; {WWW, WWW, W.W}"],
    ["String[] g", "No element of g will be a prefix of another.", "{ab, ac, b}", "{ab, a}; {a, ab}; {a, a}"],
    ["String[] g", "No two consecutive elements of g will be equal.", "{a, ab, a}", "{b, a, a}"],
    ["String[] g, String s", "s will be an element of g.", "{a, bc} bc", "{a, bc} b; {a, bc} bd; {} a"],
    ["String[] g, String s", "s will not be an element of g.", "{a, bc} b; {a, bc} bd", "{a, bc} bc"],
    ["String[] g", "For all distinct i and j, exactly one of g[i][j] and g[j][i] will be 'Y'.", "{NY, NN}", "{NY, YN}; {NN, NN}"],
    ["int[] a", "a will be strictly increasing (i.e., all elements of a will be distinct).", "{1, 2}", "{2, 3, 1}"],
    ["int n", "n will be 1 and 9, inclusive.", "1; 5; 9", "0; 10"],
    ["int n, String s", "n will be between 1 and the length of s, or -1.", "-1 a; 1 a", "0 a; 2 a"],
    ["int numCats", "catsNum will be positive.", "1", "0"],
];

pub fn signature(parameters: &str) -> Signature {
    let types: Vec<_> =
        parameters.split(", ").map(|param| param.split(' ').next().unwrap()).collect();
    let text = format!(
        "Class: A\nMethod: f\nParameters: {}\nReturns: int\nMethod signature: int f({parameters})",
        types.join(", ")
    );
    Statement::new(&text, "file").unwrap().definition().unwrap().signature
}

/// Reads bullets that each end in a full stop.
pub fn statement(parameters: &str, bullets: &str) -> (Signature, Constraints) {
    let (signature, bullets): (_, Vec<_>) =
        (signature(parameters), bullets.split_inclusive(". ").map(String::from).collect());
    let constraints = super::read(&bullets, &signature, Powers::Intact, &[]);
    (signature, constraints)
}

pub fn case(signature: &Signature, literals: &str) -> Vec<Value> {
    Reader::new(literals, Format::TopCoder).case(signature).unwrap()
}

#[test]
fn each_form_means_what_it_says() {
    for [parameters, bullet, valid, invalid] in FORMS {
        let (signature, constraints) = statement(parameters, bullet);
        assert_eq!(constraints.unread().count(), 0, "{bullet}");
        for (cases, wanted) in [(valid, true), (invalid, false)] {
            for literals in cases.split(';') {
                let is_valid = constraints.check(&case(&signature, literals)).is_ok();
                assert_eq!(is_valid, wanted, "{bullet} on {literals}");
            }
        }
    }
}

#[test]
fn a_bullet_is_read_to_its_last_word_or_not_at_all() {
    for bullet in [
        "n will be between 2 and 50, inclusive, and will be a Fibonacci number.",
        "n will be between 2 and 50, unless a is empty.",
        "m will be between 2 and 50, inclusive.",
        "a will be between 2 and 50, inclusive.",
        "Each element of n will be between 2 and 50, inclusive.",
        "s will contain exactly one 'A' and 'B'.",
        "The answer will be at most 50.",
    ] {
        assert_eq!(statement("int n, int[] a, String s", bullet).1.unread().count(), 1, "{bullet}");
    }
}

#[test]
fn examples_settle_a_flattened_power_and_expose_a_misreading() {
    let signature = signature("int n");
    let read = |bullet: &str, example: &str| {
        let constraints = super::read(
            &[bullet.into()],
            &signature,
            Powers::MaybeFlattened,
            &[&case(&signature, example)],
        );
        let why = constraints.unread().next().map(|(_, why)| why.to_string());
        why.ok_or_else(|| constraints.check(&case(&signature, "110")).is_ok())
    };
    assert!(
        read("n will be between 1 and 109.", "5").unwrap().contains("`10^9` or `109 (exactly)`")
    );
    assert_eq!(read("n will be between 1 and 109.", "500"), Err(true));
    assert_eq!(read("n will be between 1 and 109 (exactly).", "5"), Err(false));
    assert!(read("n will be between 1 and 50.", "51").unwrap().contains("example 0 breaks it"));
}

pub const GRAPH: &str = "n will be between 2 and 50. g will contain exactly n elements. \
    Each element of g will contain exactly n characters. Each character of g will be 'Y' or 'N'. \
    For each i and j, g[i][j] will be equal to g[j][i]. For each i, g[i][i] will be 'N'. \
    p will be a permutation of 1 through n. k will be between 0 and n-1.";
