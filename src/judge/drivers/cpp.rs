use super::{Built, Class, Job, Workspace, compile, fill};
use crate::value::{Scalar, Type};
use anyhow::{Context, Result};
use std::path::PathBuf;

/// The driver runs before `main`, so this one serves unless the solution has its own.
const SPARE_MAIN: &str = "__attribute__((weak)) int main() { return 0; }\n";

pub fn build(class: &Class, workspace: &Workspace) -> Result<(PathBuf, Built)> {
    let signature = class.signature;
    let reads = signature.params.iter().enumerate();
    let reads = reads.map(|(index, param)| format!("{} a{index}; read(a{index});", name(param.ty)));
    let fields = [
        ("$READ_ARGUMENTS", &reads.collect::<Vec<_>>().join("\n    ")[..]),
        ("$RETURNS", &name(signature.returns)),
    ];
    let copy = workspace.write("tcrun_solution.cpp", class.source)?;
    let driver = workspace
        .write("tcrun_driver.cpp", &fill(include_str!("driver.cpp"), signature, &fields))?;
    let program = workspace.path("program");

    let mut compiler = words("CXX")?;
    if compiler.is_empty() {
        compiler.push("g++".to_string());
    }
    // Last for <…>, so that a program called `vector` in that folder hides nothing.
    let folder = class.folder()?;
    let compiler = Job::new(compiler)
        .args(["-std=gnu++17", "-O2", "-iquote"])
        .arg(&folder)
        .arg("-idirafter")
        .args([&folder, &driver, &workspace.write("tcrun_main.cpp", SPARE_MAIN)?])
        .args(words("CXXFLAGS")?)
        .arg("-o")
        .arg(&program);
    let compiled =
        compile(&compiler, "C++ solutions need g++, or a compiler named in CXX", workspace)?;
    Ok((copy, compiled.map(|_| Job::new([program]).confined())))
}

fn words(variable: &str) -> Result<Vec<String>> {
    let text = std::env::var(variable).unwrap_or_default();
    shlex::split(&text).with_context(|| format!("{variable} has an unclosed quote"))
}

fn name(ty: Type) -> String {
    let scalar = match ty.scalar {
        Scalar::Int => "int",
        Scalar::Long => "long long",
        Scalar::Double => "double",
        Scalar::Char => "char",
        Scalar::String => "std::string",
    };
    if ty.is_array { format!("std::vector<{scalar}>") } else { scalar.to_string() }
}
