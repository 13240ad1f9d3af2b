//! A bundle in C++ runs on a judge as its source does at home.

use super::pasted;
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
    folder.tcrun("bundle hidden.cpp").fails(2, "would be another program");
}
