//! The rules by which one call of the compiler reads a source.

use super::compiler::CPP_17;

#[derive(Clone, PartialEq)]
pub struct Dialect {
    /// The flags that choose the standard. There are none if the user's own flags choose it.
    pub flags: Vec<String>,
    /// Whether a class also gets the headers that the standard ones used to bring along.
    pub has_old_headers: bool,
}

impl Dialect {
    pub fn new(flags: &[&str]) -> Self {
        Dialect {
            flags: flags.iter().map(|flag| flag.to_string()).collect(),
            has_old_headers: false,
        }
    }

    pub fn cpp_17() -> Self {
        Dialect::new(&[CPP_17])
    }

    pub fn with_old_headers(&self) -> Self {
        Dialect { has_old_headers: true, ..self.clone() }
    }

    /// The text that comes before a class, with the headers that the arena gave it.
    pub fn prelude(&self) -> String {
        let mut prelude = String::new();
        // The prelude hides the C library's `index`. Under C++17, a source that needs the old
        // headers gets that function too, and one that uses the name is left to an older standard.
        if self.has_old_headers && self.flags == [CPP_17] {
            prelude += "#include <cstring>\n";
        }
        prelude += include_str!("prelude.h");
        if self.has_old_headers {
            prelude += include_str!("old_headers.h");
        }
        prelude
    }
}
