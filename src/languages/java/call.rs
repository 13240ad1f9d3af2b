//! Writes the Java class that reads a case's arguments and calls the solution's method.

use crate::cases::value::{Scalar, Type};
use crate::languages::build::Build;
use crate::languages::{classes, lexer};

/// `class` is the name that the solution's class has in this build.
pub fn call(build: &Build, class: &str) -> String {
    let returns = build.signature.returns;
    let tokens = lexer::tokens(&build.source.text);
    let is_static = classes::is_static(&tokens, &build.signature, |ty| ty.to_string());
    let fields = [
        ("$READ_ARGUMENTS", &build.reads("\n        ", read)[..]),
        ("$RETURNS", &returns.to_string()),
        ("$ITEM", &returns.scalar.single().to_string()),
        ("$OWNER", &if is_static { class.to_string() } else { format!("new {class}()") }),
    ];
    build.fill(include_str!("Call.java"), &fields)
}

/// The statement that reads the argument with this index.
fn read(index: usize, ty: Type) -> String {
    let scalar = match ty.scalar {
        Scalar::Int => "java.lang.Integer.parseInt(in.next())",
        Scalar::Long => "java.lang.Long.parseLong(in.next())",
        Scalar::Double => "java.lang.Double.parseDouble(in.next())",
        Scalar::Char => "in.next().charAt(0)",
        Scalar::String => "in.next()",
    };
    if !ty.is_array {
        return format!("{ty} a{index} = {scalar};");
    }
    format!(
        "{ty} a{index} = new {}[java.lang.Integer.parseInt(in.next())];\n        \
         for (int i = 0; i < a{index}.length; i++) a{index}[i] = {scalar};",
        ty.scalar.single()
    )
}
