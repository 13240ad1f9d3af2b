//! A bundle in C++ runs on a judge as its source does at home.

use super::pasted;
use crate::judge::assert_holds;
use crate::support::*;

#[test]
fn a_header_that_was_put_in_is_there_for_has_include() {
    if !has("g++") {
        return;
    }
    let source = "#include <cstdio>\n#if __has_include(\"k.hpp\") && !__has_include(\"none.hpp\")\n#include \"k.hpp\"\n#else\n\
        const int K = 1;\n#endif\nint main() { printf(\"%d\", K); }";
    let hidden = "#define NAME \"k.hpp\"\n#if __has_include(NAME)\nint main() { return 1; }\n#else\nint main() {}\n#endif";
    let folder =
        Folder::with(&[("a.cpp", source), ("k.hpp", "const int K = 7;"), ("hidden.cpp", hidden)]);
    assert_eq!(pasted(&folder, "a.cpp", "a.cpp", "g++ a.cpp && ./a.out"), "7");
    assert_holds(&folder.tcrun("bundle a.cpp").stderr, &["note: k.hpp is put in"]);
    folder.tcrun("bundle hidden.cpp").fails(2, "would be another program");
}

const RUN_CPP: &str = "g++ -DONLINE_JUDGE a.cpp && ./a.out";

/// A folder whose `a.cpp` prints the value of `K`, which the lines before its `main` define.
fn printing_k(before: &str, headers: &[(&str, &str)]) -> Folder {
    let source = format!("#include <cstdio>\n{before}\nint main() {{ printf(\"%d\", int(K)); }}\n");
    Folder::with(&[&[("a.cpp", &source[..])], headers].concat())
}

#[test]
fn headers_lose_comments_and_indentation_but_keep_their_licence() {
    if !has("g++") {
        return;
    }
    let header = "// Copyright (c) Ada\n// Use it freely.\n\n/** PROSE */\n#pragma once\n\
        #define SUM(a, b) \\\n    a /* PROSE */ + \\\n    b\nnamespace lib {\n    // PROSE \\\n    PROSE\n    \
        const char RAW[] = R\"x(\n    )\" // 9\n)x\"; // it's PROSE\n    const int BIG = 1'000; // PROSE\n}";
    let folder = printing_k(
        "#include \"k.h\"\n// My own comment.\nconst int K = SUM(sizeof lib::RAW, lib::BIG) + sizeof \"/*  */\";",
        &[("k.h", header)],
    );
    let bundle = folder.tcrun("bundle a.cpp").ok();
    assert_holds(
        &bundle,
        &["// Copyright (c) Ada\n// Use it freely.\n", "\nconst int BIG", "My own comment"],
    );
    assert!(!bundle.contains("PROSE"), "{bundle}");
    let at_home = folder.shell(RUN_CPP, "").ok();
    assert_eq!(pasted(&folder, "a.cpp", "a.cpp", RUN_CPP), at_home);
}

#[test]
fn a_header_is_put_in_once_for_each_branch_that_may_need_it() {
    if !has("g++") {
        return;
    }
    let folder = printing_k(
        "#ifdef NEVER\n#include \"k.h\"\n#else\n#include \"k.h\"\n#include \"user.h\"\n#endif",
        &[
            ("k.h", "#ifndef K_H\n#define K_H 1\nconst int K = 7;\n#endif"),
            ("user.h", "#include \"k.h\""),
        ],
    );
    assert_eq!(folder.tcrun("bundle a.cpp").ok().matches("K = 7").count(), 2);
    assert_eq!(pasted(&folder, "a.cpp", "a.cpp", RUN_CPP), "7");
    assert_eq!(pasted(&folder, "a.cpp", "a.cpp", "g++ -DNEVER a.cpp && ./a.out"), "7");
}

#[test]
fn a_header_that_is_only_included_at_home_is_not_put_in() {
    if !has("g++") {
        return;
    }
    for condition in
        ["#ifndef ONLINE_JUDGE", "#ifdef LOCAL", "#if !ONLINE_JUDGE && __has_include(\"debug.h\")"]
    {
        let folder = printing_k(
            &format!("{condition}\n#include \"debug.h\"\n#endif\n#include \"k.h\""),
            &[
                ("debug.h", "#include \"k.h\"\nint PRETTY;"),
                ("k.h", "#pragma once\nconst int K = 7;"),
            ],
        );
        assert!(!folder.tcrun("bundle a.cpp").ok().contains("PRETTY"), "{condition}");
        assert_eq!(pasted(&folder, "a.cpp", "a.cpp", RUN_CPP), "7");
    }
}

/// The AtCoder Library in small, in the folder `acl`.
const ATCODER: [(&str, &str); 2] = [
    ("acl/atcoder/all", "#include \"atcoder/dsu.hpp\""),
    ("acl/atcoder/dsu.hpp", "namespace atcoder { const int SIX = 6; }"),
];

