//! A bundle of a C++ class holds what the judge built of it.

use crate::judge::{judge, with_twice};

#[test]
#[ignore = "slow"]
fn a_cpp_method_may_be_named_main() {
    let source = "struct Twice { int k;\nvoid main() { k *= 2; }\nint f(int n) { k = n;\nmain();\nreturn k; } };";
    let folder = with_twice(&[("a.cpp", source)]);
    judge(&folder, "twice a.cpp", "AC");
    folder.write("pasted.cpp", folder.tcrun("bundle twice a.cpp").ok());
    assert_eq!(folder.shell("g++ pasted.cpp && ./a.out", "21").ok(), "42\n");
}

#[test]
#[ignore = "slow"]
fn a_cut_block_in_a_header_is_bundled_as_it_is_judged() {
    let folder = with_twice(&[
        ("two.h", "// BEGIN CUT HERE\nint two() { return 2; }\n// END CUT HERE\n"),
        ("a.cpp", "#include \"two.h\"\nstruct Twice { int f(int n) { return two() * n; } };"),
    ]);
    judge(&folder, "twice a.cpp", "AC");
    folder.write("pasted.cpp", folder.tcrun("bundle twice a.cpp").ok());
    assert_eq!(folder.shell("g++ pasted.cpp && ./a.out", "21").ok(), "42\n");
}
