//! Bullets that are a word or a mark away from a form. Each must be read in its true sense, or not at all.

use super::Powers;
use super::case_tests::{case, signature, statement};
use super::hints::UNREAD;
use super::tests::{last_meaning, lines};

/// The parameters, bullets, what the last one means, cases that keep them and cases that break them.
/// A `;` parts two cases.
#[rustfmt::skip]
const READ: &[[&str; 5]] = &[
    ["int n", "n will not be 3 or 4.", "n not in {3..4}", "5", "3; 4"],
    ["int n", "n will not be equal to 3 or 4.", "n not in {3..4}", "5", "3; 4"],
    ["int n", "n will be neither 0 nor 9.", "n not in {0, 9}", "1", "0; 9"],
    ["int n", "n will never be between 3 and 5.", "n not in {3..5}", "2; 6", "4"],
    ["int n", "n will not be strictly between 3 and 5.", "n != 4", "3; 5", "4"],
    ["int n", "n will be between 1 and 9, or -1.", "n in {-1, 1..9}", "-1; 3", "0"],
    ["int n", "n will be -1 or at least 5.", "n in {-1, 5..}", "-1; 7", "0"],
    ["int n", "n will have at most 3 digits.", "digits(n) <= 3", "999", "1000"],
    ["int n", "n will be one of {5,10,25,100}.", "n in {5, 10, 25, 100}", "25; 100", "25100; 7"],
    ["int n", "n will be 1, -1 or 2.", "n in {-1, 1..2}", "1; -1", "0"],
    ["int n", "n will be between 1 and 1,000,000.", "1 <= n <= 1000000", "1000000", "1000001"],
    ["int n", "n will be between 1 and 123,456.", "1 <= n <= 123456", "123456", "123457"],
    ["int n, int k", "n will be divisible by k.", "n%k = 0", "6 3; 6 -3", "8 0; 2 -3"],
    ["int n, int k", "n will not be divisible by k.", "n%k != 0", "7 3; 7 -3", "6 3; 6 -3"],
    ["int n, int k", "k will divide n.", "n%k = 0", "6 3", "8 0; 2 -3"],
    ["int n, int k", "k will be a divisor of n.", "n%k = 0", "6 3", "8 0"],
    ["int n, int k", "n <= 100, k <= 1000.", "n <= 100; k <= 1000", "100 1000", "1000 5"],
    ["int n, int k", "1 <= n <= 5, 2 <= k <= 3.", "1 <= n <= 5; 2 <= k <= 3", "5 2", "6 2; 5 4"],
    ["int n, int k", "n <= 2k.", "n <= 2*k", "4 2", "5 2"],
    ["int n, int k", "n <= min(5, k).", "n <= min(5, k)", "5 9", "6 9; 3 2"],
    ["int n, int k", "n <= max(k, -5).", "n <= max(k, -5)", "1 1", "2 1"],
    ["int n, int m", "n will be at most m/2.", "n <= floor(m/2)", "2 5", "3 5"],
    ["int n, int m", "n and m will not both be 0.", "n != 0 or m != 0", "0 1", "0 0"],
    ["int n, int m", "n and m will not be 0.", "n != 0; m != 0", "1 1", "0 1"],
    ["int n, int m", "n and m will differ by at most 2.", "abs(n-m) <= 2", "1 3; 1 1", "1 4"],
    ["int n, int m", "n and m will sum to 9.", "n+m = 9", "4 5", "9 9"],
    ["int n, int m", "n will be 0 if and only if m is 0.", "n != 0 or m = 0; m != 0 or n = 0", "0 0; 1 1", "0 1; 1 0"],
    ["int n, int m", "If n is not 0, m will be 0.", "n = 0 or m = 0", "0 1", "1 1"],
    ["int[] a, int[] b", "a and b together will contain at most 3 elements.", "len(a)+len(b) <= 3", "{1} {1, 2}", "{1, 2} {1, 2}"],
    ["int[] a, int[] b", "The total number of elements in a and b will be at most 3.", "len(a)+len(b) <= 3", "{1} {1, 2}", "{1, 2} {1, 2}"],
    ["int[] a, int[] b", "No element of a will be equal to an element of b.", "a[i] != b[j]", "{1} {2}", "{1, 2} {2, 3}"],
    ["int[] a, int[] b", "Each element of a will be an element of b.", "exists j: a[i] = b[j]", "{2} {1, 2}", "{3} {1, 2}"],
    ["int[] a", "For each i, a[a[i]] will be equal to i.", "a[a[i]] = i", "{1, 0}", "{3, 4, 8}; {-1}"],
    ["int[] a", "Not every element of a will be 0.", "count(a, {..-1, 1..}) >= 1", "{0, 1}", "{0, 0}"],
    ["int[] a", "a will be sorted in ascending order.", "a[i] <= a[i+1]; to be safe: a[i] < a[i+1]", "{1, 2}; {1, 1}", "{2, 1}"],
    ["int[] a", "a will contain at least 2 distinct elements.", "min(a) < max(a)", "{1, 1, 2}", "{1, 1}"],
    ["int[] a", "At least one element of a will be 0 or 1.", "count(a, {0..1}) >= 1", "{5, 1}", "{5}"],
    ["int[] a", "No element of a will be less than 0 or greater than 9.", "0 <= a[i] <= 9", "{0, 9}", "{-1}; {10}"],
    ["int[] a", "Each element of a will be positive, except the first.", "a[i] >= 1 for i >= 1", "{0, 1}", "{1, 0}"],
    ["int[] a", "Each element of a, except the first, will be positive.", "a[i] >= 1 for i >= 1", "{0, 1}", "{1, 0}"],
    ["String s, String t", "s and t will not be equal.", "s != t", "ab ac", "ab ab"],
    ["String[] g", "g will contain at most 3 characters in total.", "total_len(g) <= 3", "{a, bc}", "{ab, cd}"],
    ["String[] g", "Each element of g will contain exactly one 'S'.", "count(g[i], 'S') = 1", "{S, S}", "{S, x}"],
    ["String[] g", "No element of g will contain 'S'.", "g[i][j] != 'S'", "{x}", "{xS}"],
    ["String[] g", "No element of g will start with '0'.", "len(g[i]) = 0 or g[i][0] != '0'", r#"{""}"#, "{0}"],
    ["String s", r#"s will not be ""."#, "len(s) >= 1; len(s) >= 1 or s[i] is anything or len(s) >= 1", "a", r#""""#],
    ["String s", r#"s will not be "" or "a"."#, "len(s) >= 1; len(s) >= 2 or s[i] != 'a' or (len(s) >= 1 and (len(s) != 1 or s[0] != 'a'))", "b", r#"""; a"#],
    ["String s", r#"s will not be "ab"."#, r#"s != "ab""#, r#"""; a; ba"#, "ab"],
    ["String s", "s will have no leading or trailing spaces.", "len(s) = 0 or s[0] != ' '; len(s) = 0 or s[len(s)-1] != ' '", r#"""; "a b""#, r#"" a"; "a ""#],
    ["String s", r#"s will not contain "LOL" as a substring."#, "s[i] != 'L' or s[i+1] != 'O' or s[i+2] != 'L'", "LO; OLO", "xLOL"],
    ["String s", "No letter will appear more than once in s.", "s[i] not in {'A'..'Z', 'a'..'z'} or s[i] != s[j] for j < i; to be safe: distinct(s)", "ab11", "aba"],
    ["int n, int m", "n and m will be 1 and 9, inclusive.", "1 <= n <= 9; 1 <= m <= 9", "5 5", "0 5"],
    ["int n, int m", "Neither n nor m will be 0 or 1.", "n not in {0..1}; m not in {0..1}", "2 2", "1 2; 2 0"],
    ["int n", "n will be 1 to 5.", "1 <= n <= 5", "3", "6"],
    ["String s", "s will consist of at least 2 digits.", "len(s) >= 2; s[i] in {'0'..'9'}", "12", "1; 12a"],
    ["String[] g", "'S' and 'T' will occur at most once in g.", "count(g, 'S') <= 1; count(g, 'T') <= 1", "{S}", "{SS}"],
    ["String[] g", "Each element of g will contain 2 characters. There will be exactly one 'S'.", "count(g, 'S') = 1", "", "{SS}"],
    ["int n, int m", "n will be equal to m/2.", "n = floor(m/2); to be safe: m%2 = 0", "2 4", "1 4"],
    ["int n, int m", "n will be less than m/2.", "n <= floor(m/2); to be safe: n < floor(m/2)", "2 5", "3 5"],
    ["int[] a", "a will be strictly increasing (i.e., all elements of a will be distinct).", "a[i] < a[i+1]; distinct(a)", "{1, 2}", "{2, 3, 1}"],
    ["String[] g", r#"Each element of g will be formatted as "A B". All integers in g will be distinct."#, "distinct(A); distinct(B); to be safe: distinct(A ++ B)", r#"{"1 2", "3 4"}"#, r#"{"1 2", "1 3"}"#],
];

/// The parameters, and bullets of which the last must not be read.
#[rustfmt::skip]
const NOT_READ: &[[&str; 2]] = &[
    ["int n, int[] a, int[] b, String kind", "Each element of a and b will be between 0 and n-1. Each character of kind will be 'R' or 'F'. It will be possible to get from any town to any other town by using the roads."],
    ["int n, int[] a, int[] b, int[] kind", "Each element of a and b will be between 0 and n-1. Each element of kind will be 0 or 1. The bridges will form a tree."],
    ["String[] g", "Each character of g will be '0' or '1'. All rooms will be connected."],
    ["String[] g", "Each character of g will be 'N' or 'Y'. Each island will be reachable from every other island."],
    ["int n", "n will not be divisible by 2 or 5."],
    ["int k, int n, int m", "k will not be greater than n or m."],
    ["int k, int n, int m", "k will be less than n or m."],
    ["int k, int n, int m", "k will be different from n or m."],
    ["int n", "n will not be a multiple of 3 or 7."],
    ["int n", "n will not be less than 3 or 4."],
    ["int n", "n will not be even or prime."],
    ["int n", "n will not be odd and positive."],
    ["int n", "n will be divisible by 2 and 5."],
    ["int n", "n will be between 1 and 9, but not 5."],
    ["int n", "n will be between 1 and 9 (except 5)."],
    ["int n", "n will be between 1 and 9, inclusive (and odd)."],
    ["int n", "n will be between 1 and 9 (that is, never 5)."],
    ["int n", "n will be at most 9 (digits)."],
    ["int n", "n will be at most 9 in base 3."],
    ["int n", "n will be almost 9."],
    ["int n", "n will not exceed 5 by more than 2."],
    ["int n", "n will be at least 5 less than 20."],
    ["int n", "n will be one of {100,200,300}."],
    ["int n", "n will be 100,200 or 300."],
    ["int n", "n will be between 1 and 10,00."],
    ["int n, int m", "n/m will be at most 2."],
    ["int n, int m", "n/m will be exactly 2."],
    ["int n, int m", "n/m will be greater than 2."],
    ["int n, int m", "n will be at least m/2."],
    ["int n, int m", "n will be at most m/2*3."],
    ["int n, int m", "n or m will be positive."],
    ["int n, int m", "n and m will be at most 9 in total."],
    ["int n, int m", "n will be 0 only if m is 0."],
    ["int n, int m", "n will be 0 unless m is 0."],
    ["int[] a, int[] b", "The sum of all elements of a and b will not exceed 100."],
    ["int[] a, int[] b", "The product of the elements of a and b will be at most 9."],
    ["int[] a, int[] b", "a and b will contain at most 3 elements in total."],
    ["int[] a, int[] b", "The elements of a and b will sum to 9."],
    ["int[] a, int[] b", "a and b will not be equal."],
    ["int n, int m, int k", "If n is 0, then m will be 0 and k will be 0."],
    ["int[] a, int[] b", "For each i > 0, a[i] will be 0 and b[i] will be 0."],
    ["int[] a", "Not all elements of a will be equal."],
    ["int[] a", "The elements of a will not all be 0."],
    ["int[] a", "The elements of a will not be distinct."],
    ["int[] a", "The elements of a will not necessarily be distinct."],
    ["int[] a", "a will not be sorted in strictly ascending order."],
    ["int[] a", "a will contain at least 3 distinct elements."],
    ["int[] a", "a will contain at most 2 distinct elements."],
    ["int[] a", "At most one element of a will not be 0."],
    ["int[] a", "No element of a will be divisible by 2 or 3."],
    ["int[] a", "Each element of a will be positive, except the last."],
    ["int[] a", "Each element of a will occur at most twice."],
    ["int[] a", "Each non-zero element of a will be distinct."],
    ["int[] a", "The sum of any two elements of a will be at most 9."],
    ["int[] a", "a will be empty or will contain exactly 2 elements."],
    ["int[] a", "The answer will contain at most 1 element."],
    ["String s, String t", "s and t will contain at most 3 characters in total."],
    ["String[] g", "The elements of g will contain at most 3 characters in total."],
    ["String s", "s will contain only '0'-'9' (without leading zeros)."],
    ["String s", "s will contain only 'a'-'z' (sorted)."],
    ["String s", "s will contain only 'a' and 'b' (alternating)."],
    ["String s", "s will contain only digits (no zeros)."],
    ["String s", "s will contain a digit."],
    ["String s", "s will contain a letter and a digit."],
    ["String s", "s will contain 'A' and 'B'."],
    ["String s", "s will contain both 'A' and 'B'."],
    ["String s", "s will contain an 'A' or a 'B'."],
    ["String s", "s will not contain only digits."],
    ["String s", "s will not contain both 'A' and 'B'."],
    ["String s", "s will not consist of digits."],
    ["String s", r#"s will not start with '0' unless it is "0"."#],
    ["String s", "s will contain at most 2 distinct characters."],
    ["String s", "s will contain at most 2 consecutive spaces."],
    ["String s", "Each character of s will be a letter other than 'x'."],
    ["int n, int m", "n will be at least one less than m."],
    ["int n, int m", "n will not be one less than m."],
    ["int n, int m", "n will be 1 or 2 less than m."],
    ["int n, int m", "n and m will not differ by 1."],
    ["int n, int m", "n and m will be 1 and 9."],
    ["int n, int m", "n will be at most half of m, rounded up."],
    ["int n, int m", "n will be at most half of m+1."],
    ["int n, int m", "n will be at most the square of m+1."],
    ["int n", "n will be between 1 and 9 and a multiple of 2, or 3."],
    ["int n", "n will be between 1 and 9 and will not be a multiple of 2, or 3."],
    ["int n", "n will be at most 10 to 3."],
    ["int n", "n will not contain a zero digit in base 2."],
    ["int n", "n will contain at most 2 distinct digits."],
    ["int n", "n will be small and odd, i.e., n will not be even."],
    ["int n, int m", "n will be in the range [1, m)."],
    ["int[] a", "a will not contain 3 elements."],
    ["int[] a", "a will not contain 3 or 4."],
    ["int[] a", "a will contain at least 2 zeros."],
    ["int[] a", "a will contain at most 1 000 elements."],
    ["int[] a", "a will contain no two equal adjacent elements."],
    ["int[] a", "No element of a will appear more than twice."],
    ["int[] a", "No element of a will appear in a more than once."],
    ["int[] a", "The elements of a will not all be equal."],
    ["int[] a", "The elements of a will differ by at most 1."],
    ["int[] a, int[] b", "The elements of a and b will not all be 0."],
    ["int[] a, int[] b", "There will be no duplicates in a and b."],
    ["int[] a, int[] b", "No value will appear twice in a and b."],
    ["int[] a, int[] b", "The elements of a and b will have the same parity."],
    ["int[] a, int[] b", "a will be longer than b, and each element will be positive."],
    ["int[] a, int n", "a will contain no elements greater than n."],
    ["int[] x, int[] y, int[] r", "No two circles will share the same point."],
    ["int[] x1, int[] y1, int[] x2, int[] y2", "No two ships will occupy the same cell."],
    ["String s", "s will not contain 2 spaces."],
    ["String s", "s will not contain three consecutive spaces."],
    ["String s", "s will not start and end with 'a'."],
    ["String s", "s will be digits followed by a letter."],
    ["String s", "s will be an optional digit followed by a letter."],
    ["String s", "s will be one or more letters followed by a digit."],
    ["String s", "s will contain a digit followed by a letter."],
    ["String s", "s will represent an integer between 1 and 10^22."],
    ["String s", r#"s will be formatted as "XXY", where each X is a digit."#],
    ["String s", "s will be a space-separated list of distinct words."],
    ["String s", "Each word in s will contain between 2 and 3 letters."],
    ["String s", "Each word in s will contain at most 2 distinct letters."],
    ["String s", "s will be a string of digits, without 0."],
    ["String s, String t", "s will not be a prefix of t."],
    ["String[] g", "g will contain exactly one of 'S' and 'T'."],
    ["String[] g", "'S' or 'T' will occur exactly once in g."],
    ["String[] g", "'S' and 'T' will occur at most 2 times in total in g."],
    ["String[] g", "Each element of g will contain 2 characters, and there will be exactly one 'S'."],
    ["String[] g", "g will contain 2 elements, where the first character is 'S'."],
    ["int n", "n will be a small prime (more precisely, n will be at most 100)."],
    ["String[] g", "Each element of g will be a space-separated list of integers. All integers in g will be distinct."],
    ["String[] g", "Each element of g will be a space-separated list of integers. No number will occur more than once in g."],
    ["String[] g", "Each element of g will be a space-separated list of integers. The number of integers in g will be at most 9."],
    ["int n, int[] a, int[] b", "Each element of a and b will be between 1 and n. The graph will be a tree (in other words, it will have n-1 edges), and for each i, a[i] will be less than b[i]."],
    ["int n, int[] a, int[] b, int[] w", "Each element of a and w will be between 1 and n. For each i, b[i] will be between 1 and a[i]. The roads will form a tree."],
    ["int n, int[] a, int[] b, String[] flights", "Each element of a and b will be between 1 and n. No flight will connect a city to itself."],
    ["int n, int[] a, int[] b", "Each element of a and b will be between 1 and n. No road will connect a city to itself. No flight will connect a city to itself."],
];

#[test]
fn a_near_miss_is_read_in_its_true_sense_or_not_at_all() {
    let mut misread = Vec::new();
    let unread =
        NOT_READ.iter().map(|&[parameters, bullets]| [parameters, bullets, UNREAD, "", ""]);
    for [parameters, bullets, meaning, valid, invalid] in READ.iter().copied().chain(unread) {
        let (signature, constraints) = statement(parameters, bullets);
        if last_meaning(&constraints) != lines(meaning) {
            misread.push(format!("{bullets} means {:?}", last_meaning(&constraints)));
        }
        for (cases, wanted) in [(valid, true), (invalid, false)] {
            for literals in cases.split(';').filter(|literals| !literals.is_empty()) {
                if constraints.check(&case(&signature, literals)).is_ok() != wanted {
                    misread.push(format!("{bullets} on {literals}"));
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
