//! Puts our own code around a solution.

use crate::cases::value::{Scalar, Type};
use crate::languages::Build;

/// What the solution's own `main` becomes.
pub const UNUSED_MAIN: &str = "tcrun_unused_main";

/// The call and the rest of a template come before the solution, out of reach of its macros.
pub fn around(build: &Build, template: &str, solution: &str) -> String {
    let signature = &build.signature;
    let reads =
        build.reads("\n    ", |index, ty| format!("{} a{index}; read(in, a{index});", name(ty)));
    let fields = [("$READ_ARGUMENTS", &reads[..]), ("$RETURNS", &name(signature.returns))];
    let before = build.fill(&(include_str!("call.cpp").to_string() + "\n" + template), &fields);
    format!(
        "\n{before}\n#define main {UNUSED_MAIN}\n{solution}\n#undef main\n\n\
         signed main(signed, char** tcrun_words) {{ tcrun_driver::tcrun_run<{}>(tcrun_words); }}\n",
        signature.class
    )
}

pub fn name(ty: Type) -> String {
    let scalar = match ty.scalar {
        Scalar::Int => "int",
        Scalar::Long => "long long",
        Scalar::Double => "double",
        Scalar::Char => "char",
        Scalar::String => "std::string",
    };
    if ty.is_array { format!("std::vector<{scalar}>") } else { scalar.to_string() }
}