#[test]
fn crates_leaves_the_atcoder_library_to_the_judge() {
    if !has("g++") {
        return;
    }
    let own = [
        ("atcoder/mine.h", "const int K = atcoder::SIX + 1;"),
        ("test/1.in", ""),
        ("test/1.out", "7"),
    ];
    let folder = printing_k(
        "#include <atcoder/all>\n#include \"atcoder/mine.h\"",
        &[&ATCODER[..], &own].concat(),
    );
    // However the library is installed, another judge will lack it.
    for flags in ["-I acl", "-isystem acl"] {
        let bundle = folder.tcrun_with("CXXFLAGS", flags, "bundle a.cpp").ok();
        assert_eq!(Folder::with(&[("a.cpp", &bundle)]).shell(RUN_CPP, "").ok(), "7");

        let outcome = folder.tcrun_with("CXXFLAGS", flags, "bundle a.cpp --crates");
        assert!(
            outcome.stderr.contains("1 case") && !outcome.stderr.contains("note"),
            "{outcome:?}"
        );
        let bundle = outcome.ok();
        assert_holds(&bundle, &["#include <atcoder/all>", "SIX + 1"]);
        assert!(!bundle.contains("SIX = 6"), "{bundle}");
    }
    let outcome = folder.tcrun("bundle a.cpp --crates");
    assert_holds(&outcome.stderr, &["the AtCoder Library is not installed"]);
    assert_holds(&outcome.ok(), &["#include <atcoder/all>"]);

    // The lack of the library excuses no other fault.
    folder.write("a.cpp", format!("#include \"typo.h\"\n{}", folder.read("a.cpp")));
    folder.tcrun("bundle a.cpp --crates").fails(2, "typo.h");
}

#[test]
fn a_header_that_a_macro_names_is_refused_by_name() {
    if has("g++") {
        let folder = printing_k(
            "#define NAME \"lib/k.h\"\n#include NAME",
            &[("lib/k.h", "const int K = 7;")],
        );
        folder
            .tcrun("bundle a.cpp")
            .fails(2, "error: a.cpp includes lib/k.h in a way that a bundle cannot follow");
    }
}

#[test]
fn a_header_that_some_judge_reaches_is_put_in_though_local_reaches_it_too() {
    if !has("g++") {
        return;
    }
    for opening in [
        "#if !defined(ONLINE_JUDGE) || defined(OTHER)",
        "#ifdef LOCAL\n#include \"k.h\"\n#endif\n#ifdef OTHER",
    ] {
        let before = format!("{opening}\n#include \"k.h\"\n#else\nint K = 1;\n#endif");
        let folder = printing_k(&before, &[("k.h", "int K = 7;")]);
        let commands = "g++ -DONLINE_JUDGE -DOTHER a.cpp && ./a.out";
        assert_eq!(pasted(&folder, "a.cpp", "a.cpp", commands), "7");
    }
}

#[test]
fn bytes_that_are_not_utf8_are_judged_as_they_are_and_bundled_only_in_comments() {
    if !has("g++") {
        return;
    }
    let folder = printing_k("#include \"k.h\"", &[("test/1.in", ""), ("test/1.out", "5")]);
    folder.write("k.h", b"// \"\x82\xa0\nint K = 1'0 / 2; /* \xe9 */");
    assert_eq!(pasted(&folder, "a.cpp", "a.cpp", RUN_CPP), "5");
    folder.write("k.h", b"// \xe9\nint K = sizeof \"//\x82\xa0\";");
    folder.tcrun("bundle a.cpp").fails(2, "k.h: line 2 has bytes that are not UTF-8");

    folder.write(
        "a.cpp",
        b"#include <cstdio>\nint main() { printf(\"%zu\", sizeof \"//\x82\xa0\"); }",
    );
    crate::judge::judge(&folder, "test a.cpp", "AC");
    folder.tcrun("bundle a.cpp").fails(2, "a.cpp: line 2 has bytes that are not UTF-8");
}

#[test]
fn twin_and_linked_headers_find_their_own_neighbours() {
    if !has("g++") {
        return;
    }
    let all = "#pragma once\n#include \"part.h\"";
    let folder = printing_k(
        "#include \"x/all.h\"\n#include \"y/all.h\"\n#include \"link.h\"\n#include \"k.h\"",
        &[
            ("x/all.h", all),
            ("y/all.h", all),
            ("x/part.h", "int X = 3;"),
            ("y/part.h", "int Y = 4;"),
            ("x/real.h", "#include \"k.h\""),
            ("x/k.h", "int K = 0;"),
            ("k.h", "_Pragma(\"once\")\nint K = X + Y;"),
        ],
    );
    // GCC takes two files of the same text and time for one.
    folder.shell("ln -s x/real.h link.h && touch -t 200001010000 x/all.h", "").ok();
    assert_eq!(pasted(&folder, "a.cpp", "a.cpp", RUN_CPP), "7");
}

#[test]
fn a_header_that_cannot_be_followed_is_named() {
    if !has("g++") {
        return;
    }
    let header = "#ifndef AGAIN\n#define AGAIN\n#include \"k.h\"\n#else\nint K;\n#endif";
    let folder = printing_k("#include \"k.h\"", &[("k.h", header)]);
    folder.tcrun("bundle a.cpp").fails(2, "k.h may include itself");
    folder.write("k.h", "int K;\n#ifdef OTHER\n#define H \"v.h\"\n#include H\n#endif");
    super::assert_noted(&folder, "bundle a.cpp", "`#include H` is left as it is");
}

#[test]
fn a_flag_from_home_that_changes_the_code_is_named() {
    if !has("g++") {
        return;
    }
    let folder = printing_k("#ifndef BIG\nint K = 5;\n#else\nint K = 7;\n#endif", &[("pre.h", "")]);
    let said =
        folder.tcrun_with("CXXFLAGS", "-DBIG=1 -DSPARE -include pre.h", "bundle a.cpp").stderr;
    assert_holds(&said, &["`-DBIG=1` is on here", "`-include pre.h` is on here"]);
    assert!(!said.contains("SPARE"), "{said}");
}
