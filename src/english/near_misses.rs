//! Bullets that are a word or a mark away from a form. Each must be read in its true sense, or not at all.

use super::Powers;
use super::case_tests::{case, signature, statement};

/// The parameters, a bullet, cases that keep it and cases that break it. A `;` parts two cases.
#[rustfmt::skip]
const NEAR_MISSES: &[[&str; 4]] = &[
    ["int n", "n will not be divisible by 2 or 5.", "3", "15; 4"],
    ["int k, int n, int m", "k will not be greater than n or m.", "1 9 2", "5 9 2; 5 2 9"],
    ["int k, int n, int m", "k will be less than n or m.", "1 9 2", "9 5 2"],
    ["int k, int n, int m", "k will be different from n or m.", "1 9 2", "2 2 2"],
    ["int n", "n will not be a multiple of 3 or 7.", "4", "7; 9"],
    ["int n", "n will not be less than 3 or 4.", "9", "1"],
    ["int n", "n will not be 3 or 4.", "5", "3; 4"],
    ["int n", "n will not be equal to 3 or 4.", "5", "3; 4"],
    ["int n", "n will not be even or prime.", "9", "2; 3; 4"],
    ["int n", "n will not be odd and positive.", "-2", "3"],
    ["int n", "n will be divisible by 2 and 5.", "10", "2; 5"],
    ["int n", "n will be neither 0 nor 9.", "1", "0; 9"],
    ["int n", "n will never be between 3 and 5.", "2; 6", "4"],
    ["int n", "n will not be strictly between 3 and 5.", "3; 5", "4"],
    ["int n", "n will be between 1 and 9, but not 5.", "4", "5; 10"],
    ["int n", "n will be between 1 and 9 (except 5).", "4", "5"],
    ["int n", "n will be between 1 and 9, inclusive (and odd).", "3", "4"],
    ["int n", "n will be between 1 and 9 (that is, never 5).", "4", "5"],
    ["int n", "n will be between 1 and 9, or -1.", "-1; 3", "0"],
    ["int n", "n will be -1 or at least 5.", "-1; 7", "0"],
    ["int n", "n will be at most 9 (digits).", "100", ""],
    ["int n", "n will have at most 3 digits.", "999", "1000"],
    ["int n", "n will be at most 9 in base 3.", "9", ""],
    ["int n", "n will be almost 9.", "8", ""],
    ["int n", "n will not exceed 5 by more than 2.", "7", "8"],
    ["int n", "n will be at least 5 less than 20.", "15", "16"],
    ["int n", "n will be one of {5,10,25,100}.", "25; 100", "25100; 7"],
    ["int n", "n will be one of {100,200,300}.", "200", "100200300"],
    ["int n", "n will be 100,200 or 300.", "100", "100200"],
    ["int n", "n will be 1, -1 or 2.", "1; -1", "0"],
    ["int n", "n will be between 1 and 1,000,000.", "1000000", "1000001"],
    ["int n", "n will be between 1 and 10,00.", "", "10001"],
    ["int n", "n will be between 1 and 123,456.", "123456", "123457"],
    ["int n, int k", "n will be divisible by k.", "6 3; 6 -3", "8 0; 2 -3"],
    ["int n, int k", "n will not be divisible by k.", "7 3; 7 -3", "6 3; 6 -3"],
    ["int n, int k", "k will divide n.", "6 3", "8 0; 2 -3"],
    ["int n, int k", "k will be a divisor of n.", "6 3", "8 0"],
    ["int n, int k", "n <= 100, k <= 1000.", "100 1000", "1000 5"],
    ["int n, int k", "1 <= n <= 5, 2 <= k <= 3.", "5 2", "6 2; 5 4"],
    ["int n, int k", "n <= 2k.", "4 2", "5 2"],
    ["int n, int k", "n <= min(5, k).", "5 9", "6 9; 3 2"],
    ["int n, int k", "n <= max(k, -5).", "1 1", "2 1"],
    ["int n, int m", "n/m will be at most 2.", "4 2", "5 2"],
    ["int n, int m", "n/m will be exactly 2.", "4 2", "5 2"],
    ["int n, int m", "n/m will be greater than 2.", "5 2", "4 2"],
    ["int n, int m", "n will be at least m/2.", "3 5", "2 5"],
    ["int n, int m", "n will be at most m/2.", "2 5", "3 5"],
    ["int n, int m", "n will be at most m/2*3.", "7 5", "8 5"],
    ["int n, int m", "n and m will not both be 0.", "0 1", "0 0"],
    ["int n, int m", "n and m will not be 0.", "1 1", "0 1"],
    ["int n, int m", "n or m will be positive.", "0 1", "0 0"],
    ["int n, int m", "n and m will be at most 9 in total.", "4 5", "9 9"],
    ["int n, int m", "n and m will differ by at most 2.", "1 3; 1 1", "1 4"],
    ["int n, int m", "n and m will sum to 9.", "4 5", "9 9"],
    ["int n, int m", "n will be 0 only if m is 0.", "1 0; 0 0", "0 1"],
    ["int n, int m", "n will be 0 unless m is 0.", "0 1; 1 0", "1 1"],
    ["int n, int m", "n will be 0 if and only if m is 0.", "0 0; 1 1", "0 1; 1 0"],
    ["int n, int m", "If n is not 0, m will be 0.", "0 1", "1 1"],
    ["int[] a, int[] b", "The sum of all elements of a and b will not exceed 100.", "{50} {50}", "{7, 2, 2} {93, 98, 98}; {40, 40} {40, 40}"],
    ["int[] a, int[] b", "The product of the elements of a and b will be at most 9.", "{3} {3}", "{3, 3} {3, 3}"],
    ["int[] a, int[] b", "a and b will contain at most 3 elements in total.", "{1} {1, 2}", "{1, 2} {1, 2}"],
    ["int[] a, int[] b", "a and b together will contain at most 3 elements.", "{1} {1, 2}", "{1, 2} {1, 2}"],
    ["int[] a, int[] b", "The total number of elements in a and b will be at most 3.", "{1} {1, 2}", "{1, 2} {1, 2}"],
    ["int[] a, int[] b", "The elements of a and b will sum to 9.", "{4} {5}", "{9} {9}"],
    ["int[] a, int[] b", "No element of a will be equal to an element of b.", "{1} {2}", "{1, 2} {2, 3}"],
    ["int[] a, int[] b", "Each element of a will be an element of b.", "{2} {1, 2}", "{3} {1, 2}"],
    ["int[] a, int[] b", "a and b will not be equal.", "{1, 2} {1, 3}", "{1} {1}"],
    ["int[] a", "For each i, a[a[i]] will be equal to i.", "{1, 0}", "{3, 4, 8}; {-1}"],
    ["int n, int m, int k", "If n is 0, then m will be 0 and k will be 0.", "1 1 1", "0 0 1"],
    ["int[] a, int[] b", "For each i > 0, a[i] will be 0 and b[i] will be 0.", "{1} {1}", "{0, 0} {0, 1}"],
    ["int[] a", "Not all elements of a will be equal.", "{1, 1, 2}", "{1, 1}"],
    ["int[] a", "The elements of a will not all be 0.", "{0, 1}", "{0, 0}"],
    ["int[] a", "Not every element of a will be 0.", "{0, 1}", "{0, 0}"],
    ["int[] a", "The elements of a will not be distinct.", "{1, 1, 2}", "{1, 2}"],
    ["int[] a", "The elements of a will not necessarily be distinct.", "{1, 1}; {1, 2}", ""],
    ["int[] a", "a will not be sorted in strictly ascending order.", "{1, 3, 2}", "{1, 2}"],
    ["int[] a", "a will be sorted in ascending order.", "{1, 2}; {1, 1}", "{2, 1}"],
    ["int[] a", "a will contain at least 3 distinct elements.", "{1, 1, 2, 3}", "{1, 1, 2}"],
    ["int[] a", "a will contain at most 2 distinct elements.", "{1, 1, 2}", "{1, 2, 3}"],
    ["int[] a", "a will contain at least 2 distinct elements.", "{1, 1, 2}", "{1, 1}"],
    ["int[] a", "At least one element of a will be 0 or 1.", "{5, 1}", "{5}"],
    ["int[] a", "At most one element of a will not be 0.", "{0, 5}", "{5, 5}"],
    ["int[] a", "No element of a will be less than 0 or greater than 9.", "{0, 9}", "{-1}; {10}"],
    ["int[] a", "No element of a will be divisible by 2 or 3.", "{5}", "{9}; {4}"],
    ["int[] a", "Each element of a will be positive, except the last.", "{1, 0}", "{0, 1}"],
    ["int[] a", "Each element of a will be positive, except the first.", "{0, 1}", "{1, 0}"],
    ["int[] a", "Each element of a, except the first, will be positive.", "{0, 1}", "{1, 0}"],
    ["int[] a", "Each element of a will occur at most twice.", "{1, 1}", "{1, 1, 1}"],
    ["int[] a", "Each non-zero element of a will be distinct.", "{0, 0, 1}", "{1, 1}"],
    ["int[] a", "The sum of any two elements of a will be at most 9.", "{4, 4, 4}", "{5, 5}"],
    ["int[] a", "a will be empty or will contain exactly 2 elements.", "{}; {1, 2}", "{1}"],
    ["int[] a", "The answer will contain at most 1 element.", "{1, 2}", ""],
    ["String s, String t", "s and t will contain at most 3 characters in total.", "a bc", "ab cd"],
    ["String s, String t", "s and t will not be equal.", "ab ac", "ab ab"],
    ["String[] g", "The elements of g will contain at most 3 characters in total.", "{a, bc}", "{ab, cd}"],
    ["String[] g", "g will contain at most 3 characters in total.", "{a, bc}", "{ab, cd}"],
    ["String[] g", "Each element of g will contain exactly one 'S'.", "{S, S}", "{S, x}"],
    ["String[] g", "No element of g will contain 'S'.", "{x}", "{xS}"],
    ["String[] g", "No element of g will start with '0'.", r#"{""}"#, "{0}"],
    ["String s", "s will contain only '0'-'9' (without leading zeros).", "60", "0060"],
    ["String s", "s will contain only 'a'-'z' (sorted).", "ab", "ba"],
    ["String s", "s will contain only 'a' and 'b' (alternating).", "ab", "aa"],
    ["String s", "s will contain only digits (no zeros).", "12", "10"],
    ["String s", r#"s will not be ""."#, "a", r#""""#],
    ["String s", r#"s will not be "" or "a"."#, "b", r#"""; a"#],
    ["String s", r#"s will not be "ab"."#, r#"""; a; ba"#, "ab"],
    ["String s", "s will contain a digit.", "a1", "a"],
    ["String s", "s will contain a letter and a digit.", "a1!", "aa"],
    ["String s", "s will contain 'A' and 'B'.", "ABC", "AA"],
    ["String s", "s will contain both 'A' and 'B'.", "ABC", "AA"],
    ["String s", "s will contain an 'A' or a 'B'.", "AC", "C"],
    ["String s", "s will not contain only digits.", "a1", "11"],
    ["String s", "s will not contain both 'A' and 'B'.", "AA", "AB"],
    ["String s", "s will not consist of digits.", "a1", "11"],
    ["String s", "s will have no leading or trailing spaces.", r#"""; "a b""#, r#"" a"; "a ""#],
    ["String s", r#"s will not start with '0' unless it is "0"."#, "0", "01"],
    ["String s", r#"s will not contain "LOL" as a substring."#, "LO; OLO", "xLOL"],
    ["String s", "s will contain at most 2 distinct characters.", "aaab", "abc"],
    ["String s", "s will contain at most 2 consecutive spaces.", r#""a  b  c""#, r#""a   b""#],
    ["String s", "No letter will appear more than once in s.", "ab11", "aba"],
    ["String s", "Each character of s will be a letter other than 'x'.", "a", "x"],
    ["int n, int m", "n will be at least one less than m.", "1 5", "5 5"],
    ["int n, int m", "n will not be one less than m.", "1 5", "4 5"],
    ["int n, int m", "n will be 1 or 2 less than m.", "3 5; 4 5", "1 5"],
    ["int n, int m", "n and m will not differ by 1.", "1 1; 1 3", "1 2"],
    ["int n, int m", "n and m will be 1 and 9.", "1 9", "5 5"],
    ["int n, int m", "n and m will be 1 and 9, inclusive.", "5 5", "0 5"],
    ["int n, int m", "Neither n nor m will be 0 or 1.", "2 2", "1 2; 2 0"],
    ["int n, int m", "n will be at most half of m, rounded up.", "3 5", "4 5"],
    ["int n, int m", "n will be at most half of m+1.", "", "4 5"],
    ["int n, int m", "n will be at most the square of m+1.", "", "17 3"],
    ["int n", "n will be between 1 and 9 and a multiple of 2, or 3.", "2; 3", "5"],
    ["int n", "n will be between 1 and 9 and will not be a multiple of 2, or 3.", "5", "9"],
    ["int n", "n will be 1 to 5.", "3", "6"],
    ["int n", "n will be at most 10 to 3.", "", "1001"],
    ["int n", "n will not contain a zero digit in base 2.", "7", "5"],
    ["int n", "n will contain at most 2 distinct digits.", "1122", "123"],
    ["int n", "n will be small and odd, i.e., n will not be even.", "", "99999"],
    ["int n, int m", "n will be in the range [1, m).", "1 2", "2 2"],
    ["int[] a", "a will not contain 3 elements.", "{3}", "{1, 1, 1}"],
    ["int[] a", "a will not contain 3 or 4.", "{1}", "{3}; {4}"],
    ["int[] a", "a will contain at least 2 zeros.", "{0, 0}", "{0, 1}"],
    ["int[] a", "a will contain at most 1 000 elements.", "{0, 0}", ""],
    ["int[] a", "a will contain no two equal adjacent elements.", "{1, 2, 1}", "{1, 1}"],
    ["int[] a", "No element of a will appear more than twice.", "{1, 1}", "{1, 1, 1}"],
    ["int[] a", "No element of a will appear in a more than once.", "{1, 2}", "{1, 1}"],
    ["int[] a", "The elements of a will not all be 0.", "{0, 1}", "{0, 0}"],
    ["int[] a", "The elements of a will not all be equal.", "{0, 0, 1}", "{0, 0}"],
    ["int[] a", "The elements of a will differ by at most 1.", "{1, 2}", "{1, 3}"],
    ["int[] a, int[] b", "The elements of a and b will not all be 0.", "{0, 1} {0, 0}", "{0} {0}"],
    ["int[] a, int[] b", "There will be no duplicates in a and b.", "{1} {2}", "{1} {1}; {1, 1} {2}"],
    ["int[] a, int[] b", "No value will appear twice in a and b.", "{1} {2}", "{1} {1}"],
    ["int[] a, int[] b", "The elements of a and b will have the same parity.", "{1} {3}", "{1, 2} {1, 2}"],
    ["int[] a, int[] b", "a will be longer than b, and each element will be positive.", "{1, 1} {1}", "{1, 1} {0}"],
    ["int[] a, int n", "a will contain no elements greater than n.", "{1} 1", "{2} 1"],
    ["int[] x, int[] y, int[] r", "No two circles will share the same point.", "", "{0, 1} {0, 0} {1, 1}"],
    ["int[] x1, int[] y1, int[] x2, int[] y2", "No two ships will occupy the same cell.", "", "{0, 1} {0, 0} {2, 3} {0, 0}"],
    ["String s", "s will not contain 2 spaces.", r#""a b""#, r#""a b c""#],
    ["String s", "s will not contain three consecutive spaces.", r#""a  b""#, r#""a   b""#],
    ["String s", "s will not start and end with 'a'.", "ab", "aba"],
    ["String s", "s will consist of at least 2 digits.", "12", "1; 12a"],
    ["String s", "s will be digits followed by a letter.", "12a", "a"],
    ["String s", "s will be an optional digit followed by a letter.", "a; 1a", "11a"],
    ["String s", "s will be one or more letters followed by a digit.", "ab1", "a11"],
    ["String s", "s will contain a digit followed by a letter.", "1a; x1ay", "a1"],
    ["String s", "s will represent an integer between 1 and 10^22.", "1000000000000000000000", "0"],
    ["String s", r#"s will be formatted as "XXY", where each X is a digit."#, "12a", "1aa"],
    ["String s", "s will be a space-separated list of distinct words.", r#""a b""#, r#""a a""#],
    ["String s", "Each word in s will contain between 2 and 3 letters.", r#""ab abc""#, r#""a bc""#],
    ["String s", "Each word in s will contain at most 2 distinct letters.", "aab", "abc"],
    ["String s", "s will be a string of digits, without 0.", "1", "10"],
    ["String s, String t", "s will not be a prefix of t.", "b ab", "a ab"],
    ["String[] g", "g will contain exactly one of 'S' and 'T'.", "{S}; {T}", "{ST}"],
    ["String[] g", "'S' or 'T' will occur exactly once in g.", "{S}", "{.}"],
    ["String[] g", "'S' and 'T' will occur at most once in g.", "{S}", "{SS}"],
    ["String[] g", "'S' and 'T' will occur at most 2 times in total in g.", "{ST}", "{SST}"],
    ["String[] g", "Each element of g will contain 2 characters. There will be exactly one 'S'.", "", "{SS}"],
    ["String[] g", "Each element of g will contain 2 characters, and there will be exactly one 'S'.", "{S., S.}", "{SS}"],
    ["String[] g", "g will contain 2 elements, where the first character is 'S'.", "", "{.., ..}"],
];

#[test]
fn a_near_miss_is_read_in_its_true_sense_or_not_at_all() {
    let mut misread = Vec::new();
    for [parameters, bullet, valid, invalid] in NEAR_MISSES {
        let (signature, constraints) = statement(parameters, bullet);
        if constraints.unread().next().is_some() {
            continue;
        }
        for (cases, wanted) in [(valid, true), (invalid, false)] {
            for literals in cases.split(';').filter(|literals| !literals.is_empty()) {
                if constraints.check(&case(&signature, literals)).is_ok() != wanted {
                    misread.push(format!("{bullet} on {literals}"));
                }
            }
        }
    }
    assert!(misread.is_empty(), "{}", misread.join("\n"));
}

#[test]
fn a_list_that_is_written_out_is_read() {
    let letters: Vec<_> = ('a'..='z').map(|letter| format!("'{letter}'")).collect();
    let numbers: Vec<_> = (1..=30).map(|number| number.to_string()).collect();
    for (subject, values, valid, invalid) in
        [("Each character of s", letters, "az 0", "Z 0"), ("n", numbers, "a 30", "a 31")]
    {
        let (signature, constraints) =
            statement("String s, int n", &format!("{subject} will be {}.", values.join(" or ")));
        assert!(constraints.check(&case(&signature, valid)).is_ok());
        assert!(constraints.check(&case(&signature, invalid)).is_err());
    }
}

#[test]
fn the_entries_of_a_list_are_not_its_characters() {
    let bullets = ["s will contain between 1 and 9 entries.".to_string()];
    let example = ["1 2".to_string().into()];
    let constraints = super::read(&bullets, &signature("String s"), Powers::Intact, &[&example]);
    assert_eq!(constraints.unread().count(), 1);
}

#[test]
fn short_names_in_the_examples_do_not_rule_out_longer_ones() {
    let format = r#"s will be formatted as "NAME AGE", where AGE is between 1 and 9."#;
    for others in [&[][..], &["NAME will contain only lowercase letters."]] {
        let bullets: Vec<_> = [&[format], others].concat().into_iter().map(String::from).collect();
        let example = ["a 1".to_string().into()];
        let constraints =
            super::read(&bullets, &signature("String s"), Powers::Intact, &[&example]);
        assert!(constraints.check(&["ann 9".to_string().into()]).is_ok());
        assert!(constraints.check(&["ann 10".to_string().into()]).is_err());
    }
}

#[test]
fn a_tangle_is_given_up() {
    let nested = format!("n will be at most {}n{}.", "abs(".repeat(35), ")".repeat(35));
    let chained = format!("n will be {}.", ["odd or even and positive"; 20].join(" and "));
    for bullet in [nested, chained] {
        assert_eq!(statement("int n", &bullet).1.unread().count(), 1, "{bullet}");
    }
}
