//! People keep seeds, so what `gen` prints for one is promised. The hashes are of what c1479c8 prints.

use crate::support::*;

/// Parameters, bullets, and the hash of the cases at each size.
#[rustfmt::skip]
const STATEMENTS: &[(&str, &[&str], u64)] = &[
    ("int n, long m", &[
        "n will be between 1 and 1,000, inclusive.",
        "m will be between -10^18 and 10^18, inclusive.",
    ], 0x70bd2a0de73bb762),
    ("int n, int k", &[
        "n will be between 2 and 10^6, inclusive, and will be a prime.",
        "k will be between 0 and n-1, inclusive.",
    ], 0x7dde8ef5f5f96627),
    ("int a, int b", &[
        "a and b will each be between 1 and 500, inclusive.",
        "a will be divisible by b.",
        "a*b will not exceed 9,000.",
    ], 0x642f4f99af71b045),
    ("double p, char c", &[
        "p will be between 0.25 and 100, inclusive.",
        "c will be a lowercase letter ('a'-'z').",
    ], 0x3f2f8e436f957bc2),
    ("int[] a", &[
        "a will contain between 1 and 50 elements, inclusive.",
        "Each element of a will be between 0 and 1,000, inclusive.",
        "The sum of the elements of a will be at most 2,000.",
    ], 0x0a16fb99b57802a1),
    ("int[] a, int n", &[
        "n will be between 1 and 40, inclusive.",
        "a will be a permutation of 1 through n.",
    ], 0x31053634d5636776),
    ("long[] a", &[
        "a will contain between 0 and 30 elements, inclusive.",
        "Each element of a will be between -10^12 and 10^12, inclusive.",
        "a will be sorted in strictly ascending order.",
    ], 0xaadbd4fa20e052bd),
    ("int[] x, int[] y", &[
        "x will contain between 1 and 50 elements, inclusive.",
        "x and y will contain the same number of elements.",
        "Each element of x and y will be between -9 and 9, inclusive.",
        "All pairs (x[i], y[i]) will be distinct.",
    ], 0xdde1d247f773302c),
    ("int n, int[] p", &[
        "n will be between 2 and 50, inclusive.",
        "p will contain exactly n-1 elements.",
        "For each i, p[i] will be between 0 and i, inclusive.",
    ], 0xf20341a0c93c7dd6),
    ("String s, String t", &[
        "s will contain between 1 and 50 characters, inclusive.",
        "Each character of s will be a letter or a space.",
        "s will have no leading or trailing spaces.",
        "t will be either \"up\" or \"down\".",
    ], 0x5149ab7ac32b524f),
    ("String s", &[
        "s will represent an integer between 1 and 250,000, inclusive, with no leading zeros.",
    ], 0xb0190568d6c2ef8a),
    ("String[] g", &[
        "g will contain between 2 and 20 elements, inclusive.",
        "Each element of g will contain between 2 and 20 characters, inclusive.",
        "All elements of g will have the same length.",
        "Each character of g will be '.', '#' or 'S'.",
        "g will contain exactly one 'S'.",
    ], 0x7b3de022be792e9e),
    ("String[] g", &[
        "g will contain between 1 and 30 elements, inclusive.",
        "Each element of g will contain exactly N characters, where N is the number of elements in g.",
        "Each character of g will be 'Y' or 'N'.",
        "For each i and j, g[i][j] will be equal to g[j][i].",
        "For each i, g[i][i] will be 'N'.",
    ], 0xb358887fc6565257),
    ("String[] words", &[
        "words will contain between 1 and 50 elements, inclusive.",
        "Each element of words will contain between 1 and 8 lowercase letters ('a'-'z').",
        "All elements of words will be distinct.",
    ], 0x3853fc82a2fedf73),
];

#[test]
fn a_statement_gets_the_cases_that_it_always_has() {
    for (parameters, bullets, wanted) in STATEMENTS {
        let page = statement(&format!("int f({parameters})"), bullets, &[]);
        let folder = Folder::with(&[("page", &page)]);
        let cases = ["small", "contest", "max"]
            .map(|size| folder.tcrun(&format!("gen page --seed 7 --count 40 --size {size}")).ok());
        assert_eq!(hash(&cases.concat()), *wanted, "{bullets:?}");
    }
}

#[test]
fn our_problems_get_the_cases_that_they_always_have() {
    for (id, wanted) in [
        ("WordleColors", [0x5e11f6ab09871316, 0xb49a6711514e6e90, 0x35cadd2f9380f40e]),
        ("GoThereExactly", [0xd3fe851a1e2b1a14, 0xc80e3b92dac9c92e, 0x018cf4603fc1f7b7]),
        ("MatchingPatterns", [0x0c66a4fcdc673d6c, 0x7feda4b4841574f7, 0xe6980cb8b1b49503]),
        ("ItsWhomYouKnow", [0x359983ec8c223bb2, 0xd9f889109e7d89fe, 0x3af851e14f689b0d]),
        ("WordleBack", [0x42507da4d5d49426, 0x86ea521c55177c3b, 0x57c28aaceb036235]),
        ("BisquareSums", [0x0af0c07deabc6c6a, 0x6014ab5fb68e78e4, 0xba446426c3cf0cea]),
        ("ScrabFortune", [0xf5c624803e1757b2, 0x196fbd711838275d, 0xe77c2a6fb6d6cb20]),
        ("MinePut", [0xf1887070da708511, 0x9d3d46a9413143ca, 0xe5a1b77483b29f60]),
    ] {
        let sizes = ["small --count 50", "contest --count 50", "max --count 2"];
        let cases = sizes.map(|size| tcrun(&format!("gen {id} --seed 7 --size {size}"), "").ok());
        assert_eq!(cases.map(|text| hash(&text)), wanted, "{id}");
    }
}
